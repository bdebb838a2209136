/* Passes each answer to a BnReportKind's callbacks, and draws it while the page is mapped. */
#include "ui/pages/report_page.h"

#include "map/read/instances.h"
#include "ui/widgets/common.h"

struct _BnReportPage {
    GtkBox parent;
    BnViewState *view_state;
    const BnReportKind *kind;
    BnQueryKind while_shown;
    BnBackgroundQuery *background_query;
    GtkLabel *summary;
    GtkButton *stop_or_run;
    BnLocationList *list;
};

G_DEFINE_FINAL_TYPE(BnReportPage, bn_report_page, GTK_TYPE_BOX)

static bool prepare_if_shown(void *query, void *owner) {
    const BnReportPage *self = owner;
    return gtk_widget_get_mapped(owner) &&
           self->kind->background_query.prepare(query, self->view_state);
}

/* All pages share one overlay, and the next may be mapped before the last is unmapped. So a page
 * clears it only if it was the last to draw there. */
#define LAST_TO_DRAW "report-page"

static void draw(BnReportPage *self) {
    const void *answer = gtk_widget_get_mapped(GTK_WIDGET(self))
                             ? bn_background_query_answer(self->background_query)
                             : NULL;
    if (!answer && g_object_get_data(G_OBJECT(self->view_state), LAST_TO_DRAW) != self) return;
    g_auto(BnDrawList) draw_list = bn_draw_list_new();
    BnReportView view = {self->view_state, bn_location_list_chosen(self->list)};
    if (answer) {
        self->kind->draw(answer, &view, &draw_list);
        bn_location_list_draw(self->list, &draw_list);
    }
    bn_draw_list_submit(&draw_list, &self->view_state->navigation->editor, BN_OVERLAY_REPORT);
    g_object_set_data(G_OBJECT(self->view_state), LAST_TO_DRAW, answer ? self : NULL);
}

static void on_answered(BnReportPage *self) {
    const void *answer = bn_background_query_answer(self->background_query);
    const char *status = bn_background_query_status(self->background_query);
    bn_location_list_begin(self->list);
    g_autofree char *summary = answer ? self->kind->describe(answer, self->list) : NULL;
    bn_location_list_end(self->list);
    bn_label_show(self->summary, status ? status : summary);
    gtk_widget_set_visible(GTK_WIDGET(self->stop_or_run), status != NULL);
    gtk_button_set_label(self->stop_or_run, bn_background_query_is_slow(self->background_query)
                                                ? "Stop"
                                                : "Run Again");
    draw(self);
}

static void on_chosen(BnReportPage *self) {
    const BnHostConnection *editor = &self->view_state->navigation->editor;
    const BnQuery *answer = bn_background_query_answer(self->background_query);
    g_autoptr(GPtrArray) entities = g_ptr_array_new();
    self->kind->add_entities(answer, bn_location_list_chosen(self->list), entities);
    g_autofree BnItem *items = g_new(BnItem, entities->len);
    for (guint i = 0; i < entities->len; i++)
        items[i] = (BnItem){bn_entity_index_in_file(answer->job->map, entities->pdata[i]), -1};
    editor->edit->select(editor->host, answer->job->snapshot, items, entities->len);
    draw(self);
}

static void stop_or_run(BnBackgroundQuery *background_query) {
    if (bn_background_query_is_slow(background_query))
        bn_background_query_stop(background_query);
    else
        bn_background_query_refresh(background_query);
}

static BnBackgroundQuery *own_query_new(BnReportPage *self) {
    self->while_shown = self->kind->background_query;
    self->while_shown.prepare = prepare_if_shown;
    BnBackgroundQuery *own = bn_background_query_new(self->view_state, &self->while_shown, self);
    bn_widget_connect_mapped(self, G_CALLBACK(bn_background_query_refresh), own);
    return own;
}

BnReportPage *bn_report_page_new(BnViewState *view_state, const BnReportKind *kind,
                                 BnBackgroundQuery *shared) {
    BnReportPage *self = g_object_new(BN_TYPE_REPORT_PAGE, "orientation", GTK_ORIENTATION_VERTICAL,
                                      "spacing", 8, NULL);
    self->view_state = view_state;
    self->kind = kind;
    self->background_query = shared ? g_object_ref(shared) : own_query_new(self);
    self->summary = GTK_LABEL(bn_wrapping_label_new("", NULL));
    self->stop_or_run =
        g_object_new(GTK_TYPE_BUTTON, "visible", FALSE, "valign", GTK_ALIGN_START, NULL);
    self->list = bn_location_list_new(view_state, kind->name);
    GtkBox *top = g_object_new(GTK_TYPE_BOX, "spacing", 8, NULL);
    gtk_widget_set_hexpand(GTK_WIDGET(self->summary), TRUE);
    gtk_box_append(top, GTK_WIDGET(self->summary));
    gtk_box_append(top, GTK_WIDGET(self->stop_or_run));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(top));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->list));
    bn_signal_connect(self->background_query, "answered", on_answered, self);
    bn_signal_connect(self->stop_or_run, "clicked", stop_or_run, self->background_query);
    bn_signal_connect(self->list, "chosen", on_chosen, self);
    bn_signal_connect(self->list, "folded", on_answered, self);
    bn_signal_connect(view_state, "agent-chosen", draw, self);
    bn_widget_connect_mapped(self, G_CALLBACK(draw), self);
    return self;
}

BnLocationList *bn_report_page_list(BnReportPage *self) {
    return self->list;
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
