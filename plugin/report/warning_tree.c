/* Builds the tree of warnings, and finds what to select and where to look for a node. */
#include "plugin/report/warning_tree.h"

static void node_free(void *data) {
    BnWarningNode *node = data;
    g_free(node->key);
    g_free(node->text);
    g_ptr_array_unref(node->places);
    g_ptr_array_unref(node->children);
    g_free(node);
}

/* Takes `key` and `text`. */
static BnWarningNode *add_node(GPtrArray *nodes, const BnWarning *warning, char *key, char *text) {
    BnWarningNode *node = g_new(BnWarningNode, 1);
    *node = (BnWarningNode){key, text, warning, g_ptr_array_new(),
                            g_ptr_array_new_with_free_func(node_free)};
    g_ptr_array_add(nodes, node);
    return node;
}

static void list_place(BnWarningNode *parent, BnWarningPlace *place, const char *words) {
    char *key = g_strdup_printf("%d.%d", place->item.entity, place->item.brush);
    char *text = place->line ? g_strdup_printf("Line %d: %s", place->line, words) : g_strdup(words);
    g_ptr_array_add(add_node(parent->children, parent->warning, key, text)->places, place);
}

/* Labels a group of props with one model. The label names the model, so each child needs only its
 * position. */
static void finish_group(BnWarningNode *group) {
    group->text = g_strdup_printf("%s (%u)", group->key, group->places->len);
    for (unsigned i = 0; group->places->len > 1 && i < group->places->len; i++) {
        BnWarningPlace *place = group->places->pdata[i];
        g_autofree char *where = g_strdup_printf("at %ld %ld %ld", lround(place->at.x),
                                                 lround(place->at.y), lround(place->at.z));
        list_place(group, place, where);
    }
}

static int compare_keys(const void *a, const void *b) {
    return g_ascii_strcasecmp((*(BnWarningNode *const *)a)->key, (*(BnWarningNode *const *)b)->key);
}

static void group_by_model(BnWarningNode *node) {
    g_autoptr(GHashTable) groups = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < node->places->len; i++) {
        BnWarningPlace *place = node->places->pdata[i];
        const char *model = place->model ? place->model : "No model";
        BnWarningNode *group = g_hash_table_lookup(groups, model);
        if (!group) {
            group = add_node(node->children, node->warning, g_strdup(model), NULL);
            g_hash_table_insert(groups, group->key, group);
        }
        g_ptr_array_add(group->places, place);
    }
    g_ptr_array_sort(node->children, compare_keys);
    for (unsigned i = 0; i < node->children->len; i++) finish_group(node->children->pdata[i]);
}

static void add_warning(GPtrArray *nodes, const BnWarning *warning) {
    char *text = g_strconcat(warning->is_note ? "Note: " : "", warning->message, NULL);
    BnWarningNode *node = add_node(nodes, warning, g_strdup(warning->code), text);
    BnWarningPlace *places = warning->places;
    for (int i = 0; i < warning->n_places; i++) g_ptr_array_add(node->places, &places[i]);
    if (warning->is_trail)
        list_place(node, &places[warning->n_places - 1], "where its trail leaves the map");
    else if (g_str_equal(warning->code, BN_UNMARKED_PROPS_CODE))
        group_by_model(node);
    else if (!g_str_equal(warning->message, places->message))
        for (int i = 0; i < warning->n_places; i++) list_place(node, &places[i], places[i].message);
}

GPtrArray *bn_warning_tree_new(const BnWarning *warnings, int count) {
    GPtrArray *nodes = g_ptr_array_new_with_free_func(node_free);
    for (int i = 0; i < count; i++) add_warning(nodes, &warnings[i]);
    return nodes;
}

GArray *bn_warning_node_items(const BnWarningNode *node) {
    GArray *items = g_array_new(FALSE, FALSE, sizeof(BnItem));
    const BnWarningPlace *last = NULL;
    for (unsigned i = 0; i < node->places->len; i++) {
        const BnWarningPlace *place = node->places->pdata[i];
        bool repeats = last && last->entity == place->entity && last->brush == place->brush;
        if (place->entity && !repeats) g_array_append_val(items, place->item);
        last = place;
    }
    return items;
}

BnBox bn_warning_node_bounds(const BnWarningNode *node) {
    BnBox bounds = BN_BOX_EMPTY;
    for (unsigned i = 0; i < node->places->len; i++) {
        const BnWarningPlace *place = node->places->pdata[i];
        if (place->entity) bounds = bn_box_with(bounds, place->at);
    }
    return bounds;
}
