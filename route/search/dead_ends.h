/* Tells which polygons the cheapest route between two others cannot enter, and which portal edges
 * it has to cross. A dead end hangs on the way by one convex polygon, which a route would have to
 * come back through. */
#pragma once

#include "route/mesh/navmesh.h"

/* The block-cut tree of the polygons, with portal edges and links taken both ways. A biconnected
 * component is known by its first polygon in depth-first order, and its head is the cut vertex
 * that it hangs on. */
typedef struct BnCutTree {
    const int *components;     /* for each polygon; a head counts to the component above it */
    const int *heads;          /* for each component; -1 at a root */
    const int *order;          /* for each polygon: its place in depth-first order */
    const bool *is_bridge;     /* for each component: it has just one polygon beside its head */
    const int *visited, *lows; /* the polygons in that order, and the low point of each */
} BnCutTree;

/* The tree is made anew after every edit, in a few milliseconds at this size. A navmesh with more
 * portal edges and links counts as one component, so that an edit to it stays quick. */
enum { BN_CUT_TREE_MAX_EDGES = 1 << 17 };

/* Lives in `arena`. */
BnCutTree bn_cut_tree_new(const BnNavmesh *navmesh, BnArena *arena, BnArena *scratch);

/* The same for a navmesh that has other costs, and no portal edge or link that the tree's own
 * lacks. It borrows from `tree`. */
BnCutTree bn_cut_tree_switched(BnCutTree tree, const BnNavmesh *navmesh, BnArena *arena);

/* A portal edge that every route between two polygons has to cross. */
typedef struct BnBridge {
    BnBlockRef from;
    const BnPortalEdge *portal;
} BnBridge;

typedef BN_LIST(BnBridge) BnBridges;

/* The size of an array of working memory, so that it also fits the navmeshes that come next. */
static inline int bn_search_capacity(int count) {
    return count + count / 4 + 64;
}

/* How a route crosses one component: `from` is -1 unless that is a bridge. */
typedef struct BnComponentCrossing {
    int from, to;
} BnComponentCrossing;

typedef enum BnPruningPhase {
    BN_PRUNING_MARKS,
    BN_PRUNING_CROSSINGS,
    BN_PRUNING_BRIDGES,
    BN_PRUNING_DONE,
} BnPruningPhase;

/* The polygons that one search may enter, and its bridges. Starts zeroed, and serves one search
 * after another on any navmesh. */
typedef struct BnPassable {
    BnCutTree tree;
    uint64_t search;
    uint64_t *marks; /* for each component: the last search that could enter it */
    int capacity;
    int top; /* the one polygon that may be entered though its component is not marked */
    uint64_t least_mark; /* `search`, or 0 if every polygon may be entered */
    /* In order, those by which a route leaves a part that has several ways through it. */
    BnBridges bridges;

    /* How far the work has got. */
    BnPruningPhase phase;
    int start, goal;
    int a, b; /* polygons that climb the tree until they meet */
    int next; /* end of a teleport, or crossing */
    bool has_choice;
    BN_LIST(BnComponentCrossing) up, down;
} BnPassable;

void bn_passable_reserve(BnPassable *passable, const BnNavmesh *navmesh, BnArena *arena);

/* The goal must be connected to the start. */
void bn_passable_begin(BnPassable *passable, BnCutTree tree, int start, int goal);

/* Goes on for at most `steps`, which it counts down. True once it is done. */
bool bn_passable_advance(BnPassable *passable, const BnNavmesh *navmesh, int64_t *steps,
                         BnArena *arena);

/* Ends the work at once: every polygon may be entered, and there is no bridge. */
void bn_passable_everywhere(BnPassable *passable, BnCutTree tree);

static inline bool bn_is_passable(const BnPassable *passable, int polygon) {
    return (passable->marks[passable->tree.components[polygon]] >= passable->least_mark) |
           (polygon == passable->top);
}
