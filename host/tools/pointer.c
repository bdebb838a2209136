/* A state machine that tells clicks from drags, and routes GTK's pointer events to the addon tool
 * or to the edits in host/edit/. */
#include "host/tools/pointer.h"

#include "host/edit/clip_tool.h"
#include "host/edit/drag.h"
#include "host/edit/entity_commands.h"
#include "host/edit/hover.h"
#include "host/edit/selecting.h"
#include "host/tools/edit_menu.h"
#include "host/tools/hint.h"

#define EYE_HEIGHT 48.0      /* u */
enum { DRAG_THRESHOLD = 5 }; /* pixels */

typedef enum Press {
    PRESS_NONE,
    PRESS_CONSUMED, /* an addon's tool has consumed it */
    PRESS_UNDECIDED,
    PRESS_DRAGGED, /* not a click, even if there was nothing to drag */
    PRESS_RECTANGLE,
    PRESS_CLIP_POINT,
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
    BnCursor cursor_at_press; /* but for its filter, which does not last */
    BnVec2 last_click, menu_at;
    bool may_open_menu; /* the right button is down, and has not moved */
    int clip_point;     /* the one that is being dragged */
    BnDrag *drag;
};

G_DEFINE_FINAL_TYPE(BnPointer, bn_pointer, G_TYPE_OBJECT)

static BnCursor cursor_of(const BnPointer *self) {
    return (BnCursor){bn_viewport_camera(self->viewport), self->at,
                      bn_viewport_pick_filter(self->viewport)};
}

static BnCursor cursor_at_press(const BnPointer *self) {
    return (BnCursor){self->cursor_at_press.camera, self->cursor_at_press.pixel,
                      bn_viewport_pick_filter(self->viewport)};
}

static bool send_to_tool(const BnPointer *self, BnPointerAction action) {
    if (!bn_editor_tool(self->editor)) return false;
    return bn_editor_send_pointer_event(self->editor, action,
                                        bn_viewport_pointer_ray(self->viewport, self->at));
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

/* Highlights what a press would act on. False if a press would only select. */
static bool show_hover(BnPointer *self) {
    BnCursor cursor = cursor_of(self);
    BnDrawMode mode = self->editor->draw_tool->mode;
    BnFaceHandle handle;
    if (!self->editor->map || self->editor->is_read_only) return false;
    if (self->is_over && self->keys & GDK_SHIFT_MASK &&
        bn_face_handle_find(&cursor, self->editor, &handle)) {
        show(self, bn_face_guide(self->editor->map, handle.face), NULL);
        return true;
    }
    if (mode == BN_MODE_SELECT) return false;
    BnGuide guide = bn_guide_new();
    if (mode == BN_MODE_CLIP) bn_clip_preview(self->editor, &cursor.camera, &guide);
    g_autofree char *hint = self->is_over ? bn_hover(self->editor, &cursor, &guide) : NULL;
    show(self, bn_guide_finish(&guide), hint);
    return true;
}

static void update_pointer(BnPointer *self) {
    BnCursor cursor = cursor_of(self);
    bool is_busy = true;
    if (self->drag) {
        bn_drag_update(self->drag, &cursor, self->keys & GDK_ALT_MASK);
        show(self, bn_drag_guide(self->drag), bn_drag_hint(self->drag));
    } else if (self->press == PRESS_RECTANGLE) {
        BnGuide guide = bn_guide_new();
        bn_guide_add_rectangle(&guide, &cursor, self->cursor_at_press.pixel);
        show(self, bn_guide_finish(&guide), NULL);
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

/* The first click picks the entity that fires, unless one is selected. */
static void click_to_link(const BnPointer *self, const BnCursor *cursor) {
    BnEditor *editor = self->editor;
    g_autoptr(GPtrArray) sources = bn_link_sources(editor);
    const BnEntity *end = bn_link_end_at(cursor, editor);
    if (end && sources->len == 0)
        bn_editor_select(editor, BN_ONE_ID(end->id));
    else if (end && bn_link_selection_to(editor, end->id))
        bn_draw_tool_set_mode(editor->draw_tool, BN_MODE_SELECT);
}

static bool is_clipping(const BnPointer *self) {
    return self->editor->draw_tool->mode == BN_MODE_CLIP && bn_selection_has_brushes(self->editor);
}

static void click(BnPointer *self) {
    BnCursor cursor = cursor_at_press(self);
    BnEditor *editor = self->editor;
    BnDrawMode mode = editor->draw_tool->mode;
    BnHit hit = bn_viewport_pick(self->viewport, cursor.pixel);
    BnCursorLocation location;
    bool is_repeated = bn_distance2(self->last_click, cursor.pixel) <= DRAG_THRESHOLD;
    self->last_click = cursor.pixel;
    if (self->keys_at_press & GDK_CONTROL_MASK)
        bn_editor_toggle(editor, bn_first_id_at_cursor(&cursor, editor));
    else if (mode == BN_MODE_PLACE && bn_cursor_location(&cursor, editor, &location))
        bn_place_entity(editor, location.at, location.normal);
    else if (mode == BN_MODE_LINK)
        click_to_link(self, &cursor);
    else if (is_clipping(self))
        bn_clip_add_point(editor, &cursor);
    else if (self->n_presses == 2 && hit.surface)
        stand_at(self, hit);
    else
        bn_select_at_cursor(editor, &cursor, is_repeated);
}

/* A drag moves the point that it starts on, or else draws a line of two. */
static int clip_point_to_drag(BnEditor *editor, const BnCursor *cursor) {
    int index = bn_clip_point_at(editor, cursor);
    if (index >= 0) return index;
    bn_draw_tool_set_clip(editor->draw_tool, (BnClipPoints){0});
    return bn_clip_add_point(editor, cursor) < 0 ? -1 : bn_clip_add_point(editor, cursor);
}

static void start_drag(BnPointer *self) {
    BnCursor cursor = cursor_at_press(self);
    BnEditor *editor = self->editor;
    bool may_edit = !editor->is_read_only;
    self->press = PRESS_DRAGGED;
    if (may_edit && self->keys_at_press & GDK_SHIFT_MASK) {
        self->drag = bn_drag_to_pull_face(editor, &cursor);
    } else if (bn_mode_draws(editor->draw_tool->mode)) {
        self->drag = bn_drag_to_draw(editor, &cursor);
    } else if (is_clipping(self)) {
        self->clip_point = clip_point_to_drag(editor, &cursor);
        if (self->clip_point >= 0) self->press = PRESS_CLIP_POINT;
    } else {
        if (may_edit && !(self->keys_at_press & GDK_CONTROL_MASK))
            self->drag = bn_drag_to_move(editor, &cursor);
        if (!self->drag) self->press = PRESS_RECTANGLE;
    }
}

/* Ignores a motion to the same pixel: GTK repeats the last one after each layout, and moving the
 * hint causes a layout. */
static void move_to(BnPointer *self, BnVec2 at) {
    if (self->is_over && bn_distance2(self->at, at) == 0) return;
    self->at = at;
    self->is_over = true;
    if (self->press == PRESS_UNDECIDED &&
        bn_distance2(at, self->cursor_at_press.pixel) > DRAG_THRESHOLD)
        start_drag(self);
    BnCursor cursor = cursor_of(self);
    if (self->press == PRESS_CLIP_POINT)
        bn_clip_move_point(self->editor, self->clip_point, &cursor);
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
    BnCursor cursor = cursor_of(self);
    if (press == PRESS_RECTANGLE)
        bn_select_in_rectangle(self->editor, &cursor, self->cursor_at_press.pixel,
                               self->keys_at_press & GDK_CONTROL_MASK);
    if (self->drag) bn_drag_finish(g_steal_pointer(&self->drag));
    update_pointer(self);
}

static void cancel_drag(BnPointer *self) {
    if (self->press == PRESS_RECTANGLE) self->press = PRESS_DRAGGED;
    if (self->drag) bn_drag_cancel(g_steal_pointer(&self->drag));
    if (self->press == PRESS_DRAGGED || !is_selecting(self)) update_pointer(self);
}

/* ---- The context menu ---- */

static BnPointer *pointer_of(BnViewport *viewport) {
    return g_object_get_data(G_OBJECT(viewport), "pointer");
}

bool bn_pointer_cursor(BnViewport *viewport, BnCursor *cursor) {
    *cursor = cursor_of(pointer_of(viewport));
    return pointer_of(viewport)->is_over;
}

BnCursor bn_pointer_menu_cursor(BnViewport *viewport) {
    BnCursor cursor = cursor_of(pointer_of(viewport));
    cursor.pixel = pointer_of(viewport)->menu_at;
    return cursor;
}

void bn_pointer_open_menu(BnViewport *viewport) {
    BnPointer *self = pointer_of(viewport);
    self->menu_at = self->is_over ? self->at : bn_scale2(bn_viewport_camera(viewport).screen, 0.5);
    bn_edit_menu_pop_up(viewport, self->menu_at);
}

static void on_right_pressed(BnPointer *self, double x, double y) {
    self->may_open_menu = self->editor->map && self->press == PRESS_NONE;
    move_to(self, (BnVec2){x, y});
}

static void on_right_dragged(BnPointer *self, double x, double y) {
    self->may_open_menu &= hypot(x, y) <= DRAG_THRESHOLD;
}

/* The menu is about the selection, or else about what is under the pointer. */
static void on_right_released(BnPointer *self) {
    if (!self->may_open_menu) return;
    BnCursor cursor = cursor_of(self);
    if (self->editor->selection->len == 0) bn_select_at_cursor(self->editor, &cursor, false);
    bn_pointer_open_menu(self->viewport);
}

/* ---- Keys ---- */

static GdkModifierType mask_of_key(guint key) {
    return key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R ? GDK_SHIFT_MASK : 0;
}

static gboolean on_key_pressed(BnPointer *self, guint key) {
    bool cancels = key == GDK_KEY_Escape && (self->drag || self->press == PRESS_RECTANGLE);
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
    GtkGesture *right = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(right), GDK_BUTTON_SECONDARY);
    bn_signal_connect(right, "drag-begin", on_right_pressed, self);
    bn_signal_connect(right, "drag-update", on_right_dragged, self);
    bn_signal_connect(right, "drag-end", on_right_released, self);
    gtk_widget_add_controller(GTK_WIDGET(self->viewport), GTK_EVENT_CONTROLLER(right));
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
