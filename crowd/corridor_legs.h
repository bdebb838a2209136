/* The polygons of a corridor, in a form that can be checked against another navmesh. */
#pragma once

#include "crowd/corners.h"
#include "route/search/corridor.h"

typedef enum BnExitKind { BN_EXIT_NONE, BN_EXIT_PORTAL, BN_EXIT_LINK } BnExitKind;

typedef struct BnKeptLeg {
    BnBlockRef polygon; /* only a guess if both this leg and the one before are broken */
    const BnPortalEdge *portal;
    const BnOffMeshLink *link;
    BnExitKind kind;
    bool is_broken; /* it does not lead to the next leg, and has neither pointer */
    bool bends;     /* cost changes at its portal edge, which is best crossed at `bend` */
    /* The ends of its link, or of its portal edge with the heights before and beyond it. */
    BnVec3 a, b;
    BnVec2 bend;
} BnKeptLeg;

/* The last has no exit. */
typedef struct BnKeptLegs {
    BnKeptLeg *at;
    int count, capacity;
    BnArena arena;
} BnKeptLegs;

/* Puts `count` legs, which the caller fills in, in the place of those from `first` up to `end`. */
BnKeptLeg *bn_legs_replace(BnKeptLegs *legs, int first, int end, int count);

/* Likewise with legs from a search, and leaves out the loops that this makes. */
void bn_legs_splice(BnKeptLegs *legs, const BnNavmesh *navmesh, int first, int end,
                    const BnLeg *found, int count);

/* Finds each exit on a new navmesh, or marks its leg as broken. `body` is a polygon. */
void bn_legs_check(BnKeptLegs *legs, const BnNavmesh *navmesh, BnBlockRef body);

static inline bool bn_leg_is_known(const BnKeptLegs *legs, int leg) {
    return !legs->at[leg].is_broken || (leg > 0 && !legs->at[leg - 1].is_broken);
}

/* A point where a leg is entered from the one before, and one where it is left. */
BnLocation bn_leg_entry(const BnKeptLegs *legs, const BnNavmesh *navmesh, int leg);
BnLocation bn_leg_exit(const BnKeptLegs *legs, const BnNavmesh *navmesh, int leg);

/* Goes straight from the first leg to the polygon of a corner, if the ground there is no dearer
 * than that of the legs in between, of which none may have a link. */
bool bn_legs_cut_short(BnKeptLegs *legs, const BnNavmesh *navmesh, BnVec2 from, BnCorner to);
