/* Implements each function table of host/addon.h on top of BnEditor. */
#include "host/addons/host_api.h"

#include "map/read/read.h"

typedef struct Host {
    BnHost base;
    BnEditor *editor;
    GArray *watchers; /* the ids of the signal handlers that addons have connected */
} Host;

static BnEditor *editor_of(BnHost *host) {
    return ((Host *)host)->editor;
}

/* Copies a struct that starts with its `size`. Members that an older addon lacks stay zero, and
 * those that a newer addon adds are not read. */
static void copy_sized(void *to, size_t capacity, const void *from) {
    memcpy(to, from, MIN(capacity, *(const uint32_t *)from));
}

/* ---- The open map ---- */

typedef struct Snapshot {
    BnSnapshot base;
    BnMap *map;
    unsigned map_generation;
    char *game, *game_dir;
} Snapshot;

static void release_snapshot(BnSnapshot *base) {
    Snapshot *snapshot = (Snapshot *)base;
    bn_map_unref(snapshot->map);
    g_free(snapshot->game);
    g_free(snapshot->game_dir);
    g_free(snapshot);
}

static BnSnapshot *snapshot_of(const BnEditor *editor, BnMap *map) {
    if (!map) return NULL;
    Snapshot *snapshot = g_new(Snapshot, 1);
    snapshot->map = bn_map_ref(map);
    snapshot->map_generation = editor->map_generation;
    snapshot->game = g_strdup(editor->game_name);
    snapshot->game_dir = g_strdup(editor->game_dir);
    snapshot->base = (BnSnapshot){
        .size = sizeof snapshot->base,
        .path = map->path,
        .text = map->text.bytes,
        .length = map->text.size,
        .game = snapshot->game,
        .game_dir = snapshot->game_dir,
        .release = release_snapshot,
        .is_passing = map == editor->map && map != bn_editor_committed_map(editor),
    };
    return &snapshot->base;
}

static BnSnapshot *take_snapshot(BnHost *host) {
    return snapshot_of(editor_of(host), editor_of(host)->map);
}

static BnSnapshot *take_saved_snapshot(BnHost *host) {
    return snapshot_of(editor_of(host), editor_of(host)->saved_map);
}

static void add_watcher(BnHost *host, const char *signal, void (*call)(void *user), void *user) {
    gulong handler = g_signal_connect_swapped(editor_of(host), signal, G_CALLBACK(call), user);
    g_array_append_val(((Host *)host)->watchers, handler);
}

static void watch(BnHost *host, void (*changed)(void *user), void *user) {
    add_watcher(host, "map-changed", changed, user);
}

static void watch_saving(BnHost *host, void (*saved)(void *user), void *user) {
    add_watcher(host, "saved", saved, user);
}

static void add_document(BnHost *host, const BnDocument *document) {
    BnDocument copy = {0};
    copy_sized(&copy, sizeof copy, document);
    g_return_if_fail(copy.name && copy.is_modified && copy.save);
    g_array_append_val(editor_of(host)->documents, copy);
}

static const char *const *options(BnHost *host) {
    return (const char *const *)editor_of(host)->options;
}

static void same_ends(BnHost *host G_GNUC_UNUSED, const BnSnapshot *a, const BnSnapshot *b,
                      size_t *at_start, size_t *at_end) {
    BnSameEnds same = bn_maps_same_ends(((const Snapshot *)a)->map, ((const Snapshot *)b)->map);
    *at_start = same.start;
    *at_end = same.end;
}

static const BnMapTable MAP_TABLE = {sizeof MAP_TABLE,    take_snapshot, watch,        options,
                                     take_saved_snapshot, watch_saving,  add_document, same_ends};

/* ---- Selecting and editing ---- */

static BnId id_of_item(const BnMap *map, BnItem item) {
    if (item.entity < 0 || item.entity >= map->n_entities) return 0;
    const BnEntity *entity = &map->entities[item.entity];
    if (item.brush < 0) return entity->id;
    return item.brush < entity->n_brushes ? entity->brushes[item.brush].id : 0;
}

/* Ids are valid only within one opened map, so the result is empty if a map has been opened since
 * the snapshot was taken. */
static GArray *ids_of_items(const BnEditor *editor, const BnSnapshot *base, const BnItem *items,
                            size_t n_items) {
    const Snapshot *snapshot = (const Snapshot *)base;
    GArray *ids = bn_ids_new();
    for (size_t i = 0; i < n_items && snapshot->map_generation == editor->map_generation; i++) {
        BnId id = id_of_item(snapshot->map, items[i]);
        if (id) g_array_append_val(ids, id);
    }
    return ids;
}

static void select_items(BnHost *host, const BnSnapshot *snapshot, const BnItem *items,
                         size_t n_items) {
    g_autoptr(GArray) ids = ids_of_items(editor_of(host), snapshot, items, n_items);
    bn_editor_select(editor_of(host), bn_ids_view(ids));
}

static bool selection_bounds(BnHost *host, double low[3], double high[3]) {
    BnBox box = bn_editor_selection_bounds(editor_of(host));
    memcpy(low, (double[]){box.low.x, box.low.y, box.low.z}, sizeof(double[3]));
    memcpy(high, (double[]){box.high.x, box.high.y, box.high.z}, sizeof(double[3]));
    return !bn_box_is_empty(box);
}

static bool fail(BnWhy *why, const char *reason) {
    g_strlcpy(why->text, reason, sizeof why->text);
    const char *end;
    g_utf8_validate(why->text, -1, &end); /* truncation may have split a UTF-8 character */
    why->text[end - why->text] = '\0';
    return false;
}

static bool set_key(BnHost *host, const char *label, const BnSnapshot *snapshot,
                    const BnItem *items, size_t n_items, BnEntityKey key, BnWhy *why) {
    BnEditor *editor = editor_of(host);
    g_autoptr(GArray) ids = ids_of_items(editor, snapshot, items, n_items);
    g_autoptr(BnEdit) edit = bn_editor_begin(editor);
    g_autoptr(GError) error = NULL;
    if (!bn_editor_may_edit(editor, &error) ||
        !bn_edit_set_key(edit, bn_ids_view(ids), key.key, key.value, &error))
        return fail(why, error->message);
    bn_editor_commit(editor, label, edit, NULL);
    return true;
}

static BnId add_entity(BnEdit *edit, const BnNewEntity *given, GError **error) {
    BnNewEntity entity = {0};
    copy_sized(&entity, sizeof entity, given);
    BnBox box = bn_box_of_arrays(entity.low, entity.high);
    BnId id = bn_edit_add_entity(edit, entity.classname, entity.texture ? NULL : &box.low, error);
    if (!id) return 0;
    for (const BnEntityKey *key = entity.keys; entity.n_keys-- > 0; key++)
        if (!bn_edit_set_key(edit, BN_ONE_ID(id), key->key, key->value, error)) return 0;
    return !entity.texture || bn_edit_add_box(edit, id, box, entity.texture, error) ? id : 0;
}

static bool add_entities(BnHost *host, const char *label, const BnNewEntity *const *entities,
                         size_t n_entities, BnWhy *why) {
    BnEditor *editor = editor_of(host);
    if (!editor->map) return fail(why, "no map is open");
    g_autoptr(GError) error = NULL;
    if (!bn_editor_may_edit(editor, &error)) return fail(why, error->message);
    g_autoptr(BnEdit) edit = bn_editor_begin(editor);
    g_autoptr(GArray) ids = bn_ids_new();
    for (size_t i = 0; i < n_entities; i++) {
        BnId id = add_entity(edit, entities[i], &error);
        if (!id) return fail(why, error->message);
        g_array_append_val(ids, id);
    }
    BnIds added = bn_ids_view(ids);
    bn_editor_commit(editor, label, edit, &added);
    return true;
}

static bool is_read_only(BnHost *host) {
    return editor_of(host)->is_read_only;
}

static const BnEditTable EDIT_TABLE = {sizeof EDIT_TABLE, select_items, selection_bounds,
                                       set_key,           add_entities, is_read_only};

/* ---- Entities ---- */

static void add_field(BnHost *host, const char *classname, bool for_brush_entity,
                      const BnKeyField *field) {
    BnKeyField copy = {0};
    copy_sized(&copy, sizeof copy, field);
    g_return_if_fail(copy.key && copy.label && copy.help && copy.fallback);
    BnAddonField added = {g_ascii_strdown(classname, -1), for_brush_entity, copy};
    GArray *fields = editor_of(host)->fields;
    for (guint i = fields->len; i-- > 0;) {
        const BnAddonField *previous = &g_array_index(fields, BnAddonField, i);
        if (previous->for_brush_entity == for_brush_entity &&
            g_str_equal(previous->classname, added.classname) &&
            g_str_equal(previous->field.key, copy.key))
            g_array_remove_index(fields, i);
    }
    g_array_append_val(fields, added);
}

static void extend_point_entity_type(BnHost *host, const char *classname, const BnKeyField *field) {
    add_field(host, classname, false, field);
}

static void extend_brush_entity_type(BnHost *host, const char *classname, const BnKeyField *field) {
    add_field(host, classname, true, field);
}

static void add_model_reader(BnHost *host, BnModelReader *read, void *user) {
    g_array_append_vals(editor_of(host)->readers, &(BnAddonModelReader){read, user}, 1);
}

static void add_selection_action(BnHost *host, const BnSelectionAction *action) {
    BnSelectionAction copy = {0};
    copy_sized(&copy, sizeof copy, action);
    g_return_if_fail(copy.label && copy.run);
    g_array_append_val(editor_of(host)->actions, copy);
}

static void reread_models(BnHost *host) {
    bn_editor_reread_models(editor_of(host));
}

static void refresh_fields(BnHost *host) {
    g_signal_emit_by_name(editor_of(host), "fields-changed");
}

static const BnEntityTable ENTITY_TABLE = {
    sizeof ENTITY_TABLE, extend_point_entity_type, extend_brush_entity_type,
    add_model_reader,    add_selection_action,     reread_models,
    refresh_fields};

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

static void use_tool(BnHost *host, const char *id) {
    bn_editor_use_tool(editor_of(host), id, NULL);
}

static void add_menu_command(BnHost *host, const BnMenuCommand *command) {
    BnMenuCommand copy = {0};
    copy_sized(&copy, sizeof copy, command);
    g_return_if_fail(copy.label && copy.run);
    g_array_append_val(editor_of(host)->commands, copy);
}

static void announce(BnHost *host, const char *text, bool is_problem) {
    g_signal_emit_by_name(editor_of(host), is_problem ? "problem" : "announced", text);
}

static const BnToolTable TOOL_TABLE = {sizeof TOOL_TABLE, "gtk4",   add_tool,         add_panel,
                                       set_hint,          use_tool, add_menu_command, announce};

/* ---- Drawing ---- */

static BnRenderMesh *mesh_of(const BnDrawing *drawing) {
    if (!drawing) return NULL;
    BnDrawing copy = {0};
    copy_sized(&copy, sizeof copy, drawing);
    return bn_render_mesh_of_drawing(&copy);
}

static void draw_parts(BnHost *host, const char *overlay, const BnDrawingPart *parts,
                       size_t n_parts) {
    BnOverlayPart *meshes = g_new(BnOverlayPart, n_parts);
    for (size_t i = 0; i < n_parts; i++)
        meshes[i] = (BnOverlayPart){parts[i].key, mesh_of(parts[i].drawing)};
    bn_editor_set_overlay(editor_of(host), overlay, meshes, n_parts);
    g_free(meshes);
}

static void draw(BnHost *host, const char *overlay, const BnDrawing *drawing) {
    draw_parts(host, overlay, &(BnDrawingPart){0, drawing}, drawing != NULL);
}

static void frame(BnHost *host, const double low[3], const double high[3]) {
    BnBox box = bn_box_of_arrays(low, high);
    g_signal_emit_by_name(editor_of(host), "frame-requested", &box);
}

static void show_heights(BnHost *host, double low, double high) {
    g_signal_emit_by_name(editor_of(host), "heights-requested", &(BnRange){low, high});
}

static bool focus(BnHost *host, double at[3]) {
    const BnEditor *editor = editor_of(host);
    memcpy(at, (double[]){editor->focus.x, editor->focus.y, editor->focus.z}, 3 * sizeof *at);
    return editor->has_focus && editor->level;
}

static void watch_focus(BnHost *host, void (*moved)(void *user), void *user) {
    add_watcher(host, "focus-moved", moved, user);
}

static const BnViewTable VIEW_TABLE = {sizeof VIEW_TABLE, draw,      frame, show_heights, focus,
                                       watch_focus,       draw_parts};

/* ---- The host ---- */

static const void *get_table(BnHost *host G_GNUC_UNUSED, const char *name, uint32_t revision,
                             BnWhy *why) {
    static const BnOffer offers[] = {
        {BN_MAP_TABLE, BN_MAP_REVISION, &MAP_TABLE},
        {BN_EDIT_TABLE, BN_EDIT_REVISION, &EDIT_TABLE},
        {BN_ENTITY_TABLE, BN_ENTITY_REVISION, &ENTITY_TABLE},
        {BN_TOOL_TABLE, BN_TOOL_REVISION, &TOOL_TABLE},
        {BN_VIEW_TABLE, BN_VIEW_REVISION, &VIEW_TABLE},
    };
    return bn_offered_table(offers, G_N_ELEMENTS(offers), name, revision, why);
}

BnHost *bn_host_new(BnEditor *editor) {
    Host *host = g_new(Host, 1);
    host->base = (BnHost){sizeof host->base, get_table};
    host->editor = g_object_ref(editor);
    host->watchers = g_array_new(FALSE, FALSE, sizeof(gulong));
    return &host->base;
}

void bn_host_unregister_addons(BnHost *host) {
    BnEditor *editor = editor_of(host);
    GArray *watchers = ((Host *)host)->watchers;
    bn_editor_use_tool(editor, NULL, NULL);
    for (guint i = 0; i < watchers->len; i++)
        g_signal_handler_disconnect(editor, g_array_index(watchers, gulong, i));
    GArray *added[] = {watchers,        editor->tools,   editor->panels,    editor->fields,
                       editor->actions, editor->readers, editor->documents, editor->commands};
    for (size_t i = 0; i < G_N_ELEMENTS(added); i++) g_array_set_size(added[i], 0);
}

void bn_host_free(BnHost *host) {
    g_array_unref(((Host *)host)->watchers);
    g_object_unref(editor_of(host));
    g_free(host);
}
