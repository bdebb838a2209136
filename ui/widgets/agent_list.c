/* Keeps a GtkListBox in step with the view state's agents: a row has the shortcut key, the name and
 * the body's size. */
#include "ui/widgets/agent_list.h"

#include "plugin/report/wording.h"
#include "ui/widgets/common.h"

static GtkWidget *row_new(int index) {
    g_autofree char *key = index < BN_N_AGENT_KEYS ? g_strdup_printf("%d", index + 1) : NULL;
    GtkBox *row = g_object_new(GTK_TYPE_BOX, "spacing", 10, NULL);
    GtkWidget *name = bn_label_new("", NULL);
    gtk_widget_set_hexpand(name, TRUE);
    gtk_box_append(row, bn_label_new(key, "dim-label"));
    gtk_box_append(row, name);
    gtk_box_append(row, bn_label_new("", "dim-label"));
    return GTK_WIDGET(row);
}

static void show_agent(GtkListBoxRow *row, const BnProfileDraft *draft, const BnAgent *agent) {
    GtkWidget *size = gtk_widget_get_last_child(gtk_list_box_row_get_child(row));
    bn_label_printf(GTK_LABEL(gtk_widget_get_prev_sibling(size)), "%s%s", agent->name,
                    bn_draft_agent_is_edited(draft, agent) ? " (not saved)" : "");
    bn_label_printf(GTK_LABEL(size), "%s × %s", bn_number_text(agent->profile.width).text,
                    bn_number_text(agent->profile.height).text);
}

static void on_selected(BnViewState *view_state, GtkListBoxRow *row) {
    if (row) bn_view_state_choose_agent(view_state, gtk_list_box_row_get_index(row));
}

static void on_changed(GtkListBox *list, BnViewState *view_state) {
    int count = bn_draft_count(&view_state->draft);
    g_signal_handlers_block_by_func(list, on_selected, view_state);
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(list, count));)
        gtk_list_box_remove(list, GTK_WIDGET(row));
    for (int i = 0; i < count; i++) {
        if (!gtk_list_box_get_row_at_index(list, i)) gtk_list_box_append(list, row_new(i));
        show_agent(gtk_list_box_get_row_at_index(list, i), &view_state->draft,
                   bn_draft_agent(&view_state->draft, i));
    }
    gtk_list_box_select_row(list, gtk_list_box_get_row_at_index(list, view_state->agent));
    g_signal_handlers_unblock_by_func(list, on_selected, view_state);
}

GtkWidget *bn_agent_list_new(BnViewState *view_state) {
    GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_BROWSE, NULL);
    gtk_widget_add_css_class(list, "frame");
    bn_widget_set_accessible_name(list, "Agent");
    bn_signal_connect(list, "row-selected", on_selected, view_state);
    bn_signal_connect(view_state, "changed", on_changed, list);
    return list;
}
