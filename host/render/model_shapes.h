/* The models of a map's props, copied from the addons' readers so that any thread may draw them. */
#pragma once

#include "host/addon.h"
#include "map/game.h"

/* A table from a model's name to its BnModelShape, or to NULL if `read` has none. It never changes.
 * What the `earlier` table, which may be NULL, knows already is not read again. */
GHashTable *bn_shapes_of_map(const BnMap *map, const BnGame *game, GHashTable *earlier,
                             BnModelReader *read, void *user);
