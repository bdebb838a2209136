/* Sets of ids as sorted arrays, with binary search for membership. */
#include "host/id_set.h"

static int compare_ids(gconstpointer a, gconstpointer b) {
    BnId first = *(const BnId *)a, second = *(const BnId *)b;
    return (first > second) - (first < second);
}

void bn_ids_sort_unique(GArray *ids) {
    g_array_sort(ids, compare_ids);
    guint kept = 0;
    for (guint i = 0; i < ids->len; i++)
        if (kept == 0 || bn_ids_at(ids, i) != bn_ids_at(ids, kept - 1))
            g_array_index(ids, BnId, kept++) = bn_ids_at(ids, i);
    g_array_set_size(ids, kept);
}

bool bn_ids_contain(const GArray *ids, BnId id) {
    return g_array_binary_search((GArray *)ids, &id, compare_ids, NULL);
}

static void keep_if_wanted(GArray *kept, const GArray *wanted, BnId id) {
    if (bn_ids_contain(wanted, id)) g_array_append_val(kept, id);
}

GArray *bn_ids_in_map(const BnMap *map, BnIds ids) {
    g_autoptr(GArray) wanted = g_array_append_vals(bn_ids_new(), ids.at, (guint)ids.count);
    bn_ids_sort_unique(wanted);
    GArray *kept = bn_ids_new();
    for (int e = 0; e < map->n_entities && wanted->len > 0; e++) {
        const BnEntity *entity = &map->entities[e];
        keep_if_wanted(kept, wanted, entity->id);
        for (int b = 0; b < entity->n_brushes; b++)
            keep_if_wanted(kept, wanted, entity->brushes[b].id);
    }
    bn_ids_sort_unique(kept);
    return kept;
}

bool bn_ids_equal(const GArray *a, const GArray *b) {
    return a->len == b->len &&
           (a->len == 0 || memcmp(a->data, b->data, a->len * sizeof(BnId)) == 0);
}
