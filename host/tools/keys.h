/* Binds keys to actions. */
#pragma once

#include <gtk/gtk.h>

typedef struct BnKeyBinding {
    const char *keys;   /* for gtk_shortcut_trigger_parse_string */
    const char *action; /* with its target, as in "view.cut(1)" */
} BnKeyBinding;

/* They run only if the widget with the focus has no use for the key, so entries keep theirs.
 * `widget` owns the controller. */
GtkEventController *bn_bind_keys(GtkWidget *widget, const BnKeyBinding *bindings, size_t count);
