/* What the addon knows of the open map: the latest build, and the chosen agent. Main thread only.
 *
 * Signals: "status-changed" as a build starts, advances or ends; "built" when `latest` has
 * changed, and after that, or when another agent is chosen, "fill-changed". */
#pragma once

#include "ui/fill.h"
#include "ui/job.h"
#include "ui/link.h"

#define BN_TYPE_NAVIGATION (bn_navigation_get_type())
G_DECLARE_FINAL_TYPE(BnNavigation, bn_navigation, BN, NAVIGATION, GObject)

/* Anyone may read these. */
struct _BnNavigation {
    GObject parent;
    BnEditorLink editor;
    BnModels *models;
    char **search_path; /* for the open map's models; may be NULL */

    BnBuildJob *running; /* NULL if no build is wanted */
    BnBuildJob *latest;  /* the last to give a build, or NULL */
    char *problem;       /* why that is missing or out of date, or NULL */

    const BnAgent *agent; /* one of the latest build's; NULL if there is no build */
    BnFillMesh fill;      /* for that agent */

    int n_unfinished; /* jobs, cancelled ones too */
    guint ticker;
};

BnNavigation *bn_navigation_new(const BnEditorLink *editor);

/* Reads the settings, profiles and models again, and cancels any build that is running. */
void bn_navigation_build(BnNavigation *self);
void bn_navigation_cancel(BnNavigation *self);

/* Cancels, and returns when no worker is left. */
void bn_navigation_stop(BnNavigation *self);

/* Colours the measured ground anew. An index past the last agent is ignored. */
void bn_navigation_choose_agent(BnNavigation *self, int index);

/* Calls `handler` with `follower` first, for as long as that object lives. */
void bn_navigation_follow(BnNavigation *self, const char *signal, GCallback handler,
                          gpointer follower);
