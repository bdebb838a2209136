/* Keeps the listed locations and a GtkListBox of reusable rows for them, and draws a marker for
 * each in the view. */
#include "ui/widgets/location_list.h"

#include "ui/overlay/routes.h"
#include "ui/widgets/common.h"

enum { MAX_ROWS = 200 };           /* under one heading; the rest are only drawn */
enum { DOT = 9, CHOSEN_DOT = 15 }; /* pixels */

struct _BnLocationList {
    GtkBox parent;
    BnViewState *view_state;
    GtkListBox *rows;
    GArray *locations; /* BnListedLocation, which own their text */
    int chosen;        /* in `locations`, or -1 */
    BnVec3 chosen_at;
    char *chosen_key;
    bool is_unfolded;
    GtkWidget *actions; /* a reference, or NULL */

    /* While it is being filled. */
    char *heading; /* pending until the first row under it is added */
    int n_rows, n_under_heading;
};

G_DEFINE_FINAL_TYPE(BnLocationList, bn_location_list, GTK_TYPE_BOX)

BnListedLocation bn_listed_point(BnVec3 at, BnSwatch swatch, const char *title,
                                 const char *detail) {
    swatch.label = title;
    return (BnListedLocation){.swatch = swatch, .detail = detail, .at = at, .bounds = {at, at}};
}

BnListedLocation bn_listed_with_blocker(BnListedLocation location, const BnBlocker *blocker) {
    location.blocker = *blocker;
    location.bounds = bn_box_with(location.bounds, bn_blocker_place(blocker));
    return location;
}

static const BnListedLocation *location_at(const BnLocationList *self, int index) {
    return &g_array_index(self->locations, BnListedLocation, index);
}

/* ---- Rows ---- */

enum { NO_LOCATION = -1, FOLD = -2 };

typedef struct Row {
    GtkWidget *dot, *icon;
    GtkLabel *title, *detail;
    int location; /* index in `locations`, or one of the above */
} Row;

static Row *row_of(GtkListBoxRow *widget) {
    return g_object_get_data(G_OBJECT(widget), "row");
}

static GtkWidget *row_new(void) {
    Row *row = g_new(Row, 1);
    *row = (Row){bn_dot_new(), gtk_image_new(), GTK_LABEL(bn_wrapping_label_new("", NULL)),
                 GTK_LABEL(bn_wrapping_label_new("", "dim-label")), NO_LOCATION};
    gtk_widget_set_hexpand(GTK_WIDGET(row->title), TRUE);
    GtkGrid *grid = GTK_GRID(gtk_grid_new());
    gtk_grid_attach(grid, row->dot, 0, 0, 1, 1);
    g_object_set(row->icon, "valign", GTK_ALIGN_START, "margin-top", 1, NULL);
    gtk_grid_attach(grid, row->icon, 0, 0, 1, 1);
    gtk_grid_attach(grid, GTK_WIDGET(row->title), 1, 0, 1, 1);
    gtk_grid_attach(grid, GTK_WIDGET(row->detail), 1, 1, 1, 1);
    GtkWidget *widget = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", grid, NULL);
    g_object_set_data_full(G_OBJECT(widget), "row", row, g_free);
    return widget;
}

static void remove_actions(BnLocationList *self) {
    GtkWidget *grid = self->actions ? gtk_widget_get_parent(self->actions) : NULL;
    if (grid) gtk_grid_remove(GTK_GRID(grid), self->actions);
}

/* They stay where they are if they can, so that they keep the keyboard focus. */
static void place_actions(BnLocationList *self) {
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->rows);
    GtkWidget *grid = row && self->chosen >= 0 ? gtk_list_box_row_get_child(row) : NULL;
    if (!self->actions || gtk_widget_get_parent(self->actions) == grid) return;
    remove_actions(self);
    if (grid) gtk_grid_attach(GTK_GRID(grid), self->actions, 1, 2, 1, 1);
}

static void add_row(BnLocationList *self, const char *title, const char *style, int location) {
    if (!gtk_list_box_get_row_at_index(self->rows, self->n_rows))
        gtk_list_box_append(self->rows, row_new());
    GtkListBoxRow *widget = gtk_list_box_get_row_at_index(self->rows, self->n_rows++);
    Row *row = row_of(widget);
    bool is_location = location >= 0;
    row->location = location;
    g_object_set(widget, "activatable", location != NO_LOCATION, "selectable", is_location,
                 "focusable", location != NO_LOCATION, NULL);
    BnListedLocation shown = is_location ? *location_at(self, location) : (BnListedLocation){0};
    if (location == FOLD)
        shown.icon.name = self->is_unfolded ? "pan-down-symbolic" : "pan-end-symbolic";
    gtk_widget_set_visible(row->icon, shown.icon.name != NULL);
    gtk_widget_set_visible(row->dot, is_location && !shown.icon.name);
    gtk_widget_set_css_classes(GTK_WIDGET(row->title), (const char *[]){style, NULL});
    gtk_widget_set_tooltip_text(GTK_WIDGET(row->title), shown.tooltip);
    bn_label_show(row->title, title);
    bn_label_show(row->detail, shown.detail);
    bn_icon_show(row->icon, shown.icon);
    bn_dot_show(row->dot, shown.swatch);
    if (is_location && location == self->chosen) gtk_list_box_select_row(self->rows, widget);
}

static void on_activated(BnLocationList *self, GtkListBoxRow *widget) {
    if (row_of(widget)->location == FOLD) {
        self->is_unfolded ^= true;
        g_signal_emit_by_name(self, "folded");
        return;
    }
    self->chosen = row_of(widget)->location;
    gtk_list_box_select_row(self->rows, widget);
    place_actions(self);
    const BnListedLocation *location = location_at(self, self->chosen);
    self->chosen_at = location->at;
    g_free(self->chosen_key);
    self->chosen_key = g_strdup(location->key);
    if (!bn_box_is_empty(location->bounds)) bn_view_state_go_to(self->view_state, location->bounds);
    g_signal_emit_by_name(self, "chosen");
}

void bn_location_list_choose_first(BnLocationList *self) {
    for (int i = 0; i < self->n_rows; i++) {
        GtkListBoxRow *widget = gtk_list_box_get_row_at_index(self->rows, i);
        if (row_of(widget)->location == 0) on_activated(self, widget);
    }
}

/* ---- Filling ---- */

void bn_location_list_begin(BnLocationList *self) {
    g_array_set_size(self->locations, 0);
    gtk_list_box_select_row(self->rows, NULL);
    self->n_rows = 0;
    if (self->chosen_key) self->chosen = -1; /* until that is added again */
}

void bn_location_list_add_heading(BnLocationList *self, const char *heading) {
    g_autofree char *rest = g_strdup_printf("and %d more", self->n_under_heading - MAX_ROWS);
    if (self->n_under_heading > MAX_ROWS) add_row(self, rest, "dim-label", NO_LOCATION);
    self->n_under_heading = 0;
    g_free(self->heading);
    self->heading = g_strdup(heading);
}

bool bn_location_list_add_fold(BnLocationList *self, const char *heading) {
    bn_location_list_add_heading(self, NULL);
    add_row(self, heading, "heading", FOLD);
    return self->is_unfolded;
}

static void add_pending_heading(BnLocationList *self) {
    g_autofree char *heading = g_steal_pointer(&self->heading);
    if (heading) add_row(self, heading, "heading", NO_LOCATION);
}

void bn_location_list_add_text(BnLocationList *self, const char *text) {
    add_pending_heading(self);
    add_row(self, text, NULL, NO_LOCATION);
}

void bn_location_list_add(BnLocationList *self, BnListedLocation location) {
    int index = (int)self->locations->len;
    add_pending_heading(self);
    location.swatch.label = g_utf8_make_valid(location.swatch.label, -1);
    location.detail = location.detail ? g_utf8_make_valid(location.detail, -1) : NULL;
    location.tooltip = g_strdup(location.tooltip);
    location.key = g_strdup(location.key);
    g_array_append_val(self->locations, location);
    if (location.key && g_strcmp0(location.key, self->chosen_key) == 0)
        self->chosen = index;
    else if (index == self->chosen && bn_length3(bn_sub3(location.at, self->chosen_at)) > 0)
        self->chosen = -1; /* a different location now has this index */
    if (self->n_under_heading++ < MAX_ROWS)
        add_row(self, location.swatch.label, location.icon.name ? "heading" : NULL, index);
}

void bn_location_list_end(BnLocationList *self) {
    bn_location_list_add_heading(self, NULL);
    if (self->chosen >= (int)self->locations->len) self->chosen = -1;
    if (self->chosen < 0) g_clear_pointer(&self->chosen_key, g_free);
    place_actions(self);
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->rows, self->n_rows));)
        gtk_list_box_remove(self->rows, GTK_WIDGET(row));
}

/* ---- Reading ---- */

const BnListedLocation *bn_location_list_chosen(const BnLocationList *self) {
    return self->chosen < 0 ? NULL : location_at(self, self->chosen);
}

void bn_location_list_draw(const BnLocationList *self, BnDrawList *draw_list) {
    for (int i = 0; i < (int)self->locations->len; i++)
        if (i == self->chosen || !location_at(self, i)->has_no_dot)
            bn_draw_dot(draw_list, location_at(self, i)->swatch,
                        i == self->chosen ? CHOSEN_DOT : DOT, location_at(self, i)->at);
    const BnListedLocation *chosen = bn_location_list_chosen(self);
    if (!chosen) return;
    if (chosen->blocker.reason != BN_REASON_NONE)
        bn_draw_blocker(draw_list, &chosen->blocker, chosen->detail);
    bn_draw_caption(draw_list, BN_SWATCH_PLAIN, chosen->at, "%s", chosen->swatch.label);
}

/* ---- The widget ---- */

static gboolean scroll_to_chosen(gpointer data) {
    BnLocationList *self = data;
    GtkWidget *viewport = gtk_widget_get_ancestor(data, GTK_TYPE_VIEWPORT);
    GtkListBoxRow *row =
        viewport && gtk_widget_get_mapped(data) ? gtk_list_box_get_selected_row(self->rows) : NULL;
    graphene_rect_t bounds;
    if (row && gtk_widget_compute_bounds(GTK_WIDGET(row), viewport, &bounds)) {
        GtkAdjustment *shown = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport));
        double top = gtk_adjustment_get_value(shown) + bounds.origin.y;
        gtk_adjustment_clamp_page(shown, top, top + bounds.size.height);
    }
    return G_SOURCE_REMOVE;
}

/* A click selects something, and the editor may then take much of the panel for its inspector. The
 * scrolling waits until that layout is done. */
static void keep_chosen_in_view(BnLocationList *self) {
    if (self->chosen >= 0)
        g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, scroll_to_chosen, g_object_ref(self),
                        g_object_unref);
}

static void on_realized(BnLocationList *self) {
    GtkWidget *viewport = gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_VIEWPORT);
    if (viewport)
        bn_signal_connect(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport)),
                          "notify::page-size", keep_chosen_in_view, self);
}

BnLocationList *bn_location_list_new(BnViewState *view_state, const char *name) {
    BnLocationList *self = g_object_new(BN_TYPE_LOCATION_LIST, NULL);
    self->view_state = view_state;
    bn_widget_set_accessible_name(self->rows, name);
    return self;
}

void bn_location_list_set_actions(BnLocationList *self, GtkWidget *actions) {
    self->actions = g_object_ref_sink(actions);
}

static void clear_location(gpointer data) {
    BnListedLocation *location = data;
    g_free((char *)location->swatch.label);
    g_free((char *)location->detail);
    g_free((char *)location->tooltip);
    g_free((char *)location->key);
}

static void bn_location_list_init(BnLocationList *self) {
    self->chosen = -1;
    self->locations = g_array_new(FALSE, FALSE, sizeof(BnListedLocation));
    g_array_set_clear_func(self->locations, clear_location);
    self->rows = GTK_LIST_BOX(gtk_list_box_new());
    bn_signal_connect(self->rows, "row-activated", on_activated, self);
    g_signal_connect(self, "realize", G_CALLBACK(on_realized), NULL);
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->rows));
}

static void bn_location_list_finalize(GObject *object) {
    g_clear_object(&BN_LOCATION_LIST(object)->actions);
    g_free(BN_LOCATION_LIST(object)->chosen_key);
    g_array_unref(BN_LOCATION_LIST(object)->locations);
    G_OBJECT_CLASS(bn_location_list_parent_class)->finalize(object);
}

static void bn_location_list_class_init(BnLocationListClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_location_list_finalize;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "spots");
    bn_add_signal(BN_TYPE_LOCATION_LIST, "chosen");
    bn_add_signal(BN_TYPE_LOCATION_LIST, "folded");
}
