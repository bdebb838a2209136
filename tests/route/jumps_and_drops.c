/* The off-mesh links that are generated from the geometry: jumps and drops. */
#include "tests/route/route_checks.h"

/* Raises the hall from y 256 on, and returns a point up there. */
static BnVec3 add_cliff(Stage *stage, double height) {
    add_across(stage, DETAIL, 256, 512, 0, height);
    return (BnVec3){96, 448, height};
}

START_TEST(a_drop_is_inclusive) {
    g_auto(Stage) s = hall_new(PLACEMENT);
    BnVec3 top = add_cliff(&s, PAST ? 128.1 : 128);
    assert_moves(&s, jumping(walker()), top, SOUTH, PAST ? "blocked" : "drop");
    assert_moves(&s, boxed(jumping(walker())), top, SOUTH, PAST ? "blocked" : "drop");
}
END_TEST

START_TEST(a_jump_up_is_inclusive) {
    g_auto(Stage) s = hall_new(PLACEMENT);
    BnVec3 top = add_cliff(&s, PAST ? 40.1 : 40);
    assert_moves(&s, jumping(walker()), SOUTH, top, PAST ? "blocked" : "jump");
    assert_moves(&s, boxed(jumping(walker())), SOUTH, top, PAST ? "blocked" : "jump");
}
END_TEST

START_TEST(a_gap_is_measured_from_edge_to_edge) {
    g_auto(Stage) s = hall_new(PLACEMENT);
    add_across(&s, ROOM, 224, PAST ? 288.3 : 288, -300, 0);
    BnProfile jumper = jumping(walker());
    assert_moves(&s, jumper, SOUTH, NORTH, PAST ? "blocked" : "jump");
    jumper.ledge_margin = 0;
    assert_moves(&s, jumper, SOUTH, NORTH, PAST ? "blocked" : "jump");
}
END_TEST

START_TEST(a_jump_costs_the_link_and_its_length) {
    g_auto(Stage) s = hall_new(_i);
    add_across(&s, ROOM, 224, 272, -300, 0);
    g_autoptr(BnRoute) route = route_on(&s, jumping(walker()), SOUTH, NORTH);
    ck_assert_double_ge(route->cost, 384 + 32 - 0.01);
    ck_assert_double_le(route->cost, (384 + 32) * 1.05);
}
END_TEST

START_TEST(nobody_jumps_where_walking_is_as_short) {
    g_auto(Stage) s = hall_new(_i);
    add_box(&s, ROOM, 0, 240, -300, 112, 272, 0);
    assert_moves(&s, jumping(walker()), SOUTH, NORTH, "walk");
}
END_TEST

START_TEST(a_jump_needs_room_across) {
    g_auto(Stage) s = hall_new(PLACEMENT);
    add_across(&s, ROOM, 224, 288, -300, 0);
    add_across(&s, OBSTACLE, 255, 257, PAST ? 55.5 : 56, 400);
    assert_moves(&s, jumping(walker()), SOUTH, NORTH, PAST ? "blocked" : "jump");
}
END_TEST

START_TEST(a_jump_needs_room_to_rise) {
    g_auto(Stage) s = hall_new(PLACEMENT);
    BnVec3 top = add_cliff(&s, 40);
    add_across(&s, OBSTACLE, 0, 240, PAST ? 95.5 : 96, 400);
    assert_moves(&s, jumping(walker()), SOUTH, top, PAST ? "blocked" : "jump");
}
END_TEST

START_TEST(a_drop_needs_room_to_fall) {
    g_auto(Stage) s = hall_new(PLACEMENT);
    BnVec3 top = add_cliff(&s, 128);
    add_across(&s, OBSTACLE, 0, PAST ? 225 : 223, 80, 84);
    assert_moves(&s, jumping(walker()), top, SOUTH, PAST ? "blocked" : "drop");
}
END_TEST

START_TEST(a_drop_lands_only_on_usable_ground) {
    g_auto(Stage) s = hall_new(_i);
    BnVec3 top = add_cliff(&s, 96);
    add_across(&s, LIQUID(BN_LIQUID_LAVA), 128, 256, 0, 4);
    assert_moves(&s, jumping(walker()), top, SOUTH, "blocked");
}
END_TEST

/* Two tables in a deep pit, whose nearest corners are 64 apart, or a little more. */
START_TEST(a_gap_is_measured_from_corner_to_corner) {
    static const BnVec2 directions[] = {{0.6, 0.8}, {0.28, 0.96}, {0, 1}, {-0.1, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(directions); i++) {
        g_auto(Stage) s = stage_new(BN_SCENE_CARVED, PLACEMENT);
        BnVec2 at = bn_scale2(directions[i], PAST ? 64.3 : 64);
        add_box(&s, ROOM, -200, -200, -300, 300, 300, 200);
        add_box(&s, DETAIL, -96, -96, -300, 0, 0, 0);
        add_box(&s, DETAIL, at.x, at.y, -300, at.x + 96, at.y + 96, 0);
        BnVec3 from = {-48, -48, 0}, to = {at.x + 48, at.y + 48, 0};
        BnProfile jumper = jumping(walker());
        assert_moves(&s, jumper, from, to, PAST ? "blocked" : "jump");
        assert_moves(&s, boxed(jumper), to, from, PAST ? "blocked" : "jump");
        jumper.ledge_margin = 0;
        assert_moves(&s, jumper, from, to, PAST ? "blocked" : "jump");
    }
}
END_TEST

START_TEST(the_one_window_over_a_gap_is_found) {
    for (int x = 3; x < 160; x += 26) {
        g_auto(Stage) s = hall_new(PLACEMENT);
        add_across(&s, ROOM, 224, 288, -300, 0);
        add_box(&s, OBSTACLE, 0, 254, -300, x, 258, 400);
        add_box(&s, OBSTACLE, x + (PAST ? 31.5 : 32), 254, -300, 192, 258, 400);
        assert_moves(&s, jumping(walker()), SOUTH, NORTH, PAST ? "blocked" : "jump");
    }
}
END_TEST

/* A shelf along the cliff would catch a falling body, but for one slot. */
START_TEST(the_one_slot_under_a_ledge_is_found) {
    for (int x = 3; x < 160; x += 26) {
        g_auto(Stage) s = hall_new(PLACEMENT);
        BnVec3 top = add_cliff(&s, 128);
        add_box(&s, OBSTACLE, 0, 128, 80, x, 256, 84);
        add_box(&s, OBSTACLE, x + (PAST ? 31.5 : 32), 128, 80, 192, 256, 84);
        assert_moves(&s, jumping(walker()), top, SOUTH, PAST ? "blocked" : "drop");
    }
}
END_TEST

/* The pillar is in the way of every jump that is square to the gap. */
START_TEST(a_jump_slants_past_a_pillar) {
    g_auto(Stage) s = hall_new(_i);
    add_across(&s, ROOM, 224, 512, -300, 0);
    add_box(&s, DETAIL, 72, 352, -300, 120, 400, 0);
    add_box(&s, OBSTACLE, 84, 250, -300, 108, 260, 400);
    BnProfile jumper = jumping(walker());
    jumper.jump_distance = 160;
    assert_moves(&s, jumper, SOUTH, ((BnVec3){96, 376, 0}), "jump");
}
END_TEST

/* The tables' nearest corners have a wall's corner between them, so the jump starts further along a
 * side. Mirrored, that is the other of the two sides that meet there. */
START_TEST(a_jump_from_a_corner_slants_along_either_side) {
    for (int side = -1; side <= 1; side += 2) {
        g_auto(Stage) s = stage_new(BN_SCENE_CARVED, _i);
        const BnRange x[] = {bn_range_between(-200 * side, 0),
                             bn_range_between(24 * side, 200 * side),
                             bn_range_between(-200 * side, 4 * side)};
        add_box(&s, ROOM, -300, -300, -300, 300, 300, 200);
        add_box(&s, DETAIL, x[0].low, -200, -300, x[0].high, 0, 0);
        add_box(&s, DETAIL, x[1].low, 64, -300, x[1].high, 96, -40);
        add_box(&s, OBSTACLE, x[2].low, 8, -300, x[2].high, 300, 200);
        BnProfile jumper = jumping(walker());
        jumper.jump_distance = 170;
        jumper.ledge_margin = 0;
        assert_moves(&s, jumper, ((BnVec3){side * -100, -100, 0}), ((BnVec3){side * 100, 80, -40}),
                     "jump");
    }
}
END_TEST

static int n_links_on(Stage *stage, BnProfile profile) {
    g_autoptr(BnRouter) router = router_on(stage, profile);
    return bn_router_n_links(router);
}

/* One goes up to the ceiling, and the other has a top that is no ground. */
START_TEST(a_round_pillar_needs_no_link) {
    g_auto(Stage) s = hall_new(_i);
    for (int k = 0; k < 2; k++) {
        BnVec2 points[16];
        for (int i = 0; i < 16; i++)
            points[i] =
                (BnVec2){96 + 24 * cos(i * BN_PI / 8), 150 + 200 * k + 24 * sin(i * BN_PI / 8)};
        add_prism(&s, k ? OBSTACLE : DETAIL, (BnPolygon){points, 16}, bn_field_constant(0),
                  bn_field_constant(k ? 32 : 400));
    }
    ck_assert_int_eq(n_links_on(&s, jumping(walker())), 0);
}
END_TEST

START_TEST(a_swimmer_with_no_other_ability_has_no_link) {
    g_auto(Stage) s = hall_new(_i);
    add_across(&s, ROOM, 192, 320, -100, 0);
    add_across(&s, LIQUID(BN_LIQUID_WATER), 192, 320, -100, 0);
    BnProfile profile = swimming(walker());
    ck_assert_int_gt(n_links_on(&s, profile), 0);
    profile.drop = profile.climb_out = 0;
    ck_assert_int_eq(n_links_on(&s, profile), 0);
}
END_TEST

/* A bridge beside a narrow pit makes a jump over that needless, until a door stands on it. */
START_TEST(a_walk_through_a_door_does_not_replace_a_jump) {
    for (int has_door = 0; has_door < 2; has_door++) {
        g_auto(Stage) s = hall_new(0);
        add_box(&s, OBSTACLE, 96, 0, 0, 192, 512, 400);
        add_box(&s, ROOM, 0, 224, -300, 40, 288, 0);
        BnPlane planes[6];
        bn_box_planes((BnBox){{40, 252, 0}, {96, 260, 128}}, planes);
        BnFixture door = {1,
                          BN_FIXTURE_DOOR,
                          .name = "",
                          .classname = "",
                          .n_shapes = 1,
                          .shapes = &(BnFixtureShape){.planes = planes, .n_planes = 6}};
        if (has_door) bn_scene_add_fixture(s.scene, &door);
        BnProfile jumper = jumping(walker());
        g_autoptr(BnRouter) router = router_on(&s, jumper);
        int n_across = 0;
        for (int i = 0; i < bn_router_n_links(router); i++) {
            const BnLink *link = bn_router_link(router, i);
            n_across += link->from.y < 224 && link->to.y > 288 && link->to.x < 24.1;
        }
        ck_assert_int_eq(n_across > 0, has_door);
    }
}
END_TEST

/* Up on to a kerb that is 64 wide and 32 high, and down again, far from either of its ends. */
START_TEST(a_very_long_kerb_has_few_links_but_is_crossed_anywhere) {
    const double length = 200000;
    g_auto(Stage) s = stage_new(BN_SCENE_CARVED, _i);
    add_box(&s, ROOM, 0, 0, 0, length, 512, 400);
    add_box(&s, DETAIL, 0, 224, 0, length, 288, 32);
    g_autoptr(BnRouter) router = router_on(&s, jumping(walker()));
    ck_assert_int_lt(bn_router_n_links(router), 2000);
    for (int x = 700; x < length; x += 31013) {
        g_autoptr(BnRoute) route = bn_router_route(router, stage_to_world(&s, (BnVec3){x, 100, 0}),
                                                   stage_to_world(&s, (BnVec3){x, 412, 0}), NULL);
        double best = 312 - 2 * 32 + 2 * (32 + hypot(32, 32));
        ck_assert_str_eq(moves_of(route), "jump drop");
        ck_assert(route->cost > best - 0.5 && route->cost < 1.05 * best);
    }
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("jumps_and_drops");
    ADD_AT_AND_PAST(tests, a_drop_is_inclusive);
    ADD_AT_AND_PAST(tests, a_jump_up_is_inclusive);
    ADD_AT_AND_PAST(tests, a_gap_is_measured_from_edge_to_edge);
    ADD_PLACED(tests, a_jump_costs_the_link_and_its_length);
    ADD_PLACED(tests, nobody_jumps_where_walking_is_as_short);
    ADD_AT_AND_PAST(tests, a_jump_needs_room_across);
    ADD_AT_AND_PAST(tests, a_jump_needs_room_to_rise);
    ADD_AT_AND_PAST(tests, a_drop_needs_room_to_fall);
    ADD_PLACED(tests, a_drop_lands_only_on_usable_ground);
    ADD_AT_AND_PAST(tests, a_gap_is_measured_from_corner_to_corner);
    ADD_AT_AND_PAST(tests, the_one_window_over_a_gap_is_found);
    ADD_AT_AND_PAST(tests, the_one_slot_under_a_ledge_is_found);
    ADD_PLACED(tests, a_jump_slants_past_a_pillar);
    ADD_PLACED(tests, a_jump_from_a_corner_slants_along_either_side);
    ADD_PLACED(tests, a_round_pillar_needs_no_link);
    ADD_PLACED(tests, a_swimmer_with_no_other_ability_has_no_link);
    tcase_add_test(tests, a_walk_through_a_door_does_not_replace_a_jump);
    tcase_add_loop_test(tests, a_very_long_kerb_has_few_links_but_is_crossed_anywhere, 0, 3);
    return suite_of(tests);
}
