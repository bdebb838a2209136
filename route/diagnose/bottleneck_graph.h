/* The graph in which blockers are found. It covers all ground, usable or not. Its nodes are convex
 * parts of cells, cut along every gap that is too narrow for the agent, and each edge has the ratio
 * by which the agent fails it.
 *
 * It is made cell by cell as searches come to it, by any number of threads, in four stages that
 * each have a header. No switch bears on it. */
#pragma once

#include "route/diagnose/cell_cache.h"
#include "route/mesh/navmesh.h"

typedef struct BnBottleneckGraph {
    const BnAgentSpace *agent;
    const BnFixtureVolumes *volumes;
    /* A cell's result in each stage depends on those of the stage before in the cells near it. */
    BnCellCache relaxed_cells, narrow_gaps, parts, part_edges;
    BnCellCache barrier_bounds; /* with one result for each block */
} BnBottleneckGraph;

/* Starts a zeroed `graph`, which lives in `arena` and borrows from `navmesh`. The caller clears it,
 * even if this unwinds. */
void bn_bottleneck_graph_start(BnBottleneckGraph *graph, const BnNavmesh *navmesh, BnArena *arena);
void bn_bottleneck_graph_clear(BnBottleneckGraph *graph);

/* Makes a new graph share what no change is near with `earlier`, from whose agent space its own was
 * built. */
void bn_bottleneck_graph_share(BnBottleneckGraph *graph, const BnBottleneckGraph *earlier,
                               BnArena *scratch);
