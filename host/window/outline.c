/* A GtkListView of BnOutlineRow, whose selection is copied to and from the editor's. */
#include "host/window/outline.h"

#include "host/model/map_search.h"
#include "host/model/outline_rows.h"

struct _BnOutline {
    GtkWidget parent;
    BnEditor *editor;
    GtkEditable *search;
    GtkListView *list;
    GtkWidget *nothing_found;
    GListStore *rows;
    GtkSelectionModel *selection;
    GHashTable *toggled;     /* from bn_outline_toggled_new */
    unsigned map_generation; /* the editor's, when `toggled` was filled */
    bool is_syncing;         /* set while one selection is copied to the other */
};

G_DEFINE_FINAL_TYPE(BnOutline, bn_outline, GTK_TYPE_WIDGET)

static guint count_rows(const BnOutline *self) {
    return g_list_model_get_n_items(G_LIST_MODEL(self->rows));
}

static BnOutlineRow *row_at(const BnOutline *self, guint position) {
    return g_list_model_get_item(G_LIST_MODEL(self->rows), position);
}

static GArray *search_map(const BnOutline *self) {
    return bn_map_search(self->editor->map, gtk_editable_get_text(self->search));
}

/* ---- From the editor to the list ---- */

/* An open group is not marked, so that a Ctrl-click can take one of its members out. */
static bool is_selected(const BnOutline *self, const BnOutlineRow *row) {
    if (row->kind < BN_ROW_ENTITY && row->is_open) return false;
    for (guint i = 0; i < row->ids->len; i++)
        if (!bn_editor_is_selected(self->editor, bn_ids_at(row->ids, i))) return false;
    return true;
}

static void mark_selected_rows(BnOutline *self) {
    g_autoptr(GtkBitset) selected = gtk_bitset_new_empty();
    g_autoptr(GtkBitset) all = gtk_bitset_new_range(0, count_rows(self));
    for (guint i = 0; i < count_rows(self); i++) {
        g_autoptr(BnOutlineRow) row = row_at(self, i);
        if (is_selected(self, row)) gtk_bitset_add(selected, i);
    }
    gtk_selection_model_set_selection(self->selection, selected, all);
}

/* While it is folded away, the outline costs nothing. */
static bool is_idle(BnOutline *self) {
    return !self->editor->map || self->is_syncing || !gtk_widget_get_mapped(GTK_WIDGET(self));
}

static void follow_map(BnOutline *self) {
    if (self->map_generation != self->editor->map_generation)
        g_hash_table_remove_all(self->toggled);
    self->map_generation = self->editor->map_generation;
}

static void refresh(BnOutline *self) {
    if (is_idle(self)) return;
    follow_map(self);
    self->is_syncing = true;
    g_autoptr(GArray) found = search_map(self);
    bn_outline_rows_update(self->rows, self->editor->map, found, self->toggled);
    mark_selected_rows(self);
    self->is_syncing = false;
    gtk_widget_set_visible(self->nothing_found, count_rows(self) == 0);
}

static void on_editor_selected(BnOutline *self) {
    if (is_idle(self)) return;
    follow_map(self);
    bn_outline_reveal(self->toggled, self->editor->map, self->editor->selection);
    refresh(self);
    g_autoptr(GtkBitset) selected = gtk_selection_model_get_selection(self->selection);
    if (!gtk_bitset_is_empty(selected))
        gtk_widget_activate_action(GTK_WIDGET(self->list), "list.scroll-to-item", "u",
                                   gtk_bitset_get_minimum(selected));
}

/* ---- From the list to the editor ---- */

static void on_rows_selected(BnOutline *self) {
    if (self->is_syncing) return;
    g_autoptr(GArray) ids = bn_ids_new();
    for (guint i = 0; i < count_rows(self); i++) {
        if (!gtk_selection_model_is_selected(self->selection, i)) continue;
        g_autoptr(BnOutlineRow) row = row_at(self, i);
        g_array_append_vals(ids, row->ids->data, row->ids->len);
    }
    self->is_syncing = true;
    bn_editor_select(self->editor, bn_ids_view(ids));
    self->is_syncing = false;
}

static void on_row_activated(BnOutline *self) {
    bn_editor_frame_selection(self->editor);
}

static void on_search_entered(BnOutline *self) {
    g_autoptr(GArray) ids = search_map(self);
    if (!ids) return;
    gtk_widget_activate_action(GTK_WIDGET(self), "editor.focus-view", NULL);
    if (ids->len) bn_editor_select(self->editor, bn_ids_view(ids));
}

void bn_outline_clear_search(BnOutline *self) {
    gtk_editable_set_text(self->search, "");
}

static void on_search_stopped(BnOutline *self) {
    bn_outline_clear_search(self);
    gtk_widget_activate_action(GTK_WIDGET(self), "editor.focus-view", NULL);
}

static void on_toggle(GtkWidget *widget, const char *action G_GNUC_UNUSED, GVariant *key) {
    BnOutline *self = BN_OUTLINE(widget);
    if (!g_hash_table_remove(self->toggled, g_variant_get_string(key, NULL)))
        g_hash_table_add(self->toggled, g_variant_dup_string(key, NULL));
    refresh(self);
}

/* ---- A row's widgets: an arrow, the title and the detail ---- */

static void set_up_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item) {
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
    GtkWidget *arrow = gtk_button_new_from_icon_name("pan-end-symbolic");
    gtk_widget_set_focus_on_click(arrow, FALSE);
    gtk_button_set_has_frame(GTK_BUTTON(arrow), FALSE);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(arrow), "s", "");
    gtk_actionable_set_action_name(GTK_ACTIONABLE(arrow), "outline.toggle");
    gtk_box_append(box, arrow);
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
    GtkWidget *detail =
        g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_START, "hexpand", TRUE, "xalign",
                     1.0, "width-chars", 4, "max-width-chars", 4, NULL);
    gtk_widget_add_css_class(detail, "dim-label");
    gtk_box_append(box, detail);
    gtk_list_item_set_child(item, GTK_WIDGET(box));
}

static void bind_arrow(GtkWidget *arrow, const BnOutlineRow *row) {
    bool open = row->is_open;
    g_autofree char *name = g_strdup_printf("%s %s", open ? "Close" : "Open", row->title);
    gtk_button_set_icon_name(GTK_BUTTON(arrow), open ? "pan-down-symbolic" : "pan-end-symbolic");
    gtk_actionable_set_action_target(GTK_ACTIONABLE(arrow), "s", row->key ? row->key : "");
    gtk_accessible_update_property(GTK_ACCESSIBLE(arrow), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    gtk_widget_set_child_visible(arrow, row->key != NULL);
}

static void bind_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item) {
    enum { INDENT = 12 };
    const BnOutlineRow *row = gtk_list_item_get_item(item);
    GtkWidget *arrow = gtk_widget_get_first_child(gtk_list_item_get_child(item));
    GtkWidget *title = gtk_widget_get_next_sibling(arrow);
    bind_arrow(arrow, row);
    gtk_widget_set_margin_start(arrow, row->depth * INDENT);
    (row->kind == BN_ROW_LAYER ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(title,
                                                                                         "heading");
    g_autofree char *whole = g_strjoin("  ", row->title, row->detail, NULL);
    gtk_widget_set_tooltip_text(gtk_list_item_get_child(item), whole);
    gtk_label_set_text(GTK_LABEL(title), row->title);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(title)), row->detail);
}

/* ---- The widget ---- */

void bn_outline_set_editor(BnOutline *self, BnEditor *editor) {
    g_set_object(&self->editor, editor);
    bn_signal_connect(editor, "history-changed", refresh, self);
    bn_signal_connect(editor, "selection-changed", on_editor_selected, self);
    g_signal_connect_after(self, "map", G_CALLBACK(on_editor_selected), NULL);
    bn_signal_connect(self->selection, "selection-changed", on_rows_selected, self);
    bn_signal_connect(self->list, "activate", on_row_activated, self);
    bn_signal_connect(self->search, "changed", refresh, self);
    bn_signal_connect(self->search, "activate", on_search_entered, self);
    bn_signal_connect(self->search, "stop-search", on_search_stopped, self);
}

void bn_outline_search(BnOutline *self) {
    gtk_widget_grab_focus(GTK_WIDGET(self->search));
    gtk_editable_select_region(self->search, 0, -1);
}

static void bn_outline_init(BnOutline *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->toggled = bn_outline_toggled_new();
    self->rows = g_list_store_new(BN_TYPE_OUTLINE_ROW);
    self->selection = GTK_SELECTION_MODEL(gtk_multi_selection_new(G_LIST_MODEL(self->rows)));
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_row), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_row), NULL);
    gtk_list_view_set_factory(self->list, factory);
    gtk_list_view_set_model(self->list, self->selection);
}

static void bn_outline_dispose(GObject *object) {
    BnOutline *self = BN_OUTLINE(object);
    gtk_widget_dispose_template(GTK_WIDGET(self), BN_TYPE_OUTLINE);
    g_clear_object(&self->selection); /* which owns the rows */
    g_clear_object(&self->editor);
    g_clear_pointer(&self->toggled, g_hash_table_unref);
    G_OBJECT_CLASS(bn_outline_parent_class)->dispose(object);
}

static void bn_outline_class_init(BnOutlineClass *klass) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = bn_outline_dispose;
    gtk_widget_class_set_css_name(widget, "outline");
    gtk_widget_class_set_layout_manager_type(widget, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget, "/brushnav/host/window/outline.ui");
    gtk_widget_class_bind_template_child_full(widget, "content", FALSE, 0);
    gtk_widget_class_bind_template_child(widget, BnOutline, search);
    gtk_widget_class_bind_template_child(widget, BnOutline, list);
    gtk_widget_class_bind_template_child(widget, BnOutline, nothing_found);
    gtk_widget_class_install_action(widget, "outline.toggle", "s", on_toggle);
}
