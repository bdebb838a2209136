/* Bounding boxes and representative positions of brushes and entities. */
#pragma once

#include "map/game/contents.h"

/* The bounding box of its sheets if it has any, or else of its hull. Empty if the brush is broken.
 */
BnBox bn_brush_bounds(const BnBrush *brush);

/* The bounding box of its brushes, except omitted ones and origin brushes. `textures` is from
 * bn_game_textures. */
BnBox bn_entity_bounds(const BnEntity *entity, const BnTextures *textures);

/* A position for messages and markers: the middle of the brush or, if it is broken, a point on a
 * face. */
BnVec3 bn_brush_position(const BnMap *map, const BnBrush *brush);

/* That of its first brush, or else its origin. */
BnVec3 bn_entity_position(const BnMap *map, const BnEntity *entity);
