/* Finds entities and brushes by words in their keys, values and textures, in any letter case. */
#pragma once

#include "map/document.h"

/* A brush is found if its textures contain at least one word, and they or its entity contain each
 * of the others. An entity is found if none of its brushes is, and its keys and values contain
 * every word. Returns a new set of ids, or NULL if `text` has no word. */
GArray *bn_map_search(const BnMap *map, const char *text);
