/* Fills a GtkShortcutController from a table. */
#include "host/tools/keys.h"

GtkEventController *bn_bind_keys(GtkWidget *widget, const BnKeyBinding *bindings, size_t count) {
    GtkEventController *controller = gtk_shortcut_controller_new();
    for (const BnKeyBinding *binding = bindings; binding < bindings + count; binding++) {
        g_autofree char *name = NULL;
        g_autoptr(GVariant) target = NULL;
        g_action_parse_detailed_name(binding->action, &name, &target, NULL);
        GtkShortcut *shortcut = gtk_shortcut_new(gtk_shortcut_trigger_parse_string(binding->keys),
                                                 gtk_named_action_new(name));
        gtk_shortcut_set_arguments(shortcut, target);
        gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(controller), shortcut);
    }
    gtk_widget_add_controller(widget, controller);
    return controller;
}
