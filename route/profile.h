/* A profile: an agent's body and abilities. */
#pragma once

#include <stdbool.h>

#include "measure/element.h"

typedef enum BnShape { BN_SHAPE_DISC, BN_SHAPE_BOX } BnShape;

typedef enum BnLinkUse {
    BN_USES_TELEPORT = 1 << 0,
    BN_USES_LIFT = 1 << 1,
    BN_USES_LADDER = 1 << 2,
    BN_USES_PUSH = 1 << 3,
    BN_USES_ALL = (1 << 4) - 1,
} BnLinkUse;

/* What a level's triggers take an agent for. */
typedef enum BnCountsAs { BN_COUNTS_BY_CLIP, BN_COUNTS_AS_PLAYER, BN_COUNTS_AS_MONSTER } BnCountsAs;

/* Bits: ways that a game allows, but that hurt or take skill. Routes take none of them. */
typedef enum BnPrice {
    BN_PRICE_SLIME = 1 << 0,
    BN_PRICE_LAVA = 1 << 1, /* with protection */
    BN_PRICE_ROCKET_JUMP = 1 << 2,
} BnPrice;

/* Lengths are in u. A length or fraction of 0 means that the ability is absent. */
typedef struct BnProfile {
    double width, height;
    BnShape shape;
    BnCountsAs counts_as;
    double max_slope; /* degrees */
    double step;
    double crouch_height, crouch_cost;
    double wade_share, wade_cost; /* water up to this fraction of `height` is waded */
    bool swim;
    bool quick_routes; /* its routes may cost a little more than the cheapest */
    double swim_cost, climb_out;
    double drop, jump_height, jump_distance;
    double ledge_margin;  /* the fraction of its half width that it keeps from a drop */
    unsigned links;       /* BnLinkUse */
    unsigned passes_clip; /* BnClip: the kinds that do not stop it */
    /* How far above the top of its jump a ledge may be that it still gets on to, by stepping up in
     * the air, pulling up its feet or mantling. */
    double ledge_reach;
    double speed;      /* u/s, running */
    unsigned prices;   /* BnPrice */
    BnLiquid survives; /* the worst that is as water to it; water itself is, in any case */
    double rocket_jump_height, rocket_jump_distance;
} BnProfile;

/* A body with no size and no ability. Start here, then set what differs. */
#define BN_PROFILE_DEFAULT                                                                         \
    ((BnProfile){.crouch_cost = 1,                                                                 \
                 .wade_cost = 1,                                                                   \
                 .swim_cost = 1,                                                                   \
                 .speed = 320,                                                                     \
                 .ledge_margin = 1,                                                                \
                 .links = BN_USES_ALL})

static inline bool bn_profiles_equal(const BnProfile *a, const BnProfile *b) {
    return a->width == b->width && a->height == b->height && a->shape == b->shape &&
           a->max_slope == b->max_slope && a->step == b->step &&
           a->crouch_height == b->crouch_height && a->crouch_cost == b->crouch_cost &&
           a->wade_share == b->wade_share && a->wade_cost == b->wade_cost && a->swim == b->swim &&
           a->swim_cost == b->swim_cost && a->climb_out == b->climb_out && a->drop == b->drop &&
           a->jump_height == b->jump_height && a->jump_distance == b->jump_distance &&
           a->ledge_margin == b->ledge_margin && a->links == b->links &&
           a->passes_clip == b->passes_clip && a->ledge_reach == b->ledge_reach &&
           a->counts_as == b->counts_as && a->quick_routes == b->quick_routes &&
           a->speed == b->speed && a->prices == b->prices && a->survives == b->survives &&
           a->rocket_jump_height == b->rocket_jump_height &&
           a->rocket_jump_distance == b->rocket_jump_distance;
}

static inline bool bn_profile_is_harmed(const BnProfile *profile, BnLiquid liquid) {
    return liquid > BN_LIQUID_WATER && liquid > profile->survives;
}

/* The least headroom that the agent needs: its crouched height if it can crouch. */
static inline double bn_profile_min_height(const BnProfile *profile) {
    bool crouches = profile->crouch_height > 0 && profile->crouch_height < profile->height;
    return crouches ? profile->crouch_height : profile->height;
}

/* The highest ledge that it can jump on to. */
static inline double bn_profile_max_jump(const BnProfile *profile) {
    return profile->jump_height + profile->ledge_reach;
}

/* Where the profile does not say, a monster is one that passes player clip but not monster clip. */
static inline bool bn_profile_is_monster(const BnProfile *profile) {
    if (profile->counts_as) return profile->counts_as == BN_COUNTS_AS_MONSTER;
    return (profile->passes_clip & (BN_CLIP_PLAYER | BN_CLIP_MONSTER)) == BN_CLIP_PLAYER;
}

static inline double bn_profile_wade_depth(const BnProfile *profile) {
    return profile->wade_share * profile->height;
}

/* What a level's own gravity multiplies a profile's limits by. All are 0 in a level that has its
 * game's usual gravity. */
typedef struct BnJumpScale {
    double height, distance, drop;
} BnJumpScale;

/* The profile as it is in such a level. The drop of an agent that cannot jump is a rule of its
 * behaviour and not the fall that it survives, so it stays. */
static inline BnProfile bn_profile_scaled(BnProfile profile, BnJumpScale scale) {
    if (scale.height == 0 || (profile.jump_height == 0 && profile.jump_distance == 0))
        return profile;
    profile.jump_height *= scale.height;
    profile.jump_distance *= scale.distance;
    profile.drop *= scale.drop;
    return profile;
}
