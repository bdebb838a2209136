/* Installs GActions from a table. Their handlers take the owner as their first argument. */
#pragma once

#include <gtk/gtk.h>

typedef struct BnActionEntry {
    GActionEntry entry;
    GCallback run; /* (owner, GVariant *parameter, GSimpleAction *action) */
} BnActionEntry;

/* Adds an action group to `widget`, which owns it. Each handler gets `owner` as its first argument.
 */
GActionMap *bn_install_actions(GtkWidget *widget, const char *prefix, const BnActionEntry *rows,
                               size_t count, gpointer owner);

GSimpleAction *bn_action_lookup(GActionMap *group, const char *name);
