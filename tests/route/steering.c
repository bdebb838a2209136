/* Drops in which the body goes across once more on its way down. */
#include "tests/route/route_checks.h"

#define BELOW ((BnVec3){96, 448, -112})

/* A ledge that ends at y = 256, a shaft too deep to drop down, and a passage in its far side. */
static Stage shaft_new(int placement, double width, double floor) {
    Stage stage = stage_new(BN_SCENE_CARVED, placement);
    add_box(&stage, ROOM, 0, 0, 0, 192, 256, 128);
    add_box(&stage, ROOM, 0, 256, -600, 192, 256 + width, 128);
    add_box(&stage, ROOM, 0, 256 + width, floor, 192, 512, -16);
    return stage;
}

static BnProfile on_the_edge(BnProfile profile) {
    profile.ledge_margin = 0;
    return profile;
}

START_TEST(it_crosses_a_shaft_no_wider_than_its_jump) {
    g_auto(Stage) s = shaft_new(PLACEMENT, PAST ? 64.1 : 64, -112);
    assert_moves(&s, jumping(walker()), SOUTH, BELOW, PAST ? "blocked" : "drop");
    assert_moves(&s, on_the_edge(jumping(walker())), SOUTH, BELOW, PAST ? "blocked" : "drop");
    assert_moves(&s, jumping(walker()), BELOW, SOUTH, "blocked");
}
END_TEST

START_TEST(it_falls_no_further_than_its_drop) {
    double floor = PAST ? -128.1 : -128;
    g_auto(Stage) s = shaft_new(PLACEMENT, 48, floor);
    assert_moves(&s, jumping(walker()), SOUTH, ((BnVec3){96, 448, floor}),
                 PAST ? "blocked" : "drop");
}
END_TEST

START_TEST(the_shaft_must_hold_the_body) {
    g_auto(Stage) s = shaft_new(PLACEMENT, PAST ? 31.5 : 32, -112);
    assert_moves(&s, jumping(walker()), SOUTH, BELOW, PAST ? "blocked" : "drop");
}
END_TEST

START_TEST(the_link_says_where_it_falls) {
    g_auto(Stage) s = shaft_new(_i, 48, -112);
    g_autoptr(BnRoute) route = route_on(&s, jumping(walker()), SOUTH, BELOW);
    ck_assert_int_eq(route->n_links, 1);
    ck_assert(route->links[0].has_via);
    BnVec3 via = stage_from_world(&s, route->links[0].via);
    ck_assert_double_eq_tol(via.y, 280, 8.1); /* 16 from either side */
    assert_near(via.z, -112);
}
END_TEST

/* 16 out from the edge and 16 back, and then under the overhang. */
START_TEST(it_steers_back_under_the_ledge) {
    double overhang = PAST ? 33 : 32;
    g_auto(Stage) s = stage_new(BN_SCENE_CARVED, PLACEMENT);
    add_box(&s, ROOM, 0, 0, 0, 192, 256, 128);
    add_box(&s, ROOM, 0, 256, -600, 192, 512, 128);
    add_box(&s, ROOM, 0, 256 - overhang, -600, 192, 256, -16);
    add_box(&s, ROOM, 0, 0, -112, 192, 256 - overhang, -16);
    BnVec3 under = {96, 64, -112};
    assert_moves(&s, jumping(walker()), SOUTH, under, PAST ? "blocked" : "drop");
    assert_moves(&s, swimming(walker()), SOUTH, under, "blocked");
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("steering");
    ADD_AT_AND_PAST(tests, it_crosses_a_shaft_no_wider_than_its_jump);
    ADD_AT_AND_PAST(tests, it_falls_no_further_than_its_drop);
    ADD_AT_AND_PAST(tests, the_shaft_must_hold_the_body);
    ADD_PLACED(tests, the_link_says_where_it_falls);
    ADD_AT_AND_PAST(tests, it_steers_back_under_the_ledge);
    return suite_of(tests);
}
