/* Where the body can pass out of each of a block's eroded pieces. */
#pragma once

#include "route/polygons/erode.h"

/* A part of a polygon's outline through which the body can leave it. */
typedef struct BnPortalEdge {
    BnSegment segment; /* `a` is on the right as one leaves */
    BnBlockRef to;     /* a polygon; but a cell in a contact or a seam */
    float gaps[2];     /* u across a crack or a bevel, at each end */
} BnPortalEdge;

static inline bool bn_portal_edge_has_crack(const BnPortalEdge *portal) {
    return portal->gaps[0] != 0 || portal->gaps[1] != 0;
}

/* The portal edge as it lies on the outline of `to`, which differs only across a crack. */
static inline BnSegment bn_portal_edge_far(const BnPortalEdge *portal) {
    if (!bn_portal_edge_has_crack(portal)) return portal->segment;
    BnVec2 inward = bn_segment_inward(portal->segment);
    return (BnSegment){bn_along2(portal->segment.a, inward, -portal->gaps[0]),
                       bn_along2(portal->segment.b, inward, -portal->gaps[1])};
}

static inline BnPortalEdge bn_portal_edge_part(const BnPortalEdge *portal, BnRange part) {
    return (BnPortalEdge){bn_segment_part(portal->segment, part),
                          portal->to,
                          {(float)bn_mix(portal->gaps[0], portal->gaps[1], part.low),
                           (float)bn_mix(portal->gaps[0], portal->gaps[1], part.high)}};
}

typedef struct BnContact {
    BnPortalEdge edge;
    int from, to; /* pieces; `to` is -1 if the cell beyond is in another block */
} BnContact;

/* Piece i has the contacts from first[i] up to first[i + 1]. */
typedef struct BnContacts {
    const BnContact *at;
    const int *first;
} BnContacts;

/* The pieces of one block, in the order of their cells. */
typedef struct BnPieces {
    const BnErodedPiece *at;
    const int *first_of_cell; /* cell i has those from first_of_cell[i] up to the next cell's */
    /* For each: its region in the block's earlier mesh, if that is kept, or else -1. A kept piece
     * has a shape but no other values, and its contacts are not needed. */
    const int *kept_regions;
    int count;
} BnPieces;

/* The result lives in `arena`. */
BnContacts bn_find_contacts(const BnAgentSpace *agent, int block, BnPieces pieces, BnArena *arena);
