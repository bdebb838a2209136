/* Routes into water, through it and out of it. */
#include "tests/route/route_checks.h"

#define WATER LIQUID(BN_LIQUID_WATER)

/* From y 128 to 384, with its bottom at -300 and its surface `brim` below the floor. */
static Stage pool_new(int placement, double brim) {
    Stage stage = hall_new(placement);
    add_across(&stage, ROOM, 128, 384, -300, 0);
    add_across(&stage, WATER, 128, 384, -300, -brim);
    return stage;
}

START_TEST(a_swimmer_walks_in_and_counts_level_distance) {
    g_auto(Stage) s = hall_new(_i);
    add_across(&s, WATER, 128, 384, 0, 200);
    add_ramp(&s, DETAIL, (BnRect){{0, 192}, {192, 256}}, -8, 0, 40);
    add_ramp(&s, DETAIL, (BnRect){{0, 256}, {192, 320}}, -8, 40, 0);
    g_autoptr(BnRoute) route = route_on(&s, swimming(walker()), SOUTH, NORTH);
    ck_assert_str_eq(moves_of(route), "walk");
    assert_cheapest(route, 128 + 256 * 4);
    ck_assert_double_eq_tol(route->length, 384, 1);
}
END_TEST

START_TEST(a_liquid_that_it_survives_is_as_water) {
    g_auto(Stage) s = hall_new(PLACEMENT);
    add_across(&s, LIQUID(PAST ? BN_LIQUID_LAVA : BN_LIQUID_SLIME), 128, 384, 0, 200);
    BnProfile profile = swimming(walker());
    assert_moves(&s, profile, SOUTH, NORTH, "blocked");
    profile.survives = BN_LIQUID_SLIME;
    g_autoptr(BnRouter) router = router_on(&s, profile);
    g_autoptr(BnRoute) route =
        bn_router_route(router, stage_to_world(&s, SOUTH), stage_to_world(&s, NORTH), NULL);
    ck_assert_str_eq(moves_of(route), PAST ? "blocked" : "walk");
    if (!PAST) assert_cheapest(route, 128 + 256 * 4);
}
END_TEST

START_TEST(a_bottom_too_steep_to_be_ground_is_swum_over) {
    g_auto(Stage) s = pool_new(_i, 8);
    add_ramp(&s, DETAIL, (BnRect){{0, 128}, {192, 256}}, -308, -100, -300);
    add_ramp(&s, DETAIL, (BnRect){{0, 256}, {192, 384}}, -308, -300, -100);
    assert_moves(&s, swimming(walker()), SOUTH, NORTH, "drop climb_out");
}
END_TEST

START_TEST(a_submerged_wall_is_swum_over_with_the_air_above) {
    g_auto(Stage) s = pool_new(_i, 8);
    add_across(&s, OBSTACLE, 224, 288, -300, -48);
    assert_moves(&s, swimming(walker()), SOUTH, NORTH, "drop climb_out");
}
END_TEST

START_TEST(a_swimmer_dives_under_a_submerged_roof) {
    g_auto(Stage) s = pool_new(_i, 8);
    add_across(&s, DETAIL, 192, 288, -200, -180);
    add_across(&s, DETAIL, 256, 288, -180, 400);
    assert_moves(&s, swimming(walker()), SOUTH, NORTH, "drop climb_out");
}
END_TEST

/* A slab from wall to wall, open only at its north end: the way turns in the middle of that edge.
 */
START_TEST(a_swimmer_doubles_back_over_a_slab) {
    g_auto(Stage) s = pool_new(_i, 8);
    add_across(&s, DETAIL, 128, 288, -160, -140);
    g_autoptr(BnRoute) route =
        route_on(&s, swimming(walker()), (BnVec3){96, 200, -300}, (BnVec3){96, 200, -140});
    assert_cheapest(route, 2 * 88 * 4);
}
END_TEST

START_TEST(a_swimmer_passes_between_submerged_shelves) {
    g_auto(Stage) s = pool_new(PLACEMENT, 8);
    add_across(&s, DETAIL, 224, 288, -300, -200);
    add_across(&s, DETAIL, 224, 288, PAST ? -144.5 : -144, 400);
    assert_moves(&s, swimming(walker()), SOUTH, NORTH, PAST ? "blocked" : "drop climb_out");
}
END_TEST

START_TEST(a_swimmer_needs_room_to_rise_between_two_walls) {
    g_auto(Stage) s = pool_new(PLACEMENT, 8);
    add_across(&s, DETAIL, 208, 224, -200, 400);
    add_across(&s, DETAIL, PAST ? 255 : 256, 288, -300, -100);
    assert_moves(&s, swimming(walker()), SOUTH, NORTH, PAST ? "blocked" : "drop climb_out");
}
END_TEST

START_TEST(a_wall_on_a_sill_does_not_hold_back_a_diver) {
    g_auto(Stage) s = pool_new(_i, 8);
    add_across(&s, DETAIL, 224, 288, -200, -100);
    add_across(&s, DETAIL, 232, 288, -100, 400);
    assert_moves(&s, swimming(walker()), SOUTH, NORTH, "drop climb_out");
}
END_TEST

START_TEST(a_body_on_foot_keeps_clear_of_a_crate_under_water) {
    g_auto(Stage) s = hall_new(_i);
    add_box(&s, WATER, 0, 128, 0, 96, 384, 40);
    add_box(&s, DETAIL, 0, 200, 0, 90, 312, 24);
    /* Round the crate's side at x = 90 + 16, and never in the costly water. */
    g_autoptr(BnRoute) route = route_on(&s, swimming(walker()), SOUTH, NORTH);
    ck_assert_str_eq(moves_of(route), "walk");
    ck_assert_double_gt(route->length, 2 * hypot(10, 136) + 112 - 0.1);
}
END_TEST

START_TEST(a_flooded_slot_must_be_as_wide_as_the_body) {
    g_auto(Stage) s = pool_new(PLACEMENT, 8);
    add_box(&s, OBSTACLE, 0, 224, -300, 80, 288, 400);
    add_box(&s, OBSTACLE, PAST ? 111.5 : 112, 224, -300, 192, 288, 400);
    assert_moves(&s, swimming(walker()), SOUTH, NORTH, PAST ? "blocked" : "drop climb_out");
}
END_TEST

START_TEST(climb_out_is_inclusive) {
    g_auto(Stage) s = pool_new(PLACEMENT, PAST ? 16.1 : 16);
    assert_moves(&s, swimming(walker()), SOUTH, NORTH, PAST ? "blocked" : "drop climb_out");
}
END_TEST

START_TEST(a_drop_into_water_is_measured_to_the_surface) {
    g_auto(Stage) s = pool_new(PLACEMENT, PAST ? 128.1 : 128);
    BnVec3 bottom = {96, 256, -300};
    assert_moves(&s, swimming(walker()), SOUTH, bottom, PAST ? "blocked" : "drop");
    assert_moves(&s, jumping(walker()), SOUTH, bottom, "blocked");
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("swim");
    ADD_PLACED(tests, a_swimmer_walks_in_and_counts_level_distance);
    ADD_AT_AND_PAST(tests, a_liquid_that_it_survives_is_as_water);
    ADD_PLACED(tests, a_bottom_too_steep_to_be_ground_is_swum_over);
    ADD_PLACED(tests, a_submerged_wall_is_swum_over_with_the_air_above);
    ADD_PLACED(tests, a_swimmer_dives_under_a_submerged_roof);
    ADD_AT_AND_PAST(tests, a_swimmer_passes_between_submerged_shelves);
    ADD_AT_AND_PAST(tests, a_swimmer_needs_room_to_rise_between_two_walls);
    ADD_PLACED(tests, a_wall_on_a_sill_does_not_hold_back_a_diver);
    ADD_PLACED(tests, a_body_on_foot_keeps_clear_of_a_crate_under_water);
    ADD_AT_AND_PAST(tests, a_flooded_slot_must_be_as_wide_as_the_body);
    ADD_AT_AND_PAST(tests, climb_out_is_inclusive);
    ADD_AT_AND_PAST(tests, a_drop_into_water_is_measured_to_the_surface);
    ADD_PLACED(tests, a_swimmer_doubles_back_over_a_slab);
    return suite_of(tests);
}
