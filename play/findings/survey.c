/* Judges the goals, traps and near misses of each variant in its own world, and then groups the
 * goals that fail by their blockers. */
#include "play/findings/survey.h"

#include "play/findings/wiring.h"
#include "plugin/report/wording.h"
#include "route/diagnose/violation.h"

/* u. Blockers of one kind and size that are nearer than this are one ledge or one gap. */
#define SAME_BLOCKER 384.0

typedef struct Variant {
    BnJudge judge;
    BnReach *reach;
    BnBoxes ways_out; /* the exits, and then the starts */
    int n_exits;
    int variant;
    bool reaches_exit;
} Variant;

typedef struct Surveyor {
    BnPlayers *players;
    BnPlayContext *context;
    const BnProfile *body;
    const BnVec3 *from;
    BnSurvey *survey;
    BN_LIST(Variant) variants;
    BnVariants done;
    int *judged_in; /* for each goal: the index of a variant that has it */
} Surveyor;

static BnPoints origins_in(const Surveyor *surveyor, const BnPlayer *player) {
    BnPlayContext *context = surveyor->context;
    BnPoints origins = {0};
    BnEntities starts =
        surveyor->from ? (BnEntities){0} : bn_starts_in(context, player->level->variant);
    for (int i = 0; i < starts.count; i++)
        BN_PUSH(&context->arena, origins, bn_start_feet(context, starts.at[i]));
    if (!starts.count)
        BN_PUSH(&context->arena, origins, surveyor->from ? *surveyor->from : player->start);
    return origins;
}

static void list_goals(Surveyor *surveyor, const BnRouter *router) {
    BnPlayContext *context = surveyor->context;
    const BnPlayInput *input = &context->input;
    BnGoals goals = bn_find_goals(input->map, input->game, context->gathering.textures, router,
                                  &context->arena);
    for (int i = 0; i < goals.count; i++) {
        BnVariants variants = bn_game_variants(input->game, goals.at[i].entity) &
                              bn_settings_variants(input->settings);
        BnVariants judged = variants & surveyor->players->variants;
        if (!variants) continue;
        BnSurveyedGoal goal = {goals.at[i],
                               .variants = judged ? judged : 1U << g_bit_nth_lsf(variants, -1)};
        BN_PUSH(&context->arena, surveyor->survey->goals, goal);
    }
    surveyor->judged_in = BN_NEW0(&context->arena, int, goals.count);
}

/* Leaving by an exit, or being where another player starts, is no trap. */
static void list_ways_out(BnPlayContext *context, Variant *own) {
    const BnJudge *judge = &own->judge;
    const BnLevel *level = judge->player.level;
    for (int i = 0; i < level->events.count; i++) {
        int node = level->events.at[i];
        const BnVariable *after =
            bn_state_after(level, judge->player.first_state, node, BN_RELAXED, NULL);
        if (bn_state_is_finished(level, after))
            BN_PUSH(&context->arena, own->ways_out, level->nodes.at[node].box);
    }
    own->n_exits = own->ways_out.count;
    for (int i = 0; i < judge->origins.count; i++) {
        BnVec3 at = bn_view_land(judge->view, judge->origins.at[i]).at;
        BN_PUSH(&context->arena, own->ways_out, bn_box_grown((BnBox){at, at}, 1));
    }
}

static BnReach *reach_of(const Surveyor *surveyor, const Variant *own) {
    BnPlayContext *context = surveyor->context;
    const BnJudge *judge = &own->judge;
    for (const Variant *other = surveyor->variants.at;
         other < surveyor->variants.at + surveyor->variants.count; other++)
        if (other->judge.view == judge->view &&
            bn_variant_mode(other->variant) == bn_variant_mode(own->variant) &&
            bn_length3(bn_sub3(other->judge.player.start, judge->player.start)) == 0)
            return other->reach;
    return bn_keep(context,
                   bn_router_reach(judge->view->router, judge->player.start, own->ways_out.at,
                                   own->ways_out.count, &context->error),
                   (GDestroyNotify)bn_reach_free);
}

static void judge_goals(Surveyor *surveyor, Variant *own) {
    BnSurvey *survey = surveyor->survey;
    bool has_start = bn_reach_summary(own->reach)->has_start;
    for (BnSurveyedGoal *goal = survey->goals.at; goal < survey->goals.at + survey->goals.count;
         goal++) {
        if (!(goal->variants >> own->variant & 1)) continue;
        if (!(goal->variants & ~(1U << own->variant) & surveyor->done))
            surveyor->judged_in[goal - survey->goals.at] = surveyor->variants.count;
        BnSpawnFault fault = bn_check_spawn(&own->judge, goal->goal.entity, &survey->findings);
        /* One variant in which it is had is enough, so a later one need not pay to find out. */
        bool is_settled = goal->judgement.means && (goal->goal.kind != BN_GOAL_EXIT ||
                                                    goal->judgement.means == BN_MEANS_PRICE);
        if (!fault && is_settled) {
            if (goal->is_confined)
                bn_check_confinement(&own->judge, &goal->goal, &survey->findings);
            continue;
        }
        BnJudgement judgement = fault || !has_start ? (BnJudgement){.fault = fault}
                                                    : bn_judge_goal(&own->judge, &goal->goal);
        own->reaches_exit |= judgement.means && goal->goal.kind == BN_GOAL_EXIT;
        if (judgement.means >= goal->judgement.means) goal->judgement = judgement;
        if (judgement.means && goal->goal.kind == BN_GOAL_MONSTER)
            goal->is_confined |= bn_check_confinement(&own->judge, &goal->goal, &survey->findings);
    }
}

static void report_trap(Surveyor *surveyor, const Variant *own, const BnTrap *trap) {
    BnPlayContext *context = surveyor->context;
    BnSurvey *survey = surveyor->survey;
    BnView *view = own->judge.view;
    const BnComponent *component = bn_component_at(view, bn_view_land(view, trap->at));
    for (int i = 0; i < own->n_exits; i++)
        if (bn_is_entered_through(view, component, own->ways_out.at[i])) return;
    BnTrapReport *report = survey->traps.at;
    while (report < survey->traps.at + survey->traps.count &&
           !bn_is_within(view, component, bn_view_locate(view, report->trap.at)))
        report++;
    if (report == survey->traps.at + survey->traps.count) {
        BN_PUSH(&context->arena, survey->traps,
                bn_describe_trap(&own->judge.player, view, trap->at));
        report = &survey->traps.at[survey->traps.count - 1];
        report->trap = *trap;
        report->price = bn_price_of_way_out(&own->judge, trap, &own->ways_out);
    }
    report->variants |= 1U << own->variant;
    BnPlayFinding finding = {BN_CODE_TRAP, !report->kills && !report->price && !report->doubt,
                             .variants = 1U << own->variant, .at = report->trap.at,
                             .blocker = report->way_out};
    finding.message = bn_trap_report_text(context, report);
    bn_add_finding(context, &survey->findings, finding, bn_point_cause(context, report->trap.at),
                   NULL);
}

static void report_ground(Surveyor *surveyor, const Variant *own) {
    BnPlayContext *context = surveyor->context;
    const BnReachSummary *summary = bn_reach_summary(own->reach);
    /* With no exit in reach, the largest dead end is where the level is played, or where it ends.
     */
    for (int i = 0; i < summary->n_traps; i++)
        if (i || own->reaches_exit || summary->traps[0].area < summary->area / 2)
            report_trap(surveyor, own, &summary->traps[i]);
    for (const BnNearMiss *miss = summary->near_misses;
         miss < summary->near_misses + summary->n_near_misses; miss++) {
        BnPlayFinding finding = {BN_CODE_NEAR_MISS, true, .variants = 1U << own->variant,
                                 .at = miss->blocker.at, .blocker = miss->blocker};
        finding.message =
            bn_keep_text(context, bn_near_miss_text(miss, context->input.agent->name));
        bn_add_finding(context, &surveyor->survey->findings, finding,
                       bn_point_cause(context, miss->blocker.at), NULL);
    }
}

static void check_starts(Surveyor *surveyor, const Variant *own) {
    BnPlayContext *context = surveyor->context;
    BnEntities starts = surveyor->from ? (BnEntities){0} : bn_starts_in(context, own->variant);
    for (int i = 0; i < starts.count; i++)
        bn_check_start(&own->judge, starts.at[i], &surveyor->survey->findings);
}

static void survey_variant(Surveyor *surveyor, int variant) {
    const BnPlayer *player = bn_player_in(surveyor->players, variant);
    Variant own = {bn_judge_new(player, surveyor->body, origins_in(surveyor, player)),
                   .variant = variant};
    if (!surveyor->variants.count) list_goals(surveyor, own.judge.view->router);
    list_ways_out(surveyor->context, &own);
    own.reach = reach_of(surveyor, &own);
    judge_goals(surveyor, &own);
    if (surveyor->players->variants >> variant & 1) {
        check_starts(surveyor, &own);
        report_ground(surveyor, &own);
        bn_check_distances(&own.judge.player, &surveyor->survey->findings);
    }
    BN_PUSH(&surveyor->context->arena, surveyor->variants, own);
    surveyor->done |= 1U << variant;
}

static bool is_same_blocker(const BnBlocker *a, const BnBlocker *b) {
    return a->reason == b->reason && fabs(a->measured - b->measured) < 0.5 &&
           bn_length3(bn_sub3(a->at, b->at)) <= SAME_BLOCKER;
}

/* A goal that failed, with the finding that tells of it. */
typedef struct Failure {
    const BnSurveyedGoal *goal;
    BnPlayFinding *finding;
} Failure;

typedef BN_LIST(Failure) Failures;

static bool share_ground(const Variant *own, const BnGoal *a, const BnGoal *b) {
    BnView *view = own->judge.view;
    BnLocation first = bn_view_land(view, bn_box_feet(a->box)),
               second = bn_view_land(view, bn_box_feet(b->box));
    return first.polygon >= 0 && bn_is_within(view, bn_component_at(view, first), second) &&
           a->blocker.reason == b->blocker.reason && a->blocker.reason != BN_REASON_HIGH;
}

static void word_failure(BnPlayContext *context, BnPlayFinding *finding,
                         const BnSurveyedGoal *first) {
    int others = finding->entities.count - 1;
    const char *noun = bn_noun_of(context, first->goal.entity);
    const char *subject = others ? bn_say(context, "%s and %d more are", noun, others)
                                 : bn_say(context, "%s is", noun);
    const char *why = bn_keep_text(
        context, bn_placed_blocker_text(&finding->blocker, context->input.agent->name));
    if (first->judgement.price)
        finding->message = bn_say(context, "%s reached only %s: %s", subject,
                                  bn_price_text(first->judgement.price), why);
    else if (first->goal.kind == BN_GOAL_MONSTER && !others)
        finding->message =
            bn_say(context, "%s can be neither reached nor shot, and never arrives: %s", noun, why);
    else
        finding->message = bn_say(context, "%s out of reach: %s", subject, why);
}

static void report_failure(Surveyor *surveyor, const Variant *own, const BnSurveyedGoal *goal,
                           Failures *failures) {
    BnPlayContext *context = surveyor->context;
    const BnBlocker *blocker = &goal->goal.blocker;
    bool is_warning = !goal->judgement.price &&
                      (goal->goal.kind != BN_GOAL_EXIT || bn_variant_has_end(own->variant));
    Failure *like = failures->at, *end = like + failures->count;
    while (like < end && !(like->goal->judgement.price == goal->judgement.price &&
                           like->finding->is_warning == is_warning &&
                           (is_same_blocker(&like->goal->goal.blocker, blocker) ||
                            share_ground(own, &like->goal->goal, &goal->goal))))
        like++;
    Failure failure = {like < end ? like->goal : goal, like < end ? like->finding : NULL};
    if (!failure.finding) {
        const char *cause =
            bn_say(context, "%s %.0f %s %u %d", bn_reason_name(blocker->reason), blocker->measured,
                   bn_point_cause(context, blocker->at), goal->judgement.price, is_warning);
        failure.finding = bn_add_finding(context, &surveyor->survey->findings,
                                         (BnPlayFinding){BN_CODE_UNREACHABLE, is_warning,
                                                         .at = goal->goal.at, .blocker = *blocker},
                                         cause, NULL);
        BN_PUSH(&context->arena, *failures, failure);
    }
    failure.finding->variants |= goal->variants;
    bn_finding_add_entity(context, failure.finding, goal->goal.entity);
    word_failure(context, failure.finding, failure.goal);
}

static void explain_goals(Surveyor *surveyor) {
    BnSurvey *survey = surveyor->survey;
    Failures failures = {0};
    for (int i = 0; i < survey->goals.count; i++) {
        BnSurveyedGoal *goal = &survey->goals.at[i];
        const Variant *own = &surveyor->variants.at[surveyor->judged_in[i]];
        goal->goal.reachable = goal->judgement.means;
        if (goal->judgement.means > BN_MEANS_PRICE) continue;
        bool touches = false;
        if (!bn_reach_touches(own->reach, goal->goal.box, &touches, &goal->goal.blocker,
                              &surveyor->context->error))
            bn_arena_unwind();
        if (touches || goal->judgement.fault)
            goal->goal.blocker = bn_blocker_at(BN_REASON_NO_GROUND, goal->goal.at);
        if (!goal->judgement.fault && bn_reach_summary(own->reach)->has_start)
            report_failure(surveyor, own, goal, &failures);
    }
}

BnSurvey *bn_survey(BnPlayers *players, const BnProfile *body, const BnVec3 *from) {
    BnPlayContext *context = players->context;
    BnSurvey *survey = BN_NEW0(&context->arena, BnSurvey, 1);
    Surveyor surveyor = {players, context, body, from, survey, .done = 0};
    survey_variant(&surveyor, players->chief);
    BnVariants others = players->variants;
    for (int i = 0; i < survey->goals.count; i++) others |= survey->goals.at[i].variants;
    for (int i = 0; i < BN_N_VARIANTS; i++)
        if (others >> i & 1 && i != players->chief) survey_variant(&surveyor, i);
    survey->judge = surveyor.variants.at->judge;
    survey->reach = surveyor.variants.at->reach;
    explain_goals(&surveyor);
    bn_check_wiring(players, &survey->findings);
    bn_settle_findings(context, &survey->findings);
    return survey;
}

BnGoalTally bn_survey_tally(const BnSurvey *survey, BnGoalKind kind) {
    BnGoalTally tally = {0};
    for (const BnSurveyedGoal *own = survey->goals.at; own < survey->goals.at + survey->goals.count;
         own++) {
        tally.all += own->goal.kind == kind;
        tally.reached += own->goal.kind == kind && own->goal.reachable;
    }
    return tally;
}
