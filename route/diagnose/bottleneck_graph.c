/* Works out how far a change spreads through the stages of the graph. */
#include "route/diagnose/bottleneck_graph.h"

void bn_bottleneck_graph_start(BnBottleneckGraph *graph, const BnNavmesh *navmesh, BnArena *arena) {
    const BnAgentSpace *agent = graph->agent = navmesh->agent;
    graph->volumes = &navmesh->volumes;
    graph->relaxed_cells = bn_cell_cache_new(agent, arena);
    graph->narrow_gaps = bn_cell_cache_new(agent, arena);
    graph->parts = bn_cell_cache_new(agent, arena);
    graph->barrier_bounds = bn_cell_cache_new(agent, arena);
    graph->part_edges = bn_cell_cache_new(agent, arena);
}

void bn_bottleneck_graph_clear(BnBottleneckGraph *graph) {
    bn_cell_cache_clear(&graph->relaxed_cells);
    bn_cell_cache_clear(&graph->narrow_gaps);
    bn_cell_cache_clear(&graph->parts);
    bn_cell_cache_clear(&graph->barrier_bounds);
    bn_cell_cache_clear(&graph->part_edges);
}

/* The blocks whose cells have changed, or near which a door has. */
static BnIndex changes_since(const BnBottleneckGraph *graph, const BnBottleneckGraph *earlier,
                             BnArena *scratch) {
    const BnAgentSpace *agent = graph->agent;
    BnRects rects = bn_index_rects(&agent->slots.changes, scratch);
    for (int i = 0; i < agent->space->n_blocks; i++) {
        BnRect rect = agent->space->blocks[i].block.rect;
        if (!bn_hashes_equal(bn_hash_volumes_near(agent, graph->volumes, rect),
                             bn_hash_volumes_near(agent, earlier->volumes, rect)))
            BN_PUSH(scratch, rects, rect);
    }
    return bn_index_build(rects.at, rects.count, scratch);
}

/* Shares the blocks of one stage that are not within `distance` of `changes`. Returns the bounds of
 * the cells that are, which are the changes for the next stage. */
static BnIndex share_stage(BnCellCache *cache, const BnCellCache *earlier, BnIndex changes,
                           double distance, BnArena *scratch) {
    const BnSpace *space = cache->agent->space;
    const bool *stale = bn_blocks_near(space, &changes, distance, scratch);
    bn_cell_cache_share(cache, earlier, stale);
    BnRects rects = {0};
    for (int i = 0; i < space->n_blocks; i++) {
        if (!stale[i]) continue;
        const BnBlock *block = &space->blocks[i].block;
        BnRect bounds = BN_RECT_EMPTY;
        for (const BnCell *cell = block->cells; cell < block->cells + block->n_cells; cell++)
            if (bn_index_meets(&changes, bn_rect_grown(cell->rect, distance)))
                bounds = bn_rect_union(bounds, cell->rect);
        if (bounds.low.x <= bounds.high.x) BN_PUSH(scratch, rects, bounds);
    }
    for (int i = 0; i < changes.count; i++) BN_PUSH(scratch, rects, changes.levels[0][i]);
    return bn_index_build(rects.at, rects.count, scratch);
}

void bn_bottleneck_graph_share(BnBottleneckGraph *graph, const BnBottleneckGraph *earlier,
                               BnArena *scratch) {
    if (bn_cell_cache_is_empty(&earlier->relaxed_cells)) return;
    double reach = graph->agent->reach, across_gap = reach + graph->agent->profile.width;
    BnIndex changes = changes_since(graph, earlier, scratch);
    share_stage(&graph->barrier_bounds, &earlier->barrier_bounds, changes, reach, scratch);
    changes = share_stage(&graph->relaxed_cells, &earlier->relaxed_cells, changes, reach, scratch);
    changes = share_stage(&graph->narrow_gaps, &earlier->narrow_gaps, changes, across_gap, scratch);
    changes = share_stage(&graph->parts, &earlier->parts, changes, across_gap, scratch);
    share_stage(&graph->part_edges, &earlier->part_edges, changes, reach, scratch);
}
