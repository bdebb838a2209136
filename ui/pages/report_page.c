/* Runs a BnReportKind's query while the page is mapped, and passes each answer to its callbacks. */
#include "ui/pages/report_page.h"

#include "ui/widgets/common.h"

struct _BnReportPage {
    GtkBox parent;
    BnViewState *view_state;
    const BnReportKind *kind;
    BnQueryKind while_shown;
    BnBackgroundQuery *background_query;
    GtkLabel *summary;
    BnLocationList *list;
    bool
        has_drawn; /* all pages share one overlay, so a page clears it only if it has drawn there */
};

G_DEFINE_FINAL_TYPE(BnReportPage, bn_report_page, GTK_TYPE_BOX)

static bool prepare_if_shown(void *query, void *owner) {
    const BnReportPage *self = owner;
    const BnQueryKind *kind = &self->kind->background_query;
    return gtk_widget_get_mapped(owner) &&
           (!kind->prepare || kind->prepare(query, self->view_state));
}

static void draw(BnReportPage *self) {
    const void *answer = bn_background_query_answer(self->background_query);
    if (!answer && !self->has_drawn) return;
    g_auto(BnDrawList) draw_list = bn_draw_list_new();
    if (answer) self->kind->draw(answer, self->view_state, &draw_list);
    bn_location_list_draw(self->list, &draw_list);
    bn_draw_list_submit(&draw_list, &self->view_state->navigation->editor, BN_OVERLAY_REPORT);
    self->has_drawn = answer != NULL;
}

static void on_answered(BnReportPage *self) {
    const void *answer = bn_background_query_answer(self->background_query);
    const char *status = bn_background_query_status(self->background_query);
    bn_location_list_begin(self->list);
    g_autofree char *summary = answer ? self->kind->describe(answer, self->list) : NULL;
    bn_location_list_end(self->list);
    bn_label_show(self->summary, status ? status : summary);
    draw(self);
}

static void on_chosen(BnReportPage *self) {
    const BnHostConnection *editor = &self->view_state->navigation->editor;
    const BnQuery *answer = bn_background_query_answer(self->background_query);
    BnItem entity = {bn_location_list_chosen(self->list)->tag, -1};
    if (entity.entity) editor->edit->select(editor->host, answer->job->snapshot, &entity, 1);
    draw(self);
}

BnReportPage *bn_report_page_new(BnViewState *view_state, const BnReportKind *kind) {
    BnReportPage *self = g_object_new(BN_TYPE_REPORT_PAGE, "orientation", GTK_ORIENTATION_VERTICAL,
                                      "spacing", 8, NULL);
    self->view_state = view_state;
    self->kind = kind;
    self->while_shown = kind->background_query;
    self->while_shown.prepare = prepare_if_shown;
    self->background_query = bn_background_query_new(view_state, &self->while_shown, self);
    self->summary = GTK_LABEL(bn_wrapping_label_new("", NULL));
    self->list = bn_location_list_new(view_state, kind->name);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->summary));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->list));
    bn_signal_connect(self->background_query, "answered", on_answered, self);
    bn_signal_connect(self->list, "chosen", on_chosen, self);
    bn_signal_connect(view_state, "agent-chosen", draw, self);
    bn_widget_connect_mapped(self, G_CALLBACK(bn_background_query_refresh), self->background_query);
    return self;
}

BnBackgroundQuery *bn_report_page_query(BnReportPage *self) {
    return self->background_query;
}

static void bn_report_page_init(BnReportPage *self G_GNUC_UNUSED) {}

static void bn_report_page_finalize(GObject *object) {
    g_object_unref(BN_REPORT_PAGE(object)->background_query);
    G_OBJECT_CLASS(bn_report_page_parent_class)->finalize(object);
}

static void bn_report_page_class_init(BnReportPageClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_report_page_finalize;
}
