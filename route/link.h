/* Off-mesh links, which are one-way moves that walking cannot make, and devices, which are the
 * entities that offer some of them. */
#pragma once

#include <stdint.h>

#include "geom/plane.h"

typedef enum BnLinkKind {
    BN_LINK_DROP,
    BN_LINK_JUMP,
    BN_LINK_CLIMB_OUT,
    BN_LINK_TELEPORT,
    BN_LINK_LIFT,
    BN_LINK_LADDER,
    BN_LINK_PUSH,
    BN_LINK_CUSTOM, /* placed by a mapper, and open to every agent */
} BnLinkKind;

typedef struct BnLink {
    BnLinkKind kind;
    BnVec3 from, to;  /* the body's feet */
    double crest;     /* the body goes up to this height, across, and then down */
    uint64_t fixture; /* the id by which its device is switched, or 0 */
    /* A body that steers as it falls, or gets on or off a mover midway, makes two such moves. */
    bool has_via;
    BnVec3 via; /* where the first ends; the second goes across at the higher of its ends */
} BnLink;

/* Bits: the kinds of agent that a trigger tells apart. */
typedef enum BnUser { BN_USER_PLAYER = 1, BN_USER_MONSTER = 2, BN_USERS_ALL = 3 } BnUser;

typedef enum BnPushKind {
    BN_PUSH_STEADY, /* sets the velocity for as long as the body touches it */
    BN_PUSH_ONCE,   /* sets it as the body enters */
    BN_PUSH_FIELD,  /* sets its level part, while the upward part is an acceleration */
} BnPushKind;

/* An entity that offers links. It has one of these for each of its brushes. */
typedef struct BnDevice {
    BnLinkKind kind;       /* teleport, lift, ladder, push or custom; drop for a hatch */
    const BnPlane *planes; /* the trigger or ladder, or the mover at one stop; none for custom */
    int n_planes;
    BnVec3 from; /* custom only */
    /* Teleport and custom: where the body arrives; it falls from there to the ground.
     * Lift: how far it moves to the next stop. Push: the velocity that it gives, in u/s. */
    BnVec3 to;
    bool two_way;     /* lift and custom */
    double gravity;   /* push: u/s^2 */
    uint64_t fixture; /* the id by which a game switches it, or 0 */
    unsigned barred;  /* BnUser: those that it does not take */
    BnPushKind push;
} BnDevice;

const char *bn_link_name(BnLinkKind kind); /* "drop", "climb_out", "custom" ... */

static inline void bn_link_by_way_of(BnLink *link, BnVec3 via) {
    link->has_via = true;
    link->via = via;
}

/* Divides a link into legs that each go up, across and down. Returns how many. */
static inline int bn_link_legs(const BnLink *link, BnLink legs[2]) {
    legs[0] = legs[1] = *link;
    if (!link->has_via) return 1;
    legs[0].has_via = legs[1].has_via = false;
    legs[0].to = legs[1].from = link->via;
    legs[1].crest = bn_max(link->via.z, link->to.z);
    return 2;
}

/* Bounds the feet on a link, as seen from above. */
static inline BnRect bn_link_rect(const BnLink *link) {
    BnRect rect = bn_rect_with((BnRect){bn_xy(link->from), bn_xy(link->from)}, bn_xy(link->to));
    return link->has_via ? bn_rect_with(rect, bn_xy(link->via)) : rect;
}

/* The corners of the path that a leg takes: up, across and down. */
static inline void bn_link_corners(BnVec3 from, BnVec3 to, double crest, BnVec3 corners[4]) {
    corners[0] = from;
    corners[1] = bn_with_z(bn_xy(from), crest);
    corners[2] = bn_with_z(bn_xy(to), crest);
    corners[3] = to;
}
