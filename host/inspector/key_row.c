/* Two entries and a button, whose signals run the commands that set, rename and remove a key. */
#include "host/inspector/key_row.h"

#include "host/edit/commands.h"
#include "host/inspector/value_entry.h"
#include "host/inspector/widgets.h"

struct _BnKeyRow {
    GtkBox parent;
    BnInspectedEntities *inspected;
    char *key; /* as the map has it; NULL in the blank row */
    GtkWidget *name, *value;
};

G_DEFINE_FINAL_TYPE(BnKeyRow, bn_key_row, GTK_TYPE_BOX)

static BnKeyRow *row_new(BnInspectedEntities *inspected, GtkWidget *name, GtkWidget *value,
                         GtkWidget *button, int name_width) {
    BnKeyRow *self = g_object_new(BN_TYPE_KEY_ROW, "spacing", 2, NULL);
    self->inspected = bn_inspected_ref(inspected);
    self->name = name;
    self->value = value;
    gtk_box_append(GTK_BOX(self), bn_wrapping_entry_new(name, name_width));
    gtk_box_append(GTK_BOX(self), bn_wrapping_entry_new(value, 0));
    gtk_box_append(GTK_BOX(self), button);
    return self;
}

/* ---- An existing key ---- */

static void set_value(BnKeyRow *self, const char *value) {
    bn_set_key(self->inspected->editor, bn_inspected_ids(self->inspected), self->key, value);
}

static void remove_key(BnKeyRow *self) {
    set_value(self, NULL);
}

static void rename_key(BnKeyRow *self, const char *name) {
    bn_rename_key(self->inspected->editor, bn_inspected_ids(self->inspected), self->key, name);
}

static void show_value(BnKeyRow *self) {
    BnValueEntry *entry = BN_VALUE_ENTRY(self->value);
    bn_value_entry_show(entry, bn_inspected_value(self->inspected, self->key), NULL);
}

/* The "classname" key cannot be renamed or removed, and the world's cannot be changed. */
static void protect_class(BnKeyRow *self, GtkWidget *remove) {
    gtk_widget_set_sensitive(self->name, FALSE);
    gtk_widget_set_sensitive(remove, FALSE);
    const BnEntity *world = self->inspected->editor->map->world;
    gtk_widget_set_sensitive(self->value, !bn_ids_contain(self->inspected->ids, world->id));
}

GtkWidget *bn_key_row_new(BnInspectedEntities *inspected, const char *name, int name_width) {
    g_autofree char *text = bn_text_to_utf8(name);
    g_autofree char *renaming = g_strconcat("Rename ", text, NULL);
    g_autofree char *removing = g_strconcat("Remove ", text, NULL);
    GtkWidget *remove = bn_icon_button_new("list-remove-symbolic", removing);
    BnKeyRow *self = row_new(inspected, GTK_WIDGET(bn_value_entry_new(renaming)),
                             GTK_WIDGET(bn_value_entry_new(text)), remove, name_width);
    self->key = g_strdup(name);
    bn_value_entry_show(BN_VALUE_ENTRY(self->name), (BnSharedValue){name, false}, NULL);
    show_value(self);
    if (bn_text_is(name, "classname")) protect_class(self, remove);
    bn_signal_connect(self->name, "entered", rename_key, self);
    bn_signal_connect(self->value, "entered", set_value, self);
    bn_signal_connect(remove, "clicked", remove_key, self);
    bn_signal_connect(inspected->editor, "history-changed", show_value, self);
    return GTK_WIDGET(self);
}

/* ---- The blank row ---- */

static void add_key(BnKeyRow *self) {
    const char *name = gtk_editable_get_text(GTK_EDITABLE(self->name));
    const char *value = gtk_editable_get_text(GTK_EDITABLE(self->value));
    if (!*name) {
        gtk_widget_grab_focus(self->name);
    } else if (bn_set_key(self->inspected->editor, bn_inspected_ids(self->inspected), name,
                          value)) {
        gtk_editable_set_text(GTK_EDITABLE(self->name), "");
        gtk_editable_set_text(GTK_EDITABLE(self->value), "");
        gtk_widget_activate_action(GTK_WIDGET(self), "editor.focus-view", NULL);
    }
}

static GtkWidget *blank_entry_new(const char *name) {
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", name, "width-chars", 6,
                                    "max-width-chars", 6, "hexpand", TRUE, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(entry), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    return entry;
}

GtkWidget *bn_key_row_new_blank(BnInspectedEntities *inspected, int name_width) {
    GtkWidget *add = bn_icon_button_new("list-add-symbolic", "Add the key");
    BnKeyRow *self = row_new(inspected, blank_entry_new("New key"), blank_entry_new("Its value"),
                             add, name_width);
    bn_signal_connect(self->name, "activate", gtk_widget_grab_focus, self->value);
    bn_signal_connect(self->value, "activate", add_key, self);
    bn_signal_connect(add, "clicked", add_key, self);
    return GTK_WIDGET(self);
}

static void bn_key_row_finalize(GObject *object) {
    bn_inspected_unref(BN_KEY_ROW(object)->inspected);
    g_free(BN_KEY_ROW(object)->key);
    G_OBJECT_CLASS(bn_key_row_parent_class)->finalize(object);
}

static void bn_key_row_init(BnKeyRow *self G_GNUC_UNUSED) {}

static void bn_key_row_class_init(BnKeyRowClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_key_row_finalize;
}
