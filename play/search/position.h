/* A position is what a search visits: a state of the logic, and the component of its world that the
 * player is in. It remembers the steps that led to it. */
#pragma once

#include "play/search/player.h"

typedef struct BnStep BnStep;

typedef struct BnPosition {
    const BnVariable *state;
    BnView *view;
    const BnComponent *component; /* NULL if the player has nowhere to stand */
    BnLocation at;
    const BnStep *last; /* or NULL */
    bool is_won;        /* an exit or a goal is reached; then only `state` and `last` hold */
    bool is_daring;     /* it took a mover that was set off from afar, whatever the time */
} BnPosition;

struct BnStep {
    int node; /* -1 if the player only goes to the spot */
    BnSpot spot;
    BnPosition before;
    const BnVariable *after;
    bool returns; /* the player could go back to where it was before */
};

typedef BN_LIST(BnPosition) BnPositions;

/* Where the player comes to stand when it is let go at a point. */
BnPosition bn_position_in(const BnPlayer *player, const BnVariable *state, BnVec3 feet,
                          const BnStep *last);

BnPosition bn_first_position(const BnPlayer *player);

/* After going to a location that it leads to. */
BnPosition bn_position_at(const BnPlayer *player, const BnPosition *from, BnLocation to);

/* The state after a node is set off; NULL if the player may not do that, or it changes nothing. */
const BnVariable *bn_try_event(const BnPlayer *player, const BnVariable *state, int node,
                               BnSemantics semantics);

typedef enum BnEffect { BN_EFFECT_NONE, BN_EFFECT_CHANGES, BN_EFFECT_WINS } BnEffect;

/* The same without keeping the state, as most events that are tried are out of reach. */
BnEffect bn_effect_of(const BnPlayer *player, const BnVariable *state, int node,
                      BnSemantics semantics);

/* Appends every position that setting off a node can lead to, from wherever the player can get to,
 * unless it is there already. They live in the context's arena. */
void bn_add_positions_after(const BnPlayer *player, const BnPosition *from, int node,
                            BnPositions *positions);

/* Takes every event that is not lossy and that the player can come back from, all at once. That is
 * one sphere. It takes an exit instead where there is one. False if there was nothing to take. */
bool bn_take_sphere(const BnPlayer *player, BnPosition *position);

/* Whether the component leads to one of the player's goals. */
bool bn_reaches_goal(const BnPlayer *player, BnView *view, const BnComponent *from);

/* The same for equal positions. */
uint64_t bn_position_key(const BnPlayer *player, const BnPosition *position);
