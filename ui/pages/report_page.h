/* A page that answers one question with a summary, a list of places and an overlay. It asks only
 * while it is shown. */
#pragma once

#include "ui/inquiry.h"
#include "ui/widgets/location_list.h"

typedef struct BnReportKind {
    const char *name;      /* for screen readers */
    BnInquiryKind inquiry; /* its `pose` may be NULL, and is given the BnViewState */
    /* Fills the list, and returns the summary. */
    char *(*describe)(const void *answer, BnLocationList *list);
    /* What goes under the list's dots. */
    void (*draw)(const void *answer, const BnViewState *view_state, BnDrawList *draw_list);
} BnReportKind;

#define BN_TYPE_REPORT_PAGE (bn_report_page_get_type())
G_DECLARE_FINAL_TYPE(BnReportPage, bn_report_page, BN, REPORT_PAGE, GtkBox)

/* `view_state` must outlast it. A spot's tag is the index of the entity that a click selects, or 0.
 */
BnReportPage *bn_report_page_new(BnViewState *view_state, const BnReportKind *kind);
BnInquiry *bn_report_page_inquiry(BnReportPage *self);
