/* Keeps ground current while the things that make it come, move and go. Any thread may call any of
 * these at any time, but for bn_navigator_free. */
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
    int max_tiles;        /* how many are kept, the nearest to the focus; 0 for all */
    /* May be NULL. Called on a worker's thread whenever there is new ground. */
    void (*changed)(void *user);
    void *user;
} BnNavigatorOptions;

/* Those for a game. Start here, then set only what differs. */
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

/* From where it was put. These two do nothing for an unknown id. */
void bn_navigator_move(BnNavigator *navigator, uint64_t id, BnPose pose);
void bn_navigator_remove(BnNavigator *navigator, uint64_t id);

/* No ground shows only some of the changes between these two. They nest. */
void bn_navigator_begin(BnNavigator *navigator);
void bn_navigator_commit(BnNavigator *navigator);

/* Ends the outermost batch, and has no move wait its turn. Returns a number for
 * bn_navigator_ground_at. */
uint64_t bn_navigator_commit_now(BnNavigator *navigator);

/* ---- Tiles ---- */

/* Where the camera or the player is. Until there is one, all tiles come at once. */
void bn_navigator_set_focus(BnNavigator *navigator, BnVec3 focus);

/* Returns when every kept tile within `distance` of the focus, which may be INFINITY, shows all
 * that was committed before the call. `cancel` and `progress` are called on this thread. False and
 * `error` if the wait is cancelled, or if the navigator is off or out of memory, or if this is its
 * own thread. */
bool bn_navigator_wait(BnNavigator *navigator, double distance, BnCancelToken cancel,
                       BnProgress progress, GError **error);

/* A new reference to the latest ground, which never changes, and is empty at first. NULL and
 * `error` if memory ran out. */
BnGround *bn_navigator_ground(BnNavigator *navigator, GError **error);

/* Likewise. It shows a batch of bn_navigator_commit_now just if `commit` receives at least that
 * batch's number. */
BnGround *bn_navigator_ground_at(BnNavigator *navigator, uint64_t *commit, GError **error);

/* The parts of the latest ground. Much quicker than the whole. */
BnTileParts *bn_navigator_parts(BnNavigator *navigator, unsigned passes_clip);
