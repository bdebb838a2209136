/* Sets of brush and entity ids, each a GArray of BnId in ascending order. */
#pragma once

#include "map/edit/edit.h"

static inline GArray *bn_ids_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(BnId));
}

static inline BnId bn_ids_at(const GArray *ids, guint index) {
    return g_array_index(ids, BnId, index);
}

static inline BnIds bn_ids_view(const GArray *ids) {
    return (BnIds){(const void *)ids->data, ids->len};
}

/* A new set of those `ids` that exist in the map. */
GArray *bn_ids_in_map(const BnMap *map, BnIds ids);

/* Sorts the ids and removes duplicates, which turns any array of ids into a set. */
void bn_ids_sort_unique(GArray *ids);
bool bn_ids_contain(const GArray *ids, BnId id);
bool bn_ids_equal(const GArray *a, const GArray *b);
