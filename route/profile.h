/* A profile: an agent's body and abilities. */
#pragma once

#include <stdbool.h>

typedef enum BnShape { BN_SHAPE_DISC, BN_SHAPE_BOX } BnShape;

typedef enum BnLinkUse {
    BN_USES_TELEPORT = 1 << 0,
    BN_USES_LIFT = 1 << 1,
    BN_USES_LADDER = 1 << 2,
    BN_USES_PUSH = 1 << 3,
    BN_USES_ALL = (1 << 4) - 1,
} BnLinkUse;

/* Lengths are in u. A length or fraction of 0 means that the ability is absent. */
typedef struct BnProfile {
    double width, height;
    BnShape shape;
    double max_slope; /* degrees */
    double step;
    double crouch_height, crouch_cost;
    double wade_share, wade_cost; /* water up to this fraction of `height` is waded */
    bool swim;
    double swim_cost, climb_out;
    double drop, jump_height, jump_distance;
    double ledge_margin;  /* the fraction of its half width that it keeps from a drop */
    unsigned links;       /* BnLinkUse */
    unsigned passes_clip; /* BnClip: the kinds that do not stop it */
} BnProfile;

/* A body with no size and no ability. Start here, then set what differs. */
#define BN_PROFILE_DEFAULT                                                                         \
    ((BnProfile){.crouch_cost = 1,                                                                 \
                 .wade_cost = 1,                                                                   \
                 .swim_cost = 1,                                                                   \
                 .ledge_margin = 1,                                                                \
                 .links = BN_USES_ALL})

/* The least headroom that the agent needs: its crouched height if it can crouch. */
static inline double bn_profile_min_height(const BnProfile *profile) {
    bool crouches = profile->crouch_height > 0 && profile->crouch_height < profile->height;
    return crouches ? profile->crouch_height : profile->height;
}

static inline double bn_profile_wade_depth(const BnProfile *profile) {
    return profile->wade_share * profile->height;
}
