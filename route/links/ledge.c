/* Decides for each two open edges that follow each other whether they are parts of one ledge. */
#include "route/links/ledge.h"

#include "route/links/walks.h"

/* The longest side of a rounded corner, as a fraction of the body's radius. */
#define MAX_CORNER_SIDE 0.6

/* The cosine of the most that a rounded corner turns at a vertex. */
#define MIN_CORNER_COSINE 0.8

enum { MAX_CORNER_EDGES = 8 };

typedef struct Boundary {
    const BnNavmesh *navmesh;
    const BnBlockResults *edges;
} Boundary;

typedef enum Joint { JOINT_NONE, JOINT_STRAIGHT, JOINT_ROUNDED } Joint;

static BnBlockRef beside(const Boundary *boundary, BnBlockRef edge, int end) {
    return bn_open_edge_beside(boundary->navmesh, boundary->edges, edge, end);
}

static bool is_straight(const BnOpenEdge *first, const BnOpenEdge *second) {
    BnVec2 whole = bn_sub2(second->segment.b, first->segment.a);
    return bn_dot2(first->outward, second->outward) > MIN_CORNER_COSINE &&
           fabs(bn_cross2(first->outward, second->outward)) *
                   bn_min(first->length, second->length) <=
               BN_TOL_EDGE &&
           bn_cross2(first->outward, whole) > first->length;
}

/* Whether the straight run that starts with an edge is short enough to be a side of a corner. */
static bool is_corner_side(const Boundary *boundary, BnBlockRef edge) {
    double left = MAX_CORNER_SIDE * boundary->navmesh->agent->body.radius;
    for (int i = 0; i < MAX_CORNER_EDGES; i++) {
        const BnOpenEdge *own = bn_open_edge(boundary->edges, edge);
        left -= own->length;
        if (left < 0) return false;
        edge = beside(boundary, edge, 1);
        if (edge.slot < 0 || !is_straight(own, bn_open_edge(boundary->edges, edge))) return true;
    }
    return false;
}

static bool ends_long_curve(const Boundary *boundary, BnBlockRef edge) {
    double longest = MAX_CORNER_SIDE * boundary->navmesh->agent->body.radius;
    for (int i = 0; i < MAX_CORNER_EDGES; i++, edge = beside(boundary, edge, 0))
        if (edge.slot < 0 || bn_open_edge(boundary->edges, edge)->length > longest) return false;
    return true;
}

/* A smooth loop has no first edge of its own, so it is cut where it turns past one direction, which
 * is off any mapper's grid. */
static bool turns_past_cut(const BnOpenEdge *first, const BnOpenEdge *second) {
    const BnVec2 cut = {1, 0.618034};
    return (bn_cross2(first->outward, cut) < 0) != (bn_cross2(second->outward, cut) < 0);
}

static uint64_t doors_at(const Boundary *boundary, BnBlockRef edge) {
    BnBlockRef polygon = {edge.slot, bn_open_edge(boundary->edges, edge)->polygon};
    return bn_doors_over(boundary->navmesh, polygon, 0);
}

static Joint joint_between(const Boundary *boundary, BnBlockRef before, BnBlockRef after) {
    const BnOpenEdge *first = bn_open_edge(boundary->edges, before),
                     *second = bn_open_edge(boundary->edges, after);
    if (doors_at(boundary, before) != doors_at(boundary, after)) return JOINT_NONE;
    bool is_cut = turns_past_cut(first, second);
    if (is_straight(first, second)) return is_cut ? JOINT_NONE : JOINT_STRAIGHT;
    bool is_rounded = bn_cross2(first->outward, second->outward) < 0 &&
                      bn_dot2(first->outward, second->outward) > MIN_CORNER_COSINE &&
                      is_corner_side(boundary, after);
    return is_rounded && !(is_cut && ends_long_curve(boundary, before)) ? JOINT_ROUNDED
                                                                        : JOINT_NONE;
}

/* Two edges are joined only if each finds the other, so that no edge is left out. */
static Joint joint_at(const Boundary *boundary, BnBlockRef edge, int end, BnBlockRef *other) {
    *other = beside(boundary, edge, end);
    if (other->slot < 0) return JOINT_NONE;
    Joint joint = joint_between(boundary, end ? edge : *other, end ? *other : edge);
    return joint && bn_refs_equal(beside(boundary, *other, !end), edge) ? joint : JOINT_NONE;
}

bool bn_starts_ledge(const BnNavmesh *navmesh, const BnBlockResults *edges, BnBlockRef edge) {
    BnBlockRef before;
    return joint_at(&(Boundary){navmesh, edges}, edge, 0, &before) == JOINT_NONE;
}

BnLedge bn_trace_ledge(const BnNavmesh *navmesh, const BnBlockResults *edges, BnBlockRef first,
                       BnArena *arena) {
    const Boundary boundary = {navmesh, edges};
    BnLedge ledge = {0};
    BnBlockRef edge = first;
    bool has_turned = false;
    for (Joint joint = JOINT_STRAIGHT; joint != JOINT_NONE;) {
        BN_PUSH(arena, ledge.edges, (BnLedgeEdge){edge, ledge.length});
        ledge.length += bn_open_edge(edges, edge)->length;
        has_turned |= joint == JOINT_ROUNDED;
        if (!has_turned) ledge.straight_length = ledge.length;
        joint = joint_at(&boundary, edge, 1, &edge);
    }
    return ledge;
}
