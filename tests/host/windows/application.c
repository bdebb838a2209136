/* Tests what surrounds the map in the real window: the start page, the layout, the menu, and how
 * the program ends. */
#include <signal.h>

#include "map/game/game.h"
#include "map/read/read.h"
#include "tests/host/driver.h"
#include "tests/map/fixture.h"

#define LIGHTS POINT("light", "32 32 64", "") POINT("light", "96 32 64", "")

static void start(void) {
    screen_start();
    g_setenv("BRUSHNAV_ADDON_PATH", "", TRUE);
    g_autofree char *here = g_get_current_dir();
    g_setenv("XDG_DATA_HOME", here, TRUE);
    write_file("hall.map", HALL LIGHTS);
}

static void focus(const char *title) {
    WAIT_UNTIL(screen_focus(title), "there is no window \"%s\"", title);
}

START_TEST(a_new_map_keeps_the_game_that_was_chosen_for_it) {
    driver_open_start_page(NULL);
    driver_expect_widget("The world is solid rock*");
    driver_press("Any game");
    driver_press("Counter-Strike");
    driver_expect_no_widget("Bevy");
    driver_press(_i ? "Carved Map" : "Built Map");
    driver_expect_widget("Level");
    screen_tap("Control_L+s");
    focus("Save the Map");
    driver_expect_widget("Name");
    screen_tap("Control_L+a");
    screen_type("a&b.map");
    driver_press("Save");
    focus("a&b.map");
    driver_close();
    g_autoptr(BnMap) saved = bn_map_read("a&b.map", NULL);
    g_autoptr(BnGame) game = bn_game_guess(saved, NULL);
    ck_assert_str_eq(bn_game_name(game), "cstrike");
    ck_assert_int_eq(saved->carved, _i);

    driver_open_start_page(NULL);
    driver_expect_widget("Counter-Strike");
    driver_press("a&b.map");
    driver_expect_text("_brushnav_game", "cstrike");
    driver_close();
}

START_TEST(the_start_page_opens_the_sample_and_the_menu_has_help) {
    driver_open_start_page(NULL);
    driver_expect_no_widget("Recent Maps");
    driver_press("Open the Sample");
    driver_expect_widget("Level");
    screen_tap("F1");
    driver_expect_widget("*/docs/guide.md");
    focus("Help");
    screen_tap("Escape");
    driver_expect_no_widget("First Steps");
    driver_press("Main menu");
    driver_press("About brushnav");
    driver_expect_widget("The brushnav project");
    driver_press("Close");
    driver_expect_no_widget("The brushnav project");
    focus("undercroft.map");
    driver_close();
}

static double width_of(const char *name) {
    BnRect bounds = driver_bounds_of(name);
    return bounds.high.x - bounds.low.x;
}

START_TEST(the_view_has_most_of_the_window_and_the_outline_is_remembered) {
    driver_open("hall.map", NULL);
    double width = width_of("Level");
    ck_assert_double_gt(width, 0.65 * SCREEN_WIDTH);
    driver_select("func_room");
    driver_expect_widget("Line *");
    ck_assert_double_eq(width_of("Level"), width);
    driver_show_outline(true);
    driver_close();
    driver_open("hall.map", NULL);
    driver_expect_widget("Search the map");
    driver_close();
}

START_TEST(a_class_in_the_outline_opens_and_selects_its_entities) {
    driver_open("hall.map", NULL);
    driver_show_outline(true);
    driver_press("light");
    driver_expect_widget("2 × light");
    driver_expect_no_widget("At 96 32 64");
    driver_press("Open light");
    driver_press("At 96 32 64");
    driver_expect_text("origin", "96 32 64");
    screen_tap("Control_L+f");
    screen_tap("Escape"); /* leaves the search, and keeps the selection */
    driver_press("Main menu");
    driver_press("Edit");
    driver_press("Delete");
    driver_expect_no_widget("Paste in Place");
    driver_expect_saved(HALL POINT("light", "32 32 64", ""));
    driver_close();
}

START_TEST(an_addons_command_runs_from_the_menu_and_announces) {
    g_setenv("BRUSHNAV_ADDON_PATH", EXAMPLE_FOLDER, TRUE);
    driver_open("hall.map", NULL);
    driver_expect_widget("*future*revision*"); /* the second example cannot start */
    driver_press("Main menu");
    driver_press("Measure the Selection");
    driver_expect_widget("Nothing is selected.");
    driver_select("func_room");
    driver_press("Main menu");
    driver_press("Measure the Selection");
    driver_expect_widget("It is 128 high.");
    driver_close();
}

START_TEST(the_compact_window_is_small_and_offers_no_edit) {
    driver_open("hall.map", (const char *[]){"--compact", NULL});
    ck_assert_double_le(driver_bounds_of("Main menu").high.x, 820);
    ck_assert_double_le(driver_bounds_of("Level").high.y, 620);
    driver_press("Main menu");
    driver_expect_widget("Help");
    driver_expect_no_widget("*New*");
    driver_expect_no_widget("Nothing selected");
    screen_tap("Escape");
    driver_expect_no_widget("Help");
    driver_close();
}

static bool has_recovery_file(void) {
    g_autoptr(GDir) listing = g_dir_open("state/brushnav/recovery", 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (g_str_has_suffix(name, ".recovery")) return true;
    return false;
}

static const int endings[] = {SIGINT, SIGTERM, SIGKILL};

START_TEST(ending_the_command_ends_its_window_and_keeps_the_work) {
    signal(SIGINT, SIG_DFL); /* a shell has it ignored in what runs in the background */
    g_unsetenv("BRUSHNAV_ADDON_PATH");
    g_autoptr(GSubprocess) command =
        g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, COMMAND_PROGRAM, "edit", "hall.map", NULL);
    focus("hall.map");
    screen_tap("Control_L+f");
    screen_type("light");
    screen_tap("Return");
    screen_tap("Delete");
    WAIT_UNTIL(!screen_focus("hall.map"), "the title shows no edit");
    /* Only a signal that can be caught keeps an edit from the last half second. */
    if (endings[_i] == SIGKILL) WAIT_UNTIL(has_recovery_file(), "the edit was not kept");
    g_subprocess_send_signal(command, endings[_i]);
    WAIT_UNTIL(!g_subprocess_get_identifier(command), "the command goes on");
    ck_assert(g_subprocess_wait(command, NULL, NULL));
    ck_assert_int_eq(g_subprocess_get_term_sig(command), endings[_i]);

    driver_open("hall.map", NULL);
    driver_press("Recover"); /* not offered while its editor runs */
    driver_expect_widget("• hall.map");
    driver_press("Save the map");
    focus("hall.map");
    driver_close();
    assert_file("hall.map", HALL);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("application");
    TCase *tests = add_case_in_folder(suite, "application");
    tcase_add_checked_fixture(tests, start, screen_stop);
    tcase_add_loop_test(tests, a_new_map_keeps_the_game_that_was_chosen_for_it, 0, 2);
    tcase_add_test(tests, the_start_page_opens_the_sample_and_the_menu_has_help);
    tcase_add_test(tests, the_view_has_most_of_the_window_and_the_outline_is_remembered);
    tcase_add_test(tests, a_class_in_the_outline_opens_and_selects_its_entities);
    tcase_add_test(tests, an_addons_command_runs_from_the_menu_and_announces);
    tcase_add_test(tests, the_compact_window_is_small_and_offers_no_edit);
    ADD_TABLE_TEST(tests, ending_the_command_ends_its_window_and_keeps_the_work, endings);
    return suite;
}
