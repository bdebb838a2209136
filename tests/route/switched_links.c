/* What closed doors and devices that are off do to off-mesh links. */
#include "tests/route/door_scenes.h"
#include "tests/route/route_checks.h"

#define TOP ((BnVec3){96, 448, 128})
#define CLOSED ((BnSwitch){DOOR, .is_closed = true})

enum { DOOR = 1, FIRST, SECOND };

static Stage cliff_new(void) {
    Stage stage = hall_new(0);
    add_across(&stage, DETAIL, 320, 512, 0, 128);
    return stage;
}

static void add_device(Stage *stage, BnDevice device, BnBox box) {
    BnPlane planes[6];
    bn_box_planes(box, planes);
    device.planes = planes;
    device.n_planes = 6;
    bn_scene_add_device(stage->scene, &device);
}

static void add_door_across(Stage *stage, double y0, double y1, double z0, double z1) {
    add_door_brush(stage, DOOR, outline_of(0, y0, 192, y1), (BnRange){z0, z1}, (BnVec3){0});
}

static BnRoute *switched_route(Stage *stage, BnProfile profile, BnSwitch state, BnVec3 from,
                               BnVec3 to) {
    g_autoptr(BnRouter) router = switched_router_on(stage, profile, state);
    return bn_router_route_if_connected(router, from, to, NULL);
}

static const char *switched_moves(Stage *stage, BnProfile profile, BnSwitch state, BnVec3 from,
                                  BnVec3 to) {
    g_autoptr(BnRoute) route = switched_route(stage, profile, state, from, to);
    return moves_of(route);
}

/* The trigger is just inside the door, or stands out of it. */
START_TEST(a_door_can_cover_a_teleporter) {
    g_auto(Stage) s = cliff_new();
    add_door_across(&s, 128, 144, 0, 96);
    add_device(&s, (BnDevice){BN_LINK_TELEPORT, .to = TOP},
               (BnBox){{64, _i ? 130 : 126, 0}, {128, 140, 64}});
    assert_moves(&s, walker(), SOUTH, TOP, "teleport");
    ck_assert_str_eq(switched_moves(&s, walker(), CLOSED, SOUTH, TOP), _i ? "blocked" : "teleport");
}
END_TEST

START_TEST(a_landing_moves_clear_of_a_door_but_not_out_of_it) {
    g_auto(Stage) s = cliff_new();
    add_door_across(&s, 384, 400, 128, 256);
    BnVec3 to = {96, _i % 2 ? 398 : 404, 128};
    if (_i / 2)
        bn_scene_add_device(s.scene, &(BnDevice){BN_LINK_CUSTOM, .from = SOUTH, .to = to});
    else
        add_device(&s, (BnDevice){BN_LINK_TELEPORT, .to = to},
                   (BnBox){{64, 128, 0}, {128, 136, 96}});
    g_autoptr(BnRoute) route = switched_route(&s, walker(), CLOSED, SOUTH, TOP);
    ck_assert(route->found == !(_i % 2));
    if (route->found) ck_assert_double_eq_tol(route->links[0].to.y, 416, 0.05);
}
END_TEST

START_TEST(a_custom_link_starts_clear_of_a_door) {
    g_auto(Stage) s = cliff_new();
    add_door_across(&s, 128, 144, 0, 96);
    bn_scene_add_device(s.scene, &(BnDevice){BN_LINK_CUSTOM, .from = {96, 124, 0}, .to = TOP});
    g_autoptr(BnRoute) route = switched_route(&s, walker(), CLOSED, SOUTH, TOP);
    ck_assert_str_eq(moves_of(route), "custom");
    ck_assert_double_eq_tol(route->links[0].from.y, 112, 0.05);
}
END_TEST

START_TEST(a_hatch_can_cover_the_fall_into_a_teleporter) {
    g_auto(Stage) s = cliff_new();
    add_across(&s, ROOM, 128, 192, -400, 0);
    add_door_across(&s, 128, 192, -48, -40);
    add_device(&s, (BnDevice){BN_LINK_TELEPORT, .to = TOP},
               (BnBox){{0, 128, -100}, {192, 192, -96}});
    assert_moves(&s, jumping(walker()), SOUTH, TOP, "teleport");
    ck_assert_str_eq(switched_moves(&s, jumping(walker()), CLOSED, SOUTH, TOP), "blocked");
}
END_TEST

/* The body leaves the pad at y = 112, passes y = 240 at a height of about 200, and lands on the
 * top. */
static void add_pad(Stage *stage) {
    add_device(stage,
               (BnDevice){BN_LINK_PUSH, .to = {0, 250, 600}, .gravity = 800, .fixture = FIRST},
               (BnBox){{64, 96, 0}, {128, 128, 8}});
}

/* The door lies across the arc, or over its first part. */
START_TEST(a_door_stops_a_push_only_if_the_body_meets_it) {
    g_auto(Stage) s = cliff_new();
    add_pad(&s);
    add_door_across(&s, _i ? 240 : 64, _i ? 248 : 120, 230, _i ? 400 : 240);
    assert_moves(&s, walker(), SOUTH, TOP, "push");
    ck_assert_str_eq(switched_moves(&s, walker(), CLOSED, SOUTH, TOP), _i ? "blocked" : "push");
}
END_TEST

/* The pad throws the body into a push that hangs in the air, or into a teleporter. With that off,
 * the body flies on to the top, and otherwise it comes down in the south. */
START_TEST(a_push_is_flown_again_without_a_device_that_is_off) {
    g_auto(Stage) s = cliff_new();
    add_pad(&s);
    BnDevice back = {BN_LINK_PUSH, .to = {0, -200, -100}, .gravity = 800, .fixture = SECOND};
    if (_i) back = (BnDevice){BN_LINK_TELEPORT, .to = SOUTH, .fixture = SECOND};
    add_device(&s, back, (BnBox){{0, 200, 160}, {192, 216, 400}});
    assert_moves(&s, walker(), SOUTH, TOP, "blocked");
    ck_assert_str_eq(switched_moves(&s, walker(), (BnSwitch){SECOND, .is_off = true}, SOUTH, TOP),
                     "push");
}
END_TEST

START_TEST(a_push_needs_the_device_that_it_throws_the_body_into) {
    g_auto(Stage) s = cliff_new();
    add_device(&s, (BnDevice){BN_LINK_PUSH, .to = {0, 0, 600}, .gravity = 800, .fixture = FIRST},
               (BnBox){{64, 96, 0}, {128, 128, 8}});
    add_device(&s, (BnDevice){BN_LINK_TELEPORT, .to = TOP, .fixture = SECOND},
               (BnBox){{0, 64, 200}, {192, 160, 216}});
    assert_moves(&s, walker(), SOUTH, TOP, "push");
    BnSwitch off = {_i ? FIRST : SECOND, .is_off = true};
    ck_assert_str_eq(switched_moves(&s, walker(), off, SOUTH, TOP), "blocked");
}
END_TEST

/* A lift that is a door: it fills its shaft's mouth when it is open. */
START_TEST(a_body_can_drop_where_a_door_has_gone) {
    g_auto(Stage) s = hall_new(0);
    add_across(&s, ROOM, 224, 352, -100, 0);
    add_door_brush(&s, DOOR, outline_of(0, 224, 192, 352), (BnRange){-108, -92},
                   (BnVec3){0, 0, 92});
    BnVec3 bottom = {96, 288, -92};
    assert_moves(&s, jumping(walker()), SOUTH, NORTH, "walk");
    ck_assert_str_eq(switched_moves(&s, jumping(walker()), CLOSED, SOUTH, bottom), "drop");
    ck_assert_str_eq(switched_moves(&s, jumping(walker()), CLOSED, SOUTH, NORTH), "blocked");
}
END_TEST

/* The door is low enough to jump on to, or a unit too high. */
START_TEST(a_body_can_jump_on_to_a_closed_door) {
    g_auto(Stage) s = hall_new(0);
    add_door_across(&s, 224, 288, 0, 40 + _i);
    ck_assert_str_eq(switched_moves(&s, jumping(walker()), CLOSED, SOUTH, NORTH),
                     _i ? "blocked" : "jump drop");
}
END_TEST

/* The open door lies on the floor, 16 high, before a ledge that is 30 or 50 high. */
START_TEST(a_door_that_has_gone_is_no_step) {
    g_auto(Stage) s = hall_new(0);
    double height = _i ? 50 : 30;
    add_across(&s, DETAIL, 320, 512, 0, height);
    add_door_brush(&s, DOOR, outline_of(0, 256, 192, 320), (BnRange){300, 316},
                   (BnVec3){0, 0, -300});
    BnProfile profile = _i ? jumping(walker()) : walker();
    BnVec3 top = {96, 448, height};
    assert_moves(&s, profile, SOUTH, top, _i ? "jump" : "walk");
    ck_assert_str_eq(switched_moves(&s, profile, CLOSED, SOUTH, top), "blocked");
    ck_assert_str_eq(switched_moves(&s, profile, CLOSED, SOUTH, (BnVec3){96, 288, 0}), "walk");
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("switched links");
    tcase_add_loop_test(tests, a_door_can_cover_a_teleporter, 0, 2);
    tcase_add_loop_test(tests, a_landing_moves_clear_of_a_door_but_not_out_of_it, 0, 4);
    tcase_add_test(tests, a_custom_link_starts_clear_of_a_door);
    tcase_add_test(tests, a_hatch_can_cover_the_fall_into_a_teleporter);
    tcase_add_loop_test(tests, a_door_stops_a_push_only_if_the_body_meets_it, 0, 2);
    tcase_add_loop_test(tests, a_push_is_flown_again_without_a_device_that_is_off, 0, 2);
    tcase_add_loop_test(tests, a_push_needs_the_device_that_it_throws_the_body_into, 0, 2);
    tcase_add_test(tests, a_body_can_drop_where_a_door_has_gone);
    tcase_add_loop_test(tests, a_body_can_jump_on_to_a_closed_door, 0, 2);
    tcase_add_loop_test(tests, a_door_that_has_gone_is_no_step, 0, 2);
    return suite_of(tests);
}
