/* Finds some way between two locations, and what it comes near. It need not be the shortest, which
 * makes it many times quicker to find than a route. */
#pragma once

#include "play/world/worlds.h"

/* A straight walk, or a part of a link. */
typedef struct BnLeg {
    BnVec3 from, to;
    double crest;    /* -INFINITY for a walk */
    uint64_t device; /* the link's `fixture` */
} BnLeg;

typedef BN_LIST(BnLeg) BnLegs;

/* It keeps clear of the pieces in `avoided`, which may be NULL, wherever there is another way. It
 * lives in `arena`, and is empty if there is none. */
BnLegs bn_find_rough_way(const BnView *view, BnLocation from, BnLocation to, const BnInts *avoided,
                         BnArena *arena);

/* Whether the body comes near a box. */
bool bn_leg_meets_box(const BnView *view, const BnLeg *leg, BnBox box);

/* Whether the body takes a piece's link, or comes near it in any of its stances. */
bool bn_leg_meets(const BnView *view, const BnLeg *leg, int piece);

/* Adds each piece that such a way meets, in the context's arena. */
void bn_add_pieces_on_way(const BnView *view, BnLocation from, BnLocation to, BnInts *pieces);
