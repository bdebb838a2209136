/* Where a body can walk, and at what cost. */
#include "tests/route/route_checks.h"

enum { N_ANGLES = 12 };

static Stage turned_hall(int angle) {
    Stage stage = stage_new(BN_SCENE_CARVED, 1);
    stage.turn = bn_radians(90.0 * angle / N_ANGLES);
    add_box(&stage, ROOM, 0, 0, 0, 192, 512, 400);
    return stage;
}

START_TEST(a_disc_passes_an_exact_door_at_any_angle) {
    g_auto(Stage) s = turned_hall(_i / 2);
    add_door(&s, PAST ? 31.7 : 32);
    if (PAST)
        assert_blocked(&s, walker(), SOUTH, NORTH, "narrow", 31.7, 32);
    else
        assert_cost(&s, walker(), SOUTH, NORTH, 384);
}
END_TEST

START_TEST(a_box_needs_its_width_across_a_turned_passage) {
    g_auto(Stage) s = turned_hall(_i / 2);
    double half = 16 * (cos(s.turn) + sin(s.turn)) - 0.25 * PAST;
    add_box(&s, OBSTACLE, 0, 200, 0, 96 - half, 312, 400);
    add_box(&s, OBSTACLE, 96 + half, 200, 0, 192, 312, 400);
    assert_moves(&s, boxed(walker()), SOUTH, NORTH, PAST ? "blocked" : "walk");
}
END_TEST

/* The passage crosses a border between blocks. */
START_TEST(the_narrowest_place_needs_no_patches) {
    g_auto(Stage) s = hall_new(_i / 2);
    s.options.for_routes_only = _i % 2;
    add_box(&s, OBSTACLE, 0, 200, 0, 72, 330, 400);
    add_box(&s, OBSTACLE, 120, 200, 0, 192, 330, 400);
    g_autoptr(BnRoute) route = route_on(&s, walker(), SOUTH, NORTH);
    ck_assert_int_eq(bn_ground_summary(s.ground)->n_patches == 0, s.options.for_routes_only);
    assert_near(route->narrowest.value, 48);
    BnVec3 middle = stage_to_world(&s, (BnVec3){96, 265, 0});
    ck_assert_double_lt(bn_length3(bn_sub3(route->narrowest.at, middle)), 0.1);
    assert_near(bn_ground_height_under(s.ground, bn_add3(middle, (BnVec3){0, 0, 50})), middle.z);
    ck_assert(isinf(bn_ground_height_under(s.ground, bn_add3(middle, (BnVec3){0, 0, -1}))));
}
END_TEST

START_TEST(a_box_goes_round_a_corner_by_its_own_corner) {
    g_auto(Stage) s = hall_new(0);
    add_box(&s, OBSTACLE, 0, 248, 0, 128, 264, 400);
    assert_cost(&s, boxed(walker()), SOUTH, NORTH, 2 * hypot(48, 168) + 48);
}
END_TEST

/* Goals lie along the wall, on both sides of where a crack meets it. */
START_TEST(a_corner_keeps_out_of_the_wall_at_the_end_of_a_crack) {
    g_auto(Stage) s = turned_hall(_i);
    add_across(&s, ROOM, 254, 258, -100, 0);
    BnProfile profile = boxed(walker());
    g_autoptr(BnRouter) router = router_on(&s, profile);
    double half = 16 * (cos(s.turn) + sin(s.turn));
    for (int y = 230; y <= 282; y++) {
        BnVec3 goal = stage_to_world(&s, (BnVec3){half - 1, y, 0});
        g_autoptr(BnRoute) route = bn_router_route(router, stage_to_world(&s, SOUTH), goal, NULL);
        if (y >= 254 && y <= 258 && !route->found) continue;
        ck_assert(route->found);
        ck_assert_double_ge(stage_from_world(&s, route->points[route->n_points - 1].at).x,
                            half - 0.1);
    }
}
END_TEST

START_TEST(a_crack_is_at_most_half_the_body) {
    g_auto(Stage) s = hall_new(PLACEMENT);
    add_across(&s, ROOM, 254, 258, -100, 0);
    BnProfile small = walker();
    small.width = PAST ? 7.5 : 8;
    assert_moves(&s, small, SOUTH, NORTH, PAST ? "blocked" : "walk");
}
END_TEST

START_TEST(a_grate_is_walked_along_its_bars) {
    g_auto(Stage) s = hall_new(_i);
    add_across(&s, ROOM, 192, 320, -100, 0);
    for (int x = 2; x < 192; x += 16) add_box(&s, DETAIL, x, 192, -4, x + 12, 320, 0);
    assert_cost(&s, walker(), SOUTH, NORTH, 384); /* all the way over a crack */
    assert_cost(&s, walker(), ((BnVec3){24, 256, 0}), ((BnVec3){168, 256, 0}), 144);
    assert_cost(&s, walker(), ((BnVec3){24, 64, 0}), ((BnVec3){168, 448, 0}), hypot(144, 384));
}
END_TEST

START_TEST(open_treads_are_no_obstacle_and_risers_no_length) {
    g_auto(Stage) s = hall_new(_i);
    for (int k = 0; k < 5; k++)
        add_across(&s, DETAIL, 128 + 12 * k, k == 4 ? 512 : 140 + 12 * k, 16 * k + 12, 16 * k + 16);
    BnVec3 landing = {96, 448, 80};
    g_autoptr(BnRoute) up = route_on(&s, walker(), SOUTH, landing);
    assert_cheapest(up, 384);
    ck_assert_double_eq_tol(up->length, 384, 1);
    assert_cost(&s, walker(), landing, SOUTH, 384);
    assert_moves(&s, walker(), SOUTH, NORTH, "blocked");
}
END_TEST

START_TEST(a_bevel_is_a_riser) {
    g_auto(Stage) s = hall_new(PLACEMENT);
    double rise = PAST ? 19 : 18;
    add_ramp(&s, DETAIL, (BnRect){{0, 248}, {192, 256}}, -8, 0, rise);
    add_across(&s, DETAIL, 256, 512, 0, rise);
    assert_moves(&s, walker(), SOUTH, ((BnVec3){96, 448, rise}), PAST ? "blocked" : "walk");
}
END_TEST

START_TEST(length_follows_a_ramp) {
    g_auto(Stage) s = hall_new(_i);
    add_ramp(&s, DETAIL, (BnRect){{0, 128}, {192, 288}}, -8, 0, 80);
    add_across(&s, DETAIL, 288, 512, 0, 80);
    assert_cost(&s, walker(), SOUTH, ((BnVec3){96, 448, 80}), 224 + hypot(160, 80));
}
END_TEST

START_TEST(a_riser_needs_room_under_the_ceiling_near_it) {
    g_auto(Stage) s = hall_new(PLACEMENT);
    add_across(&s, DETAIL, 256, 512, 0, 16);
    add_across(&s, OBSTACLE, 160, PAST ? 246 : 224, 64, 400);
    BnVec3 top = {96, 448, 16};
    assert_moves(&s, crouching(walker()), SOUTH, top, "walk");
    if (PAST)
        assert_blocked(&s, walker(), SOUTH, top, "low", 48, 56);
    else
        assert_cost(&s, walker(), SOUTH, top, 384);
}
END_TEST

START_TEST(a_body_cannot_span_a_riser_and_a_beam) {
    g_auto(Stage) s = hall_new(_i);
    add_across(&s, DETAIL, 256, 512, 0, 16);
    add_across(&s, OBSTACLE, 160, 232, 64, 400);
    assert_moves(&s, walker(), SOUTH, ((BnVec3){96, 448, 16}), "blocked");
}
END_TEST

START_TEST(ledge_margin_sets_the_narrowest_beam) {
    g_auto(Stage) s = hall_new(PLACEMENT);
    add_across(&s, ROOM, 192, 320, -200, 0);
    add_box(&s, DETAIL, 88, 192, -8, PAST ? 103.5 : 104, 320, 0);
    BnProfile bold = walker();
    assert_moves(&s, bold, SOUTH, NORTH, "blocked");
    bold.ledge_margin = 0.5;
    assert_moves(&s, bold, SOUTH, NORTH, PAST ? "blocked" : "walk");
    bold.ledge_margin = 0;
    assert_cost(&s, bold, SOUTH, NORTH, 384);
}
END_TEST

START_TEST(no_ledge_margin_still_keeps_from_walls) {
    g_auto(Stage) s = hall_new(_i);
    add_across(&s, ROOM, 192, 320, -200, 0);
    add_box(&s, DETAIL, 0, 192, -8, 15, 320, 0);
    BnProfile bold = walker();
    bold.ledge_margin = 0;
    assert_moves(&s, bold, SOUTH, NORTH, "blocked");
}
END_TEST

START_TEST(unusable_ground_is_kept_clear_of) {
    for (int kind = 0; kind < 4; kind++) {
        g_auto(Stage) s = hall_new(PLACEMENT);
        double edge = PAST ? 160.5 : 160;
        if (kind == 0) add_box(&s, OBSTACLE, 0, 248, 40, edge, 264, 400);
        if (kind == 1) add_box(&s, LIQUID(BN_LIQUID_SLIME), 0, 248, 0, edge, 264, 2);
        if (kind == 2) add_box(&s, LIQUID(BN_LIQUID_WATER), 0, 248, 0, edge, 264, 40);
        if (kind == 3) add_ramp(&s, DETAIL, (BnRect){{0, 200}, {edge, 264}}, -8, 0, 60);
        const char *moves = moves_on(&s, walker(), SOUTH, NORTH);
        ck_assert_msg(g_str_equal(moves, PAST ? "blocked" : "walk"), "kind %d: %s", kind, moves);
    }
}
END_TEST

START_TEST(a_bridge_and_the_floor_under_it_are_apart) {
    g_auto(Stage) s = hall_new(_i);
    add_across(&s, DETAIL, 224, 288, 80, 88);
    BnVec3 west = {32, 256, 88}, east = {160, 256, 88};
    assert_cost(&s, walker(), SOUTH, NORTH, 384);
    assert_cost(&s, walker(), west, east, 128);
    assert_moves(&s, walker(), west, ((BnVec3){160, 256, 0}), "blocked");
}
END_TEST

/* The floor goes on beneath the ramp, so at its foot the way branches. */
START_TEST(a_prop_ramp_with_a_flush_foot_is_walked_up) {
    g_auto(Stage) s = hall_new(_i);
    add_ramp(&s, PLATFORM, (BnRect){{32, 256}, {160, 512}}, -8, 0, 64);
    assert_cost(&s, walker(), SOUTH, ((BnVec3){96, 448, 48}), 192 + hypot(192, 48));
}
END_TEST

/* Both ends are 16 from a road that costs half, and 320 apart. By Snell's law each meets it at 30
 * degrees from square. The road is first on one side and then on the other, so that either is the
 * root of the block-cut tree. */
START_TEST(a_route_within_one_polygon_goes_round_by_a_road) {
    g_auto(Stage) s = hall_new(PLACEMENT);
    BnElement road = ROOM;
    road.travel_cost = 0.5;
    add_box(&s, road, PAST ? 96 : 0, 0, 0, PAST ? 192 : 96, 512, 128);
    double x = PAST ? 80 : 112;
    assert_cost(&s, walker(), ((BnVec3){x, 96, 0}), ((BnVec3){x, 416, 0}), 160 + 16 * sqrt(3));
}
END_TEST

/* The pillar's eroded corner is that of four blocks, so the route turns where its region changes.
 * The posts are there to have the level divided. */
START_TEST(a_turn_at_the_corner_of_a_block_is_kept) {
    g_auto(Stage) s = hall_new(0);
    add_box(&s, ROOM, 0, 0, 0, 1024, 1024, 128);
    for (int i = 0; i < 40; i++)
        add_box(&s, OBSTACLE, 24 * i, i % 2 * 1016, 0, 24 * i + 8, i % 2 * 1016 + 8, 128);
    add_box(&s, OBSTACLE, 256, 256, 0, 496, 496, 128);
    BnProfile profile = boxed(walker());
    profile.width = 32 + 2 * BN_TOL_LIMIT;
    g_autoptr(BnRoute) route = route_on(&s, profile, (BnVec3){521, 472, 0}, (BnVec3){472, 521, 0});
    assert_cheapest(route, 82);
    ck_assert_int_eq(route->n_points, 3);
}
END_TEST

START_TEST(the_tightest_places_are_told) {
    g_auto(Stage) s = hall_new(_i);
    add_door(&s, 40);
    add_across(&s, OBSTACLE, 352, 384, 40, 400);
    g_autoptr(BnRoute) route = route_on(&s, crouching(walker()), SOUTH, NORTH);
    assert_cheapest(route, 352 + 32 * 3);
    assert_near(route->narrowest.value, 40);
    ck_assert_double_eq_tol(stage_from_world(&s, route->narrowest.at).y, 256, 24);
    assert_near(route->lowest.value, 40);
    ck_assert_double_eq_tol(stage_from_world(&s, route->lowest.at).y, 368, 16.1);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("walk");
    tcase_add_loop_test(tests, a_disc_passes_an_exact_door_at_any_angle, 0, 2 * N_ANGLES);
    tcase_add_loop_test(tests, a_box_needs_its_width_across_a_turned_passage, 0, 2 * N_ANGLES);
    tcase_add_loop_test(tests, the_narrowest_place_needs_no_patches, 0, 2 * N_PLACEMENTS);
    tcase_add_test(tests, a_box_goes_round_a_corner_by_its_own_corner);
    tcase_add_loop_test(tests, a_corner_keeps_out_of_the_wall_at_the_end_of_a_crack, 0, N_ANGLES);
    ADD_AT_AND_PAST(tests, a_crack_is_at_most_half_the_body);
    ADD_PLACED(tests, a_grate_is_walked_along_its_bars);
    ADD_PLACED(tests, open_treads_are_no_obstacle_and_risers_no_length);
    ADD_AT_AND_PAST(tests, a_bevel_is_a_riser);
    ADD_PLACED(tests, length_follows_a_ramp);
    ADD_AT_AND_PAST(tests, a_riser_needs_room_under_the_ceiling_near_it);
    ADD_PLACED(tests, a_body_cannot_span_a_riser_and_a_beam);
    ADD_AT_AND_PAST(tests, ledge_margin_sets_the_narrowest_beam);
    ADD_PLACED(tests, no_ledge_margin_still_keeps_from_walls);
    ADD_AT_AND_PAST(tests, unusable_ground_is_kept_clear_of);
    ADD_PLACED(tests, a_bridge_and_the_floor_under_it_are_apart);
    ADD_PLACED(tests, a_prop_ramp_with_a_flush_foot_is_walked_up);
    ADD_AT_AND_PAST(tests, a_route_within_one_polygon_goes_round_by_a_road);
    tcase_add_test(tests, a_turn_at_the_corner_of_a_block_is_kept);
    ADD_PLACED(tests, the_tightest_places_are_told);
    return suite_of(tests);
}
