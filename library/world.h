/* The inside of a BrushnavWorld. It takes changes from any thread, and its worker thread turns them
 * into the snapshots that queries read. */
#pragma once

#include <stdatomic.h>

#include "library/snapshot.h"
#include "navigator/live/navigator.h"

/* The state that one batch left, apart from the elements, which go straight to the navigator. */
typedef struct BnPendingChange {
    BnGround *ground;   /* a loaded file's; NULL if a navigator or sectors make it */
    GPtrArray *sectors; /* BnSector; NULL unless the world streams. It never changes. */
    BnSwitches *switches;
    uint64_t needs_commit; /* the navigator's commit that must appear together with it */
} BnPendingChange;

struct BrushnavWorld {
    BrushnavWorldOptions options;
    BnNavigator *navigator; /* NULL unless it is fed elements */
    GPtrArray *joined;      /* the sectors of `published`, or NULL; used only by the worker */
    BnRouterCache *routers;
    GThread *worker;
    atomic_bool is_closing, has_work;

    GMutex lock; /* guards all below; taken before the navigator's */
    GCond wake, round_done;
    int depth;                            /* of nested batches */
    bool has_elements, has_draft_changes; /* whether the open batch changes elements, or `draft` */
    BnPendingChange draft;                /* includes the open batch */
    GQueue pending; /* BnPendingChange, committed; the first is the one in force */
    GArray *agents; /* BnAgentSpec */
    BrushnavAgent last_agent;
    /* Each waiter takes a ticket. A round serves those taken before it began. */
    uint64_t last_ticket, served;
    GError *failure; /* of the last round */

    GMutex published_lock; /* separate, so that no query waits for a change */
    BnWorldSnapshot *published;
};

/* Call these around each change. The first takes the lock and opens a batch, and the second undoes
 * both. */
void bn_world_enter(BrushnavWorld *world);
void bn_world_leave(BrushnavWorld *world);

/* ---- From worker.c ---- */

/* A new reference to what queries see, or NULL if `world` is. */
BnWorldSnapshot *bn_world_snapshot(BrushnavWorld *world);

/* The worker's thread function. Returns NULL when the world is closing. */
void *bn_world_work(void *world);

/* Makes the worker run a round. Call it with the lock held. */
void bn_world_wake(BrushnavWorld *world);

/* Returns after a round that began after the call. The callbacks run on this thread. */
bool bn_world_await(BrushnavWorld *world, BnCancelToken cancel, BnProgress progress,
                    BrushnavError *error);

void bn_pending_change_free(void *change);
