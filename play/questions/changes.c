/* Matches the two versions' goals by class and distance, and their verdicts by variant. */
#include "play/questions/changes.h"

/* Finds the nearest unmatched goal of the same class within `radius`, and marks it as matched. NULL
 * if there is none. */
static const BnGoal *match(const BnSurveyedGoal *own, const BnSurvey *among, double radius,
                           bool *matched) {
    int best = -1;
    for (int i = 0; i < among->goals.count; i++) {
        const BnSurveyedGoal *other = &among->goals.at[i];
        double distance = bn_length3(bn_sub3(other->goal.at, own->goal.at));
        if (matched[i] || distance > radius || !(other->variants & own->variants) ||
            !g_str_equal(other->goal.entity->classname, own->goal.entity->classname))
            continue;
        best = i;
        radius = distance;
    }
    if (best < 0) return NULL;
    matched[best] = true;
    return &among->goals.at[best].goal;
}

/* Entities have no ids in a file, so goals are matched by class and position: first those that
 * stayed put, then those that moved. */
void bn_compare_surveys(BnDiff *diff, const BnSurvey *before, const BnSurvey *after) {
    bool *matched = g_new0(bool, before->goals.count);
    const BnGoal **earlier = g_new(const BnGoal *, after->goals.count);
    for (int i = 0; i < after->goals.count; i++)
        earlier[i] = match(&after->goals.at[i], before, BN_TOL_LIMIT, matched);
    for (int i = 0; i < after->goals.count; i++) {
        const BnGoal *now = &after->goals.at[i].goal;
        const BnGoal *then =
            earlier[i] ? earlier[i] : match(&after->goals.at[i], before, INFINITY, matched);
        if (!then || then->reachable == now->reachable) continue;
        BnChangedGoal change = {now->entity, now->at,
                                now->reachable ? then->blocker : now->blocker};
        g_array_append_val(now->reachable ? diff->gained.goals : diff->lost.goals, change);
    }
    g_free(earlier);
    g_free(matched);
}

/* Of the variants that are played to an exit. */
static BnVariants variants_with(const BnPlayVerdict *verdict, BnFinishable finishable) {
    BnVariants variants = 0;
    for (const BnVariantVerdict *own = verdict->variants.at;
         own < verdict->variants.at + verdict->variants.count; own++)
        if (own->finishable == finishable && bn_variant_has_end(own->variant))
            variants |= 1U << own->variant;
    return variants;
}

/* `lost` is the verdict in which those variants cannot be finished. */
static BnChangedFinish change_in(const BnPlayVerdict *lost, BnVariants variants, bool gained) {
    BnChangedFinish change = {.variants = variants};
    if (!variants) return change;
    const BnVariantVerdict *first = lost->variants.at;
    while (!(variants >> first->variant & 1)) first++;
    for (int i = 0; i < lost->findings.count; i++) {
        const BnPlayFinding *own = lost->findings.at[i];
        if (own->code != BN_CODE_CANNOT_FINISH || !(own->variants >> first->variant & 1)) continue;
        change.line = bn_finding_line(own);
        change.at = own->at;
    }
    g_autofree char *where =
        bn_variants_text(variants, bn_variants_of(bn_variant_mode(first->variant), BN_SKILL_ANY));
    change.cause = g_strdup(first->reason);
    change.text = g_strdup_printf(gained ? "the level can now be finished%s%s; before, %s"
                                         : "the level can no longer be finished%s%s: %s",
                                  where ? " " : "", where ? where : "", first->reason);
    return change;
}

void bn_compare_verdicts(BnDiff *diff, const BnPlayVerdict *before, const BnPlayVerdict *after) {
    BnVariants was_open =
        variants_with(before, BN_FINISHABLE_YES) | variants_with(before, BN_FINISHABLE_UNKNOWN);
    diff->lost.finish = change_in(after, was_open & variants_with(after, BN_FINISHABLE_NO), false);
    diff->gained.finish = change_in(
        before, variants_with(before, BN_FINISHABLE_NO) & variants_with(after, BN_FINISHABLE_YES),
        true);
}
