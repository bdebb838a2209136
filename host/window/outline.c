/* A GtkListView of BnOutlineRow, whose selection is copied to and from the editor's. */
#include "host/window/outline.h"

#include "host/model/outline_rows.h"

struct _BnOutline {
    GtkWidget parent;
    BnEditor *editor;
    GtkEditable *search;
    GtkListView *list;
    GtkWidget *nothing_found;
    GListStore *rows;
    GtkSelectionModel *selection;
    GHashTable *expanded;    /* ids of the entities whose brushes are listed */
    unsigned map_generation; /* the editor's, when `expanded` was filled */
    bool is_syncing;         /* set while one selection is copied to the other */
};

G_DEFINE_FINAL_TYPE(BnOutline, bn_outline, GTK_TYPE_WIDGET)

static guint count_rows(const BnOutline *self) {
    return g_list_model_get_n_items(G_LIST_MODEL(self->rows));
}

static BnId id_at(const BnOutline *self, guint position) {
    g_autoptr(BnOutlineRow) row = g_list_model_get_item(G_LIST_MODEL(self->rows), position);
    return row->id;
}

/* ---- From the editor to the list ---- */

static void mark_selected_rows(BnOutline *self) {
    g_autoptr(GtkBitset) selected = gtk_bitset_new_empty();
    g_autoptr(GtkBitset) all = gtk_bitset_new_range(0, count_rows(self));
    for (guint i = 0; i < count_rows(self); i++)
        if (bn_editor_is_selected(self->editor, id_at(self, i))) gtk_bitset_add(selected, i);
    gtk_selection_model_set_selection(self->selection, selected, all);
}

static void refresh(BnOutline *self) {
    if (!self->editor->map || self->is_syncing) return;
    if (self->map_generation != self->editor->map_generation)
        g_hash_table_remove_all(self->expanded);
    self->map_generation = self->editor->map_generation;
    self->is_syncing = true;
    bn_outline_rows_update(self->rows, self->editor->map, gtk_editable_get_text(self->search),
                           self->expanded);
    mark_selected_rows(self);
    self->is_syncing = false;
    gtk_widget_set_visible(self->nothing_found, count_rows(self) == 0);
}

static void expand_selected_entities(BnOutline *self) {
    g_autoptr(GPtrArray) entities = bn_editor_selected_entities(self->editor);
    for (guint i = 0; i < entities->len; i++) {
        BnId id = ((const BnEntity *)entities->pdata[i])->id;
        if (!bn_editor_is_selected(self->editor, id))
            g_hash_table_add(self->expanded, GUINT_TO_POINTER(id));
    }
}

static void on_editor_selected(BnOutline *self) {
    if (!self->editor->map || self->is_syncing) return;
    expand_selected_entities(self);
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
    for (guint i = 0; i < count_rows(self); i++)
        if (gtk_selection_model_is_selected(self->selection, i))
            g_array_append_vals(ids, &(BnId){id_at(self, i)}, 1);
    self->is_syncing = true;
    bn_editor_select(self->editor, bn_ids_view(ids));
    self->is_syncing = false;
}

static void on_row_activated(BnOutline *self) {
    bn_editor_frame_selection(self->editor);
}

/* Selects the matches, but not the entities that are listed only as parents of matching brushes. */
static void on_search_entered(BnOutline *self) {
    if (bn_text_is(gtk_editable_get_text(self->search), "")) return;
    g_autoptr(GArray) ids = bn_ids_new();
    for (guint i = 0; i < count_rows(self); i++) {
        g_autoptr(BnOutlineRow) row = g_list_model_get_item(G_LIST_MODEL(self->rows), i);
        if (row->kind != BN_ROW_EXPANDED) g_array_append_val(ids, row->id);
    }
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

static void on_toggle(GtkWidget *widget, const char *action G_GNUC_UNUSED, GVariant *id) {
    BnOutline *self = BN_OUTLINE(widget);
    gpointer key = GUINT_TO_POINTER(g_variant_get_uint32(id));
    if (!g_hash_table_remove(self->expanded, key)) g_hash_table_add(self->expanded, key);
    refresh(self);
}

/* ---- A row's widgets: an arrow, the title and the detail ---- */

static void set_up_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item) {
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
    GtkWidget *arrow = gtk_button_new_from_icon_name("pan-end-symbolic");
    gtk_button_set_has_frame(GTK_BUTTON(arrow), FALSE);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(arrow), "u", 0);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(arrow), "outline.toggle");
    gtk_box_append(box, arrow);
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
    GtkWidget *detail = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_START, "hexpand",
                                     TRUE, "xalign", 1.0, "max-width-chars", 1, NULL);
    gtk_widget_add_css_class(detail, "dim-label");
    gtk_box_append(box, detail);
    gtk_list_item_set_child(item, GTK_WIDGET(box));
}

static void bind_arrow(GtkWidget *arrow, const BnOutlineRow *row) {
    bool open = row->kind == BN_ROW_EXPANDED;
    g_autofree char *name = g_strdup_printf("%s %s", open ? "Close" : "Open", row->title);
    gtk_button_set_icon_name(GTK_BUTTON(arrow), open ? "pan-down-symbolic" : "pan-end-symbolic");
    gtk_actionable_set_action_target(GTK_ACTIONABLE(arrow), "u", row->id);
    gtk_accessible_update_property(GTK_ACCESSIBLE(arrow), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    gtk_widget_set_child_visible(arrow, open || row->kind == BN_ROW_COLLAPSED);
}

static void bind_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item) {
    enum { BRUSH_INDENT = 12 };
    const BnOutlineRow *row = gtk_list_item_get_item(item);
    GtkWidget *arrow = gtk_widget_get_first_child(gtk_list_item_get_child(item));
    GtkWidget *title = gtk_widget_get_next_sibling(arrow);
    bind_arrow(arrow, row);
    gtk_widget_set_margin_start(title, row->kind == BN_ROW_BRUSH ? BRUSH_INDENT : 0);
    gtk_label_set_text(GTK_LABEL(title), row->title);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(title)), row->detail);
}

/* ---- The widget ---- */

void bn_outline_set_editor(BnOutline *self, BnEditor *editor) {
    g_set_object(&self->editor, editor);
    bn_signal_connect(editor, "history-changed", refresh, self);
    bn_signal_connect(editor, "selection-changed", on_editor_selected, self);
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
    self->expanded = g_hash_table_new(NULL, NULL);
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
    g_clear_pointer(&self->expanded, g_hash_table_unref);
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
    gtk_widget_class_install_action(widget, "outline.toggle", "u", on_toggle);
}
