/* A search for minimax paths, which are those whose worst violation is least. It runs over the
 * navmesh's islands and the bottleneck graph's parts as one graph, forward from the origin or
 * backward to it, and a step at a time. So it makes only as much of the graph as it comes to. */
#pragma once

#include "route/diagnose/origin.h"
#include "route/diagnose/part_edges.h"

/* An island, or a part of a cell. */
typedef struct BnNode {
    int cell; /* -1 for an island */
    int index;
} BnNode;

static inline BnNode bn_island_node(int island) {
    return (BnNode){-1, island};
}

/* The part that holds a location. Its index is -1 if there is none, or a closed door is there. */
BnNode bn_node_under(const BnOrigin *origin, BnCellLocation ground, BnArena *scratch);

/* A region that the agent gets to, with one of its cells. */
typedef struct BnFrontier {
    int cell;   /* -1 for none */
    int region; /* within the cell's block */
} BnFrontier;

typedef struct BnMinimaxPath {
    double ratio;               /* of its worst violation */
    const BnPartEdge *edge;     /* that has the first such violation, or NULL if there is none */
    int cell;                   /* whose edge that is */
    BnFrontier frontier;        /* where it leaves what the agent gets to */
    bool is_clear_since_island; /* it has met no violation since it last left an island */
    int source;                 /* as given to bn_minimax_add_source */
    int steps; /* that the search had taken once it knew this to be the best path */
} BnMinimaxPath;

typedef struct BnMinimax BnMinimax;

/* A search with no source yet, which crosses no edge worse than `max_ratio`. It runs forward if it
 * crosses edges BN_OUTWARD. It lives in `arena`, and is of no use once it has unwound. */
BnMinimax *bn_minimax_new(const BnOrigin *origin, BnEdgeDirection direction, double max_ratio,
                          BnArena *arena, BnArena *scratch);

void bn_minimax_add_source(BnMinimax *search, BnNode node, int source);

/* Makes a source of all that the agent gets to, or else of the part that it starts in. */
void bn_minimax_add_origin(BnMinimax *search);

/* Goes on until it has taken `steps` in all. False if it ended within those. */
bool bn_minimax_run(BnMinimax *search, int steps);

/* The best path of a node, or NULL if that is not known yet. It lasts until the next step. */
const BnMinimaxPath *bn_minimax_path(const BnMinimax *search, BnNode node);

typedef BN_LIST(BnNode) BnNodes;

/* The parts at which a backward search has met the origin or what it gets to, the best first. The
 * search does not go on from them. */
const BnNodes *bn_minimax_meetings(const BnMinimax *search);
