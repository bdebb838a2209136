/* Finds the entity that shows the overlay, or adds it to a TrenchBroom map on a layer that is
 * omitted from export. */
#pragma once

#include "map/document.h"

/* The first entity that shows the overlay, in any editor; NULL if there is none. */
const BnEntity *bn_map_overlay(const BnMap *map);

/* `map` with the layer and the entity at its end, and every other byte as it was. NULL and `error`
 * if TrenchBroom does not edit maps of its kind. */
BnMap *bn_map_with_overlay(const BnMap *map, const char *model, GError **error);
