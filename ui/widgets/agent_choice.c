/* Keeps a GtkDropDown in step with the view state's agents. An item is the name, a tab and the
 * body's size, and in the open list it also shows its shortcut key. */
#include "ui/widgets/agent_choice.h"

#include "plugin/report/wording.h"
#include "ui/widgets/common.h"

static void on_selected(BnViewState *view_state, GParamSpec *property G_GNUC_UNUSED,
                        GtkDropDown *list) {
    bn_view_state_choose_agent(view_state, (int)gtk_drop_down_get_selected(list));
}

static void on_changed(GtkDropDown *list, BnViewState *view_state) {
    const BnProfileDraft *draft = &view_state->draft;
    g_autoptr(GPtrArray) items = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (int i = 0; i < bn_draft_count(draft); i++) {
        const BnAgent *agent = bn_draft_agent(draft, i);
        g_ptr_array_add(
            items, g_strdup_printf("%s%s\t%s × %s", agent->name,
                                   bn_draft_agent_is_edited(draft, agent) ? " (not saved)" : "",
                                   bn_number_text(agent->profile.width).text,
                                   bn_number_text(agent->profile.height).text));
    }
    g_signal_handlers_block_by_func(list, on_selected, view_state);
    bn_drop_down_show(list, (const char *const *)items->pdata, view_state->agent);
    g_signal_handlers_unblock_by_func(list, on_selected, view_state);
}

static void set_up_item(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item,
                        gpointer is_in_list) {
    GtkBox *row = g_object_new(GTK_TYPE_BOX, "spacing", 10, "hexpand", TRUE, NULL);
    GtkWidget *key = bn_label_new("", "dim-label"), *name = bn_label_new("", NULL);
    GtkWidget *size = gtk_label_new(NULL);
    gtk_widget_set_visible(key, is_in_list != NULL);
    g_object_set(name, "hexpand", TRUE, "ellipsize",
                 is_in_list ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(size, "dim-label");
    gtk_box_append(row, key);
    gtk_box_append(row, name);
    gtk_box_append(row, size);
    gtk_list_item_set_child(item, GTK_WIDGET(row));
}

static void show_item(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item) {
    const char *text = gtk_string_object_get_string(gtk_list_item_get_item(item));
    const char *tab = strrchr(text, '\t');
    guint index = gtk_list_item_get_position(item);
    GtkWidget *key = gtk_widget_get_first_child(gtk_list_item_get_child(item));
    GtkWidget *name = gtk_widget_get_next_sibling(key);
    bn_label_printf(GTK_LABEL(key), "%c", index < BN_N_AGENT_KEYS ? '1' + (int)index : ' ');
    bn_label_printf(GTK_LABEL(name), "%.*s", (int)(tab - text), text);
    bn_label_printf(GTK_LABEL(gtk_widget_get_next_sibling(name)), "%s", tab + 1);
}

static GtkListItemFactory *factory_new(bool is_in_list) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_item), is_in_list ? factory : NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(show_item), NULL);
    return factory;
}

GtkWidget *bn_agent_choice_new(BnViewState *view_state) {
    g_autoptr(GtkListItemFactory) closed = factory_new(false), open = factory_new(true);
    GtkWidget *list = g_object_new(GTK_TYPE_DROP_DOWN, "factory", closed, "list-factory", open,
                                   "hexpand", TRUE, NULL);
    gtk_widget_set_tooltip_text(list, "Who walks the level, with its width and height (1 to 9)");
    bn_widget_set_accessible_name(list, "Who walks the level");
    bn_signal_connect(list, "notify::selected", on_selected, view_state);
    bn_signal_connect(view_state, "changed", on_changed, list);
    return list;
}
