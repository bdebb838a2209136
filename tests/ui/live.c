/* Tests that the fill follows drags, and changes to the files that it depends on. */
#include "tests/ui/scene.h"

#define AGENT(width) "[a]\nwidth = " #width "\nheight = 56\n"

START_TEST(the_fill_follows_a_drag_in_another_tool) {
    BnVec3 in_gap = {100, 10, 0};
    open_scene(HALL ENTITY("func_detail", BOX(64, 96, 0, 192, 160, 64, "wood")));
    driver_press("Edit");
    driver_expect(in_gap, colour_of(BN_FILL_OPEN));
    driver_click((BnVec3){128, 128, 64});
    driver_hold_drag((BnVec3){128, 128, 64}, (BnVec3){128, 48, 64});
    driver_expect(in_gap, colour_of(BN_FILL_UNUSABLE));
    screen_tap("Escape");
    driver_drop();
    driver_expect(in_gap, colour_of(BN_FILL_OPEN));
    driver_press("Navigation");
    driver_press("Colour the ground");
    driver_expect_gone(in_gap, colour_of(BN_FILL_OPEN));
}
END_TEST

START_TEST(new_settings_and_changed_profiles_are_followed) {
    open_scene(HALL PASSAGE);
    driver_expect(IN_PASSAGE, colour_of(BN_FILL_OPEN));
    write_file("mine.ini", AGENT(64));
    write_file("brushnav.ini", "profiles = mine.ini\n");
    driver_expect(IN_PASSAGE, colour_of(BN_FILL_UNUSABLE));
    write_file("mine.ini", "[a]\nwidth = 16\nhei");
    driver_expect_widget("*mine.ini:3: *");
    driver_expect(IN_PASSAGE, colour_of(BN_FILL_UNUSABLE));
    write_file("mine.ini", AGENT(16));
    driver_expect(IN_PASSAGE, colour_of(BN_FILL_OPEN));
    driver_expect_no_widget("*mine.ini:3: *");
}
END_TEST

START_TEST(a_model_that_appears_or_changes_is_followed) {
    BnVec3 beside = {384, 100, 0};
    open_scene(HALL PASSAGE PROP("384 124 0", "crate.obj", KEY("nav_role", "obstacle")));
    driver_expect_widget("1 problem");
    driver_expect(beside, colour_of(BN_FILL_OPEN));
    write_file("crate.obj", CRATE_OBJ);
    driver_expect(beside, colour_of(BN_FILL_UNUSABLE));
    write_file("crate.obj", "");
    driver_expect_widget("*crate.obj: cannot be read*");
    driver_expect(beside, colour_of(BN_FILL_UNUSABLE));
    write_file("crate.obj", "v 0 0 -20\nv 8 8 -20\nv 8 0 -16\nf 1 2 3\n");
    driver_expect(beside, colour_of(BN_FILL_OPEN));
    driver_expect_no_widget("*crate.obj: cannot be read*");
}
END_TEST

START_TEST(navigation_is_switched_on_and_a_plugins_prop_is_measured) {
    BnVec3 on_table = {150, 140, 120};
    g_setenv("BRUSHNAV_ADDON_PATH", ADDON_FOLDER ":" TABLE_FOLDER, TRUE);
    write_file("brushnav.ini", "navigation = false\n");
    write_file(PATH, HALL POINT("prop_table", "128 128 0", KEY("height", "120")));
    driver_open(PATH, (const char *[]){"--tool", "navigation", NULL});
    driver_use_view(BN_VIEW_TOP);
    driver_expect_widget("Navigation is off*");
    driver_press("Switch On");
    driver_expect(on_table, colour_for(BN_REASON_LOW)); /* its top is 8 under the ceiling */
    driver_press("Debug views");
    driver_press("Debug view");
    driver_press("Tile rebuilds");
    driver_expect(on_table, rgb_of(bn_scale_swatch(0, NULL)));
    driver_expect_widget("32 or more");
}
END_TEST

#define LOW_ROOF ENTITY("func_detail", BOX(0, 0, 8, 96, 96, 16, "wood"))
#define UNMARKED PROP("200 200 0", "crate.obj", "")

START_TEST(a_compact_window_follows_saves_and_edits_nothing) {
    BnVec3 on_roof = {48, 48, 16}, beside = {160, 48, 0};
    write_file(PATH, HALL LOW_ROOF UNMARKED);
    driver_open(PATH, (const char *[]){"--compact", NULL});
    driver_use_view(BN_VIEW_TOP);
    driver_press("Problems");
    driver_press("Props with no role");
    driver_expect_widget("crate.obj*");
    driver_expect_no_widget("Role");
    screen_tap("Home");
    driver_click(on_roof);
    driver_drag(on_roof, beside);
    static const char *const keys[] = {"Delete", "Right", "Control_L+d", "F9", "Control_L+s"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) screen_tap(keys[i]);
    test_route(beside, (BnVec3){160, 128, 0});
    driver_expect_no_widget("Promise that it can");
    driver_expect_no_widget("Search the map");
    driver_expect_no_widget("*only shows the map"); /* nothing came as far as to be refused */
    assert_file(PATH, HALL LOW_ROOF UNMARKED);

    /* Framing the level again would take in the far room. */
    write_file(PATH, HALL PASSAGE ROOM(2000, 0, 0, 2100, 100, 128));
    driver_expect((BnVec3){264, 120, 0}, colour_of(BN_FILL_OPEN));
    driver_expect_widget("Route for *");
    ck_assert(!g_file_test(PATH ".bak", G_FILE_TEST_EXISTS));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("ui");
    TCase *tests = add_window_case(suite, "live");
    tcase_add_test(tests, the_fill_follows_a_drag_in_another_tool);
    tcase_add_test(tests, new_settings_and_changed_profiles_are_followed);
    tcase_add_test(tests, a_model_that_appears_or_changes_is_followed);
    tcase_add_test(tests, navigation_is_switched_on_and_a_plugins_prop_is_measured);
    tcase_add_test(tests, a_compact_window_follows_saves_and_edits_nothing);
    return suite;
}
