/* The common part of the Play and Changes pages: shows the answer of one background query as a
 * summary, a list of locations and an overlay, and lets a slow run be stopped. */
#pragma once

#include "ui/model/background_query.h"
#include "ui/widgets/location_list.h"

typedef struct BnReportView {
    const BnViewState *view_state;
    const BnListedLocation *chosen; /* may be NULL */
} BnReportView;

typedef struct BnReportKind {
    const char *name; /* for screen readers */
    /* Fills the list, and returns the summary, which the page frees. */
    char *(*describe)(const void *answer, const BnViewState *view_state, BnLocationList *list);
    /* Draws the answer. The list's dots are then drawn over it. */
    void (*draw)(const void *answer, const BnReportView *view, BnDrawList *draw_list);
    /* The entity of the answer's map that a click on the location selects, or NULL. */
    const BnEntity *(*entity_of)(const void *answer, const BnListedLocation *chosen);
} BnReportKind;

#define BN_TYPE_REPORT_PAGE (bn_report_page_get_type())
G_DECLARE_FINAL_TYPE(BnReportPage, bn_report_page, BN, REPORT_PAGE, GtkBox)

/* `view_state` must outlast it. */
BnReportPage *bn_report_page_new(BnViewState *view_state, const BnReportKind *kind,
                                 BnBackgroundQuery *background_query);
BnLocationList *bn_report_page_list(BnReportPage *self);
