/* Gathers one entity in one state, for those who follow a level's events. */
#pragma once

#include "plugin/gather/gather.h"

typedef enum BnPoseKind {
    BN_POSE_USUAL,     /* as in a whole gathering, but in every variant: a mover blocks nothing */
    BN_POSE_SOLID,     /* a solid of its true shape, with no devices but those of ladders */
    BN_POSE_REMOVABLE, /* a wall that only stops a profile that does not pass removable clip */
} BnPoseKind;

typedef struct BnEntityPose {
    BnPoseKind kind;
    BnVec3 offset; /* of a solid, from where it is drawn */
} BnEntityPose;

/* A new scene, which has no fixtures. In its devices,
 * `fixture` is the entity's index plus 1. The gathering must have no cache. */
BnScene *bn_gather_posed(BnGathering *gathering, const BnEntity *entity, BnEntityPose pose);

/* Where a door, lift or train rests: BnVec3, as offsets from where it is drawn, in the order of
 * travel. A `button` slides as a door does. NULL if it does not move, or only turns. */
GArray *bn_gather_stops(BnGathering *gathering, const BnEntity *entity, bool is_button);

/* A unit vector: the direction in the game's key for this use, or else in `angles` or `angle`. */
BnVec3 bn_gather_heading(BnGathering *gathering, const BnEntity *entity, BnKeyUse use);
