/* The state of a level's logic, and how an event changes it. It knows nothing of where the player
 * is. */
#pragma once

#include "play/logic/level.h"

typedef enum BnNodeFlag {
    BN_NODE_GONE = 1 << 0, /* removed or broken */
    BN_NODE_OFF = 1 << 1,
    BN_NODE_LOCKED = 1 << 2,
    BN_NODE_FIRED = 1 << 3,
    BN_NODE_MOVED = 1 << 4,   /* a door rests at its second stop */
    BN_NODE_FREE = 1 << 5,    /* it is in all of its states at once, and so blocks nothing */
    BN_NODE_FREED = 1 << 6,   /* it has had its key */
    BN_NODE_AT_BEST = 1 << 7, /* see bn_state_at_best */
    BN_NODE_AVOIDED = 1 << 8, /* a trigger that is solid, so that the player keeps clear of it */
} BnNodeFlag;

typedef struct BnVariable {
    uint16_t flags;
    int16_t count; /* of a counter or of keys held; for a master, a bit for each source */
} BnVariable;

/* A state is a variable for each node and then for each key, and one that is set at an exit. */
static inline int bn_count_variables(const BnLevel *level) {
    return level->nodes.count + level->keys.count + 1;
}

static inline int bn_key_variable(const BnLevel *level, int key) {
    return level->nodes.count + key;
}

static inline bool bn_state_is_finished(const BnLevel *level, const BnVariable *state) {
    return state[bn_count_variables(level) - 1].count;
}

typedef enum BnSemantics {
    BN_EXACT,
    /* Nothing is ever lost: keys are kept, and what changes is free from then on. What cannot be
     * done even so is ruled out. */
    BN_RELAXED,
} BnSemantics;

/* Each of these three returns a new state in the context's arena. */

const BnVariable *bn_first_state(const BnLevel *level);

/* After the player has set off a node. `read` is NULL, or gets true for each variable that had a
 * say. It returns `state` itself if nothing changes. */
const BnVariable *bn_state_after(const BnLevel *level, const BnVariable *state, int node,
                                 BnSemantics semantics, bool *read);

/* As if a node had done all the good that its unknown behaviour, inputs and signals might. It
 * goes on doing so after each later event. */
const BnVariable *bn_state_at_best(const BnLevel *level, const BnVariable *state, int node);

/* Whether the player's action on a node would be taken, wherever that is. */
bool bn_can_set_off(const BnLevel *level, const BnVariable *state, int node, BnSemantics semantics);

/* The key that it would take, or -1. */
int bn_key_for(const BnLevel *level, const BnVariable *state, int node);

/* Whether its master holds it back. */
bool bn_is_held(const BnLevel *level, const BnVariable *state, int node);

/* Whether it has something that bn_state_at_best would try. */
bool bn_node_is_doubtful(const BnLevel *level, int node);
