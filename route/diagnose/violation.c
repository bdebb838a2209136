/* Compares headroom, slope, water depth and risers with a profile, and gives the worst ratio. */
#include "route/diagnose/violation.h"

#include "measure/cells/volume.h"

/* The ratio for a hazard, which has no measure, and for a slope that counts as wall. It exceeds all
 * others, so these are blockers only when nothing else joins two places. */
#define LAST_RESORT 1000.0

/* The ratio for a riser that the agent could jump, drop or climb if its body had space to. */
#define BARELY 1.001

static BnViolation miss_of(BnReason reason, double measured, double limit, double larger,
                           double smaller) {
    if (bn_at_most(larger, smaller)) return BN_NO_VIOLATION;
    return (BnViolation){bn_min(larger / bn_max(smaller, BN_TOL_LIMIT), LAST_RESORT / 2), reason,
                         measured, limit};
}

BnViolation bn_violation_below(BnReason reason, double measured, double least) {
    return miss_of(reason, bn_max(measured, 0), least, least, measured);
}

static BnViolation miss_above(BnReason reason, double measured, double most) {
    return miss_of(reason, measured, most, measured, most);
}

BnViolation bn_point_violation(const BnAgentSpace *walker, int index, BnVec2 at) {
    const BnCell *cell = bn_space_cell(walker->space, index);
    if (cell->liquid > BN_LIQUID_WATER) return (BnViolation){LAST_RESORT, BN_REASON_HAZARD, 0, 0};
    BnViolation miss = bn_violation_below(
        BN_REASON_LOW, bn_field_at(bn_field_sub(cell->ceiling, cell->floor), at), walker->lowest);
    if (bn_agent_swims_at(walker, cell, at)) return miss;
    if (!bn_field_is_constant(cell->floor)) {
        BnViolation steep = miss_above(BN_REASON_STEEP, bn_slope(cell->floor),
                                       bn_min(walker->profile.max_slope, BN_STEEPEST_GROUND));
        if (cell->steep) steep.ratio += LAST_RESORT;
        miss = bn_worse_violation(miss, steep);
    }
    return bn_worse_violation(
        miss, miss_above(BN_REASON_DEEP, bn_field_at(bn_cell_depth(cell), at), walker->wade_depth));
}

static BnViolation riser_miss(const BnAgentSpace *walker, const BnCell *from, BnVec2 near,
                              const BnCell *to, BnVec2 far, bool leaps) {
    const BnProfile *profile = &walker->profile;
    double start = bn_field_at(from->floor, near), end = bn_field_at(to->floor, far);
    bool swims_out = bn_agent_swims_at(walker, from, near),
         swims_in = bn_agent_swims_at(walker, to, far);
    if ((swims_out || swims_in) &&
        bn_min(bn_field_at(from->water, near), bn_field_at(to->water, far)) > bn_max(start, end))
        return BN_NO_VIOLATION;
    BnViolation walked = miss_above(BN_REASON_STEP, fabs(end - start), profile->step);
    if (!leaps || !walked.reason) return walked;
    BnViolation leapt =
        end > start
            ? swims_out ? miss_above(BN_REASON_STEP, end - bn_field_at(from->water, near),
                                     profile->climb_out)
                        : miss_above(BN_REASON_STEP, end - start, profile->jump_height)
            : miss_above(BN_REASON_STEP, start - (swims_in ? bn_field_at(to->water, far) : end),
                         profile->drop);
    if (!leapt.reason) walked.ratio = BARELY;
    return leapt.reason && leapt.ratio < walked.ratio ? leapt : walked;
}

static BnViolation crossing_miss(const BnAgentSpace *walker, int cell, const BnCrossing *pass,
                                 double share, bool leaps) {
    const BnCell *from = bn_space_cell(walker->space, cell),
                 *to = bn_space_cell(walker->space, pass->to);
    BnVec2 near = bn_segment_at(pass->near, share), far = bn_segment_at(pass->far, share);
    double opening = bn_min(bn_field_at(from->ceiling, near), bn_field_at(to->ceiling, far)) -
                     bn_max(bn_field_at(from->floor, near), bn_field_at(to->floor, far));
    BnViolation miss = bn_worse_violation(bn_point_violation(walker, pass->to, far),
                                          bn_point_violation(walker, cell, near));
    miss = bn_worse_violation(miss, bn_violation_below(BN_REASON_LOW, opening, walker->lowest));
    return bn_worse_violation(miss, riser_miss(walker, from, near, to, far, leaps));
}

BnViolation bn_crossing_violation(const BnAgentSpace *walker, int cell, const BnCrossing *pass,
                                  BnRange part, bool leaps) {
    /* The body's centre keeps half its width from either end. */
    double inset =
        bn_min(walker->body.radius / bn_segment_length(pass->near), bn_range_size(part) / 2);
    BnViolation best = crossing_miss(walker, cell, pass, bn_range_middle(part), leaps);
    for (int end = 0; end < 2 && best.reason; end++) {
        BnViolation miss =
            crossing_miss(walker, cell, pass, end ? part.high - inset : part.low + inset, leaps);
        if (miss.ratio < best.ratio) best = miss;
    }
    return best;
}
