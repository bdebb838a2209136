#include "host/editor.h"

G_DEFINE_FINAL_TYPE(BnEditor, bn_editor, G_TYPE_OBJECT)

bool bn_editor_read(BnEditor *self, const char *path, GError **error) {
    g_autoptr(BnMap) map = bn_map_read(path, error);
    if (!map) return false;
    BnGame *game =
        self->game_name ? bn_game_load(self->game_name, error) : bn_game_guess(map, error);
    if (!game) return false;
    g_clear_pointer(&self->map, bn_map_unref);
    g_clear_pointer(&self->game, bn_game_unref);
    self->map = g_steal_pointer(&map);
    self->game = game;
    return true;
}

static const BnModelShape *read_model(const char *name, void *user) {
    const BnEditor *self = user;
    for (guint i = 0; i < self->readers->len; i++) {
        const BnAddedReader *reader = &g_array_index(self->readers, BnAddedReader, i);
        const BnModelShape *shape = reader->read(name, reader->user);
        if (shape) return shape;
    }
    return NULL;
}

bool bn_editor_show(BnEditor *self, GError **error) {
    g_signal_emit_by_name(self, "map-changed");
    BnLevel *level = bn_level_new(self->map, self->game, read_model, self, error);
    if (!level) return false;
    bn_editor_select(self, NULL);
    g_clear_pointer(&self->level, bn_level_free);
    self->level = level;
    g_signal_emit_by_name(self, "level-changed");
    return true;
}

void bn_editor_select(BnEditor *self, const BnEntity *entity) {
    self->selection = entity;
    g_signal_emit_by_name(self, "selection-changed");
}

const BnTool *bn_editor_tool(const BnEditor *self) {
    return self->tool < 0 ? NULL : &g_array_index(self->tools, BnTool, self->tool);
}

static bool find_tool(const BnEditor *self, const char *id, int *index, GError **error) {
    g_autoptr(GPtrArray) ids = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (*index = 0; *index < (int)self->tools->len; ++*index) {
        const BnTool *tool = &g_array_index(self->tools, BnTool, *index);
        if (g_str_equal(tool->id, id)) return true;
        g_ptr_array_add(ids, (gpointer)tool->id);
    }
    g_autofree char *hint = ids->len > 0 ? bn_name_hint(id, (const char *const *)ids->pdata)
                                         : g_strdup("no addon has added any");
    return bn_input_fail(error, BN_INPUT_ERROR_VALUE, NULL, 0, "there is no tool \"%s\"; %s", id,
                         hint);
}

static void switch_tool(const BnTool *tool, bool on) {
    if (tool && tool->switched) tool->switched(on, tool->user);
}

bool bn_editor_use_tool(BnEditor *self, const char *id, GError **error) {
    int index = -1;
    if (id && !find_tool(self, id, &index, error)) return false;
    if (index == self->tool) return true;
    switch_tool(bn_editor_tool(self), false);
    self->tool = index;
    switch_tool(bn_editor_tool(self), true);
    g_signal_emit_by_name(self, "tool-changed");
    return true;
}

bool bn_editor_point(BnEditor *self, BnPointerAction action, BnRay ray, double reach,
                     double cut_height) {
    const BnTool *tool = bn_editor_tool(self);
    BnPointerEvent event = {
        .size = sizeof event,
        .action = action,
        .from = {ray.from.x, ray.from.y, ray.from.z},
        .direction = {ray.direction.x, ray.direction.y, ray.direction.z},
        .reach = reach,
        .cut_height = cut_height,
    };
    return tool && tool->pointer && tool->pointer(&event, tool->user);
}

static BnOverlay *overlay_named(BnEditor *self, const char *name) {
    guint i = 0;
    while (i < self->overlays->len &&
           !g_str_equal(g_array_index(self->overlays, BnOverlay, i).name, name))
        i++;
    if (i == self->overlays->len)
        g_array_append_vals(self->overlays, &(BnOverlay){.name = g_strdup(name)}, 1);
    return &g_array_index(self->overlays, BnOverlay, i);
}

void bn_editor_set_overlay(BnEditor *self, const char *name, BnMesh *mesh) {
    BnOverlay *overlay = overlay_named(self, name);
    if (overlay->mesh == mesh) return;
    g_clear_pointer(&overlay->mesh, bn_mesh_unref);
    overlay->mesh = mesh;
    g_signal_emit_by_name(self, "overlays-changed");
}

static gboolean same_key(gconstpointer a, gconstpointer b) {
    return g_str_equal(((const BnKeyField *)a)->key, ((const BnKeyField *)b)->key);
}

GPtrArray *bn_editor_fields_of(const BnEditor *self, const BnEntity *entity) {
    GPtrArray *fields = g_ptr_array_new();
    for (guint i = 0; i < self->fields->len; i++) {
        const BnAddedField *added = &g_array_index(self->fields, BnAddedField, i);
        if (added->of_brush_entity != (entity->n_brushes > 0) ||
            !g_pattern_match_simple(added->classname, entity->classname))
            continue;
        guint earlier;
        if (g_ptr_array_find_with_equal_func(fields, added->field, same_key, &earlier))
            g_ptr_array_remove_index(fields, earlier);
        g_ptr_array_add(fields, (gpointer)added->field);
    }
    return fields;
}

static void clear_panel(gpointer panel) {
    g_object_unref(((BnPanel *)panel)->widget);
}

static void clear_field(gpointer added) {
    g_free(((BnAddedField *)added)->classname);
}

static void clear_overlay(gpointer data) {
    BnOverlay *overlay = data;
    g_free(overlay->name);
    g_clear_pointer(&overlay->mesh, bn_mesh_unref);
}

static GArray *array_new(guint item_size, GDestroyNotify clear) {
    GArray *array = g_array_new(FALSE, FALSE, item_size);
    g_array_set_clear_func(array, clear);
    return array;
}

static void bn_editor_init(BnEditor *self) {
    self->tool = -1;
    self->tools = array_new(sizeof(BnTool), NULL);
    self->panels = array_new(sizeof(BnPanel), clear_panel);
    self->fields = array_new(sizeof(BnAddedField), clear_field);
    self->readers = array_new(sizeof(BnAddedReader), NULL);
    self->overlays = array_new(sizeof(BnOverlay), clear_overlay);
}

static void bn_editor_finalize(GObject *object) {
    BnEditor *self = BN_EDITOR(object);
    g_free(self->game_name);
    g_free(self->game_dir);
    g_strfreev(self->options);
    g_clear_pointer(&self->map, bn_map_unref);
    g_clear_pointer(&self->game, bn_game_unref);
    g_clear_pointer(&self->level, bn_level_free);
    g_array_unref(self->tools);
    g_array_unref(self->panels);
    g_array_unref(self->fields);
    g_array_unref(self->readers);
    g_array_unref(self->overlays);
    G_OBJECT_CLASS(bn_editor_parent_class)->finalize(object);
}

static void add_signal(const char *name, GType argument) {
    g_signal_new(name, BN_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 argument == G_TYPE_NONE ? 0 : 1, argument);
}

static void bn_editor_class_init(BnEditorClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_editor_finalize;
    add_signal("map-changed", G_TYPE_NONE);
    add_signal("level-changed", G_TYPE_NONE);
    add_signal("selection-changed", G_TYPE_NONE);
    add_signal("tool-changed", G_TYPE_NONE);
    add_signal("overlays-changed", G_TYPE_NONE);
    add_signal("hint-changed", G_TYPE_STRING);
    add_signal("frame-requested", G_TYPE_POINTER);
}

BnEditor *bn_editor_new(const char *game_name, const char *game_dir, char **options) {
    BnEditor *self = g_object_new(BN_TYPE_EDITOR, NULL);
    self->game_name = g_strdup(game_name);
    self->game_dir = g_strdup(game_dir);
    self->options = options ? g_strdupv(options) : g_new0(char *, 1);
    return self;
}
