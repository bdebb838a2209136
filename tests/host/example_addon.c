/* A whole addon, and the example of docs/plugins.md: a tool that lays a line along the pointer's
 * ray, fields and a button for the inspector, a menu command, and a hint that names the open map.
 */
#include <stdlib.h>

#include "host/addon.h"

#ifndef REVISION /* the tests build a second copy with a later revision */
#define REVISION BN_ADDON_REVISION
#endif

typedef struct Ruler {
    BnHost *host;
    const BnMapTable *map;
    const BnToolTable *tools;
    const BnViewTable *view;
    const BnEditTable *edit;
} Ruler;

static const BnKeyField RADIUS = {
    .size = sizeof RADIUS,
    .key = "radius",
    .label = "Radius",
    .help = "How far it shines.",
    .fallback = "300",
    .most = 4096,
};

static const BnKeyField ECHO = {
    .size = sizeof ECHO,
    .key = "echo",
    .label = "Echo",
    .help = "How many seconds a sound lasts here.",
    .fallback = "1",
    .most = 10,
    .section = "Ruler",
};

static const BnKeyChoice SIZES[] = {{"short", "Under a metre."}, {"tall", "A metre or more."}};

static const BnKeyField SIZE = {
    .size = sizeof SIZE,
    .key = "size",
    .label = "Size",
    .help = "How tall it is.",
    .fallback = "short",
    .choices = SIZES,
    .n_choices = 2,
    .choice_labels = (const char *const[]){"Short", "Tall"},
    .section = "Ruler",
};

static bool light_selection(void *user, BnWhy *why) {
    const Ruler *ruler = user;
    BnNewEntity light = {.size = sizeof light, .classname = "light"};
    ruler->edit->selection_bounds(ruler->host, light.low, light.high);
    for (int axis = 0; axis < 3; axis++) light.low[axis] = (light.low[axis] + light.high[axis]) / 2;
    return ruler->edit->add_entities(ruler->host, "Add Light", (const BnNewEntity *[]){&light}, 1,
                                     why);
}

static void measure_selection(void *window, void *user) {
    (void)window;
    const Ruler *ruler = user;
    double low[3], high[3];
    char text[64] = "Nothing is selected.";
    bool has_selection = ruler->edit->selection_bounds(ruler->host, low, high);
    if (has_selection) snprintf(text, sizeof text, "It is %g high.", high[2] - low[2]);
    ruler->tools->announce(ruler->host, text, !has_selection);
}

static bool on_pointer(const BnPointerEvent *event, void *user) {
    const Ruler *ruler = user;
    if (event->action != BN_POINTER_PRESS) return false;
    BnOverlayVertex ends[2] = {{.colour = {255, 0, 0, 255}}, {.colour = {255, 0, 0, 255}}};
    for (int axis = 0; axis < 3; axis++) {
        ends[0].at[axis] = (float)event->from[axis];
        ends[1].at[axis] = (float)(event->from[axis] + event->direction[axis] * event->reach);
    }
    BnDrawing drawing = {.size = sizeof drawing, .lines = ends, .n_line_vertices = 2};
    ruler->view->draw(ruler->host, "ruler.line", &drawing);
    return true;
}

static void on_switched(bool on, void *user) {
    const Ruler *ruler = user;
    if (!on) ruler->view->draw(ruler->host, "ruler.line", NULL);
}

static void on_map_changed(void *user) {
    const Ruler *ruler = user;
    BnSnapshot *snapshot = ruler->map->snapshot(ruler->host);
    ruler->tools->set_hint(ruler->host, snapshot->path);
    snapshot->release(snapshot);
}

static void *start(BnHost *host, BnWhy *why) {
    const BnMapTable *map = host->get_table(host, BN_MAP_TABLE, BN_MAP_REVISION, why);
    const BnEntityTable *entities = host->get_table(host, BN_ENTITY_TABLE, BN_ENTITY_REVISION, why);
    const BnToolTable *tools = host->get_table(host, BN_TOOL_TABLE, BN_TOOL_REVISION, why);
    const BnViewTable *view = host->get_table(host, BN_VIEW_TABLE, BN_VIEW_REVISION, why);
    const BnEditTable *edit = host->get_table(host, BN_EDIT_TABLE, BN_EDIT_REVISION, why);
    Ruler *ruler = map && entities && tools && view && edit ? malloc(sizeof *ruler) : NULL;
    if (!ruler) return NULL;
    *ruler = (Ruler){host, map, tools, view, edit};
    tools->add_tool(host, &(BnTool){sizeof(BnTool), "ruler", "Ruler", "Click to lay a line",
                                    on_switched, on_pointer, ruler});
    entities->extend_point_entity_type(host, "light*", &RADIUS);
    entities->extend_point_entity_type(host, "prop_*", &SIZE);
    entities->extend_brush_entity_type(host, "func_room", &ECHO);
    entities->add_selection_action(
        host, &(BnSelectionAction){sizeof(BnSelectionAction), "Ruler", "Light It",
                                   "Puts a light in the middle.", NULL, light_selection, ruler});
    if (BN_HAS_MEMBER(BnToolTable, tools, announce))
        tools->add_menu_command(host,
                                &(BnMenuCommand){sizeof(BnMenuCommand), "Measure the Selection",
                                                 measure_selection, ruler});
    map->watch(host, on_map_changed, ruler);
    return ruler;
}

static const void *get_table(const char *name, uint32_t revision, BnWhy *why) {
    static const BnAddonTable table = {sizeof table, "ruler", start, free};
    static const BnOffer offer = {BN_ADDON_TABLE, REVISION, &table};
    return bn_offered_table(&offer, 1, name, revision, why);
}

BN_PLUGIN_EXPORT const BnPluginEntry bn_plugin_entry = {sizeof bn_plugin_entry, get_table};
