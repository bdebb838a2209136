/* The off-mesh links that entities offer: teleporters, lifts, ladders, pushes and a mapper's
 * own. */
#include "tests/route/route_checks.h"

#define TOP ((BnVec3){96, 448, 128})

static BnVec3 direction_in_world(const Stage *stage, BnVec3 direction) {
    return bn_sub3(stage_to_world(stage, direction), stage->shift);
}

/* The device's own points are already the world's. */
static void add_device(Stage *stage, BnDevice device, BnBox box) {
    BnPlane planes[6];
    bn_box_planes(box, planes);
    for (int i = 0; i < 6; i++) {
        planes[i].n = direction_in_world(stage, planes[i].n);
        planes[i].d += bn_dot3(planes[i].n, stage->shift);
    }
    device.planes = planes;
    device.n_planes = 6;
    bn_scene_add_device(stage->scene, &device);
}

static Stage cliff_new(int placement) {
    Stage stage = hall_new(placement);
    add_across(&stage, DETAIL, 320, 512, 0, 128);
    return stage;
}

static BnProfile walker_using(unsigned links) {
    BnProfile profile = walker();
    profile.links = links;
    return profile;
}

static void add_teleporter(Stage *stage, BnVec3 to) {
    add_device(stage, (BnDevice){BN_LINK_TELEPORT, .to = stage_to_world(stage, to)},
               (BnBox){{64, 128, 0}, {128, 136, 96}});
}

START_TEST(a_teleport_costs_the_same_however_far) {
    g_auto(Stage) s = cliff_new(_i);
    add_teleporter(&s, (BnVec3){96, 400, 150});
    g_autoptr(BnRoute) route = route_on(&s, walker_using(BN_USES_TELEPORT), SOUTH, TOP);
    ck_assert_str_eq(moves_of(route), "teleport");
    assert_near(stage_from_world(&s, route->links[0].to).z, 128);
    /* The trigger is touched after 48, and left behind after 72. */
    ck_assert_double_ge(route->cost, 48 + 32 + 48 - 0.5);
    ck_assert_double_le(route->cost, 72 + 32 + 48);
    assert_moves(&s, walker_using(BN_USES_ALL & ~BN_USES_TELEPORT), SOUTH, TOP, "blocked");
}
END_TEST

START_TEST(a_teleport_needs_room_at_its_far_end) {
    g_auto(Stage) s = cliff_new(_i);
    add_across(&s, OBSTACLE, 320, 420, 168, 400);
    add_teleporter(&s, (BnVec3){96, 350, 130});
    assert_moves(&s, walker(), SOUTH, TOP, "blocked");
    assert_moves(&s, crouching(walker()), SOUTH, TOP, "teleport");
}
END_TEST

static void add_lift(Stage *stage, bool two_way) {
    add_box(stage, PLATFORM, 64, 256, 112, 128, 320, 128);
    add_box(stage, PLATFORM, 64, 256, -8, 128, 320, 8);
    add_device(stage, (BnDevice){BN_LINK_LIFT, .to = {0, 0, 120}, .two_way = two_way},
               (BnBox){{64, 256, -8}, {128, 320, 8}});
}

START_TEST(a_lift_goes_back_only_if_it_is_two_way) {
    g_auto(Stage) s = cliff_new(PLACEMENT);
    add_lift(&s, !PAST);
    assert_moves(&s, walker_using(BN_USES_LIFT), SOUTH, TOP, "lift");
    assert_moves(&s, walker(), TOP, SOUTH, PAST ? "blocked" : "lift");
    assert_moves(&s, walker_using(BN_USES_ALL & ~BN_USES_LIFT), SOUTH, TOP, "blocked");
}
END_TEST

START_TEST(a_lift_carries_nobody_through_a_solid) {
    g_auto(Stage) s = cliff_new(_i);
    add_lift(&s, true);
    add_across(&s, OBSTACLE, 200, 320, 80, 88);
    assert_moves(&s, walker(), SOUTH, TOP, "blocked");
}
END_TEST

static void add_ladder(Stage *stage) {
    add_device(stage, (BnDevice){.kind = BN_LINK_LADDER}, (BnBox){{80, 316, 0}, {112, 320, 128}});
}

START_TEST(a_ladder_is_climbed_both_ways) {
    g_auto(Stage) s = cliff_new(_i);
    add_ladder(&s);
    assert_moves(&s, walker_using(BN_USES_LADDER), SOUTH, TOP, "ladder");
    assert_moves(&s, walker(), TOP, SOUTH, "ladder");
    assert_moves(&s, walker_using(BN_USES_ALL & ~BN_USES_LADDER), SOUTH, TOP, "blocked");
}
END_TEST

START_TEST(a_ladder_leads_nobody_through_a_solid) {
    g_auto(Stage) s = cliff_new(_i);
    add_ladder(&s);
    add_across(&s, OBSTACLE, 200, 320, 80, 88);
    assert_moves(&s, walker(), SOUTH, TOP, "blocked");
}
END_TEST

/* It throws a body 225 high, and down on to the cliff after 1.24 s, 186 further on. */
static void add_pad(Stage *stage) {
    BnVec3 velocity = direction_in_world(stage, (BnVec3){0, 150, 600});
    add_device(stage, (BnDevice){BN_LINK_PUSH, .to = velocity, .gravity = 800},
               (BnBox){{80, 192, 0}, {112, 224, 8}});
}

START_TEST(a_push_lands_where_its_arc_does) {
    g_auto(Stage) s = cliff_new(_i);
    add_pad(&s);
    g_autoptr(BnRoute) route = route_on(&s, walker_using(BN_USES_PUSH), SOUTH, TOP);
    ck_assert_str_eq(moves_of(route), "push");
    ck_assert_double_eq_tol(stage_from_world(&s, route->links[0].to).y, 208 + 186, 36);
    assert_moves(&s, walker(), TOP, SOUTH, "blocked");
    assert_moves(&s, walker_using(BN_USES_ALL & ~BN_USES_PUSH), SOUTH, TOP, "blocked");
}
END_TEST

START_TEST(a_push_throws_nobody_through_a_wall) {
    g_auto(Stage) s = cliff_new(_i);
    add_pad(&s);
    add_across(&s, OBSTACLE, 320, 322, 128, 400);
    assert_moves(&s, walker(), SOUTH, TOP, "blocked");
}
END_TEST

START_TEST(a_custom_link_is_open_to_all) {
    g_auto(Stage) s = cliff_new(PLACEMENT);
    BnDevice link = {BN_LINK_CUSTOM, .from = stage_to_world(&s, (BnVec3){96, 256, 0}),
                     .to = stage_to_world(&s, (BnVec3){96, 352, 128}), .two_way = !PAST};
    bn_scene_add_device(s.scene, &link);
    assert_cost(&s, walker_using(0), SOUTH, TOP, 192 + 32 + 160 + 96);
    assert_moves(&s, walker_using(0), TOP, SOUTH, PAST ? "blocked" : "custom");
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("entity_links");
    ADD_PLACED(tests, a_teleport_costs_the_same_however_far);
    ADD_PLACED(tests, a_teleport_needs_room_at_its_far_end);
    ADD_AT_AND_PAST(tests, a_lift_goes_back_only_if_it_is_two_way);
    ADD_PLACED(tests, a_lift_carries_nobody_through_a_solid);
    ADD_PLACED(tests, a_ladder_is_climbed_both_ways);
    ADD_PLACED(tests, a_ladder_leads_nobody_through_a_solid);
    ADD_PLACED(tests, a_push_lands_where_its_arc_does);
    ADD_PLACED(tests, a_push_throws_nobody_through_a_wall);
    ADD_AT_AND_PAST(tests, a_custom_link_is_open_to_all);
    return suite_of(tests);
}
