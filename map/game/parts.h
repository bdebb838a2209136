/* What entities do in play, and the keys and physics that they do it by. */
#pragma once

#include <stdbool.h>

/* What an entity does in play, whatever its brushes are. */
typedef enum BnPart {
    BN_PART_NONE,
    BN_PART_START,
    BN_PART_SPARE_START, /* where the player begins in a map that has no start */
    BN_PART_ITEM,
    BN_PART_FLOATING_ITEM, /* stays where it is put */
    BN_PART_MONSTER,
    BN_PART_FLOATING_MONSTER, /* flies or swims, so it does not fall to the floor */
    BN_PART_EXIT,
    BN_PART_TELEPORTER,
    BN_PART_LADDER,
    BN_PART_JUMP_PAD,
    BN_PART_SLIDING_DOOR,
    BN_PART_TRAIN,         /* its lowest corner follows its path */
    BN_PART_CENTRED_TRAIN, /* its middle does */
    BN_PART_PIVOTED_TRAIN, /* its origin does */
    BN_PART_BOBBING,
    BN_PART_ELEVATOR,            /* lists its floors */
    BN_PART_BREAKABLE,           /* is there only until it is broken */
    BN_PART_TELEPORT_RELAY,      /* teleports whoever sets off a trigger that targets it */
    BN_PART_WARPZONE,            /* one of a pair, each of which leads to the other */
    BN_PART_RELATIVE_TELEPORTER, /* moves a body by an offset */
    BN_PART_DIRECTED_PUSH,       /* a jump pad that ignores its target */
    BN_PART_VECTOR_PUSH,         /* a jump pad whose velocity is a key */
    BN_PART_PUSH_FIELD,          /* carries a body along, and lifts it only by outdoing gravity */
    BN_PART_PUSH_RELAY,          /* throws whoever sets off a trigger that targets it */
    BN_PART_MONSTER_JUMP,
    BN_PART_CATAPULT, /* throws at a given speed to its target */
    BN_PART_BOBBING_X,
    BN_PART_BOBBING_Y,
    BN_PART_BOBBING_Z,
    BN_PART_MULTISTATE_LIFT, /* targets its floors */
    BN_PART_SINKING_LIFT,    /* sinks whatever the sign of its height */
    BN_PART_STACKED_LIFT,    /* its floors are evenly spaced */
    BN_PART_RISER,
    BN_PART_LINEAR_MOVER, /* a sliding door that may be drawn part of the way along */
    BN_PART_TRANSLATING,  /* a key gives its way as a vector */
    BN_PART_SECRET_DOOR,  /* backs away, and then slides aside */
    BN_PART_LIGHT,
} BnPart;

/* Whether it is a teleporter, a ladder or a push of some kind. */
static inline bool bn_part_moves_bodies(BnPart part) {
    return part == BN_PART_TELEPORTER || part == BN_PART_LADDER || part == BN_PART_JUMP_PAD ||
           (part >= BN_PART_TELEPORT_RELAY && part <= BN_PART_CATAPULT);
}

/* Indexed by BnPart, and ending with NULL. */
extern const char *const bn_part_names[];

typedef struct BnPhysics {
    double gravity;     /* u/s^2 */
    double push_factor; /* the velocity that a jump pad gives, as a multiple of its `speed` */
    unsigned switches_given, switches_on; /* a bit for each BnPhysicsSwitch */
} BnPhysics;

/* The choices in [physics]. Of each, false is the default. */
typedef enum BnPhysicsSwitch {
    BN_PHYSICS_NO_LADDER_TEXTURES,
    BN_PHYSICS_JUMP_KEEPS_HEIGHT, /* under any gravity, and not its speed */
    BN_N_PHYSICS_SWITCHES,
} BnPhysicsSwitch;

typedef struct BnGame BnGame;

bool bn_game_physics_switch(const BnGame *game, BnPhysicsSwitch which);

bool bn_game_has_ladders(const BnGame *game);

/* What a key is for, where games name it differently. */
typedef enum BnKeyUse {
    BN_KEY_NAME, /* a list of the keys besides `targetname` by which it can be targeted */
    BN_KEY_DOOR_HEADING,
    BN_KEY_DOOR_DISTANCE,
    BN_KEY_PUSH_HEADING,
    BN_KEY_PUSH_HEIGHT, /* how far a throw rises over the higher of its ends */
    BN_KEY_PUSH_VECTOR,
    BN_KEY_LANDMARK, /* the entity from which a teleporter keeps the body's offset */
    BN_KEY_TRANSLATION,
    BN_KEY_GRAVITY, /* of worldspawn */
    BN_N_KEY_USES,
} BnKeyUse;
