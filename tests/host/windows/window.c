/* Tests the real window with no addon, and that the editor's sources do not depend on
 * navigation. */
#include "host/render/renderer.h"
#include "tests/host/driver.h"
#include "tests/map/fixture.h"

enum { FLOOR = 0xa7aebd, DETAIL = 0xc7b9a3, LAVA = 0xd77f66 };

static const BnVec3 IN_HALL = {32, -96, 0}, LAVA_PIT = {-608, -496, -8}, DOCK = {416, -620, 72};

static void start_without_addons(void) {
    screen_start();
    g_setenv("BRUSHNAV_ADDON_PATH", "", TRUE);
}

START_TEST(floors_show_in_every_view) {
    driver_open(SAMPLE_MAP, NULL);
    static const BnView views[] = {BN_VIEW_ORBIT, BN_VIEW_TOP, BN_VIEW_FLY};
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++) {
        driver_use_view(views[i]);
        driver_expect(LAVA_PIT, LAVA);
        driver_expect(IN_HALL, FLOOR);
        driver_expect(DOCK, DETAIL);
    }
    driver_close();
}
END_TEST

static void drag(int button, BnVec2 from, BnVec2 by) {
    screen_move(from);
    screen_button(button, true);
    screen_move(bn_add2(from, by));
    screen_button(button, false);
}

START_TEST(mouse_pans_and_zooms_the_plan) {
    driver_open(SAMPLE_MAP, NULL);
    driver_use_view(BN_VIEW_TOP);
    driver_expect(LAVA_PIT, LAVA);
    drag(MIDDLE_BUTTON, driver_pixel_of(IN_HALL), (BnVec2){200, -120});
    bn_camera_pan(driver_camera(), (BnVec2){200, -120});
    driver_expect(LAVA_PIT, LAVA);

    BnVec3 beside_pit = {-608 + 80, -496, 0};
    screen_move(driver_pixel_of(LAVA_PIT));
    driver_expect_gone(beside_pit, LAVA);
    for (int i = 0; i < 4; i++) screen_click(WHEEL_UP);
    driver_expect(beside_pit, LAVA); /* the pit has grown over that pixel */
    driver_close();
}
END_TEST

START_TEST(keys_fly_away_and_home_returns) {
    driver_open(SAMPLE_MAP, NULL);
    driver_expect(LAVA_PIT, LAVA);
    screen_key("d", true);
    driver_expect(IN_HALL, BN_BACKGROUND_RGB);
    screen_key("d", false);
    screen_tap("Home");
    driver_expect(LAVA_PIT, LAVA);
    driver_close();
}
END_TEST

START_TEST(the_cut_takes_away_what_is_high) {
    driver_open(SAMPLE_MAP, NULL);
    driver_use_view(BN_VIEW_TOP);
    driver_expect(DOCK, DETAIL);
    screen_tap("Next");
    screen_tap("Next");
    driver_expect(DOCK, BN_BACKGROUND_RGB);
    driver_expect(IN_HALL, FLOOR);
    driver_close();
}
END_TEST

START_TEST(a_click_selects_and_escape_lets_go) {
    driver_open(SAMPLE_MAP, NULL);
    driver_use_view(BN_VIEW_TOP);
    screen_move(driver_pixel_of(DOCK));
    screen_click(LEFT_BUTTON);
    driver_expect((BnVec3){400, -568, 72}, 0xffffff);
    screen_tap("Escape");
    driver_expect_gone((BnVec3){400, -568, 72}, 0xffffff);
    driver_close();
}
END_TEST

START_TEST(reading_again_shows_the_change_and_survives_a_bad_file) {
    BnVec3 middle = {128, 128, 0};
    write_file("hall.map", HALL);
    driver_open("hall.map", NULL);
    driver_use_view(BN_VIEW_TOP);
    driver_expect(middle, FLOOR);
    write_file("hall.map", HALL ENTITY("func_detail", BOX(96, 96, 0, 160, 160, 8, "wood")));
    screen_tap("F5");
    driver_expect_gone(middle, FLOOR);
    ck_assert(g_file_set_contents("hall.map", "{", -1, NULL));
    screen_tap("F5");
    driver_expect_widget("hall.map*cut off*");
    driver_expect(middle, DETAIL);
    driver_close();
}
END_TEST

static void expect_refusal(const char *map_path, const char *const *arguments, const char *cause) {
    g_autoptr(GSubprocess) editor =
        driver_spawn(map_path, arguments, G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_autofree char *said = NULL;
    ck_assert(g_subprocess_communicate_utf8(editor, NULL, NULL, NULL, &said, NULL));
    ck_assert_int_eq(g_subprocess_get_exit_status(editor), 2);
    ck_assert_msg(strstr(said, cause), "\"%s\" is not in: %s", cause, said);
}

START_TEST(a_bad_map_is_refused_with_its_cause) {
    static const struct {
        const char *bytes;
        gssize size;
        const char *cause;
    } files[] = {
        {"", 0, "empty"},
        {"{\n\"classname\" \"worldspawn\"\n", -1, "cut off"},
        {"\0\1\2\3\0\0\0\7", 8, "binary"},
    };
    const char *path = "bad.map";
    expect_refusal(path, NULL, "bad.map");
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        ck_assert(g_file_set_contents(path, files[i].bytes, files[i].size, NULL));
        expect_refusal(path, NULL, files[i].cause);
    }
}
END_TEST

START_TEST(bad_usage_is_refused) {
    expect_refusal(SAMPLE_MAP, (const char *[]){"--tool", "navigation", NULL}, "no tool");
    expect_refusal(SAMPLE_MAP, (const char *[]){"--option", "agent", NULL}, "KEY=VALUE");
    expect_refusal(SAMPLE_MAP, (const char *[]){"--game", "quack", NULL}, "quake");
    g_unsetenv("DISPLAY");
    expect_refusal(SAMPLE_MAP, NULL, "no display");
}
END_TEST

START_TEST(without_opengl_it_says_what_is_missing) {
    g_setenv("GDK_DEBUG", "gl-disable", TRUE);
    g_autoptr(GSubprocess) editor = driver_spawn(SAMPLE_MAP, NULL, G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_autoptr(GDataInputStream) said =
        g_data_input_stream_new(g_subprocess_get_stderr_pipe(editor));
    for (bool named = false; !named;) {
        g_autofree char *line = g_data_input_stream_read_line(said, NULL, NULL, NULL);
        ck_assert_ptr_nonnull(line);
        named = strstr(line, "without OpenGL 3.3") != NULL;
    }
    g_subprocess_force_exit(editor);
    g_subprocess_wait(editor, NULL, NULL);
}
END_TEST

/* Returns how many files it read. */
static int assert_none_match(const char *path, const GRegex *words) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    int n_files = !folder;
    g_autofree char *text = NULL;
    if (!folder) ck_assert(g_file_get_contents(path, &text, NULL, NULL));
    ck_assert_msg(!text || !g_regex_match(words, text, 0, NULL), "%s knows of navigation", path);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        n_files += assert_none_match(inner, words);
    }
    return n_files;
}

START_TEST(the_sources_know_no_navigation) {
    g_autoptr(GRegex) words =
        g_regex_new("navig(?!ation-sidebar)|\\bnav_|agent|headroom|travel.cost|walkable|verdict|"
                    "#include \"(?!host/|map/|geom/|base/)",
                    G_REGEX_CASELESS, 0, NULL);
    ck_assert_int_gt(assert_none_match(SOURCE_ROOT "/host", words), 1);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("host");
    TCase *tests = add_case_in_folder(suite, "window");
    tcase_add_checked_fixture(tests, start_without_addons, screen_stop);
    tcase_add_test(tests, floors_show_in_every_view);
    tcase_add_test(tests, mouse_pans_and_zooms_the_plan);
    tcase_add_test(tests, keys_fly_away_and_home_returns);
    tcase_add_test(tests, the_cut_takes_away_what_is_high);
    tcase_add_test(tests, a_click_selects_and_escape_lets_go);
    tcase_add_test(tests, reading_again_shows_the_change_and_survives_a_bad_file);
    tcase_add_test(tests, a_bad_map_is_refused_with_its_cause);
    tcase_add_test(tests, bad_usage_is_refused);
    tcase_add_test(tests, without_opengl_it_says_what_is_missing);
    tcase_add_test(tests, the_sources_know_no_navigation);
    return suite;
}
