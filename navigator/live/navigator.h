/* A navigator keeps ground up to date, on a thread of its own, while the things that make it are
 * added, moved and removed. Any thread may call any of these functions at any time, except
 * bn_navigator_free. */
#pragma once

#include "geom/pose.h"
#include "navigator/build/measure.h"
#include "navigator/ground/tile_parts.h"

typedef struct BnNavigator BnNavigator;

typedef struct BnNavigatorOptions {
    BnMeasureOptions measure; /* its `cancel` and `progress` are not used, and it gets a reference
                                 to its cache */
    BnSceneKind scene_kind;
    double move_interval; /* s: the least time between two rebuilds for things that move */
    int max_tiles;        /* how many are resident, the nearest to the focus; 0 for all */
    /* May be NULL. Called on a worker's thread whenever there is new ground. */
    void (*changed)(void *user);
    void *user;
} BnNavigatorOptions;

/* The options that suit a game. Start here, then set only what differs. */
BnNavigatorOptions bn_navigator_defaults(void);

BnNavigator *bn_navigator_new(const BnNavigatorOptions *options, GError **error);
void bn_navigator_free(BnNavigator *navigator); /* stops its workers; may be NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnNavigator, bn_navigator_free)

/* While it is off, changes are noted but nothing is measured. It starts on. */
void bn_navigator_set_enabled(BnNavigator *navigator, bool enabled);

/* ---- Things. Each is a scene of its own, under an id that the caller chooses. Between flush faces
 * and overlapping rooms, things count in the order of their ids. ---- */

/* Adds a thing, or changes it: only the elements that differ make tiles dirty. Takes `scene`. */
void bn_navigator_put(BnNavigator *navigator, uint64_t id, BnScene *scene);

void bn_navigator_put_lazy(BnNavigator *navigator, uint64_t id, const BnLazyScene *lazy);

/* The pose is relative to where the thing was put. These two do nothing for an unknown id. */
void bn_navigator_move(BnNavigator *navigator, uint64_t id, BnPose pose);
void bn_navigator_remove(BnNavigator *navigator, uint64_t id);

/* The changes between these two form a batch: a ground shows all of them or none. Batches nest. */
void bn_navigator_begin(BnNavigator *navigator);
void bn_navigator_commit(BnNavigator *navigator);

/* Ends the outermost batch, and applies its moves without waiting for `move_interval`. Returns the
 * commit's number, for bn_navigator_ground_at. */
uint64_t bn_navigator_commit_now(BnNavigator *navigator);

/* ---- Tiles ---- */

/* Where the camera or the player is. Until there is one, all tiles come at once. */
void bn_navigator_set_focus(BnNavigator *navigator, BnVec3 focus);

/* Returns when every resident tile within `distance` of the focus, which may be INFINITY, shows all
 * that was committed before the call. `cancel` and `progress` are called on this thread. False and
 * `error` if the wait is cancelled, if the navigator is off or out of memory, or if this is the
 * navigator's own thread. */
bool bn_navigator_wait(BnNavigator *navigator, double distance, BnCancelToken cancel,
                       BnProgress progress, GError **error);

/* A new reference to the latest ground, which never changes, and is empty at first. NULL and
 * `error` if memory ran out. */
BnGround *bn_navigator_ground(BnNavigator *navigator, GError **error);

/* Likewise. `commit` receives the number of the last commit that the ground shows, to compare with
 * one from bn_navigator_commit_now. */
BnGround *bn_navigator_ground_at(BnNavigator *navigator, uint64_t *commit, GError **error);

/* The latest ground block by block. Much quicker than bn_navigator_ground, as no patches are
 * merged. */
BnTileParts *bn_navigator_parts(BnNavigator *navigator, unsigned passes_clip);
