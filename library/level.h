/* A world's level: where its ground comes from, and which of its things are the level's own. */
#pragma once

#include "library/world.h"

/* Gives a world's first ground its input. */
void bn_world_note_first_input(const BrushnavWorld *world, BnGround *ground, bool is_from_file);

/* In a round: a new reference to the ground, with its input. `measured` is the navigator's, and
 * `earlier` the one that queries see. */
BnGround *bn_world_ground(BrushnavWorld *world, BnGround *measured, BnChunkSelection *chunks,
                          BnGround *earlier, GError **error);

/* The `apply` of a loaded world's navigator. */
void bn_world_apply(const BnThingChange *change, void *world);

/* ---- With the world's lock held ---- */

/* Hands a change to the navigator, with its scene. False and `error` if the world's files have no
 * geometry, and then the caller keeps the scene. */
bool bn_world_change(BrushnavWorld *world, BnThingChange change, BrushnavError *error);

/* False and `error` if the world has things, and the sector no geometry. */
bool bn_world_check_sector(const BrushnavWorld *world, const BnSector *sector,
                           BrushnavError *error);
