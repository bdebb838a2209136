/* Keeps an index of rectangles for each block, in the cache under the block's first cell. */
#include "route/diagnose/barrier_bounds.h"

#include "route/diagnose/relaxed_cells.h"

/* Bounds the barriers of a relaxed cell without making it. If the agent can use the whole cell,
 * they lie along the agent's own. */
static void add_bounds(const BnAgentSpace *agent, int index, BnRects *rects, BnArena *scratch) {
    const BnCell *cell = bn_space_cell(agent->space, index);
    const BnAgentCell *own = bn_agent_cell(&agent->cells, index);
    if (!own->usable.count || own->usable.points != cell->shape.points)
        BN_PUSH(scratch, *rects, cell->rect);
    for (int i = 0; i < own->barriers.count; i++)
        BN_PUSH(scratch, *rects, bn_segment_rect(own->barriers.at[i].segment));
}

static const void *make_bounds(const void *graph, int first_cell, BnArena *scratch) {
    const BnAgentSpace *agent = ((const BnBottleneckGraph *)graph)->agent;
    int count = agent->space->blocks[agent->space->block_of_cell[first_cell]].block.n_cells;
    BnRects *rects = BN_NEW0(scratch, BnRects, 1);
    for (int i = first_cell; i < first_cell + count; i++)
        if (bn_is_terrain(agent, i)) add_bounds(agent, i, rects, scratch);
    return rects;
}

static const void *index_bounds(const void *result, BnArena *arena) {
    const BnRects *rects = result;
    BnIndex index = bn_index_build(BN_COPY(arena, rects->at, rects->count), rects->count, arena);
    return BN_COPY(arena, &index, 1);
}

bool bn_may_be_near_barrier(const BnBottleneckGraph *graph, const BnCell *cell, BnArena *scratch) {
    static const BnCellStage stage = {make_bounds, index_bounds};
    const BnSpace *space = graph->agent->space;
    double width = graph->agent->profile.width;
    BnRect near = bn_rect_grown(cell->rect, width + BN_TOL_CORNER);
    BN_INDEX_EACH (i, &space->index, bn_rect_grown(near, width)) {
        const BnSpaceBlock *block = &space->blocks[i];
        if (block->block.n_cells &&
            bn_index_meets(bn_cell_cache_get(&graph->barrier_bounds, block->first_cell, &stage,
                                             graph, scratch),
                           near))
            return true;
    }
    return false;
}
