/* The calls that list entities and fixtures (doors, rooms and link devices), and set switches. */
#include "library/fixtures.h"

#include "library/world.h"
#include "navigator/ground/ground.h"

struct BrushnavFixtures {
    GArray *all; /* BrushnavFixture */
    GStringChunk *texts;
};

static BnBox bounds_of_link(const BnEntityLink *link) {
    if (link->kind == BN_LINK_CUSTOM) return bn_box_with((BnBox){link->from, link->from}, link->to);
    BnRect rect = bn_polygon_rect(link->zone.outline);
    return (BnBox){bn_with_z(rect.low, link->zone.heights.low),
                   bn_with_z(rect.high, link->zone.heights.high)};
}

static BnBox bounds_of(const BnGround *ground, const BnFixture *fixture) {
    BnBox bounds = BN_BOX_EMPTY;
    for (int i = 0; i < fixture->n_shapes; i++)
        if (!fixture->shapes[i].is_away) bounds = bn_box_union(bounds, fixture->shapes[i].bounds);
    for (int i = 0; fixture->kind == BN_FIXTURE_LINK && i < bn_ground_n_entity_links(ground); i++)
        if (bn_ground_entity_link(ground, i)->fixture == fixture->id)
            bounds = bn_box_union(bounds, bounds_of_link(bn_ground_entity_link(ground, i)));
    return bounds;
}

static void add_fixture(BrushnavFixtures *list, const BnWorldSnapshot *snapshot,
                        const BnFixture *fixture) {
    BnSwitch state = bn_switch_of(snapshot->switches, fixture->id);
    BrushnavFixture item = {.id = fixture->id,
                            .kind = (BrushnavFixtureKind)fixture->kind,
                            .line = fixture->line,
                            .name = g_string_chunk_insert(list->texts, fixture->name),
                            .classname = g_string_chunk_insert(list->texts, fixture->classname),
                            .bounds = bn_box_out(BN_BOX_EMPTY),
                            .travel_cost = bn_fixture_cost(fixture, snapshot->switches),
                            .is_closed = state.is_closed,
                            .is_off = state.is_off};
    g_array_append_val(list->all, item);
}

static BrushnavFixtures *list_new(void) {
    BrushnavFixtures *list = g_new(BrushnavFixtures, 1);
    *list = (BrushnavFixtures){g_array_new(FALSE, FALSE, sizeof(BrushnavFixture)),
                               g_string_chunk_new(256)};
    return list;
}

/* Fixtures that share an id are listed as one. An `id` of 0, or a NULL `name`, matches any. */
static BrushnavFixtures *list_fixtures(const BnWorldSnapshot *snapshot, uint64_t id,
                                       const char *name) {
    BrushnavFixtures *list = list_new();
    g_autoptr(GHashTable) indices = g_hash_table_new(g_int64_hash, g_int64_equal);
    const BnGround *ground = snapshot->plain;
    for (int i = 0; i < bn_ground_n_fixtures(ground); i++) {
        const BnFixture *fixture = bn_ground_fixture(ground, i);
        if (!fixture->id || (id && fixture->id != id) ||
            (name && !g_str_equal(name, fixture->name)))
            continue;
        if (!g_hash_table_contains(indices, &fixture->id)) {
            g_hash_table_insert(indices, (void *)&fixture->id, GUINT_TO_POINTER(list->all->len));
            add_fixture(list, snapshot, fixture);
        }
        guint index = GPOINTER_TO_UINT(g_hash_table_lookup(indices, &fixture->id));
        BrushnavBox *bounds = &g_array_index(list->all, BrushnavFixture, index).bounds;
        *bounds = bn_box_out(bn_box_union(bn_box_in(*bounds), bounds_of(ground, fixture)));
    }
    return list;
}

BrushnavFixtures *bn_fixtures_with_id(const BnWorldSnapshot *snapshot, uint64_t id) {
    return list_fixtures(snapshot, id, NULL);
}

BrushnavFixtures *brushnav_fixtures(BrushnavWorld *world, const char *name) {
    g_autoptr(BnWorldSnapshot) snapshot = bn_world_snapshot(world);
    return list_fixtures(snapshot, 0, name);
}

BrushnavFixtures *brushnav_entities(BrushnavWorld *world, const char *name) {
    g_autoptr(BnWorldSnapshot) snapshot = bn_world_snapshot(world);
    g_autoptr(GArray) entities = bn_ground_input_entities(bn_ground_input(snapshot->plain));
    BrushnavFixtures *list = list_new();
    for (guint i = 0; i < entities->len; i++) {
        const BnSceneEntity *entity = &g_array_index(entities, BnSceneEntity, i);
        if (name && !g_str_equal(name, entity->name)) continue;
        BrushnavFixture item = {.id = entity->id,
                                .kind = BRUSHNAV_FIXTURE_ENTITY,
                                .line = entity->line,
                                .name = g_string_chunk_insert(list->texts, entity->name),
                                .classname = g_string_chunk_insert(list->texts, entity->classname),
                                .bounds = bn_box_out(entity->bounds)};
        g_array_append_val(list->all, item);
    }
    return list;
}

int brushnav_fixtures_count(const BrushnavFixtures *fixtures) {
    return (int)fixtures->all->len;
}

const BrushnavFixture *brushnav_fixtures_at(const BrushnavFixtures *fixtures, int index) {
    return index >= 0 && index < brushnav_fixtures_count(fixtures)
               ? &g_array_index(fixtures->all, BrushnavFixture, index)
               : NULL;
}

void brushnav_fixtures_free(BrushnavFixtures *fixtures) {
    if (!fixtures) return;
    g_array_unref(fixtures->all);
    g_string_chunk_free(fixtures->texts);
    g_free(fixtures);
}

static BnSwitch start_switching(BrushnavWorld *world, uint64_t id) {
    bn_world_enter(world);
    return bn_switch_of(world->draft.switches, id);
}

/* Only a state that differs counts as a change, since a game may set it in every frame. */
static void finish_switching(BrushnavWorld *world, BnSwitch state) {
    world->has_draft_changes |= bn_switches_set(world->draft.switches, state);
    bn_world_leave(world);
}

void brushnav_set_door_closed(BrushnavWorld *world, uint64_t id, bool closed) {
    BnSwitch state = start_switching(world, id);
    state.is_closed = closed;
    finish_switching(world, state);
}

void brushnav_set_link_off(BrushnavWorld *world, uint64_t id, bool off) {
    BnSwitch state = start_switching(world, id);
    state.is_off = off;
    finish_switching(world, state);
}

bool brushnav_set_room_cost(BrushnavWorld *world, uint64_t id, double cost, BrushnavError *error) {
    if (!bn_api_check_given("the world", world, error) || !bn_api_check_cost(cost, error))
        return false;
    BnSwitch state = start_switching(world, id);
    state.travel_cost = cost;
    finish_switching(world, state);
    return true;
}
