/* Holds the ids of an edit's targets in a hash set. */
#include "map/edit/id_filter.h"

BnIdFilter *bn_id_filter_new(BnIds ids) {
    BnIdFilter *filter = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < ids.count; i++) g_hash_table_add(filter, GUINT_TO_POINTER(ids.at[i]));
    return filter;
}

bool bn_id_filter_contains(BnIdFilter *filter, BnId id) {
    return g_hash_table_contains(filter, GUINT_TO_POINTER(id));
}

bool bn_id_filter_has_brush(BnIdFilter *filter, const BnEntity *entity, const BnBrush *brush) {
    return bn_id_filter_contains(filter, brush->id) || bn_id_filter_contains(filter, entity->id);
}

static int count_named_brushes(BnIdFilter *filter, const BnEntity *entity) {
    int count = 0;
    for (int i = 0; i < entity->n_brushes; i++)
        count += bn_id_filter_contains(filter, entity->brushes[i].id);
    return count;
}

bool bn_id_filter_has_any_of(BnIdFilter *filter, const BnEntity *entity) {
    return bn_id_filter_contains(filter, entity->id) || count_named_brushes(filter, entity) > 0;
}

bool bn_id_filter_has_all_of(BnIdFilter *filter, const BnEntity *entity) {
    return bn_id_filter_contains(filter, entity->id) ||
           (entity->n_brushes > 0 && count_named_brushes(filter, entity) == entity->n_brushes);
}
