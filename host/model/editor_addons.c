/* The part of BnEditor that serves addons: their tools, overlays and fields, and the camera's
 * focus. */
#include "host/model/editor.h"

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

bool bn_editor_send_pointer_event(BnEditor *self, BnPointerAction action, BnPointerRay pointer) {
    BnRay ray = pointer.ray;
    const BnTool *tool = bn_editor_tool(self);
    BnPointerEvent event = {
        .size = sizeof event,
        .action = action,
        .from = {ray.from.x, ray.from.y, ray.from.z},
        .direction = {ray.direction.x, ray.direction.y, ray.direction.z},
        .reach = pointer.distance,
        .cut_height = pointer.heights.high,
        .lowest_height = pointer.heights.low,
        .pixel_size = pointer.pixel_size,
    };
    return tool && tool->pointer && tool->pointer(&event, tool->user);
}

static void clear_part(gpointer part) {
    bn_render_mesh_unref(((BnOverlayPart *)part)->mesh);
}

static GArray *parts_new(size_t capacity) {
    GArray *parts = g_array_sized_new(FALSE, FALSE, sizeof(BnOverlayPart), (guint)capacity);
    g_array_set_clear_func(parts, clear_part);
    return parts;
}

static BnOverlay *overlay_named(BnEditor *self, const char *name) {
    guint i = 0;
    while (i < self->overlays->len &&
           !g_str_equal(g_array_index(self->overlays, BnOverlay, i).name, name))
        i++;
    if (i == self->overlays->len)
        g_array_append_vals(self->overlays, &(BnOverlay){g_strdup(name), parts_new(0)}, 1);
    return &g_array_index(self->overlays, BnOverlay, i);
}

void bn_editor_set_overlay(BnEditor *self, const char *name, const BnOverlayPart *parts,
                           size_t n_parts) {
    BnOverlay *overlay = overlay_named(self, name);
    if (!overlay->parts->len && !n_parts) return;
    g_autoptr(GArray) before = overlay->parts;
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < before->len; i++) {
        BnOverlayPart *part = &g_array_index(before, BnOverlayPart, i);
        g_hash_table_insert(by_key, &part->key, part->mesh);
    }
    overlay->parts = parts_new(n_parts);
    for (size_t i = 0; i < n_parts; i++) {
        BnOverlayPart part = parts[i];
        BnRenderMesh *kept = part.mesh ? NULL : g_hash_table_lookup(by_key, &part.key);
        if (kept) part.mesh = bn_render_mesh_ref(kept);
        if (part.mesh) g_array_append_val(overlay->parts, part);
    }
    g_signal_emit_by_name(self, "overlays-changed", name);
}

static gboolean same_key(gconstpointer a, gconstpointer b) {
    return g_str_equal(((const BnKeyField *)a)->key, ((const BnKeyField *)b)->key);
}

GPtrArray *bn_editor_fields_of(const BnEditor *self, const BnEntity *entity) {
    GPtrArray *fields = g_ptr_array_new();
    for (guint i = 0; i < self->fields->len; i++) {
        const BnAddonField *added = &g_array_index(self->fields, BnAddonField, i);
        if (added->for_brush_entity != (entity->n_brushes > 0) ||
            !g_pattern_match_simple(added->classname, entity->classname))
            continue;
        guint previous;
        if (g_ptr_array_find_with_equal_func(fields, &added->field, same_key, &previous))
            g_ptr_array_remove_index(fields, previous);
        g_ptr_array_add(fields, (gpointer)&added->field);
    }
    return fields;
}

void bn_editor_set_focus(BnEditor *self, BnVec3 focus) {
    if (self->has_focus && bn_length3(bn_sub3(focus, self->focus)) == 0) return;
    self->focus = focus;
    self->has_focus = true;
    g_signal_emit_by_name(self, "focus-moved");
}
