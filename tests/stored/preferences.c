/* The real window reads the editor.ini that release 1.0.0 wrote, which chooses the dark theme. */
#include "tests/host/driver.h"
#include "tests/map/fixture.h"

/* A pixel of the side bar is nearly white in the light theme, and dark grey in the other. */
static bool is_dark(void) {
    enum { X = 1200, Y = 760, HALF_GREY = 0x808080 };
    screen_capture();
    guint32 colour = screen_pixel(X, Y);
    return colour > 0 && colour < HALF_GREY;
}

START_TEST(the_stored_theme_is_used) {
    g_autofree char *stored = NULL;
    ck_assert(
        g_file_get_contents(SOURCE_ROOT "/tests/stored/1.0.0/editor.ini", &stored, NULL, NULL));
    write_file("brushnav/editor.ini", stored);
    write_file("hall.map", HALL);
    g_autofree char *here = g_get_current_dir();
    g_setenv("XDG_CONFIG_HOME", here, TRUE);
    g_setenv("BRUSHNAV_ADDON_PATH", "", TRUE);
    driver_open("hall.map", NULL);
    WAIT_UNTIL(is_dark(), "it does not start dark");
    driver_close();
    assert_file("brushnav/editor.ini", stored);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("stored");
    TCase *tests = add_case_in_folder(suite, "preferences");
    tcase_add_checked_fixture(tests, screen_start, screen_stop);
    tcase_add_test(tests, the_stored_theme_is_used);
    return suite;
}
