/* Compares one sample of ground with a profile's limits, in the order of BnReason. */
#include "route/verdict.h"

static BnWater water_of(const BnProfile *profile, double depth) {
    if (bn_at_most(depth, 0)) return BN_DRY;
    return bn_at_most(depth, bn_profile_wade_depth(profile)) ? BN_WADE : BN_SWIM;
}

static BnVerdict refused(BnVerdict verdict, BnReason reason, double measured, double limit) {
    return (BnVerdict){BN_UNUSABLE, reason, verdict.water, verdict.cost, measured, limit};
}

BnVerdict bn_verdict(const BnProfile *profile, const BnSample *sample) {
    BnVerdict verdict = {.water = water_of(profile, sample->water_depth),
                         .cost = sample->travel_cost};
    double lowest = bn_profile_min_height(profile);
    bool fits = bn_at_least(sample->headroom, lowest);
    if (fits && !bn_at_least(sample->headroom, profile->height)) {
        verdict.use = BN_CROUCH;
        verdict.cost *= profile->crouch_cost;
    }
    if (verdict.water != BN_DRY)
        verdict.cost *= verdict.water == BN_WADE ? profile->wade_cost : profile->swim_cost;

    if (bn_profile_is_harmed(profile, sample->liquid))
        return refused(verdict, BN_REASON_HAZARD, 0, 0);
    if (!fits) return refused(verdict, BN_REASON_LOW, sample->headroom, lowest);
    if (!bn_at_least(sample->width, profile->width))
        return refused(verdict, BN_REASON_NARROW, sample->width, profile->width);
    if (!bn_at_most(sample->slope, profile->max_slope))
        return refused(verdict, BN_REASON_STEEP, sample->slope, profile->max_slope);
    if (verdict.water == BN_SWIM && !profile->swim)
        return refused(verdict, BN_REASON_DEEP, sample->water_depth,
                       bn_profile_wade_depth(profile));
    return verdict;
}

const char *bn_use_name(BnUse use) {
    static const char *const names[] = {"open", "crouch", "unusable"};
    return names[use];
}

const char *bn_reason_name(BnReason reason) {
    static const char *const names[] = {NULL,        "hazard", "low",          "narrow",
                                        "steep",     "deep",   "step",         "apart",
                                        "no-ground", "high",   "search-limit", "length-limit"};
    return names[reason];
}

const char *bn_water_name(BnWater water) {
    static const char *const names[] = {"dry", "wade", "swim"};
    return names[water];
}
