/* A GtkEntry that remembers the map's text, to tell whether the user has changed it. */
#include "host/inspector/value_entry.h"

struct _BnValueEntry {
    GtkEntry parent;
    char *shown;
};

G_DEFINE_FINAL_TYPE(BnValueEntry, bn_value_entry, GTK_TYPE_ENTRY)

static bool is_edited(BnValueEntry *self) {
    return !g_str_equal(gtk_editable_get_text(GTK_EDITABLE(self)), self->shown);
}

static void revert(BnValueEntry *self) {
    if (is_edited(self)) gtk_editable_set_text(GTK_EDITABLE(self), self->shown);
}

/* Reverts to the map's text before emitting "entered". If the edit is accepted, the row then shows
 * the new value. */
static void apply(BnValueEntry *self) {
    if (!is_edited(self)) return;
    g_autofree char *typed = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self)));
    revert(self);
    g_signal_emit_by_name(self, "entered", typed);
}

/* Gives the focus to the viewport, so that the next key, such as Ctrl+Z, acts on the map. */
static void leave(BnValueEntry *self) {
    gtk_widget_activate_action(GTK_WIDGET(self), "editor.focus-view", NULL);
}

static void on_activate(BnValueEntry *self) {
    apply(self);
    leave(self);
}

static gboolean on_escape(GtkWidget *self, GVariant *arguments G_GNUC_UNUSED,
                          gpointer user G_GNUC_UNUSED) {
    revert(BN_VALUE_ENTRY(self));
    leave(BN_VALUE_ENTRY(self));
    return TRUE;
}

void bn_value_entry_show(BnValueEntry *self, BnSharedValue value, const char *placeholder) {
    bool was_edited = is_edited(self);
    g_free(self->shown);
    self->shown = bn_text_to_utf8(value.text ? value.text : "");
    if (!was_edited) revert(self);
    gtk_entry_set_placeholder_text(GTK_ENTRY(self), value.is_mixed ? "mixed" : placeholder);
}

BnValueEntry *bn_value_entry_new(const char *accessible_name) {
    BnValueEntry *self = g_object_new(BN_TYPE_VALUE_ENTRY, "width-chars", 1, "hexpand", TRUE,
                                      "truncate-multiline", TRUE, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   accessible_name, -1);
    return self;
}

static void bn_value_entry_finalize(GObject *object) {
    g_free(BN_VALUE_ENTRY(object)->shown);
    G_OBJECT_CLASS(bn_value_entry_parent_class)->finalize(object);
}

static void bn_value_entry_init(BnValueEntry *self) {
    self->shown = g_strdup("");
    GtkEventController *focus = gtk_event_controller_focus_new();
    bn_signal_connect(focus, "leave", apply, self);
    gtk_widget_add_controller(GTK_WIDGET(self), focus);
    g_signal_connect(self, "activate", G_CALLBACK(on_activate), NULL);
}

static void bn_value_entry_class_init(BnValueEntryClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_value_entry_finalize;
    gtk_widget_class_add_binding(GTK_WIDGET_CLASS(klass), GDK_KEY_Escape, 0, on_escape, NULL);
    g_signal_new("entered", BN_TYPE_VALUE_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_STRING);
}
