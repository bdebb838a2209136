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

/* The polygons that one search may enter. */
typedef struct BnPassable {
    BnCutTree tree;
    unsigned *marks; /* for each component: the last search that could enter it */
    unsigned search;
    int top; /* the one polygon that may be entered though its component is not marked */
} BnPassable;

BnPassable bn_passable_new(const BnNavmesh *navmesh, BnCutTree tree, BnArena *arena);
void bn_passable_between(BnPassable *passable, const BnNavmesh *navmesh, int start, int goal);

/* Replaces a list by the bridges, in order, by which a route leaves a part of the navmesh that has
 * several ways through it. */
void bn_find_bridges(const BnCutTree *tree, const BnNavmesh *navmesh, int start, int goal,
                     BnBridges *bridges, BnArena *arena, BnArena *scratch);

static inline bool bn_is_passable(const BnPassable *passable, int polygon) {
    return (passable->marks[passable->tree.components[polygon]] == passable->search) |
           (polygon == passable->top);
}
