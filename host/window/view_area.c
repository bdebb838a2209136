/* Keeps the widgets of view_area.ui and the viewport's camera and height cut in step. */
#include "host/window/view_area.h"

#include "host/tools/action_table.h"
#include "host/tools/keys.h"
#include "host/tools/pointer.h"
#include "host/viewport/camera_controls.h"
#include "host/viewport/filter_popover.h"

struct _BnViewArea {
    AdwBin parent;
    BnViewport *viewport;
    GtkWidget *buttons;
    GtkMenuButton *view_button, *filter_button;
    GtkBox *top, *corner;
    GtkLabel *hint, *help;
    GtkAdjustment *cut;
    GActionMap *actions;
    bool is_framed; /* the camera has been set for this map */
};

G_DEFINE_FINAL_TYPE(BnViewArea, bn_view_area, ADW_TYPE_BIN)

#define FLAT_HELP "Right-drag pans · Wheel zooms · O goes back to perspective"

static const struct {
    const char *name, *label, *help;
} VIEWS[] = {
    [BN_VIEW_ORBIT] = {"orbit", "Orbit",
                       "Right-drag turns · Middle-drag pans · Double-click steps inside"},
    [BN_VIEW_FLY] = {"fly", "Fly", "Right-drag looks · W A S D, Q, X fly · Home shows everything"},
    [BN_VIEW_TOP] = {"top", "Top", FLAT_HELP},
    [BN_VIEW_FRONT] = {"front", "Front", FLAT_HELP},
    [BN_VIEW_SIDE] = {"side", "Side", FLAT_HELP},
};

static void on_cut_moved(BnViewArea *self) {
    double height = gtk_adjustment_get_value(self->cut);
    bool at_top = height >= gtk_adjustment_get_upper(self->cut);
    bn_viewport_set_cut_height(self->viewport, at_top ? INFINITY : height);
}

static void on_view_changed(BnViewArea *self) {
    BnCamera camera = bn_viewport_camera(self->viewport);
    double low = floor(camera.world.low.z), high = ceil(camera.world.high.z) + 1;
    g_simple_action_set_state(bn_action_lookup(self->actions, "mode"),
                              g_variant_new_string(VIEWS[camera.view].name));
    if (g_strcmp0(gtk_menu_button_get_label(self->view_button), VIEWS[camera.view].label) != 0) {
        gtk_menu_button_set_label(self->view_button, VIEWS[camera.view].label);
        gtk_label_set_text(self->help, VIEWS[camera.view].help);
    }
    g_signal_handlers_block_by_func(self->cut, on_cut_moved, self);
    gtk_adjustment_configure(self->cut, bn_min(bn_viewport_cut_height(self->viewport), high), low,
                             high, 8, 64, 0);
    g_signal_handlers_unblock_by_func(self->cut, on_cut_moved, self);
}

void bn_view_area_forget_camera(BnViewArea *self) {
    self->is_framed = false;
}

static void on_level_changed(BnViewArea *self) {
    if (self->is_framed) return;
    self->is_framed = true;
    bn_viewport_start_afresh(self->viewport);
}

/* ---- Actions ---- */

static void frame_level(BnViewArea *self) {
    bn_viewport_frame_level(self->viewport);
}

static void use_view(BnViewArea *self, GVariant *name) {
    for (BnView view = 0; view < G_N_ELEMENTS(VIEWS); view++)
        if (g_str_equal(VIEWS[view].name, g_variant_get_string(name, NULL)))
            bn_viewport_set_view(self->viewport, view);
}

static void move_cut(BnViewArea *self, GVariant *steps) {
    double by = g_variant_get_int32(steps) * gtk_adjustment_get_page_increment(self->cut);
    gtk_adjustment_set_value(self->cut, gtk_adjustment_get_value(self->cut) + by);
}

static bool toggle(GSimpleAction *action) {
    g_autoptr(GVariant) state = g_action_get_state(G_ACTION(action));
    g_simple_action_set_state(action, g_variant_new_boolean(!g_variant_get_boolean(state)));
    return !g_variant_get_boolean(state);
}

static void toggle_volumes(BnViewArea *self) {
    bn_viewport_show_volumes(self->viewport, toggle(bn_action_lookup(self->actions, "volumes")));
}

static void toggle_see_through(BnViewArea *self) {
    bn_viewport_see_through_roofs(self->viewport,
                                  toggle(bn_action_lookup(self->actions, "see-through")));
}

/* A list or a scrolled panel that has the focus would take Home for itself, so it is caught on its
 * way there. Only text and popovers keep it. */
static gboolean on_key_captured(BnViewArea *self, guint key, guint code G_GNUC_UNUSED,
                                GdkModifierType state) {
    if ((key != GDK_KEY_Home && key != GDK_KEY_KP_Home) ||
        state & gtk_accelerator_get_default_mod_mask())
        return GDK_EVENT_PROPAGATE;
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
    if (focus && gtk_widget_get_mapped(focus) &&
        (GTK_IS_EDITABLE(focus) || GTK_IS_TEXT_VIEW(focus) ||
         gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER)))
        return GDK_EVENT_PROPAGATE;
    frame_level(self);
    return GDK_EVENT_STOP;
}

static void add_actions(BnViewArea *self, GtkWindow *window) {
    static const BnActionEntry rows[] = {
        {{.name = "frame"}, G_CALLBACK(frame_level)},
        {{.name = "cut", .parameter_type = "i"}, G_CALLBACK(move_cut)},
        {{.name = "mode", .parameter_type = "s", .state = "'orbit'"}, G_CALLBACK(use_view)},
        {{.name = "volumes", .state = "false"}, G_CALLBACK(toggle_volumes)},
        {{.name = "see-through", .state = "true"}, G_CALLBACK(toggle_see_through)},
    };
    static const BnKeyBinding keys[] = {
        {"o", "view.mode::orbit"},  {"f", "view.mode::fly"},       {"t", "view.mode::top"},
        {"y", "view.mode::front"},  {"u", "view.mode::side"},      {"v", "view.volumes"},
        {"Page_Up", "view.cut(1)"}, {"Page_Down", "view.cut(-1)"},
    };
    self->actions = bn_install_actions(GTK_WIDGET(window), "view", rows, G_N_ELEMENTS(rows), self);
    bn_bind_keys(GTK_WIDGET(window), keys, G_N_ELEMENTS(keys));
    GtkEventController *home = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(home, GTK_PHASE_CAPTURE);
    bn_signal_connect(home, "key-pressed", on_key_captured, self);
    gtk_widget_add_controller(GTK_WIDGET(window), home);
}

/* ---- The widget ---- */

void bn_view_area_attach(BnViewArea *self, GtkWindow *window, BnEditor *editor) {
    add_actions(self, window);
    bn_viewport_set_editor(self->viewport, editor);
    gtk_menu_button_set_popover(self->filter_button, bn_filter_popover_new(self->viewport));
    bn_camera_controls_attach(self->viewport, window);
    bn_pointer_attach(self->viewport, editor, self->hint);
    bn_signal_connect(editor, "level-changed", on_level_changed, self);
    bn_signal_connect(self->viewport, "view-changed", on_view_changed, self);
    bn_signal_connect(self->cut, "value-changed", on_cut_moved, self);
}

BnViewport *bn_view_area_viewport(BnViewArea *self) {
    return self->viewport;
}

GtkWidget *bn_view_area_buttons(BnViewArea *self) {
    return self->buttons;
}

GtkBox *bn_view_area_top(BnViewArea *self) {
    return self->top;
}

GtkBox *bn_view_area_corner(BnViewArea *self) {
    return self->corner;
}

static void bn_view_area_init(BnViewArea *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

static void bn_view_area_class_init(BnViewAreaClass *klass) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    g_type_ensure(BN_TYPE_VIEWPORT);
    gtk_widget_class_set_template_from_resource(widget, "/brushnav/host/window/view_area.ui");
    gtk_widget_class_bind_template_child(widget, BnViewArea, viewport);
    gtk_widget_class_bind_template_child(widget, BnViewArea, buttons);
    gtk_widget_class_bind_template_child(widget, BnViewArea, view_button);
    gtk_widget_class_bind_template_child(widget, BnViewArea, filter_button);
    gtk_widget_class_bind_template_child(widget, BnViewArea, top);
    gtk_widget_class_bind_template_child(widget, BnViewArea, corner);
    gtk_widget_class_bind_template_child(widget, BnViewArea, hint);
    gtk_widget_class_bind_template_child(widget, BnViewArea, help);
    gtk_widget_class_bind_template_child(widget, BnViewArea, cut);
}
