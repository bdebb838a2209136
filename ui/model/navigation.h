/* Keeps a build of the open map up to date with its edits and files. Main thread only.
 *
 * Signals: "status-changed" as a build starts, advances or ends; "built" when `latest` has
 * changed. The build before it lasts until that signal is over. "saved" when the map has been;
 * "stopping" when all work is to end. */
#pragma once

#include "ui/job.h"
#include "ui/model/file_watch.h"
#include "ui/model/host_connection.h"
#include "ui/model/model_files.h"

#define BN_TYPE_NAVIGATION (bn_navigation_get_type())
G_DECLARE_FINAL_TYPE(BnNavigation, bn_navigation, BN, NAVIGATION, GObject)

struct _BnNavigation {
    GObject parent;

    /* Anyone may read these. */
    BnHostConnection editor;
    BnModelFiles *models;
    BnFiles *files;      /* for the open map's models; may be NULL */
    BnBuildJob *running; /* NULL if no build is wanted */
    BnBuildJob *latest;  /* the last to give a build, or NULL */
    char *problem;       /* why that is missing or out of date, or NULL */
    bool is_slow;        /* the wait is long enough to be shown */
    bool is_off;         /* by the settings */
    bool has_stopped;
    int n_unfinished; /* workers that stopping waits for; whoever starts one counts it here */

    char *map_path;
    BnCache *cache;
    BnKeeper *keeper;
    bool is_switched_on;    /* whatever the settings say */
    double finished_radius; /* u: how far an unfinished `latest` reaches, or 0 */
    gint64 next_step;       /* the earliest time to build a step of a drag */
    guint step_timer;
    BnFileWatch *config_watch;
    bool is_stale; /* something has changed since `running` began */
    int n_ticks;
    guint ticker;
};

BnNavigation *bn_navigation_new(const BnHostConnection *editor);

/* Builds the map as it is now. A running build is left to finish first: were it cancelled, a drag
 * would show nothing until it ended. */
void bn_navigation_update(BnNavigation *self);

/* Builds again if only the tiles near the camera are kept, and it has left them. */
void bn_navigation_follow_camera(BnNavigation *self);

/* Overrides the `navigation` setting for as long as the addon runs. */
void bn_navigation_switch_on(BnNavigation *self);

/* As an update, and reads every model again too. */
void bn_navigation_reload(BnNavigation *self);
void bn_navigation_cancel(BnNavigation *self);

/* Cancels, and returns when no worker is left. */
void bn_navigation_stop(BnNavigation *self);

/* One with no arguments. */
static inline void bn_add_signal(GType type, const char *name) {
    g_signal_new(name, type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

/* Calls `handler` with `receiver` first, for as long as that object lives. */
#define bn_signal_connect(source, signal, handler, receiver)                                       \
    g_signal_connect_object(source, signal, G_CALLBACK(handler), receiver, G_CONNECT_SWAPPED)
