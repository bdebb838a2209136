#include "host/tables.h"

typedef struct Host {
    BnHost seen;
    BnEditor *editor;
    GArray *watchers; /* the ids of their signal handlers */
} Host;

static BnEditor *editor_of(BnHost *host) {
    return ((Host *)host)->editor;
}

/* What an older addon's struct lacks stays zero, and what a newer one's adds is not read. */
static void copy_sized(void *to, size_t room, const void *from) {
    memcpy(to, from, MIN(room, *(const uint32_t *)from));
}

/* ---- The open map ---- */

typedef struct Snapshot {
    BnSnapshot seen;
    BnMap *map;
    char *game, *game_dir;
} Snapshot;

static void release_snapshot(BnSnapshot *seen) {
    Snapshot *snapshot = (Snapshot *)seen;
    bn_map_unref(snapshot->map);
    g_free(snapshot->game);
    g_free(snapshot->game_dir);
    g_free(snapshot);
}

static BnSnapshot *take_snapshot(BnHost *host) {
    const BnEditor *editor = editor_of(host);
    if (!editor->map) return NULL;
    Snapshot *snapshot = g_new(Snapshot, 1);
    snapshot->map = bn_map_ref(editor->map);
    snapshot->game = g_strdup(editor->game_name);
    snapshot->game_dir = g_strdup(editor->game_dir);
    snapshot->seen = (BnSnapshot){
        .size = sizeof snapshot->seen,
        .path = editor->map->path,
        .text = editor->map->text.bytes,
        .length = editor->map->text.size,
        .game = snapshot->game,
        .game_dir = snapshot->game_dir,
        .release = release_snapshot,
    };
    return &snapshot->seen;
}

static void watch(BnHost *host, void (*changed)(void *user), void *user) {
    BnEditor *editor = editor_of(host);
    gulong handler = g_signal_connect_swapped(editor, "map-changed", G_CALLBACK(changed), user);
    g_array_append_val(((Host *)host)->watchers, handler);
}

static const char *const *options(BnHost *host) {
    return (const char *const *)editor_of(host)->options;
}

static const BnMapTable MAP_TABLE = {sizeof MAP_TABLE, take_snapshot, watch, options};

/* ---- Entities ---- */

static void extend_point_entity_type(BnHost *host, const char *classname, const BnKeyField *field) {
    BnAddedField added = {g_ascii_strdown(classname, -1), false, field};
    g_array_append_val(editor_of(host)->fields, added);
}

static void extend_brush_entity_type(BnHost *host, const char *classname, const BnKeyField *field) {
    BnAddedField added = {g_ascii_strdown(classname, -1), true, field};
    g_array_append_val(editor_of(host)->fields, added);
}

static void add_model_reader(BnHost *host, BnModelReader *read, void *user) {
    g_array_append_vals(editor_of(host)->readers, &(BnAddedReader){read, user}, 1);
}

static const BnEntityTable ENTITY_TABLE = {sizeof ENTITY_TABLE, extend_point_entity_type,
                                           extend_brush_entity_type, add_model_reader};

/* ---- Tools and panels ---- */

static void add_tool(BnHost *host, const BnTool *tool) {
    BnTool copy = {0};
    copy_sized(&copy, sizeof copy, tool);
    g_return_if_fail(copy.id && copy.label);
    g_array_append_val(editor_of(host)->tools, copy);
}

static void add_panel(BnHost *host, const BnPanel *panel) {
    BnPanel copy = {0};
    copy_sized(&copy, sizeof copy, panel);
    g_return_if_fail(G_IS_OBJECT(copy.widget));
    g_object_ref_sink(copy.widget);
    g_array_append_val(editor_of(host)->panels, copy);
}

static void set_hint(BnHost *host, const char *text) {
    g_signal_emit_by_name(editor_of(host), "hint-changed", text);
}

static const BnToolTable TOOL_TABLE = {sizeof TOOL_TABLE, "gtk4", add_tool, add_panel, set_hint};

/* ---- Drawing ---- */

static void draw(BnHost *host, const char *overlay, const BnDrawing *drawing) {
    BnDrawing copy = {0};
    if (drawing) copy_sized(&copy, sizeof copy, drawing);
    bn_editor_set_overlay(editor_of(host), overlay, drawing ? bn_mesh_of_drawing(&copy) : NULL);
}

static void frame(BnHost *host, const double low[3], const double high[3]) {
    BnBox box = bn_box_of_arrays(low, high);
    g_signal_emit_by_name(editor_of(host), "frame-requested", &box);
}

static const BnViewTable VIEW_TABLE = {sizeof VIEW_TABLE, draw, frame};

/* ---- The host ---- */

static const void *get_table(BnHost *host G_GNUC_UNUSED, const char *name, uint32_t revision,
                             BnWhy *why) {
    static const BnOffer offers[] = {
        {BN_MAP_TABLE, BN_MAP_REVISION, &MAP_TABLE},
        {BN_ENTITY_TABLE, BN_ENTITY_REVISION, &ENTITY_TABLE},
        {BN_TOOL_TABLE, BN_TOOL_REVISION, &TOOL_TABLE},
        {BN_VIEW_TABLE, BN_VIEW_REVISION, &VIEW_TABLE},
    };
    return bn_offered_table(offers, G_N_ELEMENTS(offers), name, revision, why);
}

BnHost *bn_host_new(BnEditor *editor) {
    Host *host = g_new(Host, 1);
    host->seen = (BnHost){sizeof host->seen, get_table};
    host->editor = g_object_ref(editor);
    host->watchers = g_array_new(FALSE, FALSE, sizeof(gulong));
    return &host->seen;
}

void bn_host_withdraw(BnHost *host) {
    BnEditor *editor = editor_of(host);
    GArray *watchers = ((Host *)host)->watchers;
    bn_editor_use_tool(editor, NULL, NULL);
    for (guint i = 0; i < watchers->len; i++)
        g_signal_handler_disconnect(editor, g_array_index(watchers, gulong, i));
    GArray *added[] = {watchers, editor->tools, editor->panels, editor->fields, editor->readers};
    for (size_t i = 0; i < G_N_ELEMENTS(added); i++) g_array_set_size(added[i], 0);
}

void bn_host_free(BnHost *host) {
    g_array_unref(((Host *)host)->watchers);
    g_object_unref(editor_of(host));
    g_free(host);
}
