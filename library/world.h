/* The inside of a BrushnavWorld. It takes changes from any thread, and its navigator's rounds turn
 * them into the snapshots that queries read. */
#pragma once

#include <stdatomic.h>

#include "library/snapshot.h"
#include "navigator/live/navigator.h"
#include "navigator/overlay/overlay.h"

/* What a batch leaves, apart from the elements, which go straight to the navigator. */
typedef struct BnWorldState {
    BnChunkSelection *chunks; /* NULL until the world has loaded a sector */
    BnSwitches *switches;
} BnWorldState;

struct BrushnavWorld {
    BrushnavWorldOptions options;
    bool is_fed;
    atomic_bool is_closing;
    BnNavigator *navigator; /* runs the rounds; it has things only if the world is fed */
    BnCache *cache;         /* may be NULL */
    BnRouterCache *routers;
    BnOverlay *overlay;   /* NULL if the world is fed; used only by rounds */
    BnGeometry *geometry; /* of its .bnav, or NULL */

    GMutex lock;            /* guards the next seven; taken before the navigator's */
    int depth;              /* of nested batches */
    BnWorldState draft;     /* includes the open batch */
    bool has_draft_changes; /* in the open batch */
    GPtrArray *sectors; /* BnSector of `draft`, in the order of loading; NULL unless it streams */
    GArray *agents;     /* BnAgentSpec */
    BrushnavAgent last_agent;
    GHashTable *thing_ids; /* of a loaded world; for level.c */

    GMutex published_lock;              /* separate, so that no query waits for a change */
    BnWorldSnapshot *_Atomic published; /* may be compared without the lock */
    BnWorldSnapshot *retired;           /* a list of those that nobody holds any more */
    GPtrArray *released;                /* BnRouter, from bn_world_release_router */

    GMutex patches_lock;         /* guards the next, and the giving of patches to a snapshot */
    BnLazyPatches *last_patches; /* that any snapshot was given, or NULL */
    atomic_uint uses;            /* bits of BnWorldUse */
};

/* Call these around each change. The first takes the lock and opens a batch, and the second undoes
 * both. */
void bn_world_enter(BrushnavWorld *world);
void bn_world_leave(BrushnavWorld *world);

/* ---- From rounds.c ---- */

/* A world's part in its navigator's rounds. Its `user` is the world, and its state a BnWorldState.
 */
BnNavigatorClient bn_world_client(void);

void bn_world_state_clear(void *state);

/* A new reference to what queries see, or NULL if `world` is. */
BnWorldSnapshot *bn_world_snapshot(BrushnavWorld *world);

/* ---- From retired.c ---- */

/* Takes the world's reference to a snapshot that it has replaced. */
void bn_world_retire(BrushnavWorld *world, BnWorldSnapshot *snapshot);

/* Takes a reference, which may be NULL, and leaves it for the world to drop. Any thread. */
void bn_world_release_router(BnRouter *router, void *world);

/* Frees what those two have left, as far as nobody holds it. */
void bn_world_free_retired(void *world);

/* ---- From idle_work.c ---- */

typedef enum BnWorldUse {
    BN_ASKED_FOR_PATCHES = 1,
    BN_ASKED_FOR_WIDTH = 2,
    BN_ASKED_FOR_BLOCKERS = 4
} BnWorldUse;

/* From now on the world makes this ahead, whenever its rounds pause. Any thread. */
void bn_world_note_use(BrushnavWorld *world, BnWorldUse use);

void bn_world_work_while_idle(BnCancelToken cancel, void *world);

/* Where patches are kept. May be NULL. */
BnCache *bn_world_patches_cache(const BrushnavWorld *world);

/* A snapshot's patches, which live as long as it does. Any thread. NULL and `error` if memory ran
 * out. */
BnLazyPatches *bn_world_patches(BrushnavWorld *world, BnWorldSnapshot *snapshot, GError **error);
