/* All that can be got to from one place: its area, traps, near misses, and what can be touched. */
#include "tests/route/route_checks.h"

static bool touches_box(BnReach *reach, BnBox box, BnBlocker *blocker) {
    bool touches;
    ck_assert(bn_reach_touches(reach, box, &touches, blocker, NULL));
    return touches;
}

static BnBox cube_at(const Stage *stage, double x, double y, double z) {
    const BnVec3 half = {1, 1, 1};
    BnVec3 centre = stage_to_world(stage, (BnVec3){x, y, z});
    return (BnBox){bn_sub3(centre, half), bn_add3(centre, half)};
}

static BnReach *reach_from(Stage *stage, BnRouter *router, BnVec3 from, const BnBox *way_out) {
    BnReach *reach =
        bn_router_reach(router, stage_to_world(stage, from), way_out, way_out ? 1 : 0, NULL);
    ck_assert_ptr_nonnull(reach);
    return reach;
}

static bool touches(Stage *stage, BnProfile profile, double x, double y, double z) {
    g_autoptr(BnRouter) router = router_on(stage, profile);
    g_autoptr(BnReach) reach = reach_from(stage, router, SOUTH, NULL);
    BnBlocker blocker;
    return touches_box(reach, cube_at(stage, x, y, z), &blocker);
}

#define assert_area(area, expected) ck_assert_double_eq_tol(area, expected, 0.01 * (expected))

START_TEST(a_hall_is_reached_up_to_half_a_width_from_its_walls) {
    g_auto(Stage) s = hall_new(_i);
    g_autoptr(BnRouter) router = router_on(&s, walker());
    g_autoptr(BnReach) reach = reach_from(&s, router, SOUTH, NULL);
    const BnReachSummary *summary = bn_reach_summary(reach);
    ck_assert(summary->has_start);
    assert_area(summary->area, 160 * 480);
    ck_assert_int_eq(summary->n_traps + summary->n_near_misses, 0);
    g_autoptr(BnReach) nothing = reach_from(&s, router, (BnVec3){-100, 0, 0}, NULL);
    ck_assert(!bn_reach_summary(nothing)->has_start);
    assert_near(bn_reach_summary(nothing)->area, 0);
}
END_TEST

START_TEST(a_pit_too_deep_to_jump_out_of_is_a_trap) {
    g_auto(Stage) s = hall_new(PLACEMENT);
    add_across(&s, ROOM, 384, 512, PAST ? -41 : -40, 0);
    g_autoptr(BnRouter) router = router_on(&s, jumping(walker()));
    g_autoptr(BnReach) reach = reach_from(&s, router, SOUTH, NULL);
    const BnReachSummary *summary = bn_reach_summary(reach);
    ck_assert_int_eq(summary->n_traps, PAST);
    if (!PAST) return;
    assert_area(summary->traps->area, 160 * 96);
    assert_near(stage_from_world(&s, summary->traps->at).z, -41);
    ck_assert_int_eq(summary->traps->way_in.kind, BN_LINK_DROP);
}
END_TEST

/* Two drops lead to a pair of pits that can be jumped between. Only that pair is the trap. */
START_TEST(a_trap_is_where_one_way_progress_ends) {
    g_auto(Stage) s = hall_new(_i);
    add_across(&s, ROOM, 128, 256, -100, 0);
    add_across(&s, ROOM, 256, 384, -200, 0);
    add_across(&s, ROOM, 384, 512, -230, 0);
    g_autoptr(BnRouter) router = router_on(&s, jumping(walker()));
    g_autoptr(BnReach) reach = reach_from(&s, router, SOUTH, NULL);
    const BnReachSummary *summary = bn_reach_summary(reach);
    ck_assert_int_eq(summary->n_traps, 1);
    assert_area(summary->traps->area, 2 * 160 * 96);
    assert_near(stage_from_world(&s, summary->traps->way_in.from).z, -100);
}
END_TEST

/* The search for them starts on whichever side has fewer cells. */
START_TEST(a_near_miss_cuts_off_all_that_links_lead_to_behind_it) {
    g_auto(Stage) s = hall_new(PLACEMENT);
    add_door(&s, 31);
    add_across(&s, ROOM, 384, 512, -100, 0);
    for (int i = 0; i < 24; i++) {
        double y = (PAST ? 16 : 280) + 4 * i;
        add_across(&s, OBSTACLE, y, y + 4, 200 + i, 400);
    }
    g_autoptr(BnRouter) router = router_on(&s, jumping(walker()));
    g_autoptr(BnReach) reach = reach_from(&s, router, SOUTH, NULL);
    const BnReachSummary *summary = bn_reach_summary(reach);
    ck_assert_int_eq(summary->n_near_misses, 1);
    assert_blocker(summary->near_misses->blocker, "narrow", 31, 32);
    assert_near(stage_from_world(&s, summary->near_misses->blocker.at).y, 248);
    assert_area(summary->near_misses->area, 160 * (88 + 96));
}
END_TEST

START_TEST(a_thing_overhead_is_held_against_height_and_jump) {
    g_auto(Stage) s = hall_new(_i);
    g_autoptr(BnRouter) router = router_on(&s, jumping(walker()));
    g_autoptr(BnReach) reach = reach_from(&s, router, SOUTH, NULL);
    BnBlocker blocker;
    ck_assert(!touches_box(reach, cube_at(&s, 96, 256, 111), &blocker));
    ck_assert_int_eq(blocker.reason, BN_REASON_HIGH);
    assert_near(blocker.measured, 110);
    assert_near(blocker.limit, 56 + 40);
}
END_TEST

START_TEST(a_pit_with_an_exit_is_no_trap) {
    g_auto(Stage) s = hall_new(_i);
    add_across(&s, ROOM, 384, 512, -100, 0);
    BnBox way_out = cube_at(&s, 96, 480, -80);
    g_autoptr(BnRouter) router = router_on(&s, jumping(walker()));
    g_autoptr(BnReach) reach = reach_from(&s, router, SOUTH, &way_out);
    assert_area(bn_reach_summary(reach)->area, 160 * (352 + 96));
    ck_assert_int_eq(bn_reach_summary(reach)->n_traps, 0);
}
END_TEST

START_TEST(a_near_miss_fails_by_two_at_most) {
    const char *const reasons[] = {"narrow", "low", "step"};
    const double limits[] = {32, 56, 18}, miss = PAST ? 2.5 : 2;
    for (int kind = 0; kind < 3; kind++) {
        g_auto(Stage) s = hall_new(PLACEMENT);
        double measured = limits[kind] + (kind == 2 ? miss : -miss);
        if (kind == 0) add_door(&s, measured);
        if (kind == 1) add_across(&s, OBSTACLE, 248, 264, measured, 400);
        if (kind == 2) add_across(&s, DETAIL, 264, 512, 0, measured);
        g_autoptr(BnRouter) router = router_on(&s, walker());
        g_autoptr(BnReach) reach = reach_from(&s, router, SOUTH, NULL);
        const BnReachSummary *summary = bn_reach_summary(reach);
        ck_assert_msg(summary->n_near_misses == !PAST, "%s: %d near misses", reasons[kind],
                      summary->n_near_misses);
        if (PAST) continue;
        assert_blocker(summary->near_misses->blocker, reasons[kind], measured, limits[kind]);
        assert_area(summary->near_misses->area, 160 * 216);
    }
}
END_TEST

START_TEST(a_miss_that_cuts_nothing_off_is_not_told) {
    g_auto(Stage) s = hall_new(_i);
    add_box(&s, OBSTACLE, 31, 248, 0, 128, 264, 400);
    g_autoptr(BnRouter) router = router_on(&s, walker());
    g_autoptr(BnReach) reach = reach_from(&s, router, SOUTH, NULL);
    ck_assert_int_eq(bn_reach_summary(reach)->n_near_misses, 0);
}
END_TEST

START_TEST(a_box_is_touched_by_any_part_of_the_body) {
    g_auto(Stage) s = hall_new(_i);
    ck_assert(touches(&s, walker(), 1, 300, 1));
    ck_assert(touches(&s, walker(), 96, 300, 56.5));
    ck_assert(!touches(&s, walker(), 96, 300, 58));
    ck_assert(touches(&s, jumping(walker()), 96, 300, 96.5));
    ck_assert(!touches(&s, jumping(walker()), 96, 300, 98));
}
END_TEST

START_TEST(a_box_is_touched_by_diving) {
    g_auto(Stage) s = hall_new(_i);
    add_across(&s, ROOM, 256, 512, -400, 0);
    add_across(&s, LIQUID(BN_LIQUID_WATER), 256, 512, -400, -8);
    ck_assert(touches(&s, swimming(walker()), 96, 400, -200));
    ck_assert(!touches(&s, walker(), 96, 400, -200));
}
END_TEST

START_TEST(a_box_is_touched_in_mid_jump) {
    g_auto(Stage) s = hall_new(_i);
    add_across(&s, ROOM, 224, 288, -400, 0);
    ck_assert(touches(&s, jumping(walker()), 96, 256, 30));
    ck_assert(!touches(&s, walker(), 96, 256, 30));
}
END_TEST

START_TEST(a_box_out_of_reach_has_a_blocker) {
    g_auto(Stage) s = hall_new(_i);
    add_door(&s, 24);
    g_autoptr(BnRouter) router = router_on(&s, walker());
    g_autoptr(BnReach) reach = reach_from(&s, router, SOUTH, NULL);
    BnBlocker blocker;
    ck_assert(!touches_box(reach, cube_at(&s, 32, 266, 24), &blocker));
    assert_blocker(blocker, "narrow", 24, 32);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("reach");
    ADD_PLACED(tests, a_hall_is_reached_up_to_half_a_width_from_its_walls);
    ADD_AT_AND_PAST(tests, a_pit_too_deep_to_jump_out_of_is_a_trap);
    ADD_PLACED(tests, a_pit_with_an_exit_is_no_trap);
    ADD_PLACED(tests, a_trap_is_where_one_way_progress_ends);
    ADD_AT_AND_PAST(tests, a_near_miss_cuts_off_all_that_links_lead_to_behind_it);
    ADD_AT_AND_PAST(tests, a_near_miss_fails_by_two_at_most);
    ADD_PLACED(tests, a_miss_that_cuts_nothing_off_is_not_told);
    ADD_PLACED(tests, a_box_is_touched_by_any_part_of_the_body);
    ADD_PLACED(tests, a_box_is_touched_by_diving);
    ADD_PLACED(tests, a_box_is_touched_in_mid_jump);
    ADD_PLACED(tests, a_box_out_of_reach_has_a_blocker);
    ADD_PLACED(tests, a_thing_overhead_is_held_against_height_and_jump);
    return suite_of(tests);
}
