/* Builds a row for a BnWarningNode, with a menu that sets nav_role on its entities. After a build,
 * rows are matched to the new nodes by key and reused. */
#include "ui/widgets/warning_row.h"

#include "plugin/entities/fields.h"
#include "props/role.h"
#include "ui/widgets/common.h"

enum { MAX_ROWS = 100 }; /* in one list */

struct _BnWarningRow {
    GtkBox parent;
    BnViewState *view_state;
    const BnWarningNode *node;
    GtkToggleButton *expander;
    GtkLabel *text, *problem;
    GtkWidget *mark_button;
    GtkBox *children;
};

G_DEFINE_FINAL_TYPE(BnWarningRow, bn_warning_row, GTK_TYPE_BOX)

/* ---- What a click does ---- */

static BnBox selection_bounds(const BnHostConnection *editor) {
    double low[3], high[3];
    if (!editor->edit->selection_bounds(editor->host, low, high)) return BN_BOX_EMPTY;
    return (BnBox){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

void bn_reveal_warning(BnViewState *view_state, const BnWarningNode *node) {
    const BnNavigation *navigation = view_state->navigation;
    const BnHostConnection *editor = &navigation->editor;
    BnBox places = bn_warning_node_bounds(node);
    if (bn_box_is_empty(places)) return;
    g_autoptr(GArray) items = bn_warning_node_items(node);
    editor->edit->select(editor->host, navigation->latest->snapshot, (void *)items->data,
                         items->len);
    /* For a leak, frame only the trail's places: its entity may be far from the hole. */
    bn_view_state_go_to(view_state, node->warning->is_trail
                                        ? places
                                        : bn_box_union(places, selection_bounds(editor)));
}

static void on_clicked(BnWarningRow *self) {
    gtk_toggle_button_set_active(self->expander, TRUE);
    bn_reveal_warning(self->view_state, self->node);
}

static void mark(GtkWidget *widget, const char *action G_GNUC_UNUSED, GVariant *role) {
    BnWarningRow *self = BN_WARNING_ROW(widget);
    const BnNavigation *navigation = self->view_state->navigation;
    const BnHostConnection *editor = &navigation->editor;
    g_autoptr(GArray) items = bn_warning_node_items(self->node);
    BnEntityKey key = {bn_role_field.key, g_variant_get_string(role, NULL)};
    BnWhy why;
    bool marked = editor->edit->set_key(editor->host, "Set the role", navigation->latest->snapshot,
                                        (void *)items->data, items->len, key, &why);
    bn_label_show(self->problem, marked ? NULL : why.text);
}

/* The menu is made when it is first opened, since there may be hundreds of rows. */
static void make_role_menu(GtkMenuButton *button, gpointer user G_GNUC_UNUSED) {
    if (gtk_menu_button_get_popover(button)) return;
    g_autoptr(GMenu) menu = g_menu_new();
    for (size_t i = 0; i < bn_role_field.n_choices; i++) {
        BnKeyChoice role = bn_role_field.choices[i];
        g_autofree char *action = g_strconcat("cause.mark::", role.value, NULL);
        g_menu_append(menu, role.help, action);
    }
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

/* ---- Keeping rows up to date ---- */

static void show_children(BnWarningRow *self) {
    bool is_open = gtk_toggle_button_get_active(self->expander);
    gtk_button_set_icon_name(GTK_BUTTON(self->expander),
                             is_open ? "pan-down-symbolic" : "pan-end-symbolic");
    bn_warning_rows_show(self->children, is_open ? self->node : NULL, self->view_state);
}

static void show_node(BnWarningRow *self, const BnWarningNode *node) {
    self->node = node;
    bool has_children = node->children->len > 0;
    bn_label_show(self->text, node->text);
    gtk_widget_set_visible(GTK_WIDGET(self->expander), has_children);
    bool may_edit = !bn_host_is_read_only(&self->view_state->navigation->editor);
    gtk_widget_set_visible(self->mark_button, may_edit && node->warning->wants_role);
    g_autofree char *name = g_strconcat("Role of ", node->text, NULL);
    bn_widget_set_accessible_name(self->mark_button, name);
    show_children(self);
}

static BnWarningRow *row_new(BnViewState *view_state) {
    BnWarningRow *self = g_object_new(BN_TYPE_WARNING_ROW, NULL);
    self->view_state = view_state;
    g_signal_connect_swapped(self->expander, "toggled", G_CALLBACK(show_children), self);
    return self;
}

static GtkWidget *row_after(GtkBox *list, GtkWidget *row) {
    return row ? gtk_widget_get_next_sibling(row) : gtk_widget_get_first_child(GTK_WIDGET(list));
}

void bn_warning_rows_show(GtkBox *list, const BnWarningNode *parent, BnViewState *view_state) {
    const GPtrArray *nodes = parent ? parent->children : &(GPtrArray){0};
    GtkWidget *rest = gtk_widget_get_last_child(GTK_WIDGET(list));
    if (GTK_IS_LABEL(rest)) gtk_box_remove(list, rest);
    GtkWidget *last = NULL;
    for (unsigned i = 0; i < MIN(nodes->len, MAX_ROWS); i++) {
        const BnWarningNode *node = nodes->pdata[i];
        GtkWidget *row = row_after(list, last);
        while (row && !g_str_equal(BN_WARNING_ROW(row)->node->key, node->key))
            row = row_after(list, row);
        if (!row) gtk_box_append(list, row = GTK_WIDGET(row_new(view_state)));
        gtk_box_reorder_child_after(list, row, last);
        show_node(BN_WARNING_ROW(row), node);
        last = row;
    }
    for (GtkWidget *row; (row = row_after(list, last));) gtk_box_remove(list, row);
    g_autofree char *more = g_strdup_printf("and %d more", (int)nodes->len - MAX_ROWS);
    if (nodes->len > MAX_ROWS) gtk_box_append(list, bn_label_new(more, "dim-label"));
}

/* ---- The widget ---- */

static GtkWidget *heading_new(BnWarningRow *self) {
    self->expander =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    bn_widget_set_accessible_name(self->expander, "List its places");
    self->text = GTK_LABEL(bn_wrapping_label_new("", NULL));
    /* GTK 4.8 may measure a new row at its minimum width, and so leave a tall gap under it. */
    gtk_label_set_width_chars(self->text, 12);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "has-frame", FALSE, "hexpand", TRUE, "child",
                                     self->text, NULL);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_clicked), self);
    self->mark_button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "label", "Role", "tooltip-text",
                     "What it is to agents (" BN_ROLE_KEY ")", "valign", GTK_ALIGN_CENTER, NULL);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->mark_button), make_role_menu, NULL,
                                          NULL);
    /* A grid, because GtkBox in GTK 4.8 misjudges the height of a row of buttons with wrapped text.
     */
    GtkWidget *heading = gtk_grid_new();
    gtk_grid_attach(GTK_GRID(heading), GTK_WIDGET(self->expander), 0, 0, 1, 1);
    gtk_grid_attach(GTK_GRID(heading), button, 1, 0, 1, 1);
    gtk_grid_attach(GTK_GRID(heading), self->mark_button, 2, 0, 1, 1);
    return heading;
}

static void bn_warning_row_init(BnWarningRow *self) {
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "margin-top", 2, NULL);
    self->problem = GTK_LABEL(bn_wrapping_label_new("", "error"));
    self->children = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    bn_label_show(self->problem, NULL);
    gtk_box_append(GTK_BOX(self), heading_new(self));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->problem));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->children));
}

static void bn_warning_row_class_init(BnWarningRowClass *klass) {
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "cause");
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(klass), "cause.mark", "s", mark);
}
