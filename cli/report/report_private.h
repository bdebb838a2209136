/* The report's state while it is made: first the notes are collected, then the plans are drawn,
 * then the page is written. All text here but the page is valid UTF-8 with no markup. */
#pragma once

#include "cli/common/session.h"
#include "cli/report/html.h"
#include "export/plan/plan.h"
#include "plugin/analysis/reach.h"
#include "plugin/analysis/storeys.h"

/* A list shows at most this many notes, and only counts the rest. */
enum { BN_MAX_NOTES = 100 };

typedef enum BnSeverity { BN_SEVERITY_GOOD, BN_SEVERITY_WARN, BN_SEVERITY_BAD } BnSeverity;

/* A row of a list, and a mark on the plans. */
typedef struct BnNote {
    char *id, *label; /* "a2-R3" and "R3" */
    BnSeverity severity;
    char *text;
    int line; /* in the map, or 0 */
    bool has_position;
    BnVec3 at;
    GArray *path;     /* BnVec3: a leak's trail or a route; may be empty */
    GPtrArray *goals; /* each BnGoal that this blocker cuts off; may be empty */
} BnNote;

typedef struct BnNoteList {
    char *heading;
    const char *code; /* of a warning, or NULL */
    GPtrArray *notes; /* BnNote */
    int n_left_out;
} BnNoteList;

typedef struct BnAgentReport {
    const BnAgent *agent;
    int number;           /* from 1 */
    BnRouter *router;     /* only until its notes are made, since it takes much memory */
    BnReachReport *reach; /* only its goals; NULL if the map has no start */
    bool has_start;
    BnVec3 start;
    int n_traps, n_near_misses;
    char *why_no_start; /* a sentence; NULL unless it has nowhere to stand there */
    GPtrArray *lists;   /* BnNoteList */
    int *pictures;      /* for each storey, an index into BnReport's pictures */
} BnAgentReport;

typedef struct BnReport {
    BnSession *session;
    char *name;                     /* of the map's file */
    GPtrArray *warnings, *promises; /* BnNoteList */
    GPtrArray *agents;              /* BnAgentReport */
    GArray *storeys;                /* BnStorey */
    BnRect frame;                   /* the rectangle of the map that every plan shows */
    GPtrArray *pictures;            /* GBytes, each a PNG. The first has all storeys. */
    BnPlanCache plan_cache;
    GString *page;
} BnReport;

static inline const char *bn_severity_class(BnSeverity severity) {
    return (const char *[]){"good", "warn", "bad"}[severity];
}

/* report_notes.c */
bool bn_report_collect_notes(BnReport *report, GError **error);

/* report_plans.c */
bool bn_report_draw(BnReport *report, GError **error);
void bn_report_add_pictures(const BnReport *report);

/* Adds one plan of all storeys, with the marks of `lists`. */
void bn_report_add_overview(const BnReport *report, const GPtrArray *lists);
void bn_report_add_storeys(const BnReport *report, const BnAgentReport *agent);

/* report_style.c */
void bn_report_add_style(GString *page);
