/* Tests geometry plugins. They are loaded once in a process, so each test needs a process of its
 * own. */
#include "tests/plugin/level.h"

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `keys` is text that is pasted on */
#define CRATE(keys) POINT("prop_model", "128 128 0", KEY("model", "crate.obj") keys)
#define BOTH KEY("nav_role", "both")

enum { FLOOR = 256 * 256, TOP = 96 * 64, LEGS = 4 * 4 * 4, CRATE_TOP = 64 * 32 };

static const struct {
    const char *map;
    double area;
    const char *code, *warning;
} cases[] = {
    {HALL POINT("prop_table", "128 128 0", ""), FLOOR - LEGS + TOP, "unmarked-props", ""},
    {HALL POINT("prop_table", "128 128 0", KEY("nav_role", "obstacle") KEY("scale", "2")),
     FLOOR - 4 * LEGS, "missing-model", ""},
    {HALL POINT("prop_table", "128 128 0", KEY("nav_role", "ignore")), FLOOR, "bad-value", ""},
    {HALL POINT("prop_table", "128 128 0", KEY("height", "tall")), FLOOR - LEGS + TOP, "bad-value",
     "prop_table: its height*"},
    {HALL CRATE(BOTH), FLOOR, "bad-value", ""},
    {HALL CRATE(BOTH KEY("raise", "64")), FLOOR + CRATE_TOP, "bad-value", ""},
    {HALL CRATE(KEY("raise", "64")), FLOOR, "unmarked-props", "crate.obj has no nav_role*"},
    {HALL CRATE(BOTH KEY("raise", "64") KEY("spoil", "1")), FLOOR, "bad-value", "*left out*"},
};

START_TEST(a_plugin_supplies_or_alters_a_shape) {
    g_setenv("BRUSHNAV_ADDON_PATH", PLUGIN_FOLDERS, TRUE);
    write_file("crate.obj", CRATE_OBJ);
    g_auto(Level) level = level_in(NULL, cases[_i].map);
    ck_assert_double_eq_tol(bn_ground_summary(level.build->ground)->area, cases[_i].area, 1e-3);
    const char *warning = level_warning(&level, cases[_i].code);
    ck_assert_msg(g_pattern_match_simple(cases[_i].warning, warning), "%s", warning);
}
END_TEST

START_TEST(a_broken_plugin_fails_the_build_and_other_addons_are_not_opened) {
    write_file("addons/a.so", "no module");
    write_file("addons/b.geometry.so", "no module");
    g_setenv("BRUSHNAV_ADDON_PATH", "addons", TRUE);
    g_autoptr(BnMap) map = parse_map(HALL);
    g_autoptr(BnSettings) settings = bn_settings_load(map->path, NULL, NULL);
    g_autoptr(BnGame) game = bn_settings_game(settings, map, NULL);
    g_autoptr(GError) error = NULL;
    ck_assert(
        !bn_build_run(&(BnBuildInput){.map = map, .game = game, .settings = settings}, &error));
    assert_error(error, "b.geometry.so: the plugin cannot be used");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("geometry plugins");
    TCase *tests = add_case_in_folder(suite, "geometry plugins");
    ADD_TABLE_TEST(tests, a_plugin_supplies_or_alters_a_shape, cases);
    tcase_add_test(tests, a_broken_plugin_fails_the_build_and_other_addons_are_not_opened);
    return suite;
}
