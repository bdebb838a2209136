/* The entities that a plan of the level marks: its starts, exits, doors, keys and so on. */
#pragma once

#include "play/findings/players.h"

/* The most important first. */
typedef enum BnLandmarkKind {
    BN_LANDMARK_START,
    BN_LANDMARK_EXIT,
    BN_LANDMARK_KEY,
    BN_LANDMARK_LOCKED_DOOR, /* it needs a key */
    BN_LANDMARK_DOOR,
    BN_LANDMARK_LIFT,
    BN_LANDMARK_BUTTON,
    BN_LANDMARK_TELEPORTER,
    BN_LANDMARK_MONSTER,
    BN_LANDMARK_ITEM,
    BN_N_LANDMARK_KINDS,
} BnLandmarkKind;

typedef struct BnLandmark {
    BnLandmarkKind kind;
    const BnEntity *entity;
    const char *name; /* "silver key", or else its class; valid UTF-8 */
    const char *team; /* of a start, or NULL */
    BnBox box;        /* as it is drawn; doors that move as one have one around them all */
} BnLandmark;

typedef struct BnLandmarks {
    BnLandmark *at; /* by kind, and then in the map's order */
    int count, capacity;
    int variant; /* the one that they exist in */
} BnLandmarks;

/* Those of the chief variant. They live in the context's arena. */
const BnLandmarks *bn_find_landmarks(const BnPlayers *players);
