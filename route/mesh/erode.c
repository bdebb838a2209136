/* Erosion by exact polygon clipping, with no voxels. Subtracts from a cell the Minkowski sum of the
 * body and each nearby barrier, as a strip and end caps, and then the places with too little
 * clearance between a nearby floor and ceiling. The convex pieces that remain are merged, and split
 * where the agent starts to crouch or swim. */
#include "route/mesh/erode.h"

#include "geom/merge.h"
#include "route/mesh/nearby.h"

typedef struct Piece {
    BnPolygon shape;
    BnRect rect;
} Piece;

typedef BN_LIST(Piece) Pieces;

typedef struct Drawer {
    const BnAgentSpace *walker;
    const BnBody *body;
    const BnCell *cell;
    const BnOctagon *whole; /* bounds the cell */
    Pieces left, spare;
    BnPolygons rest;
    BnRect bounds; /* of the region to subtract, which `lines` enclose */
    BnLine lines[2 * (BN_BODY_MAX_LINES + BN_OCTAGON_LINES + 4) + 1];
    int n_lines;
    BnArena *scratch;
} Drawer;

static void add_piece(Pieces *pieces, BnPolygon shape, BnArena *scratch) {
    BN_PUSH(scratch, *pieces, (Piece){shape, bn_polygon_rect(shape)});
}

static BnRect rect_common(BnRect a, BnRect b) {
    return (BnRect){{bn_max(a.low.x, b.low.x), bn_max(a.low.y, b.low.y)},
                    {bn_min(a.high.x, b.high.x), bn_min(a.high.y, b.high.y)}};
}

static BnRect centres_within(const BnNearbyCell *near, BnRect rect) {
    const BnRange *extents = near->centres.extents;
    return rect_common(
        rect, (BnRect){{extents[0].low, extents[1].low}, {extents[0].high, extents[1].high}});
}

static bool is_any_left_in(const Drawer *drawer, BnRect rect) {
    if (rect.low.x > rect.high.x || rect.low.y > rect.high.y) return false;
    for (int i = 0; i < drawer->left.count; i++)
        if (bn_rects_meet(drawer->left.at[i].rect, rect)) return true;
    return false;
}

/* Starts a new region to subtract. False if its bounds touch nothing that remains, as is usual. */
static bool aim_at(Drawer *drawer, BnRect bounds) {
    drawer->bounds = bounds;
    drawer->n_lines = 0;
    return is_any_left_in(drawer, bounds);
}

static void add_line(Drawer *drawer, BnVec2 n, BnVec2 point, double margin) {
    drawer->lines[drawer->n_lines++] = (BnLine){n, bn_dot2(n, point) + margin};
}

/* Limits the region to the centres from which the body can get to that cell, so that a barrier does
 * not erode another storey. */
static void add_centres(Drawer *drawer, const BnNearbyCell *from) {
    drawer->n_lines +=
        bn_octagon_lines(&from->centres, drawer->whole, drawer->lines + drawer->n_lines);
}

static void take_away(Drawer *drawer) {
    drawer->spare.count = 0;
    for (const Piece *piece = drawer->left.at; piece < drawer->left.at + drawer->left.count;
         piece++) {
        drawer->rest.count = 0;
        if (!bn_rects_meet(piece->rect, drawer->bounds) ||
            !bn_polygon_carve(piece->shape, drawer->lines, drawer->n_lines, BN_TOL_CUT,
                              drawer->scratch, &drawer->rest)
                 .count)
            BN_PUSH(drawer->scratch, drawer->spare, *piece);
        for (int i = 0; i < drawer->rest.count; i++)
            add_piece(&drawer->spare, drawer->rest.at[i], drawer->scratch);
    }
    Pieces old = drawer->left;
    drawer->left = drawer->spare;
    drawer->spare = old;
}

/* Bounds all that a barrier's margin around `segment` can remove. */
static BnRect margin_around(const Drawer *drawer, const BnNearbyBarrier *seen, BnSegment segment) {
    double margin = seen->barrier->margin * drawer->body->radius + 2 * BN_TOL_CORNER;
    return centres_within(seen->from, bn_rect_grown(bn_segment_rect(segment), margin));
}

static void take_strip(Drawer *drawer, const BnNearbyBarrier *seen) {
    const BnBarrier *barrier = seen->barrier;
    BnSegment segment = barrier->segment;
    if (!aim_at(drawer, margin_around(drawer, seen, segment))) return;
    BnVec2 out = bn_scale2(bn_body_support(drawer->body, barrier->inward), barrier->margin);
    BnVec2 onward = bn_unit2(bn_scale2(bn_left2(out), -1));
    /* A disc's strips overlap a little, and a box's meet its square corners, so no gap is left. */
    double overlap = drawer->body->box ? BN_TOL_SHARED : BN_TOL_CORNER;
    add_line(drawer, barrier->inward, bn_add2(segment.a, out), 0);
    add_line(drawer, onward, segment.b, seen->last_juts ? overlap : BN_TOL_CORNER);
    add_line(drawer, bn_scale2(onward, -1), segment.a, overlap);
    add_line(drawer, bn_scale2(barrier->inward, -1), segment.a, BN_TOL_SHARED);
    add_centres(drawer, seen->from);
    take_away(drawer);
}

/* Subtracts the body placed on one end of a barrier: a square, or half a disc. The bounding lines
 * come first, which keeps the cuts short. */
static void take_end(Drawer *drawer, const BnNearbyBarrier *seen, bool last) {
    const BnBody *body = drawer->body;
    const BnBarrier *barrier = seen->barrier;
    BnVec2 at = last ? barrier->segment.b : barrier->segment.a;
    if (!aim_at(drawer, margin_around(drawer, seen, (BnSegment){at, at}))) return;
    BnVec2 first = body->box ? (BnVec2){1, 0} : bn_scale2(barrier->inward, last ? -1 : 1);
    double radius = barrier->margin * body->radius;
    add_line(drawer, bn_scale2(bn_left2(first), -1), at, body->box ? radius : 0);
    add_line(drawer, bn_left2(first), at, radius);
    add_line(drawer, first, at, radius);
    add_line(drawer, bn_scale2(first, -1), at, radius);
    for (int i = 0; !body->box && i < 2 * body->n_quarter; i++)
        add_line(drawer,
                 bn_along2(bn_scale2(first, body->turns[i].x), bn_left2(first), body->turns[i].y),
                 at, radius * body->inset);
    add_centres(drawer, seen->from);
    take_away(drawer);
}

static bool is_in_the_way(const BnNearbyBarrier *seen, const void *drawer) {
    return seen->barrier->margin > 0 &&
           is_any_left_in(drawer, margin_around(drawer, seen, seen->barrier->segment));
}

static void take_barriers(Drawer *drawer, const BnNearbyBarriers *seen) {
    for (int pass = 0; pass < 2; pass++) {
        for (const BnNearbyBarrier *own = seen->at;
             own < seen->at + seen->count && drawer->left.count; own++) {
            if (own->barrier->margin == 0) continue;
            if (!pass) take_strip(drawer, own);
            if (pass && own->last_juts) take_end(drawer, own, true);
            if (pass && own->first_juts) take_end(drawer, own, false);
        }
    }
}

/* A body that stands beside deep water does not float, so it must keep clear of submerged steps
 * that a swimmer would pass over. */
static void take_sunken_steps(Drawer *drawer, const BnNearbyCells *cells) {
    const BnAgentSpace *walker = drawer->walker;
    const BnAgentCell *own = &walker->stands[cells->at->cell];
    if (!walker->profile.swim ||
        !bn_at_most(bn_polygon_range(own->usable, bn_cell_depth(drawer->cell)).high,
                    walker->wade_depth))
        return;
    for (const BnNearbyCell *near = cells->at + 1; near < cells->at + cells->count; near++) {
        const BnCrossings *passes = &walker->stands[near->cell].passes;
        for (const BnCrossing *pass = passes->at; pass < passes->at + passes->count; pass++) {
            BnVec2 at = bn_segment_at(pass->near, 0.5);
            double before = bn_max(bn_field_at(bn_space_cell(walker->space, near->cell)->floor, at),
                                   own->floors.high);
            double top = bn_field_at(bn_space_cell(walker->space, pass->to)->floor,
                                     bn_segment_at(pass->far, 0.5));
            if (bn_at_most(top - before, walker->profile.step)) continue;
            BnBarrier step = {
                .segment = pass->near, .inward = bn_segment_inward(pass->near), .margin = 1};
            take_barriers(drawer,
                          &(BnNearbyBarriers){&(BnNearbyBarrier){&step, near, true, true}, 1, 1});
        }
    }
}

/* The centres from which the body covers some of a nearby cell. */
typedef struct Cover {
    const BnNearbyCell *near;
    BnRect rect;
    const BnLine *
        lines; /* NULL until needed; then the sides of the Minkowski sum that cut the eroded cell */
    int n_lines;
} Cover;

static Cover *covers_of(const Drawer *drawer, const BnNearbyCells *cells) {
    Cover *covers = BN_NEW0(drawer->scratch, Cover, cells->count);
    for (int i = 0; i < cells->count; i++) {
        BnRect rect = bn_polygon_rect(drawer->walker->stands[cells->at[i].cell].usable);
        covers[i].near = &cells->at[i];
        covers[i].rect = centres_within(
            &cells->at[i], bn_rect_grown(rect, drawer->body->radius + 2 * BN_TOL_ROUND));
    }
    return covers;
}

static int grow_whole(const Drawer *drawer, Cover *cover, BnPolygon shape, BnLine *lines) {
    if (cover->lines) {
        memcpy(lines, cover->lines, (size_t)cover->n_lines * sizeof *lines);
        return cover->n_lines;
    }
    for (int i = 0, count = bn_body_minkowski_sum(drawer->body, shape, 1, lines); i < count; i++)
        if (bn_polygon_range(drawer->cell->shape, (BnField){lines[i].n, 0}).high > lines[i].d)
            lines[cover->n_lines++] = lines[i];
    cover->lines = BN_COPY(drawer->scratch, lines, cover->n_lines);
    return cover->n_lines;
}

static bool add_grown(Drawer *drawer, Cover *cover, BnField excess) {
    BnVec2 room[BN_POLYGON_MAX_POINTS + 4];
    BnPolygon part =
        bn_polygon_clip(drawer->walker->stands[cover->near->cell].usable,
                        bn_line_below_zero(bn_field_scaled(excess, -1)), BN_TOL_CUT, room);
    if (!part.count) return false;
    BnLine *lines = drawer->lines + drawer->n_lines;
    drawer->n_lines += part.points == room ? bn_body_minkowski_sum(drawer->body, part, 1, lines)
                                           : grow_whole(drawer, cover, part, lines);
    add_centres(drawer, cover->near);
    return true;
}

static bool is_any_left_within(const Drawer *drawer, BnLine line) {
    for (const Piece *piece = drawer->left.at; piece < drawer->left.at + drawer->left.count;
         piece++)
        if (bn_rects_meet(piece->rect, drawer->bounds) &&
            bn_polygon_range(piece->shape, (BnField){line.n, 0}).low <= line.d)
            return true;
    return false;
}

/* Subtracts the centres at which the body would rest on one cell's floor with its head in another's
 * ceiling. */
static void take_pinch(Drawer *drawer, Cover *under, Cover *over) {
    const BnAgentSpace *walker = drawer->walker;
    double height = walker->lowest - BN_TOL_LIMIT;
    double highest = walker->stands[under->near->cell].floors.high,
           lowest = walker->stands[over->near->cell].ceilings.low;
    if (lowest - highest >= height || !aim_at(drawer, rect_common(under->rect, over->rect))) return;
    BnField floor = bn_space_cell(walker->space, under->near->cell)->floor;
    BnField ceiling = bn_space_cell(walker->space, over->near->cell)->ceiling;
    double lean = bn_body_extent(drawer->body, floor.gradient) +
                  bn_body_extent(drawer->body, ceiling.gradient);
    drawer->lines[drawer->n_lines++] =
        bn_line_below_zero(bn_field_plus(bn_field_sub(ceiling, floor), -lean - height));
    if (is_any_left_within(drawer, drawer->lines[0]) &&
        add_grown(drawer, under, bn_field_plus(floor, height - lowest)) &&
        add_grown(drawer, over, bn_field_plus(bn_field_scaled(ceiling, -1), highest + height)))
        take_away(drawer);
}

static bool lies_over(const Drawer *drawer, int upper, int lower) {
    const BnCell *top = bn_space_cell(drawer->walker->space, upper);
    const BnCell *bottom = bn_space_cell(drawer->walker->space, lower);
    BnPolygon common = top->shape;
    for (int i = 0; common.count && i < bottom->shape.count; i++) {
        BnSegment edge = bn_polygon_edge(bottom->shape, i);
        BnLine line = bn_line_left_of(edge.a, edge.b);
        common = bn_polygon_carve(common, &line, 1, BN_TOL_SHARED, drawer->scratch, NULL);
    }
    return common.count && bn_at_least(bn_field_at(bn_field_sub(top->floor, bottom->ceiling),
                                                   bn_polygon_centre(common)),
                                       0);
}

/* A swimmer can pass under a slab, and so need not rest on its top. */
static bool can_dive_under(const Drawer *drawer, const BnNearbyCells *cells, int cell) {
    if (!drawer->walker->profile.swim) return false;
    for (int i = 0; i < cells->count; i++)
        if (bn_space_cell(drawer->walker->space, cells->at[i].cell)->liquid &&
            lies_over(drawer, cell, cells->at[i].cell))
            return true;
    return false;
}

static void take_pinches(Drawer *drawer, const BnNearbyCells *cells) {
    const BnAgentCell *stands = drawer->walker->stands;
    double lowest = INFINITY;
    for (int i = 0; i < cells->count; i++)
        lowest = bn_min(lowest, stands[cells->at[i].cell].ceilings.low);
    Cover *covers = NULL;
    for (int i = 0; i < cells->count; i++) {
        if (bn_at_least(lowest - stands[cells->at[i].cell].floors.high, drawer->walker->lowest))
            continue;
        if (!covers) covers = covers_of(drawer, cells);
        if (!is_any_left_in(drawer, covers[i].rect) ||
            can_dive_under(drawer, cells, cells->at[i].cell))
            continue;
        for (int k = 0; k < cells->count && drawer->left.count; k++)
            take_pinch(drawer, &covers[i], &covers[k]);
    }
}

static BnPolygons merged(const Drawer *drawer) {
    int count = drawer->left.count;
    BnPolygon *shapes = BN_NEW(drawer->scratch, BnPolygon, count);
    for (int i = 0; i < count; i++) shapes[i] = drawer->left.at[i].shape;
    return (BnPolygons){shapes, bn_merge_shapes(shapes, count, drawer->scratch), count};
}

static void split_at(BnPolygons *shapes, BnField field, double value, BnArena *scratch) {
    if (bn_field_is_constant(field)) return;
    BnLine line = bn_line_below_zero(bn_field_plus(field, -value));
    for (int i = 0, count = shapes->count; i < count; i++) {
        BnPolygon below = bn_polygon_carve(shapes->at[i], &line, 1, BN_TOL_CUT, scratch, shapes);
        if (below.count) shapes->at[i] = below;
    }
}

static BnNavPolygon lane_of(const Drawer *drawer, BnPolygon shape) {
    const BnAgentSpace *walker = drawer->walker;
    const BnCell *cell = drawer->cell;
    BnVec2 at = bn_polygon_centre(shape);
    BnSample sample = {.headroom = bn_max(bn_field_at(bn_field_sub(cell->ceiling, cell->floor), at),
                                          walker->lowest),
                       .width = INFINITY,
                       .water_depth = bn_field_at(bn_cell_depth(cell), at),
                       .travel_cost = cell->travel_cost};
    BnVerdict verdict = bn_verdict(&walker->profile, &sample);
    BnNavPolygon lane = {shape, cell->floor, verdict.use == BN_CROUCH, verdict.water, verdict.cost};
    if (lane.water == BN_SWIM) {
        BnField afloat = bn_field_plus(cell->water, -walker->wade_depth);
        BnField under =
            bn_field_plus(cell->ceiling, lane.crouched ? -walker->lowest : -walker->profile.height);
        lane.height = bn_field_at(afloat, at) < bn_field_at(under, at) ? afloat : under;
    }
    return lane;
}

static BnBoundaryCause cause_of(const Drawer *drawer, BnSegment edge,
                                const BnNearbyBarriers *open) {
    BnBoundaryCause cause = {0};
    BnVec2 middle = bn_segment_at(edge, 0.5), touch;
    BnRect near = bn_rect_grown((BnRect){middle, middle}, drawer->body->radius + BN_TOL_CORNER);
    for (int i = 0; i < open->count; i++) {
        const BnBarrier *barrier = open->at[i].barrier;
        if (!bn_rects_meet(near, bn_segment_rect(barrier->segment)) ||
            bn_body_distance(drawer->body, middle, barrier->segment, &touch) >
                barrier->margin * drawer->body->radius + BN_TOL_EDGE)
            continue;
        return (BnBoundaryCause){
            (float)(barrier->margin * bn_body_extent(drawer->body, bn_segment_inward(edge))), true};
    }
    return cause;
}

static void keep_only_open(BnNearbyBarriers *seen) {
    int count = 0;
    for (int i = 0; i < seen->count; i++)
        if (seen->at[i].barrier->open) seen->at[count++] = seen->at[i];
    seen->count = count;
}

/* Too small to get a portal edge, so a route that ended in it would be cut off from all other
 * polygons. */
static bool is_speck(BnPolygon shape) {
    for (int i = 1; i < shape.count; i++)
        if (!bn_within2(shape.points[0], shape.points[i], 2 * BN_TOL_SHARED)) return false;
    return true;
}

static BnErodedPolygons keep_lanes(const Drawer *drawer, BnPolygons shapes,
                                   const BnNearbyBarriers *open, BnArena *arena) {
    BnErodedPolygons lanes = {0};
    for (int i = 0; i < shapes.count; i++) {
        while (shapes.at[i].count) {
            BnPolygon shape = bn_polygon_take_part(&shapes.at[i], drawer->scratch);
            if (is_speck(shape)) continue;
            shape.points = BN_COPY(arena, shape.points, shape.count);
            BnBoundaryCause *causes = BN_NEW(arena, BnBoundaryCause, shape.count);
            for (int k = 0; k < shape.count; k++)
                causes[k] = cause_of(drawer, bn_polygon_edge(shape, k), open);
            BN_PUSH(drawer->scratch, lanes, (BnErodedPolygon){lane_of(drawer, shape), causes});
        }
    }
    return lanes;
}

static bool is_within_margin(const BnBody *body, const BnBarrier *barrier, BnPolygon shape) {
    double margin = barrier->margin * body->radius - 2 * BN_TOL_ROUND;
    BnVec2 touch;
    for (int i = 0; i < shape.count; i++) {
        double inward = bn_dot2(barrier->inward, bn_sub2(shape.points[i], barrier->segment.a));
        if (inward < -BN_TOL_CUT || inward > 2 * margin ||
            bn_body_distance(body, shape.points[i], barrier->segment, &touch) > margin)
            return false;
    }
    return true;
}

/* Whether one barrier's margin covers the whole cell. This early exit pays because many cells are
 * thin strips along a wall or a ledge. */
static bool hugs_a_wall(const BnAgentSpace *walker, const BnAgentCell *stand) {
    for (int i = 0; i < stand->barriers.count; i++)
        if (!bn_may_be_crack_mouth(&stand->barriers.at[i], walker->max_gap) &&
            is_within_margin(&walker->body, &stand->barriers.at[i], stand->usable))
            return true;
    return false;
}

BnErodedPolygons bn_erode_cell(const BnAgentSpace *walker, int cell, BnArena *arena,
                               BnArena *scratch) {
    if (hugs_a_wall(walker, &walker->stands[cell])) return (BnErodedPolygons){0};
    Drawer *drawer = BN_NEW(scratch, Drawer, 1);
    drawer->walker = walker;
    drawer->body = &walker->body;
    drawer->cell = bn_space_cell(walker->space, cell);
    drawer->left = drawer->spare = (Pieces){0};
    drawer->rest = (BnPolygons){0};
    drawer->scratch = scratch;
    BnPolygon usable = walker->stands[cell].usable;
    add_piece(&drawer->left, usable, scratch);
    BnNearbyCells cells =
        bn_find_nearby_cells(&walker->body, 1, cell, usable, walker->stands, scratch);
    drawer->whole = &cells.at->centres;
    BnNearbyBarriers seen =
        bn_find_nearby_barriers(&walker->body, 0, &cells, walker->stands, walker->max_gap, scratch);
    bn_find_exposed_ends(&seen, is_in_the_way, drawer, scratch);
    take_barriers(drawer, &seen);
    if (!drawer->left.count) return (BnErodedPolygons){0};
    take_sunken_steps(drawer, &cells);
    take_pinches(drawer, &cells);
    BnPolygons shapes = merged(drawer);
    split_at(&shapes, bn_field_sub(drawer->cell->ceiling, drawer->cell->floor),
             walker->profile.height - BN_TOL_LIMIT, scratch);
    split_at(&shapes, bn_cell_depth(drawer->cell), walker->wade_depth + BN_TOL_LIMIT, scratch);
    keep_only_open(&seen);
    return keep_lanes(drawer, shapes, &seen, arena);
}
