/* Tests the flood fill: inside, outside and leaks in built worlds. */
#include "tests/measure/stage.h"

static const BnBox AIR = {{0, 0, 0}, {256, 256, 128}};

static const BnGroundSummary *summary(Stage *stage) {
    return bn_ground_summary(stage_ground(stage));
}

START_TEST(only_air_that_meets_a_seed_has_ground) {
    g_auto(Stage) s = stage_new(BN_SCENE_BUILT, _i);
    add_shell(&s, AIR);
    add_box(&s, OBSTACLE, 100, 0, 0, 100.1, 256, 128);
    add_seed(&s, 50, 50, 1);
    add_seed(&s, 200, -8, 64);
    ck_assert_double_eq_tol(summary(&s)->area, 100 * 256, 0.1);
    ck_assert(!summary(&s)->leak && !summary(&s)->seeds_buried);
    ck_assert(!has_ground(&s, 200, 50, 500));
}
END_TEST

START_TEST(a_lift_that_fills_its_shaft_has_ground_on_top) {
    g_auto(Stage) s = stage_new(BN_SCENE_BUILT, _i);
    add_shell(&s, AIR);
    add_box(&s, PLATFORM, 0, 0, 48, 256, 256, 64);
    add_seed(&s, 50, 50, 1);
    assert_near(sample_at(&s, 128, 128, 100).z, 64);
    assert_near(sample_at(&s, 128, 128, 40).z, 0);
}
END_TEST

START_TEST(with_no_seed_in_the_air_all_air_is_inside) {
    g_auto(Stage) s = stage_new(BN_SCENE_BUILT, 0);
    add_shell(&s, AIR);
    if (_i) add_seed(&s, 200, -8, 64);
    assert_near(summary(&s)->area, 256 * 256 + 288 * 288);
    ck_assert(isinf(sample_at(&s, 50, 50, 500).headroom));
    ck_assert(!summary(&s)->leak);
    ck_assert_int_eq(summary(&s)->seeds_buried, _i);
}
END_TEST

/* A shell with a slot across one of its slabs: the floor, the roof or the south wall. */
static Stage slotted(int placement, int slab, double slot) {
    Stage s = stage_new(BN_SCENE_BUILT, placement);
    const BnBox slabs[] = {{{-16, -16, -16}, {272, 272, 0}}, {{-16, -16, 128}, {272, 272, 144}},
                           {{-16, -16, 0}, {272, 0, 128}},   {{-16, 256, 0}, {272, 272, 128}},
                           {{-16, 0, 0}, {0, 256, 128}},     {{256, 0, 0}, {272, 256, 128}}};
    for (int i = 0; i < 6; i++) {
        BnVec3 a = slabs[i].low, b = slabs[i].high;
        add_box(&s, WORLD, a.x, a.y, a.z, i == slab ? 100 : b.x, b.y, b.z);
        if (i == slab) add_box(&s, WORLD, 100 + slot, a.y, a.z, b.x, b.y, b.z);
    }
    add_seed(&s, 30, 200, 24);
    return s;
}

START_TEST(a_leak_is_traced_to_its_hole) {
    g_auto(Stage) s = slotted(_i % N_PLACEMENTS, _i / N_PLACEMENTS, 0.25);
    const BnLeak *leak = summary(&s)->leak;
    ck_assert_ptr_nonnull(leak);
    assert_near(stage_from_world(&s, leak->trail[0]).y, 200);
    ck_assert_double_eq_tol(stage_from_world(&s, leak->hole).x, 100, 33);
    assert_near(sample_at(&s, 50, 50, 500).z, 144);
}
END_TEST

START_TEST(a_seed_under_a_hole_is_traced_up_to_it) {
    g_auto(Stage) s = slotted(_i, 1, 64);
    add_seed(&s, 130, 100, 24);
    BnVec3 hole = stage_from_world(&s, summary(&s)->leak->hole);
    assert_near(hole.x, 130);
    ck_assert(hole.z >= 127.99 && hole.z <= 144.01);
}
END_TEST

START_TEST(a_hairline_does_not_leak) {
    g_auto(Stage) s = slotted(_i % N_PLACEMENTS, _i / N_PLACEMENTS, 0.03);
    ck_assert(!summary(&s)->leak);
    assert_near(sample_at(&s, 200, 50, 500).z, 0);
    assert_near(sample_at(&s, 99, 50, 500).width, 256);
}
END_TEST

START_TEST(a_seed_far_out_in_the_void_leaks) {
    g_auto(Stage) s = stage_new(BN_SCENE_BUILT, _i);
    add_shell(&s, AIR);
    add_seed(&s, 50, 50, 50);
    add_seed(&s, 0, 60000, 0);
    ck_assert_ptr_nonnull(summary(&s)->leak);
    ck_assert(has_ground(&s, 50, 50, 50));
    assert_near(sample_at(&s, 50, 50, 500).z, 144);
}
END_TEST

/* Each sliver between the ends of two obstacles touches several others, so the number of paths
 * through them grows exponentially. */
START_TEST(air_and_floor_pass_through_many_slivers) {
    g_auto(Stage) s = stage_new(BN_SCENE_BUILT, _i);
    add_shell(&s, AIR);
    add_seed(&s, 50, 50, 8);
    for (int i = 0; i < 16; i++) add_box(&s, OBSTACLE, 128 + 0.0003 * i, 0, 120 - i, 200, 256, 128);
    ck_assert_double_eq_tol(summary(&s)->area, 256 * 256, 1);
    assert_near(sample_at(&s, 160, 128, 8).width, 256);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("inside");
    ADD_PLACED(tests, a_lift_that_fills_its_shaft_has_ground_on_top);
    ADD_PLACED(tests, only_air_that_meets_a_seed_has_ground);
    tcase_add_loop_test(tests, with_no_seed_in_the_air_all_air_is_inside, 0, 2);
    tcase_add_loop_test(tests, a_leak_is_traced_to_its_hole, 0, 3 * N_PLACEMENTS);
    tcase_add_loop_test(tests, a_hairline_does_not_leak, 0, 3 * N_PLACEMENTS);
    ADD_PLACED(tests, a_seed_far_out_in_the_void_leaks);
    ADD_PLACED(tests, a_seed_under_a_hole_is_traced_up_to_it);
    ADD_PLACED(tests, air_and_floor_pass_through_many_slivers);
    return suite_of(tests);
}
