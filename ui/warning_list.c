#include "ui/warning_list.h"

#include "ui/widgets.h"

#define SURROUNDINGS 160.0 /* u shown around a place */
enum { MOST_PLACES = 50 }; /* listed for one warning */

struct _BnWarningList {
    GtkBox parent;
    BnEditorLink editor;
};

G_DEFINE_FINAL_TYPE(BnWarningList, bn_warning_list, GTK_TYPE_BOX)

static void on_place_activated(BnWarningList *self, GtkListBoxRow *row) {
    const BnVec3 *at = g_object_get_data(G_OBJECT(row), "at");
    double low[3] = {at->x - SURROUNDINGS, at->y - SURROUNDINGS, at->z};
    double high[3] = {at->x + SURROUNDINGS, at->y + SURROUNDINGS, at->z + SURROUNDINGS / 2};
    self->editor.view->frame(self->editor.host, low, high);
}

static GtkWidget *place_row_new(const BnPlace *place) {
    g_autofree char *text = place->line
                                ? g_strdup_printf("Line %d: %s", place->line, place->message)
                                : g_strdup(place->message);
    GtkWidget *row = gtk_list_box_row_new();
    gtk_list_box_row_set_child(GTK_LIST_BOX_ROW(row), bn_wrapping_label_new(text, "caption"));
    g_object_set_data_full(G_OBJECT(row), "at", g_memdup2(&place->at, sizeof place->at), g_free);
    return row;
}

static GtkWidget *places_new(BnWarningList *self, const BnWarning *warning) {
    GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                   "margin-top", 4, NULL);
    for (int i = 0; i < MIN(warning->n_places, MOST_PLACES); i++)
        gtk_list_box_append(GTK_LIST_BOX(list), place_row_new(&warning->places[i]));
    if (warning->n_places > MOST_PLACES) {
        g_autofree char *rest = g_strdup_printf("and %d more", warning->n_places - MOST_PLACES);
        gtk_list_box_append(GTK_LIST_BOX(list),
                            g_object_new(GTK_TYPE_LIST_BOX_ROW, "activatable", FALSE, "child",
                                         bn_label_new(rest, "dim-label"), NULL));
    }
    g_signal_connect_swapped(list, "row-activated", G_CALLBACK(on_place_activated), self);
    return list;
}

static GtkWidget *warning_new(BnWarningList *self, const BnWarning *warning) {
    GtkWidget *message = bn_wrapping_label_new(warning->message, "warning");
    if (warning->n_places == 0) return message;
    return g_object_new(GTK_TYPE_EXPANDER, "label-widget", message, "child",
                        places_new(self, warning), "tooltip-text", warning->code, NULL);
}

static void on_built(BnWarningList *self, BnNavigation *navigation) {
    GtkBox *box = GTK_BOX(self);
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self)));)
        gtk_box_remove(box, child);
    if (!navigation->latest) return;
    const BnBuild *build = navigation->latest->build;
    if (build->n_warnings == 0) gtk_box_append(box, bn_label_new("No warnings.", "success"));
    for (int i = 0; i < build->n_warnings; i++)
        gtk_box_append(box, warning_new(self, &build->warnings[i]));
}

void bn_warning_list_follow(BnWarningList *self, BnNavigation *navigation) {
    self->editor = navigation->editor;
    bn_navigation_follow(navigation, "built", G_CALLBACK(on_built), self);
}

static void bn_warning_list_init(BnWarningList *self) {
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
}

static void bn_warning_list_class_init(BnWarningListClass *klass G_GNUC_UNUSED) {}
