/* A label and a button, which follow the picker. */
#include "ui/widgets/start_prompt.h"

#include "ui/widgets/common.h"

static void on_changed(GtkWidget *card, const BnStartPicker *picker) {
    const BnBuildJob *latest = picker->view_state->navigation->latest;
    bool is_chosen = latest && latest->uses_chosen_start;
    const char *text = picker->problem      ? picker->problem
                       : picker->is_picking ? "Click the ground where the player starts."
                       : is_chosen          ? "Played from the point that you chose."
                                            : "The map has no player’s start.";
    gtk_widget_set_visible(card, picker->is_needed);
    bn_label_show(GTK_LABEL(gtk_widget_get_first_child(card)), text);
    gtk_button_set_label(GTK_BUTTON(gtk_widget_get_last_child(card)), picker->is_picking ? "Cancel"
                                                                      : is_chosen ? "Move Start"
                                                                                  : "Place Start");
}

static void on_clicked(BnStartPicker *picker) {
    bn_start_picker_set_picking(picker, !picker->is_picking);
}

GtkWidget *bn_start_prompt_new(BnStartPicker *picker) {
    bool is_read_only = bn_host_is_read_only(&picker->view_state->navigation->editor);
    GtkGrid *card = g_object_new(GTK_TYPE_GRID, "column-spacing", 8, "visible", FALSE,
                                 "css-classes", (const char *[]){"card", "prompt", NULL}, NULL);
    GtkWidget *label = bn_wrapping_label_new("", NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_set_tooltip_text(
        button, is_read_only ? "Play the level from a point that you click. The map stays as it is."
                             : "Add the game’s start entity where you click");
    g_object_set(label, "hexpand", TRUE, "width-chars", 14, NULL);
    gtk_grid_attach(card, label, 0, 0, 1, 1);
    gtk_grid_attach(card, button, 1, 0, 1, 1);
    bn_signal_connect(picker, "changed", on_changed, card);
    bn_signal_connect(button, "clicked", on_clicked, picker);
    return GTK_WIDGET(card);
}
