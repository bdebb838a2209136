/* Passes each answer to a BnReportKind's callbacks, and draws it while the page is mapped. */
#include "ui/pages/report_page.h"

#include "ui/widgets/common.h"
#include "ui/widgets/query_status.h"

struct _BnReportPage {
    GtkBox parent;
    BnViewState *view_state;
    const BnReportKind *kind;
    BnBackgroundQuery *background_query;
    GtkLabel *summary;
    BnLocationList *list;
};

G_DEFINE_FINAL_TYPE(BnReportPage, bn_report_page, GTK_TYPE_BOX)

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
    bn_location_list_begin(self->list);
    g_autofree char *summary =
        answer ? self->kind->describe(answer, self->view_state, self->list) : NULL;
    bn_location_list_end(self->list);
    bn_label_show(self->summary, summary);
    draw(self);
}

static void on_chosen(BnReportPage *self) {
    const BnQuery *answer = bn_background_query_answer(self->background_query);
    const BnEntity *entity = self->kind->entity_of(answer, bn_location_list_chosen(self->list));
    bn_navigation_select(self->view_state->navigation, answer->job, &entity, entity ? 1 : 0);
    draw(self);
}

BnReportPage *bn_report_page_new(BnViewState *view_state, const BnReportKind *kind,
                                 BnBackgroundQuery *background_query) {
    BnReportPage *self = g_object_new(BN_TYPE_REPORT_PAGE, "orientation", GTK_ORIENTATION_VERTICAL,
                                      "spacing", 8, NULL);
    self->view_state = view_state;
    self->kind = kind;
    self->background_query = g_object_ref(background_query);
    self->summary = GTK_LABEL(bn_wrapping_label_new("", NULL));
    self->list = bn_location_list_new(view_state, kind->name);
    gtk_box_append(GTK_BOX(self), bn_query_status_new(background_query));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->summary));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->list));
    bn_signal_connect(self->background_query, "answered", on_answered, self);
    bn_signal_connect(self->list, "chosen", on_chosen, self);
    bn_signal_connect(view_state, "agent-chosen", draw, self);
    bn_widget_connect_mapped(self, G_CALLBACK(draw), self);
    return self;
}

BnLocationList *bn_report_page_list(BnReportPage *self) {
    return self->list;
}

static void bn_report_page_init(BnReportPage *self G_GNUC_UNUSED) {}

static void bn_report_page_finalize(GObject *object) {
    g_object_unref(BN_REPORT_PAGE(object)->background_query);
    G_OBJECT_CLASS(bn_report_page_parent_class)->finalize(object);
}

static void bn_report_page_class_init(BnReportPageClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_report_page_finalize;
}
