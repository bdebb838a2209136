/* Builds the level and one mesh for each layer in a GTask. */
#include "host/render/render_data.h"

static void source_free(gpointer data) {
    BnLevelSource *source = data;
    bn_map_unref(source->map);
    bn_game_unref(source->game);
    g_hash_table_unref(source->shapes);
    if (source->hidden) g_array_unref(source->hidden);
    g_free(source);
}

static void build_in_thread(GTask *task, gpointer object G_GNUC_UNUSED, gpointer source,
                            GCancellable *cancel) {
    GError *error = NULL;
    BnLevel *level = bn_level_new(source, cancel, &error);
    if (!level) {
        g_task_return_error(task, error);
        return;
    }
    BnRenderData *render_data = g_atomic_rc_box_new(BnRenderData);
    render_data->level = level;
    for (int layer = 0; layer < BN_N_LAYERS; layer++)
        render_data->layers[layer] = bn_render_mesh_of_layer(level, layer, NULL);
    g_task_return_pointer(task, render_data, (GDestroyNotify)bn_render_data_unref);
}

void bn_render_data_build_async(const BnLevelSource *source, GCancellable *cancel,
                                GAsyncReadyCallback done, gpointer user) {
    BnLevelSource copy = {bn_map_ref(source->map), bn_game_ref(source->game),
                          g_hash_table_ref(source->shapes),
                          source->hidden ? g_array_ref(source->hidden) : NULL};
    g_autoptr(GTask) task = g_task_new(NULL, cancel, done, user);
    g_task_set_task_data(task, g_memdup2(&copy, sizeof copy), source_free);
    g_task_run_in_thread(task, build_in_thread);
}

BnRenderData *bn_render_data_build_finish(GAsyncResult *result, GError **error) {
    return g_task_propagate_pointer(G_TASK(result), error);
}

BnRenderData *bn_render_data_ref(BnRenderData *render_data) {
    return g_atomic_rc_box_acquire(render_data);
}

static void render_data_clear(gpointer data) {
    BnRenderData *render_data = data;
    for (int layer = 0; layer < BN_N_LAYERS; layer++)
        bn_render_mesh_unref(render_data->layers[layer]);
    bn_level_free(render_data->level);
}

void bn_render_data_unref(BnRenderData *render_data) {
    g_atomic_rc_box_release_full(render_data, render_data_clear);
}
