/* The report: a build as one self-contained HTML page (docs/teams.md). */
#pragma once

#include "export/plan/plan.h"
#include "play/playtest.h"
#include "plugin/build/build.h"

/* All borrowed until bn_report_write returns. */
typedef struct BnReportInput {
    const BnMap *map; /* with its instances expanded */
    const BnGame *game;
    const BnSettings *settings;
    const BnAgents *agents;
    const BnAgent *agent; /* the only one to report on, or NULL for all */
    const BnBuild *build; /* whole, and with its promises checked */
    BnModelCache *models; /* may be NULL */

    const BnAgent *player;
    BnPlaytest *playtest;         /* the player's; NULL if the map has no start */
    const BnPlayVerdict *verdict; /* from bn_playtest_play; likewise */

    BnPlanDraw *draw_plan; /* bn_plan_draw, which the command line loads only on demand */
    BnCancelToken cancel;
    void (*begin_phase)(const char *name); /* may be NULL */
    BnProgress progress;                   /* of the phase */
} BnReportInput;

/* It needs only the members up to `models`, and `cancel`. */
BnPlaytest *bn_report_new_playtest(const BnReportInput *input, const BnAgent *agent,
                                   GError **error);

/* Fails unless `path` is named like a web page. */
bool bn_report_check_name(const char *path, GError **error);

/* `path` is replaced whole or not at all. Any thread. */
bool bn_report_write(const BnReportInput *input, const char *path, GError **error);
