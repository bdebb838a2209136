/* Tests the reading of settings and profiles, their errors, and verdicts in words. */
#include "plugin/config/agents.h"
#include "plugin/report/wording.h"
#include "tests/map/fixture.h"

#define BODY "width = 32\nheight = 56\n"

START_TEST(the_nearest_setting_wins) {
    write_file("brushnav.ini",
               "max_gap =\u00a0 1\nstair_rise = 1\nmax_width = 100\nprofiles = p/a.ini\n");
    write_file("maps/brushnav.ini",
               "version = 1\r\n[any]\r\n  Stair_Rise = 2,5 # low\r\nmax_width: 200\r\n");
    const char *overrides[] = {"max_width=300", "footprint = Box", NULL};
    g_autoptr(BnSettings) settings = bn_settings_load("maps/a.map", overrides, NULL);
    ck_assert_double_eq(settings->rules.max_gap, 1);
    ck_assert_double_eq(settings->rules.stair_rise, 2.5);
    ck_assert_double_eq(settings->rules.max_width, 300);
    ck_assert_int_eq(settings->footprint, BN_FOOTPRINT_BOX);
    g_autofree char *profiles = g_canonicalize_filename("p/a.ini", NULL);
    ck_assert_str_eq(settings->profiles, profiles);
}
END_TEST

START_TEST(a_switch_may_be_spelled_any_way) {
    write_file("brushnav.ini", "sealed = Yes\ndisk_cache = false\nmany_routes = 1\n");
    g_autoptr(BnSettings) settings = bn_settings_load("a.map", NULL, NULL);
    ck_assert_int_eq(settings->sealed, BN_SEALED_TRUE);
    ck_assert_int_eq(settings->disk_cache, BN_DISK_CACHE_OFF);
    ck_assert(settings->many_routes);
}
END_TEST

/* The lengths lie around 200 bytes, a usual size for a line buffer. */
START_TEST(a_long_path_is_read_whole) {
    g_autofree char *path = g_strnfill(_i, 'p');
    *path = '/';
    g_autofree char *text = g_strdup_printf("profiles = %s\nmax_gap = 1\n", path);
    write_file("brushnav.ini", text);
    g_autoptr(BnSettings) settings = bn_settings_load("a.map", NULL, NULL);
    ck_assert_str_eq(settings->profiles, path);
    ck_assert_double_eq(settings->rules.max_gap, 1);
}
END_TEST

static const char *const bad_settings[][2] = {
    {"\nstair_rize = 1",
     "brushnav.ini:2: unknown setting \"stair_rize\"; did you mean \"stair_rise\"?"},
    {"footprint = round", "unknown footprint \"round\"; the choices are auto, box, exact"},
    {"tile_size = 1", "tile_size is \"1\", but must be a number from 64 to 65536"},
    {"export_scale = 0", "must be a number from 0.0001 to 10000"},
    {"threads = 1.5", "must be a whole number"},
    {"game_dir = nowhere", "brushnav.ini:1: game_dir must be a folder"},
    {"novelty = 1\n[any]\nversion = 2", "brushnav.ini:3: the file is of version 2, for a later"},
    {"version = new", "brushnav.ini:1: version is \"new\", but must be 1"},
};

START_TEST(a_bad_setting_is_refused) {
    write_file("brushnav.ini", bad_settings[_i][0]);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(bn_settings_load("a.map", NULL, &error));
    assert_error(error, bad_settings[_i][1]);
}
END_TEST

START_TEST(an_unknown_game_is_traced_to_the_line_that_names_it) {
    write_file("brushnav.ini", "\ngame = quak\n");
    g_autoptr(BnMap) map = parse_map(HALL);
    g_autoptr(BnSettings) settings =
        bn_settings_load("a.map", (const char *[]){_i ? "game=quak" : NULL, NULL}, NULL);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(bn_settings_game(settings, map, &error));
    assert_error(error, _i ? "unknown game" : "brushnav.ini:2: unknown game \"quak\"");
    ck_assert_int_eq(g_str_has_prefix(error->message, "unknown"), _i);
}
END_TEST

START_TEST(an_ability_that_is_left_out_is_absent) {
    write_file("a.ini", "version = 1\n[plain]\n" BODY "[Diver]\n" BODY
                        "swim = yes\nshape = box\nlinks = lift, push\n");
    g_autoptr(BnAgents) agents = bn_agents_read("a.ini", NULL);
    const BnProfile *plain = &bn_agents_find(agents, NULL, NULL)->profile;
    ck_assert(!plain->swim && plain->crouch_height == 0 && plain->ledge_margin == 1);
    ck_assert_uint_eq(plain->links, BN_USES_ALL);
    const BnProfile *diver = &bn_agents_find(agents, "diver", NULL)->profile;
    ck_assert(diver->swim && diver->shape == BN_SHAPE_BOX && diver->height == 56);
    ck_assert_uint_eq(diver->links, BN_USES_LIFT | BN_USES_PUSH);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(bn_agents_find(agents, "driver", &error));
    assert_error(error, "did you mean \"Diver\"?");
}
END_TEST

static const char *const bad_profiles[][2] = {
    {"# nothing\n", "a.ini: the file is empty"},
    {"version = 1\n", "a.ini: the file is empty"},
    {"version = 2\nnovelty = 1\n[a]\n", "a.ini:1: the file is of version 2, for a later"},
    {BODY, "a.ini:1: a profile must start with its name"},
    {"[a]\n" BODY "[b]\n", "a.ini:4: the profile \"b\" needs a width"},
    {"[a]\n" BODY "[A]\n" BODY, "a.ini:4: the profile \"A\" is defined twice"},
    {"[a]\n" BODY "crouch_height = 60\n", "crouch_height above its height"},
    {"[a]\nwidth = -1\n", "a.ini:2: width is \"-1\""},
    {"[a]\nswim = maybe\n", "a.ini:2: swim is \"maybe\", but must be true or false"},
    {"[a]\nhieght = 1\n", "did you mean \"height\"?"},
};

START_TEST(a_bad_profile_is_refused) {
    write_file("a.ini", bad_profiles[_i][0]);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(bn_agents_read("a.ini", &error));
    assert_error(error, bad_profiles[_i][1]);
}
END_TEST

START_TEST(quakes_profiles_are_its_two_hulls) {
    g_autoptr(BnGame) game = bn_game_load("quake", NULL);
    g_autoptr(BnAgents) agents = bn_agents_load(&(BnSettings){0}, game, NULL);
    ck_assert_str_eq(agents->at->name, "player");
    ck_assert_double_eq(bn_agents_find(agents, "grunt", NULL)->profile.height, 56);
    ck_assert_double_eq(bn_agents_find(agents, "shambler", NULL)->profile.width, 64);
}
END_TEST

static const struct {
    BnSample sample;
    const char *text;
} verdicts[] = {
    {{.headroom = 40, .width = 64}, "unusable: headroom 40, needs 56"},
    {{.headroom = 64, .width = 27.75}, "unusable: width 27.75, needs 32"},
    {{.headroom = 64, .width = 64, .slope = 40}, "unusable: slope 40°, climbs 35°"},
    {{.headroom = 64, .width = 64, .water_depth = 8, .liquid = BN_LIQUID_LAVA}, "unusable: lava"},
    {{.headroom = 64, .width = 64, .water_depth = 8, .liquid = BN_LIQUID_WATER}, "open, wading"},
};

START_TEST(a_verdict_is_told_in_numbers) {
    BnProfile profile = {.width = 32, .height = 56, .max_slope = 35, .wade_share = 0.5};
    BnVerdict verdict = bn_verdict(&profile, &verdicts[_i].sample);
    g_autofree char *text = bn_verdict_text(&verdict, &verdicts[_i].sample);
    ck_assert_str_eq(text, verdicts[_i].text);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("settings and profiles");
    TCase *tests = add_case_in_folder(suite, "settings");
    tcase_add_test(tests, the_nearest_setting_wins);
    tcase_add_test(tests, a_switch_may_be_spelled_any_way);
    tcase_add_loop_test(tests, a_long_path_is_read_whole, 186, 193);
    ADD_TABLE_TEST(tests, a_bad_setting_is_refused, bad_settings);
    tcase_add_loop_test(tests, an_unknown_game_is_traced_to_the_line_that_names_it, 0, 2);
    tcase_add_test(tests, an_ability_that_is_left_out_is_absent);
    ADD_TABLE_TEST(tests, a_bad_profile_is_refused, bad_profiles);
    tcase_add_test(tests, quakes_profiles_are_its_two_hulls);
    ADD_TABLE_TEST(tests, a_verdict_is_told_in_numbers, verdicts);
    return suite;
}
