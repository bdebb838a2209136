/* Actions whose handlers take their owner first, as those of bn_follow do. */
#pragma once

#include <gtk/gtk.h>

typedef struct BnActionRow {
    GActionEntry entry;
    GCallback run; /* (owner, GVariant *parameter, GSimpleAction *action) */
} BnActionRow;

/* The group belongs to `widget`. */
GActionMap *bn_install_actions(GtkWidget *widget, const char *prefix, const BnActionRow *rows,
                               size_t count, gpointer owner);

GSimpleAction *bn_action_named(GActionMap *group, const char *name);
