/* Searches each variant at rising effort. A level is only said to be lost if it would be even were
 * all that cannot be followed to do its best. */
#include "play/findings/verdict.h"

#include "map/game/bounds.h"
#include "play/findings/cause.h"
#include "play/search/losses.h"
#include "play/search/relaxed.h"
#include "play/search/shorten.h"
#include "play/search/softlocks.h"
#include "play/search/timing.h"
#include "plugin/report/wording.h"

enum {
    MAX_DOUBTS_TRIED = 8,
    WORK_AT_LESS_EFFORT = BN_USUAL_WORK / 8,
    WORK_FOR_SOFTLOCKS = BN_USUAL_WORK / 16, /* of all skills together */
};

typedef struct Attempt {
    BnPlayer player; /* at the effort that decided */
    BnPlayer judge;  /* at the greatest */
    BnPosition won;
    BnVariantVerdict verdict;
    const BnEntity *doubted; /* why it is not known, if that is an entity */
    BnCause cause;           /* why it is lost */
} Attempt;

static const char *action_of(const BnLevel *level, const BnStep *step) {
    static const char *const actions[] = {"touch", "touch", "touch", "use", "shoot", "kill"};
    if (step->node < 0) return "go";
    const BnLogicNode *node = &level->nodes.at[step->node];
    return node->needs.count ? "unlock" : actions[node->action];
}

static BnPlaySteps steps_to(const BnPlayer *player, const BnPosition *end) {
    BnPlayContext *context = player->context;
    BnSteps steps = bn_list_steps(player, end->last);
    BnPlaySteps told = {0};
    for (int i = 0; i < steps.count; i++) {
        const BnStep *step = steps.at[i];
        const BnLogicNode *node = step->node < 0 ? NULL : &player->level->nodes.at[step->node];
        BnTouch touch = step->spot.touch;
        BnPlayStep own = {action_of(player->level, step), node ? node->entity : NULL,
                          .at = touch.from.at, .stand = touch.from.at};
        own.route = bn_view_route(step->before.view, step->before.at.at, touch.from.at);
        own.seconds = bn_route_seconds(player->level, &step->before.view->profile, own.route);
        if (node)
            own.at = node->entity->n_brushes ? bn_box_centre(node->box) : node->entity->origin;
        own.text = node ? bn_say(context, "%s %s", own.action, bn_noun_of(context, node->entity))
                        : bn_say(context, "go to %s", bn_keep_text(context, bn_point_text(own.at)));
        BN_PUSH(&context->arena, told, own);
    }
    return told;
}

/* A goal of the player's own is reached with no step, so one is added. */
static BnPosition shortened(const BnPlayer *player, BnPosition end) {
    for (int i = 0; !bn_state_is_finished(player->level, end.state) && i < player->goals.count;
         i++) {
        BnTouches touches = bn_view_touches(end.view, player->goals.at[i]);
        for (int k = 0; end.is_won && k < touches.count; k++)
            if (bn_is_ahead(end.view, end.component, touches.at[k].from))
                end = bn_position_at(player, &end, touches.at[k].from);
    }
    BnPositions ends = bn_shorten(player, end.last, true);
    return ends.count ? *ends.at : end;
}

static const BnVariable *at_best(const BnLevel *level, const BnVariable *state,
                                 const BnInts *doubts, int count) {
    for (int i = 0; i < count; i++) state = bn_state_at_best(level, state, doubts->at[i]);
    return state;
}

/* The entity that cannot be followed and might let the player win, or NULL. */
static const BnLogicNode *find_doubt(const BnPlayer *player, const BnPosition *from) {
    const BnLevel *level = player->level;
    BnInts doubts = {0};
    bool has_unfollowed = false;
    for (int i = 0; i < level->nodes.count; i++) {
        if (bn_node_is_doubtful(level, i)) BN_PUSH(&player->context->arena, doubts, i);
        if (level->nodes.at[i].objective && !player->goals.count) return &level->nodes.at[i];
        has_unfollowed |= level->nodes.at[i].unfollowed != NULL;
    }
    if (!from->component || (!doubts.count && !has_unfollowed)) return NULL;
    BnRelaxedRun run = bn_run_relaxed(player, at_best(level, from->state, &doubts, doubts.count),
                                      from->at.at, true);
    for (int i = 0; i < level->nodes.count; i++)
        if (level->nodes.at[i].unfollowed && run.state[i].flags & (BN_NODE_FIRED | BN_NODE_FREE))
            return &level->nodes.at[i];
    if (!run.is_won || !doubts.count) return NULL;
    for (int i = 0; i < MIN(doubts.count - 1, MAX_DOUBTS_TRIED); i++)
        if (bn_run_relaxed(player, at_best(level, from->state, &doubts, i + 1), from->at.at, false)
                .is_won)
            return &level->nodes.at[doubts.at[i]];
    return &level->nodes.at[doubts.at[MIN(doubts.count - 1, MAX_DOUBTS_TRIED)]];
}

static void settle_loss(Attempt *attempt, BnOutcome outcome) {
    const BnPlayer *player = &attempt->player;
    BnPosition first = bn_first_position(player);
    const BnLogicNode *doubt = outcome == BN_OUTCOME_LOST ? find_doubt(player, &first) : NULL;
    BnVariantVerdict *verdict = &attempt->verdict;
    verdict->finishable =
        outcome == BN_OUTCOME_LOST && !doubt ? BN_FINISHABLE_NO : BN_FINISHABLE_UNKNOWN;
    if (doubt) {
        attempt->doubted = doubt->entity;
        verdict->reason =
            bn_say(player->context, "%s cannot be followed: %s",
                   bn_placed_noun_of(player->context, doubt->entity),
                   doubt->objective    ? doubt->objective
                   : doubt->unfollowed ? doubt->unfollowed
                                       : "the game's logic.ini does not say all that it does");
    } else if (outcome == BN_OUTCOME_GAVE_UP) {
        verdict->reason = "the search met its limit before it found an exit or ruled one out";
    } else {
        attempt->cause = player->goals.count ? (BnCause){.text = "no order of events leads there"}
                                             : bn_find_cause(player, &first);
        verdict->reason = attempt->cause.text;
    }
}

static Attempt prepare(const BnPlayer *player) {
    Attempt attempt = {*player, *player, .verdict.variant = player->level->variant};
    bn_find_losses(&attempt.player);
    attempt.judge = attempt.player;
    BnPlayer own = attempt.player;
    for (own.effort = BN_EFFORT_PLAIN; own.effort <= BN_EFFORT_PRICED; own.effort++)
        if (bn_effort_matters(&own)) attempt.judge.effort = own.effort;
    return attempt;
}

static Attempt search(Attempt attempt) {
    BnPlayer own = attempt.player;
    BnOutcome outcome = BN_OUTCOME_LOST;
    for (own.effort = BN_EFFORT_PLAIN;
         own.effort <= attempt.judge.effort && outcome != BN_OUTCOME_WON; own.effort++) {
        if (!bn_effort_matters(&own)) continue;
        attempt.player = own;
        if (own.effort) bn_find_losses(&attempt.player);
        BnSolver solver =
            bn_solver_new(&attempt.player,
                          own.effort < attempt.judge.effort ? WORK_AT_LESS_EFFORT : BN_USUAL_WORK);
        outcome = bn_solve(&solver, bn_first_position(&attempt.player));
        attempt.won = solver.won;
    }
    if (outcome != BN_OUTCOME_WON) settle_loss(&attempt, outcome);
    if (outcome == BN_OUTCOME_WON && attempt.player.effort == BN_EFFORT_PRICED)
        attempt.verdict.price = BN_PRICE_SLIME;
    return attempt;
}

BnVariantVerdict bn_play_for(const BnPlayer *player, BnPlaySteps *steps) {
    Attempt attempt = search(prepare(player));
    if (attempt.verdict.finishable != BN_FINISHABLE_YES) return attempt.verdict;
    BnPosition end = shortened(&attempt.player, attempt.won);
    *steps = steps_to(&attempt.player, &end);
    return attempt.verdict;
}

static void report_outcome(const Attempt *attempt, BnPlayFindings *findings) {
    BnPlayContext *context = attempt->player.context;
    const BnVariantVerdict *verdict = &attempt->verdict;
    const BnCause *cause = &attempt->cause;
    const BnEntity *chief = cause->entities.count ? cause->entities.at[0] : attempt->doubted;
    BnPlayFinding finding = {.variants = 1U << verdict->variant,
                             .blocker = cause->blocker,
                             .at = chief ? bn_entity_position(context->input.map, chief)
                                         : attempt->player.start};
    bool is_lost = verdict->finishable == BN_FINISHABLE_NO;
    finding.code = is_lost ? BN_CODE_CANNOT_FINISH : BN_CODE_UNFOLLOWED;
    finding.is_warning = is_lost && bn_variant_has_end(verdict->variant);
    finding.message = bn_say(context, "%s: %s",
                             is_lost ? "no exit can be reached"
                                     : "whether the level can be finished is not known",
                             verdict->reason);
    const char *key =
        chief ? bn_say(context, "%s %.0f", bn_entity_cause(context, chief), cause->blocker.measured)
              : verdict->reason;
    BnPlayFinding *added = bn_add_finding(context, findings, finding, key, chief);
    for (int i = 0; i < cause->entities.count; i++)
        bn_finding_add_entity(context, added, cause->entities.at[i]);
}

static const BnTrapReport *trap_at(const BnSurvey *survey, const BnPosition *position) {
    for (const BnTrapReport *own = survey->traps.at; own < survey->traps.at + survey->traps.count;
         own++)
        if (bn_is_within(position->view, position->component,
                         bn_view_locate(position->view, own->trap.at)))
            return own;
    return NULL;
}

/* The last one-way link on a route, which is the point of no return. */
static const BnLink *last_one_way(const BnStep *step, const BnRoute *route) {
    const BnPosition *before = &step->before;
    for (int i = 0; i < route->n_links; i++)
        if (!bn_is_within(before->view, before->component,
                          bn_view_locate(before->view, route->links[i].to)))
            return &route->links[i];
    return NULL;
}

static void report_softlock(const Attempt *attempt, const BnPosition *lost, const BnSurvey *survey,
                            BnPlayFindings *findings) {
    const BnPlayer *player = &attempt->player;
    BnPlayContext *context = player->context;
    BnPlayFinding finding = {BN_CODE_SOFTLOCK, .variants = 1U << player->level->variant,
                             .steps = steps_to(player, lost)};
    if (!finding.steps.count) return; /* a level that is lost from its start has no softlock */
    const BnPlayStep *last = &finding.steps.at[finding.steps.count - 1];
    const BnTrapReport *trap = trap_at(survey, lost);
    const BnLink *link = last->entity ? NULL : last_one_way(lost->last, last->route);
    finding.at = last->at;
    finding.is_warning = !(trap ? trap->kills
                                : lost->component->is_sink &&
                                      bn_describe_trap(player, lost->view, lost->at.at).kills);
    BnCause cause = trap ? (BnCause){bn_trap_report_text(context, trap), .blocker = trap->way_out}
                         : bn_find_cause(player, lost);
    finding.blocker = cause.blocker;
    const char *deed = link ? bn_say(context, "take the %s at %s", bn_link_name(link->kind),
                                     bn_keep_text(context, bn_point_text(link->from)))
                            : last->text;
    finding.message = trap ? cause.text
                           : bn_say(context, "a player who chooses to %s can no longer finish: %s",
                                    deed, cause.text);
    const char *key = last->entity ? bn_entity_cause(context, last->entity)
                                   : bn_point_cause(context, trap ? trap->trap.at : last->at);
    BnPlayFinding *added = bn_add_finding(context, findings, finding, key, last->entity);
    if (trap) added->at = trap->trap.at;
    for (int i = 0; i < cause.entities.count; i++)
        bn_finding_add_entity(context, added, cause.entities.at[i]);
}

/* A trap that is a softlock is told of already. */
static bool is_told(const BnPlayFindings *findings, const BnPlayFinding *other) {
    for (int i = 0; i < findings->count; i++) {
        const BnPlayFinding *own = findings->at[i];
        if (own->code == BN_CODE_SOFTLOCK && other->code == BN_CODE_TRAP &&
            bn_length3(bn_sub3(own->at, other->at)) == 0) {
            findings->at[i]->variants |= other->variants;
            return true;
        }
    }
    return false;
}

/* What the variants share. The first that wins gives the plan, which the others try first. */
typedef struct Judging {
    BnPlayVerdict *verdict;
    const BnSurvey *survey;
    BnPlan plan; /* its level is NULL until there is one */
    BnEffort effort;
    BnVec3 start;
    BnPositions softlocks; /* of the plan's variant */
    int64_t max_work;      /* for softlocks */
} Judging;

static void check_softlocks(Judging *judging, Attempt *attempt) {
    const BnPlayer *player = &attempt->player;
    bool has_plan = judging->plan.level == player->level;
    const BnStep *own = judging->plan.steps.at[judging->plan.steps.count - 1];
    if (has_plan) judging->max_work = player->worlds->work + WORK_FOR_SOFTLOCKS;
    if (!has_plan) {
        BnPositions ends = player->worlds->work < judging->max_work
                               ? bn_replay(player, judging->plan.level, own)
                               : (BnPositions){0};
        own = ends.count ? ends.at->last : NULL;
    }
    BnSoftlocks softlocks = bn_find_softlocks(&(BnSoftlockQuery){player,
                                                                 &attempt->judge,
                                                                 &judging->plan,
                                                                 {own, attempt->won.last},
                                                                 judging->plan.level,
                                                                 judging->softlocks,
                                                                 judging->max_work});
    attempt->verdict.is_exhaustive = softlocks.is_exhaustive;
    if (has_plan) judging->softlocks = softlocks.found;
    for (const BnPosition *lost = softlocks.found.at;
         lost < softlocks.found.at + softlocks.found.count; lost++)
        if (!find_doubt(player, lost))
            report_softlock(attempt, lost, judging->survey, &judging->verdict->findings);
}

/* Follows another variant's plan as far as it holds, and searches on until it does again. */
static bool wins_by_plan(const BnPlayer *player, const BnPlan *plan) {
    BnPlanCheck check = bn_follow_plan(player, plan, (BnPlanCheck){0, player->first_state}, -1);
    if (check.step == plan->steps.count) return bn_state_is_finished(player->level, check.state);
    BnSolver solver = bn_solver_new(player, WORK_AT_LESS_EFFORT);
    solver.plan = plan;
    BnVec3 at = check.step ? plan->steps.at[check.step]->before.at.at : player->start;
    return bn_solve(&solver, bn_position_in(player, check.state, at, NULL)) == BN_OUTCOME_WON;
}

static Attempt attempt_in(Judging *judging, const BnPlayer *player) {
    Attempt attempt = prepare(player);
    attempt.player.effort = judging->effort;
    if (judging->plan.level && bn_length3(bn_sub3(player->start, judging->start)) == 0 &&
        wins_by_plan(&attempt.player, &judging->plan)) {
        attempt.verdict.price = judging->effort == BN_EFFORT_PRICED ? BN_PRICE_SLIME : 0;
        return attempt;
    }
    attempt = search(attempt);
    if (judging->plan.level || attempt.verdict.finishable != BN_FINISHABLE_YES) return attempt;
    BnPosition end = shortened(&attempt.player, attempt.won);
    if (!judging->verdict->variants.count)
        judging->verdict->steps = steps_to(&attempt.player, &end);
    judging->plan = bn_plan_of(&attempt.player, end.last);
    judging->effort = attempt.player.effort;
    judging->start = player->start;
    return attempt;
}

static void add_variant(Judging *judging, const BnPlayer *player) {
    BnPlayVerdict *verdict = judging->verdict;
    Attempt attempt = attempt_in(judging, player);
    bool wins = attempt.verdict.finishable == BN_FINISHABLE_YES;
    if (judging->survey && wins && judging->plan.steps.count &&
        bn_variant_has_end(attempt.verdict.variant))
        check_softlocks(judging, &attempt);
    if (!wins) report_outcome(&attempt, &verdict->findings);
    if (attempt.verdict.finishable > verdict->finishable) {
        verdict->finishable = attempt.verdict.finishable;
        verdict->reason = attempt.verdict.reason;
    }
    BN_PUSH(&player->context->arena, verdict->variants, attempt.verdict);
}

BnPlayVerdict *bn_play(BnPlayers *players, const BnSurvey *survey) {
    BnPlayContext *context = players->context;
    BnPlayVerdict *verdict = BN_NEW0(&context->arena, BnPlayVerdict, 1);
    BnVariants of_mode =
        players->variants & bn_variants_of(bn_variant_mode(players->chief), BN_SKILL_ANY);
    int variants[BN_N_VARIANTS], count = bn_list_variants(players, of_mode, variants);
    Judging judging = {verdict, survey, .max_work = 0};
    for (int i = 0; i < count; i++) add_variant(&judging, bn_player_in(players, variants[i]));
    for (int i = 0; i < verdict->steps.count; i++) verdict->seconds += verdict->steps.at[i].seconds;
    for (int i = 0; survey && i < survey->findings.count; i++)
        if (!is_told(&verdict->findings, survey->findings.at[i]))
            BN_PUSH(&context->arena, verdict->findings, survey->findings.at[i]);
    bn_settle_findings(context, &verdict->findings);
    return verdict;
}

char *bn_verdict_summary(const BnPlayVerdict *verdict) {
    static const char *const answers[] = {"yes", "not known", "no"};
    BnVariants of_answer[G_N_ELEMENTS(answers)] = {0}, all = 0;
    unsigned price = 0;
    for (const BnVariantVerdict *own = verdict->variants.at;
         own < verdict->variants.at + verdict->variants.count; own++) {
        of_answer[own->finishable] |= 1U << own->variant;
        all |= 1U << own->variant;
        price |= own->price;
    }
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
        if (!of_answer[i]) continue;
        g_autofree char *where = bn_variants_text(of_answer[i], all);
        g_string_append_printf(text, "%s%s%s%s", text->len ? "; " : "", answers[i],
                               where ? " " : "", where ? where : "");
        if (i == BN_FINISHABLE_YES && price)
            g_string_append_printf(text, ", but only %s", bn_price_text(price));
    }
    if (verdict->finishable == BN_FINISHABLE_UNKNOWN)
        g_string_append_printf(text, ": %s", verdict->reason);
    return g_string_free(text, FALSE);
}
