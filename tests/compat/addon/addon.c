/* An addon written against release 1.0.0, which calls every function of every table of the editor.
 * It reports what it sees as hints, which hosting.c reads. */
#include "../1.0.0/addon.h"

#include <glib-object.h>

typedef struct Addon {
    BnHost *host;
    const BnMapTable *map;
    const BnEditTable *edit;
    const BnEntityTable *entities;
    const BnToolTable *tools;
    const BnViewTable *view;
} Addon;

G_GNUC_PRINTF(2, 3) static void report(const Addon *addon, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    addon->tools->set_hint(addon->host, text);
}

/* ---- The map ---- */

static void on_map_changed(void *user) {
    const Addon *addon = user;
    BnSnapshot *now = addon->map->snapshot(addon->host);
    BnSnapshot *saved = addon->map->saved_snapshot(addon->host);
    report(addon, "map %s of %s, %s, option %s", now->path, now->game,
           now->length == saved->length && !strcmp(now->text, saved->text) ? "as saved" : "edited",
           addon->map->options(addon->host)[0]);
    now->release(now);
    saved->release(saved);
}

static void on_saved(void *user) {
    report(user, "saved");
}

static bool is_modified(void *user G_GNUC_UNUSED) {
    return true;
}

static bool save_document(void *user G_GNUC_UNUSED, BnWhy *why) {
    g_strlcpy(why->text, "no paper", sizeof why->text);
    return false;
}

/* ---- Entities ---- */

/* Selects the map's second entity, gives it a key, and adds a light at its highest corner. */
static bool edit_map(void *user, BnWhy *why) {
    const Addon *addon = user;
    const BnEditTable *edit = addon->edit;
    BnHost *host = addon->host;
    BnItem item = {1, -1};
    BnNewEntity light = {sizeof light, "light", .keys = &(BnEntityKey){"wait", "3"}, .n_keys = 1};
    double low[3];
    BnSnapshot *snapshot = addon->map->snapshot(host);
    edit->select(host, snapshot, &item, 1);
    bool done = !edit->is_read_only(host) && edit->selection_bounds(host, low, light.low) &&
                edit->set_key(host, "Echo", snapshot, &item, 1, (BnEntityKey){"echo", "2"}, why) &&
                edit->add_entities(host, "Light", (const BnNewEntity *[]){&light}, 1, why);
    snapshot->release(snapshot);
    return done;
}

static const BnModelShape *read_model(const char *name, void *user) {
    static const BnModelShape shape = {sizeof shape, .low = {-8, -8, 0}, .high = {8, 8, 16}};
    report(user, "model %s", name);
    return &shape;
}

/* ---- The tool and the view ---- */

static void on_switched(bool on, void *user) {
    const Addon *addon = user;
    report(addon, "tool %s", on ? "on" : "off");
    if (on) addon->entities->reread_models(addon->host);
}

static bool on_pointer(const BnPointerEvent *event, void *user) {
    const Addon *addon = user;
    if (event->action != BN_POINTER_PRESS) return false;
    float z = (float)(event->from[2] + event->direction[2] * event->reach);
    report(addon, "pressed at height %d", (int)z);
    BnOverlayVertex corners[] = {{.at = {0, 0, z}}, {.at = {8, 0, z}}, {.at = {0, 8, z}}};
    BnStroke stroke = {.to = {0, 0, z}, .width = 3, .style = BN_STROKE_DOTTED};
    BnCaption caption = {.text = "here"};
    addon->view->draw(
        addon->host, "old.marks",
        &(BnDrawing){sizeof(BnDrawing), corners, 3, corners, 2, &stroke, 1, &caption, 1});
    addon->view->frame(addon->host, (double[]){0, 0, 0}, (double[]){8, 8, z});
    addon->view->show_heights(addon->host, -16, z);
    return true;
}

static void on_focus_moved(void *user) {
    const Addon *addon = user;
    double at[3] = {0};
    if (addon->view->focus(addon->host, at))
        report(addon, "focus %d %d %d", (int)at[0], (int)at[1], (int)at[2]);
}

/* ---- Starting ---- */

static void add_everything(Addon *addon) {
    static const BnKeyChoice choices[] = {{"red", NULL}, {"blue", "Cold."}};
    static const BnKeyField tint = {sizeof tint, "tint",  "Tint",        "Its colour.",
                                    "red",       choices, .n_choices = 2};
    static const BnKeyField echo = {sizeof echo, "echo", "Echo", "Seconds.", "1", .most = 10};
    BnHost *host = addon->host;
    addon->map->watch(host, on_map_changed, addon);
    addon->map->watch_saving(host, on_saved, addon);
    addon->map->add_document(
        host, &(BnDocument){sizeof(BnDocument), "the notes", is_modified, save_document, addon});
    addon->entities->extend_point_entity_type(host, "prop_*", &tint);
    addon->entities->extend_brush_entity_type(host, "func_room", &echo);
    addon->entities->add_model_reader(host, read_model, addon);
    addon->entities->add_selection_action(
        host, &(BnSelectionAction){sizeof(BnSelectionAction), "Old", "Edit", "Edits the map.", NULL,
                                   edit_map, addon});
    addon->tools->add_tool(
        host, &(BnTool){sizeof(BnTool), "old", "Old", "Click", on_switched, on_pointer, addon});
    /* With no window, any object can stand for a widget. */
    g_autoptr(GObject) widget = g_object_new(G_TYPE_OBJECT, NULL);
    addon->tools->add_panel(host, &(BnPanel){sizeof(BnPanel), "old", widget});
    addon->view->watch_focus(host, on_focus_moved, addon);
}

static void *start(BnHost *host, BnWhy *why) {
    Addon addon = {host,
                   host->get_table(host, BN_MAP_TABLE, BN_MAP_REVISION, why),
                   host->get_table(host, BN_EDIT_TABLE, BN_EDIT_REVISION, why),
                   host->get_table(host, BN_ENTITY_TABLE, BN_ENTITY_REVISION, why),
                   host->get_table(host, BN_TOOL_TABLE, BN_TOOL_REVISION, why),
                   host->get_table(host, BN_VIEW_TABLE, BN_VIEW_REVISION, why)};
    if (!addon.map || !addon.edit || !addon.entities || !addon.tools || !addon.view ||
        strcmp(addon.tools->toolkit, "gtk4") != 0)
        return NULL;
    Addon *state = g_memdup2(&addon, sizeof addon);
    add_everything(state);
    return state;
}

static const void *get_table(const char *name, uint32_t revision, BnWhy *why) {
    static const BnAddonTable table = {sizeof table, "old", start, g_free};
    static const BnOffer offer = {BN_ADDON_TABLE, BN_ADDON_REVISION, &table};
    return bn_offered_table(&offer, 1, name, revision, why);
}

BN_PLUGIN_EXPORT const BnPluginEntry bn_plugin_entry = {sizeof bn_plugin_entry, get_table};
