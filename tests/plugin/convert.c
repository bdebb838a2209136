/* Tests what a conversion makes of each part of a carved map. tests/cli/conversion.py compares
 * random ones from outside. */
#include "plugin/convert/convert.h"

#include <glib/gstdio.h>

#include "map/edit/edit.h"
#include "map/game/bounds.h"
#include "map/read/read.h"
#include "tests/plugin/level.h"

#define START POINT("info_player_start", "32 32 24", "")
/* NOLINTNEXTLINE(bugprone-macro-parentheses): `members` is text that is pasted on */
#define CARVED(members) WORLD(KEY("_world", "solid") members) ROOM(0, 0, 0, 256, 256, 128)

/* A square that stands on a corner, from 96 to 160, and is 48 tall. */
#define DIAMOND                                                                                    \
    "{\n" FACE("128 96 0", "128 96 1", "160 128 0", "wood")                                        \
        FACE("160 128 0", "160 128 1", "128 160 0", "wood")                                        \
            FACE("128 160 0", "128 160 1", "96 128 0", "wood")                                     \
                FACE("96 128 0", "96 128 1", "128 96 0", "wood")                                   \
                    FACE("0 0 0", "1 0 0", "0 1 0", "wood")                                        \
                        FACE("0 0 48", "0 1 48", "1 0 48", "wood") "}\n"

static BnConversion *try_converting(const BnMap *map, const char *path, GError **error) {
    g_autoptr(BnSettings) settings = bn_settings_load(map->path, NULL, NULL);
    g_autoptr(BnGame) game = bn_settings_game(settings, map, NULL);
    return bn_convert(&(BnBuildInput){.map = map, .game = game, .settings = settings}, path, error);
}

static BnConversion *conversion_of(const BnMap *map, const char *path, double area) {
    g_autoptr(GError) error = NULL;
    BnConversion *conversion = try_converting(map, path, &error);
    ck_assert_msg(conversion, "%s", error->message);
    ck_assert_msg(!conversion->warnings->len, "%s",
                  g_array_index(conversion->warnings, BnConversionWarning, 0).message);
    ck_assert(!conversion->map->carved);
    ck_assert_double_eq_tol(conversion->area_after, area, 0.01);
    return conversion;
}

static BnConversion *converted(const char *text, double area) {
    g_autoptr(BnMap) map = parse_map(text);
    return conversion_of(map, "built.map", area);
}

static const BnEntity *only_entity(const BnMap *map, const char *classname) {
    const BnEntity *found = NULL;
    for (int i = 0; i < map->n_entities; i++) {
        if (!g_str_equal(map->entities[i].classname, classname)) continue;
        ck_assert_msg(!found, "there are two of %s", classname);
        found = &map->entities[i];
    }
    ck_assert_msg(found, "there is no %s", classname);
    return found;
}

static double volume_of(const BnEntity *entity) {
    double volume = 0;
    for (int i = 0; i < entity->n_brushes; i++) {
        BnBox box = bn_brush_bounds(&entity->brushes[i]);
        BnVec3 size = bn_sub3(box.high, box.low);
        volume += size.x * size.y * size.z;
    }
    return volume;
}

START_TEST(a_room_gets_six_walls_that_do_not_overlap) {
    g_autoptr(BnConversion) result = converted("// mine\n" HALL START, 256 * 256);
    const BnMap *map = result->map;
    ck_assert_int_eq(map->n_entities, 2);
    ck_assert_int_eq(map->world->n_brushes, 6);
    ck_assert_double_eq(volume_of(map->world), 288 * 288 * 160 - 256 * 256 * 128);
    ck_assert(g_str_has_prefix(map->text.bytes, "// mine\n"));
    ck_assert(g_str_has_suffix(map->text.bytes, START));
    ck_assert_int_eq(result->n_markers, 0);
}

/* Six around both, and two jambs and a lintel between them. */
START_TEST(rooms_side_by_side_share_their_walls) {
    g_autoptr(BnConversion) result =
        converted(TWO_HALLS DOORWAY(96, 160, 96) START, 2 * 256 * 256 + 16 * 64);
    ck_assert_int_eq(result->n_walls, 9);
}

START_TEST(costs_stay_in_their_order_and_the_game_gives_the_textures) {
    g_autoptr(BnConversion) result = converted(
        "// Game: Quake\n" HALL_WITH(KEY("travel_cost", "3"))
            START ENTITY("func_room", KEY("travel_cost", "0.5") BOX(0, 0, 0, 64, 256, 128, "air")),
        256 * 256);
    ck_assert_int_eq(result->n_volumes, 2);
    ck_assert_ptr_null(strstr(result->map->text.bytes, " air "));
    ck_assert_ptr_nonnull(strstr(result->map->text.bytes, " trigger "));
    ck_assert_ptr_nonnull(strstr(result->map->text.bytes, " wbrick1_5 "));
    g_auto(Level) level = level_of(result->map->text.bytes);
    ck_assert_double_eq(bn_ground_probe(level.build->ground, (BnVec3){32, 99, 8})->travel_cost,
                        0.5);
    ck_assert_double_eq(bn_ground_probe(level.build->ground, (BnVec3){99, 99, 8})->travel_cost, 3);
}

/* A pillar has no top, so it stays in the world. The diamond covers half of its box. */
START_TEST(the_top_of_a_world_brush_is_still_no_ground) {
    g_autoptr(BnConversion) result = converted(
        CARVED(DIAMOND BOX(200, 200, 0, 232, 232, 128, "stone")) START, 256 * 256 - 2048 - 1024);
    const BnEntity *obstacle = only_entity(result->map, "func_detail");
    ck_assert_str_eq(bn_entity_value(obstacle, "nav_role"), "obstacle");
    ck_assert_int_eq(obstacle->n_brushes, 1);
    ck_assert_int_eq(result->map->world->n_brushes, 7);
}

START_TEST(detail_still_blocks_its_box) {
    g_autoptr(BnConversion) result =
        converted(HALL START ENTITY("func_detail", DIAMOND), 256 * 256 - 64 * 64 + 2048);
    ck_assert_str_eq(bn_entity_value(only_entity(result->map, "func_detail"), "nav_footprint"),
                     "box");
}

static const struct {
    const char *text;
    double area;
    int n_markers, n_buried;
} insides[] = {
    {HALL, 256 * 256, 1, 0},
    {TWO_HALLS START, 2 * 256 * 256, 1, 0},
    {CARVED(BOX(120, 0, 0, 136, 256, 128, "stone")), 240 * 256, 2, 0},
    {HALL START POINT("light", "128 128 400", ""), 256 * 256, 0, 1},
    {HALL START POINT("light", "128 128 144", ""), 256 * 256, 0, 1}, /* on the roof */
    {HALL POINT("light", "128 128 136", ""), 256 * 256, 1, 0},
};

START_TEST(all_the_air_is_inside_and_nothing_leaks) {
    g_autoptr(BnConversion) result = converted(insides[_i].text, insides[_i].area);
    ck_assert_int_eq(result->n_markers, insides[_i].n_markers);
    ck_assert_int_eq(result->n_buried, insides[_i].n_buried);
}

#define LAYER(id, keys) ENTITY("func_group", KEY("_tb_type", "_tb_layer") KEY("_tb_id", id) keys "")

START_TEST(walls_join_the_layer_of_their_room) {
    g_autoptr(BnConversion) result = converted(
        HALL_WITH(KEY("_tb_layer", "1")) START LAYER("1", "")
            LAYER("2", KEY("_tb_layer_omit_from_export", "1"))
                ENTITY("func_room", KEY("_tb_layer", "2") BOX(256, 0, 0, 512, 256, 128, "air")),
        256 * 256);
    ck_assert_int_eq(result->map->world->n_brushes, 0);
    ck_assert_int_eq(result->map->entities[2].n_brushes, 6);
    ck_assert(only_entity(result->map, "func_room")->omitted);
}

/* The class is Quake's, which would decide the guess for a built map. */
START_TEST(the_game_is_remembered) {
    g_autoptr(BnConversion) result =
        converted(HALL START POINT("monster_army", "99 99 24", ""), 256 * 256);
    g_autoptr(BnGame) game = bn_game_guess(result->map, NULL);
    ck_assert_str_eq(bn_game_name(game), "general");
}

START_TEST(a_model_is_found_from_another_folder) {
    write_file("crate.obj", CRATE_OBJ);
    ck_assert_int_eq(g_mkdir("out", 0700), 0);
    g_autoptr(BnMap) map = parse_map(HALL START POINT(
        "prop_model", "128 128 0", KEY("model", "crate.obj") KEY("nav_role", "obstacle")));
    g_autoptr(BnConversion) result = conversion_of(map, "out/built.map", 256 * 256 - 64 * 32);
    ck_assert_str_eq(bn_entity_value(only_entity(result->map, "prop_model"), "model"),
                     "../crate.obj");
}

static const char *const games[] = {"quake", "quake2",  "quake3",     "halflife",    "halflife2",
                                    "doom3", "darkmod", "func_godot", "unvanquished"};

static void assert_unique_block_ids(const char *text) {
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const char *at = text; (at = strstr(at, "\"id\" ")); at++)
        ck_assert(g_hash_table_add(ids, g_strndup(at, strcspn(at, "\n"))));
}

/* A new map is 512 x 512. It gets a block in its world, and a closet that has a cost. */
START_TEST(each_game_keeps_its_dialect) {
    g_autoptr(BnGame) game = bn_game_load(games[_i], NULL);
    g_autoptr(BnMap) new_map = bn_map_new(game, true, "new.map", NULL);
    g_autoptr(BnEdit) edit = bn_edit_new(new_map);
    const char *stone = bn_game_new_template(game, BN_NEW_STRUCTURAL).texture;
    BnId closet = bn_edit_add_entity(edit, "func_room", NULL, NULL);
    ck_assert(bn_edit_add_box(edit, closet, (BnBox){{512, 0, 0}, {576, 64, 96}}, stone, NULL));
    ck_assert(bn_edit_set_key(edit, BN_ONE_ID(closet), "travel_cost", "2", NULL));
    ck_assert(
        bn_edit_add_box(edit, new_map->world->id, (BnBox){{64, 64, 0}, {96, 96, 32}}, stone, NULL));
    g_autofree char *path = g_strconcat("built", bn_conversion_suffix(new_map), NULL);
    g_autoptr(BnConversion) result =
        conversion_of(bn_edit_map(edit), path, 512 * 512 - 32 * 32 + 64 * 64);
    ck_assert(bn_conversion_write(result, NULL));
    g_autoptr(BnMap) saved = bn_map_read(path, NULL);
    ck_assert_int_eq(saved->dialect, bn_edit_map(edit)->dialect);
    ck_assert_int_eq(saved->world->n_brushes, 12);
    const BnBrush *volume = only_entity(saved, "func_room")->brushes;
    ck_assert_str_eq(saved->textures[volume->faces->texture],
                     bn_game_new_template(game, BN_NEW_AIR).texture);
    assert_unique_block_ids(saved->text.bytes);
    g_autoptr(BnGame) guessed = bn_game_guess(saved, NULL);
    ck_assert_str_eq(bn_game_name(guessed), games[_i]);
}

static const struct {
    const char *text, *path, *message;
} refusals[] = {
    {WORLD(BOX(0, 0, 0, 8, 8, 8, "stone")), "built.map", "test.map: the map is built of *"},
    {WORLD(KEY("_world", "solid")), "built.map", "test.map: the map has no room to convert*"},
    {HALL_WITH(KEY("spawnflags", "256")), "built.map", "test.map:5: the room is left out of *"},
    {HALL, "./test.map", "./test.map: cannot be written: it is the carved map itself*"},
    {HALL, "built.vmf", "built.vmf: cannot be written: its name must end with .map*"},
    {HALL, "absent/built.map", "absent/built.map: cannot be written: its folder does not exist"},
};

START_TEST(a_refusal_says_why) {
    g_autoptr(BnMap) map = parse_map(refusals[_i].text);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(try_converting(map, refusals[_i].path, &error));
    ck_assert_msg(g_pattern_match_simple(refusals[_i].message, error->message), "%s",
                  error->message);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("plugin");
    TCase *tests = add_case_in_folder(suite, "convert");
    tcase_add_test(tests, a_room_gets_six_walls_that_do_not_overlap);
    tcase_add_test(tests, rooms_side_by_side_share_their_walls);
    tcase_add_test(tests, costs_stay_in_their_order_and_the_game_gives_the_textures);
    tcase_add_test(tests, the_top_of_a_world_brush_is_still_no_ground);
    tcase_add_test(tests, detail_still_blocks_its_box);
    ADD_TABLE_TEST(tests, all_the_air_is_inside_and_nothing_leaks, insides);
    tcase_add_test(tests, walls_join_the_layer_of_their_room);
    tcase_add_test(tests, the_game_is_remembered);
    tcase_add_test(tests, a_model_is_found_from_another_folder);
    ADD_TABLE_TEST(tests, each_game_keeps_its_dialect, games);
    ADD_TABLE_TEST(tests, a_refusal_says_why, refusals);
    return suite;
}
