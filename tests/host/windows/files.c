/* Tests saving, closing, crash recovery and file watching in the real window. */
#include <glib/gstdio.h>

#include "map/read/read.h"
#include "tests/host/driver.h"
#include "tests/map/fixture.h"

enum { FLOOR = 0xa7aebd, DETAIL = 0xc7b9a3 };

#define CRATE ENTITY("func_detail", KEY("name", "crate") BOX(96, 96, 0, 160, 160, 8, "wood"))
#define PLANK ENTITY("func_detail", KEY("name", "plank") BOX(16, 16, 0, 64, 64, 8, "wood"))
#define ORIGINAL "// mine\n" HALL CRATE
#define EDITED "// mine\n" HALL
#define THEIRS HALL CRATE PLANK

static const BnVec3 ON_CRATE = {112, 120, 8}, ON_PLANK = {40, 40, 8};

static void start(void) {
    screen_start();
    g_setenv("BRUSHNAV_ADDON_PATH", "", TRUE);
    g_autofree char *here = g_get_current_dir();
    g_setenv("XDG_DATA_HOME", here, TRUE);
    g_setenv("XDG_CONFIG_HOME", here, TRUE);
    write_file("maps/hall.map", ORIGINAL);
}

static void delete_found(const char *search) {
    driver_select(search);
    screen_tap("Delete");
    driver_expect_widget("• *.map");
}

static void open_and_edit(void) {
    driver_open("maps/hall.map", NULL);
    delete_found("crate");
}

static void answer(const char *button) {
    driver_press(button);
    driver_expect_no_widget(button);
}

static void close_as(const char *title) {
    driver_expect_widget(title);
    WAIT_UNTIL(screen_focus(title), "there is no window \"%s\"", title);
    driver_close();
}

static void save_and_close(void) {
    driver_press("Save the map");
    close_as("hall.map");
}

START_TEST(saving_keeps_a_backup_and_the_history) {
    open_and_edit();
    screen_tap("Control_L+s");
    driver_expect_widget("hall.map");
    assert_file("maps/hall.map", EDITED);
    assert_file("maps/hall.map.bak", ORIGINAL);
    driver_press("Main menu");
    answer("Undo *");
    driver_expect_widget("• hall.map");
    save_and_close();
    assert_file("maps/hall.map", ORIGINAL);
}

START_TEST(a_failed_save_says_so_and_keeps_the_work) {
    open_and_edit();
    ck_assert_int_eq(g_mkdir("maps/hall.map.bak", 0700), 0);
    screen_tap("Control_L+q");
    answer("Save");
    driver_expect_widget("*hall.map: cannot be saved: Is a directory*");
    answer("Cancel");
    assert_file("maps/hall.map", ORIGINAL);
    ck_assert_int_eq(g_rmdir("maps/hall.map.bak"), 0);
    save_and_close();
    assert_file("maps/hall.map", EDITED);
}

START_TEST(leaving_asks_about_unsaved_work) {
    open_and_edit();
    screen_tap("Control_L+q");
    driver_expect_widget("Save the changes to “hall.map”?");
    answer("Cancel");
    driver_press("Main menu");
    driver_press("New Built Map");
    answer(_i ? "Save" : "Discard");
    driver_expect_widget("Untitled.map");
    assert_file("maps/hall.map", _i ? EDITED : ORIGINAL);
    driver_press("Main menu");
    driver_press("Open Recent");
    driver_press("hall.map (maps)");
    close_as("hall.map");
}

START_TEST(a_new_map_is_saved_where_the_user_says) {
    driver_open("maps/hall.map", NULL);
    screen_tap("Control_L+n");
    driver_expect_widget("Untitled.map");
    screen_tap("Control_L+s");
    WAIT_UNTIL(screen_focus("Save the Map"), "nothing asks where to save");
    driver_expect_widget("Name");
    screen_tap("Control_L+a");
    screen_type("cave.map");
    driver_press("Save");
    close_as("cave.map");
    g_autoptr(BnMap) saved = bn_map_read("cave.map", NULL);
    ck_assert(saved && saved->carved);
}

/* ---- Recovery ---- */

static int count_recovery_files(void) {
    g_autoptr(GDir) listing = g_dir_open("state/brushnav/recovery", 0, NULL);
    int count = 0;
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        count += g_str_has_suffix(name, ".recovery");
    return count;
}

static void edit_and_crash(bool in_new_map) {
    g_autoptr(GSubprocess) editor = driver_spawn("maps/hall.map", NULL, G_SUBPROCESS_FLAGS_NONE);
    WAIT_UNTIL(screen_focus("hall.map"), "the editor did not start");
    if (in_new_map) screen_tap("Control_L+n");
    screen_tap("Control_L+f");
    screen_type(in_new_map ? "start" : "crate");
    screen_tap("Return");
    screen_tap("Delete");
    WAIT_UNTIL(count_recovery_files() == 1, "the edit was not kept");
    g_subprocess_force_exit(editor);
    ck_assert(g_subprocess_wait(editor, NULL, NULL));
}

START_TEST(work_is_recovered_after_a_kill) {
    edit_and_crash(false);
    driver_open("maps/hall.map", NULL);
    answer("Recover");
    driver_expect_widget("• hall.map");
    assert_file("maps/hall.map", ORIGINAL);
    save_and_close();
    assert_file("maps/hall.map", EDITED);
    ck_assert_int_eq(count_recovery_files(), 0);
}

START_TEST(a_map_that_was_never_saved_is_offered_until_discarded) {
    edit_and_crash(true);
    for (int run = 0; run < 2; run++) {
        driver_open("maps/hall.map", NULL);
        driver_expect_widget("Recover unsaved work on “Untitled.map”?");
        answer(run ? "Discard" : "Not Now");
        close_as("hall.map");
        ck_assert_int_eq(count_recovery_files(), !run);
    }
}

/* ---- Following ---- */

static void write_in_place(const char *text) {
    FILE *file = g_fopen("maps/hall.map", "wb");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

START_TEST(another_editors_save_is_shown_with_the_camera_in_place) {
    driver_open("maps/hall.map", NULL);
    driver_use_view(BN_VIEW_TOP);
    driver_expect(ON_PLANK, FLOOR);
    /* Framing the level again would take in the far room. */
    write_file("maps/hall.map", THEIRS ENTITY("func_room", BOX(900, 0, 0, 999, 99, 99, "air")));
    driver_expect_gone(ON_PLANK, FLOOR);
    driver_expect(ON_PLANK, DETAIL);

    write_in_place(HALL "{\n\"class");
    driver_expect_widget("Showing the last good version*cut off*");
    driver_expect(ON_CRATE, DETAIL);
    write_in_place(HALL);
    driver_expect_no_widget("Showing the last good version*");
    driver_expect_gone(ON_CRATE, DETAIL);
    driver_close();
}

START_TEST(unsaved_edits_are_not_reloaded_away_unasked) {
    open_and_edit();
    write_file("maps/hall.map", THEIRS);
    answer(_i ? "Keep My Changes" : "Reload");
    save_and_close();
    assert_file("maps/hall.map", _i ? EDITED : THEIRS);
    if (_i) assert_file("maps/hall.map.bak", THEIRS);
}

START_TEST(a_half_written_file_is_not_overwritten_unasked) {
    open_and_edit();
    write_in_place("{");
    screen_tap("Control_L+s");
    answer("Overwrite");
    close_as("hall.map");
    assert_file("maps/hall.map", EDITED);
}

/* ---- The rest of the window ---- */

START_TEST(the_outline_and_the_viewport_share_a_selection) {
    write_file("maps/hall.map", THEIRS);
    driver_open("maps/hall.map", NULL);
    driver_use_view(BN_VIEW_TOP);
    driver_show_outline(true);
    driver_expect_no_widget("wood");
    driver_click(ON_CRATE);
    driver_expect_widget("Close crate");
    screen_key("Control_L", true);
    driver_press("plank");
    screen_key("Control_L", false);
    screen_tap("Delete");
    driver_expect_saved(HALL);
    driver_close();
}

START_TEST(typing_a_search_runs_no_shortcut) {
    driver_open("maps/hall.map", NULL);
    driver_click(ON_CRATE);
    screen_tap("Control_L+f");
    screen_type("stove, top");
    screen_tap("Home");
    screen_tap("Delete");
    driver_expect_text("Search the map", "tove, top");
    driver_expect_widget("Nothing matches");
    close_as("hall.map");
}

START_TEST(the_theme_is_chosen_and_kept) {
    enum { LIGHT_LIST = 0xfafafa, X = 1200, Y = 760 };
    driver_open("maps/hall.map", NULL);
    WAIT_UNTIL((screen_capture(), screen_pixel(X, Y) == LIGHT_LIST), "it does not start light");
    driver_press("Main menu");
    driver_press("Theme");
    driver_press("Dark");
    WAIT_UNTIL((screen_capture(), screen_pixel(X, Y) != LIGHT_LIST), "it stays light");
    assert_file("brushnav/editor.ini", "[editor]\nversion=1\n\n[window]\ntheme=dark\n");
    screen_tap("Escape"); /* a choice leaves the menu open */
    driver_expect_no_widget("Dark");
    screen_tap("Control_L+Shift_L+slash");
    driver_expect_widget("Ctrl");
    WAIT_UNTIL(screen_focus("Keyboard Shortcuts"), "the list has no window");
    screen_tap("Escape");
    driver_expect_no_widget("Ctrl");
    close_as("hall.map");
}

Suite *test_suite(void) {
    Suite *suite = suite_create("files");
    TCase *tests = add_case_in_folder(suite, "files");
    tcase_add_checked_fixture(tests, start, screen_stop);
    tcase_add_test(tests, saving_keeps_a_backup_and_the_history);
    tcase_add_test(tests, a_failed_save_says_so_and_keeps_the_work);
    tcase_add_loop_test(tests, leaving_asks_about_unsaved_work, 0, 2);
    tcase_add_test(tests, a_new_map_is_saved_where_the_user_says);
    tcase_add_test(tests, work_is_recovered_after_a_kill);
    tcase_add_test(tests, a_map_that_was_never_saved_is_offered_until_discarded);
    tcase_add_test(tests, another_editors_save_is_shown_with_the_camera_in_place);
    tcase_add_loop_test(tests, unsaved_edits_are_not_reloaded_away_unasked, 0, 2);
    tcase_add_test(tests, a_half_written_file_is_not_overwritten_unasked);
    tcase_add_test(tests, the_outline_and_the_viewport_share_a_selection);
    tcase_add_test(tests, typing_a_search_runs_no_shortcut);
    TCase *looks = add_case_in_folder(suite, "theme");
    tcase_add_checked_fixture(looks, start, screen_stop);
    tcase_add_test(looks, the_theme_is_chosen_and_kept);
    return suite;
}
