/* A GtkGLArea that keeps the camera, the heights and the filters in step with the editor. It
 * redraws only when something changes. */
#include "host/viewport/icons.h"
#include "host/viewport/viewport_private.h"

enum { IDLE_MS = 150 }; /* after this long without motion, an antialiased frame is drawn */

G_DEFINE_FINAL_TYPE(BnViewport, bn_viewport, GTK_TYPE_GL_AREA)

static void redraw(BnViewport *self) {
    gtk_gl_area_queue_render(GTK_GL_AREA(self));
}

/* Pick filters point to the visibility, so it is brought up to date as soon as anything changes. */
static void update_visibility(BnViewport *self) {
    const BnCamera *camera = &self->camera;
    const BnLevel *level = self->editor->level;
    BnVisibility *visibility = &self->visibility;
    self->overhead = bn_overhead_tracker_update(self->tracker);
    if (!self->sees_through) self->overhead = NULL;
    if (self->chooses_cut) self->heights.high = self->overhead ? INFINITY : self->first_cut;
    if (camera->view == BN_VIEW_FLY) self->overhead = NULL;
    if (level != visibility->level) g_array_set_size(visibility->icons, 0); /* they point into it */
    visibility->level = level;
    visibility->overhead = self->overhead ? self->overhead->bodies : NULL;
    visibility->eye_height = bn_camera_is_orthographic(camera) ? INFINITY : bn_camera_eye(camera).z;
}

static void show_changes(void *viewport) {
    BnViewport *self = viewport;
    double cut = self->heights.high;
    update_visibility(self);
    redraw(self);
    if (self->heights.high != cut) g_signal_emit_by_name(self, "view-changed");
}

static void use_asked_heights(BnViewport *self) {
    self->heights = self->asked_heights;
    self->chooses_cut = isinf(self->heights.low) && isinf(self->heights.high);
}

static void on_idle(gpointer data) {
    BnViewport *self = data;
    self->idle_timer = 0;
    redraw(self);
}

static void redraw_moving(BnViewport *self) {
    g_clear_handle_id(&self->idle_timer, g_source_remove);
    self->idle_timer = g_timeout_add_once(IDLE_MS, on_idle, self);
    redraw(self);
}

static void update_focus(BnViewport *self) {
    const BnCamera *camera = &self->camera;
    if (self->editor && self->editor->level)
        bn_editor_set_focus(self->editor,
                            camera->view == BN_VIEW_FLY ? bn_camera_eye(camera) : camera->target);
}

static void view_changed(BnViewport *self) {
    if (self->editor) update_visibility(self);
    update_focus(self);
    redraw_moving(self);
    g_signal_emit_by_name(self, "view-changed");
}

BnCamera bn_viewport_camera(BnViewport *self) {
    return self->camera;
}

void bn_viewport_set_camera(BnViewport *self, const BnCamera *camera) {
    self->camera = *camera;
    self->frames_level = false;
    view_changed(self);
}

static void keep_level_framed(BnViewport *self) {
    if (self->frames_level && self->editor && self->editor->level)
        bn_level_frame(self->editor->level, &self->camera);
}

void bn_viewport_frame_level(BnViewport *self) {
    BnView view = self->camera.view == BN_VIEW_FLY ? BN_VIEW_ORBIT : self->camera.view;
    use_asked_heights(self);
    self->camera = bn_camera_overview(self->camera.world, self->camera.screen);
    self->frames_level = true;
    bn_viewport_set_view(self, view);
}

void bn_viewport_start_afresh(BnViewport *self) {
    self->first_cut = bn_level_initial_cut_height(self->editor->level);
    bn_viewport_frame_level(self);
}

void bn_viewport_set_view(BnViewport *self, BnView view) {
    self->camera.view = view;
    keep_level_framed(self);
    view_changed(self);
}

double bn_viewport_cut_height(BnViewport *self) {
    return self->heights.high;
}

BnPickFilter bn_viewport_pick_filter(BnViewport *self) {
    return (BnPickFilter){self->heights, self->shows_volumes ? BN_SURFACE_VOLUME : BN_SURFACE_LAVA,
                          &self->visibility};
}

void bn_viewport_set_guide(BnViewport *self, BnRenderMesh *guide) {
    if (guide == self->guide) return;
    g_clear_pointer(&self->guide, bn_render_mesh_unref);
    self->guide = guide;
    redraw_moving(self);
}

void bn_viewport_set_cut_height(BnViewport *self, double height) {
    self->chooses_cut = false;
    self->heights.high = height;
    if (height <= self->heights.low) self->heights.low = -INFINITY;
    view_changed(self);
}

void bn_viewport_show_volumes(BnViewport *self, bool shown) {
    self->shows_volumes = shown;
    redraw(self);
}

void bn_viewport_see_through_roofs(BnViewport *self, bool sees_through) {
    self->sees_through = sees_through;
    show_changes(self);
}

void bn_viewport_show_kind(BnViewport *self, BnKind kind, bool shown) {
    self->visibility.hidden_kinds &= ~(1U << kind);
    self->visibility.hidden_kinds |= (unsigned)!shown << kind;
    show_changes(self);
}

bool bn_viewport_shows_kind(BnViewport *self, BnKind kind) {
    return !(self->visibility.hidden_kinds & 1U << kind);
}

BnHit bn_viewport_pick(BnViewport *self, BnVec2 pixel) {
    if (!self->editor->level) return (BnHit){.distance = INFINITY};
    BnRay ray = bn_camera_ray(&self->camera, pixel);
    return bn_level_pick(self->editor->level, ray, bn_viewport_opaque_filter(self));
}

BnPointerRay bn_viewport_pointer_ray(BnViewport *self, BnVec2 pixel) {
    const BnLevel *level = self->editor->level;
    BnRay ray = bn_camera_ray(&self->camera, pixel);
    BnHit hit = bn_viewport_pick(self, pixel);
    double skipped =
        level ? bn_level_seen_through_to(level, ray, bn_viewport_opaque_filter(self), hit.distance)
              : 0;
    if (skipped > 0) skipped = bn_min(skipped + 1, hit.distance);
    ray.from = bn_along3(ray.from, ray.direction, skipped);
    double pixel_size =
        bn_camera_pixel_size(&self->camera, hit.surface ? hit.at : self->camera.target);
    return (BnPointerRay){ray, hit.distance - skipped, self->heights, pixel_size};
}

/* ---- The editor's signals ---- */

static void set_name(BnViewport *self, const char *name) {
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static void redraw_selection(BnViewport *self) {
    self->selection_is_stale = true;
    redraw_moving(self);
}

static void on_level_changed(BnViewport *self) {
    set_name(self, "Level");
    self->camera.world = self->editor->level->bounds;
    self->selection_is_stale = true; /* its models may have been read again */
    view_changed(self);
}

static void on_heights_requested(BnViewport *self, const BnRange *heights) {
    self->asked_heights = *heights;
    use_asked_heights(self);
    view_changed(self);
}

static void on_frame_requested(BnViewport *self, const BnBox *box) {
    BnCamera camera = bn_camera_overview(self->camera.world, self->camera.screen);
    camera.yaw = self->camera.yaw;
    if (bn_camera_is_orthographic(&self->camera)) camera.view = self->camera.view;
    if (!self->editor->level) return;
    bn_camera_frame(&camera, *box);
    self->camera = camera;
    update_visibility(self);
    BnPickFilter filter = bn_viewport_opaque_filter(self);
    bn_level_reveal(self->editor->level, *box, &camera, &filter);
    self->chooses_cut &= filter.heights.high == self->heights.high;
    self->heights = filter.heights;
    bn_viewport_set_camera(self, &camera);
}

void bn_viewport_set_editor(BnViewport *self, BnEditor *editor) {
    g_set_object(&self->editor, editor);
    self->tracker = bn_overhead_tracker_new(editor, show_changes, self);
    set_name(self, "No level yet");
    bn_signal_connect(editor, "level-changed", on_level_changed, self);
    bn_signal_connect(editor, "map-changed", redraw_selection, self);
    bn_signal_connect(editor, "history-changed", show_changes, self);
    bn_signal_connect(editor, "selection-changed", redraw_selection, self);
    bn_signal_connect(editor, "heights-requested", on_heights_requested, self);
    bn_signal_connect(editor->draw_tool, "changed", redraw, self);
    bn_signal_connect(editor, "overlays-changed", show_changes, self);
    bn_signal_connect(editor, "frame-requested", on_frame_requested, self);
}

BnEditor *bn_viewport_editor(BnViewport *self) {
    return self->editor;
}

/* ---- The widget ---- */

static gboolean bn_viewport_render(GtkGLArea *area, GdkGLContext *context G_GNUC_UNUSED) {
    bn_viewport_draw_level(BN_VIEWPORT(area));
    return TRUE;
}

static void bn_viewport_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    GTK_WIDGET_CLASS(bn_viewport_parent_class)->snapshot(widget, snapshot);
    bn_viewport_draw_labels(BN_VIEWPORT(widget), snapshot);
}

static void bn_viewport_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
    BnViewport *self = BN_VIEWPORT(widget);
    GTK_WIDGET_CLASS(bn_viewport_parent_class)->size_allocate(widget, width, height, baseline);
    self->camera.screen = (BnVec2){MAX(width, 1), MAX(height, 1)};
    keep_level_framed(self);
    update_visibility(self);
}

static void bn_viewport_realize(GtkWidget *widget) {
    GtkGLArea *area = GTK_GL_AREA(widget);
    GTK_WIDGET_CLASS(bn_viewport_parent_class)->realize(widget);
    gtk_gl_area_make_current(area);
    g_autoptr(GError) error = NULL;
    if (gtk_gl_area_get_error(area))
        error = g_error_copy(gtk_gl_area_get_error(area));
    else
        BN_VIEWPORT(widget)->renderer = bn_renderer_new(&error);
    if (!error) return;
    g_prefix_error(&error, "The level cannot be drawn without OpenGL 3.3. Install your graphics "
                           "driver, or Mesa (on Debian, libgl1-mesa-dri). The cause: ");
    gtk_gl_area_set_error(area, error);
}

static void bn_viewport_unrealize(GtkWidget *widget) {
    gtk_gl_area_make_current(GTK_GL_AREA(widget));
    g_clear_pointer(&BN_VIEWPORT(widget)->renderer, bn_renderer_free);
    GTK_WIDGET_CLASS(bn_viewport_parent_class)->unrealize(widget);
}

static void bn_viewport_dispose(GObject *object) {
    BnViewport *self = BN_VIEWPORT(object);
    g_clear_handle_id(&self->idle_timer, g_source_remove);
    g_clear_pointer(&self->selection, bn_render_mesh_unref);
    g_clear_pointer(&self->guide, bn_render_mesh_unref);
    g_clear_pointer(&self->targets, bn_render_mesh_unref);
    g_clear_pointer(&self->tracker, bn_overhead_tracker_free);
    g_clear_object(&self->editor);
    G_OBJECT_CLASS(bn_viewport_parent_class)->dispose(object);
}

static void bn_viewport_finalize(GObject *object) {
    BnViewport *self = BN_VIEWPORT(object);
    g_array_unref(self->named);
    g_array_unref(self->visibility.icons);
    g_hash_table_unref(self->icon_textures);
    G_OBJECT_CLASS(bn_viewport_parent_class)->finalize(object);
}

static void bn_viewport_init(BnViewport *self) {
    self->camera = bn_camera_overview((BnBox){{0, 0, 0}, {1, 1, 1}}, (BnVec2){1, 1});
    self->heights = self->asked_heights = BN_ALL_HEIGHTS;
    self->first_cut = INFINITY;
    self->sees_through = true;
    self->named = bn_ids_new();
    self->visibility.hidden_kinds = 1U << BN_KIND_LIGHT;
    self->visibility.icons = g_array_new(FALSE, FALSE, sizeof(BnIcon));
    self->icon_textures = bn_icon_textures_new();
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
    gtk_gl_area_set_has_depth_buffer(GTK_GL_AREA(self), TRUE);
    gtk_gl_area_set_auto_render(GTK_GL_AREA(self), FALSE);
}

static void bn_viewport_class_init(BnViewportClass *klass) {
    G_OBJECT_CLASS(klass)->dispose = bn_viewport_dispose;
    G_OBJECT_CLASS(klass)->finalize = bn_viewport_finalize;
    GTK_WIDGET_CLASS(klass)->realize = bn_viewport_realize;
    GTK_WIDGET_CLASS(klass)->unrealize = bn_viewport_unrealize;
    GTK_WIDGET_CLASS(klass)->size_allocate = bn_viewport_size_allocate;
    GTK_WIDGET_CLASS(klass)->snapshot = bn_viewport_snapshot;
    GTK_GL_AREA_CLASS(klass)->render = bn_viewport_render;
    g_signal_new("view-changed", BN_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}
