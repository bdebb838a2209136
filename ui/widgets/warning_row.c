/* Builds a row for a BnWarningNode, with a menu that sets nav_role on its entities. After a build,
 * rows are matched to the new nodes by key and reused. */
#include "ui/widgets/warning_row.h"

#include "plugin/entities/fields.h"
#include "ui/widgets/common.h"

enum { MAX_ROWS = 100 }; /* in one list */

struct _BnWarningRow {
    GtkBox parent;
    BnViewState *view_state;
    const BnWarningNode *node;
    GtkToggleButton *expander;
    GtkLabel *text, *rest, *problem;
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

static void on_clicked(BnWarningRow *self) {
    const BnNavigation *navigation = self->view_state->navigation;
    const BnHostConnection *editor = &navigation->editor;
    BnBox places = bn_warning_node_bounds(self->node);
    gtk_toggle_button_set_active(self->expander, TRUE);
    if (bn_box_is_empty(places)) return;
    g_autoptr(GArray) items = bn_warning_node_items(self->node);
    editor->edit->select(editor->host, navigation->latest->snapshot, (void *)items->data,
                         items->len);
    /* For a leak, frame only the trail's places: its entity may be far from the hole. */
    bn_view_state_go_to(self->view_state, self->node->warning->is_trail
                                              ? places
                                              : bn_box_union(places, selection_bounds(editor)));
}

static void mark(GtkWidget *widget, const char *action G_GNUC_UNUSED, GVariant *role) {
    BnWarningRow *self = BN_WARNING_ROW(widget);
    const BnNavigation *navigation = self->view_state->navigation;
    const BnHostConnection *editor = &navigation->editor;
    g_autoptr(GArray) items = bn_warning_node_items(self->node);
    BnEntityKey key = {bn_role_field.key, g_variant_get_string(role, NULL)};
    g_autofree char *label = g_strconcat("Mark as ", key.value, NULL);
    BnWhy why;
    bool marked = editor->edit->set_key(editor->host, label, navigation->latest->snapshot,
                                        (void *)items->data, items->len, key, &why);
    bn_label_show(self->problem, marked ? NULL : why.text);
}

/* The menu is made when it is first opened, since there may be hundreds of rows. */
static void make_role_menu(GtkMenuButton *button, gpointer user G_GNUC_UNUSED) {
    if (gtk_menu_button_get_popover(button)) return;
    g_autoptr(GMenu) menu = g_menu_new();
    for (size_t i = 0; i < bn_role_field.n_choices; i++) {
        BnKeyChoice role = bn_role_field.choices[i];
        g_autoptr(GString) label = g_string_new(NULL);
        g_string_printf(label, "%s: %s", role.value, role.help);
        g_string_replace(label, "_", "__", 0); /* a single underscore would be a mnemonic */
        g_autofree char *action = g_strconcat("cause.mark::", role.value, NULL);
        g_menu_append(menu, label->str, action);
    }
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

/* ---- Keeping rows up to date ---- */

static void show_children(BnWarningRow *self) {
    bool is_open = gtk_toggle_button_get_active(self->expander);
    const GPtrArray *children = self->node->children;
    gtk_button_set_icon_name(GTK_BUTTON(self->expander),
                             is_open ? "pan-down-symbolic" : "pan-end-symbolic");
    bn_warning_rows_show(self->children, is_open ? children : &(GPtrArray){0}, self->view_state);
    g_autofree char *rest = g_strdup_printf("and %d more", (int)children->len - MAX_ROWS);
    bn_label_show(self->rest, is_open && children->len > MAX_ROWS ? rest : NULL);
}

static void show_node(BnWarningRow *self, const BnWarningNode *node) {
    self->node = node;
    bool has_children = node->children->len > 0;
    bool is_warning = g_str_equal(node->key, node->warning->code);
    bn_label_printf(self->text, "%s", node->text);
    if (is_warning) gtk_widget_add_css_class(GTK_WIDGET(self->text), "summary");
    g_object_set(self->expander, "sensitive", has_children, "opacity", (double)has_children, NULL);
    bool may_edit = !bn_host_is_read_only(&self->view_state->navigation->editor);
    gtk_widget_set_visible(self->mark_button, may_edit && node->warning->wants_role && !is_warning);
    g_autofree char *name = g_strconcat("Mark ", node->text, NULL);
    bn_widget_set_accessible_name(self->mark_button, name);
    show_children(self);
}

static BnWarningRow *row_new(const BnWarningNode *node, BnViewState *view_state) {
    BnWarningRow *self = g_object_new(BN_TYPE_WARNING_ROW, NULL);
    self->view_state = view_state;
    gtk_toggle_button_set_active(self->expander, g_str_equal(node->key, BN_UNMARKED_PROPS_CODE));
    g_signal_connect_swapped(self->expander, "toggled", G_CALLBACK(show_children), self);
    return self;
}

static GtkWidget *row_after(GtkBox *list, GtkWidget *row) {
    return row ? gtk_widget_get_next_sibling(row) : gtk_widget_get_first_child(GTK_WIDGET(list));
}

void bn_warning_rows_show(GtkBox *list, const GPtrArray *nodes, BnViewState *view_state) {
    GtkWidget *last = NULL;
    for (unsigned i = 0; i < MIN(nodes->len, MAX_ROWS); i++) {
        const BnWarningNode *node = nodes->pdata[i];
        GtkWidget *row = row_after(list, last);
        while (row && !g_str_equal(BN_WARNING_ROW(row)->node->key, node->key))
            row = row_after(list, row);
        if (!row) gtk_box_append(list, row = GTK_WIDGET(row_new(node, view_state)));
        gtk_box_reorder_child_after(list, row, last);
        show_node(BN_WARNING_ROW(row), node);
        last = row;
    }
    for (GtkWidget *row; (row = row_after(list, last));) gtk_box_remove(list, row);
}

/* ---- The widget ---- */

static GtkWidget *heading_new(BnWarningRow *self) {
    self->expander =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    bn_widget_set_accessible_name(self->expander, "List its places");
    self->text = GTK_LABEL(bn_wrapping_label_new("", NULL));
    /* GTK 4.8 may measure a new row at its minimum width, and so leave a tall gap under it. */
    gtk_label_set_width_chars(self->text, 16);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "has-frame", FALSE, "hexpand", TRUE, "child",
                                     self->text, NULL);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_clicked), self);
    self->mark_button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "label", "Mark", "valign", GTK_ALIGN_CENTER, NULL);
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
    self->rest = GTK_LABEL(bn_label_new("", "dim-label"));
    bn_label_show(self->problem, NULL);
    gtk_box_append(GTK_BOX(self), heading_new(self));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->problem));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->children));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->rest));
}

static void bn_warning_row_class_init(BnWarningRowClass *klass) {
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "cause");
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(klass), "cause.mark", "s", mark);
}
