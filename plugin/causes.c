#include "plugin/causes.h"

static void cause_free(void *data) {
    BnCause *cause = data;
    g_free(cause->key);
    g_free(cause->text);
    g_ptr_array_unref(cause->places);
    g_ptr_array_unref(cause->parts);
    g_free(cause);
}

/* Takes `key` and `text`. */
static BnCause *add_cause(GPtrArray *causes, const BnWarning *warning, char *key, char *text) {
    BnCause *cause = g_new(BnCause, 1);
    *cause = (BnCause){key, text, warning, g_ptr_array_new(),
                       g_ptr_array_new_with_free_func(cause_free)};
    g_ptr_array_add(causes, cause);
    return cause;
}

static void list_place(BnCause *parent, BnPlace *place, const char *words) {
    char *key = g_strdup_printf("%d.%d", place->item.entity, place->item.brush);
    char *text = place->line ? g_strdup_printf("Line %d: %s", place->line, words) : g_strdup(words);
    g_ptr_array_add(add_cause(parent->parts, parent->warning, key, text)->places, place);
}

/* The model says what the props are, so each needs only its whereabouts. */
static void finish_group(BnCause *group) {
    group->text = g_strdup_printf("%s (%u)", group->key, group->places->len);
    for (unsigned i = 0; group->places->len > 1 && i < group->places->len; i++) {
        BnPlace *place = group->places->pdata[i];
        g_autofree char *where = g_strdup_printf("at %ld %ld %ld", lround(place->at.x),
                                                 lround(place->at.y), lround(place->at.z));
        list_place(group, place, where);
    }
}

static int compare_keys(const void *a, const void *b) {
    return g_ascii_strcasecmp((*(BnCause *const *)a)->key, (*(BnCause *const *)b)->key);
}

static void group_by_model(BnCause *cause) {
    g_autoptr(GHashTable) groups = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < cause->places->len; i++) {
        BnPlace *place = cause->places->pdata[i];
        const char *model = place->model ? place->model : "No model";
        BnCause *group = g_hash_table_lookup(groups, model);
        if (!group) {
            group = add_cause(cause->parts, cause->warning, g_strdup(model), NULL);
            g_hash_table_insert(groups, group->key, group);
        }
        g_ptr_array_add(group->places, place);
    }
    g_ptr_array_sort(cause->parts, compare_keys);
    for (unsigned i = 0; i < cause->parts->len; i++) finish_group(cause->parts->pdata[i]);
}

static void add_warning(GPtrArray *causes, const BnWarning *warning) {
    BnCause *cause =
        add_cause(causes, warning, g_strdup(warning->code), g_strdup(warning->message));
    BnPlace *places = warning->places;
    for (int i = 0; i < warning->n_places; i++) g_ptr_array_add(cause->places, &places[i]);
    if (warning->is_trail)
        list_place(cause, &places[warning->n_places - 1], "where its trail leaves the map");
    else if (g_str_equal(warning->code, BN_UNMARKED_PROPS_CODE))
        group_by_model(cause);
    else if (!g_str_equal(warning->message, places->message))
        for (int i = 0; i < warning->n_places; i++)
            list_place(cause, &places[i], places[i].message);
}

GPtrArray *bn_causes_of(const BnBuild *build) {
    GPtrArray *causes = g_ptr_array_new_with_free_func(cause_free);
    for (int i = 0; i < build->n_warnings; i++) add_warning(causes, &build->warnings[i]);
    return causes;
}

GArray *bn_cause_items(const BnCause *cause) {
    GArray *items = g_array_new(FALSE, FALSE, sizeof(BnItem));
    const BnPlace *last = NULL;
    for (unsigned i = 0; i < cause->places->len; i++) {
        const BnPlace *place = cause->places->pdata[i];
        bool repeats = last && last->entity == place->entity && last->brush == place->brush;
        if (place->entity && !repeats) g_array_append_val(items, place->item);
        last = place;
    }
    return items;
}

BnBox bn_cause_bounds(const BnCause *cause) {
    BnBox bounds = BN_BOX_EMPTY;
    for (unsigned i = 0; i < cause->places->len; i++) {
        const BnPlace *place = cause->places->pdata[i];
        if (place->entity) bounds = bn_box_with(bounds, place->at);
    }
    return bounds;
}
