/* Tests what the view shows of a level: kinds and icons, targets, what is hidden or overhead, and
 * what a ray then hits. */
#include "host/entities/targets.h"
#include "host/id_set.h"
#include "host/render/icon_layout.h"
#include "host/render/overhead.h"
#include "tests/map/fixture.h"

#define START POINT("info_player_start", "32 32 24", "")
#define RAFTER SOLID(96, 0, 96, 160, 256, 104)
#define CRATE SOLID(192, 192, 0, 224, 224, 32)

/* A built room, with air from 0 to 256 and 128 tall. Its roof is the second brush. */
#define BUILT_HALL                                                                                 \
    WORLD(BOX(-16, -16, -16, 272, 272, 0, "stone") BOX(-16, -16, 128, 272, 272, 144, "stone")      \
              BOX(-16, -16, 0, 0, 272, 128, "stone") BOX(256, -16, 0, 272, 272, 128, "stone")      \
                  BOX(0, -16, 0, 256, 0, 128, "stone") BOX(0, 256, 0, 256, 272, 128, "stone"))

static BnMap *map;
static BnRenderData *data;
static const BnLevel *level;
static BnVisibility visibility;
static BnPickFilter filter;

static void forget(void) {
    g_clear_pointer(&data, bn_render_data_unref);
    g_clear_pointer(&map, bn_map_unref);
}

static void on_built(GObject *source G_GNUC_UNUSED, GAsyncResult *result,
                     gpointer user G_GNUC_UNUSED) {
    data = bn_render_data_build_finish(result, NULL);
    ck_assert_ptr_nonnull(data);
}

static void build(const char *game_name, BnId hidden_id) {
    g_autoptr(BnGame) game = bn_game_load(game_name, NULL);
    g_autoptr(GHashTable) shapes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) hidden = bn_ids_new();
    if (hidden_id) g_array_append_val(hidden, hidden_id);
    g_clear_pointer(&data, bn_render_data_unref);
    bn_render_data_build_async(&(BnLevelSource){map, game, shapes, hidden}, NULL, on_built, NULL);
    while (!data) g_main_context_iteration(NULL, TRUE);
    level = data->level;
    visibility = (BnVisibility){.level = level, .eye_height = INFINITY};
    filter = (BnPickFilter){BN_ALL_HEIGHTS, BN_SURFACE_LAVA, &visibility};
}

static void open_in(const char *game_name, const char *text) {
    map = parse_map(text);
    build(game_name, 0);
}

static BnRay down_at(double x, double y) {
    return (BnRay){{x, y, 500}, {0, 0, -1}};
}

static double height_at(double x, double y) {
    return 500 - bn_level_pick(level, down_at(x, y), filter).distance;
}

/* The entities under a point by their numbers, as in "3 2 1". */
static void assert_under(double x, double y, const char *expected) {
    g_autoptr(GArray) hits = bn_level_pick_all(level, down_at(x, y), filter);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < hits->len; i++) {
        const BnEntity *entity = bn_map_find(map, g_array_index(hits, BnHit, i).surface->id, NULL);
        g_string_append_printf(found, i ? " %d" : "%d", (int)(entity - map->entities));
    }
    ck_assert_str_eq(found->str, expected);
}

/* ---- Kinds ---- */

#define BLOCK BOX(0, 0, 0, 8, 8, 8, "stone")

static const struct {
    const char *game, *entity;
    BnKind kind;
} KINDS[] = {
    {"quake", START, BN_KIND_START},
    {"quake", POINT("info_player_deathmatch", "0 0 0", ""), BN_KIND_SPARE_START},
    {"unvanquished", POINT("team_alien_spawn", "0 0 0", ""), BN_KIND_START},
    {"quake", ENTITY("trigger_changelevel", BLOCK), BN_KIND_EXIT},
    {"quake2", POINT("target_changelevel", "0 0 0", ""), BN_KIND_EXIT},
    {"quake", POINT("item_key1", "0 0 0", ""), BN_KIND_KEY},
    {"quake2", POINT("key_blue_key", "0 0 0", ""), BN_KIND_KEY},
    {"quake", POINT("item_health", "0 0 0", ""), BN_KIND_ITEM},
    {"halflife2", POINT("npc_zombie", "0 0 0", ""), BN_KIND_MONSTER},
    {"halflife2", POINT("light_spot", "0 0 0", ""), BN_KIND_LIGHT},
    {"quake", ENTITY("func_door", BLOCK), BN_KIND_DOOR},
    {"quake", ENTITY("func_plat", BLOCK), BN_KIND_LIFT},
    {"quake", ENTITY("func_button", BLOCK), BN_KIND_BUTTON},
    {"quake", ENTITY("trigger_teleport", BLOCK), BN_KIND_TELEPORTER},
    {"quake", POINT("path_corner", "0 0 0", ""), BN_KIND_OTHER},
};

START_TEST(an_entity_has_the_kind_that_its_game_gives) {
    g_autofree char *text = g_strconcat(WORLD(""), KINDS[_i].entity, NULL);
    open_in(KINDS[_i].game, text);
    ck_assert_int_eq(level->markers.count, 1);
    ck_assert_int_eq(level->markers.at[0].surface.kind, KINDS[_i].kind);
}
END_TEST

START_TEST(a_point_entity_has_its_box_and_its_facing) {
    open_in("quake", HALL POINT("monster_ogre", "100 100 24", KEY("angle", "90"))
                         POINT("item_health", "200 200 0", ""));
    const BnMarker *ogre = &level->markers.at[0];
    assert_point(ogre->box.low, 68, 68, 0);
    assert_point(ogre->box.high, 132, 132, 88);
    assert_point(ogre->facing, 0, 1, 0);
    assert_point(level->markers.at[1].facing, 0, 0, 0);
    ck_assert_double_eq(height_at(130, 130), 88);
    ck_assert_double_eq(height_at(134, 130), 0);
    visibility.hidden_kinds = 1U << BN_KIND_MONSTER;
    ck_assert_double_eq(height_at(130, 130), 0);
}
END_TEST

START_TEST(a_door_under_its_lintel_shows_from_above) {
    open_in("quake", HALL ENTITY("func_door", BOX(120, 0, 0, 136, 256, 128, "door")));
    ck_assert_double_eq(height_at(128, 100), 128);
}
END_TEST

START_TEST(only_what_stands_out_has_an_icon_under_a_roof) {
    open_in("quake",
            HALL RAFTER POINT("monster_army", "128 64 24", "") POINT("item_key1", "128 128 24", "")
                POINT("item_armor1", "128 200 0", "") POINT("item_armor1", "32 200 0", ""));
    BnCamera camera = {BN_VIEW_TOP, {128, 128, 0}, 1200, .screen = {800, 600}, level->bounds};
    g_autoptr(GArray) icons = g_array_new(FALSE, FALSE, sizeof(BnIcon));
    bn_icons_lay_out(level, &camera, filter, icons);
    static const int entities[] = {4, 3, 6};
    ck_assert_uint_eq(icons->len, G_N_ELEMENTS(entities));
    for (guint i = 0; i < icons->len; i++)
        ck_assert_ptr_eq(g_array_index(icons, BnIcon, i).marker->entity,
                         &map->entities[entities[i]]);
    /* At 2 u to a pixel, the key's icon reaches 22 u from its middle, and its box only 16. */
    visibility.icons = icons;
    assert_under(148, 128, "4 2 1");
    assert_under(152, 128, "2 1");
}
END_TEST

/* ---- Targets ---- */

#define NAMED(name) POINT("info_null", "0 0 0", KEY("targetname", name))
#define VMF(keys) "entity {" keys "}"

/* Those of entity 1, where ">" fires and "x" removes. */
static const char *const TARGETS[][3] = {
    {"quake",
     WORLD("") POINT("trigger_relay", "0 0 0",
                     KEY("targetname", "me") KEY("target", "a") KEY("killtarget", "b")) NAMED("a")
         NAMED("b") NAMED("A") POINT("trigger_relay", "0 0 0", KEY("target2", "me"))
             POINT("trigger_relay", "0 0 0", KEY("target", "a")),
     "1x3 1>2 5>1 "},
    {"quake", WORLD("") ENTITY("func_train", KEY("target", "a") BLOCK) NAMED("a"), "1>2 "},
    {"halflife",
     WORLD("") POINT("multi_manager", "0 0 0", KEY("a", "0") KEY("a#1", "2") KEY("b", "1"))
         NAMED("a") NAMED("b") NAMED("origin"),
     "1>2 1>3 "},
    {"doom3",
     WORLD("") POINT("trigger_relay", "0 0 0", KEY("target1", "a"))
         POINT("light", "0 0 0", KEY("name", "a")),
     "1>2 "},
    {"halflife2",
     "world {}" VMF(KEY("classname", "logic_relay") "connections {" KEY(
         "OnTrigger", "GATE*,Open,,0,-1") KEY("OnTrigger", "lamp,Kill,,0,-1") "}")
         VMF(KEY("classname", "func_door") KEY("targetname", "gate_left"))
             VMF(KEY("classname", "light") KEY("targetname", "Lamp")),
     "1>2 1x3 "},
};

static bool is_entity_1(const BnEntity *entity, const void *user G_GNUC_UNUSED) {
    return entity == &map->entities[1];
}

START_TEST(targets_follow_the_games_wiring) {
    open_in(TARGETS[_i][0], TARGETS[_i][1]);
    g_autoptr(GArray) targets = bn_targets_of(map, level->rules, is_entity_1, NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < targets->len; i++) {
        BnTarget target = g_array_index(targets, BnTarget, i);
        g_string_append_printf(found, "%d%c%d ", (int)(target.from - map->entities),
                               target.removes ? 'x' : '>', (int)(target.to - map->entities));
    }
    ck_assert_str_eq(found->str, TARGETS[_i][2]);
}
END_TEST

/* ---- Hiding ---- */

START_TEST(what_is_hidden_is_not_hit_and_leaves_no_hole) {
    open_in("quake", BUILT_HALL START CRATE);
    ck_assert_double_eq(height_at(200, 200), 32);
    build("quake", map->entities[2].id);
    ck_assert_double_eq(height_at(200, 200), 0);
    build("quake", map->entities[1].id);
    ck_assert_double_eq(height_at(32, 32), 0);
    ck_assert_int_eq(level->markers.count, 0);
}
END_TEST

START_TEST(a_hidden_wall_makes_no_leak) {
    open_in("quake", BUILT_HALL START);
    build("quake", map->world->brushes[2].id);
    ck_assert_double_eq(height_at(200, 200), 0);
    ck_assert_ptr_null(bn_level_pick(level, (BnRay){{200, 200, 64}, {-1, 0, 0}}, filter).surface);
}
END_TEST

/* ---- What is overhead ---- */

static void add_ground(GPtrArray *meshes, BnRect rect, float z, uint32_t flags) {
    static const int corners[6] = {0, 1, 3, 0, 3, 2};
    BnOverlayVertex vertices[6];
    for (int i = 0; i < 6; i++)
        vertices[i] = (BnOverlayVertex){{(float)(corners[i] & 1 ? rect.high.x : rect.low.x),
                                         (float)(corners[i] & 2 ? rect.high.y : rect.low.y), z},
                                        .colour = {0, 0, 0, 255}};
    BnDrawing drawing = {.triangles = vertices, .n_triangle_vertices = 6, .flags = flags};
    g_ptr_array_add(meshes, bn_render_mesh_of_drawing(&drawing));
}

static GPtrArray *hall_floor(uint32_t flags) {
    GPtrArray *meshes = g_ptr_array_new_with_free_func((GDestroyNotify)bn_render_mesh_unref);
    add_ground(meshes, (BnRect){{0, 0}, {256, 256}}, 0, flags);
    return meshes;
}

START_TEST(a_rafter_is_seen_through_from_above_and_a_crate_is_not) {
    open_in("quake", HALL RAFTER CRATE);
    g_autoptr(GPtrArray) meshes = hall_floor(BN_DRAWING_SHOWS_THROUGH);
    add_ground(meshes, (BnRect){{96, 0}, {160, 256}}, 104, 0);
    add_ground(meshes, (BnRect){{192, 192}, {224, 224}}, 32, 0);
    assert_under(128, 128, "2 1");
    g_autoptr(BnOverhead) overhead = bn_overhead_find(data, meshes);
    visibility.overhead = overhead->bodies;
    assert_under(128, 128, "1 2");
    ck_assert_double_eq(height_at(128, 128), 0);
    ck_assert_double_eq(height_at(200, 200), 32);
    ck_assert_double_eq(bn_level_seen_through_to(level, down_at(128, 128), filter, 500), 396);
    ck_assert(g_hash_table_contains(overhead->faded, meshes->pdata[1]));
    ck_assert(!g_hash_table_contains(overhead->faded, meshes->pdata[2]));
    visibility.eye_height = 64;
    ck_assert_double_eq(bn_level_pick(level, (BnRay){{128, 128, 64}, {0, 0, 1}}, filter).at.z, 96);

    build("quake", map->entities[3].id);
    g_autoptr(BnOverhead) carried = bn_overhead_carry_over(overhead, data);
    visibility.overhead = carried->bodies;
    assert_under(128, 128, "1 2");
}
END_TEST

START_TEST(an_upper_floor_and_its_railing_still_cover_the_lower) {
    open_in("quake", HALL SOLID(96, 0, 64, 160, 256, 72) SOLID(96, 0, 72, 104, 256, 104));
    g_autoptr(GPtrArray) meshes = hall_floor(BN_DRAWING_SHOWS_THROUGH);
    add_ground(meshes, (BnRect){{104, 0}, {160, 256}}, 72, BN_DRAWING_SHOWS_THROUGH);
    g_autoptr(BnOverhead) overhead = bn_overhead_find(data, meshes);
    visibility.overhead = overhead->bodies;
    ck_assert_double_eq(height_at(128, 128), 72);
    ck_assert_double_eq(height_at(100, 128), 104);
}
END_TEST

START_TEST(the_outer_roof_of_a_leaking_level_is_seen_through_over_any_ground) {
    open_in("quake", BUILT_HALL START POINT("info_player_start", "400 0 24", ""));
    ck_assert_double_eq(height_at(128, 128), 144);
    g_autoptr(GPtrArray) meshes = hall_floor(0);
    g_autoptr(BnOverhead) overhead = bn_overhead_find(data, meshes);
    visibility.overhead = overhead->bodies;
    ck_assert_double_eq(height_at(128, 128), 0);
    ck_assert_double_eq(bn_level_pick(level, (BnRay){{128, 128, 64}, {1, 0, 0}}, filter).at.x, 256);
}
END_TEST

START_TEST(revealing_moves_the_cut_only_if_it_must) {
    open_in("quake", HALL SOLID(0, 0, 64, 256, 128, 72));
    BnCamera camera = bn_camera_overview(level->bounds, (BnVec2){800, 600});
    bn_level_reveal(level, (BnBox){{100, 200, 0}, {140, 240, 16}}, &camera, &filter);
    ck_assert(isinf(filter.heights.high));
    BnBox under_floor = {{16, 16, 0}, {240, 112, 16}};
    bn_level_reveal(level, under_floor, &camera, &filter);
    ck_assert_double_eq(filter.heights.high,
                        49); /* the first step of 32 from 17 that is under 72 */
    ck_assert(!bn_level_hides(level, &camera, bn_box_centre(under_floor), filter));
    bn_level_reveal(level, (BnBox){{16, 16, 72}, {240, 112, 100}}, &camera, &filter);
    ck_assert_double_eq(filter.heights.high, 101);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("host");
    TCase *tests = add_case_in_folder(suite, "visibility");
    tcase_add_checked_fixture(tests, NULL, forget);
    ADD_TABLE_TEST(tests, an_entity_has_the_kind_that_its_game_gives, KINDS);
    tcase_add_test(tests, a_point_entity_has_its_box_and_its_facing);
    tcase_add_test(tests, a_door_under_its_lintel_shows_from_above);
    tcase_add_test(tests, only_what_stands_out_has_an_icon_under_a_roof);
    ADD_TABLE_TEST(tests, targets_follow_the_games_wiring, TARGETS);
    tcase_add_test(tests, what_is_hidden_is_not_hit_and_leaves_no_hole);
    tcase_add_test(tests, a_hidden_wall_makes_no_leak);
    tcase_add_test(tests, a_rafter_is_seen_through_from_above_and_a_crate_is_not);
    tcase_add_test(tests, an_upper_floor_and_its_railing_still_cover_the_lower);
    tcase_add_test(tests, the_outer_roof_of_a_leaking_level_is_seen_through_over_any_ground);
    tcase_add_test(tests, revealing_moves_the_cut_only_if_it_must);
    return suite;
}
