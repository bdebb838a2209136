/* The Navigation addon's entry point: asks the editor for the tables of its plugin interface, then
 * creates the model, the tool and the entity fields, and connects them to the editor's events. */
#include "base/signals.h"
#include "ui/entity_types.h"
#include "ui/menu_commands.h"
#include "ui/tool.h"

typedef struct Addon {
    BnNavigation *navigation;
    BnNavTool *tool;
    BnEntityTypes *types;
    BnMenuCommands *commands;
} Addon;

static const void *need_table(BnHost *host, const char *name, uint32_t revision, size_t size,
                              BnWhy *why) {
    const uint32_t *table = host->get_table(host, name, revision, why);
    if (!table || *table >= size) return table;
    g_snprintf(why->text, sizeof why->text, "%s: the editor's table is too old", name);
    return NULL;
}

static bool connect_to_host(BnHost *host, BnHostConnection *connection, BnWhy *why) {
    *connection = (BnHostConnection){
        host,
        need_table(host, BN_MAP_TABLE, BN_MAP_REVISION, offsetof(BnMapTable, same_ends), why),
        need_table(host, BN_EDIT_TABLE, BN_EDIT_REVISION, sizeof *connection->edit, why),
        need_table(host, BN_ENTITY_TABLE, BN_ENTITY_REVISION,
                   offsetof(BnEntityTable, refresh_fields), why),
        need_table(host, BN_TOOL_TABLE, BN_TOOL_REVISION, offsetof(BnToolTable, use_tool), why),
        need_table(host, BN_VIEW_TABLE, BN_VIEW_REVISION, offsetof(BnViewTable, draw_parts), why),
    };
    if (!connection->map || !connection->edit || !connection->entities || !connection->tools ||
        !connection->view)
        return false;
    if (g_str_equal(connection->tools->toolkit, "gtk4")) return true;
    g_snprintf(why->text, sizeof why->text, "its panel needs gtk4, not %s",
               connection->tools->toolkit);
    return false;
}

static void on_map_changed(void *navigation) {
    bn_navigation_update(navigation);
}

static void on_focus_moved(void *navigation) {
    bn_navigation_follow_camera(navigation);
}

static void on_map_saved(void *navigation) {
    g_signal_emit_by_name(navigation, "saved");
}

static void *start(BnHost *host, BnWhy *why) {
    BnHostConnection editor;
    if (!connect_to_host(host, &editor, why)) return NULL;
    bn_signals_install(); /* for exports: this module has its own copy of base/ */
    Addon *addon = g_new(Addon, 1);
    addon->navigation = bn_navigation_new(&editor);
    addon->tool = bn_nav_tool_new(addon->navigation);
    addon->types = bn_entity_types_new(addon->navigation);
    addon->commands = bn_menu_commands_new(addon->navigation);
    editor.map->watch(host, on_map_changed, addon->navigation);
    editor.map->watch_saving(host, on_map_saved, addon->navigation);
    editor.view->watch_focus(host, on_focus_moved, addon->navigation);
    return addon;
}

static void stop(void *state) {
    Addon *addon = state;
    bn_navigation_stop(addon->navigation);
    bn_nav_tool_free(addon->tool);
    bn_entity_types_free(addon->types);
    bn_menu_commands_free(addon->commands);
    g_object_unref(addon->navigation);
    g_free(addon);
}

static const void *get_table(const char *name, uint32_t revision, BnWhy *why) {
    static const BnAddonTable table = {sizeof table, "navigation", start, stop};
    static const BnOffer offer = {BN_ADDON_TABLE, BN_ADDON_REVISION, &table};
    return bn_offered_table(&offer, 1, name, revision, why);
}

BN_PLUGIN_EXPORT const BnPluginEntry bn_plugin_entry = {sizeof bn_plugin_entry, get_table};
