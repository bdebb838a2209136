/* The common part of the Reach and Changes pages: shows the answer of one background query as a
 * summary, a list of locations and an overlay. The query runs only while the page is shown. */
#pragma once

#include "ui/model/background_query.h"
#include "ui/widgets/location_list.h"

typedef struct BnReportKind {
    const char *name;             /* for screen readers */
    BnQueryKind background_query; /* its `prepare` may be NULL, and is given the BnViewState */
    /* Fills the list, and returns the summary, which the page frees. */
    char *(*describe)(const void *answer, BnLocationList *list);
    /* Draws the answer. The list's dots are then drawn over it. */
    void (*draw)(const void *answer, const BnViewState *view_state, BnDrawList *draw_list);
} BnReportKind;

#define BN_TYPE_REPORT_PAGE (bn_report_page_get_type())
G_DECLARE_FINAL_TYPE(BnReportPage, bn_report_page, BN, REPORT_PAGE, GtkBox)

/* `view_state` must outlast it. A listed location's tag is the index of the entity that a click
 * selects, or 0 for none. */
BnReportPage *bn_report_page_new(BnViewState *view_state, const BnReportKind *kind);
BnBackgroundQuery *bn_report_page_query(BnReportPage *self);
