/* Where brushes and entities are. */
#pragma once

#include "map/game/contents.h"

/* Around its sheets if it has any. Empty if the brush is broken. */
BnBox bn_brush_bounds(const BnBrush *brush);

/* Around all of its brushes but those that mark a pivot, by `textures` from bn_game_textures. */
BnBox bn_entity_bounds(const BnEntity *entity, const BnTextures *textures);

/* A point to show a person: the middle of the brush or, if it is broken, a point on a face. */
BnVec3 bn_brush_position(const BnMap *map, const BnBrush *brush);

/* That of its first brush, or else its origin. */
BnVec3 bn_entity_position(const BnMap *map, const BnEntity *entity);
