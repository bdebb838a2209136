/* The jumps, drops and climbs that a profile allows, where the body has room for them. */
#pragma once

#include "route/agent/agent_space.h"
#include "route/link.h"

/* u. Ends that differ by less in height are on one level. */
#define BN_LEVEL_TOLERANCE 0.3

/* What the limits of a move depend on. */
typedef struct BnMoveType {
    bool from_water, to_water; /* it swims there */
    bool is_over_gap;          /* from ledge to ledge, and not up or down a riser */
} BnMoveType;

/* A rise is measured from or to the surface for a swimmer, and a gap from edge to edge. */
typedef struct BnMoveLimits {
    BnRange rise;
    double gap; /* negative if there is no such move */
} BnMoveLimits;

static inline bool bn_profile_leaves_ground(const BnProfile *profile) {
    return profile->drop > 0 || bn_profile_max_jump(profile) > 0 || profile->jump_distance > 0 ||
           (profile->swim && profile->climb_out > 0);
}

/* The most by which the ends of any move differ in level. */
static inline double bn_greatest_rise(const BnProfile *profile) {
    return bn_max(bn_max(profile->drop, bn_profile_max_jump(profile)),
                  bn_max(profile->step, profile->climb_out));
}

/* A move still counts as straight up or down if it lands a little way out from the wall's foot. A
 * swimmer gets more, for a sloping bank. */
static inline double bn_straight_gap(const BnAgentSpace *agent, bool swims) {
    return agent->profile.width / 2 + (swims ? agent->wade_depth + agent->profile.climb_out : 0);
}

static inline BnMoveLimits bn_move_limits(const BnAgentSpace *agent, BnMoveType type) {
    const BnProfile *profile = &agent->profile;
    if (type.from_water)
        return (BnMoveLimits){{-BN_VOID_HEIGHT, profile->climb_out},
                              type.to_water || type.is_over_gap ? -1
                                                                : bn_straight_gap(agent, true)};
    bool jumps = profile->jump_distance > 0;
    return (BnMoveLimits){{-bn_max(profile->drop, jumps ? profile->step : 0),
                           bn_max(bn_profile_max_jump(profile), profile->step)},
                          bn_max(jumps ? profile->jump_distance : -1,
                                 type.is_over_gap ? -1 : bn_straight_gap(agent, false))};
}

/* Of a move that is within its limits. */
static inline BnLinkKind bn_move_kind(const BnAgentSpace *agent, BnMoveType type, double rise,
                                      double gap) {
    if (type.from_water) return BN_LINK_CLIMB_OUT;
    bool is_straight = !type.is_over_gap && bn_at_most(gap, bn_straight_gap(agent, false));
    return is_straight && bn_at_most(rise, agent->profile.step) ? BN_LINK_DROP : BN_LINK_JUMP;
}
