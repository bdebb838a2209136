#include "host/pointer.h"

#define EYE_HEIGHT 48.0 /* u */
enum { HINT_GAP = 18 }; /* pixels */

typedef struct Pointer {
    BnViewport *viewport;
    BnEditor *editor;
    GtkLabel *hint;
    BnVec2 at;
    bool is_over;
} Pointer;

static bool tool_keeps(const Pointer *pointer, BnPointerAction action) {
    BnCamera camera = bn_viewport_camera(pointer->viewport);
    return bn_editor_point(pointer->editor, action, bn_camera_ray(&camera, pointer->at),
                           bn_viewport_pick(pointer->viewport, pointer->at).distance,
                           bn_viewport_heights(pointer->viewport));
}

/* After the pointer if there is room, or else before it. */
static int hint_offset(GtkWidget *hint, GtkOrientation axis, double at, double room) {
    int size;
    gtk_widget_measure(hint, axis, -1, NULL, &size, NULL, NULL);
    int offset = at + HINT_GAP + size <= room ? (int)at + HINT_GAP : (int)at - HINT_GAP - size;
    return MAX(offset, 0);
}

static void place_hint(const Pointer *pointer) {
    GtkWidget *hint = GTK_WIDGET(pointer->hint);
    BnVec2 room = bn_viewport_camera(pointer->viewport).screen;
    g_object_set(hint, "margin-start", 0, "margin-top", 0, NULL); /* margins count in its size */
    int x = hint_offset(hint, GTK_ORIENTATION_HORIZONTAL, pointer->at.x, room.x);
    int y = hint_offset(hint, GTK_ORIENTATION_VERTICAL, pointer->at.y, room.y);
    g_object_set(hint, "margin-start", x, "margin-top", y, NULL);
}

static void point_again(Pointer *pointer) {
    if (!pointer->is_over) return;
    tool_keeps(pointer, BN_POINTER_MOVE);
    place_hint(pointer);
}

/* GTK repeats the last motion after each new layout, and moving the hint makes one. */
static void on_motion(Pointer *pointer, double x, double y) {
    if (pointer->is_over && pointer->at.x == x && pointer->at.y == y) return;
    pointer->at = (BnVec2){x, y};
    pointer->is_over = true;
    point_again(pointer);
}

static void on_leave(Pointer *pointer) {
    pointer->is_over = false;
    tool_keeps(pointer, BN_POINTER_LEAVE);
}

static void stand_at(const Pointer *pointer, BnHit hit) {
    BnCamera camera = bn_viewport_camera(pointer->viewport);
    BnVec3 eye = bn_along3(hit.at, hit.surface->normal, EYE_HEIGHT);
    bn_viewport_set_cut_height(pointer->viewport, INFINITY);
    bn_camera_stand(&camera, eye, camera.yaw, -10);
    bn_viewport_set_camera(pointer->viewport, &camera);
}

static void on_pressed(Pointer *pointer, int n_presses, double x, double y) {
    pointer->at = (BnVec2){x, y};
    gtk_widget_grab_focus(GTK_WIDGET(pointer->viewport));
    if (tool_keeps(pointer, BN_POINTER_PRESS)) return;
    BnHit hit = bn_viewport_pick(pointer->viewport, pointer->at);
    bool stands = n_presses == 2 && hit.surface;
    bn_editor_select(pointer->editor,
                     hit.surface && !stands ? BN_ONE_ID(hit.surface->id) : (BnIds){0});
    if (stands) stand_at(pointer, hit);
}

static void on_released(Pointer *pointer) {
    tool_keeps(pointer, BN_POINTER_RELEASE);
}

static void on_hint_changed(GtkLabel *hint, const char *text) {
    gtk_widget_set_visible(GTK_WIDGET(hint), text != NULL);
    if (text) gtk_label_set_text(hint, text);
}

static void attach_buttons(Pointer *pointer) {
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_pressed), pointer);
    gtk_widget_add_controller(GTK_WIDGET(pointer->viewport), GTK_EVENT_CONTROLLER(click));
    GtkGesture *drag = gtk_gesture_drag_new(); /* unlike a click, it ends however far it went */
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_released), pointer);
    gtk_widget_add_controller(GTK_WIDGET(pointer->viewport), GTK_EVENT_CONTROLLER(drag));
}

void bn_pointer_attach(BnViewport *viewport, BnEditor *editor, GtkLabel *hint) {
    Pointer *pointer = g_new(Pointer, 1);
    *pointer = (Pointer){.viewport = viewport, .editor = editor, .hint = hint};
    g_object_set_data_full(G_OBJECT(viewport), "pointer", pointer, g_free);
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), pointer);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), pointer);
    gtk_widget_add_controller(GTK_WIDGET(viewport), motion);
    attach_buttons(pointer);
    g_signal_connect_swapped(viewport, "view-changed", G_CALLBACK(point_again), pointer);
    bn_follow(editor, "hint-changed", on_hint_changed, hint);
}
