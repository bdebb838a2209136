/* Straight walks, nearest locations, random locations and the ends of routes, with a door closed.
 */
#include "route/query/queries.h"
#include "tests/route/door_scenes.h"
#include "tests/route/route_checks.h"

enum { DOOR = 1, N_SAMPLES = 2000 };

/* The hall, with a door 2 thick across it at `y`. */
static BnRouter *hall_shut_at(double y) {
    g_auto(Stage) stage = hall_new(0);
    add_door_brush(&stage, DOOR, outline_of(0, y, 192, y + 2), (BnRange){0, 400}, (BnVec3){0});
    return switched_router_on(&stage, walker(), (BnSwitch){DOOR, .is_closed = true});
}

static BnLocation located(const BnRouter *router, BnVec3 point, BnArena *scratch) {
    const BnNavmesh *navmesh = bn_router_navmesh(router);
    return bn_snap_to_navmesh(navmesh, bn_ground_under(navmesh->agent, point), false, scratch);
}

START_TEST(a_straight_walk_stops_half_a_width_before_the_door) {
    g_autoptr(BnRouter) router = hall_shut_at(256);
    BnArena scratch = {0};
    BnStraightWalk walk = bn_walk_straight(bn_router_navmesh(router),
                                           located(router, SOUTH, &scratch), NORTH, &scratch);
    ck_assert(!walk.is_clear);
    ck_assert_double_eq_tol(walk.stop.y, 240, 0.05);
    bn_arena_free(&scratch);
}
END_TEST

START_TEST(the_nearest_location_is_clear_of_the_door) {
    g_autoptr(BnRouter) router = hall_shut_at(256);
    const BnNavmesh *navmesh = bn_router_navmesh(router);
    ck_assert_double_eq_tol(bn_nearest_location(navmesh, (BnVec3){96, 256, 0}, 64).at.y, 240, 0.05);
    ck_assert_int_eq(bn_nearest_location(navmesh, (BnVec3){96, 256, 0}, 15).polygon, -1);
}
END_TEST

/* The 20 units between the hall's end and the door are too few to stand in, and the far side of the
 * door is within a body's width. */
START_TEST(an_end_is_not_moved_through_the_door) {
    g_autoptr(BnRouter) router = hall_shut_at(20);
    BnArena scratch = {0};
    ck_assert_int_eq(located(router, (BnVec3){96, 18, 0}, &scratch).polygon, -1);
    ck_assert_int_eq(located(router, (BnVec3){96, 21, 0}, &scratch).polygon, -1);
    ck_assert_double_eq_tol(located(router, (BnVec3){96, 23, 0}, &scratch).at.y, 38, 0.05);
    bn_arena_free(&scratch);
}
END_TEST

/* The door leaves most of the hall or very little of it, and the circle is none or all of it. */
START_TEST(random_locations_spread_evenly_before_the_door) {
    double end = _i % 2 ? 36 : 400, radius = _i / 2 ? 600 : 0, sum = 0;
    g_autoptr(BnRouter) router = hall_shut_at(end);
    BnArena scratch = {0};
    BnLocation start = located(router, (BnVec3){96, 18, 0}, &scratch);
    uint64_t seed = 1;
    for (int i = 0; i < N_SAMPLES; i++) {
        BnLocation found = bn_random_location(bn_router_navmesh(router), start, bn_xy(start.at),
                                              radius, &seed, &scratch);
        ck_assert(found.polygon >= 0 && found.at.y > 15.9 && found.at.y < end - 15.9);
        sum += found.at.y;
        bn_arena_reset(&scratch);
    }
    ck_assert_double_eq_tol(sum / N_SAMPLES, end / 2, 0.03 * (end - 32));
    bn_arena_free(&scratch);
}
END_TEST

/* The top of the cliff has 160 by 160 of navmesh, and its foot 160 by 288. */
START_TEST(random_locations_follow_links_one_way) {
    g_auto(Stage) stage = hall_new(0);
    add_across(&stage, DETAIL, 320, 512, 0, 128);
    g_autoptr(BnRouter) router = router_on(&stage, jumping(walker()));
    BnArena scratch = {0};
    BnLocation start = located(router, (BnVec3){96, _i % 2 ? 448 : 64, 128}, &scratch);
    uint64_t seed = 1;
    double n_on_top = 0;
    for (int i = 0; i < N_SAMPLES; i++) {
        n_on_top += bn_random_location(bn_router_navmesh(router), start, bn_xy(start.at),
                                       _i / 2 ? 600 : 0, &seed, &scratch)
                        .at.z > 0;
        bn_arena_reset(&scratch);
    }
    ck_assert_double_eq_tol(n_on_top / N_SAMPLES, _i % 2 ? 160.0 / 448 : 0, _i % 2 ? 0.04 : 1e-9);
    bn_arena_free(&scratch);
}
END_TEST

/* The bridge, from x = 64 to 128, slides back into the bank. */
START_TEST(a_bridge_that_has_gone_leaves_a_ledge) {
    g_auto(Stage) stage = hall_new(0);
    add_across(&stage, ROOM, 256, 320, -64, 0);
    add_door_brush(&stage, DOOR, outline_of(64, 192, 128, 256), (BnRange){-8, 0},
                   (BnVec3){0, 64, 0});
    BnProfile profile = walker();
    profile.ledge_margin = _i / 2.0;
    g_autoptr(BnRouter) router =
        switched_router_on(&stage, profile, (BnSwitch){DOOR, .is_closed = true});
    BnArena scratch = {0};
    BnStraightWalk walk = bn_walk_straight(bn_router_navmesh(router),
                                           located(router, SOUTH, &scratch), NORTH, &scratch);
    ck_assert_double_eq_tol(walk.stop.y, 256 - 8 * _i, 0.05);
    assert_near(located(router, (BnVec3){96, 288, 0}, &scratch).at.z, -64);
    bn_arena_free(&scratch);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("switched queries");
    tcase_add_test(tests, a_straight_walk_stops_half_a_width_before_the_door);
    tcase_add_test(tests, the_nearest_location_is_clear_of_the_door);
    tcase_add_test(tests, an_end_is_not_moved_through_the_door);
    tcase_add_loop_test(tests, random_locations_spread_evenly_before_the_door, 0, 4);
    tcase_add_loop_test(tests, random_locations_follow_links_one_way, 0, 4);
    tcase_add_loop_test(tests, a_bridge_that_has_gone_leaves_a_ledge, 0, 3);
    return suite_of(tests);
}
