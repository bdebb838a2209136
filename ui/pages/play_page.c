/* Lists the steps of the walkthrough and of each softlock, and draws those that the chosen step is
 * among. A location's tag counts the steps of all of them, in that order. */
#include "ui/pages/play_page.h"

#include "ui/model/play_query.h"
#include "ui/model/words.h"
#include "ui/overlay/steps.h"

typedef struct ChosenStep {
    const BnPlaySteps *steps;
    int index; /* -1 for none */
} ChosenStep;

static ChosenStep find_step(const BnPlayVerdict *verdict, const BnListedLocation *chosen) {
    ChosenStep step = {&verdict->steps, chosen ? chosen->tag : -1};
    for (int i = 0; step.index >= step.steps->count; i++)
        step = (ChosenStep){&verdict->findings.at[i]->steps, step.index - step.steps->count};
    return step;
}

/* ---- The list ---- */

static void list_steps(BnLocationList *list, const BnPlaySteps *steps, BnSwatch swatch, int *tag) {
    double seconds = 0;
    for (int i = 0; i < steps->count; i++) {
        const BnPlayStep *step = &steps->at[i];
        seconds += step->seconds;
        g_autofree char *deed = bn_rounded_text(step->text);
        g_autofree char *title = g_strdup_printf("%d. %s", i + 1, deed);
        g_autofree char *detail =
            g_strdup_printf("takes %.1f s, at %.1f s", step->seconds, seconds);
        BnListedLocation location = bn_listed_point(step->at, swatch, title, detail);
        location.bounds = bn_step_bounds(step);
        location.has_no_dot = true; /* only one list of steps is drawn at a time */
        location.tag = (*tag)++;
        bn_location_list_add(list, location);
    }
}

static void list_softlock(BnLocationList *list, const BnPlayFinding *finding, BnVariants among,
                          int *tag) {
    g_autofree char *exact = bn_finding_text(finding, among), *text = bn_rounded_text(exact);
    bn_location_list_add_heading(list, finding->is_intended  ? "Softlock (intended)"
                                       : finding->is_warning ? "Softlock"
                                                             : "Softlock (a note)");
    bn_location_list_add_text(list, text);
    list_steps(list, &finding->steps, finding->is_warning ? BN_SWATCH_BLOCKED : BN_SWATCH_TIGHT,
               tag);
}

static bool end_alike(const BnVariantVerdict *a, const BnVariantVerdict *b) {
    bool has_end = bn_variant_has_end(a->variant);
    return has_end == bn_variant_has_end(b->variant) && a->price == b->price &&
           (!has_end || a->finishable == b->finishable);
}

static void describe_outcome(GString *text, const BnVariantVerdict *own, BnVariants variants) {
    static const char *const answers[] = {[BN_FINISHABLE_YES] = "it can be finished",
                                          [BN_FINISHABLE_UNKNOWN] = "it is not known",
                                          [BN_FINISHABLE_NO] = "it cannot be finished"};
    g_autofree char *named = bn_variants_text(variants, BN_ALL_VARIANTS);
    const char *where = named ? named : "in every mode";
    g_string_append_printf(
        text, "%s%c%s %s", text->len ? "\n" : "", g_ascii_toupper(*where), where + 1,
        bn_variant_has_end(own->variant) ? answers[own->finishable] : "it needs no exit");
    if (own->price) g_string_append_printf(text, ", but only %s", bn_price_text(own->price));
    g_string_append_c(text, '.');
}

/* One sentence for all the variants that end alike. */
static void describe_outcomes(GString *text, const BnPlayVerdict *verdict) {
    const BnVariantVerdict *all = verdict->variants.at;
    BnVariants told = 0;
    for (int i = 0; i < verdict->variants.count; i++) {
        if (told >> all[i].variant & 1) continue;
        BnVariants alike = 0;
        for (int j = i; j < verdict->variants.count; j++)
            if (end_alike(&all[i], &all[j])) alike |= 1U << all[j].variant;
        describe_outcome(text, &all[i], alike);
        told |= alike;
    }
    if (!verdict->reason || !bn_variant_has_end(all->variant)) return;
    g_autofree char *reason = bn_rounded_text(verdict->reason);
    g_string_append_printf(text, "\nWhy: %s.", reason);
}

static char *summary_of(const BnPlayQuery *answer) {
    static const char *const kinds[] = {
        [BN_GOAL_ITEM] = "Items", [BN_GOAL_MONSTER] = "Monsters", [BN_GOAL_EXIT] = "Exits"};
    GString *text = g_string_new(NULL);
    describe_outcomes(text, answer->verdict);
    for (int kind = 0; kind < BN_N_GOAL_KINDS; kind++) {
        BnGoalTally tally = bn_survey_tally(answer->survey, (BnGoalKind)kind);
        if (tally.all)
            g_string_append_printf(text, "\n%s: %d of %d reached", kinds[kind], tally.reached,
                                   tally.all);
    }
    return g_string_free(text, FALSE);
}

static char *describe(const void *data, const BnViewState *view_state G_GNUC_UNUSED,
                      BnLocationList *list) {
    const BnPlayQuery *answer = data;
    if (answer->why_unplayed) return g_strdup(answer->why_unplayed);
    const BnPlayVerdict *verdict = answer->verdict;
    g_autofree char *where = bn_variants_text(1U << verdict->variants.at->variant, BN_ALL_VARIANTS);
    g_autofree char *heading = g_strdup_printf("Walkthrough for %s %s: %.0f\u00a0s",
                                               answer->player->name, where, verdict->seconds);
    int tag = 0;
    bn_location_list_add_heading(list, heading);
    list_steps(list, &verdict->steps, BN_SWATCH_PLAIN, &tag);
    for (int i = 0; i < verdict->findings.count; i++)
        if (verdict->findings.at[i]->steps.count)
            list_softlock(list, verdict->findings.at[i], bn_playtest_variants(answer->playtest),
                          &tag);
    return summary_of(answer);
}

static const BnEntity *entity_of(const void *data, const BnListedLocation *chosen) {
    ChosenStep step = find_step(((const BnPlayQuery *)data)->verdict, chosen);
    return step.steps->at[step.index].entity;
}

/* ---- The overlay ---- */

static void draw(const void *data, const BnReportView *view, BnDrawList *draw_list) {
    const BnPlayQuery *answer = data;
    if (answer->why_unplayed) return;
    ChosenStep step = find_step(answer->verdict, view->chosen);
    bn_draw_steps(draw_list, step.steps, step.index);
}

BnReportPage *bn_play_page_new(BnViewState *view_state, BnBackgroundQuery *play) {
    static const BnReportKind kind = {
        .name = "The steps", .describe = describe, .draw = draw, .entity_of = entity_of};
    return bn_report_page_new(view_state, &kind, play);
}
