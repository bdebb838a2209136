/* Fills the lists of classes and models from the entity catalogue, and stores the choices in the
 * draw tool. */
#include "host/tools/entity_chooser.h"

#include "host/model/entity_catalogue.h"

struct _BnEntityChooser {
    GtkBox parent;
    BnEditor *editor;
    GtkMenuButton *classes;
    GtkWidget *popover;
    GtkEditable *search;
    GtkListView *list;
    GtkStringList *items; /* which `list` owns */
    GtkDropDown *models;
    GtkWidget *browse;
    GtkFileChooserNative *dialog;
};

G_DEFINE_FINAL_TYPE(BnEntityChooser, bn_entity_chooser, GTK_TYPE_BOX)

/* ---- Classes. Each item is a class's name, a line break and its description. ---- */

static void choose_class(BnEntityChooser *self, const char *classname) {
    g_autofree char *lower = g_ascii_strdown(classname, -1);
    bool is_prop = bn_game_prop_class(self->editor->game, lower);
    gtk_widget_set_visible(GTK_WIDGET(self->models), is_prop);
    gtk_widget_set_visible(self->browse, is_prop);
    gtk_menu_button_set_label(self->classes, classname);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->classes),
                                bn_catalogue_class_help(self->editor, classname));
    bn_draw_tool_set_classname(self->editor->draw_tool, classname);
}

static void on_class_activated(BnEntityChooser *self, guint position) {
    g_autoptr(GtkStringObject) item =
        g_list_model_get_item(G_LIST_MODEL(gtk_list_view_get_model(self->list)), position);
    if (!item) return;
    const char *text = gtk_string_object_get_string(item);
    g_autofree char *classname = g_strndup(text, strcspn(text, "\n"));
    choose_class(self, classname);
    gtk_menu_button_popdown(self->classes);
}

static void choose_first(BnEntityChooser *self) {
    on_class_activated(self, 0);
}

static void close_list(BnEntityChooser *self) {
    gtk_menu_button_popdown(self->classes);
}

static void on_list_closed(BnEntityChooser *self) {
    gtk_editable_set_text(self->search, "");
    gtk_widget_activate_action(GTK_WIDGET(self), "editor.focus-view", NULL);
}

/* The class that was chosen stays, if this game has it. */
static void list_classes(BnEntityChooser *self) {
    g_auto(GStrv) names = bn_catalogue_classes(self->editor);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    const char *chosen = names[0];
    for (char **name = names; *name; name++) {
        g_autofree char *item =
            g_strconcat(*name, "\n", bn_catalogue_class_help(self->editor, *name), NULL);
        g_strv_builder_add(builder, item);
        if (g_strcmp0(*name, self->editor->draw_tool->classname) == 0) chosen = *name;
    }
    g_auto(GStrv) items = g_strv_builder_end(builder);
    gtk_string_list_splice(self->items, 0, g_list_model_get_n_items(G_LIST_MODEL(self->items)),
                           (const char *const *)items);
    choose_class(self, chosen);
}

static GtkWidget *label_new(PangoEllipsizeMode ellipsize, int most_characters) {
    return g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", ellipsize, "max-width-chars",
                        most_characters, NULL);
}

static void set_up_class(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item) {
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                  "margin-top", 3, "margin-bottom", 3, NULL);
    GtkWidget *description = label_new(PANGO_ELLIPSIZE_END, 1);
    gtk_widget_set_css_classes(description, (const char *[]){"dim-label", "caption", NULL});
    gtk_box_append(GTK_BOX(box), label_new(PANGO_ELLIPSIZE_END, 1));
    gtk_box_append(GTK_BOX(box), description);
    gtk_list_item_set_child(item, box);
}

static void bind_class(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item) {
    GtkWidget *box = gtk_list_item_get_child(item);
    g_auto(GStrv) lines =
        g_strsplit(gtk_string_object_get_string(gtk_list_item_get_item(item)), "\n", 2);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(box)), lines[0]);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(box)), lines[1]);
}

static GtkListItemFactory *factory_new(GCallback set_up, GCallback bind) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", set_up, NULL);
    g_signal_connect(factory, "bind", bind, NULL);
    return factory;
}

static void make_class_list(BnEntityChooser *self) {
    self->items = gtk_string_list_new(NULL);
    GtkStringFilter *filter =
        gtk_string_filter_new(gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string"));
    g_object_bind_property(self->search, "text", filter, "search", G_BINDING_DEFAULT);
    g_autoptr(GtkSingleSelection) shown = gtk_single_selection_new(
        G_LIST_MODEL(gtk_filter_list_model_new(G_LIST_MODEL(self->items), GTK_FILTER(filter))));
    g_autoptr(GtkListItemFactory) factory =
        factory_new(G_CALLBACK(set_up_class), G_CALLBACK(bind_class));
    g_object_set(self->list, "model", shown, "factory", factory, NULL);
}

/* ---- Models ---- */

/* The button shows only the end of a long name, so that the toolbar stays short. */
static void set_up_model(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item) {
    gtk_list_item_set_child(item, label_new(PANGO_ELLIPSIZE_START, 40));
}

static void bind_model(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item) {
    GtkLabel *label = GTK_LABEL(gtk_list_item_get_child(item));
    gtk_label_set_text(label, gtk_string_object_get_string(gtk_list_item_get_item(item)));
    gtk_label_set_width_chars(label, 8);
}

static const char *chosen_in(GtkDropDown *list) {
    GtkStringObject *item = gtk_drop_down_get_selected_item(list);
    return item ? gtk_string_object_get_string(item) : NULL;
}

static void on_model_chosen(BnEntityChooser *self) {
    bn_draw_tool_set_model(self->editor->draw_tool, chosen_in(self->models));
}

/* Fills the list and frees `names`. `wanted`, unless NULL, is selected, and is added if it is
 * missing. */
static void fill(GtkDropDown *list, char **names, const char *wanted) {
    g_autofree char *name = g_strdup(wanted); /* `wanted` is freed when the selection changes */
    g_autoptr(GtkStringList) items = gtk_string_list_new((const char *const *)names);
    guint index = 0;
    while (name && names[index] && !g_str_equal(names[index], name)) index++;
    if (name && !names[index]) gtk_string_list_append(items, name);
    gtk_drop_down_set_model(list, G_LIST_MODEL(items));
    gtk_drop_down_set_selected(list, index);
    g_strfreev(names);
}

static void refresh(BnEntityChooser *self) {
    const BnEditor *editor = self->editor;
    if (!editor->map || !gtk_widget_get_mapped(GTK_WIDGET(self))) return;
    list_classes(self);
    fill(self->models, bn_catalogue_models(editor), editor->draw_tool->model);
}

static void on_file_chosen(BnEntityChooser *self, int response) {
    g_autoptr(GFile) file = gtk_file_chooser_get_file(GTK_FILE_CHOOSER(self->dialog));
    g_clear_object(&self->dialog);
    if (response != GTK_RESPONSE_ACCEPT || !file || !g_file_peek_path(file)) return;
    g_autofree char *name = bn_catalogue_model_name(self->editor, file);
    g_autofree char *text = g_filename_display_name(name);
    fill(self->models, bn_catalogue_models(self->editor), text);
}

static void browse(BnEntityChooser *self) {
    if (self->dialog) return;
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));
    self->dialog = gtk_file_chooser_native_new("Choose a Model", window,
                                               GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
    g_autoptr(GFile) map = g_file_new_for_path(self->editor->map->path);
    g_autoptr(GFile) folder = g_file_get_parent(map);
    gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(self->dialog), folder, NULL);
    bn_signal_connect(self->dialog, "response", on_file_chosen, self);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(self->dialog));
}

void bn_entity_chooser_set_editor(BnEntityChooser *self, BnEditor *editor) {
    g_set_object(&self->editor, editor);
    bn_signal_connect(editor, "history-changed", refresh, self);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
    bn_signal_connect(self->list, "activate", on_class_activated, self);
    bn_signal_connect(self->search, "activate", choose_first, self);
    bn_signal_connect(self->search, "stop-search", close_list, self);
    g_signal_connect_object(self->popover, "closed", G_CALLBACK(on_list_closed), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    bn_signal_connect(self->models, "notify::selected-item", on_model_chosen, self);
    bn_signal_connect(self->browse, "clicked", browse, self);
}

static void bn_entity_chooser_dispose(GObject *object) {
    BnEntityChooser *self = BN_ENTITY_CHOOSER(object);
    gtk_widget_dispose_template(GTK_WIDGET(self), BN_TYPE_ENTITY_CHOOSER);
    g_clear_object(&self->dialog);
    g_clear_object(&self->editor);
    G_OBJECT_CLASS(bn_entity_chooser_parent_class)->dispose(object);
}

static void bn_entity_chooser_init(BnEntityChooser *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    make_class_list(self);
    g_autoptr(GtkListItemFactory) factory =
        factory_new(G_CALLBACK(set_up_model), G_CALLBACK(bind_model));
    g_autoptr(GtkListItemFactory) usual = g_object_ref(gtk_drop_down_get_factory(self->models));
    g_object_set(self->models, "factory", factory, "list-factory", usual, NULL);
}

static void bn_entity_chooser_class_init(BnEntityChooserClass *klass) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = bn_entity_chooser_dispose;
    gtk_widget_class_set_template_from_resource(widget, "/brushnav/host/tools/entity_chooser.ui");
    gtk_widget_class_bind_template_child(widget, BnEntityChooser, classes);
    gtk_widget_class_bind_template_child(widget, BnEntityChooser, popover);
    gtk_widget_class_bind_template_child(widget, BnEntityChooser, search);
    gtk_widget_class_bind_template_child(widget, BnEntityChooser, list);
    gtk_widget_class_bind_template_child(widget, BnEntityChooser, models);
    gtk_widget_class_bind_template_child(widget, BnEntityChooser, browse);
}
