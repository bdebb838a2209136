/* Tests which entities each shipped game floods from, on a sealed room with one entity in or near
 * it. */
#include "tests/plugin/level.h"

/* The walls of a room that is 128 each way, and 16 thick. 0 0 0 is in the void. */
#define SHELL                                                                                      \
    BOX(48, 48, -16, 208, 208, 0, "a")                                                             \
    BOX(48, 48, 128, 208, 208, 144, "a")                                                           \
    BOX(48, 48, 0, 64, 208, 128, "a")                                                              \
    BOX(192, 48, 0, 208, 208, 128, "a")                                                            \
    BOX(64, 48, 0, 192, 64, 128, "a") BOX(64, 192, 0, 192, 208, 128, "a")

/* The same room around 0 0 0. */
#define CENTRED_SHELL                                                                              \
    BOX(-80, -80, -80, 80, 80, -64, "a")                                                           \
    BOX(-80, -80, 64, 80, 80, 80, "a")                                                             \
    BOX(-80, -80, -64, -64, 80, 64, "a")                                                           \
    BOX(64, -80, -64, 80, 80, 64, "a")                                                             \
    BOX(-64, -80, -64, 64, -64, 64, "a") BOX(-64, 64, -64, 64, 80, 64, "a")

#define OUTSIDE(classname, keys) POINT(classname, "300 128 64", keys)

enum { FLOOR = 128 * 128, ROOF = 160 * 160 };

static void assert_sealed(const Level *level) {
    ck_assert_str_eq(level_warning(level, "leak"), "");
    ck_assert_str_eq(level_warning(level, "buried-entities"), "");
    ck_assert_double_eq_tol(bn_ground_summary(level->build->ground)->area, FLOOR, 1e-6);
}

static const struct {
    const char *game, *entity;
    bool leaks;
} strays[] = {{"quake", POINT("light", "0 0 0", ""), false},
              {"quake", POINT("light", "0 0 1", ""), true},
              {"quake", OUTSIDE("light", KEY("_nofill", "1")), false},
              {"quake", OUTSIDE("light", KEY("_nofill", "0")), true},
              {"quake", OUTSIDE("info_null", KEY("_lightgrid_hint", "1")), false},
              {"quake", POINT("light", "128 128 -16.5", ""), true},
              {"quake2", POINT("light", "128 128 -16.5", ""), false},
              {"halflife", POINT("light", "128 128 -16.5", ""), false},
              {"halflife", POINT("light", "128 128 -18", ""), true},
              {"halflife", OUTSIDE("info_hullshape", ""), false},
              {"quake3", POINT("light", "0 0 0", ""), false},
              {"quake3", OUTSIDE("_decal", ""), false},
              {"doom3", OUTSIDE("light", ""), true},
              {"doom3", OUTSIDE("speaker", KEY("noFlood", "0")), false},
              {"doom3", OUTSIDE("light", KEY("light_start", "0 0 8")), false},
              {"darkmod", OUTSIDE("light", KEY("texture", "fogs/basicFog")), false},
              {"halflife2", OUTSIDE("info_overlay", ""), false},
              {"halflife2", OUTSIDE("info_overlay", KEY("targetname", "sign")), true},
              {"halflife2", OUTSIDE("info_no_dynamic_shadow", ""), false},
              {"tf2", OUTSIDE("env_cubemap", ""), false}};

START_TEST(only_what_the_compiler_floods_from_can_leak) {
    g_autofree char *text =
        g_strconcat(WORLD(SHELL) POINT("light", "128 128 64", ""), strays[_i].entity, NULL);
    g_auto(Level) level = level_in(strays[_i].game, text);
    if (!strays[_i].leaks) {
        assert_sealed(&level);
        return;
    }
    ck_assert_str_ne(level_warning(&level, "leak"), "");
    ck_assert_double_eq_tol(bn_ground_summary(level.build->ground)->area, FLOOR + ROOF, 1e-6);
}
END_TEST

static const char *const lifting_games[] = {"quake2",    "quake3", "halflife",
                                            "halflife2", "doom3",  "func_godot"};

START_TEST(an_entity_that_rests_on_the_floor_is_in_the_room) {
    g_auto(Level) level = level_in(lifting_games[_i], WORLD(SHELL) POINT("light", "128 128 0", ""));
    assert_sealed(&level);
}
END_TEST

static const char *const games_with_zero[] = {"quake3", "halflife", "doom3"};

START_TEST(a_lone_entity_at_zero_counts_where_the_compiler_floods_from_it) {
    g_auto(Level) level =
        level_in(games_with_zero[_i], WORLD(CENTRED_SHELL) POINT("light", "0 0 0", ""));
    assert_sealed(&level);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("leaks");
    TCase *tests = add_case_in_folder(suite, "leaks");
    ADD_TABLE_TEST(tests, only_what_the_compiler_floods_from_can_leak, strays);
    ADD_TABLE_TEST(tests, an_entity_that_rests_on_the_floor_is_in_the_room, lifting_games);
    ADD_TABLE_TEST(tests, a_lone_entity_at_zero_counts_where_the_compiler_floods_from_it,
                   games_with_zero);
    return suite;
}
