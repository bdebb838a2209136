/* Blocks a level out in the real window, and tests the tools that only a window has. */
#include "tests/host/driver.h"
#include "tests/map/fixture.h"

enum { OUTLINE = 0xffffff, GUIDE = 0xff6ee6 };

#define PATH "level.map"
#define TWO_ROOMS                                                                                  \
    WORLD(KEY("_world", "solid")) ROOM(0, 0, 0, 384, 384, 192) ROOM(448, 0, 0, 704, 384, 192)
#define CRATES TWO_ROOMS SOLID(32, 32, 0, 96, 96, 32) SOLID(160, 32, 0, 224, 96, 32)

static void open_from_above(const char *text) {
    write_file(PATH, text);
    driver_open(PATH, NULL);
    driver_use_view(BN_VIEW_TOP);
}

static void close_editor(void) {
    driver_close();
    screen_stop();
}

static void draw(const char *mode, const char *height, BnVec3 from, BnVec3 to) {
    driver_press(mode);
    driver_fill("Height", height);
    driver_drag(from, to);
}

static void place(const char *search, const char *classname, BnVec3 at) {
    driver_press("Place");
    driver_press("Class to place");
    driver_fill("Search the classes", search);
    driver_expect_no_widget("Search the classes");
    driver_click(at);
    g_autofree char *pattern = g_strdup_printf("*\"%s\"*", classname);
    driver_expect_saved(pattern);
}

static void make(const char *kind) {
    driver_press("Make");
    driver_press(kind);
    driver_expect_no_widget(kind);
}

/* Returns what it printed. */
static char *run(int wanted_status, const char *const *arguments) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, COMMAND_PROGRAM);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_autoptr(GSubprocess) process =
        g_subprocess_newv((const char *const *)command,
                          G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE, NULL);
    char *output = NULL;
    ck_assert(g_subprocess_communicate_utf8(process, NULL, NULL, &output, NULL, NULL));
    ck_assert_msg(g_subprocess_get_exit_status(process) == wanted_status, "%.3000s", output);
    return output;
}

static void expect_play(const char *path, int status, const char *pattern) {
    g_autofree char *output = run(status, (const char *[]){"play", path, NULL});
    ck_assert_msg(g_pattern_match_simple(pattern, output), "%.3000s", output);
}

/* The key lies on a platform that is too high to jump onto, so only the ramp leads to it. */
START_TEST(a_blockout_is_finished_before_and_after_it_is_converted) {
    static const char walkthrough[] = "*touch the silver key*unlock the silver door*touch the "
                                      "exit*Finishable  yes*Warnings    0*";
    open_from_above(TWO_ROOMS);
    draw("Detail", "80", (BnVec3){256, 256, 0}, (BnVec3){384, 384, 0});
    draw("Air", "112", (BnVec3){368, 64, 0}, (BnVec3){464, 160, 0});
    driver_expect_saved("*( 464 160 112 )*");
    place("player_start", "info_player_start", (BnVec3){64, 64, 0});
    place("silver key", "item_key1", (BnVec3){336, 336, 80});
    place("with a shotgun", "monster_army", (BnVec3){576, 288, 0});
    draw("Detail", "96", (BnVec3){608, 32, 0}, (BnVec3){672, 96, 0});
    make("Exit");
    draw("Detail", "112", (BnVec3){400, 66, 0}, (BnVec3){432, 158, 0});
    make("Door");
    driver_press("Needs the silver key");
    driver_expect_saved("*func_door*" KEY("spawnflags", "16") "*");
    expect_play(PATH, 1, "*Finishable  no*");

    driver_press("Ramp");
    driver_fill("Height", "80");
    driver_hold_drag((BnVec3){64, 288, 0}, (BnVec3){256, 368, 0});
    driver_expect_widget("192 × 80 × 80   22.6°");
    driver_drop();
    driver_expect_saved("*( 256 368 80 )*");
    expect_play(PATH, 0, walkthrough);
    g_free(run(0, (const char *[]){"convert", PATH, "-o", "built.map", NULL}));
    expect_play("built.map", 0, walkthrough);
}

START_TEST(a_click_on_the_mud_selects_it_and_the_next_goes_on) {
    static const char *const rooms[] = {"mud", "yard", "mud"};
    enum { PAST_A_DOUBLE_CLICK = 600 /* ms */ };
    driver_open(SAMPLE_MAP, NULL);
    driver_use_view(BN_VIEW_TOP);
    for (size_t i = 0; i < G_N_ELEMENTS(rooms); i++) {
        driver_click((BnVec3){-200, -620, 0});
        driver_expect_text("name", rooms[i]);
        g_usleep(PAST_A_DOUBLE_CLICK * G_TIME_SPAN_MILLISECOND);
    }
}

START_TEST(a_rectangle_is_copied_pasted_sized_and_hidden) {
    open_from_above(CRATES);
    driver_hold_drag((BnVec3){16, 16, 0}, (BnVec3){240, 128, 0});
    driver_expect((BnVec3){128, 128, 0}, GUIDE);
    driver_drop();
    driver_expect((BnVec3){192, 32, 32}, OUTLINE);
    screen_tap("Control_L+x");
    driver_expect_saved(TWO_ROOMS);
    screen_tap("Control_L+Alt_L+v");
    driver_expect_saved(CRATES);
    screen_move(driver_pixel_of((BnVec3){192, 320, 0}));
    screen_click(RIGHT_BUTTON);
    driver_press("Paste");
    driver_expect_saved(CRATES "*( 96 256 0 )*( 224 256 0 )*");
    screen_tap("Control_L+t");
    driver_expect_text("Position Y", "288");
    driver_fill("Size Z", "tall");
    driver_expect_widget("*a size is a number above 0.");
    driver_fill("Size Z", "64");
    driver_expect_saved(CRATES "* 64 ) stone*");
    screen_tap("h");
    driver_press("Show all");
    driver_expect_no_widget("Show all");
}

START_TEST(a_brush_is_clipped_and_a_button_is_linked) {
    open_from_above(CRATES);
    driver_click((BnVec3){64, 64, 32});
    screen_tap("c");
    driver_click((BnVec3){48, 128, 0});
    driver_click((BnVec3){48, 16, 0});
    driver_expect((BnVec3){32, 64, 32}, GUIDE);
    screen_tap("Tab");
    driver_expect((BnVec3){96, 64, 32}, GUIDE);
    screen_tap("Return");
    driver_expect_saved("*( 48 128 0 )*");
    make("Button");
    screen_tap("Escape");
    driver_click((BnVec3){192, 64, 32});
    make("Door");
    screen_tap("Escape");
    screen_tap("k");
    driver_click((BnVec3){72, 64, 32});
    screen_move(driver_pixel_of((BnVec3){192, 64, 32}));
    driver_expect_widget("Fire func_door");
    screen_click(LEFT_BUTTON);
    driver_expect_saved("*" KEY("target", "door1") "*" KEY("targetname", "door1") "*");
    screen_tap("Control_L+v");
    driver_expect_widget("The clipboard holds no brushes or entities.");
}

Suite *test_suite(void) {
    Suite *suite = suite_create("host");
    TCase *tests = add_case_in_folder(suite, "blocking_out");
    tcase_add_checked_fixture(tests, screen_start, close_editor);
    tcase_add_test(tests, a_blockout_is_finished_before_and_after_it_is_converted);
    tcase_add_test(tests, a_click_on_the_mud_selects_it_and_the_next_goes_on);
    tcase_add_test(tests, a_rectangle_is_copied_pasted_sized_and_hidden);
    tcase_add_test(tests, a_brush_is_clipped_and_a_button_is_linked);
    return suite;
}
