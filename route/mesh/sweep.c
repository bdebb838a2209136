/* Sweeps the body through the free space, by a breadth-first search from cell to cell through the
 * portals that the swept shape touches. It has hit something if it touches a closed part of an
 * edge, or a floor or ceiling within its heights. */
#include "route/mesh/sweep.h"

#include "base/int_map.h"

typedef struct Cells {
    int *at;
    int count, capacity;
    BnIntMap places;
} Cells;

static void add_once(Cells *cells, int cell, BnArena *scratch) {
    if (bn_int_map_number(&cells->places, cell, scratch) == cells->count)
        BN_PUSH(scratch, *cells, cell);
}

static inline BnRange where_free(BnRange shares, BnSegment edge, const BnCell *beyond, BnField low,
                                 BnField high) {
    shares = bn_where_at_most(shares, edge, bn_field_sub(beyond->floor, low), 0);
    return bn_where_at_most(shares, edge, bn_field_sub(high, beyond->ceiling), 0);
}

BnRange bn_portal_free(const BnSpace *space, int cell, const BnPortal *portal, BnField low,
                       BnField high) {
    return where_free(portal->fractions,
                      bn_polygon_edge(bn_space_cell(space, cell)->shape, portal->edge),
                      bn_space_cell(space, bn_space_beyond(space, cell, portal)), low, high);
}

/* A breadth-first search through the cells that the swept shape touches, by portals that are free
 * between the surfaces `low` and `high`. */
typedef struct Walk {
    const BnSpace *space;
    BnField low, high;
    double knee; /* ground may rise this far above `low` */
    BnSegment way;
    BnRect rect;
    BnLine lines[8]; /* around the swept shape, and exact for a box */
    int n_lines;
    double radius;
    bool box;
    Cells cells;
    BnRanges closed;
    int n_earlier; /* how many barriers the cell's other ledges have found, which are not to be
                      repeated */
    BnArena *scratch;
} Walk;

static Walk start_walk(const BnAgentSpace *walker, BnSegment way, double radius, BnArena *scratch) {
    Walk walk = {.space = walker->space,
                 .way = way,
                 .rect = bn_rect_grown(bn_segment_rect(way), radius),
                 .radius = radius,
                 .box = walker->body.box,
                 .scratch = scratch};
    bool moves = !bn_within2(way.a, way.b, BN_TOL_SHARED);
    BnVec2 side = moves ? bn_segment_inward(way) : (BnVec2){0, 1}, ahead = bn_left2(side);
    BnVec2 slant = walk.box ? (BnVec2){1, 0} : bn_scale2(bn_add2(side, ahead), sqrt(0.5));
    const BnVec2 normals[] = {side, slant, bn_left2(slant), ahead};
    for (int i = 0; i < (walk.box ? 3 : 4); i++) {
        BnVec2 n = normals[i];
        double reach = radius * (walk.box ? fabs(n.x) + fabs(n.y) : 1);
        BnRange along = bn_range_between(bn_dot2(n, way.a), bn_dot2(n, way.b));
        walk.lines[walk.n_lines++] = (BnLine){n, along.high + reach};
        walk.lines[walk.n_lines++] = (BnLine){bn_scale2(n, -1), reach - along.low};
    }
    return walk;
}

/* Whether the body's bounding square stays to one side of a segment's line for the whole sweep. */
static bool passes_by(const Walk *walk, BnSegment segment) {
    BnVec2 along = bn_sub2(segment.b, segment.a);
    double reach = walk->radius * (fabs(along.x) + fabs(along.y));
    double a = bn_cross2(along, bn_sub2(walk->way.a, segment.a)),
           b = bn_cross2(along, bn_sub2(walk->way.b, segment.a));
    return bn_max(bn_min(a, b), -bn_max(a, b)) > reach;
}

static bool lies_beyond(BnLine line, BnSegment segment) {
    return bn_min(bn_line_distance(line, segment.a), bn_line_distance(line, segment.b)) > 0;
}

/* Separating axis test of the swept shape against a segment, then an exact distance for a disc. */
static inline bool touches(const Walk *walk, BnSegment segment) {
    if (!bn_rects_meet(walk->rect, bn_segment_rect(segment)) ||
        lies_beyond(walk->lines[0], segment) || lies_beyond(walk->lines[1], segment) ||
        passes_by(walk, segment))
        return false;
    if (walk->box) return true;
    BnSegment gap = bn_segments_gap(walk->way, segment);
    return bn_within2(gap.a, gap.b, walk->radius);
}

static BnField low_in(const Walk *walk, const BnCell *cell) {
    return bn_field_plus(walk->low, bn_cell_is_ground(cell) ? walk->knee : 0);
}

/* Queues the cells beyond the open parts of an edge, and leaves its other parts in `closed`. */
static void cross_edge(Walk *walk, int cell, int index, BnSegment edge) {
    bn_ranges_start(&walk->closed, (BnRange){0, 1}, walk->scratch);
    BnCellPortals portals = bn_space_portals(walk->space, cell);
    for (const BnPortal *portal = portals.at; portal < portals.at + portals.count; portal++) {
        if (portal->edge != index) continue;
        int next = bn_space_beyond(walk->space, cell, portal);
        const BnCell *beyond = bn_space_cell(walk->space, next);
        BnRange open =
            where_free(portal->fractions, edge, beyond, low_in(walk, beyond), walk->high);
        if (bn_range_is_empty(open)) continue;
        bool whole = open.low <= 0 && open.high >= 1;
        if (whole)
            walk->closed.count = 0;
        else
            bn_ranges_remove(&walk->closed, open, walk->scratch);
        if (whole || touches(walk, bn_segment_part(edge, open)))
            add_once(&walk->cells, next, walk->scratch);
    }
}

static bool is_hit(const Walk *walk, BnSegment edge, BnRange part) {
    return !bn_range_is_empty(part) &&
           bn_range_size(part) * bn_segment_length(edge) >= BN_TOL_EDGE &&
           touches(walk, bn_segment_part(edge, part));
}

static void add_barrier(const Walk *walk, BnSegment segment, BnBarriers *barriers) {
    for (int i = 0; i < walk->n_earlier; i++)
        if (bn_within2(barriers->at[i].segment.a, segment.a, BN_TOL_ON) &&
            bn_within2(barriers->at[i].segment.b, segment.b, BN_TOL_ON) && !barriers->at[i].open)
            return;
    BN_PUSH(walk->scratch, *barriers,
            (BnBarrier){.segment = segment, .inward = bn_segment_inward(segment), .margin = 1});
}

/* Adds a barrier inside a cell, where its sloping floor or ceiling gets in the body's way. */
static void add_chord(const Walk *walk, BnPolygon shape, BnField excess, BnBarriers *barriers) {
    BnLine line = bn_line_below_zero(bn_field_plus(excess, -BN_TOL_LIMIT));
    BnVec2 room[BN_POLYGON_MAX_POINTS + 1];
    BnPolygon free = bn_polygon_clip(shape, line, BN_TOL_CUT, room);
    for (int i = 0; free.points == room && i < free.count; i++) {
        BnSegment edge = bn_polygon_edge(free, i);
        if (bn_min(bn_line_distance(line, edge.a), bn_line_distance(line, edge.b)) >= -BN_TOL_CUT &&
            is_hit(walk, edge, (BnRange){0, 1}))
            add_barrier(walk, edge, barriers);
    }
}

/* A sweep along a ledge, from the highest step to the head of a body that stands in `cell`. */
static Walk start_at_ledge(const BnAgentSpace *walker, int cell, BnSegment ledge, double radius,
                           BnArena *scratch) {
    Walk walk = start_walk(walker, ledge, radius, scratch);
    walk.low = bn_space_cell(walker->space, cell)->floor;
    walk.knee = walker->knee;
    walk.high = bn_field_plus(walk.low, walker->lowest);
    add_once(&walk.cells, cell, scratch);
    return walk;
}

/* Whether the search crosses an edge. It leaves its first cell only over the ledge. */
static bool leads_on(const Walk *walk, int n_before, BnSegment edge) {
    BnVec2 middle = bn_segment_at(walk->way, 0.5);
    return touches(walk, edge) &&
           (n_before || bn_within2(bn_segment_nearest(edge, middle), middle, BN_TOL_SHARED));
}

/* Expands the cell at index `slot` of the queue, and adds its walls. If `trimmed`, they are clipped
 * to the swept shape. */
static void add_walls_of(Walk *walk, int place, bool trimmed, BnBarriers *barriers) {
    BnPolygon shape = bn_space_cell(walk->space, walk->cells.at[place])->shape;
    for (int i = 0; i < shape.count; i++) {
        BnSegment edge = bn_polygon_edge(shape, i);
        if (!leads_on(walk, place, edge)) continue;
        cross_edge(walk, walk->cells.at[place], i, edge);
        BnRange near = bn_segment_inside(edge, walk->lines, trimmed ? walk->n_lines : 0, 0);
        for (int k = 0; place && k < walk->closed.count; k++) {
            BnRange part = bn_range_common(walk->closed.at[k], near);
            if (is_hit(walk, edge, part)) add_barrier(walk, bn_segment_part(edge, part), barriers);
        }
    }
}

void bn_find_barriers_beyond(const BnAgentSpace *walker, int cell, BnSegment ledge,
                             BnArena *scratch, BnBarriers *barriers) {
    Walk walk = start_at_ledge(walker, cell, ledge, walker->body.radius, scratch);
    walk.n_earlier = barriers->count;
    for (int next = 0; next < walk.cells.count; next++) {
        const BnCell *own = bn_space_cell(walker->space, walk.cells.at[next]);
        add_walls_of(&walk, next, false, barriers);
        if (!next) continue;
        add_chord(&walk, own->shape, bn_field_sub(own->floor, low_in(&walk, own)), barriers);
        add_chord(&walk, own->shape, bn_field_sub(walk.high, own->ceiling), barriers);
    }
}

void bn_find_walls_in_crack(const BnAgentSpace *walker, int cell, BnSegment lip, double gap,
                            BnArena *scratch, BnBarriers *barriers) {
    Walk walk = start_at_ledge(walker, cell, lip, gap - BN_TOL_EDGE, scratch);
    walk.n_earlier = barriers->count;
    for (int next = 0; next < walk.cells.count; next++) {
        const BnCell *own = bn_space_cell(walker->space, walk.cells.at[next]);
        BnField rise = bn_field_sub(own->floor, walk.low);
        if (next && bn_at_least(bn_field_at(rise, bn_segment_at(lip, 0.5)), 0)) continue;
        add_walls_of(&walk, next, true, barriers);
    }
}

static void note_heights(const Walk *walk, const BnCell *cell, BnClearance *clearance) {
    BnPolygon part = cell->shape;
    if (!bn_field_is_constant(cell->floor) || !bn_field_is_constant(cell->ceiling))
        part = bn_polygon_carve(part, walk->lines, walk->n_lines, BN_TOL_CUT, walk->scratch, NULL);
    if (!part.count) return;
    clearance->floor = bn_max(clearance->floor, bn_polygon_range(part, cell->floor).high);
    clearance->ceiling = bn_min(clearance->ceiling, bn_polygon_range(part, cell->ceiling).low);
}

static BnClearance sweep(Walk *walk, int cell, BnRange heights) {
    BnClearance clearance = {false, -INFINITY, INFINITY, cell};
    walk->low = bn_field_constant(heights.low);
    walk->high = bn_field_constant(heights.high);
    add_once(&walk->cells, cell, walk->scratch);
    for (int next = 0; next < walk->cells.count; next++) {
        const BnCell *own = bn_space_cell(walk->space, walk->cells.at[next]);
        note_heights(walk, own, &clearance);
        if (!bn_at_most(clearance.floor, heights.low) ||
            !bn_at_least(clearance.ceiling, heights.high))
            return clearance;
        bool holds_end = true;
        for (int i = 0; i < own->shape.count; i++) {
            BnSegment edge = bn_polygon_edge(own->shape, i);
            holds_end &= bn_cross2(bn_sub2(edge.b, edge.a), bn_sub2(walk->way.b, edge.a)) >= 0;
            if (!touches(walk, edge)) continue;
            cross_edge(walk, walk->cells.at[next], i, edge);
            for (int k = 0; k < walk->closed.count; k++)
                if (is_hit(walk, edge, walk->closed.at[k])) return clearance;
        }
        if (holds_end) clearance.last_cell = walk->cells.at[next];
    }
    clearance.clear = true;
    return clearance;
}

static BnClearance sweep_shape(const BnAgentSpace *walker, int cell, BnSegment way, double radius,
                               BnRange heights, BnArena *scratch) {
    BnArenaMark mark = bn_arena_mark(scratch);
    Walk walk = start_walk(walker, way, bn_max(radius, BN_TOL_SHARED), scratch);
    BnClearance clearance = sweep(&walk, cell, heights);
    bn_arena_rewind(scratch, mark);
    return clearance;
}

/* The swept body is slightly smaller than the erosion radius, so that it is clear on the very
 * boundary of the navmesh. */
BnClearance bn_sweep(const BnAgentSpace *walker, int cell, BnSegment way, BnRange heights,
                     BnArena *scratch) {
    double slack = BN_TOL_LIMIT / 2 + (walker->body.box ? 0 : BN_TOL_ROUND);
    return sweep_shape(walker, cell, way, walker->body.radius - slack, heights, scratch);
}

bool bn_line_is_free(const BnAgentSpace *walker, int cell, BnSegment line, double z,
                     BnArena *scratch) {
    return sweep_shape(walker, cell, line, 0, (BnRange){z, z}, scratch).clear;
}

static bool column_is_free(const BnAgentSpace *walker, BnCellLocation foot, double crest,
                           BnArena *scratch) {
    BnSegment spot = {bn_xy(foot.at), bn_xy(foot.at)};
    return crest <= foot.at.z ||
           bn_sweep(walker, foot.cell, spot,
                    (BnRange){foot.at.z + walker->knee, crest + walker->lowest}, scratch)
               .clear;
}

bool bn_sweep_over(const BnAgentSpace *walker, BnCellLocation from, BnCellLocation to,
                   double *crest, BnArena *scratch) {
    double level = bn_max(from.at.z, to.at.z);
    BnClearance across = bn_sweep(walker, from.cell, (BnSegment){bn_xy(from.at), bn_xy(to.at)},
                                  (BnRange){level + walker->knee, level + walker->lowest}, scratch);
    *crest = bn_max(level, across.floor);
    return across.clear && bn_at_least(across.ceiling - *crest, walker->lowest) &&
           column_is_free(walker, from, level, scratch) &&
           column_is_free(walker, to, level, scratch);
}
