/* What a world's ground was made from: stored geometry, and the things that a game has put, moved
 * or removed. It tells where entities are, and gives a saved world its geometry. Once its ground is
 * published it never changes, so any thread may read it. */
#pragma once

#include "navigator/format/geometry.h"
#include "navigator/ground/ground.h"

/* It takes the place of any stored entity with its id. */
typedef struct BnPlacedThing {
    uint64_t id;
    BnScene *scene; /* empty if it only removes that entity */
    BnPose pose;
    const BnSceneEntity *entity; /* of one of the geometries, if this is that entity; or NULL */
} BnPlacedThing;

typedef struct BnGroundInput {
    GPtrArray *geometries; /* a reference to each BnGeometry */
    GArray *things;        /* BnPlacedThing, by id, with a reference to each scene */
    bool carved;
    double min_island_area;
    bool is_partial; /* the cells were not cut from exactly this */
} BnGroundInput;

/* Gives the ground an empty input, which it owns. */
BnGroundInput *bn_ground_add_input(BnGround *ground);

/* NULL if it has none. */
const BnGroundInput *bn_ground_input(const BnGround *ground);

/* Each takes a new reference. Things must come in the order of their ids. */
void bn_ground_input_add_geometry(BnGroundInput *input, const BnGeometry *geometry);
void bn_ground_input_add_thing(BnGroundInput *input, BnPlacedThing thing);

/* NULL if there is none. */
const BnPlacedThing *bn_ground_input_thing(const BnGroundInput *input, uint64_t id);

/* BnSceneEntity: the stored entities that are still there, with their bounds as they are now. Their
 * names live as long as the input. */
GArray *bn_ground_input_entities(const BnGroundInput *input);

/* All of it as one geometry, in which each thing is an entity. NULL and `error` if memory ran
 * out. */
BnGeometry *bn_ground_input_pack(const BnGroundInput *input, GError **error);
