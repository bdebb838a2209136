/* Copies each model once. Successive tables share the copies by atomic reference counts. */
#include "host/render/model_shapes.h"

#include "map/game/placement.h"

enum { MAX_TRIANGLES = 20000 }; /* a model with more is drawn as its bounding box */

static void shape_clear(gpointer shape) {
    g_free((gpointer)((BnModelShape *)shape)->triangles);
}

static void shape_unref(gpointer shape) {
    if (shape) g_atomic_rc_box_release_full(shape, shape_clear);
}

static BnModelShape *shape_copy(const BnModelShape *shape) {
    if (!shape) return NULL;
    BnModelShape *copy = g_atomic_rc_box_new0(BnModelShape);
    memcpy(copy, shape, MIN(sizeof *copy, shape->size));
    copy->format = bn_model_format_name(bn_model_format_named(copy->format)); /* ours outlasts it */
    if (copy->n_triangles > MAX_TRIANGLES) copy->n_triangles = 0;
    copy->triangles = g_memdup2(copy->triangles, copy->n_triangles * sizeof(float[9]));
    return copy;
}

GHashTable *bn_shapes_of_map(const BnMap *map, const BnGame *game, GHashTable *previous,
                             BnModelReader *read, void *user) {
    GHashTable *shapes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, shape_unref);
    for (int e = 0; e < map->n_entities; e++) {
        if (map->entities[e].n_brushes) continue; /* in Doom 3, "model" may name its own brushes */
        const BnPropClass *prop_class = bn_game_prop_class(game, map->entities[e].classname);
        const char *name =
            prop_class ? bn_game_placement(game, &map->entities[e], prop_class).model : NULL;
        if (!name || g_hash_table_contains(shapes, name)) continue;
        gpointer shape = previous ? g_hash_table_lookup(previous, name) : NULL;
        bool is_known = previous && g_hash_table_contains(previous, name);
        if (shape) g_atomic_rc_box_acquire(shape);
        g_hash_table_insert(shapes, g_strdup(name),
                            is_known ? shape : shape_copy(read(name, user)));
    }
    return shapes;
}
