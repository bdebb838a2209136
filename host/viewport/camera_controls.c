/* Turns drags and the wheel into camera moves, and flies the camera on each frame while keys are
 * held. */
#include "host/viewport/camera_controls.h"

#define DEGREES_PER_PIXEL 0.3
#define ZOOM_PER_NOTCH 1.18
#define FLYING_SPEED 500.0 /* u/s */
#define FLIGHT_PER_NOTCH 48.0

static const struct {
    guint key;
    BnVec3 direction;
} FLYING_KEYS[] = {
    {GDK_KEY_w, {0, 1, 0}}, {GDK_KEY_s, {0, -1, 0}}, {GDK_KEY_a, {-1, 0, 0}},
    {GDK_KEY_d, {1, 0, 0}}, {GDK_KEY_q, {0, 0, 1}},  {GDK_KEY_x, {0, 0, -1}},
};

typedef struct Controls {
    BnViewport *viewport;
    BnVec2 pointer, dragged;
    unsigned held; /* a bit for each of FLYING_KEYS */
    guint tick_callback;
    gint64 last_tick; /* microseconds */
} Controls;

static GdkModifierType modifiers(const Controls *controls) {
    GdkDisplay *display = gtk_widget_get_display(GTK_WIDGET(controls->viewport));
    GdkDevice *keyboard = gdk_seat_get_keyboard(gdk_display_get_default_seat(display));
    return keyboard ? gdk_device_get_modifier_state(keyboard) : 0;
}

/* The camera with its target at the depth of the surface at `pixel`, so that it orbits, pans and
 * zooms about what is seen there and not about a point in the air. */
static BnCamera camera_focused_at(const Controls *controls, BnVec2 pixel) {
    BnCamera camera = bn_viewport_camera(controls->viewport);
    BnHit hit = bn_viewport_pick(controls->viewport, pixel);
    if (hit.surface) bn_camera_focus(&camera, hit.at);
    return camera;
}

/* ---- Mouse ---- */

static bool drag_pans(GtkGestureDrag *drag, BnView view) {
    guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(drag));
    return button == GDK_BUTTON_MIDDLE || view >= BN_VIEW_TOP;
}

static void on_drag_begin(GtkGestureDrag *drag, double x, double y, Controls *controls) {
    BnCamera camera = bn_viewport_camera(controls->viewport);
    BnVec2 held = drag_pans(drag, camera.view) ? (BnVec2){x, y} : bn_scale2(camera.screen, 0.5);
    camera = camera_focused_at(controls, held);
    controls->dragged = (BnVec2){0, 0};
    bn_viewport_set_camera(controls->viewport, &camera);
}

static void on_drag_update(GtkGestureDrag *drag, double x, double y, Controls *controls) {
    BnCamera camera = bn_viewport_camera(controls->viewport);
    BnVec2 moved = bn_sub2((BnVec2){x, y}, controls->dragged);
    BnVec2 turn = bn_scale2(moved, -DEGREES_PER_PIXEL);
    controls->dragged = (BnVec2){x, y};
    if (drag_pans(drag, camera.view))
        bn_camera_pan(&camera, moved);
    else if (camera.view == BN_VIEW_ORBIT || modifiers(controls) & GDK_ALT_MASK)
        bn_camera_orbit(&camera, turn.x, turn.y);
    else
        bn_camera_look(&camera, turn.x, turn.y);
    bn_viewport_set_camera(controls->viewport, &camera);
}

static void on_motion(Controls *controls, double x, double y) {
    controls->pointer = (BnVec2){x, y};
}

static gboolean on_scroll(GtkEventControllerScroll *wheel, double x G_GNUC_UNUSED, double y,
                          Controls *controls) {
    enum { TOUCHPAD_PIXELS_PER_NOTCH = 24 };
    bool in_notches = gtk_event_controller_scroll_get_unit(wheel) == GDK_SCROLL_UNIT_WHEEL;
    double notches = in_notches ? y : y / TOUCHPAD_PIXELS_PER_NOTCH;
    BnCamera camera = camera_focused_at(controls, controls->pointer);
    if (camera.view == BN_VIEW_FLY)
        bn_camera_move(&camera, (BnVec3){0, -notches * FLIGHT_PER_NOTCH, 0});
    else
        bn_camera_zoom(&camera, controls->pointer, pow(ZOOM_PER_NOTCH, notches));
    bn_viewport_set_camera(controls->viewport, &camera);
    return TRUE;
}

/* ---- Keys ---- */

static double flying_speed(const Controls *controls, const BnCamera *camera) {
    double speed = camera->view == BN_VIEW_FLY ? FLYING_SPEED : camera->distance * 0.6;
    GdkModifierType held = modifiers(controls);
    return speed * (held & GDK_SHIFT_MASK ? 3 : held & GDK_ALT_MASK ? 0.25 : 1);
}

static gboolean on_tick(GtkWidget *widget G_GNUC_UNUSED, GdkFrameClock *clock, gpointer data) {
    Controls *controls = data;
    gint64 now = gdk_frame_clock_get_frame_time(clock);
    double seconds = bn_clamp((double)(now - controls->last_tick) / G_USEC_PER_SEC, 0, 0.2);
    controls->last_tick = now;
    BnVec3 direction = {0, 0, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(FLYING_KEYS); i++)
        if (controls->held & 1U << i) direction = bn_add3(direction, FLYING_KEYS[i].direction);
    BnCamera camera = bn_viewport_camera(controls->viewport);
    bn_camera_move(&camera, bn_scale3(direction, seconds * flying_speed(controls, &camera)));
    bn_viewport_set_camera(controls->viewport, &camera);
    return G_SOURCE_CONTINUE;
}

static void hold_keys(Controls *controls, unsigned held) {
    GtkWidget *widget = GTK_WIDGET(controls->viewport);
    if (held && !controls->held) {
        controls->last_tick = g_get_monotonic_time();
        controls->tick_callback = gtk_widget_add_tick_callback(widget, on_tick, controls, NULL);
    } else if (!held && controls->held) {
        gtk_widget_remove_tick_callback(widget, controls->tick_callback);
    }
    controls->held = held;
}

static unsigned bit_of_key(guint key) {
    for (size_t i = 0; i < G_N_ELEMENTS(FLYING_KEYS); i++)
        if (FLYING_KEYS[i].key == gdk_keyval_to_lower(key)) return 1U << i;
    return 0;
}

static gboolean on_key_pressed(Controls *controls, guint key, guint code G_GNUC_UNUSED,
                               GdkModifierType state) {
    if (state & GDK_CONTROL_MASK || !bit_of_key(key)) return FALSE;
    hold_keys(controls, controls->held | bit_of_key(key));
    return TRUE;
}

static void on_key_released(Controls *controls, guint key) {
    hold_keys(controls, controls->held & ~bit_of_key(key));
}

/* Releases all keys, since their release events will go to the window that has the focus then. */
static void on_focus_left(Controls *controls) {
    hold_keys(controls, 0);
}

static void attach_drag(Controls *controls, guint button) {
    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), button);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), controls);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), controls);
    gtk_widget_add_controller(GTK_WIDGET(controls->viewport), GTK_EVENT_CONTROLLER(drag));
}

static void attach_mouse(Controls *controls) {
    attach_drag(controls, GDK_BUTTON_SECONDARY);
    attach_drag(controls, GDK_BUTTON_MIDDLE);
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), controls);
    gtk_widget_add_controller(GTK_WIDGET(controls->viewport), motion);
    GtkEventController *wheel =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    g_signal_connect(wheel, "scroll", G_CALLBACK(on_scroll), controls);
    gtk_widget_add_controller(GTK_WIDGET(controls->viewport), wheel);
}

static void attach_keys(Controls *controls, GtkWidget *window) {
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), controls);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_released), controls);
    gtk_widget_add_controller(window, keys);
    g_signal_connect_swapped(window, "notify::is-active", G_CALLBACK(on_focus_left), controls);
}

static void controls_free(gpointer controls) {
    g_object_unref(((Controls *)controls)->viewport);
    g_free(controls);
}

void bn_camera_controls_attach(BnViewport *viewport, GtkWindow *window) {
    Controls *controls = g_new0(Controls, 1);
    controls->viewport = g_object_ref(viewport);
    g_object_set_data_full(G_OBJECT(window), "camera-controls", controls, controls_free);
    attach_mouse(controls);
    attach_keys(controls, GTK_WIDGET(window));
}
