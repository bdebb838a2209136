/* The models of a map's props, copied from the addons' model readers so that any thread may use
 * them. */
#pragma once

#include "host/addon.h"
#include "map/game/game.h"

/* A hash table from a model's name to its BnModelShape, or to NULL if `read` has none. It is
 * immutable. Models that are in the `previous` table, which may be NULL, are not read again. */
GHashTable *bn_shapes_of_map(const BnMap *map, const BnGame *game, GHashTable *previous,
                             BnModelReader *read, void *user);
