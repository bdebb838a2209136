/* Gathers what each frame shows: meshes for the renderer, and icons and captions for GTK. */
#include "host/render/icon_layout.h"
#include "host/viewport/annotations.h"
#include "host/viewport/captions.h"
#include "host/viewport/icons.h"
#include "host/viewport/viewport_private.h"

static GPtrArray *overlays_to_draw(const BnViewport *self) {
    GPtrArray *meshes = g_ptr_array_new();
    for (guint i = 0; i < self->editor->overlays->len; i++) {
        const GArray *parts = g_array_index(self->editor->overlays, BnOverlay, i).parts;
        for (guint k = 0; k < parts->len; k++) {
            BnRenderMesh *mesh = g_array_index(parts, BnOverlayPart, k).mesh;
            BnRenderMesh *faded =
                self->overhead ? g_hash_table_lookup(self->overhead->faded, mesh) : NULL;
            g_ptr_array_add(meshes, faded ? faded : mesh);
        }
    }
    return meshes;
}

/* Built from the current map, so that a dragged selection shows before the level is rebuilt. */
static void update_selection(BnViewport *self) {
    if (!self->selection_is_stale) return;
    g_autoptr(BnLevel) subset = bn_editor_selection_level(self->editor);
    g_clear_pointer(&self->selection, bn_render_mesh_unref);
    self->selection = subset ? bn_render_mesh_of_selection(subset) : NULL;
    g_clear_pointer(&self->targets, bn_render_mesh_unref);
    if (self->editor->level) self->targets = bn_annotate_selection(self->editor, self->named);
    self->selection_is_stale = false;
}

static bool is_seen_from_inside(const BnViewport *self) {
    const BnLevel *level = self->editor->level;
    return level && bn_interior_is_sealed(level->interior) &&
           bn_interior_is_inside(level->interior, bn_camera_eye(&self->camera));
}

/* Widens the camera's depth range to take in the overlays, which may extend far beyond the level.
 */
static BnCamera camera_for(const BnViewport *self, const GPtrArray *overlays) {
    BnCamera camera = self->camera;
    for (guint i = 0; i < overlays->len; i++) {
        const BnRenderMesh *mesh = overlays->pdata[i];
        camera.world = bn_box_union(camera.world, mesh->bounds);
    }
    return camera;
}

void bn_viewport_draw_level(BnViewport *self) {
    g_autoptr(GPtrArray) overlays = overlays_to_draw(self);
    const BnDrawTool *draw_tool = self->editor->draw_tool;
    BnCamera camera = camera_for(self, overlays);
    update_selection(self);
    BnRenderFrame frame = {.camera = &camera,
                           .overlays = overlays,
                           .selection = self->selection,
                           .targets = self->targets,
                           .hidden_kinds = self->visibility.hidden_kinds,
                           .eye_height = self->visibility.eye_height,
                           .heights = self->heights,
                           .guide = self->guide,
                           .grid = draw_tool->grid,
                           .grid_height =
                               draw_tool->mode == BN_MODE_SELECT ? NAN : draw_tool->grid_height,
                           .is_moving = self->idle_timer != 0};
    if (self->editor->render_data)
        memcpy(frame.layers, self->editor->render_data->layers, sizeof frame.layers);
    if (self->overhead) {
        frame.layers[BN_LAYER_OPAQUE] = self->overhead->opaque;
        frame.layers[BN_LAYER_OVERHEAD] = self->overhead->overhead;
    }
    if (!is_seen_from_inside(self)) frame.layers[BN_LAYER_SKY] = NULL;
    if (!self->shows_volumes) frame.layers[BN_LAYER_VOLUMES] = NULL;
    bn_renderer_draw(self->renderer, &frame);
}

void bn_viewport_draw_labels(BnViewport *self, GtkSnapshot *snapshot) {
    GtkWidget *widget = GTK_WIDGET(self);
    const BnLevel *level = self->editor->level;
    if (!level || !self->renderer) return;
    GArray *icons = self->visibility.icons;
    bn_icons_lay_out(level, &self->camera, bn_viewport_opaque_filter(self), icons);
    bn_icons_draw(snapshot, self->icon_textures, icons, gtk_widget_get_scale_factor(widget));
    g_autoptr(GPtrArray) overlays = overlays_to_draw(self);
    BnRenderMesh *labels = bn_annotate_icons(level, icons, self->named);
    BnCaptionLayout captions = bn_captions_begin(widget, snapshot, &self->camera, icons);
    if (self->targets) bn_captions_draw(&captions, self->targets, BN_ALL_HEIGHTS);
    for (guint i = overlays->len; i-- > 0;)
        bn_captions_draw(&captions, overlays->pdata[i], self->heights);
    bn_captions_draw(&captions, labels, BN_ALL_HEIGHTS);
    bn_captions_end(&captions);
    bn_render_mesh_unref(labels);
}
