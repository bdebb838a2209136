/* What a mapper drew flush is flush, though rounding has left a seam. */
#include "tests/measure/stage.h"

static Stage corridor_new(int placement) {
    Stage stage = stage_new(BN_SCENE_CARVED, placement);
    add_box(&stage, ROOM, 0, 0, 0, 512, 128, 128);
    return stage;
}

static double area_of(Stage *stage) {
    return bn_ground_summary(stage_ground(stage))->area;
}

/* Each is flush with the next, but the first is not with the last. */
START_TEST(three_slabs_leave_one_floor) {
    static const int orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                    {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    g_auto(Stage) stage = corridor_new(_i % N_PLACEMENTS);
    for (int i = 0; i < 3; i++)
        add_box(&stage, DETAIL, 64 * i, 0, -16, 512 - 64 * i, 128, 8 + 0.0007 * orders[_i][i]);
    assert_near(area_of(&stage), 512 * 128);
    assert_near(sample_at(&stage, 256, 64, 16).width, 128);
}

START_TEST(a_top_that_is_no_ground_makes_no_hole) {
    g_auto(Stage) stage = corridor_new(_i);
    add_box(&stage, OBSTACLE, 64, 0, -16, 128, 128, 0.2);
    add_box(&stage, OBSTACLE, 256, 0, -16, 320, 128, 0.3);
    assert_near(area_of(&stage), (512 - 64) * 128);
    assert_near(sample_at(&stage, 96, 64, 8).z, 0);
}

START_TEST(a_platform_on_the_floor_counts_once) {
    g_auto(Stage) stage = corridor_new(_i);
    add_box(&stage, PLATFORM, 64, 0, -16, 128, 128, 0.1);
    add_box(&stage, PLATFORM, 256, 0, 0, 320, 128, 32);
    add_box(&stage, PLATFORM, 256, 0, 0, 320, 128, 32.1);
    assert_near(area_of(&stage), (512 + 64) * 128);
}

START_TEST(nothing_is_ground_in_a_seam) {
    g_auto(Stage) stage = corridor_new(_i);
    add_box(&stage, DETAIL, 64, 32, 0.1, 128, 96, 32);
    add_box(&stage, DETAIL, 256, 32, 96, 320, 96, 127.9);
    assert_near(area_of(&stage), 512 * 128);
}

/* Its underside is 0.004 over the ramp, so its tip ends 0.008 short of the ramp's ridge. */
START_TEST(a_wedge_on_a_ramp_ends_at_its_tip) {
    g_auto(Stage) stage = corridor_new(_i);
    BnVec2 corners[4];
    add_ramp(&stage, DETAIL, (BnRect){{0, 32}, {512, 64}}, 0, 16, 0.5);
    add_prism(&stage, DETAIL, bn_polygon_of_rect((BnRect){{0, 0}, {512, 64}}, corners),
              (BnField){{0, -15.5 / 32}, 31.504}, bn_field_constant(16));
    assert_near(area_of(&stage), 512 * 128);
    assert_near(sample_at(&stage, 256, 80, 32).width, 128);
}

START_TEST(liquids_and_costs_go_across_a_seam) {
    g_auto(Stage) stage = stage_new(BN_SCENE_BUILT, _i);
    add_box(&stage, WORLD, 0, 0, -16, 512, 128, 0);
    add_box(&stage, LIQUID(BN_LIQUID_WATER), 0, 0, 0.1, 128, 128, 16);
    add_box(&stage, LIQUID(BN_LIQUID_WATER), 0, 0, 16.1, 128, 128, 40);
    add_box(&stage, LIQUID(BN_LIQUID_LAVA), 128, 0, -8, 256, 128, 0.1);
    add_box(&stage, (BnElement){BN_ELEMENT_ROOM, .travel_cost = 3}, 256, 0, 0.1, 512, 128, 64);
    assert_near(sample_at(&stage, 64, 64, 8).water_depth, 40);
    ck_assert_int_eq(sample_at(&stage, 192, 64, 8).liquid, BN_LIQUID_NONE);
    assert_near(sample_at(&stage, 384, 64, 8).travel_cost, 3);
}

/* Plates this thin are never welded, so the crack between them stays. */
START_TEST(a_point_over_a_hairline_crack_is_over_the_floor) {
    g_auto(Stage) stage = corridor_new(_i);
    add_box(&stage, DETAIL, 0, 0, 0, 99.6, 128, 32);
    add_box(&stage, DETAIL, 99.6, 0, 0, 99.9, 128, 32);
    add_box(&stage, DETAIL, 100.1, 0, 0, 100.4, 128, 32);
    add_box(&stage, DETAIL, 100.4, 0, 0, 200, 128, 32);
    add_box(&stage, DETAIL, 201, 0, 0, 300, 128, 32);
    assert_near(sample_at(&stage, 100, 64, 40).z, 32);
    assert_near(sample_at(&stage, 200.1, 64, 40).z, 0);
    assert_near(sample_at(&stage, 300.1, 64, 40).z, 0);
}

START_TEST(a_seed_over_a_crack_is_in_the_air) {
    g_auto(Stage) stage = stage_new(BN_SCENE_BUILT, _i);
    add_shell(&stage, (BnBox){{0, 0, 0}, {256, 128, 128}});
    add_box(&stage, DETAIL, 99.96, 0, 0, 99.98, 128, 32);
    add_box(&stage, DETAIL, 100.02, 0, 0, 100.04, 128, 32);
    add_seed(&stage, 100, 64, 56);
    ck_assert(!bn_ground_summary(stage_ground(&stage))->seeds_buried);
    assert_near(sample_at(&stage, 64, 64, 200).z, 0);
}

START_TEST(a_seed_on_a_face_makes_no_air_inside) {
    g_auto(Stage) stage = stage_new(BN_SCENE_BUILT, _i);
    add_shell(&stage, (BnBox){{0, 0, 0}, {256, 128, 128}});
    add_seed(&stage, 100, 64, 56);
    add_seed(&stage, 100, 64, 144);
    add_seed(&stage, 100, 64, -16);
    add_seed(&stage, 272, 64, 56);
    ck_assert_ptr_null(bn_ground_summary(stage_ground(&stage))->leak);
    assert_near(area_of(&stage), 256 * 128);
}

START_TEST(rooms_meet_across_a_hairline_but_not_through_thin_rock) {
    g_auto(Stage) stage = corridor_new(_i);
    add_box(&stage, ROOM, 0, 128.02, 0, 256, 192, 128);
    add_box(&stage, ROOM, 384, 128.1, 0, 512, 192, 128);
    add_box(&stage, ROOM, 288, 32, -64, 352, 96, -0.02);
    ck_assert_double_eq_tol(sample_at(&stage, 128, 64, 8).width, 192, 0.1);
    ck_assert_double_eq_tol(sample_at(&stage, 448, 160, 8).width, 63.9, 0.01);
    assert_near(sample_at(&stage, 320, 64, 8).headroom, 192);
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("seams");
    tcase_add_loop_test(tests, three_slabs_leave_one_floor, 0, 6);
    ADD_PLACED(tests, a_top_that_is_no_ground_makes_no_hole);
    ADD_PLACED(tests, a_platform_on_the_floor_counts_once);
    ADD_PLACED(tests, nothing_is_ground_in_a_seam);
    ADD_PLACED(tests, a_wedge_on_a_ramp_ends_at_its_tip);
    ADD_PLACED(tests, liquids_and_costs_go_across_a_seam);
    ADD_PLACED(tests, a_point_over_a_hairline_crack_is_over_the_floor);
    ADD_PLACED(tests, a_seed_over_a_crack_is_in_the_air);
    ADD_PLACED(tests, a_seed_on_a_face_makes_no_air_inside);
    ADD_PLACED(tests, rooms_meet_across_a_hairline_but_not_through_thin_rock);
    return suite_of(tests);
}
