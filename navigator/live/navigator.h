/* A navigator keeps ground up to date while the things that make it are added, moved and removed.
 * It works in rounds, on a thread of its own unless it is stepped. Any thread may call any of these
 * functions at any time, except bn_navigator_free. */
#pragma once

#include "geom/pose.h"
#include "navigator/build/measure.h"
#include "navigator/ground/tile_parts.h"
#include "navigator/live/change_queue.h"

typedef struct BnNavigator BnNavigator;

/* Work of the owner's that the navigator schedules with its own. The functions get the options'
 * `user`, and are called on the thread that runs rounds. Each may be NULL. */
typedef struct BnNavigatorClient {
    /* The end of every round, which fails if this does. `state` is from bn_navigator_commit_with,
     * or NULL. */
    bool (*publish)(BnGround *ground, const void *state, void *user, GError **error);
    /* Called once rounds have paused. If `cancel` stops it, it is called again at the next pause.
     */
    void (*work_while_idle)(BnCancelToken cancel, void *user);
    GDestroyNotify clear_state;
    /* Called soon after bn_navigator_request_collection, to free what other threads have left. */
    void (*collect)(void *user);
    /* Takes each change to a thing, with its scene, so that the navigator itself measures none. */
    void (*apply)(const BnThingChange *change, void *user);
} BnNavigatorClient;

typedef struct BnNavigatorOptions {
    BnMeasureOptions measure; /* its `cancel` and `progress` are not used, and it gets a reference
                                 to its cache */
    BnSceneKind scene_kind;
    double move_interval; /* s: the least time between two rebuilds for things that move */
    int max_tiles;        /* how many are resident, the nearest to the focus; 0 for all */
    /* May be NULL. Called on a worker's thread whenever there is new ground. */
    void (*changed)(void *user);
    BnNavigatorClient client;
    void *user;
    /* It has no thread and reads no clock. It works only in bn_navigator_step, and in the calls
     * that wait for it. */
    bool is_stepped;
} BnNavigatorOptions;

/* The options that suit a game. Start here, then set only what differs. */
BnNavigatorOptions bn_navigator_defaults(void);

BnNavigator *bn_navigator_new(const BnNavigatorOptions *options, GError **error);
void bn_navigator_free(BnNavigator *navigator); /* stops its workers; may be NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnNavigator, bn_navigator_free)

typedef enum BnStepResult {
    BN_STEP_FAILED,
    BN_STEP_BEHIND, /* a round is under way, due, or held back by `move_interval` */
    BN_STEP_CURRENT
} BnStepResult;

/* For one that is stepped: advances its time, and spends `budget` units of base/work.h on the
 * rounds that are due, and then on the client's idle work. A round that has failed is reported
 * once. */
BnStepResult bn_navigator_step(BnNavigator *navigator, double seconds, int64_t budget,
                               GError **error);

/* While it is off, changes to things are noted but nothing is measured. It starts on. */
void bn_navigator_set_enabled(BnNavigator *navigator, bool enabled);

/* ---- Things. Each is a scene of its own, under an id that the caller chooses. Between flush faces
 * and overlapping rooms, things count in the order of their ids. ---- */

/* Adds a thing, or changes it: only the elements that differ make tiles dirty. Takes `scene`. */
void bn_navigator_put(BnNavigator *navigator, uint64_t id, BnScene *scene);

void bn_navigator_put_lazy(BnNavigator *navigator, uint64_t id, const BnLazyScene *lazy);

/* The pose is relative to where the thing was put. These two do nothing for an unknown id. */
void bn_navigator_move(BnNavigator *navigator, uint64_t id, BnPose pose);
void bn_navigator_remove(BnNavigator *navigator, uint64_t id);

/* Any of the four, as it is. Takes its scene. */
void bn_navigator_submit(BnNavigator *navigator, BnThingChange change);

/* Only for the client's `publish`: the things that a new ground was measured from. */
const BnThings *bn_navigator_things(const BnNavigator *navigator);

/* The changes between these two form a batch: a ground shows all of them or none. Batches nest. */
void bn_navigator_begin(BnNavigator *navigator);
void bn_navigator_commit(BnNavigator *navigator);

/* Ends the outermost batch, and adds to it a new state of the client's. It takes a reference to
 * `state`, which is an atomic GRcBox. Moves in such a batch do not wait for `move_interval`. */
void bn_navigator_commit_with(BnNavigator *navigator, void *state);

/* Asks for a round, even if nothing has changed. */
void bn_navigator_request_round(BnNavigator *navigator);

/* Likewise, and returns after it, whatever things and tiles are still to come. False and `error` if
 * it fails, or if this is the thread that runs rounds. */
bool bn_navigator_await_round(BnNavigator *navigator, GError **error);

/* These two ask for a call of the client's `collect`, and of its `work_while_idle`. */
void bn_navigator_request_collection(BnNavigator *navigator);
void bn_navigator_request_idle_work(BnNavigator *navigator);

/* ---- Tiles ---- */

/* Where the camera or the player is. Until there is one, all tiles come at once. */
void bn_navigator_set_focus(BnNavigator *navigator, BnVec3 focus);

/* From the next change on, measures only the clip variant of an agent that passes this clip, or all
 * again if `passes_clip` is NULL. bn_ground_suits tells which agents a ground then serves. */
void bn_navigator_set_only_agent(BnNavigator *navigator, const unsigned *passes_clip);

/* Returns when every resident tile within `distance` of the focus, which may be INFINITY, shows all
 * that was committed before the call. `cancel` and `progress` are called on this thread. False and
 * `error` if the wait is cancelled, if the navigator is off or out of memory, or if this is the
 * thread that runs rounds. A round that has failed is tried once more. */
bool bn_navigator_wait(BnNavigator *navigator, double distance, BnCancelToken cancel,
                       BnProgress progress, GError **error);

/* A new reference to the latest ground, which never changes, and is empty at first. NULL and
 * `error` if memory ran out. */
BnGround *bn_navigator_ground(BnNavigator *navigator, GError **error);

/* Likewise, but before bn_ground_finish. */
BnGround *bn_navigator_unmerged_ground(BnNavigator *navigator);

/* The latest ground block by block. Much quicker than bn_navigator_ground, as no patches are
 * merged. */
BnTileParts *bn_navigator_parts(BnNavigator *navigator, unsigned passes_clip);
