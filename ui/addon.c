/* The Navigation addon's entry point. */
#include "plugin/fields.h"
#include "ui/model_shapes.h"
#include "ui/tool.h"

typedef struct Addon {
    BnNavigation *navigation;
    BnNavTool *tool;
    BnModelShapes *shapes;
    GHashTable *prop_types; /* the classnames that have been given the fields */
} Addon;

static const void *need_table(BnHost *host, const char *name, uint32_t revision, size_t size,
                              BnWhy *why) {
    const uint32_t *table = host->get_table(host, name, revision, why);
    if (!table || *table >= size) return table;
    g_snprintf(why->text, sizeof why->text, "%s: the editor's table is too old", name);
    return NULL;
}

static bool link_to(BnHost *host, BnEditorLink *link, BnWhy *why) {
    *link = (BnEditorLink){
        host,
        need_table(host, BN_MAP_TABLE, BN_MAP_REVISION, sizeof *link->map, why),
        need_table(host, BN_ENTITY_TABLE, BN_ENTITY_REVISION, sizeof *link->entities, why),
        need_table(host, BN_TOOL_TABLE, BN_TOOL_REVISION, sizeof *link->tools, why),
        need_table(host, BN_VIEW_TABLE, BN_VIEW_REVISION, sizeof *link->view, why),
    };
    if (!link->map || !link->entities || !link->tools || !link->view) return false;
    if (g_str_equal(link->tools->toolkit, "gtk4")) return true;
    g_snprintf(why->text, sizeof why->text, "its panel needs gtk4, not %s", link->tools->toolkit);
    return false;
}

static void extend_prop_type(Addon *addon, const char *classname) {
    const BnEditorLink *editor = &addon->navigation->editor;
    if (!g_hash_table_add(addon->prop_types, g_strdup(classname))) return;
    editor->entities->extend_point_entity_type(editor->host, classname, &bn_role_field);
    editor->entities->extend_point_entity_type(editor->host, classname, &bn_shape_field);
}

static void extend_prop_types_of_game(Addon *addon) {
    const BnBuildJob *latest = addon->navigation->latest;
    const BnPropClass *prop_class;
    for (unsigned i = 0; latest && (prop_class = bn_game_prop_class_at(latest->game, i)); i++)
        extend_prop_type(addon, prop_class->classname);
}

static const BnModelShape *read_model(const char *name, void *user) {
    Addon *addon = user;
    const BnNavigation *navigation = addon->navigation;
    return bn_model_shapes_get(addon->shapes, navigation->models, navigation->search_path, name);
}

static void on_map_changed(void *navigation) {
    bn_navigation_build(navigation);
}

static void *start(BnHost *host, BnWhy *why) {
    BnEditorLink editor;
    if (!link_to(host, &editor, why)) return NULL;
    Addon *addon = g_new(Addon, 1);
    addon->navigation = bn_navigation_new(&editor);
    addon->tool = bn_nav_tool_new(addon->navigation);
    addon->shapes = bn_model_shapes_new();
    addon->prop_types = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    extend_prop_type(addon, BN_PROP_CLASS);
    editor.entities->extend_brush_entity_type(host, BN_ROOM_CLASS, &bn_travel_cost_field);
    editor.entities->add_model_reader(host, read_model, addon);
    editor.map->watch(host, on_map_changed, addon->navigation);
    g_signal_connect_swapped(addon->navigation, "built", G_CALLBACK(extend_prop_types_of_game),
                             addon);
    return addon;
}

static void stop(void *state) {
    Addon *addon = state;
    bn_navigation_stop(addon->navigation);
    g_signal_handlers_disconnect_by_data(addon->navigation, addon);
    bn_nav_tool_free(addon->tool);
    bn_model_shapes_free(addon->shapes);
    g_object_unref(addon->navigation);
    g_hash_table_unref(addon->prop_types);
    g_free(addon);
}

static const void *get_table(const char *name, uint32_t revision, BnWhy *why) {
    static const BnAddonTable table = {sizeof table, "navigation", start, stop};
    static const BnOffer offer = {BN_ADDON_TABLE, BN_ADDON_REVISION, &table};
    return bn_offered_table(&offer, 1, name, revision, why);
}

BN_PLUGIN_EXPORT const BnPluginEntry bn_plugin_entry = {sizeof bn_plugin_entry, get_table};
