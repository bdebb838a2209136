/* A check button for each kind, with its icon and how many of it the level has. */
#include "host/viewport/filter_popover.h"

#include "host/viewport/icons.h"

enum { ICON_SIZE = 22 }; /* pixels */

static BnKind kind_of(gpointer widget) {
    return GPOINTER_TO_INT(g_object_get_data(widget, "kind"));
}

static void draw_icon(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width G_GNUC_UNUSED,
                      int height G_GNUC_UNUSED, gpointer kind) {
    bn_icon_paint(cr, GPOINTER_TO_INT(kind), ICON_SIZE);
}

static void on_toggled(BnViewport *viewport, GtkCheckButton *button) {
    bn_viewport_show_kind(viewport, kind_of(button), gtk_check_button_get_active(button));
}

/* Props with a model have no marker, so those are counted by their bodies. */
static int count_of(const BnLevel *level, BnKind kind) {
    int count = 0;
    if (kind == BN_KIND_PROP)
        for (int b = 0; b < level->bodies.count; b++)
            count += level->surfaces.at[level->bodies.at[b].first].kind == kind;
    else
        for (int m = 0; m < level->markers.count; m++)
            count += level->markers.at[m].surface.kind == kind;
    return count;
}

static void show_count(BnViewport *viewport, GtkLabel *label) {
    const BnLevel *level = bn_viewport_editor(viewport)->level;
    g_autofree char *text = g_strdup_printf("%d", level ? count_of(level, kind_of(label)) : 0);
    gtk_label_set_text(label, text);
}

static GtkWidget *row_new(BnViewport *viewport, BnKind kind) {
    const char *name = bn_kind_style(kind)->plural;
    GtkWidget *icon = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", ICON_SIZE,
                                   "content-height", ICON_SIZE, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(icon), draw_icon, GINT_TO_POINTER(kind), NULL);
    GtkWidget *count = gtk_label_new(NULL);
    gtk_widget_add_css_class(count, "dim-label");
    g_object_set_data(G_OBJECT(count), "kind", GINT_TO_POINTER(kind));
    bn_signal_connect(count, "map", show_count, viewport);
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "spacing", 8, "margin-start", 4, NULL);
    gtk_box_append(box, icon);
    gtk_box_append(
        box, g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "hexpand", TRUE, NULL));
    gtk_box_append(box, count);
    GtkWidget *button = g_object_new(GTK_TYPE_CHECK_BUTTON, "child", box, "active",
                                     bn_viewport_shows_kind(viewport, kind), NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    g_object_set_data(G_OBJECT(button), "kind", GINT_TO_POINTER(kind));
    bn_signal_connect(button, "toggled", on_toggled, viewport);
    return button;
}

static GtkWidget *switch_new(const char *label, const char *action, const char *help) {
    return g_object_new(GTK_TYPE_CHECK_BUTTON, "label", label, "action-name", action,
                        "tooltip-text", help, NULL);
}

GtkWidget *bn_filter_popover_new(BnViewport *viewport) {
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    for (BnKind kind = BN_KIND_START; kind < BN_N_KINDS; kind++)
        gtk_box_append(box, row_new(viewport, kind));
    gtk_box_append(box,
                   g_object_new(GTK_TYPE_SEPARATOR, "margin-top", 6, "margin-bottom", 6, NULL));
    gtk_box_append(box, switch_new("Triggers and clip", "view.volumes",
                                   "Outline them, so that they can be clicked (V)"));
    gtk_box_append(box, switch_new("See through roofs", "view.see-through",
                                   "Fade what hangs over the ground that a tool colours"));
    return g_object_new(GTK_TYPE_POPOVER, "child", box, NULL);
}
