/* Erosion by exact polygon clipping, with no voxels. Subtracts from a cell the Minkowski sum of the
 * body and each nearby barrier, as a strip and end caps, and then the places with too little
 * clearance between a nearby floor and ceiling. The convex pieces that remain are merged, and split
 * where the agent starts to crouch or swim, and at the outlines of doors and rooms. */
#include "route/polygons/erode.h"

#include "base/work.h"
#include "geom/merge.h"
#include "route/polygons/end_caps.h"

/* u. No cut is made that would leave a thinner piece, whose two sides adjacency could not tell
 * apart. It is well under the 2 * BN_TOL_LIMIT that remains of a passage which the body exactly
 * fits. */
#define THINNEST_PIECE (2 * BN_TOL_SHARED)

enum { FEW_PIECES = 16 };

typedef struct Piece {
    BnPolygon shape;
    BnRect rect;
} Piece;

typedef BN_LIST(Piece) Pieces;

typedef struct Eroder {
    const BnAgentSpace *agent;
    const BnBody *body;
    int index;
    const BnCell *cell;
    const BnOctagon *whole;   /* bounds the cell */
    BnNearbyCells overlapped; /* by the body as it is, if erosion has found them */
    BnNearbyBarriers nearby;
    bool has_only_barriers; /* nothing else may erode the cell */
    Pieces remaining, spare;
    BnPolygons rest;
    BnRect bounds; /* of the region to subtract, which `lines` enclose */
    BnLine lines[2 * (BN_BODY_MAX_LINES + BN_OCTAGON_LINES + 4) + 1];
    int n_lines;
    BnArena *scratch;
} Eroder;

static void add_piece(Pieces *pieces, BnPolygon shape, BnArena *scratch) {
    BN_PUSH(scratch, *pieces, (Piece){shape, bn_polygon_rect(shape)});
}

static BnRect centres_within(const BnNearbyCell *near, BnRect rect) {
    const BnRange *extents = near->centres.extents;
    return bn_rect_common(
        rect, (BnRect){{extents[0].low, extents[1].low}, {extents[0].high, extents[1].high}});
}

static bool any_remains_in(const Eroder *eroder, BnRect rect) {
    if (rect.low.x > rect.high.x || rect.low.y > rect.high.y) return false;
    for (int i = 0; i < eroder->remaining.count; i++)
        if (bn_rects_meet(eroder->remaining.at[i].rect, rect)) return true;
    return false;
}

/* Starts a new region to subtract. False if its bounds touch nothing that remains, as is usual. */
static bool begin_cut(Eroder *eroder, BnRect bounds) {
    eroder->bounds = bounds;
    eroder->n_lines = 0;
    return any_remains_in(eroder, bounds);
}

static void add_line(Eroder *eroder, BnVec2 n, BnVec2 point, double margin) {
    eroder->lines[eroder->n_lines++] = (BnLine){n, bn_dot2(n, point) + margin};
}

/* Limits the region to the centres from which the body can get to that cell, so that a barrier does
 * not erode another storey. */
static void add_centres(Eroder *eroder, const BnNearbyCell *from) {
    eroder->n_lines +=
        bn_octagon_lines(&from->centres, eroder->whole, eroder->lines + eroder->n_lines);
}

static void subtract_region(Eroder *eroder) {
    eroder->spare.count = 0;
    for (const Piece *piece = eroder->remaining.at;
         piece < eroder->remaining.at + eroder->remaining.count; piece++) {
        eroder->rest.count = 0;
        if (!bn_rects_meet(piece->rect, eroder->bounds) ||
            !bn_polygon_carve(piece->shape, eroder->lines, eroder->n_lines, THINNEST_PIECE,
                              eroder->scratch, &eroder->rest)
                 .count)
            BN_PUSH(eroder->scratch, eroder->spare, *piece);
        for (int i = 0; i < eroder->rest.count; i++)
            add_piece(&eroder->spare, eroder->rest.at[i], eroder->scratch);
    }
    Pieces old = eroder->remaining;
    eroder->remaining = eroder->spare;
    eroder->spare = old;
}

/* Bounds all that a barrier's margin around `segment` can remove. */
static BnRect margin_around(const Eroder *eroder, const BnNearbyBarrier *nearby,
                            BnSegment segment) {
    double margin = bn_barrier_reach(eroder->body, nearby->barrier->margin);
    return centres_within(nearby->from, bn_rect_grown(bn_segment_rect(segment), margin));
}

static void subtract_strip(Eroder *eroder, const BnNearbyBarrier *nearby) {
    const BnBarrier *barrier = nearby->barrier;
    BnSegment segment = barrier->segment;
    if (!begin_cut(eroder, margin_around(eroder, nearby, segment))) return;
    BnVec2 out = bn_scale2(bn_body_support(eroder->body, barrier->inward), barrier->margin);
    BnVec2 onward = bn_unit2(bn_scale2(bn_left2(out), -1));
    /* A disc's strips overlap a little, and a box's meet its square corners, so no gap is left. */
    double overlap = eroder->body->box ? BN_TOL_SHARED : BN_TOL_CORNER;
    add_line(eroder, barrier->inward, bn_add2(segment.a, out), 0);
    add_line(eroder, onward, segment.b, nearby->last_exposed ? overlap : BN_TOL_CORNER);
    add_line(eroder, bn_scale2(onward, -1), segment.a, overlap);
    add_line(eroder, bn_scale2(barrier->inward, -1), segment.a, BN_TOL_SHARED);
    add_centres(eroder, nearby->from);
    subtract_region(eroder);
}

static void subtract_end_cap(Eroder *eroder, const BnNearbyBarrier *nearby, bool last) {
    BnVec2 at = last ? nearby->barrier->segment.b : nearby->barrier->segment.a;
    if (!begin_cut(eroder, margin_around(eroder, nearby, (BnSegment){at, at}))) return;
    eroder->n_lines =
        bn_end_cap_lines(eroder->body, nearby, last,
                         eroder->has_only_barriers ? &eroder->nearby : NULL, eroder->lines);
    add_centres(eroder, nearby->from);
    subtract_region(eroder);
}

static bool is_in_the_way(const BnNearbyBarrier *nearby, const void *eroder) {
    return nearby->barrier->margin > 0 &&
           any_remains_in(eroder, margin_around(eroder, nearby, nearby->barrier->segment));
}

static void subtract_barriers(Eroder *eroder, const BnNearbyBarriers *nearby) {
    for (int phase = 0; phase < 2; phase++) {
        for (const BnNearbyBarrier *own = nearby->at;
             own < nearby->at + nearby->count && eroder->remaining.count; own++) {
            if (own->barrier->margin == 0) continue;
            if (!phase) subtract_strip(eroder, own);
            if (phase && own->last_exposed) subtract_end_cap(eroder, own, true);
            if (phase && own->first_exposed) subtract_end_cap(eroder, own, false);
        }
    }
}

/* A body that stands beside deep water does not float, so it must keep clear of submerged steps
 * that a swimmer would pass over. */
static void subtract_submerged_steps(Eroder *eroder, const BnNearbyCells *cells) {
    const BnAgentSpace *agent = eroder->agent;
    const BnAgentCell *own = cells->at->agent_cell;
    if (!bn_at_most(bn_polygon_range(own->usable, bn_cell_depth(eroder->cell)).high,
                    agent->wade_depth))
        return;
    for (const BnNearbyCell *near = cells->at + 1; near < cells->at + cells->count; near++) {
        const BnCrossings *crossings = &near->agent_cell->crossings;
        for (const BnCrossing *crossing = crossings->at;
             crossing < crossings->at + crossings->count; crossing++) {
            BnVec2 at = bn_segment_at(crossing->near, 0.5);
            double before = bn_max(bn_field_at(bn_space_cell(agent->space, near->cell)->floor, at),
                                   own->floors.high);
            double top = bn_field_at(
                bn_space_cell(agent->space, bn_crossing_to(&agent->cells, crossing))->floor,
                bn_segment_at(crossing->far, 0.5));
            if (bn_at_most(top - before, agent->profile.step)) continue;
            BnBarrier step = {.segment = crossing->near,
                              .inward = bn_segment_inward(crossing->near),
                              .margin = 1};
            subtract_barriers(eroder, &(BnNearbyBarriers){
                                          &(BnNearbyBarrier){&step, near, true, true, NULL}, 1, 1});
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

static Cover *covers_of(const Eroder *eroder, const BnNearbyCells *cells) {
    Cover *covers = BN_NEW0(eroder->scratch, Cover, cells->count);
    for (int i = 0; i < cells->count; i++) {
        BnRect rect = bn_polygon_rect(cells->at[i].agent_cell->usable);
        covers[i].near = &cells->at[i];
        covers[i].rect = centres_within(
            &cells->at[i], bn_rect_grown(rect, eroder->body->radius + 2 * BN_TOL_ROUND));
    }
    return covers;
}

static int minkowski_sum_cached(const Eroder *eroder, Cover *cover, BnPolygon shape,
                                BnLine *lines) {
    if (cover->lines) {
        memcpy(lines, cover->lines, (size_t)cover->n_lines * sizeof *lines);
        return cover->n_lines;
    }
    for (int i = 0, count = bn_body_minkowski_sum(eroder->body, shape, 1, lines); i < count; i++)
        if (bn_polygon_range(eroder->cell->shape, (BnField){lines[i].n, 0}).high > lines[i].d)
            lines[cover->n_lines++] = lines[i];
    cover->lines = BN_COPY(eroder->scratch, lines, cover->n_lines);
    return cover->n_lines;
}

static bool add_minkowski_sum(Eroder *eroder, Cover *cover, BnField excess) {
    BnVec2 buffer[BN_POLYGON_MAX_POINTS + 4];
    BnPolygon part =
        bn_polygon_clip(cover->near->agent_cell->usable,
                        bn_line_below_zero(bn_field_scaled(excess, -1)), BN_TOL_CUT, buffer);
    if (!part.count) return false;
    BnLine *lines = eroder->lines + eroder->n_lines;
    eroder->n_lines += part.points == buffer ? bn_body_minkowski_sum(eroder->body, part, 1, lines)
                                             : minkowski_sum_cached(eroder, cover, part, lines);
    add_centres(eroder, cover->near);
    return true;
}

static bool any_remains_within(const Eroder *eroder, BnLine line) {
    for (const Piece *piece = eroder->remaining.at;
         piece < eroder->remaining.at + eroder->remaining.count; piece++)
        if (bn_rects_meet(piece->rect, eroder->bounds) &&
            bn_polygon_range(piece->shape, (BnField){line.n, 0}).low <= line.d)
            return true;
    return false;
}

/* Subtracts the centres at which the body would rest on one cell's floor with its head in another's
 * ceiling. */
static void subtract_low_clearance(Eroder *eroder, Cover *under, Cover *over) {
    const BnAgentSpace *agent = eroder->agent;
    double height = agent->min_height - BN_TOL_LIMIT;
    double highest = under->near->agent_cell->floors.high,
           lowest = over->near->agent_cell->ceilings.low;
    if (lowest - highest >= height || !begin_cut(eroder, bn_rect_common(under->rect, over->rect)))
        return;
    BnField floor = bn_space_cell(agent->space, under->near->cell)->floor;
    BnField ceiling = bn_space_cell(agent->space, over->near->cell)->ceiling;
    double slope_loss = bn_body_extent(eroder->body, floor.gradient) +
                        bn_body_extent(eroder->body, ceiling.gradient);
    eroder->lines[eroder->n_lines++] =
        bn_line_below_zero(bn_field_plus(bn_field_sub(ceiling, floor), -slope_loss - height));
    if (any_remains_within(eroder, eroder->lines[0]) &&
        add_minkowski_sum(eroder, under, bn_field_plus(floor, height - lowest)) &&
        add_minkowski_sum(eroder, over,
                          bn_field_plus(bn_field_scaled(ceiling, -1), highest + height)))
        subtract_region(eroder);
}

static bool lies_over(const Eroder *eroder, int upper, int lower) {
    const BnCell *top = bn_space_cell(eroder->agent->space, upper);
    const BnCell *bottom = bn_space_cell(eroder->agent->space, lower);
    BnPolygon common = top->shape;
    for (int i = 0; common.count && i < bottom->shape.count; i++) {
        BnSegment edge = bn_polygon_edge(bottom->shape, i);
        BnLine line = bn_line_left_of(edge.a, edge.b);
        common = bn_polygon_carve(common, &line, 1, BN_TOL_SHARED, eroder->scratch, NULL);
    }
    return common.count && bn_at_least(bn_field_at(bn_field_sub(top->floor, bottom->ceiling),
                                                   bn_polygon_centre(common)),
                                       0);
}

/* A swimmer can pass under a slab or through a sunken platform, and so need not rest on its top. */
static bool can_dive_under(const Eroder *eroder, const BnNearbyCells *cells, int cell) {
    if (!eroder->agent->profile.swim) return false;
    const BnCell *top = bn_space_cell(eroder->agent->space, cell);
    if (top->platform && top->liquid && cell != eroder->index &&
        bn_agent_swims_at(eroder->agent, eroder->cell, bn_polygon_centre(eroder->cell->shape)))
        return true;
    for (int i = 0; i < cells->count; i++)
        if (bn_space_cell(eroder->agent->space, cells->at[i].cell)->liquid &&
            lies_over(eroder, cell, cells->at[i].cell))
            return true;
    return false;
}

static void subtract_low_clearances(Eroder *eroder, const BnNearbyCells *cells, double lowest) {
    Cover *covers = NULL;
    for (int i = 0; i < cells->count; i++) {
        if (bn_at_least(lowest - cells->at[i].agent_cell->floors.high, eroder->agent->min_height))
            continue;
        if (!covers) covers = covers_of(eroder, cells);
        if (!any_remains_in(eroder, covers[i].rect) ||
            can_dive_under(eroder, cells, cells->at[i].cell))
            continue;
        for (int k = 0; k < cells->count && eroder->remaining.count; k++)
            subtract_low_clearance(eroder, &covers[i], &covers[k]);
    }
}

static BnPolygons merged(const Eroder *eroder) {
    int count = eroder->remaining.count;
    BnPolygon *shapes = BN_NEW(eroder->scratch, BnPolygon, count);
    for (int i = 0; i < count; i++) shapes[i] = eroder->remaining.at[i].shape;
    return (BnPolygons){shapes, bn_merge_shapes(shapes, count, eroder->scratch), count};
}

static void split_at(BnPolygons *shapes, BnField field, double value, BnArena *scratch) {
    if (bn_field_is_constant(field)) return;
    BnLine line = bn_line_below_zero(bn_field_plus(field, -value));
    for (int i = 0, count = shapes->count; i < count; i++) {
        BnPolygon below = bn_polygon_carve(shapes->at[i], &line, 1, BN_TOL_CUT, scratch, shapes);
        if (below.count) shapes->at[i] = below;
    }
}

BnNavPolygon bn_polygon_of_piece(const BnAgentSpace *agent, int index, BnPolygon shape) {
    const BnCell *cell = bn_space_cell(agent->space, index);
    BnVec2 at = bn_polygon_centre(shape);
    BnSample sample = {.headroom = bn_max(bn_field_at(bn_field_sub(cell->ceiling, cell->floor), at),
                                          agent->min_height),
                       .width = INFINITY,
                       .water_depth = bn_field_at(bn_cell_depth(cell), at),
                       .travel_cost = cell->travel_cost};
    BnVerdict verdict = bn_verdict(&agent->profile, &sample);
    BnNavPolygon polygon = {.shape = shape,
                            .height = cell->floor,
                            .cost = verdict.cost,
                            .travel_cost = cell->travel_cost,
                            .water = verdict.water,
                            .crouched = verdict.use == BN_CROUCH};
    if (polygon.water == BN_SWIM) {
        BnField afloat = bn_field_plus(cell->water, -agent->wade_depth);
        BnField under = bn_field_plus(cell->ceiling, polygon.crouched ? -agent->min_height
                                                                      : -agent->profile.height);
        polygon.height = bn_field_at(afloat, at) < bn_field_at(under, at) ? afloat : under;
    }
    return polygon;
}

static bool takes_links(const BnProfile *profile) {
    return profile->links || profile->drop > 0 || profile->jump_distance > 0 ||
           bn_profile_max_jump(profile) > 0 || profile->climb_out > 0;
}

static void keep_open_barriers(const Eroder *eroder, BnEroded *eroded) {
    const BnNearbyBarriers *nearby = &eroder->nearby;
    for (const BnNearbyBarrier *own = nearby->at; own < nearby->at + nearby->count; own++)
        if (own->barrier->open &&
            any_remains_in(eroder, margin_around(eroder, own, own->barrier->segment)))
            BN_PUSH(eroded->arena, eroded->open,
                    (BnOpenBarrier){own->barrier->segment, own->barrier->margin});
}

/* Too small to get a portal edge, so a route that ended in it would be cut off from all other
 * polygons. */
static bool is_degenerate(BnPolygon shape) {
    for (int i = 1; i < shape.count; i++)
        if (!bn_within2(shape.points[0], shape.points[i], 2 * BN_TOL_SHARED)) return false;
    return true;
}

static void keep_piece(const Eroder *eroder, BnAreaPart part, BnEroded *eroded) {
    while (part.shape.count) {
        BnPolygon shape = bn_polygon_take_part(&part.shape, eroder->scratch);
        if (is_degenerate(shape)) continue;
        shape.points = BN_COPY(eroded->arena, shape.points, shape.count);
        BN_PUSH(eroded->arena, eroded->pieces,
                (BnErodedPiece){bn_polygon_of_piece(eroder->agent, eroder->index, shape),
                                eroder->index, part.area, false});
    }
}

static void erode(Eroder *eroder, BnEroded *eroded) {
    const BnAgentSpace *agent = eroder->agent;
    const BnBody *body = eroder->body;
    BnArena *scratch = eroder->scratch;
    BnNearbyCells cells = bn_find_nearby_cells(body, 1 + body->bulge, eroder->index,
                                               eroder->remaining.at->shape, &agent->cells, scratch);
    bn_note_flood(&eroded->shortcuts, agent, &cells, scratch);
    if (body->bulge == 0) eroder->overlapped = cells;
    eroder->whole = &cells.at->centres;
    BnClearances clearances = bn_clearances_of(agent, &cells);
    BnNearbyBarriers *nearby = &eroder->nearby;
    *nearby = bn_find_nearby_barriers(body, body->bulge, &cells, agent->max_gap, scratch);
    eroder->has_only_barriers = !clearances.may_be_low && !clearances.may_swim;
    bn_find_exposed_ends(nearby, is_in_the_way, eroder, scratch);
    subtract_barriers(eroder, nearby);
    if (!eroder->remaining.count) return;
    if (clearances.may_swim) subtract_submerged_steps(eroder, &cells);
    if (clearances.may_be_low) subtract_low_clearances(eroder, &cells, clearances.lowest_ceiling);
    if (takes_links(&agent->profile)) keep_open_barriers(eroder, eroded);
}

void bn_erode_cell(const BnAgentSpace *agent, int cell, BnEroded *eroded, BnArena *scratch) {
    bn_spend_ticks(100);
    BnRemains remains = bn_what_remains(&eroded->shortcuts, agent, cell, scratch);
    if (remains == BN_REMAINS_NONE) return;
    Eroder *eroder = BN_NEW(scratch, Eroder, 1);
    eroder->agent = agent;
    eroder->index = cell;
    eroder->body = &agent->body;
    eroder->cell = bn_space_cell(agent->space, cell);
    eroder->remaining = eroder->spare = (Pieces){0};
    eroder->rest = (BnPolygons){0};
    eroder->overlapped = (BnNearbyCells){0};
    eroder->scratch = scratch;
    BN_RESERVE(scratch, eroder->remaining, FEW_PIECES);
    BN_RESERVE(scratch, eroder->spare, FEW_PIECES);
    BN_RESERVE(scratch, eroder->rest, FEW_PIECES);
    add_piece(&eroder->remaining, bn_agent_cell(&agent->cells, cell)->usable, scratch);
    if (remains == BN_REMAINS_UNKNOWN) erode(eroder, eroded);
    if (!eroder->remaining.count) return;
    BnPolygons shapes = merged(eroder);
    split_at(&shapes, bn_field_sub(eroder->cell->ceiling, eroder->cell->floor),
             agent->profile.height - BN_TOL_LIMIT, scratch);
    split_at(&shapes, bn_cell_depth(eroder->cell), agent->wade_depth + BN_TOL_LIMIT, scratch);
    BnAreaParts parts =
        bn_cut_areas(&eroded->areas, cell, shapes, eroder->overlapped, eroded->arena, scratch);
    for (int i = 0; i < parts.count; i++) keep_piece(eroder, parts.at[i], eroded);
}

/* A quarter of the radius is ample for coarse corners, and the rest is for crack mouths. */
double bn_erosion_reach(const BnAgentSpace *agent) {
    return 1.25 * agent->body.radius + bn_max_crack_mouth(agent->max_gap) + 3;
}
