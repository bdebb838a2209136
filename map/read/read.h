/* Parses a map in any dialect. Any thread. */
#pragma once

#include "map/document.h"

/* NULL and a BN_INPUT_ERROR on failure. */
BnMap *bn_map_read(const char *path, GError **error);

/* Copies `size` bytes, which `path` names in messages. */
BnMap *bn_map_parse(const char *bytes, size_t size, const char *path, GError **error);

/* Gives the same map, but parses only the entities and brushes whose text `earlier` does not have,
 * and shares the others with it. `earlier` may be NULL, and need not outlast the result. */
BnMap *bn_map_parse_after(const BnMap *earlier, const char *bytes, size_t size, const char *path,
                          GError **error);

/* Takes `text`. Entities and brushes get `ids` in the order of the text. Any beyond those get their
 * position in that order, counted from 1. `earlier` is as above. */
BnMap *bn_map_from_text(BnText text, const char *path, BnIds ids, const BnMap *earlier,
                        GError **error);
