/* Builds a check button for each layer. The colour key is visible only while links are drawn. */
#include "ui/widgets/layer_toggles.h"

#include "ui/overlay/swatches.h"
#include "ui/widgets/common.h"

static void on_toggled(BnViewState *view_state, GtkCheckButton *button) {
    BnNavLayer layer = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(button), "layer"));
    bn_view_state_show_layer(view_state, layer, gtk_check_button_get_active(button));
}

static GtkWidget *add_button(GtkBox *row, BnViewState *view_state, BnNavLayer layer,
                             const char *label, const char *help) {
    GtkWidget *button =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "label", label, "tooltip-text", help, NULL);
    g_object_set_data(G_OBJECT(button), "layer", GUINT_TO_POINTER(layer));
    bn_signal_connect(button, "toggled", on_toggled, view_state);
    gtk_box_append(row, button);
    return button;
}

static GtkWidget *link_key_new(void) {
    enum { COLUMNS = 3 };
    GtkGrid *grid = GTK_GRID(gtk_grid_new());
    for (int kind = 0; kind <= BN_LINK_CUSTOM; kind++) {
        BnSwatch swatch = bn_link_swatch((BnLinkKind)kind);
        GtkWidget *dot = bn_dot_new(), *name = bn_label_new(swatch.label, "caption");
        bn_dot_show(dot, swatch);
        gtk_widget_set_hexpand(name, TRUE);
        gtk_grid_attach(grid, dot, kind % COLUMNS * 2, kind / COLUMNS, 1, 1);
        gtk_grid_attach(grid, name, kind % COLUMNS * 2 + 1, kind / COLUMNS, 1, 1);
    }
    return GTK_WIDGET(grid);
}

static void on_subdue_toggled(BnViewState *view_state, GtkCheckButton *button) {
    bn_view_state_subdue_unreached(view_state, gtk_check_button_get_active(button));
}

static GtkWidget *subdue_button_new(BnViewState *view_state) {
    GtkWidget *button = g_object_new(
        GTK_TYPE_CHECK_BUTTON, "label", "Darken what is out of reach", "active",
        view_state->subdues_unreached, "tooltip-text",
        "Colour only the ground that can be reached from a start, and show it through roofs", NULL);
    bn_signal_connect(button, "toggled", on_subdue_toggled, view_state);
    return button;
}

GtkWidget *bn_layer_toggles_new(BnViewState *view_state) {
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    add_button(row, view_state, BN_NAV_LAYER_NAVMESH, "Navmesh",
               "Lighten the ground where the body’s centre can be");
    GtkWidget *links = add_button(row, view_state, BN_NAV_LAYER_LINKS, "Links",
                                  "Draw the moves that walking cannot make");
    GtkWidget *key = link_key_new(), *choice = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    g_object_bind_property(links, "active", key, "visible", G_BINDING_SYNC_CREATE);
    gtk_box_append(GTK_BOX(choice), subdue_button_new(view_state));
    gtk_box_append(GTK_BOX(choice), GTK_WIDGET(row));
    gtk_box_append(GTK_BOX(choice), key);
    return choice;
}
