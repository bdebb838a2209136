/* Fills the rows of start_page.ui from the menus of games and of recent maps. */
#include "host/window/start_page.h"

#include "host/model/editor.h"
#include "host/window/menus.h"

enum { MAX_RECENT = 6 };

struct _BnStartPage {
    AdwBin parent;
    AdwComboRow *game;
    GtkWidget *recent_group;
    GtkListBox *recent;
    GMenuModel *games;
    GAction *choice;
};

G_DEFINE_FINAL_TYPE(BnStartPage, bn_start_page, ADW_TYPE_BIN)

static GVariant *target_of(GMenuModel *menu, int index) {
    return g_menu_model_get_item_attribute_value(menu, index, G_MENU_ATTRIBUTE_TARGET, NULL);
}

static void on_game_selected(BnStartPage *self) {
    g_autoptr(GVariant) name = target_of(self->games, (int)adw_combo_row_get_selected(self->game));
    g_action_change_state(self->choice, name);
}

static void show_game(BnStartPage *self) {
    g_autoptr(GVariant) chosen = g_action_get_state(self->choice);
    g_signal_handlers_block_by_func(self->game, on_game_selected, self);
    for (int i = 0; i < g_menu_model_get_n_items(self->games); i++) {
        g_autoptr(GVariant) name = target_of(self->games, i);
        if (g_variant_equal(name, chosen)) adw_combo_row_set_selected(self->game, (guint)i);
    }
    g_signal_handlers_unblock_by_func(self->game, on_game_selected, self);
}

static void list_games(BnStartPage *self) {
    g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
    for (int i = 0; i < g_menu_model_get_n_items(self->games); i++)
        gtk_string_list_take(titles, bn_menu_item_text(self->games, i));
    adw_combo_row_set_model(self->game, G_LIST_MODEL(titles));
    gtk_widget_set_sensitive(GTK_WIDGET(self->game), g_action_get_enabled(self->choice));
    show_game(self);
}

static GtkWidget *recent_row_new(GVariant *path) {
    g_autofree char *name = g_filename_display_basename(g_variant_get_bytestring(path));
    g_autofree char *folder = g_path_get_dirname(g_variant_get_bytestring(path));
    g_autofree char *shown_folder = g_filename_display_name(folder);
    g_autofree char *title = g_markup_escape_text(name, -1);
    g_autofree char *subtitle = g_markup_escape_text(shown_folder, -1);
    return g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "title-lines", 1, "subtitle", subtitle,
                        "subtitle-lines", 1, "tooltip-text", shown_folder, "activatable", TRUE,
                        "action-target", path, "action-name", "file.open-path", NULL);
}

static void list_recent(BnStartPage *self, int position G_GNUC_UNUSED, int removed G_GNUC_UNUSED,
                        int added G_GNUC_UNUSED, GMenuModel *menu) {
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->recent, 0));)
        gtk_list_box_remove(self->recent, GTK_WIDGET(row));
    int count = MIN(g_menu_model_get_n_items(menu), MAX_RECENT);
    for (int i = 0; i < count; i++) {
        g_autoptr(GVariant) path = target_of(menu, i);
        gtk_list_box_append(self->recent, recent_row_new(path));
    }
    gtk_widget_set_visible(self->recent_group, count > 0);
}

void bn_start_page_attach(BnStartPage *self, GMenuModel *games, GAction *choice,
                          GMenuModel *recent) {
    self->games = g_object_ref(games);
    self->choice = g_object_ref(choice);
    list_games(self);
    list_recent(self, 0, 0, 0, recent);
    bn_signal_connect(self->game, "notify::selected", on_game_selected, self);
    bn_signal_connect(choice, "notify::state", show_game, self);
    bn_signal_connect(recent, "items-changed", list_recent, self);
}

static void bn_start_page_finalize(GObject *object) {
    g_clear_object(&BN_START_PAGE(object)->games);
    g_clear_object(&BN_START_PAGE(object)->choice);
    G_OBJECT_CLASS(bn_start_page_parent_class)->finalize(object);
}

static void bn_start_page_init(BnStartPage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

static void bn_start_page_class_init(BnStartPageClass *klass) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = bn_start_page_finalize;
    gtk_widget_class_set_template_from_resource(widget, "/brushnav/host/window/start_page.ui");
    gtk_widget_class_bind_template_child(widget, BnStartPage, game);
    gtk_widget_class_bind_template_child(widget, BnStartPage, recent_group);
    gtk_widget_class_bind_template_child(widget, BnStartPage, recent);
}
