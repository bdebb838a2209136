/* The point that an entity stands for. */
#pragma once

#include "map/game/game.h"
#include "navigator/router/router.h"

/* Where the router's agent stands to be at the entity: under a point entity, or else where its body
 * touches it. With no such place it is the entity's own feet. False and `error` if memory runs out.
 */
bool bn_find_standpoint(const BnMap *map, const BnGame *game, const BnEntity *entity,
                        const BnRouter *router, BnVec3 *feet, GError **error);
