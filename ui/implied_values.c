/* Builds lag behind edits, so this parses the open map itself, incrementally, and takes only the
 * game from a build. */
#include "ui/implied_values.h"

#include "map/read/read.h"
#include "plugin/entities/fields.h"
#include "plugin/entities/in_force.h"

typedef BnInForce Explain(const BnInForceInput *input, const BnEntity *entity);

static const struct {
    const BnKeyField *field;
    Explain *explain;
} EXPLAINED[] = {
    {&bn_role_field, bn_role_in_force},
    {&bn_brush_role_field, bn_role_in_force},
    {&bn_shape_field, bn_shape_in_force},
    {&bn_travel_cost_field, bn_travel_cost_in_force},
};

typedef struct Field {
    BnKeyField field;
    BnImpliedValues *owner;
    Explain *explain;
} Field;

struct BnImpliedValues {
    BnNavigation *navigation;
    Field fields[G_N_ELEMENTS(EXPLAINED)];
    BnMap *map;           /* or NULL */
    BnSnapshot *snapshot; /* of `map`, which owns it */
    BnInForce answer;     /* the editor borrows it */
};

static void release_snapshot(gpointer snapshot) {
    ((BnSnapshot *)snapshot)->release(snapshot);
}

static BnEarlierMap earlier_map(const BnImpliedValues *self, const BnSnapshot *now) {
    const BnHostConnection *editor = &self->navigation->editor;
    BnEarlierMap earlier = {.map = self->map};
    if (self->map && BN_HAS_MEMBER(BnMapTable, editor->map, same_ends))
        editor->map->same_ends(editor->host, self->snapshot, now, &earlier.same.start,
                               &earlier.same.end);
    return earlier;
}

static const BnMap *current_map(BnImpliedValues *self) {
    const BnHostConnection *editor = &self->navigation->editor;
    BnSnapshot *now = editor->map->snapshot(editor->host);
    if (!now) return NULL;
    if (self->map && now->text == self->snapshot->text &&
        g_str_equal(now->path, self->snapshot->path)) {
        now->release(now);
        return self->map;
    }
    g_autoptr(GBytes) text =
        g_bytes_new_with_free_func(now->text, now->length, release_snapshot, now);
    BnMap *map = bn_map_parse_after(earlier_map(self, now), text, now->path, NULL);
    g_clear_pointer(&self->map, bn_map_unref);
    self->map = map;
    self->snapshot = now;
    return map;
}

/* Every new map has the same path, so the game that it names must agree too. */
static bool has_game_of(BnBuildJob *job, const BnMap *map) {
    return job && g_atomic_int_get(&job->is_parsed) && g_str_equal(job->map->path, map->path) &&
           g_strcmp0(bn_entity_value(job->map->world, BN_GAME_KEY),
                     bn_entity_value(map->world, BN_GAME_KEY)) == 0;
}

static const BnBuildJob *job_for(const BnNavigation *navigation, const BnMap *map) {
    BnBuildJob *jobs[] = {navigation->running, navigation->measured, navigation->latest};
    for (size_t i = 0; map && i < G_N_ELEMENTS(jobs); i++)
        if (has_game_of(jobs[i], map)) return jobs[i];
    return NULL;
}

const BnGame *bn_implied_values_game(BnImpliedValues *self) {
    const BnBuildJob *job = job_for(self->navigation, current_map(self));
    return job ? job->game : NULL;
}

static bool get_implied(int32_t entity, BnImpliedValue *implied, void *user) {
    const Field *field = user;
    BnImpliedValues *self = field->owner;
    const BnNavigation *navigation = self->navigation;
    const BnMap *map = current_map(self);
    const BnBuildJob *job = job_for(navigation, map);
    if (!job || entity < 0 || entity >= map->n_entities) {
        *implied = (BnImpliedValue){NULL, "What holds is known once the map has been measured."};
        return true;
    }
    BnInForceInput input = {map, job->game, bn_settings_variants(job->settings),
                            bn_model_files_models(navigation->models), navigation->files};
    bn_in_force_clear(&self->answer);
    self->answer = field->explain(&input, &map->entities[entity]);
    *implied = (BnImpliedValue){self->answer.value, self->answer.source};
    return true;
}

const BnKeyField *bn_implied_values_field(BnImpliedValues *self, const BnKeyField *field) {
    for (size_t i = 0; i < G_N_ELEMENTS(EXPLAINED); i++)
        if (EXPLAINED[i].field == field) return &self->fields[i].field;
    return field;
}

BnImpliedValues *bn_implied_values_new(BnNavigation *navigation) {
    BnImpliedValues *self = g_new0(BnImpliedValues, 1);
    self->navigation = g_object_ref(navigation);
    for (size_t i = 0; i < G_N_ELEMENTS(EXPLAINED); i++) {
        self->fields[i] = (Field){*EXPLAINED[i].field, self, EXPLAINED[i].explain};
        self->fields[i].field.implied = get_implied;
        self->fields[i].field.user = &self->fields[i];
    }
    return self;
}

void bn_implied_values_free(BnImpliedValues *self) {
    g_clear_pointer(&self->map, bn_map_unref);
    bn_in_force_clear(&self->answer);
    g_object_unref(self->navigation);
    g_free(self);
}
