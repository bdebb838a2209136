/* Tests the list of problems, the notice of a save, and placing a start, in the real window. */
#include "tests/ui/scene.h"
#include "ui/overlay/swatches.h"

#define START POINT("info_player_start", "64 200 24", "")
#define EXIT ENTITY("trigger_changelevel", BOX(736, 96, 0, 768, 144, 64, "trigger"))
#define LOOT POINT("item_health", "704 200 0", "") POINT("item_cells", "600 40 0", "")
#define UNMARKED PROP("200 40 0", "crate.obj", "")
#define ODD_CLASS ENTITY("func_oddity", BOX(0, 0, 0, 16, 16, 16, "stone"))

/* It leaves 24 of the passage's 48, which is too narrow. */
#define PLUG SOLID(320, 96, 0, 448, 120, 128)

#define CAN_CROSS                                                                                  \
    POINT("nav_promise", "64 64 0", KEY("agent", "human") KEY("target", "far"))                    \
    POINT("nav_end", "704 64 0", KEY("targetname", "far"))

#define ON_RING(x, y, z) ((BnVec3){(x) + 6 * pixel_size(), y, z})

static double pixel_size(void) {
    return 100 / (driver_pixel_of((BnVec3){100, 0, 0}).x - driver_pixel_of((BnVec3){0}).x);
}

static void open_beside_another_editor(const char *map_text) {
    write_file(PATH, map_text);
    driver_open(PATH, (const char *[]){"--compact", NULL});
    driver_use_view(BN_VIEW_TOP);
    driver_expect_widget("* × *");
}

static void expect_above(const char *upper, const char *lower) {
    ck_assert_double_lt(driver_bounds_of(upper).low.y, driver_bounds_of(lower).low.y);
}

START_TEST(every_kind_of_problem_is_in_one_list_and_counted_in_any_tool) {
    open_scene(TWO_ROOMS START EXIT UNMARKED CAN_CROSS ODD_CLASS PLUG);
    BnVec3 mark = ON_RING(200, 40, 0);
    driver_expect(mark, rgb_of(BN_SWATCH_TIGHT));
    driver_press("Edit");
    driver_expect_no_widget("Problems");
    driver_expect_gone(mark, rgb_of(BN_SWATCH_TIGHT));
    driver_press("? problems");
    expect_above("The level cannot be finished", "Broken promise");
    expect_above("Broken promise", "Props with no role");
    expect_above("Props with no role", "Notes (*)");
    driver_expect_no_widget("Unknown class");
    driver_press("Notes (*)");
    driver_expect_widget("Unknown class");
    driver_press("Broken promise");
    driver_press("Route");
    driver_expect_widget("No route for human");
}
END_TEST

/* The upper room hides the lower one from above. */
START_TEST(a_click_reveals_a_problem_and_home_shows_the_level_again) {
    BnVec3 far = {2064, 128, 0}, upstairs = {32, 200, 400};
    open_scene(HALL ROOM(0, 0, 400, 256, 256, 440) ROOM(2000, 0, 0, 2128, 256, 40)
                   PROP("128 128 0", "crate.obj", ""));
    driver_expect(far, colour_of(BN_FILL_CROUCH));
    driver_expect(upstairs, colour_of(BN_FILL_CROUCH));
    driver_press("1 problem");
    driver_press("Props with no role");
    driver_expect_text("origin", "128 128 0");
    driver_expect_gone(far, colour_of(BN_FILL_CROUCH));
    screen_tap("Home");
    driver_expect(far, colour_of(BN_FILL_CROUCH));
    driver_expect(upstairs, colour_of(BN_FILL_CROUCH));
}
END_TEST

START_TEST(a_blockout_without_an_exit_is_not_marked) {
    open_scene(HALL START);
    driver_press("1 problem");
    driver_expect_widget("No exit yet");
    driver_expect_gone((BnVec3){64 + 15 * pixel_size(), 200, 0}, rgb_of(BN_SWATCH_BLOCKED));
}
END_TEST

START_TEST(a_missing_target_is_listed_once) {
    open_scene(TWO_ROOMS START EXIT ENTITY(
        "trigger_teleport", KEY("target", "nowhere") BOX(704, 192, 0, 768, 256, 96, "trigger")));
    driver_press("Play");
    driver_expect_widget("Walkthrough *");
    driver_press("1 problem");
    driver_expect_widget("Target not found");
}
END_TEST

START_TEST(each_save_says_what_it_lost_or_gained) {
    open_beside_another_editor(TWO_ROOMS START EXIT LOOT);
    driver_expect_widget("No problems");
    driver_expect_no_widget("*last save*");
    write_file(PATH, TWO_ROOMS START EXIT LOOT PLUG);
    driver_expect_widget("Lost 1 exit, 2 items* and ?,??? square units of ground");
    driver_expect(EAST, rgb_of(BN_SWATCH_UNREACHED));
    driver_press("The level can no longer be finished");
    driver_expect_widget("No longer reaches item_cells");
    driver_expect_widget("gap is 24 wide, human needs 32");

    write_file(PATH, TWO_ROOMS START EXIT LOOT);
    driver_expect_widget("Gained 1 exit, 2 items*");
    driver_press("Ground");
    driver_expect_widget("The level can now be finished");
    driver_press("Dismiss what the save changed");
    driver_expect_no_widget("The level can now be finished");
    write_file(PATH, TWO_ROOMS START EXIT LOOT POINT("light", "64 64 64", ""));
    driver_expect_widget("The last save changed nothing for the player");
    write_file(PATH, TWO_ROOMS EXIT LOOT);
    driver_expect_widget("The last save removed the player’s start");
}
END_TEST

/* The monster makes it a level for single play too. */
START_TEST(what_a_deathmatch_start_still_reaches_is_lost_in_single_play) {
#define BOTH_MODES                                                                                 \
    TWO_ROOMS START EXIT LOOT POINT("info_player_deathmatch", "600 200 24", "")                    \
        POINT("monster_army", "200 200 24", "")
    open_beside_another_editor(BOTH_MODES);
    driver_expect_widget("No problems");
    write_file(PATH, BOTH_MODES PLUG);
    driver_expect_widget("Lost 1 exit, 2 items*");
}
END_TEST

START_TEST(the_full_window_tells_of_another_editors_saves_but_not_of_its_own) {
    open_scene(TWO_ROOMS START EXIT LOOT);
    driver_expect_widget("No problems");
    write_file(PATH, TWO_ROOMS START EXIT LOOT PLUG);
    driver_expect_widget("Lost 1 exit, 2 items*");
    driver_select("item_cells");
    screen_tap("Delete");
    driver_expect_no_widget("Lost 1 exit, 2 items*");
    driver_expect_saved("*item_health\"\n\"origin\" \"704 200 0\"\n}\n" PLUG);
    driver_press("Changes");
    driver_expect_widget("Nothing has been edited *");
    driver_expect_no_widget("*last save*");
}
END_TEST

/* The body is 32 wide and keeps 1 more from the wall, and its origin is 24 over its feet. */
START_TEST(a_clicked_start_is_placed_clear_of_the_wall) {
    open_scene(TWO_ROOMS EXIT);
    driver_expect_widget("Not played");
    driver_press("Place Start");
    driver_click((BnVec3){8, 128, 0});
    driver_expect_widget("No problems");
    driver_expect_no_widget("Place Start");
    driver_expect_saved("*" KEY("classname", "info_player_start") KEY("origin", "17 12? 24") "*");
    screen_tap("Control_L+z");
    driver_expect_widget("Place Start");
    driver_expect_saved(TWO_ROOMS EXIT);
}
END_TEST

START_TEST(a_map_that_is_only_shown_is_played_from_a_clicked_point) {
    open_beside_another_editor(TWO_ROOMS EXIT PLUG ROOM(0, 400, 0, 256, 512, 16));
    driver_press("Place Start");
    driver_click((BnVec3){128, 456, 0});
    driver_expect_widget("The player has no room to stand there.*");
    driver_click(WEST);
    driver_press("Play");
    driver_expect_widget("In single play it cannot be finished.*");
    driver_press("Move Start");
    driver_click((BnVec3){600, 200, 0});
    driver_expect_widget("In single play it can be finished.*");
    driver_expect(WEST, rgb_of(BN_SWATCH_UNREACHED));
    assert_file(PATH, TWO_ROOMS EXIT PLUG ROOM(0, 400, 0, 256, 512, 16));
    write_file(PATH, TWO_ROOMS EXIT PLUG START);
    driver_expect_widget("In single play it cannot be finished.*");
    driver_expect_no_widget("Move Start");
}
END_TEST

START_TEST(no_page_widens_the_panel) {
    static const char *const pages[] = {"Route", "Play", "Problems", "Changes", "Edit the agent"};
    open_scene(TWO_ROOMS START EXIT LOOT UNMARKED CAN_CROSS PLUG);
    driver_expect_widget("? problems");
    BnRect view = driver_bounds_of("Level");
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        driver_press(pages[i]);
        driver_expect_no_widget("Colour the ground");
        ck_assert_double_eq(driver_bounds_of("Level").high.x, view.high.x);
    }
    driver_press("Movement");
    driver_expect_widget("Jump pads");
    ck_assert_double_eq(driver_bounds_of("Level").high.x, view.high.x);
    driver_press("Back");
    driver_expect_widget("Nothing has been edited *");
    driver_press("Who walks the level");
    driver_press("large");
    driver_press("Ground");
    driver_expect_widget("64 × 88");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("ui");
    TCase *tests = add_window_case(suite, "list");
    tcase_add_test(tests, every_kind_of_problem_is_in_one_list_and_counted_in_any_tool);
    tcase_add_test(tests, a_click_reveals_a_problem_and_home_shows_the_level_again);
    tcase_add_test(tests, a_blockout_without_an_exit_is_not_marked);
    tcase_add_test(tests, a_missing_target_is_listed_once);
    tcase_add_test(tests, no_page_widens_the_panel);
    tests = add_window_case(suite, "saves");
    tcase_add_test(tests, each_save_says_what_it_lost_or_gained);
    tcase_add_test(tests, the_full_window_tells_of_another_editors_saves_but_not_of_its_own);
    tcase_add_test(tests, what_a_deathmatch_start_still_reaches_is_lost_in_single_play);
    tests = add_window_case(suite, "start");
    tcase_add_test(tests, a_clicked_start_is_placed_clear_of_the_wall);
    tcase_add_test(tests, a_map_that_is_only_shown_is_played_from_a_clicked_point);
    return suite;
}
