#include "ui/widgets/location_list.h"

#include "ui/overlay/routes.h"
#include "ui/widgets/common.h"

enum { MOST_ROWS = 60 };           /* under one heading; the rest are only drawn */
enum { DOT = 9, CHOSEN_DOT = 15 }; /* pixels */

struct _BnSpotList {
    GtkBox parent;
    BnLens *lens;
    GtkListBox *rows;
    GArray *spots; /* BnListedSpot, which own their text */
    int chosen;    /* in `spots`, or -1 */
    BnVec3 chosen_at;

    /* While it is being filled. */
    char *heading; /* that no row has shown yet */
    int n_rows, n_under_heading;
};

G_DEFINE_FINAL_TYPE(BnSpotList, bn_spot_list, GTK_TYPE_BOX)

BnListedSpot bn_spot_at(BnVec3 at, BnSwatch look, const char *title, const char *detail) {
    look.label = title;
    return (BnListedSpot){.look = look, .detail = detail, .at = at, .bounds = {at, at}};
}

BnListedSpot bn_spot_blocked(BnListedSpot spot, const BnBlocker *blocker) {
    spot.blocker = *blocker;
    spot.bounds = bn_box_with(spot.bounds, blocker->at);
    return spot;
}

static const BnListedSpot *spot_at(const BnSpotList *self, int index) {
    return &g_array_index(self->spots, BnListedSpot, index);
}

/* ---- Rows ---- */

typedef struct Row {
    GtkWidget *dot;
    GtkLabel *title, *detail;
    int spot; /* -1 for a heading or a note */
} Row;

static Row *row_of(GtkListBoxRow *widget) {
    return g_object_get_data(G_OBJECT(widget), "row");
}

static GtkWidget *row_new(void) {
    Row *row = g_new(Row, 1);
    *row = (Row){bn_dot_new(), GTK_LABEL(bn_wrapping_label_new("", NULL)),
                 GTK_LABEL(bn_wrapping_label_new("", "dim-label")), -1};
    gtk_widget_set_hexpand(GTK_WIDGET(row->title), TRUE);
    GtkGrid *grid = GTK_GRID(gtk_grid_new());
    gtk_grid_attach(grid, row->dot, 0, 0, 1, 1);
    gtk_grid_attach(grid, GTK_WIDGET(row->title), 1, 0, 1, 1);
    gtk_grid_attach(grid, GTK_WIDGET(row->detail), 1, 1, 1, 1);
    GtkWidget *widget = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", grid, NULL);
    g_object_set_data_full(G_OBJECT(widget), "row", row, g_free);
    return widget;
}

static void add_row(BnSpotList *self, const char *title, const char *style, int spot) {
    if (!gtk_list_box_get_row_at_index(self->rows, self->n_rows))
        gtk_list_box_append(self->rows, row_new());
    GtkListBoxRow *widget = gtk_list_box_get_row_at_index(self->rows, self->n_rows++);
    Row *row = row_of(widget);
    bool is_spot = spot >= 0;
    row->spot = spot;
    g_object_set(widget, "activatable", is_spot, "selectable", is_spot, "focusable", is_spot, NULL);
    gtk_widget_set_css_classes(GTK_WIDGET(row->title), (const char *[]){style, NULL});
    gtk_widget_set_visible(row->dot, is_spot);
    bn_label_show(row->title, title);
    bn_label_show(row->detail, is_spot ? spot_at(self, spot)->detail : NULL);
    if (is_spot) bn_dot_show(row->dot, spot_at(self, spot)->look);
    if (is_spot && spot == self->chosen) gtk_list_box_select_row(self->rows, widget);
}

static void on_activated(BnSpotList *self, GtkListBoxRow *widget) {
    self->chosen = row_of(widget)->spot;
    self->chosen_at = spot_at(self, self->chosen)->at;
    bn_lens_go_to(self->lens, spot_at(self, self->chosen)->bounds);
    g_signal_emit_by_name(self, "chosen");
}

/* ---- Filling ---- */

void bn_spot_list_begin(BnSpotList *self) {
    g_array_set_size(self->spots, 0);
    gtk_list_box_select_row(self->rows, NULL);
    self->n_rows = 0;
}

void bn_spot_list_head(BnSpotList *self, const char *heading) {
    g_autofree char *rest = g_strdup_printf("and %d more", self->n_under_heading - MOST_ROWS);
    if (self->n_under_heading > MOST_ROWS) add_row(self, rest, "dim-label", -1);
    self->n_under_heading = 0;
    g_free(self->heading);
    self->heading = g_strdup(heading);
}

void bn_spot_list_add(BnSpotList *self, BnListedSpot spot) {
    int index = (int)self->spots->len;
    g_autofree char *heading = g_steal_pointer(&self->heading);
    if (heading) add_row(self, heading, "heading", -1);
    spot.look.label = g_utf8_make_valid(spot.look.label, -1);
    spot.detail = spot.detail ? g_utf8_make_valid(spot.detail, -1) : NULL;
    g_array_append_val(self->spots, spot);
    if (index == self->chosen && bn_length3(bn_sub3(spot.at, self->chosen_at)) > 0)
        self->chosen = -1; /* another has taken its place */
    if (self->n_under_heading++ < MOST_ROWS) add_row(self, spot.look.label, NULL, index);
}

void bn_spot_list_end(BnSpotList *self) {
    bn_spot_list_head(self, NULL);
    if (self->chosen >= (int)self->spots->len) self->chosen = -1;
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->rows, self->n_rows));)
        gtk_list_box_remove(self->rows, GTK_WIDGET(row));
}

/* ---- Reading ---- */

const BnListedSpot *bn_spot_list_chosen(const BnSpotList *self) {
    return self->chosen < 0 ? NULL : spot_at(self, self->chosen);
}

void bn_spot_list_sketch(const BnSpotList *self, BnSketch *sketch) {
    for (int i = 0; i < (int)self->spots->len; i++)
        bn_sketch_dot(sketch, spot_at(self, i)->look, i == self->chosen ? CHOSEN_DOT : DOT,
                      spot_at(self, i)->at);
    const BnListedSpot *chosen = bn_spot_list_chosen(self);
    if (!chosen) return;
    if (chosen->blocker.reason != BN_REASON_NONE)
        bn_sketch_blocker(sketch, &chosen->blocker, chosen->detail);
    bn_sketch_caption(sketch, BN_LOOK_PLAIN, chosen->at, "%s", chosen->look.label);
}

/* ---- The widget ---- */

BnSpotList *bn_spot_list_new(BnLens *lens, const char *name) {
    BnSpotList *self = g_object_new(BN_TYPE_SPOT_LIST, NULL);
    self->lens = lens;
    bn_widget_set_accessible_name(self->rows, name);
    return self;
}

static void clear_spot(gpointer data) {
    BnListedSpot *spot = data;
    g_free((char *)spot->look.label);
    g_free((char *)spot->detail);
}

static void bn_spot_list_init(BnSpotList *self) {
    self->chosen = -1;
    self->spots = g_array_new(FALSE, FALSE, sizeof(BnListedSpot));
    g_array_set_clear_func(self->spots, clear_spot);
    self->rows = GTK_LIST_BOX(gtk_list_box_new());
    bn_follow(self->rows, "row-activated", on_activated, self);
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->rows));
}

static void bn_spot_list_finalize(GObject *object) {
    g_array_unref(BN_SPOT_LIST(object)->spots);
    G_OBJECT_CLASS(bn_spot_list_parent_class)->finalize(object);
}

static void bn_spot_list_class_init(BnSpotListClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_spot_list_finalize;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "spots");
    bn_add_signal(BN_TYPE_SPOT_LIST, "chosen");
}
