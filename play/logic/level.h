/* The logic of one variant of a level, as a graph: a node for each entity that takes part, and the
 * outputs by which one sets off another. It never changes once read. */
#pragma once

#include "map/game/variants.h"
#include "map/read/connections.h"
#include "play/logic/traits.h"

typedef struct BnOutput {
    BnSignal signal;
    BnInput input;
    int to;
    int amount; /* of what a counter is told */
    double delay;
} BnOutput;

typedef BN_LIST(BnOutput) BnOutputs;

typedef struct BnLogicNode {
    const BnEntity *entity;
    const char *name;       /* or NULL */
    const char *unfollowed; /* why not all that it does is known, or NULL */
    const char *objective;  /* why it may end the level in a way that is not followed, or NULL */
    BnConnections connections;
    BnOutputs outputs;
    BnInts sources;   /* the nodes that have an output to it, other than to remove it */
    BnInts needs;     /* keys, of which any one frees it */
    BnTexts dangling; /* its targets that name nothing in any variant */
    BnTexts body;     /* how picking it up changes the player's profile */
    BnBox box;        /* where it is drawn */
    BnVec3 stops[2];  /* offsets from there: where it starts, and where it goes */
    BnBox swept;      /* bounds it at all of its stops */
    double reach;     /* u */
    double wait;      /* s that a door stays open; negative for ever */
    double speed;     /* u/s of a mover, or 0 */
    BnBehaviour behaviour;
    BnAction action;
    int gives;                           /* a key, or -1 */
    int master;                          /* a node, or -1 */
    int next_linked;                     /* doors that move as one form a ring */
    int count, first_count, least_count; /* of a counter */
    int n_repeats;                       /* how often what `is_once` fires after the first time */
    bool is_once, is_off, is_locked, toggles, stacks, keeps_key, kills;
    bool may_misfire;            /* what it fires may not be ready for it */
    bool is_barred;              /* something disables or locks it */
    bool counts_up, counts_down; /* what a counter can be told to do */
    bool is_removable;           /* something removes it */
    bool is_relevant;            /* setting it off can change where the player gets to */
} BnLogicNode;

typedef struct BnLevel {
    BnPlayContext *context;
    BN_LIST(BnLogicNode) nodes;
    int *node_of; /* for each entity, or -1 */
    BnTexts keys;
    BnInts events; /* the relevant nodes that the player can set off */
    int variant;
} BnLevel;

/* It lives in the context's arena. */
BnLevel *bn_level_read(BnPlayContext *context, int variant);

static inline bool bn_level_has(const BnLevel *level, const BnEntity *entity) {
    return level->context->variants[bn_entity_index(level->context, entity)] >> level->variant & 1;
}

static inline const BnLogicNode *bn_node_of(const BnLevel *level, const BnEntity *entity) {
    int node = level->node_of[bn_entity_index(level->context, entity)];
    return node < 0 ? NULL : &level->nodes.at[node];
}

/* Whether the node's state changes the level's solids or devices. */
static inline bool bn_node_has_shape(const BnLogicNode *node) {
    return (node->behaviour >= BN_BEHAVIOUR_DOOR && node->behaviour <= BN_BEHAVIOUR_DEVICE) ||
           node->kills || (node->behaviour == BN_BEHAVIOUR_BUTTON && node->is_removable);
}

static inline bool bn_door_returns(const BnLogicNode *door) {
    return door->wait >= 0 && !door->toggles;
}

/* Whether it may fire anything at all. What is `unknown` fires only what it targets. */
static inline bool bn_node_is_script(const BnLogicNode *node) {
    return node->unfollowed && !bn_node_has_shape(node) && node->behaviour != BN_BEHAVIOUR_UNKNOWN;
}

#define BN_EACH_LINKED(door, level, first)                                                         \
    for (int(door) = (first); (door) >= 0; (door) = (level)->nodes.at[door].next_linked == (first) \
                                                        ? -1                                       \
                                                        : (level)->nodes.at[door].next_linked)

/* outputs.c: gives every node its outputs, sources and master. */
void bn_level_connect(BnLevel *level);
