#include "host/actions.h"

void bn_actions_attach(GtkWindow *window, BnViewport *viewport G_GNUC_UNUSED, BnEditor *editor) {
    g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
    g_autoptr(GSimpleAction) undo = g_simple_action_new("undo", NULL);
    bn_follow(undo, "activate", bn_editor_undo, editor);
    g_action_map_add_action(G_ACTION_MAP(group), G_ACTION(undo));
    gtk_widget_insert_action_group(GTK_WIDGET(window), "edit", G_ACTION_GROUP(group));
}
