/* Where a route's ends are put, and the reason when there is no route. */
#include "tests/route/route_checks.h"

static BnVec3 start_of(Stage *stage, BnVec3 from) {
    g_autoptr(BnRoute) route = route_on(stage, walker(), from, NORTH);
    ck_assert(route->found);
    return stage_from_world(stage, route->points[0].at);
}

START_TEST(an_end_is_on_the_highest_ground_within_a_step_above) {
    g_auto(Stage) s = hall_new(_i);
    add_across(&s, PLATFORM, 0, 128, 12, 16);
    assert_near(start_of(&s, (BnVec3){96, 64, 300}).z, 16);
    assert_near(start_of(&s, (BnVec3){96, 64, -2}).z, 16);
    assert_near(start_of(&s, (BnVec3){96, 64, -3}).z, 0);
    assert_blocked(&s, walker(), ((BnVec3){96, 64, -19}), NORTH, "no-ground", 0, 0);
    assert_blocked(&s, walker(), SOUTH, ((BnVec3){-100, 448, 0}), "no-ground", 0, 0);
}
END_TEST

START_TEST(an_end_near_a_wall_is_moved_clear) {
    g_auto(Stage) s = hall_new(_i);
    BnVec3 start = start_of(&s, (BnVec3){2, 3, 0});
    ck_assert_double_eq_tol(start.x, 16, 0.11);
    ck_assert_double_eq_tol(start.y, 16, 0.11);
}
END_TEST

START_TEST(an_end_is_not_moved_through_a_solid) {
    g_auto(Stage) s = hall_new(_i);
    add_box(&s, OBSTACLE, 10, 0, 0, 11, 512, 400);
    assert_moves(&s, walker(), ((BnVec3){8, 64, 0}), NORTH, "blocked");
    assert_moves(&s, walker(), NORTH, ((BnVec3){8, 64, 0}), "blocked");
}
END_TEST

START_TEST(an_end_is_moved_by_at_most_a_width) {
    g_auto(Stage) s = hall_new(_i);
    /* The body gets to 12.49 from the mouth of this slot. */
    add_box(&s, ROOM, 86, -100, 0, 106, 0, 400);
    assert_moves(&s, walker(), ((BnVec3){96, -15, 0}), NORTH, "walk");
    assert_moves(&s, walker(), ((BnVec3){96, -21, 0}), NORTH, "blocked");
}
END_TEST

START_TEST(rooms_that_nothing_joins_are_apart) {
    g_auto(Stage) s = hall_new(_i);
    add_across(&s, OBSTACLE, 256, 256.5, 0, 400);
    assert_blocked(&s, jumping(walker()), SOUTH, NORTH, "apart", 0, 0);
}
END_TEST

START_TEST(headroom_is_inclusive) {
    g_auto(Stage) s = hall_new(PLACEMENT);
    add_across(&s, OBSTACLE, 192, 320, PAST ? 31.9 : 32, 400);
    if (PAST)
        assert_blocked(&s, crouching(walker()), SOUTH, NORTH, "low", 31.9, 32);
    else
        assert_cost(&s, crouching(walker()), SOUTH, NORTH, 256 + 128 * 3);
}
END_TEST

START_TEST(a_step_is_inclusive_up_and_down) {
    g_auto(Stage) s = hall_new(PLACEMENT);
    BnVec3 top = {96, 448, PAST ? 18.1 : 18};
    add_across(&s, DETAIL, 256, 512, 0, top.z);
    if (PAST) {
        assert_blocked(&s, walker(), SOUTH, top, "step", 18.1, 18);
        assert_blocked(&s, walker(), top, SOUTH, "step", 18.1, 18);
    } else {
        assert_cost(&s, walker(), SOUTH, top, 384);
        assert_cost(&s, walker(), top, SOUTH, 384);
    }
}
END_TEST

START_TEST(a_slope_is_inclusive) {
    g_auto(Stage) s = hall_new(PLACEMENT);
    BnVec3 top = {96, 448, 128 * tan(bn_radians(PAST ? 35.1 : 35))};
    add_ramp(&s, DETAIL, (BnRect){{0, 192}, {192, 320}}, -8, 0, top.z);
    add_across(&s, DETAIL, 320, 512, 0, top.z);
    if (PAST)
        assert_blocked(&s, walker(), SOUTH, top, "steep", 35.1, 35);
    else
        assert_cost(&s, walker(), SOUTH, top, 256 + hypot(128, top.z));
}
END_TEST

START_TEST(wading_depth_is_inclusive) {
    g_auto(Stage) s = hall_new(PLACEMENT);
    add_across(&s, LIQUID(BN_LIQUID_WATER), 192, 320, 0, PAST ? 28.1 : 28);
    if (PAST)
        assert_blocked(&s, walker(), SOUTH, NORTH, "deep", 28.1, 28);
    else
        assert_cost(&s, walker(), SOUTH, NORTH, 256 + 128 * 2);
}
END_TEST

START_TEST(slime_stops_even_a_swimmer) {
    g_auto(Stage) s = hall_new(_i);
    add_across(&s, LIQUID(BN_LIQUID_SLIME), 192, 320, 0, 100);
    assert_blocked(&s, swimming(walker()), SOUTH, NORTH, "hazard", 0, 0);
}
END_TEST

START_TEST(the_way_leads_up_to_the_blocker) {
    g_auto(Stage) s = hall_new(_i);
    add_door(&s, 24);
    g_autoptr(BnRoute) route = route_on(&s, walker(), SOUTH, NORTH);
    const BnBlocker *blocker = &route->blocker;
    assert_blocker(*blocker, "narrow", 24, 32);
    assert_near(bn_distance2(bn_xy(blocker->gap[0]), bn_xy(blocker->gap[1])), 24);
    ck_assert_double_eq_tol(stage_from_world(&s, blocker->at).x, 96, 12.1);
    ck_assert_double_eq_tol(stage_from_world(&s, blocker->at).y, 256, 8.1);
    ck_assert_int_ge(route->n_points, 2);
    ck_assert_double_eq_tol(stage_from_world(&s, route->points[route->n_points - 1].at).y, 240, 24);
}
END_TEST

/* The pocket is just behind a thin wall, but its way in is at the far end of that. */
START_TEST(the_way_ends_on_the_blockers_side_of_a_wall) {
    g_auto(Stage) s = hall_new(_i);
    add_box(&s, OBSTACLE, 80, 128, 0, 82, 512, 400);
    add_box(&s, OBSTACLE, 0, 300, 0, 56, 500, 400);
    add_box(&s, ROOM, 0, 512, 0, 80, 640, 400);
    g_autoptr(BnRoute) route = route_on(&s, walker(), NORTH, (BnVec3){40, 600, 0});
    assert_blocker(route->blocker, "narrow", 24, 32);
    assert_near(stage_from_world(&s, route->blocker.at).y, 300);
    BnVec3 end = stage_from_world(&s, route->points[route->n_points - 1].at);
    ck_assert_double_lt(end.x, 80);
    ck_assert_double_eq_tol(end.y, 284, 8);
}
END_TEST

enum { DOOR_ID = 7 };

/* In the first placement only. */
static BnRoute *route_with_closed_door(Stage *stage, BnBox door) {
    BnPlane planes[6];
    bn_box_planes(door, planes);
    add_planes(stage, PLATFORM, planes, 6);
    BnFixtureShape shape = {.planes = planes, .n_planes = 6};
    bn_scene_add_fixture(stage->scene, &(BnFixture){DOOR_ID, BN_FIXTURE_DOOR, "", "",
                                                    .shapes = &shape, .n_shapes = 1});
    g_autoptr(BnSwitches) switches = bn_switches_new();
    bn_switches_set(switches, (BnSwitch){DOOR_ID, .is_closed = true});
    g_autoptr(BnRouter) open = router_on(stage, walker());
    g_autoptr(BnRoute) through = bn_router_route(open, SOUTH, NORTH, NULL);
    ck_assert(through->found);
    g_autoptr(BnRouter) closed = bn_router_switched(open, switches, NULL);
    return bn_router_route(closed, SOUTH, NORTH, NULL);
}

START_TEST(a_closed_door_is_a_solid) {
    g_auto(Stage) s = hall_new(0);
    add_door(&s, 64);
    g_autoptr(BnRoute) route = route_with_closed_door(&s, (BnBox){{64, 252, 0}, {128, 260, 400}});
    assert_blocker(route->blocker, "apart", 0, 0);
}
END_TEST

START_TEST(a_closed_door_hides_no_other_way) {
    g_auto(Stage) s = hall_new(0);
    add_box(&s, OBSTACLE, 24, 248, 0, 128, 264, 400);
    g_autoptr(BnRoute) route = route_with_closed_door(&s, (BnBox){{128, 252, 0}, {192, 260, 400}});
    assert_blocker(route->blocker, "narrow", 24, 32);
    ck_assert_double_lt(route->points[route->n_points - 1].at.y, 248);
}
END_TEST

/* Parts the hall from y 160 to 352 into two ways, each 88 wide. */
static void add_divider(Stage *stage) {
    add_box(stage, OBSTACLE, 88, 160, 0, 104, 352, 400);
}

START_TEST(the_blocker_misses_by_the_least_ratio_not_the_least_amount) {
    g_auto(Stage) s = hall_new(_i);
    add_divider(&s);
    add_box(&s, DETAIL, 0, 200, 0, 88, 300, 22);        /* by 4, or 22% */
    add_box(&s, OBSTACLE, 104, 200, 50, 192, 300, 400); /* by 6, or 12% */
    assert_blocked(&s, walker(), SOUTH, NORTH, "low", 50, 56);
}
END_TEST

START_TEST(a_way_is_as_bad_as_its_worst_place) {
    g_auto(Stage) s = hall_new(_i);
    add_divider(&s);
    add_box(&s, OBSTACLE, 31, 180, 0, 88, 196, 400);
    add_box(&s, OBSTACLE, 0, 280, 30, 88, 300, 400);
    add_box(&s, OBSTACLE, 104, 180, 54, 192, 196, 400);
    add_box(&s, OBSTACLE, 104, 280, 0, 164, 300, 400);
    assert_blocked(&s, walker(), SOUTH, NORTH, "narrow", 28, 32);
    assert_blocked(&s, walker(), NORTH, SOUTH, "narrow", 28, 32);
}
END_TEST

/* Round two dividers, so that the search goes on from at least two corners. */
static BnRoute *zigzag_within(Stage *s, int max_search_nodes, double max_route_length) {
    BnRouterOptions options = BN_ROUTER_OPTIONS_DEFAULT;
    options.max_search_nodes = max_search_nodes;
    options.max_route_length = max_route_length;
    BnProfile profile = walker();
    g_autoptr(BnRouter) router = bn_router_new(stage_ground(s), &profile, &options, NULL);
    return bn_router_route(router, stage_to_world(s, SOUTH), stage_to_world(s, NORTH), NULL);
}

START_TEST(a_limit_that_is_hit_says_so) {
    g_auto(Stage) s = hall_new(_i);
    add_box(&s, OBSTACLE, 0, 180, 0, 128, 196, 400);
    add_box(&s, OBSTACLE, 64, 280, 0, 192, 296, 400);
    g_autoptr(BnRoute) unlimited = zigzag_within(&s, 0, 0);
    g_autoptr(BnRoute) within = zigzag_within(&s, 1000, unlimited->length);
    ck_assert(unlimited->found && within->found);
    ck_assert_double_eq(within->cost, unlimited->cost);
    g_autoptr(BnRoute) too_hard = zigzag_within(&s, 1, 0);
    ck_assert(!too_hard->found);
    assert_blocker(too_hard->blocker, "search-limit", 2, 1);
    g_autoptr(BnRoute) too_long = zigzag_within(&s, 0, unlimited->length - 1);
    ck_assert(!too_long->found);
    assert_blocker(too_long->blocker, "length-limit", unlimited->length, unlimited->length - 1);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("blockers");
    ADD_PLACED(tests, an_end_is_on_the_highest_ground_within_a_step_above);
    ADD_PLACED(tests, an_end_near_a_wall_is_moved_clear);
    ADD_PLACED(tests, an_end_is_not_moved_through_a_solid);
    ADD_PLACED(tests, an_end_is_moved_by_at_most_a_width);
    ADD_PLACED(tests, rooms_that_nothing_joins_are_apart);
    ADD_AT_AND_PAST(tests, headroom_is_inclusive);
    ADD_AT_AND_PAST(tests, a_step_is_inclusive_up_and_down);
    ADD_AT_AND_PAST(tests, a_slope_is_inclusive);
    ADD_AT_AND_PAST(tests, wading_depth_is_inclusive);
    ADD_PLACED(tests, slime_stops_even_a_swimmer);
    ADD_PLACED(tests, the_way_leads_up_to_the_blocker);
    ADD_PLACED(tests, the_way_ends_on_the_blockers_side_of_a_wall);
    tcase_add_test(tests, a_closed_door_is_a_solid);
    tcase_add_test(tests, a_closed_door_hides_no_other_way);
    ADD_PLACED(tests, the_blocker_misses_by_the_least_ratio_not_the_least_amount);
    ADD_PLACED(tests, a_way_is_as_bad_as_its_worst_place);
    ADD_PLACED(tests, a_limit_that_is_hit_says_so);
    return suite_of(tests);
}
