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
    return suite_of(tests);
}
