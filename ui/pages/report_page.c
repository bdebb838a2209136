#include "ui/pages/report_page.h"

#include "ui/widgets/common.h"

struct _BnReportPage {
    GtkBox parent;
    BnLens *lens;
    const BnReportKind *kind;
    BnInquiryKind while_shown;
    BnInquiry *inquiry;
    GtkLabel *summary;
    BnSpotList *list;
    bool has_drawn; /* all reports share one overlay */
};

G_DEFINE_FINAL_TYPE(BnReportPage, bn_report_page, GTK_TYPE_BOX)

static bool pose_if_shown(void *query, void *owner) {
    const BnReportPage *self = owner;
    const BnInquiryKind *kind = &self->kind->inquiry;
    return gtk_widget_get_mapped(owner) && (!kind->pose || kind->pose(query, self->lens));
}

static void draw(BnReportPage *self) {
    const void *answer = bn_inquiry_answer(self->inquiry);
    if (!answer && !self->has_drawn) return;
    g_auto(BnSketch) sketch = bn_sketch_new();
    if (answer) self->kind->sketch(answer, self->lens, &sketch);
    bn_spot_list_sketch(self->list, &sketch);
    bn_sketch_show(&sketch, &self->lens->navigation->editor, BN_OVERLAY_REPORT);
    self->has_drawn = answer != NULL;
}

static void on_answered(BnReportPage *self) {
    const void *answer = bn_inquiry_answer(self->inquiry);
    const char *status = bn_inquiry_status(self->inquiry);
    bn_spot_list_begin(self->list);
    g_autofree char *summary = answer ? self->kind->describe(answer, self->list) : NULL;
    bn_spot_list_end(self->list);
    bn_label_show(self->summary, status ? status : summary);
    draw(self);
}

static void on_chosen(BnReportPage *self) {
    const BnEditorLink *editor = &self->lens->navigation->editor;
    const BnQuery *answer = bn_inquiry_answer(self->inquiry);
    BnItem entity = {bn_spot_list_chosen(self->list)->tag, -1};
    if (entity.entity) editor->edit->select(editor->host, answer->job->snapshot, &entity, 1);
    draw(self);
}

BnReportPage *bn_report_page_new(BnLens *lens, const BnReportKind *kind) {
    BnReportPage *self = g_object_new(BN_TYPE_REPORT_PAGE, "orientation", GTK_ORIENTATION_VERTICAL,
                                      "spacing", 8, NULL);
    self->lens = lens;
    self->kind = kind;
    self->while_shown = kind->inquiry;
    self->while_shown.pose = pose_if_shown;
    self->inquiry = bn_inquiry_new(lens, &self->while_shown, self);
    self->summary = GTK_LABEL(bn_wrapping_label_new("", NULL));
    self->list = bn_spot_list_new(lens, kind->name);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->summary));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->list));
    bn_follow(self->inquiry, "answered", on_answered, self);
    bn_follow(self->list, "chosen", on_chosen, self);
    bn_follow(lens, "agent-chosen", draw, self);
    bn_widget_follow_showing(self, G_CALLBACK(bn_inquiry_renew), self->inquiry);
    return self;
}

BnInquiry *bn_report_page_inquiry(BnReportPage *self) {
    return self->inquiry;
}

static void bn_report_page_init(BnReportPage *self G_GNUC_UNUSED) {}

static void bn_report_page_finalize(GObject *object) {
    g_object_unref(BN_REPORT_PAGE(object)->inquiry);
    G_OBJECT_CLASS(bn_report_page_parent_class)->finalize(object);
}

static void bn_report_page_class_init(BnReportPageClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_report_page_finalize;
}
