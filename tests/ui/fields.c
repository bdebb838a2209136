/* Tests the inspector's navigation fields: what is in force where no key says, and cost volumes. */
#include "plugin/entities/in_force.h"
#include "tests/ui/scene.h"

#define FLOOR_OF(game) WORLD(KEY(BN_GAME_KEY, game) BOX(0, 0, -16, 256, 256, 0, "stone"))
#define MODEL(classname, keys) POINT(classname, "128 128 0", KEY("model", "crate.obj") keys "")
#define BLOCK(classname, texture, keys) ENTITY(classname, keys BOX(0, 0, 0, 64, 64, 64, texture))
#define CLIPPED KEY("spawnflags", "2")

/* Each is about the entity after the world. */
static const struct {
    const char *map, *role, *source;
} roles[] = {
    {FLOOR_OF("quake3") MODEL("misc_model", CLIPPED), "both", "In Quake 3, its flags have*"},
    {FLOOR_OF("quake3") MODEL("misc_model", ""), "ignore", "The compiler does not clip it*"},
    {FLOOR_OF("quake3") MODEL("misc_model", CLIPPED KEY("model", "none.obj")), "ignore",
     "Its model cannot be read."},
    {FLOOR_OF("quake3") MODEL("misc_model", CLIPPED KEY("target", "gate"))
         BLOCK("func_door", "stone", KEY("targetname", "gate")),
     "walkable_top", "*part of the brush entity*"},
    {FLOOR_OF("nexuiz") MODEL("misc_gamemodel", KEY("solid", "4")), "both", "In Nexuiz, *"},
    {FLOOR_OF("general") MODEL("prop_model", ""), "ignore", "*each build warns."},
    {FLOOR_OF("quake") BLOCK("func_wall", "stone", ""), "both", "In Quake, *are solid."},
    {FLOOR_OF("quake") BLOCK("func_door", "stone", ""), "walkable_top", "*moves out of the way*"},
    {FLOOR_OF("quake") BLOCK("func_illusionary", "stone", ""), "ignore", "*is not solid."},
    {FLOOR_OF("quake") BLOCK("func_detail", "*water0", ""), NULL, "*are liquid."},
    {FLOOR_OF("quake") BLOCK("func_wall", "stone", KEY("targetname", "wall"))
         POINT("trigger_relay", "0 0 0", KEY("killtarget", "wall")),
     NULL, "*only some of the time*"},
};

START_TEST(the_role_in_force_has_a_source) {
    write_file("crate.obj", CRATE_OBJ);
    g_autoptr(BnMap) map = parse_map(roles[_i].map);
    g_autoptr(BnGame) game = bn_game_for_map(NULL, NULL, map, NULL);
    g_autoptr(BnModelCache) models = bn_model_cache_new();
    BnVfs *files = bn_vfs_new(map->path, NULL, NULL);
    g_auto(BnInForce) role = bn_role_in_force(
        &(BnInForceInput){map, game, BN_ALL_VARIANTS, models, files}, &map->entities[1]);
    bn_vfs_free(files);
    ck_assert_pstr_eq(role.value, roles[_i].role);
    ck_assert_msg(g_pattern_match_simple(roles[_i].source, role.source), "%s", role.source);
}

START_TEST(a_model_that_the_compiler_clips_is_not_called_ignored) {
    write_file("crate.obj", CRATE_OBJ);
    open_scene(FLOOR_OF("quake3") MODEL("misc_model", CLIPPED));
    driver_select("misc_model");
    driver_expect_widget("In force: Blocks and can be stood on");
    driver_expect_widget("In Quake 3, its flags have the compiler clip*");
    driver_expect_no_widget("*walkable_top*");
    driver_fill("New key", "spawnflags");
    screen_type("0");
    screen_tap("Return");
    driver_expect_widget("In force: Ignored");
    driver_press("Can be stood on");
    driver_expect_saved("*" KEY("nav_role", "walkable_top") "*");
    driver_expect_no_widget("In force: Ignored");
}

START_TEST(a_room_without_a_cost_names_the_rooms_whose_cost_holds_in_it) {
#define COSTLY(name, x0, x1)                                                                       \
    ENTITY("func_room", KEY("name", name) KEY("travel_cost", "3") BOX(x0, 0, 0, x1, 64, 64, "air"))
    open_scene(HALL_WITH(KEY("name", "hall")) COSTLY("mud", 0, 64) COSTLY("porch", 256, 320));
    driver_select("hall");
    driver_expect_widget("In force: 1");
    driver_expect_widget("*theirs holds: mud (3).");
}

static const struct {
    const char *map, *saved;
} volumes[] = {
    {FLOOR_OF("quake3"), "*func_room*) common/trigger *"},
    {FLOOR_OF("halflife"), "*func_room*) aaatrigger *"},
};

START_TEST(a_cost_volume_has_the_texture_of_its_game) {
    open_scene(volumes[_i].map);
    driver_click((BnVec3){192, 192, 0});
    driver_press("Make cost volume");
    driver_expect_saved(volumes[_i].saved);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("fields");
    ADD_TABLE_TEST(add_case_in_folder(suite, "roles"), the_role_in_force_has_a_source, roles);
    TCase *tests = add_window_case(suite, "fields");
    tcase_add_test(tests, a_model_that_the_compiler_clips_is_not_called_ignored);
    tcase_add_test(tests, a_room_without_a_cost_names_the_rooms_whose_cost_holds_in_it);
    ADD_TABLE_TEST(tests, a_cost_volume_has_the_texture_of_its_game, volumes);
    return suite;
}
