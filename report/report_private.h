/* The report's state while it is made: first the notes are collected, then the plans are drawn,
 * then the page is written. All text here but the page is valid UTF-8 with no markup. */
#pragma once

#include "plugin/analysis/storeys.h"
#include "report/html.h"
#include "report/report.h"

/* A list shows at most this many notes, and only counts the rest. */
enum { BN_MAX_NOTES = 100 };

typedef enum BnSeverity {
    BN_SEVERITY_GOOD,
    BN_SEVERITY_WARN,
    BN_SEVERITY_BAD,
    BN_SEVERITY_PLAIN,
    BN_SEVERITY_STEP,
} BnSeverity;

typedef struct BnPathPoint {
    BnVec3 at;
    bool teleports; /* to the next */
} BnPathPoint;

/* A row of a list, and a mark on the plans. */
typedef struct BnNote {
    char *id, *label; /* "a2-R3" and "R3" */
    BnSeverity severity;
    char *text;
    char *aside; /* in small print; may be NULL */
    int line;    /* in the map, or 0 */
    bool has_position;
    BnVec3 at;
    GArray *path;        /* BnPathPoint: a leak's trail or a route; may be empty */
    GPtrArray *entities; /* each BnEntity that a finding is about; may be empty */
} BnNote;

typedef struct BnNoteList {
    char *heading;
    const char *code; /* of a warning, or NULL */
    GPtrArray *notes; /* BnNote */
    int n_unfolded;   /* the rest are folded away; if it is 0, under the heading */
    int n_left_out;
} BnNoteList;

typedef struct BnSoftlockReport {
    const BnPlayFinding *finding;
    GPtrArray *steps; /* one BnNoteList */
} BnSoftlockReport;

typedef struct BnAgentReport {
    const BnAgent *agent;
    int number;       /* from 1 */
    bool is_surveyed; /* it is no monster, and the map has a start */
    bool has_start;   /* it can stand there */
    BnVec3 start;
    BnGoalTally tallies[BN_N_GOAL_KINDS];
    int n_traps, n_near_misses;
    GPtrArray *lists; /* BnNoteList: its findings, less those of the agent that plays */
    int *pictures;    /* for each storey, an index into BnReport's pictures */
} BnAgentReport;

typedef struct BnReport {
    const BnReportInput *input;
    char *name;                                              /* of the map's file */
    GPtrArray *warnings, *promises, *findings, *walkthrough; /* BnNoteList */
    GArray *softlocks;                                       /* BnSoftlockReport */
    const BnBands *stages;                                   /* NULL if there are none to show */
    const BnTimes *times; /* NULL unless the map is for deathmatch or teams, and has pickups */
    GPtrArray *starts;    /* one BnNoteList, of those */
    GPtrArray *agents;    /* BnAgentReport */
    GArray *storeys;      /* BnStorey */
    BnRect frame;         /* the rectangle of the map that every plan shows */
    GPtrArray *pictures;  /* GBytes, each a PNG. The first has all storeys. */
    int stage_picture;
    BnPlaytest *own_playtest; /* only to find the landmarks of a map that has no start */
    const BnLandmarks *landmarks;
    const BnBands *reach; /* the stages, even where there is only one; NULL if there is none */
    GBytes *overview;     /* a PNG, or NULL if there is no ground */
    BnRect overview_frame;
    BnPlanCache plan_cache;
    GString *page;
} BnReport;

static inline void bn_report_begin_phase(const BnReport *report, const char *name) {
    if (report->input->begin_phase) report->input->begin_phase(name);
}

static inline const char *bn_severity_class(BnSeverity severity) {
    return (const char *[]){"good", "warn", "bad", "plain", "step"}[severity];
}

static inline const char *bn_finishable_class(BnFinishable finishable) {
    return (const char *[]){"good", "warn", "bad"}[finishable];
}

static inline const char *bn_finishable_word(BnFinishable finishable) {
    return (const char *[]){"Yes", "Not known", "No"}[finishable];
}

/* ---- lists.c ---- */

GPtrArray *bn_note_lists_new(void);
BnNoteList *bn_add_note_list(GPtrArray *lists, const char *heading);

/* Takes `text`. */
BnNote *bn_add_note(BnNoteList *list, BnSeverity severity, BnVec3 at, char *text);
void bn_note_add_route(BnNote *note, const BnRoute *route);

/* Truncates each list to BN_MAX_NOTES, and numbers the remaining notes from 1 across all the lists.
 * A label is `letter` and the number, and an id is `scope` and the label. */
void bn_label_notes(GPtrArray *lists, const char *scope, const char *letter);

/* A list that was cut short refers the reader to `command`, which prints all of it. */
void bn_report_add_lists(const BnReport *report, const GPtrArray *lists, const char *command);

/* ---- notes.c ---- */

void bn_report_note_build(BnReport *report);

/* ---- play_notes.c ---- */

/* The landmarks, the findings, the steps and the agents. */
bool bn_report_note_play(BnReport *report, GError **error);

/* ---- summary.c ---- */

void bn_report_add_summary(const BnReport *report);

/* ---- play.c ---- */

void bn_report_add_play(const BnReport *report);
void bn_report_add_findings(const BnReport *report);

/* ---- times.c ---- */

void bn_report_add_times(const BnReport *report);

/* ---- plans.c ---- */

bool bn_report_draw(BnReport *report, GError **error);

/* With a margin, and not too thin a shape. */
BnRect bn_report_frame_around(BnBox box);

/* ---- overview.c ---- */

bool bn_report_draw_overview(BnReport *report, int size, GError **error);
void bn_report_add_overview(const BnReport *report);

/* ---- figures.c ---- */

/* In map units, right and down from the top left. A point outside the frame is clamped to its edge.
 */
BnVec2 bn_report_in_frame(const BnReport *report, BnVec3 at);

/* The parts of a figure. A position is the style attribute of an open tag. */
void bn_report_add_position(const BnReport *report, BnVec3 at);
void bn_report_add_image(const BnReport *report, const char *id, GBytes *png);
void bn_report_repeat_marks(const BnReport *report, const GPtrArray *lists);
void bn_report_end_figure(const BnReport *report);
void bn_report_add_swatch(GString *page, BnSwatch swatch);

void bn_report_add_pictures(const BnReport *report);

/* Each adds the lists, and beside them one plan of all storeys with their marks. */
void bn_report_add_marked_lists(const BnReport *report, const GPtrArray *lists,
                                const char *command);
void bn_report_add_steps(const BnReport *report, const GPtrArray *steps);

/* Rules for the style sheet. */
void bn_report_add_highlights(const BnReport *report);

void bn_report_add_stages(const BnReport *report);
void bn_report_add_storeys(const BnReport *report, const BnAgentReport *agent);

/* ---- style.c ---- */

void bn_report_add_style(const BnReport *report);
