/* Parses a map in any dialect. Any thread. */
#pragma once

#include "map/document.h"

/* NULL and a BN_INPUT_ERROR on failure. */
BnMap *bn_map_read(const char *path, GError **error);

/* Copies `size` bytes, which `path` names in messages. */
BnMap *bn_map_parse(const char *bytes, size_t size, const char *path, GError **error);

/* A map that another text was made from. */
typedef struct BnEarlierMap {
    const BnMap *map; /* may be NULL */
    BnSameEnds same;  /* of the two texts; these bytes are not compared */
} BnEarlierMap;

/* Gives the same map, but parses only the entities and brushes whose text `earlier` does not have,
 * and shares the others with it. `earlier` need not outlast the result. It keeps a
 * reference to `text`, which must be followed by a NUL. */
BnMap *bn_map_parse_after(BnEarlierMap earlier, GBytes *text, const char *path, GError **error);

/* What is known without reading the texts: nothing, unless one was made from the other, or both
 * from a third. */
BnSameEnds bn_maps_same_ends(const BnMap *a, const BnMap *b);

/* Takes `text`. Entities and brushes get `ids` in the order of the text. Any beyond those get their
 * position in that order, counted from 1. */
BnMap *bn_map_from_text(BnText text, const char *path, BnIds ids, BnEarlierMap earlier,
                        GError **error);
