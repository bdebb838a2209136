/* Finds entities and brushes by words in their keys, values and textures, in any letter case. */
#pragma once

#include "map/document.h"

/* An entity is found if its keys and values contain every word. A brush is found if its textures
 * contain at least one word, and they or its entity contain each of the others. Returns a new set
 * of ids, or NULL if `text` has no word. */
GArray *bn_map_search(const BnMap *map, const char *text);
