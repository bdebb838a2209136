#include "map/edit/id_filter.h"

BnChoice *bn_choice_new(BnIds ids) {
    BnChoice *choice = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < ids.count; i++) g_hash_table_add(choice, GUINT_TO_POINTER(ids.at[i]));
    return choice;
}

bool bn_choice_names(BnChoice *choice, BnId id) {
    return g_hash_table_contains(choice, GUINT_TO_POINTER(id));
}

bool bn_choice_has_brush(BnChoice *choice, const BnEntity *entity, const BnBrush *brush) {
    return bn_choice_names(choice, brush->id) || bn_choice_names(choice, entity->id);
}

static int count_named_brushes(BnChoice *choice, const BnEntity *entity) {
    int count = 0;
    for (int i = 0; i < entity->n_brushes; i++)
        count += bn_choice_names(choice, entity->brushes[i].id);
    return count;
}

bool bn_choice_touches(BnChoice *choice, const BnEntity *entity) {
    return bn_choice_names(choice, entity->id) || count_named_brushes(choice, entity) > 0;
}

bool bn_choice_covers(BnChoice *choice, const BnEntity *entity) {
    return bn_choice_names(choice, entity->id) ||
           (entity->n_brushes > 0 && count_named_brushes(choice, entity) == entity->n_brushes);
}
