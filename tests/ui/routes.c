/* Tests the Route page, promises and the drawn route, in the real window. */
#include "tests/ui/scene.h"
#include "ui/overlay/swatches.h"
#include "ui/overlay/traffic.h"

#define RIBBON rgb_of(bn_gait_swatch(BN_WALKED))
#define ISLAND ENTITY("func_room", BOX(512, 0, 0, 768, 256, 128, "air"))

START_TEST(a_route_is_drawn_and_follows_a_dragged_end) {
    BnVec3 north = {64, 220, 0}, on_way_north = {64, 170, 0};
    open_scene(TWO_ROOMS);
    test_route(WEST, EAST);
    driver_expect(IN_PASSAGE, RIBBON);
    driver_expect_widget("Length 6??, cost 6??");
    driver_expect_widget("Narrowest gap: 48");
    driver_hold_drag(EAST, north);
    driver_expect(on_way_north, RIBBON);
    driver_expect_gone(IN_PASSAGE, RIBBON);
    driver_drop();
    driver_press("Clear");
    driver_expect_gone(on_way_north, RIBBON);
}
END_TEST

START_TEST(a_blocker_is_drawn_and_explained) {
    open_scene(TWO_ROOMS);
    screen_tap("2");
    test_route(WEST, EAST);
    driver_expect_widget("gap is 48 wide, large needs 64");
    driver_expect((BnVec3){160, 120, 0}, RIBBON);
    driver_expect_gone((BnVec3){600, 120, 0}, RIBBON);
    driver_press("Edit the agent");
    driver_fill("Width", "48");
    driver_expect((BnVec3){600, 120, 0}, RIBBON);
    driver_press("Revert");
}
END_TEST

START_TEST(a_route_follows_an_edit) {
    open_scene(TWO_ROOMS ENTITY("func_detail", BOX(320, 96, 40, 448, 144, 64, "beam")));
    test_route(WEST, EAST);
    driver_expect_widget("Crawl for 1??");
    driver_expect_widget("Lowest ceiling: 40");
    driver_select("beam");
    screen_tap("Delete");
    driver_expect_widget("Lowest ceiling: 128");
    driver_expect_no_widget("Crawl for *");
    driver_expect_saved(TWO_ROOMS);
}
END_TEST

START_TEST(a_route_stays_when_the_map_gets_another_name) {
    open_scene(TWO_ROOMS);
    test_route(WEST, EAST);
    driver_expect_widget("Narrowest gap: 48");
    screen_tap("Control_L+Shift_L+s");
    WAIT_UNTIL(screen_focus("Save the Map"), "nothing asks where to save");
    driver_expect_widget("Name");
    screen_tap("Control_L+a");
    screen_type("copy.map");
    driver_press("Save");
    WAIT_UNTIL(screen_focus("copy.map"), "the map keeps its name");
    driver_press("Swap");
    screen_tap("2");
    driver_expect_widget("gap is 48 wide, large needs 64");
}
END_TEST

START_TEST(every_agent_and_the_largest_body_are_tried) {
    open_scene(TWO_ROOMS);
    test_route(WEST, EAST);
    driver_press("All agents");
    driver_expect_widget("gap is 48 wide, large needs 64");
    driver_expect((BnVec3){600, 120, 0}, rgb_of(bn_agent_swatch(2)));
    driver_press("Largest body");
    driver_expect_widget("48 wide");
    driver_expect_widget("128 tall");
}
END_TEST

START_TEST(a_promise_is_saved_and_shows_its_route) {
    open_scene(TWO_ROOMS);
    screen_tap("2");
    test_route(WEST, EAST);
    driver_press("Promise that it can");
    driver_expect_saved("*" KEY("classname", "nav_promise") "*" KEY("agent", "large")
                            KEY("expect", "can") "*" KEY("classname", "nav_end") "*");
    driver_expect_widget("1 problem");
    driver_press("Cannot get there"); /* in the inspector */
    driver_expect_no_widget("1 problem");
    driver_press("Clear");
    screen_tap("1");
    driver_press("Route");
    driver_expect_widget("Promises kept: 1 of 1");
    driver_press("large cannot get from *");
    driver_press("Route");
    driver_expect_widget("No route for large");
    driver_expect_saved("*" KEY("expect", "cannot") "*");
}
END_TEST

/* The goal takes the place of the end, which is beyond a gap that is too narrow. */
START_TEST(a_promise_is_given_a_goal_in_the_inspector) {
    open_scene(TWO_ROOMS POINT("item_cells", "64 200 24", ""));
    screen_tap("2");
    test_route(WEST, EAST);
    driver_press("Promise that it can");
    driver_expect_widget("1 problem");
    driver_fill("Goal", "item_cells");
    driver_expect_no_widget("1 problem");
    driver_expect_saved("*" KEY("goal", "item_cells") "*");
}
END_TEST

START_TEST(a_promise_of_cost_leaves_a_margin) {
    open_scene(TWO_ROOMS);
    test_route(WEST, EAST);
    driver_expect_widget("Length 6??, cost 6??");
    driver_press("Promise the cost");
    driver_expect_saved("*" KEY("max_cost", "70?") "*");
}
END_TEST

START_TEST(a_placed_link_goes_one_way_or_two) {
    open_scene(HALL ISLAND);
    test_route(WEST, EAST);
    driver_expect_widget("nothing joins the two places");
    driver_press("Add a one-way link");
    driver_expect_widget("Placed link, 6?? across");
    driver_press("Swap");
    driver_expect_widget("No route for human");
    driver_press("Add a two-way link");
    driver_expect_widget("Route for human");
    driver_expect_saved("*" KEY("two_way", "0") "*" KEY("two_way", "1") "*");
}
END_TEST

/* The passage takes one body at a time, so they queue before it. */
START_TEST(a_crowd_gets_through_and_leaves_its_traffic) {
    BnVec3 in_corner = {32, 224, 0}, beside_route = {384, 104, 0};
    open_scene(TWO_ROOMS);
    test_route(WEST, EAST);
    driver_fill("Bodies in the crowd", "12");
    driver_press("Release");
    driver_expect_widget("12 of 12 arrived in *s");
    driver_expect(beside_route, rgb_of(bn_traffic_swatch(1))); /* 12 bodies take 32 / 240 s each */
    driver_expect(in_corner, colour_of(BN_FILL_OPEN));
    driver_press("Remove");
    driver_expect(beside_route, colour_of(BN_FILL_OPEN));
    screen_tap("2");
    driver_press("Release");
    driver_expect_widget("0 of 12 *, and 12 cannot get there");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("ui");
    TCase *tests = add_window_case(suite, "routes");
    tcase_add_test(tests, a_route_is_drawn_and_follows_a_dragged_end);
    tcase_add_test(tests, a_blocker_is_drawn_and_explained);
    tcase_add_test(tests, a_route_follows_an_edit);
    tcase_add_test(tests, a_route_stays_when_the_map_gets_another_name);
    tcase_add_test(tests, every_agent_and_the_largest_body_are_tried);
    tcase_add_test(tests, a_promise_is_saved_and_shows_its_route);
    tcase_add_test(tests, a_promise_is_given_a_goal_in_the_inspector);
    tcase_add_test(tests, a_promise_of_cost_leaves_a_margin);
    tcase_add_test(tests, a_placed_link_goes_one_way_or_two);
    tcase_add_test(tests, a_crowd_gets_through_and_leaves_its_traffic);
    return suite;
}
