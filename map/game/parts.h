/* What entities do in play, and the keys and physics that they do it by. */
#pragma once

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
    BN_PART_ELEVATOR,       /* lists its floors */
    BN_PART_BREAKABLE,      /* is there only until it is broken */
    BN_PART_TELEPORT_RELAY, /* teleports whoever sets off a trigger that targets it */
} BnPart;

/* Indexed by BnPart, and ending with NULL. */
extern const char *const bn_part_names[];

typedef struct BnPhysics {
    double gravity;     /* u/s^2 */
    double push_factor; /* the velocity that a jump pad gives, as a multiple of its `speed` */
} BnPhysics;

/* What a key is for, where games name it differently. */
typedef enum BnKeyUse {
    BN_KEY_NAME, /* a key besides `targetname` by which it can be targeted */
    BN_KEY_DOOR_HEADING,
    BN_KEY_DOOR_DISTANCE,
    BN_KEY_PUSH_HEADING,
    BN_KEY_PUSH_HEIGHT, /* how far a throw rises over the higher of its ends */
    BN_N_KEY_USES,
} BnKeyUse;
