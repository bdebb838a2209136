/* Sweeps the body through the free space, by a breadth-first search from cell to cell through the
 * portals that the swept shape touches. It has hit something if it touches a closed part of an
 * edge, or a floor or ceiling within its heights. */
#include "route/agent/sweep.h"

#include "base/int_map.h"

typedef struct Cells {
    int *at;
    int count, capacity;
    BnIntMap slots;
} Cells;

static void add_once(Cells *cells, int cell, BnArena *scratch) {
    if (bn_int_map_number(&cells->slots, cell, scratch) == cells->count)
        BN_PUSH(scratch, *cells, cell);
}

static inline BnRange where_free(BnRange fractions, BnSegment edge, const BnCell *beyond,
                                 BnField low, BnField high) {
    fractions = bn_where_at_most(fractions, edge, bn_field_sub(beyond->floor, low), 0);
    return bn_where_at_most(fractions, edge, bn_field_sub(high, beyond->ceiling), 0);
}

BnRange bn_portal_free(const BnSpace *space, int cell, const BnPortal *portal, BnField low,
                       BnField high) {
    return where_free(portal->fractions,
                      bn_polygon_edge(bn_space_cell(space, cell)->shape, portal->edge),
                      bn_space_cell(space, bn_space_beyond(space, cell, portal)), low, high);
}

/* A breadth-first search through the cells that the swept shape touches, by portals that are free
 * between the surfaces `low` and `high`. */
typedef struct Sweep {
    const BnSpace *space;
    BnField low, high;
    double max_climb; /* ground may rise this far above `low` */
    BnSegment path;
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
} Sweep;

static Sweep start_sweep(const BnAgentSpace *agent, BnSegment path, double radius,
                         BnArena *scratch) {
    Sweep sweep = {.space = agent->space,
                   .path = path,
                   .rect = bn_rect_grown(bn_segment_rect(path), radius),
                   .radius = radius,
                   .box = agent->body.box,
                   .scratch = scratch};
    bool moves = !bn_within2(path.a, path.b, BN_TOL_SHARED);
    BnVec2 side = moves ? bn_segment_inward(path) : (BnVec2){0, 1}, ahead = bn_left2(side);
    BnVec2 slant = sweep.box ? (BnVec2){1, 0} : bn_scale2(bn_add2(side, ahead), sqrt(0.5));
    const BnVec2 normals[] = {side, slant, bn_left2(slant), ahead};
    for (int i = 0; i < (sweep.box ? 3 : 4); i++) {
        BnVec2 n = normals[i];
        double extent = radius * (sweep.box ? fabs(n.x) + fabs(n.y) : 1);
        BnRange along = bn_range_between(bn_dot2(n, path.a), bn_dot2(n, path.b));
        sweep.lines[sweep.n_lines++] = (BnLine){n, along.high + extent};
        sweep.lines[sweep.n_lines++] = (BnLine){bn_scale2(n, -1), extent - along.low};
    }
    return sweep;
}

/* Whether the body's bounding square stays to one side of a segment's line for the whole sweep. */
static bool is_separated_from(const Sweep *sweep, BnSegment segment) {
    BnVec2 along = bn_sub2(segment.b, segment.a);
    double extent = sweep->radius * (fabs(along.x) + fabs(along.y));
    double a = bn_cross2(along, bn_sub2(sweep->path.a, segment.a)),
           b = bn_cross2(along, bn_sub2(sweep->path.b, segment.a));
    return bn_max(bn_min(a, b), -bn_max(a, b)) > extent;
}

static bool lies_beyond(BnLine line, BnSegment segment) {
    return bn_min(bn_line_distance(line, segment.a), bn_line_distance(line, segment.b)) > 0;
}

/* Separating axis test of the swept shape against a segment, then an exact distance for a disc. */
static inline bool touches(const Sweep *sweep, BnSegment segment) {
    if (!bn_rects_meet(sweep->rect, bn_segment_rect(segment)) ||
        lies_beyond(sweep->lines[0], segment) || lies_beyond(sweep->lines[1], segment) ||
        is_separated_from(sweep, segment))
        return false;
    if (sweep->box) return true;
    BnSegment gap = bn_segments_gap(sweep->path, segment);
    return bn_within2(gap.a, gap.b, sweep->radius);
}

static BnField low_in(const Sweep *sweep, const BnCell *cell) {
    return bn_field_plus(sweep->low, bn_cell_is_ground(cell) ? sweep->max_climb : 0);
}

/* The fractions of an edge that lie in a rectangle. */
static BnRange where_within(BnSegment edge, BnRect rect) {
    BnRange part =
        bn_range_below_zero((BnRange){0, 1}, rect.low.x - edge.a.x, rect.low.x - edge.b.x);
    part = bn_range_below_zero(part, edge.a.x - rect.high.x, edge.b.x - rect.high.x);
    part = bn_range_below_zero(part, rect.low.y - edge.a.y, rect.low.y - edge.b.y);
    return bn_range_below_zero(part, edge.a.y - rect.high.y, edge.b.y - rect.high.y);
}

/* Queues the cells beyond the open parts of an edge, and leaves its other parts in `closed`. Only
 * the fractions `near` count. */
static void cross_edge(Sweep *sweep, int cell, int index, BnSegment edge, BnRange near) {
    bn_ranges_start(&sweep->closed, near, sweep->scratch);
    const BnSpaceBlock *blocks = sweep->space->blocks;
    const int *neighbours = blocks[sweep->space->block_of_cell[cell]].neighbours;
    BnCellPortals portals = bn_space_portals(sweep->space, cell);
    for (const BnPortal *portal = portals.at; portal < portals.at + portals.count; portal++) {
        if ((portal->edge != index) | (portal->fractions.high < near.low) |
            (portal->fractions.low > near.high))
            continue;
        const BnSpaceBlock *block = &blocks[neighbours[portal->neighbour]];
        int next = block->first_cell + portal->cell;
        /* Under stacked platforms, most portals can open nothing more. */
        if (!sweep->closed.count && bn_int_map_find(&sweep->cells.slots, next)) continue;
        const BnCell *beyond = &block->block.cells[portal->cell];
        BnRange open =
            where_free(portal->fractions, edge, beyond, low_in(sweep, beyond), sweep->high);
        if (bn_range_is_empty(open)) continue;
        bool whole = open.low <= near.low && open.high >= near.high;
        if (whole)
            sweep->closed.count = 0;
        else
            bn_ranges_remove(&sweep->closed, open, sweep->scratch);
        if (whole || touches(sweep, bn_segment_part(edge, open)))
            add_once(&sweep->cells, next, sweep->scratch);
    }
}

static bool is_hit(const Sweep *sweep, BnSegment edge, BnRange part) {
    return !bn_range_is_empty(part) &&
           bn_range_size(part) * bn_segment_length(edge) >= BN_TOL_EDGE &&
           touches(sweep, bn_segment_part(edge, part));
}

static void add_barrier(const Sweep *sweep, BnSegment segment, BnBarriers *barriers) {
    for (int i = 0; i < sweep->n_earlier; i++)
        if (bn_within2(barriers->at[i].segment.a, segment.a, BN_TOL_ON) &&
            bn_within2(barriers->at[i].segment.b, segment.b, BN_TOL_ON) && !barriers->at[i].open)
            return;
    BN_PUSH(sweep->scratch, *barriers,
            (BnBarrier){.segment = segment, .inward = bn_segment_inward(segment), .margin = 1});
}

/* Adds a barrier inside a cell, where its sloping floor or ceiling gets in the body's way. */
static void add_chord(const Sweep *sweep, BnPolygon shape, BnField excess, BnBarriers *barriers) {
    BnLine line = bn_line_below_zero(bn_field_plus(excess, -BN_TOL_LIMIT));
    BnVec2 buffer[BN_POLYGON_MAX_POINTS + 1];
    BnPolygon free = bn_polygon_clip(shape, line, BN_TOL_CUT, buffer);
    for (int i = 0; free.points == buffer && i < free.count; i++) {
        BnSegment edge = bn_polygon_edge(free, i);
        if (bn_min(bn_line_distance(line, edge.a), bn_line_distance(line, edge.b)) >= -BN_TOL_CUT &&
            is_hit(sweep, edge, (BnRange){0, 1}))
            add_barrier(sweep, edge, barriers);
    }
}

/* A sweep along a ledge, from the highest step to the head of a body that stands in `cell`. */
static Sweep start_at_ledge(const BnAgentSpace *agent, int cell, BnSegment ledge, double radius,
                            BnArena *scratch) {
    Sweep sweep = start_sweep(agent, ledge, radius, scratch);
    sweep.low = bn_space_cell(agent->space, cell)->floor;
    sweep.max_climb = agent->max_climb;
    sweep.high = bn_field_plus(sweep.low, agent->min_height);
    add_once(&sweep.cells, cell, scratch);
    return sweep;
}

/* Whether the search crosses an edge. It leaves its first cell only over the ledge. */
static bool leads_on(const Sweep *sweep, int n_before, BnSegment edge) {
    BnVec2 middle = bn_segment_at(sweep->path, 0.5);
    return touches(sweep, edge) &&
           (n_before || bn_within2(bn_segment_nearest(edge, middle), middle, BN_TOL_SHARED));
}

/* Expands the cell at index `slot` of the queue, and adds its walls. They are clipped to
 * `window`, or else to the swept shape. */
static void add_walls_of(Sweep *sweep, int slot, const BnRect *window, BnBarriers *barriers) {
    BnPolygon shape = bn_space_cell(sweep->space, sweep->cells.at[slot])->shape;
    for (int i = 0; i < shape.count; i++) {
        BnSegment edge = bn_polygon_edge(shape, i);
        if (!leads_on(sweep, slot, edge)) continue;
        BnRange near = window ? where_within(edge, *window)
                              : bn_segment_inside(edge, sweep->lines, sweep->n_lines, 0);
        cross_edge(sweep, sweep->cells.at[slot], i, edge, near);
        for (int k = 0; slot && k < sweep->closed.count; k++) {
            BnRange part = sweep->closed.at[k];
            if (is_hit(sweep, edge, part))
                add_barrier(sweep, bn_segment_part(edge, part), barriers);
        }
    }
}

void bn_find_barriers_beyond(const BnAgentSpace *agent, int cell, BnSegment ledge, BnArena *scratch,
                             BnBarriers *barriers) {
    Sweep sweep = start_at_ledge(agent, cell, ledge, agent->body.radius, scratch);
    sweep.n_earlier = barriers->count;
    /* It holds all of any body that overlaps the cell, and is the same for each of its ledges. */
    BnRect window =
        bn_rect_grown(bn_space_cell(agent->space, cell)->rect, agent->profile.width + 1);
    for (int next = 0; next < sweep.cells.count; next++) {
        const BnCell *own = bn_space_cell(agent->space, sweep.cells.at[next]);
        add_walls_of(&sweep, next, &window, barriers);
        if (!next) continue;
        add_chord(&sweep, own->shape, bn_field_sub(own->floor, low_in(&sweep, own)), barriers);
        add_chord(&sweep, own->shape, bn_field_sub(sweep.high, own->ceiling), barriers);
    }
}

void bn_find_walls_in_crack(const BnAgentSpace *agent, int cell, BnSegment lip, double gap,
                            BnArena *scratch, BnBarriers *barriers) {
    Sweep sweep = start_at_ledge(agent, cell, lip, gap - BN_TOL_EDGE, scratch);
    sweep.n_earlier = barriers->count;
    for (int next = 0; next < sweep.cells.count; next++) {
        const BnCell *own = bn_space_cell(agent->space, sweep.cells.at[next]);
        BnField rise = bn_field_sub(own->floor, sweep.low);
        if (next && bn_at_least(bn_field_at(rise, bn_segment_at(lip, 0.5)), 0)) continue;
        add_walls_of(&sweep, next, NULL, barriers);
    }
}

static void note_heights(const Sweep *sweep, const BnCell *cell, BnClearance *clearance) {
    BnPolygon part = cell->shape;
    if (!bn_field_is_constant(cell->floor) || !bn_field_is_constant(cell->ceiling))
        part =
            bn_polygon_carve(part, sweep->lines, sweep->n_lines, BN_TOL_CUT, sweep->scratch, NULL);
    if (!part.count) return;
    double floor = bn_polygon_range(part, cell->floor).high;
    clearance->floor = bn_max(clearance->floor, floor);
    if (!cell->platform) clearance->solid_floor = bn_max(clearance->solid_floor, floor);
    clearance->ceiling = bn_min(clearance->ceiling, bn_polygon_range(part, cell->ceiling).low);
}

static BnClearance run_sweep(Sweep *sweep, int cell, BnRange heights) {
    BnClearance clearance = {false, -INFINITY, INFINITY, cell, -INFINITY};
    sweep->low = bn_field_constant(heights.low);
    sweep->high = bn_field_constant(heights.high);
    add_once(&sweep->cells, cell, sweep->scratch);
    for (int next = 0; next < sweep->cells.count; next++) {
        const BnCell *own = bn_space_cell(sweep->space, sweep->cells.at[next]);
        note_heights(sweep, own, &clearance);
        if (!bn_at_most(clearance.floor, heights.low) ||
            !bn_at_least(clearance.ceiling, heights.high))
            return clearance;
        bool holds_end = true;
        for (int i = 0; i < own->shape.count; i++) {
            BnSegment edge = bn_polygon_edge(own->shape, i);
            holds_end &= bn_cross2(bn_sub2(edge.b, edge.a), bn_sub2(sweep->path.b, edge.a)) >= 0;
            if (!touches(sweep, edge)) continue;
            cross_edge(sweep, sweep->cells.at[next], i, edge, (BnRange){0, 1});
            for (int k = 0; k < sweep->closed.count; k++)
                if (is_hit(sweep, edge, sweep->closed.at[k])) return clearance;
        }
        if (holds_end) clearance.last_cell = sweep->cells.at[next];
    }
    clearance.clear = true;
    return clearance;
}

static BnClearance sweep_shape(const BnAgentSpace *agent, int cell, BnSegment path, double radius,
                               BnRange heights, BnArena *scratch) {
    BnArenaMark mark = bn_arena_mark(scratch);
    Sweep sweep = start_sweep(agent, path, bn_max(radius, BN_TOL_SHARED), scratch);
    BnClearance clearance = run_sweep(&sweep, cell, heights);
    bn_arena_rewind(scratch, mark);
    return clearance;
}

BnClearance bn_sweep(const BnAgentSpace *agent, int cell, BnSegment path, BnRange heights,
                     BnArena *scratch) {
    return sweep_shape(agent, cell, path, bn_swept_radius(agent), heights, scratch);
}

bool bn_line_is_free(const BnAgentSpace *agent, int cell, BnSegment line, double z,
                     BnArena *scratch) {
    return sweep_shape(agent, cell, line, 0, (BnRange){z, z}, scratch).clear;
}
