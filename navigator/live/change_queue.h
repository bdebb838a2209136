/* The queue of changes that wait for the navigator's worker thread. Its owner holds a lock around
 * every call. */
#pragma once

#include "navigator/build/things.h"

typedef enum BnChangeKind { BN_CHANGE_PUT, BN_CHANGE_MOVE, BN_CHANGE_REMOVE } BnChangeKind;

typedef struct BnThingChange {
    uint64_t id; /* first, so that a change is its own key */
    BnChangeKind kind;
    BnScene *scene; /* or else `lazy` */
    BnLazyScene lazy;
    BnPose pose;
} BnThingChange;

/* Makes a change that puts a scene with nothing in it remove the thing, and frees that scene. */
void bn_change_drop_if_empty(BnThingChange *change);

typedef struct BnChangeQueue {
    GHashTable *known; /* the ids of the things that exist once all changes so far are applied */
    GArray *open;      /* BnThingChange, not committed yet */
    int depth;         /* of nested batches */
    GArray *urgent;    /* BnThingChange, committed and not throttled */
    GHashTable *moves; /* the latest BnThingChange of each thing that has only moved */
    /* Commits are numbered from 1. */
    uint64_t last_commit, first_move_commit;
} BnChangeQueue;

BnChangeQueue bn_change_queue_new(void);
void bn_change_queue_clear(BnChangeQueue *queue);

/* Takes ownership of the change's scene, and commits it unless a batch is open. False if it moves
 * or removes a thing that does not exist. */
bool bn_change_queue_add(BnChangeQueue *queue, BnThingChange change);
void bn_change_queue_begin(BnChangeQueue *queue);
void bn_change_queue_commit(BnChangeQueue *queue);

/* Removes and returns the urgent changes, followed by the moves if `with_moves`. `commit` receives
 * the number of the last commit up to which nothing is left in the queue. */
GArray *bn_change_queue_take(BnChangeQueue *queue, bool with_moves, uint64_t *commit);

/* Applies a change to the registry, which takes over its scene. */
void bn_change_apply(const BnThingChange *change, BnThings *things);

static inline bool bn_change_queue_has_moves(const BnChangeQueue *queue) {
    return g_hash_table_size(queue->moves) > 0;
}
