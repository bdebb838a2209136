/* Keeps the widgets of toolbar.ui and the draw tool's settings in step. */
#include "host/tools/toolbar.h"

#include "host/tools/entity_chooser.h"

struct _BnToolbar {
    GtkWidget parent;
    BnEditor *editor;
    GtkWidget *room, *air, *height_box;
    BnEntityChooser *chooser;
    GtkSpinButton *height;
    GtkDropDown *grid; /* its item n is a grid of 2^n */
    GtkLabel *help;
};

G_DEFINE_FINAL_TYPE(BnToolbar, bn_toolbar, GTK_TYPE_WIDGET)

static void on_height_changed(BnToolbar *self) {
    BnDrawTool *draw_tool = self->editor->draw_tool;
    double height = gtk_spin_button_get_value(self->height);
    if (height != draw_tool->heights[draw_tool->mode]) bn_draw_tool_set_height(draw_tool, height);
}

static void on_grid_chosen(BnToolbar *self) {
    double grid = 1U << gtk_drop_down_get_selected(self->grid);
    if (grid != self->editor->draw_tool->grid) bn_draw_tool_set_grid(self->editor->draw_tool, grid);
}

static void on_draw_tool_changed(BnToolbar *self) {
    const BnDrawTool *draw_tool = self->editor->draw_tool;
    gtk_label_set_text(self->help, BN_MODE_INFO[draw_tool->mode].help);
    gtk_drop_down_set_selected(self->grid, (guint)log2(draw_tool->grid));
    gtk_spin_button_set_increments(self->height, draw_tool->grid, 4 * draw_tool->grid);
    gtk_spin_button_set_value(self->height, draw_tool->heights[draw_tool->mode]);
    gtk_widget_set_visible(self->height_box, bn_mode_draws(draw_tool->mode));
    gtk_widget_set_visible(GTK_WIDGET(self->chooser), draw_tool->mode == BN_MODE_PLACE);
}

static void on_history_changed(BnToolbar *self) {
    gtk_widget_set_visible(self->room, self->editor->map->carved);
    gtk_widget_set_visible(self->air, self->editor->map->carved);
}

/* Applies the typed height and gives the focus to the viewport, so that the next key acts on the
 * map. */
static void leave_height(BnToolbar *self) {
    gtk_spin_button_update(self->height);
    gtk_widget_activate_action(GTK_WIDGET(self), "editor.focus-view", NULL);
}

void bn_toolbar_set_editor(BnToolbar *self, BnEditor *editor) {
    g_set_object(&self->editor, editor);
    on_draw_tool_changed(self);
    bn_entity_chooser_set_editor(self->chooser, editor);
    bn_signal_connect(editor, "history-changed", on_history_changed, self);
    bn_signal_connect(editor->draw_tool, "changed", on_draw_tool_changed, self);
    bn_signal_connect(self->height, "value-changed", on_height_changed, self);
    bn_signal_connect(gtk_editable_get_delegate(GTK_EDITABLE(self->height)), "activate",
                      leave_height, self);
    bn_signal_connect(self->grid, "notify::selected", on_grid_chosen, self);
}

static void bn_toolbar_dispose(GObject *object) {
    gtk_widget_dispose_template(GTK_WIDGET(object), BN_TYPE_TOOLBAR);
    g_clear_object(&BN_TOOLBAR(object)->editor);
    G_OBJECT_CLASS(bn_toolbar_parent_class)->dispose(object);
}

static void bn_toolbar_init(BnToolbar *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

static void bn_toolbar_class_init(BnToolbarClass *klass) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = bn_toolbar_dispose;
    g_type_ensure(BN_TYPE_ENTITY_CHOOSER);
    gtk_widget_class_set_layout_manager_type(widget, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_accessible_role(widget, GTK_ACCESSIBLE_ROLE_TOOLBAR);
    gtk_widget_class_set_template_from_resource(widget, "/brushnav/host/tools/toolbar.ui");
    gtk_widget_class_bind_template_child_full(widget, "content", FALSE, 0);
    gtk_widget_class_bind_template_child(widget, BnToolbar, room);
    gtk_widget_class_bind_template_child(widget, BnToolbar, air);
    gtk_widget_class_bind_template_child(widget, BnToolbar, height_box);
    gtk_widget_class_bind_template_child(widget, BnToolbar, height);
    gtk_widget_class_bind_template_child(widget, BnToolbar, chooser);
    gtk_widget_class_bind_template_child(widget, BnToolbar, grid);
    gtk_widget_class_bind_template_child(widget, BnToolbar, help);
}
