/* Builds a GSimpleActionGroup from a table, and connects each action to its handler. */
#include "host/tools/action_table.h"

#include "host/model/editor.h"

GActionMap *bn_install_actions(GtkWidget *widget, const char *prefix, const BnActionEntry *rows,
                               size_t count, gpointer owner) {
    g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
    GActionMap *map = G_ACTION_MAP(group);
    for (const BnActionEntry *row = rows; row < rows + count; row++) {
        g_action_map_add_action_entries(map, &row->entry, 1, NULL);
        bn_signal_connect(bn_action_lookup(map, row->entry.name), "activate", row->run, owner);
    }
    gtk_widget_insert_action_group(widget, prefix, G_ACTION_GROUP(group));
    return map;
}

GSimpleAction *bn_action_lookup(GActionMap *group, const char *name) {
    return G_SIMPLE_ACTION(g_action_map_lookup_action(group, name));
}
