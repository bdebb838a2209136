/* Fills two drop-down lists from the entity catalogue, and stores the choices in the draw tool. */
#include "host/tools/entity_chooser.h"

#include "host/model/entity_catalogue.h"

struct _BnEntityChooser {
    GtkBox parent;
    BnEditor *editor;
    GtkDropDown *classes, *models;
    GtkWidget *browse;
    GtkFileChooserNative *dialog;
};

G_DEFINE_FINAL_TYPE(BnEntityChooser, bn_entity_chooser, GTK_TYPE_BOX)

static const char *chosen_in(GtkDropDown *list) {
    GtkStringObject *item = gtk_drop_down_get_selected_item(list);
    return item ? gtk_string_object_get_string(item) : NULL;
}

static void on_class_chosen(BnEntityChooser *self) {
    const char *classname = chosen_in(self->classes);
    bool is_prop = classname && bn_game_prop_class(self->editor->game, classname);
    gtk_widget_set_sensitive(GTK_WIDGET(self->models), is_prop);
    gtk_widget_set_sensitive(self->browse, is_prop);
    bn_draw_tool_set_classname(self->editor->draw_tool, classname);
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
    fill(self->classes, bn_catalogue_classes(editor), editor->draw_tool->classname);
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
    bn_signal_connect(self->classes, "notify::selected-item", on_class_chosen, self);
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
}

static void bn_entity_chooser_class_init(BnEntityChooserClass *klass) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = bn_entity_chooser_dispose;
    gtk_widget_class_set_template_from_resource(widget, "/brushnav/host/tools/entity_chooser.ui");
    gtk_widget_class_bind_template_child(widget, BnEntityChooser, classes);
    gtk_widget_class_bind_template_child(widget, BnEntityChooser, models);
    gtk_widget_class_bind_template_child(widget, BnEntityChooser, browse);
}
