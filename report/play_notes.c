/* Collects the notes of the playtest: its findings, the steps of the walkthrough and of each
 * softlock, the starts that are timed, and what each other player's profile cannot reach. */
#include "report/report_private.h"

/* ---- Findings ---- */

/* Entities that are out of reach get dots, so their mark is at what cuts them off. */
static BnVec3 marked_point(const BnPlayFinding *finding) {
    BnReason reason = finding->blocker.reason;
    bool is_cut_off = finding->code == BN_CODE_UNREACHABLE && reason && reason != BN_REASON_APART;
    return is_cut_off ? finding->blocker.at : finding->at;
}

static void note_finding(BnNoteList *list, const BnPlayFinding *finding) {
    BnNote *note = bn_add_note(list, finding->is_warning ? BN_SEVERITY_BAD : BN_SEVERITY_PLAIN,
                               marked_point(finding), g_strdup(finding->message));
    g_autofree char *where = bn_variants_text(finding->variants, BN_ALL_VARIANTS);
    note->aside =
        g_strdup_printf("%s %s%s · %s", bn_play_code_name(finding->code), finding->id,
                        finding->is_intended ? ", intended" : "", where ? where : "in every mode");
    for (int i = 0; i < finding->entities.count; i++)
        g_ptr_array_add(note->entities, (void *)finding->entities.at[i]);
}

static bool has_id(const BnPlayFindings *findings, const char *id) {
    for (int i = 0; findings && i < findings->count; i++)
        if (g_str_equal(findings->at[i]->id, id)) return true;
    return false;
}

/* Leaves out those that are `told` already, which may be NULL. */
static void note_findings(GPtrArray *lists, const BnPlayFindings *findings,
                          const BnPlayFindings *told) {
    BnNoteList *warnings = bn_add_note_list(lists, "To mend");
    BnNoteList *notes = bn_add_note_list(lists, "Notes");
    notes->n_unfolded = 0;
    for (int i = 0; i < findings->count; i++)
        if (!has_id(told, findings->at[i]->id))
            note_finding(findings->at[i]->is_warning ? warnings : notes, findings->at[i]);
}

/* ---- Steps ---- */

static void note_steps(GPtrArray *lists, const BnPlaySteps *steps, const char *scope) {
    BnNoteList *list = bn_add_note_list(lists, "");
    list->n_unfolded = BN_MAX_NOTES;
    double seconds = 0;
    for (const BnPlayStep *step = steps->at; step < steps->at + steps->count; step++) {
        BnNote *note = bn_add_note(list, BN_SEVERITY_STEP, step->at, g_strdup(step->text));
        seconds += step->seconds;
        note->line = step->entity ? step->entity->line : 0;
        note->aside = g_strdup_printf("takes %.1f s, at %.1f s", step->seconds, seconds);
        if (step->route->found) bn_note_add_route(note, step->route);
    }
    bn_label_notes(lists, scope, "");
}

static void note_softlocks(GArray *softlocks, const BnPlayFindings *findings) {
    for (int i = 0; i < findings->count && softlocks->len < BN_MAX_NOTES; i++) {
        if (!findings->at[i]->steps.count) continue;
        BnSoftlockReport softlock = {findings->at[i], bn_note_lists_new()};
        g_autofree char *scope = g_strdup_printf("L%u-", softlocks->len + 1);
        note_steps(softlock.steps, &softlock.finding->steps, scope);
        g_array_append_val(softlocks, softlock);
    }
}

/* Deathmatch has no stages unless something has to be opened. */
static bool find_stages(BnReport *report, GError **error) {
    bn_report_begin_phase(report, "Finding the stages");
    const BnReportInput *input = report->input;
    const BnBands *stages = bn_playtest_stages(input->playtest, error);
    int least = bn_variant_has_end(input->verdict->variants.at->variant) ? 1 : 2;
    if (stages && bn_unreached_band(stages) >= 1) report->reach = stages;
    if (stages && bn_unreached_band(stages) >= least) report->stages = stages;
    return stages != NULL;
}

/* ---- Times ---- */

static void note_starts(GPtrArray *lists, const BnTimedEnds *starts) {
    BnNoteList *list = bn_add_note_list(lists, "Starts");
    for (const BnTimedEnd *own = starts->at; own < starts->at + starts->count; own++) {
        BnNote *note = bn_add_note(list, BN_SEVERITY_STEP, own->entity->origin,
                                   bn_text_to_utf8(own->entity->classname));
        note->line = own->entity->line;
        note->aside = own->team ? bn_text_to_utf8(own->team) : NULL;
    }
    bn_label_notes(lists, "", "T");
}

static bool find_times(BnReport *report, GError **error) {
    bn_report_begin_phase(report, "Timing");
    const BnReportInput *input = report->input;
    if (bn_variant_has_end(input->verdict->variants.at->variant)) return true;
    const BnTimes *times = bn_playtest_times(input->playtest, error);
    if (times && times->pickups.count) {
        report->times = times;
        note_starts(report->starts, &times->starts);
    }
    return times != NULL;
}

/* ---- Agents ---- */

static void take_figures(BnAgentReport *agent, const BnSurvey *survey) {
    const BnReachSummary *summary = bn_reach_summary(survey->reach);
    agent->is_surveyed = true;
    agent->has_start = summary->has_start;
    agent->start = summary->start;
    agent->n_traps = survey->traps.count;
    agent->n_near_misses = summary->n_near_misses;
    for (int kind = 0; kind < BN_N_GOAL_KINDS; kind++)
        agent->tallies[kind] = bn_survey_tally(survey, (BnGoalKind)kind);
}

BnPlaytest *bn_report_new_playtest(const BnReportInput *input, const BnAgent *agent,
                                   GError **error) {
    return bn_playtest_new(&(BnPlayInput){input->map, input->game, input->settings, agent,
                                          input->models, input->cancel},
                           error);
}

static bool survey_agent(const BnReport *report, BnAgentReport *agent, GError **error) {
    bn_report_begin_phase(report, "Finding what is in reach");
    const BnReportInput *input = report->input;
    bool plays = agent->agent == input->player;
    if (!plays && bn_profile_is_monster(&agent->agent->profile)) return true;
    g_autoptr(BnPlaytest) own = plays ? NULL : bn_report_new_playtest(input, agent->agent, error);
    const BnSurvey *survey =
        plays || own ? bn_playtest_survey(plays ? input->playtest : own, NULL, error) : NULL;
    if (!survey) return false;
    take_figures(agent, survey);
    if (plays) return true;
    note_findings(agent->lists, &survey->findings, &input->verdict->findings);
    g_autofree char *scope = g_strdup_printf("a%d-", agent->number);
    bn_label_notes(agent->lists, scope, "R");
    return true;
}

static bool find_landmarks(BnReport *report, GError **error) {
    BnPlaytest *playtest = report->input->playtest;
    if (!playtest)
        playtest = report->own_playtest =
            bn_report_new_playtest(report->input, report->input->player, error);
    report->landmarks = playtest ? bn_playtest_landmarks(playtest, error) : NULL;
    return report->landmarks != NULL;
}

bool bn_report_note_play(BnReport *report, GError **error) {
    if (!find_landmarks(report, error)) return false;
    const BnPlayVerdict *verdict = report->input->verdict;
    if (!verdict) return true;
    note_findings(report->findings, &verdict->findings, NULL);
    bn_label_notes(report->findings, "", "F");
    note_steps(report->walkthrough, &verdict->steps, "S");
    note_softlocks(report->softlocks, &verdict->findings);
    for (unsigned i = 0; i < report->agents->len; i++)
        if (!survey_agent(report, report->agents->pdata[i], error)) return false;
    return find_stages(report, error) && find_times(report, error);
}
