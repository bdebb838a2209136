/* Keeps the widgets of toolbar.ui and the draw tool's settings in step. */
#include "host/tools/toolbar.h"

#include "host/edit/entity_commands.h"
#include "host/tools/action_table.h"
#include "host/tools/edit_menu.h"
#include "host/tools/entity_chooser.h"
#include "host/tools/size_form.h"

#define ICON_FOLDER "/brushnav/host/tools/icons"

struct _BnToolbar {
    GtkWidget parent;
    BnEditor *editor;
    GtkWidget *modes, *settings; /* side by side, or one over the other */
    GtkBox *mode_buttons;
    GtkWidget *height_box, *rise_box, *clip_box, *show_all;
    BnEntityChooser *chooser;
    GtkSpinButton *height, *rise;
    GtkDropDown *ascent, *clip_side;
    GtkDropDown *grid; /* its item n is a grid of 2^n */
    GtkMenuButton *make, *size;
    GtkLabel *help;
    GSimpleAction *size_action; /* which the window owns */
    bool is_updating;
};

G_DEFINE_FINAL_TYPE(BnToolbar, bn_toolbar, GTK_TYPE_WIDGET)

static void focus_view(BnToolbar *self) {
    gtk_widget_activate_action(GTK_WIDGET(self), "editor.focus-view", NULL);
}

/* Only one widget differs from the draw tool at a time. */
static void on_setting_changed(BnToolbar *self) {
    BnDrawTool *tool = self->editor->draw_tool;
    double height = gtk_spin_button_get_value(self->height);
    double rise = gtk_spin_button_get_value(self->rise);
    double grid = 1U << gtk_drop_down_get_selected(self->grid);
    BnAscent ascent = gtk_drop_down_get_selected(self->ascent);
    BnClipSide side = gtk_drop_down_get_selected(self->clip_side);
    if (self->is_updating) return;
    if (height != tool->heights[tool->mode]) bn_draw_tool_set_height(tool, height);
    if (rise != tool->rise) bn_draw_tool_set_rise(tool, rise);
    if (grid != tool->grid) bn_draw_tool_set_grid(tool, grid);
    if (ascent != tool->ascent) bn_draw_tool_set_ascent(tool, ascent);
    if (side != tool->clip_side) bn_draw_tool_set_clip_side(tool, side);
}

static void on_draw_tool_changed(BnToolbar *self) {
    const BnDrawTool *tool = self->editor->draw_tool;
    self->is_updating = true;
    gtk_label_set_text(self->help, BN_MODE_INFO[tool->mode].help);
    /* The other modes need the space for their settings. */
    gtk_widget_set_visible(GTK_WIDGET(self->help),
                           tool->mode <= BN_MODE_WATER || tool->mode == BN_MODE_LINK);
    gtk_drop_down_set_selected(self->grid, (guint)log2(tool->grid));
    gtk_drop_down_set_selected(self->ascent, tool->ascent);
    gtk_drop_down_set_selected(self->clip_side, tool->clip_side);
    gtk_spin_button_set_increments(self->height, tool->grid, 4 * tool->grid);
    gtk_spin_button_set_value(self->height, tool->heights[tool->mode]);
    gtk_spin_button_set_value(self->rise, tool->rise);
    self->is_updating = false;
    gtk_widget_set_visible(self->height_box, bn_mode_draws(tool->mode));
    gtk_widget_set_visible(self->rise_box, tool->mode == BN_MODE_STAIRS);
    gtk_widget_set_visible(GTK_WIDGET(self->ascent), bn_mode_slopes(tool->mode));
    gtk_widget_set_visible(GTK_WIDGET(self->chooser), tool->mode == BN_MODE_PLACE);
    gtk_widget_set_visible(self->clip_box, tool->mode == BN_MODE_CLIP);
}

static void on_selection_changed(BnToolbar *self) {
    const BnEditor *editor = self->editor;
    bool has_selection = editor->selection->len > 0 && !editor->is_read_only;
    gtk_widget_set_sensitive(GTK_WIDGET(self->make), bn_selection_has_brushes(editor));
    gtk_widget_set_sensitive(GTK_WIDGET(self->size), has_selection);
    g_simple_action_set_enabled(self->size_action, has_selection);
    gtk_widget_set_visible(self->show_all, editor->hidden->len > 0);
}

/* Applies what was typed and gives the focus to the viewport, so that the next key acts on the map.
 */
static void leave_entry(BnToolbar *self) {
    gtk_spin_button_update(self->height);
    gtk_spin_button_update(self->rise);
    focus_view(self);
}

static void open_size_form(BnToolbar *self) {
    gtk_menu_button_popup(self->size);
}

static void attach_popovers(BnToolbar *self) {
    static const BnActionEntry actions[] = {{{.name = "size"}, G_CALLBACK(open_size_form)}};
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self)));
    self->size_action =
        bn_action_lookup(bn_install_actions(window, "toolbar", actions, 1, self), "size");
    g_autoptr(GMenuModel) makes = bn_make_menu_new(self->editor);
    gtk_menu_button_set_menu_model(self->make, makes);
    gtk_menu_button_set_popover(self->size, bn_size_form_new(self->editor));
    GtkMenuButton *buttons[] = {self->make, self->size};
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++)
        g_signal_connect_object(gtk_menu_button_get_popover(buttons[i]), "closed",
                                G_CALLBACK(focus_view), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

void bn_toolbar_set_editor(BnToolbar *self, BnEditor *editor) {
    g_set_object(&self->editor, editor);
    attach_popovers(self);
    on_draw_tool_changed(self);
    on_selection_changed(self);
    bn_entity_chooser_set_editor(self->chooser, editor);
    bn_signal_connect(editor, "selection-changed", on_selection_changed, self);
    bn_signal_connect(editor, "hidden-changed", on_selection_changed, self);
    bn_signal_connect(editor->draw_tool, "changed", on_draw_tool_changed, self);
    GtkSpinButton *numbers[] = {self->height, self->rise};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        bn_signal_connect(numbers[i], "value-changed", on_setting_changed, self);
        bn_signal_connect(gtk_editable_get_delegate(GTK_EDITABLE(numbers[i])), "activate",
                          leave_entry, self);
    }
    GtkDropDown *lists[] = {self->grid, self->ascent, self->clip_side};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        bn_signal_connect(lists[i], "notify::selected", on_setting_changed, self);
}

/* ---- Layout. It depends on the width alone, so the view never jumps when the mode changes. ----
 */

static int least_size(GtkWidget *widget, GtkOrientation orientation) {
    int size = 0;
    gtk_widget_measure(widget, orientation, -1, &size, NULL, NULL, NULL);
    return size;
}

static bool fits_one_row(const BnToolbar *self, int width) {
    enum { SETTINGS_WIDTH = 520 }; /* pixels: what those of the stairs need */
    return width >= least_size(self->modes, GTK_ORIENTATION_HORIZONTAL) + SETTINGS_WIDTH;
}

static int row_height(const BnToolbar *self) {
    return MAX(least_size(self->modes, GTK_ORIENTATION_VERTICAL),
               least_size(self->settings, GTK_ORIENTATION_VERTICAL));
}

static GtkSizeRequestMode bn_toolbar_get_request_mode(GtkWidget *widget G_GNUC_UNUSED) {
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void bn_toolbar_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                               int *minimum, int *natural, int *minimum_baseline,
                               int *natural_baseline) {
    const BnToolbar *self = BN_TOOLBAR(widget);
    *minimum = *natural =
        orientation == GTK_ORIENTATION_HORIZONTAL
            ? MAX(least_size(self->modes, orientation), least_size(self->settings, orientation))
            : row_height(self) * (for_size < 0 || fits_one_row(self, for_size) ? 1 : 2);
    *minimum_baseline = *natural_baseline = -1;
}

static void bn_toolbar_size_allocate(GtkWidget *widget, int width, int height G_GNUC_UNUSED,
                                     int baseline G_GNUC_UNUSED) {
    const BnToolbar *self = BN_TOOLBAR(widget);
    int row = row_height(self), first = least_size(self->modes, GTK_ORIENTATION_HORIZONTAL);
    GtkAllocation beside = {first, 0, width - first, row}, below = {0, row, width, row};
    gtk_widget_size_allocate(self->modes, &(GtkAllocation){0, 0, first, row}, -1);
    gtk_widget_size_allocate(self->settings, fits_one_row(self, width) ? &beside : &below, -1);
}

/* ---- The object ---- */

static GtkWidget *mode_button_new(const BnModeInfo *mode) {
    g_autofree char *icon = g_strdup_printf("brushnav-%s-symbolic", mode->id);
    g_autofree char *tooltip = g_strdup_printf("%s (%s)\n%s", mode->purpose, mode->key, mode->help);
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", icon, "tooltip-text",
                                     tooltip, "focus-on-click", FALSE, "action-name", "edit.mode",
                                     "action-target", g_variant_new_string(mode->id), NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   mode->label, -1);
    return button;
}

/* The arrow keys and the wheel still step it. */
static void hide_step_buttons(GtkSpinButton *number) {
    for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(number)); child;
         child = gtk_widget_get_next_sibling(child))
        if (GTK_IS_BUTTON(child)) gtk_widget_set_visible(child, FALSE);
}

static void bn_toolbar_dispose(GObject *object) {
    gtk_widget_dispose_template(GTK_WIDGET(object), BN_TYPE_TOOLBAR);
    g_clear_object(&BN_TOOLBAR(object)->editor);
    G_OBJECT_CLASS(bn_toolbar_parent_class)->dispose(object);
}

static void bn_toolbar_init(BnToolbar *self) {
    gtk_icon_theme_add_resource_path(gtk_icon_theme_get_for_display(gdk_display_get_default()),
                                     ICON_FOLDER);
    gtk_widget_init_template(GTK_WIDGET(self));
    hide_step_buttons(self->height);
    hide_step_buttons(self->rise);
    for (int mode = 0; mode < BN_N_DRAW_MODES; mode++)
        gtk_box_append(self->mode_buttons, mode_button_new(&BN_MODE_INFO[mode]));
}

static void bn_toolbar_class_init(BnToolbarClass *klass) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = bn_toolbar_dispose;
    g_type_ensure(BN_TYPE_ENTITY_CHOOSER);
    widget->get_request_mode = bn_toolbar_get_request_mode;
    widget->measure = bn_toolbar_measure;
    widget->size_allocate = bn_toolbar_size_allocate;
    gtk_widget_class_set_accessible_role(widget, GTK_ACCESSIBLE_ROLE_TOOLBAR);
    gtk_widget_class_set_template_from_resource(widget, "/brushnav/host/tools/toolbar.ui");
    gtk_widget_class_bind_template_child(widget, BnToolbar, settings);
    gtk_widget_class_bind_template_child(widget, BnToolbar, mode_buttons);
    gtk_widget_class_bind_template_child(widget, BnToolbar, modes);
    gtk_widget_class_bind_template_child(widget, BnToolbar, height_box);
    gtk_widget_class_bind_template_child(widget, BnToolbar, height);
    gtk_widget_class_bind_template_child(widget, BnToolbar, rise_box);
    gtk_widget_class_bind_template_child(widget, BnToolbar, rise);
    gtk_widget_class_bind_template_child(widget, BnToolbar, ascent);
    gtk_widget_class_bind_template_child(widget, BnToolbar, chooser);
    gtk_widget_class_bind_template_child(widget, BnToolbar, clip_box);
    gtk_widget_class_bind_template_child(widget, BnToolbar, clip_side);
    gtk_widget_class_bind_template_child(widget, BnToolbar, help);
    gtk_widget_class_bind_template_child(widget, BnToolbar, show_all);
    gtk_widget_class_bind_template_child(widget, BnToolbar, make);
    gtk_widget_class_bind_template_child(widget, BnToolbar, size);
    gtk_widget_class_bind_template_child(widget, BnToolbar, grid);
}
