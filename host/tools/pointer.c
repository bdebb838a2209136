/* A state machine that tells clicks from drags, and routes GTK's pointer events to the addon tool
 * or to the edits in host/edit/. */
#include "host/tools/pointer.h"

#include "host/edit/commands.h"
#include "host/edit/drag.h"
#include "host/tools/hint.h"

#define EYE_HEIGHT 48.0                         /* u */
enum { DRAG_THRESHOLD = 5, MARKER_RADIUS = 3 }; /* pixels */

typedef enum Press {
    PRESS_NONE,
    PRESS_CONSUMED, /* an addon's tool has consumed it */
    PRESS_UNDECIDED,
    PRESS_DRAGGED, /* not a click, even if there was nothing to drag */
} Press;

#define BN_TYPE_POINTER (bn_pointer_get_type())
G_DECLARE_FINAL_TYPE(BnPointer, bn_pointer, BN, POINTER, GObject)

struct _BnPointer {
    GObject parent;
    BnViewport *viewport;
    BnEditor *editor;
    BnHint hint;
    BnVec2 at;
    bool is_over, tool_has_pointer;
    GdkModifierType keys, keys_at_press;
    Press press;
    int n_presses;
    BnCursor cursor_at_press;
    BnDrag *drag;
};

G_DEFINE_FINAL_TYPE(BnPointer, bn_pointer, G_TYPE_OBJECT)

static BnCursor cursor_of(const BnPointer *self) {
    return (BnCursor){bn_viewport_camera(self->viewport), self->at,
                      bn_viewport_pick_filter(self->viewport)};
}

static bool send_to_tool(const BnPointer *self, BnPointerAction action) {
    if (!bn_editor_tool(self->editor)) return false;
    BnCursor cursor = cursor_of(self);
    BnHit hit = bn_viewport_pick(self->viewport, self->at);
    double pixel_size =
        bn_camera_pixel_size(&cursor.camera, hit.surface ? hit.at : cursor.camera.target);
    return bn_editor_send_pointer_event(
        self->editor, action,
        (BnPointerRay){bn_cursor_ray(&cursor), hit.distance, cursor.filter.heights, pixel_size});
}

static bool is_selecting(const BnPointer *self) {
    return self->editor->draw_tool->mode == BN_MODE_SELECT;
}

/* Takes ownership of `guide`. It and `hint` may be NULL. */
static void show(BnPointer *self, BnRenderMesh *guide, const char *hint) {
    bn_viewport_set_guide(self->viewport, guide);
    bn_hint_set_editor_text(&self->hint, hint);
}

/* ---- Hovering ---- */

static void show_location(BnPointer *self, const BnCursor *cursor, BnVec3 at) {
    double half = MARKER_RADIUS * bn_camera_pixel_size(&cursor->camera, at);
    BnVec3 extent = {half, half, half};
    g_autofree char *text = g_strdup_printf("%.7g  %.7g  %.7g", at.x, at.y, at.z);
    show(self, bn_render_mesh_of_box_guide((BnBox){bn_sub3(at, extent), bn_add3(at, extent)}),
         text);
}

/* Highlights what a press would act on. False if a press would only select. */
static bool show_hover(BnPointer *self) {
    BnCursor cursor = cursor_of(self);
    BnFaceHandle handle;
    BnCursorLocation location;
    if (!self->is_over || !self->editor->map || self->editor->is_read_only) return false;
    if (self->keys & GDK_SHIFT_MASK && bn_face_handle_find(&cursor, self->editor, &handle))
        show(self, bn_face_guide(self->editor->map, handle.face), NULL);
    else if (!is_selecting(self) && bn_cursor_location(&cursor, self->editor, &location))
        show_location(self, &cursor, location.at);
    else
        return false;
    return true;
}

static void update_pointer(BnPointer *self) {
    BnCursor cursor = cursor_of(self);
    bool is_busy = true;
    if (self->drag) {
        bn_drag_update(self->drag, &cursor, self->keys & GDK_ALT_MASK);
        show(self, bn_drag_guide(self->drag), bn_drag_hint(self->drag));
    } else if (self->press == PRESS_CONSUMED || !show_hover(self)) {
        show(self, NULL, NULL);
        is_busy = false;
    }
    bool goes_to_tool = self->press == PRESS_CONSUMED || (self->is_over && !is_busy);
    if (goes_to_tool || self->tool_has_pointer)
        send_to_tool(self, goes_to_tool ? BN_POINTER_MOVE : BN_POINTER_LEAVE);
    self->tool_has_pointer = goes_to_tool;
    bn_hint_place(&self->hint, self->at, cursor.camera.screen);
}

/* ---- Clicking and dragging ---- */

static void stand_at(const BnPointer *self, BnHit hit) {
    BnCamera camera = bn_viewport_camera(self->viewport);
    BnVec3 eye = bn_along3(hit.at, hit.surface->normal, EYE_HEIGHT);
    bn_camera_stand(&camera, eye, bn_level_most_open_yaw(self->editor->level, eye), -10);
    bn_editor_select(self->editor, (BnIds){0});
    bn_viewport_set_cut_height(self->viewport, INFINITY);
    bn_viewport_set_camera(self->viewport, &camera);
}

static void click(const BnPointer *self) {
    const BnCursor *cursor = &self->cursor_at_press;
    BnEditor *editor = self->editor;
    BnHit hit = bn_viewport_pick(self->viewport, cursor->pixel);
    BnCursorLocation location;
    if (self->keys_at_press & GDK_CONTROL_MASK)
        bn_editor_toggle(editor, bn_cursor_pick_id(cursor, editor));
    else if (editor->draw_tool->mode == BN_MODE_PLACE &&
             bn_cursor_location(cursor, editor, &location))
        bn_place_entity(editor, location.at, location.normal);
    else if (self->n_presses == 2 && hit.surface)
        stand_at(self, hit);
    else
        bn_editor_select(editor, BN_ONE_ID(bn_cursor_pick_id(cursor, editor)));
}

static BnDrag *start_drag(const BnPointer *self) {
    const BnCursor *cursor = &self->cursor_at_press;
    if (self->editor->is_read_only) return NULL;
    if (self->keys_at_press & GDK_SHIFT_MASK) return bn_drag_to_pull_face(self->editor, cursor);
    if (bn_mode_draws(self->editor->draw_tool->mode)) return bn_drag_to_draw(self->editor, cursor);
    return bn_drag_to_move(self->editor, cursor);
}

/* Ignores a motion to the same pixel: GTK repeats the last one after each layout, and moving the
 * hint causes a layout. */
static void move_to(BnPointer *self, BnVec2 at) {
    if (self->is_over && bn_distance2(self->at, at) == 0) return;
    self->at = at;
    self->is_over = true;
    if (self->press == PRESS_UNDECIDED &&
        bn_distance2(at, self->cursor_at_press.pixel) > DRAG_THRESHOLD) {
        self->press = PRESS_DRAGGED;
        self->drag = start_drag(self);
    }
    update_pointer(self);
}

static void on_motion(BnPointer *self, double x, double y, GtkEventController *motion) {
    if (gtk_event_controller_get_current_event(motion))
        self->keys = gtk_event_controller_get_current_event_state(motion);
    move_to(self, (BnVec2){x, y});
}

static void on_leave(BnPointer *self) {
    self->is_over = false;
    update_pointer(self);
}

static void on_pressed(BnPointer *self, int n_presses, double x, double y,
                       GtkEventController *button) {
    self->at = (BnVec2){x, y};
    gtk_widget_grab_focus(GTK_WIDGET(self->viewport));
    if (!self->editor->map) return;
    self->keys = self->keys_at_press = gtk_event_controller_get_current_event_state(button);
    self->n_presses = n_presses;
    self->cursor_at_press = cursor_of(self);
    bool consumed = is_selecting(self) && send_to_tool(self, BN_POINTER_PRESS);
    self->press = consumed ? PRESS_CONSUMED : PRESS_UNDECIDED;
}

static void on_dragged(BnPointer *self, double x, double y, GtkEventController *button) {
    if (self->press != PRESS_NONE)
        on_motion(self, self->cursor_at_press.pixel.x + x, self->cursor_at_press.pixel.y + y,
                  button);
}

static void on_released(BnPointer *self) {
    Press press = self->press;
    self->press = PRESS_NONE;
    if (is_selecting(self)) send_to_tool(self, BN_POINTER_RELEASE);
    if (press == PRESS_UNDECIDED) click(self);
    if (self->drag) bn_drag_finish(g_steal_pointer(&self->drag));
    update_pointer(self);
}

static void cancel_drag(BnPointer *self) {
    if (!self->drag) return;
    bn_drag_cancel(g_steal_pointer(&self->drag));
    update_pointer(self);
}

/* ---- Keys ---- */

static GdkModifierType mask_of_key(guint key) {
    return key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R ? GDK_SHIFT_MASK : 0;
}

static gboolean on_key_pressed(BnPointer *self, guint key) {
    bool cancels = key == GDK_KEY_Escape && self->drag;
    if (cancels) cancel_drag(self);
    self->keys |= mask_of_key(key);
    if (mask_of_key(key)) update_pointer(self);
    return cancels;
}

static void on_key_released(BnPointer *self, guint key) {
    self->keys &= ~mask_of_key(key);
    if (mask_of_key(key)) update_pointer(self);
}

/* ---- Attaching ---- */

static void attach_mouse(BnPointer *self) {
    GtkEventController *motion = gtk_event_controller_motion_new();
    bn_signal_connect(motion, "motion", on_motion, self);
    bn_signal_connect(motion, "leave", on_leave, self);
    gtk_widget_add_controller(GTK_WIDGET(self->viewport), motion);
    GtkGesture *press = gtk_gesture_click_new();
    bn_signal_connect(press, "pressed", on_pressed, self);
    gtk_widget_add_controller(GTK_WIDGET(self->viewport), GTK_EVENT_CONTROLLER(press));
    GtkGesture *drag =
        gtk_gesture_drag_new(); /* unlike a click, it reports the release after any motion */
    bn_signal_connect(drag, "drag-update", on_dragged, self);
    bn_signal_connect(drag, "drag-end", on_released, self);
    gtk_widget_add_controller(GTK_WIDGET(self->viewport), GTK_EVENT_CONTROLLER(drag));
}

static void attach_keys(BnPointer *self) {
    GtkEventController *keys = gtk_event_controller_key_new();
    bn_signal_connect(keys, "key-pressed", on_key_pressed, self);
    bn_signal_connect(keys, "key-released", on_key_released, self);
    gtk_widget_add_controller(GTK_WIDGET(self->viewport), keys);
}

static void on_hint_changed(BnPointer *self, const char *text) {
    bn_hint_set_addon_text(&self->hint, text);
}

void bn_pointer_attach(BnViewport *viewport, BnEditor *editor, GtkLabel *hint) {
    BnPointer *self = g_object_new(BN_TYPE_POINTER, NULL);
    self->viewport = viewport;
    self->editor = g_object_ref(editor);
    self->hint.label = g_object_ref(hint);
    g_object_set_data_full(G_OBJECT(viewport), "pointer", self, g_object_unref);
    attach_mouse(self);
    attach_keys(self);
    bn_signal_connect(viewport, "view-changed", update_pointer, self);
    bn_signal_connect(editor->draw_tool, "changed", update_pointer, self);
    bn_signal_connect(editor, "hint-changed", on_hint_changed, self);
    /* A drag is cancelled if the map or the selection that it began on changes. */
    bn_signal_connect(editor, "history-changed", cancel_drag, self);
    bn_signal_connect(editor, "selection-changed", cancel_drag, self);
}

static void bn_pointer_finalize(GObject *object) {
    BnPointer *self = BN_POINTER(object);
    g_clear_pointer(&self->drag, bn_drag_cancel);
    bn_hint_clear(&self->hint);
    g_object_unref(self->editor);
    G_OBJECT_CLASS(bn_pointer_parent_class)->finalize(object);
}

static void bn_pointer_init(BnPointer *self G_GNUC_UNUSED) {}

static void bn_pointer_class_init(BnPointerClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_pointer_finalize;
}
