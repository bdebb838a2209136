/* Registers the navigation keys as inspector fields for each entity class that a build meets, reads
 * models for the editor to draw, and makes a cost volume around the selection. */
#include "ui/entity_types.h"

#include "plugin/entities/fields.h"
#include "plugin/entities/pairs.h"
#include "ui/implied_values.h"

/* u added above the selection: ground takes its travel cost from the air just above it. */
#define VOLUME_HEADROOM 32.0
#define VOLUME_COST "2" /* not 1, so that a new volume shows in the fill */

struct BnEntityTypes {
    BnNavigation *navigation;
    GHashTable *prop_types, *brush_types; /* the classnames that have been given their fields */
    BnImpliedValues *implied;
    BnSelectionAction cost_volume;
    GHashTable
        *agent_fields; /* by the agents' names; the editor borrows each until the addon stops */
    bool follows_first_build; /* true until the first build has parsed the map */
    BnModelShape shape;       /* of the model last read; the editor borrows it */
};

static void extend_point_type(BnEntityTypes *types, const char *classname,
                              const BnKeyField *const *fields) {
    const BnHostConnection *editor = &types->navigation->editor;
    for (; *fields; fields++)
        editor->entities->extend_point_entity_type(
            editor->host, classname, bn_implied_values_field(types->implied, *fields));
}

static void extend_prop_type(BnEntityTypes *types, const char *classname) {
    if (g_hash_table_add(types->prop_types, g_strdup(classname)))
        extend_point_type(types, classname, bn_prop_fields);
}

static void extend_brush_type(BnEntityTypes *types, const char *classname, bool is_room) {
    const BnHostConnection *editor = &types->navigation->editor;
    if (!g_hash_table_add(types->brush_types, g_strdup(classname))) return;
    for (const BnKeyField *const *field = is_room ? bn_room_fields : bn_brush_fields; *field;
         field++)
        editor->entities->extend_brush_entity_type(editor->host, classname,
                                                   bn_implied_values_field(types->implied, *field));
}

static void offer_agents(BnEntityTypes *types, const BnAgents *agents) {
    const BnHostConnection *editor = &types->navigation->editor;
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; i < agents->count; i++)
        g_string_append_printf(names, "[%s]", agents->at[i].name);
    if (!g_hash_table_contains(types->agent_fields, names->str))
        g_hash_table_insert(types->agent_fields, g_strdup(names->str), bn_agent_field_new(agents));
    editor->entities->extend_point_entity_type(
        editor->host, BN_PROMISE_CLASS, g_hash_table_lookup(types->agent_fields, names->str));
}

static void extend_pair_types(BnEntityTypes *types) {
    for (const BnEntityType *type = bn_entity_types; type->classname; type++)
        if (type->form == BN_FORM_START) extend_point_type(types, type->classname, type->fields);
}

/* The editor has no pattern for "every class but these", so each brush class gets its fields when a
 * build first meets it. */
static void extend_types_of(BnEntityTypes *types, const BnBuildJob *job) {
    offer_agents(types, job->agents);
    const BnPropClass *prop_class;
    for (unsigned i = 0; (prop_class = bn_game_prop_class_at(job->game, i)); i++)
        extend_prop_type(types, prop_class->classname);
    for (int i = 0; i < job->map->n_entities; i++) {
        const BnEntity *entity = &job->map->entities[i];
        if (entity->n_brushes && !g_str_equal(entity->classname, "worldspawn"))
            extend_brush_type(types, entity->classname,
                              bn_game_class(job->game, entity) == BN_CLASS_ROOM);
    }
    const BnHostConnection *editor = &types->navigation->editor;
    if (BN_HAS_MEMBER(BnEntityTable, editor->entities, refresh_fields))
        editor->entities->refresh_fields(editor->host);
}

static void on_built(BnEntityTypes *types) {
    types->follows_first_build = !types->navigation->latest;
    if (types->navigation->latest) extend_types_of(types, types->navigation->latest);
}

/* A map's first build may be long, so add the fields as soon as it has parsed the map. */
static void on_status_changed(BnEntityTypes *types) {
    BnBuildJob *running = types->navigation->running;
    if (!types->follows_first_build || !running || !g_atomic_int_get(&running->is_parsed)) return;
    types->follows_first_build = false;
    extend_types_of(types, running);
}

static const BnModelShape *read_model(const char *name, void *user) {
    BnEntityTypes *types = user;
    const BnNavigation *navigation = types->navigation;
    if (!navigation->files || bn_model_is_effect(name)) return NULL;
    const BnModel *model = bn_model_cache_get(bn_model_files_models(navigation->models),
                                              navigation->files, name, NULL);
    if (!model) return NULL;
    BnVec3 low = model->bounds.low, high = model->bounds.high;
    types->shape = (BnModelShape){sizeof types->shape,      {low.x, low.y, low.z},
                                  {high.x, high.y, high.z}, model->triangles,
                                  model->n_triangles,       bn_model_format_name(model->format)};
    return &types->shape;
}

static bool map_is_not_carved(void *user) {
    const BnBuildJob *latest = ((BnEntityTypes *)user)->navigation->latest;
    return latest && !latest->map->carved;
}

static bool make_cost_volume(void *user, BnWhy *why) {
    BnEntityTypes *types = user;
    const BnGame *game = bn_implied_values_game(types->implied);
    if (!game) {
        g_strlcpy(why->text, "The map's game is not known yet. Try again.", sizeof why->text);
        return false;
    }
    const BnHostConnection *editor = &types->navigation->editor;
    BnNewEntity room = {.size = sizeof room,
                        .classname = BN_ROOM_CLASS,
                        .texture = bn_game_new_template(game, BN_NEW_AIR).texture,
                        .keys = &(BnEntityKey){BN_TRAVEL_COST_KEY, VOLUME_COST},
                        .n_keys = 1};
    if (!editor->edit->selection_bounds(editor->host, room.low, room.high)) {
        g_strlcpy(why->text, "Select the floor that is to have the cost.", sizeof why->text);
        return false;
    }
    room.high[2] += VOLUME_HEADROOM;
    for (int axis = 0; axis < 3; axis++) {
        room.low[axis] = floor(room.low[axis] + BN_TOL_LIMIT);
        room.high[axis] = ceil(room.high[axis] - BN_TOL_LIMIT);
    }
    return editor->edit->add_entities(editor->host, "Make cost volume",
                                      (const BnNewEntity *[]){&room}, 1, why);
}

BnEntityTypes *bn_entity_types_new(BnNavigation *navigation) {
    const BnHostConnection *editor = &navigation->editor;
    BnEntityTypes *types = g_new0(BnEntityTypes, 1);
    types->navigation = g_object_ref(navigation);
    types->implied = bn_implied_values_new(navigation);
    types->prop_types = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    types->brush_types = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    types->agent_fields =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)bn_agent_field_free);
    types->cost_volume = (BnSelectionAction){
        .size = sizeof types->cost_volume,
        .section = BN_NAVIGATION_SECTION,
        .label = "Make cost volume",
        .help = "Put a volume round the selection, to give its floor a travel cost.",
        .applies = map_is_not_carved,
        .run = make_cost_volume,
        .user = types,
    };
    types->follows_first_build = true;
    extend_pair_types(types);
    extend_prop_type(types, BN_PROP_CLASS);
    extend_brush_type(types, BN_ROOM_CLASS, true);
    extend_brush_type(types, "func_detail",
                      false); /* up front: a new one is selected before any build has seen it */
    editor->entities->add_model_reader(editor->host, read_model, types);
    editor->entities->add_selection_action(editor->host, &types->cost_volume);
    g_signal_connect_swapped(navigation, "built", G_CALLBACK(on_built), types);
    g_signal_connect_swapped(navigation, "status-changed", G_CALLBACK(on_status_changed), types);
    return types;
}

void bn_entity_types_free(BnEntityTypes *types) {
    g_signal_handlers_disconnect_by_data(types->navigation, types);
    bn_implied_values_free(types->implied);
    g_object_unref(types->navigation);
    g_hash_table_unref(types->prop_types);
    g_hash_table_unref(types->brush_types);
    g_hash_table_unref(types->agent_fields);
    g_free(types);
}
