/* A shortest-path tree that grows from a goal over one navmesh. Each polygon has a few exits, and
 * each exit the funnel of taut lines that leads to it from the goal. A body takes the exit that is
 * cheapest from where it stands, and its corners are the ancestors of one vertex.
 *
 * An exit's cost is that of a real way, which goes on by an exit of the next polygon. So the least
 * cost falls all along a body's way, which can therefore neither loop nor waver. */
#pragma once

#include "base/heap.h"
#include "crowd/field_inbound.h"
#include "route/search/labels.h"

/* What a corner needs, beside the tree's vertex of the same index. */
typedef struct BnFieldVertex {
    const BnOffMeshLink *link; /* that leads to its parent, or NULL */
    int polygon;
} BnFieldVertex;

typedef struct BnFieldExit {
    BnFunnel funnel;
    int next;         /* of the same polygon, or -1 */
    double surcharge; /* for slopes, which the vertices' costs leave out */
} BnFieldExit;

typedef struct BnFieldPolygon {
    unsigned stamp; /* it has exits only if this is the tree's */
    int last_exit;
} BnFieldPolygon;

typedef struct BnFieldOffer BnFieldOffer;

/* Starts zeroed, and keeps its memory from one start to the next. */
typedef struct BnFieldTree {
    const BnNavmesh *navmesh;
    BnLocation goal;
    BN_LIST(BnTreeVertex) vertices;
    BN_LIST(BnFieldVertex) corners;
    BN_LIST(BnFieldExit) exits;
    BnFieldPolygon *polygons;
    int polygons_capacity;
    unsigned stamp;
    int n_reaching; /* the exits from here on lead only near the goal */

    /* Only for growing. */
    const BnInbound *inbound;
    BN_LIST(BnFieldOffer) offers;
    int free_offer; /* or -1 */
    BnHeap queue;
    int first_exit;            /* of the root in hand */
    int n_scanned;             /* the polygons that have been looked at for a root */
    BN_LIST(double) distances; /* for each island: the least from the goal so far */
    BnHeap roots;              /* polygons with no way to the goal, by their distance from it */
} BnFieldTree;

/* With `inbound`, which must be whole, it grows over all of the navmesh. With NULL it grows only
 * over what can be walked to and from. These two unwind if memory runs out. The second takes what
 * it does from `*work`, and returns true when the tree is whole. */
void bn_field_tree_start(BnFieldTree *tree, const BnNavmesh *navmesh, const BnInbound *inbound,
                         BnLocation goal);
bool bn_field_tree_grow(BnFieldTree *tree, int64_t *work);

void bn_field_tree_clear(BnFieldTree *tree);

/* The last exit that a polygon was given, or -1. */
static inline int bn_field_tree_exits(const BnFieldTree *tree, int polygon) {
    return tree->polygons[polygon].stamp == tree->stamp ? tree->polygons[polygon].last_exit : -1;
}

/* The first vertex of a way, and the cost to its root. */
typedef struct BnFieldStep {
    int vertex; /* -1 if there is no way, and then the cost is INFINITY */
    int exit;   /* its index, if it was chosen among a polygon's */
    double cost;
} BnFieldStep;

/* `weight` is the polygon's cost. */
static inline BnFieldStep bn_field_exit_step(const BnFieldTree *tree, const BnFieldExit *exit,
                                             double weight, BnVec2 from) {
    int index = bn_funnel_tangent(tree->vertices.at, exit->funnel, from);
    const BnTreeVertex *vertex = &tree->vertices.at[index];
    return (BnFieldStep){index, -1,
                         vertex->cost + exit->surcharge + weight * bn_distance2(vertex->at, from)};
}

static inline BnFieldStep bn_field_tree_step(const BnFieldTree *tree, int polygon, double weight,
                                             BnVec2 from) {
    BnFieldStep best = {-1, -1, INFINITY};
    for (int i = bn_field_tree_exits(tree, polygon); i >= 0; i = tree->exits.at[i].next) {
        BnFieldStep step = bn_field_exit_step(tree, &tree->exits.at[i], weight, from);
        if (step.cost <= best.cost) best = (BnFieldStep){step.vertex, i, step.cost};
    }
    return best;
}
