/* Lists and draws the playtest's findings. A location's tag is its index among them. */
#include "ui/pages/finding_page.h"

#include "map/read/instances.h"
#include "plugin/report/wording.h"
#include "ui/model/play_query.h"
#include "ui/overlay/navmesh_layers.h"
#include "ui/overlay/routes.h"
#include "ui/overlay/steps.h"
#include "ui/widgets/common.h"

enum { START_DOT = 15, GOAL_DOT = 7, WAY_IN_WIDTH = 3 }; /* pixels */

static const BnPlayFinding *finding_of(const BnPlayQuery *answer, const BnListedLocation *chosen) {
    return chosen ? answer->verdict->findings.at[chosen->tag] : NULL;
}

/* ---- The list ---- */

/* "No key, in single play". */
static char *title_of(const BnPlayFinding *finding) {
    g_autofree char *where = bn_variants_text(finding->variants, BN_ALL_VARIANTS);
    g_autofree char *code = g_strdelimit(g_strdup(bn_play_code_name(finding->code)), "-", ' ');
    return g_strdup_printf("%c%s, %s%s", g_ascii_toupper(*code), code + 1,
                           where ? where : "in every mode",
                           finding->is_intended ? " (intended)" : "");
}

static void list_findings(const BnPlayFindings *findings, bool warnings, BnLocationList *list) {
    for (int i = 0; i < findings->count; i++) {
        const BnPlayFinding *finding = findings->at[i];
        if (finding->is_warning != warnings) continue;
        g_autofree char *title = title_of(finding);
        BnListedLocation location = bn_listed_point(
            finding->at, warnings ? BN_SWATCH_BLOCKED : BN_SWATCH_TIGHT, title, finding->message);
        if (finding->blocker.reason)
            location.bounds = bn_box_with(location.bounds, finding->blocker.at);
        location.tag = i;
        bn_location_list_add(list, location);
    }
}

static char *describe(const void *data, BnLocationList *list) {
    static const char *const kinds[] = {
        [BN_GOAL_ITEM] = "Items", [BN_GOAL_MONSTER] = "Monsters", [BN_GOAL_EXIT] = "Exits"};
    const BnPlayQuery *answer = data;
    if (answer->why_unplayed) return g_strdup(answer->why_unplayed);
    const BnPlayFindings *findings = &answer->verdict->findings;
    int n_warnings = bn_count_warnings(findings);
    bn_location_list_add_heading(list, "To mend");
    list_findings(findings, true, list);
    g_autofree char *notes = g_strdup_printf("Notes (%d)", findings->count - n_warnings);
    if (findings->count > n_warnings && bn_location_list_add_fold(list, notes))
        list_findings(findings, false, list);

    GString *text = g_string_new(n_warnings ? "" : "There is nothing to mend. ");
    g_string_append_printf(text, "Dark ground is what %s cannot reach from the start.",
                           answer->player->name);
    for (int kind = 0; kind < BN_N_GOAL_KINDS; kind++) {
        BnGoalTally tally = bn_survey_tally(answer->survey, (BnGoalKind)kind);
        if (tally.all)
            g_string_append_printf(text, "\n%s: %d of %d reached", kinds[kind], tally.reached,
                                   tally.all);
    }
    return g_string_free(text, FALSE);
}

static void add_entities(const void *data, const BnListedLocation *chosen, GPtrArray *entities) {
    const BnPlayFinding *finding = finding_of(data, chosen);
    for (int i = 0; i < finding->entities.count; i++)
        g_ptr_array_add(entities, (void *)finding->entities.at[i]);
}

/* ---- The overlay ---- */

static void draw_survey(BnDrawList *draw_list, const BnSurvey *survey) {
    const BnReachSummary *summary = bn_reach_summary(survey->reach);
    if (!summary->has_start) return;
    for (int i = 0; i < survey->goals.count; i++)
        if (survey->goals.at[i].goal.reachable)
            bn_draw_dot(draw_list, BN_SWATCH_GOOD, GOAL_DOT, survey->goals.at[i].goal.at);
    bn_draw_dot(draw_list, BN_SWATCH_GOOD, START_DOT, summary->start);
    bn_draw_caption(draw_list, BN_SWATCH_GOOD, summary->start, "Start");
}

static void draw_way_in(BnDrawList *draw_list, const BnSurvey *survey, BnVec3 at) {
    for (int i = 0; i < survey->traps.count; i++) {
        const BnTrap *trap = &survey->traps.at[i].trap;
        if (bn_length3(bn_sub3(trap->at, at)) == 0)
            bn_draw_link(draw_list, &trap->way_in, bn_link_swatch(trap->way_in.kind), WAY_IN_WIDTH);
    }
}

static void draw(const void *data, const BnReportView *view, BnDrawList *draw_list) {
    const BnPlayQuery *answer = data;
    if (answer->why_unplayed) return;
    draw_survey(draw_list, answer->survey);
    const BnPlayFinding *finding = finding_of(answer, view->chosen);
    if (!finding) return;
    if (finding->blocker.reason) {
        g_autofree char *why = bn_blocker_text(&finding->blocker, answer->player->name);
        bn_draw_blocker(draw_list, &finding->blocker, why);
    }
    draw_way_in(draw_list, answer->survey, finding->at);
    bn_draw_steps(draw_list, &finding->steps, -1);
}

/* ---- Marking ---- */

/* What is shown in the chosen finding's row. The page owns it. */
typedef struct Marker {
    const BnHostConnection *editor;
    BnReportPage *page;
    GtkButton *button;
    GtkLabel *note;
} Marker;

static const BnPlayQuery *answer_of(const Marker *marker) {
    return bn_background_query_answer(bn_report_page_query(marker->page));
}

static const BnPlayFinding *chosen_finding(const Marker *marker) {
    return finding_of(answer_of(marker),
                      bn_location_list_chosen(bn_report_page_list(marker->page)));
}

/* A read-only window can only say which key to add in the other editor. */
static void show_marker(Marker *marker) {
    const BnPlayFinding *finding = chosen_finding(marker);
    if (!finding) return;
    gtk_button_set_label(marker->button, finding->is_intended ? "Remove Mark" : "Mark as Intended");
    g_autofree char *advice =
        g_strdup_printf("%s the worldspawn key " BN_INTENDED_PREFIX "%s",
                        finding->is_intended ? "Marked by" : "If it is intended, add", finding->id);
    bn_label_show(marker->note, bn_host_is_read_only(marker->editor) ? advice : NULL);
}

static void toggle_mark(Marker *marker) {
    const BnPlayFinding *finding = chosen_finding(marker);
    const BnBuildJob *job = answer_of(marker)->query.job;
    BnItem world = {bn_entity_index_in_file(job->map, job->map->world), -1};
    g_autofree char *name = g_strconcat(BN_INTENDED_PREFIX, finding->id, NULL);
    BnEntityKey key = {name, finding->is_intended ? NULL : bn_play_code_name(finding->code)};
    const char *label = key.value ? "Mark as intended" : "Remove the mark";
    BnWhy why;
    if (!marker->editor->edit->set_key(marker->editor->host, label, job->snapshot, &world, 1, key,
                                       &why))
        bn_label_show(marker->note, why.text);
}

static void add_marker(BnReportPage *page, const BnHostConnection *editor) {
    Marker *marker = g_new(Marker, 1);
    *marker = (Marker){editor, page, GTK_BUTTON(gtk_button_new()),
                       GTK_LABEL(bn_wrapping_label_new("", NULL))};
    g_object_set_data_full(G_OBJECT(page), "marker", marker, g_free);
    g_object_set(marker->button, "halign", GTK_ALIGN_START, "visible",
                 !bn_host_is_read_only(editor), "tooltip-text",
                 "An intended finding is a note until its cause changes", NULL);
    gtk_label_set_selectable(marker->note, TRUE);
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "margin-top",
                               4, "margin-bottom", 2, NULL);
    gtk_box_append(box, GTK_WIDGET(marker->button));
    gtk_box_append(box, GTK_WIDGET(marker->note));
    BnLocationList *list = bn_report_page_list(page);
    bn_location_list_set_actions(list, GTK_WIDGET(box));
    g_signal_connect_swapped(marker->button, "clicked", G_CALLBACK(toggle_mark), marker);
    g_signal_connect_swapped(list, "actions-shown", G_CALLBACK(show_marker), marker);
}

BnReportPage *bn_finding_page_new(BnViewState *view_state, BnBackgroundQuery *play) {
    static const BnReportKind kind = {
        .name = "The findings", .describe = describe, .draw = draw, .add_entities = add_entities};
    BnReportPage *page = bn_report_page_new(view_state, &kind, play);
    add_marker(page, &view_state->navigation->editor);
    return page;
}
