/* A plugin with a prop type of its own: `prop_table`, a top on four legs, under which a small agent
 * walks. docs/plugins.md describes it. It needs nothing but the two headers. */
#include <stdlib.h>

#include "host/addon.h"
#include "plugin/geometry.h"

#define CLASSNAME "prop_table"

enum { HALF_LENGTH = 48, HALF_WIDTH = 32, THICKNESS = 4 };
enum { DEFAULT_HEIGHT = 40, MIN_HEIGHT = 8, MAX_HEIGHT = 256 };

/* ---- Its geometry, for the window and the command line alike ---- */

/* Whole units, since strtod would follow the user's locale. */
static double height_of(BnGeometryCall *call) {
    const char *text = call->value(call, "height");
    if (!text) return DEFAULT_HEIGHT;
    char *end = NULL;
    long height = strtol(text, &end, 10);
    if (!*end && height >= MIN_HEIGHT && height <= MAX_HEIGHT) return (double)height;
    call->warn(call, "its height should be a whole number from 8 to 256");
    return DEFAULT_HEIGHT;
}

static uint32_t shape_table(BnGeometryCall *call) {
    double top = height_of(call), underside = top - THICKNESS;
    call->add_box(call, (double[]){-HALF_LENGTH, -HALF_WIDTH, underside},
                  (double[]){HALF_LENGTH, HALF_WIDTH, top},
                  call->value(call, "nav_role") ? BN_PIECE_AS_ENTITY : BN_PIECE_BOTH);
    for (int leg = 0; leg < 4; leg++) {
        double x = leg & 1 ? HALF_LENGTH - THICKNESS : -HALF_LENGTH;
        double y = leg & 2 ? HALF_WIDTH - THICKNESS : -HALF_WIDTH;
        call->add_box(call, (double[]){x, y, 0},
                      (double[]){x + THICKNESS, y + THICKNESS, underside}, BN_PIECE_OBSTACLE);
    }
    return BN_GEOMETRY_REPLACE;
}

/* ---- Its place in the editor ---- */

static const BnKeyField HEIGHT = {
    .size = sizeof HEIGHT,
    .key = "height",
    .label = "Height",
    .help = "From the floor to its top, in whole units.",
    .fallback = "40",
    .least = MIN_HEIGHT,
    .most = MAX_HEIGHT,
    .section = "Table",
};

static const BnKeyChoice ROLES[] = {{"both", "Agents may stand on it."},
                                    {"obstacle", "Its top is not ground."},
                                    {"ignore", "Agents pass through it."}};

static const BnKeyField ROLE = {
    .size = sizeof ROLE,
    .key = "nav_role",
    .label = "Navigation role",
    .help = "What the table is to agents.",
    .fallback = "both",
    .choices = ROLES,
    .n_choices = sizeof ROLES / sizeof *ROLES,
    .section = "Table",
};

static bool add_table(void *user, BnWhy *why) {
    BnHost *host = user;
    const BnEditTable *edit = host->get_table(host, BN_EDIT_TABLE, BN_EDIT_REVISION, why);
    BnNewEntity table = {.size = sizeof table, .classname = CLASSNAME};
    if (!edit || !edit->selection_bounds(host, table.low, table.high)) return false;
    for (int axis = 0; axis < 2; axis++) table.low[axis] = (table.low[axis] + table.high[axis]) / 2;
    return edit->add_entities(host, "Add Table", (const BnNewEntity *[]){&table}, 1, why);
}

static void *start(BnHost *host, BnWhy *why) {
    const BnEntityTable *entities = host->get_table(host, BN_ENTITY_TABLE, BN_ENTITY_REVISION, why);
    if (!entities) return NULL;
    entities->extend_point_entity_type(host, CLASSNAME, &HEIGHT);
    entities->extend_point_entity_type(host, CLASSNAME, &ROLE);
    entities->add_selection_action(
        host, &(BnSelectionAction){sizeof(BnSelectionAction), "Table", "Add Table",
                                   "Puts a table at the foot of the selection, in its middle.",
                                   NULL, add_table, host});
    return host;
}

static void stop(void *state) {
    (void)state;
}

static const void *get_table(const char *name, uint32_t revision, BnWhy *why) {
    static const char *const classnames[] = {CLASSNAME, NULL};
    static const BnGeometryTable geometry = {sizeof geometry, classnames, shape_table};
    static const BnAddonTable addon = {sizeof addon, "table", start, stop};
    static const BnOffer offers[] = {{BN_GEOMETRY_TABLE, BN_GEOMETRY_REVISION, &geometry},
                                     {BN_ADDON_TABLE, BN_ADDON_REVISION, &addon}};
    return bn_offered_table(offers, sizeof offers / sizeof *offers, name, revision, why);
}

BN_PLUGIN_EXPORT const BnPluginEntry bn_plugin_entry = {sizeof bn_plugin_entry, get_table};
