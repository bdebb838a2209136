/* Compares headroom, slope, water depth and risers with a profile, and gives the worst ratio. */
#include "route/diagnose/violation.h"

#include "measure/cells/volume.h"

/* The ratio for a hazard, which has no measure, and for a slope that counts as wall. It exceeds all
 * others, so these are blockers only when nothing else joins two places. */
#define LAST_RESORT 1000.0

/* The ratio for a riser that the agent could jump, drop or climb if its body had space to. */
#define BARELY_FAILS 1.001

static BnViolation violation_of(BnReason reason, double measured, double limit, double larger,
                                double smaller) {
    if (bn_at_most(larger, smaller)) return BN_NO_VIOLATION;
    return (BnViolation){bn_min(larger / bn_max(smaller, BN_TOL_LIMIT), LAST_RESORT / 2), reason,
                         measured, limit};
}

BnViolation bn_violation_below(BnReason reason, double measured, double limit) {
    return violation_of(reason, bn_max(measured, 0), limit, limit, measured);
}

static BnViolation violation_above(BnReason reason, double measured, double limit) {
    return violation_of(reason, measured, limit, measured, limit);
}

BnViolation bn_point_violation(const BnAgentSpace *agent, int index, BnVec2 at) {
    const BnCell *cell = bn_space_cell(agent->space, index);
    if (bn_profile_is_harmed(&agent->profile, cell->liquid))
        return (BnViolation){LAST_RESORT, BN_REASON_HAZARD, 0, 0};
    BnViolation violation =
        bn_violation_below(BN_REASON_LOW, bn_field_at(bn_field_sub(cell->ceiling, cell->floor), at),
                           agent->min_height);
    if (bn_agent_swims_at(agent, cell, at)) return violation;
    if (!bn_field_is_constant(cell->floor)) {
        BnViolation steep = violation_above(BN_REASON_STEEP, bn_slope(cell->floor),
                                            bn_min(agent->profile.max_slope, BN_STEEPEST_GROUND));
        if (cell->steep) steep.ratio += LAST_RESORT;
        violation = bn_worse_violation(violation, steep);
    }
    return bn_worse_violation(
        violation,
        violation_above(BN_REASON_DEEP, bn_field_at(bn_cell_depth(cell), at), agent->wade_depth));
}

static BnViolation riser_violation(const BnAgentSpace *agent, const BnCell *from, BnVec2 near,
                                   const BnCell *to, BnVec2 far, bool allow_links) {
    const BnProfile *profile = &agent->profile;
    double start = bn_field_at(from->floor, near), end = bn_field_at(to->floor, far);
    bool swims_out = bn_agent_swims_at(agent, from, near),
         swims_in = bn_agent_swims_at(agent, to, far);
    if ((swims_out || swims_in) &&
        bn_min(bn_field_at(from->water, near), bn_field_at(to->water, far)) > bn_max(start, end))
        return BN_NO_VIOLATION;
    BnViolation on_foot = violation_above(BN_REASON_STEP, fabs(end - start), profile->step);
    if (!allow_links || !on_foot.reason) return on_foot;
    BnViolation by_link =
        end > start
            ? swims_out ? violation_above(BN_REASON_STEP, end - bn_field_at(from->water, near),
                                          profile->climb_out)
                        : violation_above(BN_REASON_STEP, end - start, bn_profile_max_jump(profile))
            : violation_above(BN_REASON_STEP,
                              start - (swims_in ? bn_field_at(to->water, far) : end),
                              profile->drop);
    if (!by_link.reason) on_foot.ratio = BARELY_FAILS;
    return by_link.reason && by_link.ratio < on_foot.ratio ? by_link : on_foot;
}

static BnViolation crossing_violation(const BnAgentSpace *agent, int cell,
                                      const BnCrossing *crossing, double fraction,
                                      bool allow_links) {
    const BnCell *from = bn_space_cell(agent->space, cell),
                 *to = bn_space_cell(agent->space, bn_crossing_to(&agent->cells, crossing));
    BnVec2 near = bn_segment_at(crossing->near, fraction),
           far = bn_segment_at(crossing->far, fraction);
    double opening = bn_min(bn_field_at(from->ceiling, near), bn_field_at(to->ceiling, far)) -
                     bn_max(bn_field_at(from->floor, near), bn_field_at(to->floor, far));
    BnViolation violation =
        bn_worse_violation(bn_point_violation(agent, bn_crossing_to(&agent->cells, crossing), far),
                           bn_point_violation(agent, cell, near));
    violation = bn_worse_violation(violation,
                                   bn_violation_below(BN_REASON_LOW, opening, agent->min_height));
    return bn_worse_violation(violation, riser_violation(agent, from, near, to, far, allow_links));
}

BnViolation bn_crossing_violation(const BnAgentSpace *agent, int cell, const BnCrossing *crossing,
                                  BnRange part, bool allow_links) {
    /* The body's centre keeps half its width from either end. */
    double inset =
        bn_min(agent->body.radius / bn_segment_length(crossing->near), bn_range_size(part) / 2);
    BnViolation best =
        crossing_violation(agent, cell, crossing, bn_range_middle(part), allow_links);
    for (int end = 0; end < 2 && best.reason; end++) {
        BnViolation violation = crossing_violation(
            agent, cell, crossing, end ? part.high - inset : part.low + inset, allow_links);
        if (violation.ratio < best.ratio) best = violation;
    }
    return best;
}

/* How far a surface beyond a crossing lies over one before it. */
static BnRange rise_along(const BnCrossing *crossing, BnField before, BnField beyond) {
    return bn_range_between(
        bn_field_at(beyond, crossing->far.a) - bn_field_at(before, crossing->near.a),
        bn_field_at(beyond, crossing->far.b) - bn_field_at(before, crossing->near.b));
}

bool bn_crossing_may_be_within(const BnAgentSpace *agent, int cell, const BnCrossing *crossing,
                               double max_ratio) {
    const BnProfile *profile = &agent->profile;
    const BnCell *from = bn_space_cell(agent->space, cell),
                 *to = bn_space_cell(agent->space, bn_crossing_to(&agent->cells, crossing));
    double opening = bn_min(rise_along(crossing, from->floor, to->ceiling).high,
                            -rise_along(crossing, from->ceiling, to->floor).low);
    if (bn_profile_is_harmed(profile, to->liquid) ||
        bn_violation_below(BN_REASON_LOW, opening, agent->min_height).ratio > max_ratio)
        return false;
    if (profile->swim && (from->liquid || to->liquid)) return true;
    BnRange rise = rise_along(crossing, from->floor, to->floor);
    double up = bn_max(profile->step, bn_profile_max_jump(profile)),
           down = bn_max(profile->step, profile->drop);
    return !to->steep && violation_above(BN_REASON_STEP, rise.low, up).ratio <= max_ratio &&
           violation_above(BN_REASON_STEP, -rise.high, down).ratio <= max_ratio;
}
