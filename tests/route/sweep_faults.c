/* Tests the sweep of sweep.h itself, on routes made by hand: it must pass the good and catch the
 * bad. */
#include "tests/route/bodies.h"
#include "tests/route/sweep.h"

/* What the body does wrong on a straight way, which may be a link. */
static const char *fault_of(Stage *stage, BnProfile profile, BnVec3 from, BnVec3 to, BnWater water,
                            const double *crest) {
    BnLink link = {BN_LINK_JUMP, stage_to_world(stage, from), stage_to_world(stage, to),
                   .crest = crest ? *crest + stage->shift.z : 0};
    BnWaypoint points[] = {{.at = link.from, .water = water, .link = crest ? 0 : -1},
                           {.at = link.to, .link = -1}};
    BnRoute route = {.points = points, .n_points = 2, .links = &link, .n_links = 1};
    g_autoptr(GArray) volumes = volumes_of(stage->scene);
    SweepFault fault;
    return sweep_route(volumes, &profile, &route, &fault) ? "nothing" : fault.what;
}

static const char *walking_fault(Stage *stage, BnProfile profile, BnVec3 to) {
    return fault_of(stage, profile, SOUTH, to, BN_DRY, NULL);
}

START_TEST(walls_may_be_grazed_by_a_tenth) {
    g_auto(Stage) s = hall_new(_i);
    ck_assert_str_eq(walking_fault(&s, walker(), (BnVec3){15.91, 448, 0}), "nothing");
    ck_assert_str_eq(walking_fault(&s, walker(), (BnVec3){15.88, 448, 0}), "overlaps a solid");
}
END_TEST

START_TEST(a_box_has_corners) {
    g_auto(Stage) s = hall_new(1);
    add_door(&s, 40); /* turned by 30 degrees, a box needs 43.7 */
    ck_assert_str_eq(walking_fault(&s, walker(), NORTH), "nothing");
    ck_assert_str_eq(walking_fault(&s, boxed(walker()), NORTH), "overlaps a solid");
}
END_TEST

START_TEST(a_kerb_lifts_the_head_into_a_beam) {
    g_auto(Stage) s = hall_new(_i);
    add_across(&s, DETAIL, 200, 232, 60, 80);
    ck_assert_str_eq(walking_fault(&s, walker(), NORTH), "nothing");
    add_box(&s, DETAIL, 0, 200, 0, 84, 232, 8);
    ck_assert_str_eq(walking_fault(&s, walker(), NORTH), "overlaps a solid");
    ck_assert_str_eq(walking_fault(&s, crouching(walker()), NORTH), "nothing");
}
END_TEST

START_TEST(a_crate_is_no_kerb) {
    g_auto(Stage) s = hall_new(_i);
    add_box(&s, DETAIL, 0, 200, 0, 84, 232, 19);
    ck_assert_str_eq(walking_fault(&s, walker(), NORTH), "overlaps a solid");
}
END_TEST

START_TEST(a_pit_is_jumped_and_not_walked) {
    g_auto(Stage) s = hall_new(_i);
    add_across(&s, ROOM, 200, 232, -100, 0);
    add_across(&s, DETAIL, 300, 302, 0, 30);
    ck_assert_str_eq(walking_fault(&s, walker(), NORTH), "walks on air");
    ck_assert_str_eq(fault_of(&s, walker(), SOUTH, NORTH, BN_DRY, &(double){30}), "nothing");
    ck_assert_str_eq(fault_of(&s, walker(), SOUTH, NORTH, BN_DRY, &(double){29}),
                     "hits a solid on its way across");
    ck_assert_str_eq(fault_of(&s, walker(), SOUTH, NORTH, BN_DRY, &(double){345}),
                     "hits a solid on its way up");
    add_across(&s, DETAIL, 400, 512, 70, 72);
    ck_assert_str_eq(fault_of(&s, walker(), SOUTH, NORTH, BN_DRY, &(double){80}),
                     "hits a solid on its way down");
}
END_TEST

START_TEST(a_swimmer_needs_room_at_some_height) {
    g_auto(Stage) s = hall_new(_i);
    add_across(&s, LIQUID(BN_LIQUID_WATER), 0, 512, 0, 400);
    add_across(&s, DETAIL, 200, 232, 0, 344);
    ck_assert_str_eq(fault_of(&s, walker(), SOUTH, NORTH, BN_SWIM, NULL), "nothing");
    add_across(&s, DETAIL, 200, 232, 399, 400);
    ck_assert_str_eq(fault_of(&s, walker(), SOUTH, NORTH, BN_SWIM, NULL), "has no room to swim");
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("sweep_faults");
    ADD_PLACED(tests, walls_may_be_grazed_by_a_tenth);
    tcase_add_test(tests, a_box_has_corners);
    ADD_PLACED(tests, a_kerb_lifts_the_head_into_a_beam);
    ADD_PLACED(tests, a_crate_is_no_kerb);
    ADD_PLACED(tests, a_pit_is_jumped_and_not_walked);
    ADD_PLACED(tests, a_swimmer_needs_room_at_some_height);
    return suite_of(tests);
}
