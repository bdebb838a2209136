/* Lists the games by title, and hands the chosen one to the map file. */
#include "host/window/game_choice.h"

#include "host/window/menus.h"
#include "host/window/preferences.h"

static void add_game(GMenu *menu, const char *name) {
    if (!g_utf8_validate(name, -1, NULL)) return;
    g_autofree char *title = bn_game_title(name);
    g_autoptr(GMenuItem) item = bn_menu_item_new(title);
    g_menu_item_set_action_and_target(item, "editor.game", "s", name);
    int position = 0;
    for (; position < g_menu_model_get_n_items(G_MENU_MODEL(menu)); position++) {
        g_autofree char *listed = bn_menu_item_text(G_MENU_MODEL(menu), position);
        if (g_utf8_collate(title, listed) < 0) break;
    }
    g_menu_insert_item(menu, position, item);
}

static void follow_map(GSimpleAction *action, BnEditor *editor) {
    gpointer generation = GUINT_TO_POINTER(editor->map_generation);
    if (g_object_get_data(G_OBJECT(action), "generation") == generation) return;
    g_object_set_data(G_OBJECT(action), "generation", generation);
    const char *name = bn_game_name(editor->game);
    if (g_utf8_validate(name, -1, NULL))
        g_simple_action_set_state(action, g_variant_new_string(name));
}

static void on_chosen(GSimpleAction *action, GVariant *name) {
    g_simple_action_set_state(action, name);
    bn_preference_set("game", g_variant_get_string(name, NULL));
}

static void hand_over(BnMapFile *file, GParamSpec *property G_GNUC_UNUSED, GAction *action) {
    g_autoptr(GVariant) name = g_action_get_state(action);
    bn_map_file_choose_game(file, g_variant_get_string(name, NULL));
}

GAction *bn_game_action_new(BnEditor *editor, BnMapFile *file, GMenu *menu) {
    g_auto(GStrv) names = bn_game_names();
    g_autofree char *first = bn_preference("game", BN_GENERAL_GAME);
    bool is_known = g_strv_contains((const char *const *)names, first);
    if (editor->game_name) add_game(menu, editor->game_name);
    for (char **name = names; *name && !editor->game_name; name++) add_game(menu, *name);
    GSimpleAction *action = g_simple_action_new_stateful(
        "game", G_VARIANT_TYPE_STRING, g_variant_new_string(is_known ? first : BN_GENERAL_GAME));
    g_simple_action_set_enabled(action, !editor->game_name);
    g_signal_connect(action, "change-state", G_CALLBACK(on_chosen), NULL);
    bn_signal_connect(editor, "history-changed", follow_map, action);
    bn_signal_connect(action, "notify::state", hand_over, file);
    hand_over(file, NULL, G_ACTION(action));
    return G_ACTION(action);
}
