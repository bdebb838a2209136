/* One flood along every crossing in a square serves all the small cells in its middle, since it
 * finds all that their own floods could. A cell that none of its barriers is near stays whole. One
 * that a barrier's margin covers is gone, if a straight walk gets to that barrier. */
#include "route/polygons/shortcuts.h"

#include "base/int_map.h"
#include "geom/identical.h"

/* A flood of more cells than this has found a dense place. */
enum { MANY_CELLS = 40 };

/* u. It is more than a flood grows its regions by. */
#define SLACK 1.0

typedef struct BnSurroundings {
    BN_LIST(const BnBarrier *) barriers;
    bool has_only_barriers; /* nothing else can erode the ground */
} BnSurroundings;

static bool covers(const BnAgentSpace *agent, const BnBarrier *barrier, BnPolygon shape) {
    double margin = barrier->margin * agent->body.radius - 2 * BN_TOL_ROUND;
    BnVec2 touch;
    for (int i = 0; i < shape.count; i++) {
        double inward = bn_dot2(barrier->inward, bn_sub2(shape.points[i], barrier->segment.a));
        if (inward < -BN_TOL_CUT || inward > 2 * margin) return false;
    }
    for (int i = 0; i < shape.count; i++)
        if (bn_body_distance(&agent->body, shape.points[i], barrier->segment, &touch) > margin)
            return false;
    return !bn_may_be_crack_mouth(barrier, agent->max_gap);
}

static bool has_covering_barrier(const BnAgentSpace *agent, const BnAgentCell *cell,
                                 BnPolygon shape) {
    for (int i = 0; i < cell->barriers.count; i++)
        if (covers(agent, &cell->barriers.at[i], shape)) return true;
    return false;
}

/* Whether a line passes a crossing that a flood would take, with all of `shape` as its centres. */
static bool is_on_the_way(const BnBody *body, const BnCrossing *crossing, BnPolygon shape,
                          BnSegment line) {
    if (crossing->minor ||
        !bn_rects_meet(bn_rect_grown(bn_segment_rect(line), BN_TOL_EDGE),
                       bn_segment_rect(crossing->near)) ||
        !bn_leads_away(shape, crossing->near))
        return false;
    BnSegment gap = bn_segments_gap(line, crossing->near);
    if (!bn_within2(gap.a, gap.b, BN_TOL_EDGE)) return false;
    BnVec2 touch;
    for (int i = 0; i < shape.count; i++)
        if (bn_body_distance(body, shape.points[i], crossing->near, &touch) > body->radius)
            return false;
    return true;
}

static bool walks_to_cover(const BnAgentSpace *agent, int cell, BnSegment line, BnArena *scratch) {
    BnPolygon shape = bn_agent_cell(&agent->cells, cell)->usable;
    BnIntMap cells = {0};
    bn_int_map_reserve(&cells, MANY_CELLS, scratch);
    bn_int_map_number(&cells, (uint64_t)cell, scratch);
    for (int i = 0; i < cells.count; i++) {
        const BnAgentCell *own = bn_agent_cell(&agent->cells, (int)cells.entries[i].key);
        if (i && has_covering_barrier(agent, own, shape)) return true;
        for (int k = 0; k < own->crossings.count; k++)
            if (is_on_the_way(&agent->body, &own->crossings.at[k], shape, line))
                bn_int_map_number(&cells,
                                  (uint64_t)bn_crossing_to(&agent->cells, &own->crossings.at[k]),
                                  scratch);
    }
    return false;
}

static BnRemains remains_among(const BnSurroundings *around, const BnAgentSpace *agent, int cell,
                               BnArena *scratch) {
    BnPolygon shape = bn_agent_cell(&agent->cells, cell)->usable;
    BnRect rect = bn_polygon_rect(shape);
    BnVec2 centre = bn_polygon_centre(shape), touch;
    BnSegment shortest = {centre, centre};
    double least = INFINITY;
    bool is_clear = around->has_only_barriers;
    for (int i = 0; i < around->barriers.count; i++) {
        const BnBarrier *barrier = around->barriers.at[i];
        if (!bn_rects_meet(bn_rect_grown(rect, bn_barrier_reach(&agent->body, barrier->margin)),
                           bn_segment_rect(barrier->segment)))
            continue;
        is_clear = false;
        double distance = bn_body_distance(&agent->body, centre, barrier->segment, &touch);
        if (distance >= least || !covers(agent, barrier, shape)) continue;
        least = distance;
        shortest.b = touch;
    }
    if (is_clear) return BN_REMAINS_ALL;
    return least < INFINITY && walks_to_cover(agent, cell, shortest, scratch) ? BN_REMAINS_NONE
                                                                              : BN_REMAINS_UNKNOWN;
}

/* The first test pays anywhere, because many cells are thin strips along a wall or a ledge. */
BnRemains bn_what_remains(const BnShortcuts *shortcuts, const BnAgentSpace *agent, int cell,
                          BnArena *scratch) {
    const BnAgentCell *own = bn_agent_cell(&agent->cells, cell);
    if (!own->usable.count || has_covering_barrier(agent, own, own->usable)) return BN_REMAINS_NONE;
    const BnSurroundings *around =
        shortcuts->of_cell ? shortcuts->of_cell[bn_cell_ref(agent, cell).index] : NULL;
    return around ? remains_among(around, agent, cell, scratch) : BN_REMAINS_UNKNOWN;
}

/* All the cells that one leads to by crossings that meet `window`, whichever way those face. */
static BnNearbyCells flood_window(const BnAgentSpace *agent, int first, BnRect window,
                                  BnArena *scratch) {
    BnIntMap found = {0};
    bn_int_map_reserve(&found, 8 * MANY_CELLS, scratch);
    bn_int_map_number(&found, (uint64_t)first, scratch);
    BnOctagon centres = {{{window.low.x, window.high.x},
                          {window.low.y, window.high.y},
                          {-INFINITY, INFINITY},
                          {-INFINITY, INFINITY}}};
    BnNearbyCells cells = {0};
    while (cells.count < found.count) {
        int cell = (int)found.entries[cells.count].key;
        const BnAgentCell *own = bn_agent_cell(&agent->cells, cell);
        BN_PUSH(scratch, cells, (BnNearbyCell){cell, own, centres, false});
        for (int i = 0; i < own->crossings.count; i++)
            if (bn_rects_meet(window, bn_segment_rect(own->crossings.at[i].near)))
                bn_int_map_number(&found,
                                  (uint64_t)bn_crossing_to(&agent->cells, &own->crossings.at[i]),
                                  scratch);
    }
    return cells;
}

/* What is the mouth of a crack among all these cells is one among some of them too. */
static const BnSurroundings *surroundings_of(const BnAgentSpace *agent, const BnNearbyCells *cells,
                                             BnArena *arena, BnArena *scratch) {
    BnClearances clearances = bn_clearances_of(agent, cells);
    BnNearbyBarriers nearby =
        bn_find_nearby_barriers(&agent->body, 0, cells, agent->max_gap, scratch);
    BnSurroundings around = {.has_only_barriers = !clearances.may_be_low && !clearances.may_swim};
    for (int i = 0; i < nearby.count; i++) BN_PUSH(arena, around.barriers, nearby.at[i].barrier);
    return BN_COPY(arena, &around, 1);
}

void bn_note_flood(BnShortcuts *shortcuts, const BnAgentSpace *agent, const BnNearbyCells *cells,
                   BnArena *scratch) {
    if (cells->count <= MANY_CELLS) return;
    int first = cells->at->cell;
    const BnSpaceBlock *block = &agent->space->blocks[agent->space->block_of_cell[first]];
    BnRect rect = bn_space_cell(agent->space, first)->rect;
    if (!bn_within2(rect.low, rect.high, agent->profile.width) ||
        (shortcuts->of_cell && shortcuts->of_cell[first - block->first_cell]))
        return;
    if (!shortcuts->of_cell)
        shortcuts->of_cell =
            BN_NEW0(shortcuts->arena, const BnSurroundings *, block->block.n_cells);
    BnRect middle = bn_rect_grown(rect, agent->body.radius);
    BnNearbyCells all = flood_window(
        agent, first, bn_rect_grown(middle, bn_barrier_reach(&agent->body, 1) + SLACK), scratch);
    const BnSurroundings *around = surroundings_of(agent, &all, shortcuts->arena, scratch);
    for (int i = 0; i < all.count; i++) {
        int index = all.at[i].cell - block->first_cell;
        if (index >= 0 && index < block->block.n_cells && !shortcuts->of_cell[index] &&
            bn_rects_equal(bn_rect_union(middle, block->block.cells[index].rect), middle))
            shortcuts->of_cell[index] = around;
    }
}
