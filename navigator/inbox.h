/* Changes that wait for the navigator's worker. Its owner holds a lock around every call. */
#pragma once

#include "navigator/things.h"

typedef enum BnChangeKind { BN_CHANGE_PUT, BN_CHANGE_MOVE, BN_CHANGE_REMOVE } BnChangeKind;

typedef struct BnThingChange {
    uint64_t id; /* first, so that a change is its own key */
    BnChangeKind kind;
    BnScene *scene; /* or else `lazy` */
    BnLazyScene lazy;
    BnPose pose;
} BnThingChange;

typedef struct BnInbox {
    GHashTable *known; /* the ids of things, with every change so far */
    GArray *open;      /* BnThingChange, not committed yet */
    int depth;
    GArray *urgent;    /* BnThingChange */
    GHashTable *moves; /* the latest BnThingChange of each thing that has only moved */
    /* Commits are numbered from 1. */
    uint64_t last_commit, first_move_commit;
} BnInbox;

BnInbox bn_inbox_new(void);
void bn_inbox_clear(BnInbox *inbox);

/* Takes what the change holds, and commits it unless a batch is open. False if it changes nothing.
 */
bool bn_inbox_add(BnInbox *inbox, BnThingChange change);
void bn_inbox_begin(BnInbox *inbox);
void bn_inbox_commit(BnInbox *inbox);

/* The urgent changes, then the moves too if `with_moves`. `commit` receives the last commit up to
 * which all are then taken. */
GArray *bn_inbox_take(BnInbox *inbox, bool with_moves, uint64_t *commit);

/* Hands what it holds to the things. */
void bn_change_apply(const BnThingChange *change, BnThings *things);

static inline bool bn_inbox_has_moves(const BnInbox *inbox) {
    return g_hash_table_size(inbox->moves) > 0;
}
