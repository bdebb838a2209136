/* A state machine that tells clicks from drags, and routes GTK's pointer events to the addon tool
 * or to the edits in host/edit/. */
#include "host/viewport/pointer.h"

#include "host/edit/commands.h"
#include "host/edit/drag.h"
#include "host/viewport/hint.h"

#define EYE_HEIGHT 48.0              /* u */
enum { DRAG_START = 5, CURSOR = 3 }; /* pixels */

typedef enum Press {
    PRESS_NONE,
    PRESS_OF_TOOL, /* an addon's tool has consumed it */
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
    bool is_over, tool_has_it;
    GdkModifierType keys, keys_at_press;
    Press press;
    int n_presses;
    BnAim aim_at_press;
    BnDrag *drag;
};

G_DEFINE_FINAL_TYPE(BnPointer, bn_pointer, G_TYPE_OBJECT)

static BnAim aim_of(const BnPointer *self) {
    return (BnAim){bn_viewport_camera(self->viewport), self->at, bn_viewport_sight(self->viewport)};
}

static bool tool_keeps(const BnPointer *self, BnPointerAction action) {
    if (!bn_editor_tool(self->editor)) return false;
    BnAim aim = aim_of(self);
    BnHit hit = bn_viewport_pick(self->viewport, self->at);
    double pixel_size = bn_camera_pixel_size(&aim.camera, hit.surface ? hit.at : aim.camera.target);
    return bn_editor_point(
        self->editor, action,
        (BnPointing){bn_aim_ray(&aim), hit.distance, aim.sight.heights, pixel_size});
}

static bool is_selecting(const BnPointer *self) {
    return self->editor->pen->mode == BN_MODE_SELECT;
}

/* Takes ownership of `guide`. It and `hint` may be NULL. */
static void show(BnPointer *self, BnRenderMesh *guide, const char *hint) {
    bn_viewport_set_guide(self->viewport, guide);
    bn_hint_set_own(&self->hint, hint);
}

/* ---- Hovering ---- */

static void show_spot(BnPointer *self, const BnAim *aim, BnVec3 at) {
    double half = CURSOR * bn_camera_pixel_size(&aim->camera, at);
    BnVec3 reach = {half, half, half};
    g_autofree char *place = g_strdup_printf("%.7g  %.7g  %.7g", at.x, at.y, at.z);
    show(self, bn_render_mesh_of_box_guide((BnBox){bn_sub3(at, reach), bn_add3(at, reach)}), place);
}

/* Highlights what a press would act on. False if a press would only select. */
static bool show_offer(BnPointer *self) {
    BnAim aim = aim_of(self);
    BnGrip grip;
    BnAimedSpot spot;
    if (!self->is_over || !self->editor->map || self->editor->is_read_only) return false;
    if (self->keys & GDK_SHIFT_MASK && bn_grip_find(&aim, self->editor, &grip))
        show(self, bn_face_guide(self->editor->map, grip.face), NULL);
    else if (!is_selecting(self) && bn_aim_spot(&aim, self->editor, &spot))
        show_spot(self, &aim, spot.at);
    else
        return false;
    return true;
}

static void point_again(BnPointer *self) {
    BnAim aim = aim_of(self);
    bool is_busy = true;
    if (self->drag) {
        bn_drag_follow(self->drag, &aim, self->keys & GDK_ALT_MASK);
        show(self, bn_drag_guide(self->drag), bn_drag_hint(self->drag));
    } else if (self->press == PRESS_OF_TOOL || !show_offer(self)) {
        show(self, NULL, NULL);
        is_busy = false;
    }
    bool is_tools = self->press == PRESS_OF_TOOL || (self->is_over && !is_busy);
    if (is_tools || self->tool_has_it)
        tool_keeps(self, is_tools ? BN_POINTER_MOVE : BN_POINTER_LEAVE);
    self->tool_has_it = is_tools;
    bn_hint_place(&self->hint, self->at, aim.camera.screen);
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
    const BnAim *aim = &self->aim_at_press;
    BnEditor *editor = self->editor;
    BnHit hit = bn_viewport_pick(self->viewport, aim->pixel);
    BnAimedSpot spot;
    if (self->keys_at_press & GDK_CONTROL_MASK)
        bn_editor_toggle(editor, bn_aim_choice(aim, editor));
    else if (editor->pen->mode == BN_MODE_PLACE && bn_aim_spot(aim, editor, &spot))
        bn_place_entity(editor, spot.at, spot.normal);
    else if (self->n_presses == 2 && hit.surface)
        stand_at(self, hit);
    else
        bn_editor_select(editor, BN_ONE_ID(bn_aim_choice(aim, editor)));
}

static BnDrag *start_drag(const BnPointer *self) {
    const BnAim *aim = &self->aim_at_press;
    if (self->editor->is_read_only) return NULL;
    if (self->keys_at_press & GDK_SHIFT_MASK) return bn_drag_to_pull_face(self->editor, aim);
    if (bn_mode_draws(self->editor->pen->mode)) return bn_drag_to_draw(self->editor, aim);
    return bn_drag_to_move(self->editor, aim);
}

/* Ignores a motion to the same pixel: GTK repeats the last one after each layout, and moving the
 * hint causes a layout. */
static void move_to(BnPointer *self, BnVec2 at) {
    if (self->is_over && bn_distance2(self->at, at) == 0) return;
    self->at = at;
    self->is_over = true;
    if (self->press == PRESS_UNDECIDED && bn_distance2(at, self->aim_at_press.pixel) > DRAG_START) {
        self->press = PRESS_DRAGGED;
        self->drag = start_drag(self);
    }
    point_again(self);
}

static void on_motion(BnPointer *self, double x, double y, GtkEventController *motion) {
    if (gtk_event_controller_get_current_event(motion))
        self->keys = gtk_event_controller_get_current_event_state(motion);
    move_to(self, (BnVec2){x, y});
}

static void on_leave(BnPointer *self) {
    self->is_over = false;
    point_again(self);
}

static void on_pressed(BnPointer *self, int n_presses, double x, double y,
                       GtkEventController *button) {
    self->at = (BnVec2){x, y};
    gtk_widget_grab_focus(GTK_WIDGET(self->viewport));
    if (!self->editor->map) return;
    self->keys = self->keys_at_press = gtk_event_controller_get_current_event_state(button);
    self->n_presses = n_presses;
    self->aim_at_press = aim_of(self);
    bool kept = is_selecting(self) && tool_keeps(self, BN_POINTER_PRESS);
    self->press = kept ? PRESS_OF_TOOL : PRESS_UNDECIDED;
}

static void on_dragged(BnPointer *self, double x, double y, GtkEventController *button) {
    if (self->press != PRESS_NONE)
        on_motion(self, self->aim_at_press.pixel.x + x, self->aim_at_press.pixel.y + y, button);
}

static void on_released(BnPointer *self) {
    Press press = self->press;
    self->press = PRESS_NONE;
    if (is_selecting(self)) tool_keeps(self, BN_POINTER_RELEASE);
    if (press == PRESS_UNDECIDED) click(self);
    if (self->drag) bn_drag_finish(g_steal_pointer(&self->drag));
    point_again(self);
}

static void cancel_drag(BnPointer *self) {
    if (!self->drag) return;
    bn_drag_cancel(g_steal_pointer(&self->drag));
    point_again(self);
}

/* ---- Keys ---- */

static GdkModifierType mask_of_key(guint key) {
    return key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R ? GDK_SHIFT_MASK : 0;
}

static gboolean on_key_pressed(BnPointer *self, guint key) {
    bool cancels = key == GDK_KEY_Escape && self->drag;
    if (cancels) cancel_drag(self);
    self->keys |= mask_of_key(key);
    if (mask_of_key(key)) point_again(self);
    return cancels;
}

static void on_key_released(BnPointer *self, guint key) {
    self->keys &= ~mask_of_key(key);
    if (mask_of_key(key)) point_again(self);
}

/* ---- Attaching ---- */

static void attach_mouse(BnPointer *self) {
    GtkEventController *motion = gtk_event_controller_motion_new();
    bn_follow(motion, "motion", on_motion, self);
    bn_follow(motion, "leave", on_leave, self);
    gtk_widget_add_controller(GTK_WIDGET(self->viewport), motion);
    GtkGesture *press = gtk_gesture_click_new();
    bn_follow(press, "pressed", on_pressed, self);
    gtk_widget_add_controller(GTK_WIDGET(self->viewport), GTK_EVENT_CONTROLLER(press));
    GtkGesture *drag =
        gtk_gesture_drag_new(); /* unlike a click, it reports the release after any motion */
    bn_follow(drag, "drag-update", on_dragged, self);
    bn_follow(drag, "drag-end", on_released, self);
    gtk_widget_add_controller(GTK_WIDGET(self->viewport), GTK_EVENT_CONTROLLER(drag));
}

static void attach_keys(BnPointer *self) {
    GtkEventController *keys = gtk_event_controller_key_new();
    bn_follow(keys, "key-pressed", on_key_pressed, self);
    bn_follow(keys, "key-released", on_key_released, self);
    gtk_widget_add_controller(GTK_WIDGET(self->viewport), keys);
}

static void on_hint_changed(BnPointer *self, const char *text) {
    bn_hint_set_of_addon(&self->hint, text);
}

void bn_pointer_attach(BnViewport *viewport, BnEditor *editor, GtkLabel *hint) {
    BnPointer *self = g_object_new(BN_TYPE_POINTER, NULL);
    self->viewport = viewport;
    self->editor = g_object_ref(editor);
    self->hint.label = g_object_ref(hint);
    g_object_set_data_full(G_OBJECT(viewport), "pointer", self, g_object_unref);
    attach_mouse(self);
    attach_keys(self);
    bn_follow(viewport, "view-changed", point_again, self);
    bn_follow(editor->pen, "changed", point_again, self);
    bn_follow(editor, "hint-changed", on_hint_changed, self);
    /* A drag is cancelled if the map or the selection that it began on changes. */
    bn_follow(editor, "history-changed", cancel_drag, self);
    bn_follow(editor, "selection-changed", cancel_drag, self);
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
