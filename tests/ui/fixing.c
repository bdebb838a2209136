/* Tests finding a problem in a map, fixing it and undoing the fix, in the real window. */
#include "tests/ui/scene.h"

#define ROOM_WITH(keys)                                                                            \
    WORLD(KEY("_world", "solid"))                                                                  \
    ENTITY("func_room",                                                                            \
           keys BOX(0, 0, 0, 256, 256, 128, "air") BOX(256, 0, 0, 512, 256, 128, "air"))

#define BEAM ENTITY("func_detail", BOX(0, 120, 40, 256, 136, 48, "wood"))

#define CRATES_WITH(first, second)                                                                 \
    HALL PROP("64 64 0", "crate.obj", first) PROP("192 64 0", "crate.obj", second)                 \
        PROP("128 192 0", "box.obj", "")
#define OBSTACLE KEY("nav_role", "obstacle")

/* A floor with no walls, so the map leaks. */
#define PLATFORM                                                                                   \
    WORLD(BOX(0, 0, -16, 256, 256, 0, "stone")) ENTITY("light", KEY("origin", "32 32 24"))

static guint32 shade(int index) {
    return rgb_of(bn_scale_swatch(index, NULL));
}

START_TEST(a_rooms_cost_is_set_from_one_brush_and_read_from_another) {
    BnVec3 west = {128, 128, 0}, east = {384, 128, 0};
    open_scene(ROOM_WITH(""));
    colour_by(BN_COLOUR_BY_TRAVEL_COST);
    driver_expect(east, shade(3));
    driver_click(west);
    driver_fill("Travel cost", "8");
    driver_expect_saved(ROOM_WITH(KEY("travel_cost", "8")));
    screen_tap("Escape");
    driver_expect(east, shade(6));
    driver_click(east);
    driver_expect_text("Travel cost", "8");
    screen_tap("Control_L+z");
    driver_expect_saved(ROOM_WITH(""));
    screen_tap("Escape");
    put_pointer_away();
    driver_expect(west, shade(3));
}
END_TEST

START_TEST(props_are_marked_from_their_warning) {
    BnVec3 under_second = {214, 64, 0};
    write_file("crate.obj", "v -32 0 -16\nv 32 0 16\nv 32 16 16\nf 1 2 3\n"); /* hides no floor */
    open_scene(CRATES_WITH("", ""));
    driver_expect(under_second, colour_of(BN_FILL_OPEN));
    driver_press("Problems");
    driver_press("Props with no role");
    screen_tap("Home");
    driver_press("Role of crate.obj (2)");
    driver_press("Solid. Its top is not ground.");
    driver_expect_widget("* through 1 prop *");
    driver_expect_saved(CRATES_WITH(OBSTACLE, OBSTACLE));
    driver_expect_gone(under_second, colour_of(BN_FILL_OPEN));
    screen_tap("Control_L+z");
    driver_expect_widget("* through 3 props *");
    driver_expect_saved(CRATES_WITH("", ""));
    driver_expect(under_second, colour_of(BN_FILL_OPEN));

    driver_press("crate.obj (2)");
    driver_expect_widget("2 × prop_model");
    driver_press("Role of Line 16: at 64 64 0");
    driver_press("Solid. Its top is not ground.");
    driver_expect_widget("* through 2 props *");
    driver_expect_saved(CRATES_WITH(OBSTACLE, ""));
}
END_TEST

START_TEST(a_raised_beam_opens_the_strip_under_it) {
    BnVec3 strip = {128, 128, 0};
    open_scene(HALL BEAM);
    driver_click((BnVec3){128, 128, 48});
    driver_expect_widget("Navigation role");
    driver_use_view(BN_VIEW_ORBIT); /* to see under it */
    put_pointer_away();
    driver_expect(strip, colour_of(BN_FILL_CROUCH));
    screen_tap("Alt_L+Up");
    driver_expect(strip, colour_of(BN_FILL_OPEN));
    driver_expect_saved("*( 0 0 56 )*( 0 0 64 )*");
    screen_tap("Control_L+z");
    driver_expect(strip, colour_of(BN_FILL_CROUCH));
    driver_expect_saved(HALL BEAM);
}
END_TEST

START_TEST(a_cost_volume_takes_in_the_air_over_a_floor) {
    BnVec3 floor = {192, 192, 0};
    open_scene(WORLD(BOX(0, 0, -16, 256, 256, 0, "stone")));
    colour_by(BN_COLOUR_BY_TRAVEL_COST);
    driver_click(floor);
    driver_press("Make cost volume");
    driver_expect_text("Travel cost", "2");
    driver_expect_saved("*" KEY("classname", "func_room") "*" KEY("travel_cost", "2") "*");
    screen_tap("Control_L+Shift_L+a");
    driver_expect(floor, shade(4));
    screen_tap("Control_L+z");
    driver_expect_saved(WORLD(BOX(0, 0, -16, 256, 256, 0, "stone")));
}
END_TEST

START_TEST(a_leak_draws_its_trail_and_selects_its_entity) {
    open_scene(PLATFORM);
    driver_use_view(BN_VIEW_ORBIT); /* it goes straight up */
    BnRect trail;
    WAIT_UNTIL((screen_capture(), trail = screen_bounds_of(0xff28c8), trail.high.x > trail.low.x),
               "no trail is drawn");
    driver_press("Problems");
    driver_press("the map leaks*");
    driver_expect_text("origin", "32 32 24");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("ui");
    TCase *tests = add_window_case(suite, "fixing");
    tcase_add_test(tests, a_rooms_cost_is_set_from_one_brush_and_read_from_another);
    tcase_add_test(tests, props_are_marked_from_their_warning);
    tcase_add_test(tests, a_raised_beam_opens_the_strip_under_it);
    tcase_add_test(tests, a_cost_volume_takes_in_the_air_over_a_floor);
    tcase_add_test(tests, a_leak_draws_its_trail_and_selects_its_entity);
    return suite;
}
