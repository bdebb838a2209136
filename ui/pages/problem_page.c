/* Lists the problems, and reveals the one that is clicked. A location's tag is its index among
 * them. The layout is in problem_page.ui. */
#include "ui/pages/problem_page.h"

#include "map/read/instances.h"
#include "ui/model/words.h"
#include "ui/widgets/common.h"
#include "ui/widgets/location_list.h"
#include "ui/widgets/problem_count.h"
#include "ui/widgets/promise_list.h"
#include "ui/widgets/query_status.h"
#include "ui/widgets/warning_row.h"

struct _BnProblemPage {
    GtkBox parent;
    BnProblems *problems;
    BnRouteTest *test;
    BnLocationList *list;
    GtkBox *content;
    GtkLabel *figures;
    GtkButton *build;
    GtkWidget *all_clear;
    /* In the chosen problem's row. */
    GtkBox *places;
    GtkButton *mark;
    GtkLabel *note;
};

G_DEFINE_FINAL_TYPE(BnProblemPage, bn_problem_page, GTK_TYPE_BOX)

static BnNavigation *navigation_of(const BnProblemPage *self) {
    return self->problems->view_state->navigation;
}

static const BnPlayQuery *played(const BnProblemPage *self) {
    return self->problems->played;
}

static const BnProblem *chosen_problem(const BnProblemPage *self) {
    const BnListedLocation *chosen = bn_location_list_chosen(self->list);
    return chosen ? bn_problem_at(self->problems, chosen->tag) : NULL;
}

/* ---- The chosen problem ---- */

/* A read-only window can only say which key to add in the other editor. */
static void show_mark(BnProblemPage *self, const BnPlayFinding *finding) {
    bool is_read_only = bn_host_is_read_only(&navigation_of(self)->editor);
    gtk_widget_set_visible(GTK_WIDGET(self->mark), finding && !is_read_only);
    bn_label_show(self->note, NULL);
    if (!finding) return;
    gtk_button_set_label(self->mark, finding->is_intended ? "Remove Mark" : "Mark as Intended");
    g_autofree char *advice =
        g_strdup_printf("%s the worldspawn key " BN_INTENDED_PREFIX "%s",
                        finding->is_intended ? "Marked by" : "If it is intended, add", finding->id);
    if (is_read_only) bn_label_show(self->note, advice);
}

static void show_chosen(BnProblemPage *self) {
    const BnProblem *problem = chosen_problem(self);
    show_mark(self, problem ? problem->finding : NULL);
    bn_warning_rows_show(self->places, problem ? problem->warning : NULL,
                         self->problems->view_state);
    bool is_shown = problem && gtk_widget_get_mapped(GTK_WIDGET(self));
    bn_problems_choose(self->problems, is_shown ? bn_location_list_chosen(self->list)->tag : -1);
}

static void toggle_mark(BnProblemPage *self) {
    const BnHostConnection *editor = &navigation_of(self)->editor;
    const BnPlayFinding *finding = chosen_problem(self)->finding;
    const BnBuildJob *job = played(self)->query.job;
    BnItem world = {bn_entity_index_in_file(job->map, job->map->world), -1};
    g_autofree char *name = g_strconcat(BN_INTENDED_PREFIX, finding->id, NULL);
    BnEntityKey key = {name, finding->is_intended ? NULL : bn_play_code_name(finding->code)};
    const char *label = key.value ? "Mark as intended" : "Remove the mark";
    BnWhy why;
    if (!editor->edit->set_key(editor->host, label, job->snapshot, &world, 1, key, &why))
        bn_label_show(self->note, why.text);
}

static void reveal_finding(BnProblemPage *self, const BnPlayFinding *finding) {
    BnBox bounds = {finding->at, finding->at};
    if (finding->blocker.reason) bounds = bn_box_with(bounds, bn_blocker_place(&finding->blocker));
    bn_navigation_select(navigation_of(self), played(self)->query.job, finding->entities.at,
                         finding->entities.count);
    bn_view_state_go_to(self->problems->view_state, bounds);
}

static void on_chosen(BnProblemPage *self) {
    show_chosen(self);
    const BnProblem *problem = chosen_problem(self);
    if (problem->finding)
        reveal_finding(self, problem->finding);
    else if (problem->promise)
        bn_reveal_promise(self->test, problem->promise);
    else
        bn_reveal_warning(self->problems->view_state, problem->warning);
}

static GtkWidget *actions_new(BnProblemPage *self) {
    self->places = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    self->mark = g_object_new(GTK_TYPE_BUTTON, "halign", GTK_ALIGN_START, "margin-top", 6,
                              "tooltip-text", "It becomes a note, until its cause changes", NULL);
    self->note = GTK_LABEL(bn_wrapping_label_new("", "caption"));
    g_object_set(self->note, "selectable", TRUE, "margin-top", 6, NULL);
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_box_append(box, GTK_WIDGET(self->places));
    gtk_box_append(box, GTK_WIDGET(self->mark));
    gtk_box_append(box, GTK_WIDGET(self->note));
    bn_signal_connect(self->mark, "clicked", toggle_mark, self);
    return GTK_WIDGET(box);
}

/* ---- The list ---- */

static void list_problems(BnProblemPage *self, int first, int end) {
    for (int i = first; i < end; i++) {
        const BnProblem *problem = bn_problem_at(self->problems, i);
        bn_location_list_add(self->list,
                             (BnListedLocation){.swatch.label = problem->title,
                                                .detail = problem->detail,
                                                .key = problem->key,
                                                .tooltip = problem->code,
                                                .icon = bn_severity_icon(problem->severity),
                                                .bounds = BN_BOX_EMPTY,
                                                .tag = i});
    }
}

static void on_changed(BnProblemPage *self) {
    const BnProblems *problems = self->problems;
    int count = (int)problems->all->len;
    g_autofree char *notes = g_strdup_printf("Notes (%d)", count - problems->n_warnings);
    bn_location_list_begin(self->list);
    list_problems(self, 0, problems->n_warnings);
    if (count > problems->n_warnings && bn_location_list_add_fold(self->list, notes))
        list_problems(self, problems->n_warnings, count);
    bn_location_list_end(self->list);
    show_chosen(self);
    gtk_widget_set_visible(self->all_clear, played(self) && problems->n_warnings == 0);
}

/* ---- The build ---- */

static void describe_build(GString *text, const BnBuildJob *job) {
    g_string_append_printf(text, "Checked as a map for the game “%s”.", bn_game_name(job->game));
    if (job->build->n_props)
        g_string_append_printf(text, "\nProps with no role: %d of %d.",
                               job->build->n_unmarked_props, job->build->n_props);
}

static void show_statistics(GtkLabel *label, const BnBuildJob *job) {
    const BnGroundSummary *summary = job ? bn_ground_summary(job->build->ground) : NULL;
    g_autofree char *text =
        summary ? g_strdup_printf("Patches: %zu. Tiles measured by the last build: %d of %d.",
                                  summary->n_patches, summary->tiles_built,
                                  summary->tiles_built + summary->tiles_cached)
                : NULL;
    gtk_widget_set_tooltip_text(GTK_WIDGET(label), text);
}

static void on_status_changed(BnProblemPage *self) {
    const BnNavigation *navigation = navigation_of(self);
    const BnPlayQuery *answer = played(self);
    g_autoptr(GString) text = g_string_new(NULL);
    if (answer && answer->why_unplayed) g_string_printf(text, "%s\n", answer->why_unplayed);
    if (navigation->latest)
        describe_build(text, navigation->latest);
    else
        g_string_append(text, navigation->running || navigation->finishing
                                  ? "Measuring the ground…"
                                  : "Nothing is measured.");
    bn_label_show(self->figures, text->str);
    show_statistics(self->figures, navigation->latest);
    gtk_button_set_label(self->build, navigation->is_slow ? "Cancel" : "Build Again");
}

static void on_build_or_cancel(BnProblemPage *self) {
    BnNavigation *navigation = navigation_of(self);
    if (navigation->is_slow)
        bn_navigation_cancel(navigation);
    else
        bn_navigation_reload(navigation);
}

/* ---- The widget ---- */

BnProblemPage *bn_problem_page_new(BnProblems *problems, BnRouteTest *test) {
    BnProblemPage *self = g_object_new(BN_TYPE_PROBLEM_PAGE, NULL);
    self->problems = problems;
    self->test = test;
    self->list = bn_location_list_new(problems->view_state, "The problems, worst first");
    bn_location_list_set_actions(self->list, actions_new(self));
    gtk_box_append(self->content, bn_query_status_new(problems->play));
    gtk_box_append(self->content, GTK_WIDGET(self->list));
    bn_signal_connect(problems, "changed", on_changed, self);
    bn_signal_connect(problems, "changed", on_status_changed, self);
    bn_signal_connect(self->list, "folded", on_changed, self);
    bn_signal_connect(self->list, "chosen", on_chosen, self);
    bn_signal_connect(navigation_of(self), "status-changed", on_status_changed, self);
    bn_widget_connect_mapped(self, G_CALLBACK(show_chosen), self);
    on_changed(self);
    on_status_changed(self);
    return self;
}

static void bn_problem_page_init(BnProblemPage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

static void bn_problem_page_class_init(BnProblemPageClass *klass) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget, "/brushnav/ui/pages/problem_page.ui");
    gtk_widget_class_bind_template_child(widget, BnProblemPage, all_clear);
    gtk_widget_class_bind_template_child(widget, BnProblemPage, content);
    gtk_widget_class_bind_template_child(widget, BnProblemPage, figures);
    gtk_widget_class_bind_template_child(widget, BnProblemPage, build);
    gtk_widget_class_bind_template_callback(widget, on_build_or_cancel);
}
