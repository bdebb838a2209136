/* A world takes changes from any thread, and its worker turns them into snapshots. */
#pragma once

#include <stdatomic.h>

#include "library/snapshot.h"
#include "navigator/live/navigator.h"

/* All but the elements, as a commit left it. */
typedef struct BnPendingChange {
    BnGround *ground;   /* NULL where a navigator makes it, or the next do */
    GPtrArray *sectors; /* BnSector; NULL unless the world streams. It never changes. */
    BnSwitches *switches;
    uint64_t needs_commit; /* of the navigator, which must show together with it */
} BnPendingChange;

struct BrushnavWorld {
    BrushnavWorldOptions options;
    BnNavigator *navigator; /* NULL unless it is fed elements */
    GPtrArray *joined;      /* the sectors of `published`, or NULL; the worker's alone */
    GThread *worker;
    atomic_bool is_closing, has_work;

    GMutex lock; /* over all below; taken before the navigator's */
    GCond wake, round_done;
    int depth;                            /* of batches */
    bool has_elements, has_draft_changes; /* the open batch changes those, or `draft` */
    BnPendingChange draft;                /* with the open batch */
    GQueue pending; /* BnPendingChange, committed; the first is the one in force */
    GArray *agents; /* BnAgentSpec */
    BrushnavAgent last_agent;
    uint64_t last_ticket, served; /* a round serves those that were drawn before it began */
    GError *failure;              /* of the last round */

    GMutex published_lock; /* its own, so that no query waits for a change */
    BnWorldSnapshot *published;
};

/* Around each change: they take the lock and open a batch, and then undo both. */
void bn_world_enter(BrushnavWorld *world);
void bn_world_leave(BrushnavWorld *world);

/* ---- From worker.c ---- */

/* A new reference to what queries see, or NULL if `world` is. */
BnWorldSnapshot *bn_world_snapshot(BrushnavWorld *world);

/* Takes the world, and returns NULL when that is closing. */
void *bn_world_work(void *world);

/* With the lock held: has the worker do a round. */
void bn_world_wake(BrushnavWorld *world);

/* Returns after a round that began after the call. The callbacks run on this thread. */
bool bn_world_await(BrushnavWorld *world, BnCancelToken cancel, BnProgress progress,
                    BrushnavError *error);

void bn_pending_change_free(void *change);
