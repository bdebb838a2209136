/* Tests a build's OBJ dumps, and that a map's own settings cannot make them overwrite other
 * files. */
#include <gio/gio.h>

#include "plugin/build/build.h"
#include "tests/map/fixture.h"

static bool build(GError **error) {
    g_autoptr(BnMap) map = parse_map(WORLD(KEY("_world", "solid")) ROOM(0, 100, 8, 200, 300, 128));
    g_autoptr(BnSettings) settings = bn_settings_load(map->path, NULL, error);
    if (!settings) return false;
    g_autoptr(BnGame) game = bn_settings_game(settings, map, NULL);
    g_autoptr(BnBuild) built =
        bn_build_run(&(BnBuildInput){.map = map, .game = game, .settings = settings}, error);
    return built != NULL;
}

static int count_lines(const char *path, const char *start) {
    g_autofree char *text = NULL;
    ck_assert_msg(g_file_get_contents(path, &text, NULL, NULL), "no %s", path);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    int count = 0;
    for (char **line = lines; *line; line++) count += g_str_has_prefix(*line, start);
    return count;
}

START_TEST(a_room_is_dumped_with_y_up) {
    write_file("brushnav.ini", "dump_input = on\ndump_result = on\n");
    ck_assert(build(NULL) && build(NULL));
    ck_assert_int_eq(count_lines("test.input.obj", "g room"), 1);
    ck_assert_int_eq(count_lines("test.input.obj", "f "), 12);
    ck_assert_int_eq(count_lines("test.input.obj", "v 200 128 -300"), 3);
    ck_assert_int_eq(count_lines("test.result.obj", "f 1 2 3 4"), 1);
    ck_assert_int_eq(count_lines("test.result.obj", "v 0 8 -100"), 1);
}
END_TEST

START_TEST(each_build_gets_the_next_revision) {
    write_file("out/keep", "");
    write_file("brushnav.ini", "dump_result = on\ndump_revision = on\ndump_prefix = out/x\n");
    ck_assert(build(NULL) && build(NULL));
    ck_assert_int_eq(count_lines("out/x.result.1.obj", "g room"), 1);
    ck_assert_int_eq(count_lines("out/x.result.2.obj", "g room"), 1);
    ck_assert(!g_file_test("out/x.input.1.obj", G_FILE_TEST_EXISTS));
}
END_TEST

static const char *const refused[][2] = {
    {"dump_input = on", "test.input.obj: cannot be written: it is not an earlier dump"},
    {"dump_prefix = inner/../../x", "brushnav.ini:1: dump_prefix must stay within"},
    {"Dump-Prefix = link/x", "brushnav.ini:1: dump_prefix must stay within"},
    {"disk_cache_path = here", "brushnav.ini:1: disk_cache_path can be set only with --set"},
    {"dump_input = on\ndump_prefix = nowhere/x", "x.input.obj: cannot be written"},
};

START_TEST(a_maps_settings_cannot_write_where_they_like) {
    write_file("test.input.obj", CRATE_OBJ);
    g_autoptr(GFile) link = g_file_new_for_path("link");
    ck_assert(g_file_make_symbolic_link(link, "elsewhere", NULL, NULL));
    write_file("brushnav.ini", refused[_i][0]);
    g_autoptr(GError) error = NULL;
    ck_assert(!build(&error));
    assert_error(error, refused[_i][1]);
    assert_file("test.input.obj", CRATE_OBJ);
}
END_TEST

START_TEST(the_users_own_settings_can) {
    write_file("config/brushnav/brushnav.ini",
               "disk_cache_path = c\ndump_input = on\ndump_prefix = ../../x\n");
    ck_assert(build(NULL));
    ck_assert_int_eq(count_lines("x.input.obj", "f "), 12);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("dumps");
    TCase *tests = add_case_in_folder(suite, "dumps");
    tcase_add_test(tests, a_room_is_dumped_with_y_up);
    tcase_add_test(tests, each_build_gets_the_next_revision);
    ADD_TABLE_TEST(tests, a_maps_settings_cannot_write_where_they_like, refused);
    tcase_add_test(tests, the_users_own_settings_can);
    return suite;
}
