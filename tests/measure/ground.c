/* Tests where ground is, and its headroom, slope, liquid and travel cost. */
#include "tests/measure/stage.h"

static Stage hall(int placement) {
    Stage stage = stage_new(BN_SCENE_CARVED, placement);
    add_box(&stage, ROOM, 0, 0, 0, 192, 512, 128);
    return stage;
}

static double area(Stage *stage) {
    return bn_ground_summary(stage_ground(stage))->area;
}

START_TEST(a_bare_hall_is_one_patch) {
    g_auto(Stage) s = hall(_i);
    assert_near(area(&s), 192 * 512);
    ck_assert_uint_eq(bn_ground_summary(s.ground)->n_patches, 1);
    BnSample corner = sample_at(&s, 1, 1, 64);
    assert_near(corner.headroom, 128);
    assert_near(corner.width, 192);
    ck_assert_int_eq(corner.source, BN_SOURCE_ROOM);
    ck_assert(!has_ground(&s, -1, 1, 64));
}
END_TEST

START_TEST(doubled_and_flush_surfaces_count_once) {
    g_auto(Stage) s = hall(_i);
    add_box(&s, ROOM, 0, 0, 0, 192, 300, 200);
    add_box(&s, OBSTACLE, 32, 32, 0, 96, 96, 8);
    add_box(&s, DETAIL, 32, 32, 0, 96, 96, 8);
    add_box(&s, DETAIL, 32, 32, 0, 96, 96, 8.0004);
    add_box(&s, DETAIL, 32, 400, -16, 96, 464, 0);
    add_box(&s, PLATFORM, 100, 400, -16, 164, 464, 0);
    ck_assert_double_eq_tol(area(&s), 192 * 512, 0.5);
    ck_assert_int_eq(sample_at(&s, 64, 64, 20).source, BN_SOURCE_DETAIL);
    assert_near(sample_at(&s, 64, 64, 20).headroom, 192);
    ck_assert_int_eq(sample_at(&s, 64, 432, 20).source, BN_SOURCE_ROOM);
    ck_assert_int_eq(sample_at(&s, 132, 432, 20).source, BN_SOURCE_ROOM);
}
END_TEST

START_TEST(a_platform_leaves_the_floor_beneath_unchanged) {
    g_auto(Stage) s = hall(_i);
    add_box(&s, PLATFORM, 64, 200, 0, 128, 264, 40);
    add_box(&s, PLATFORM, 64, 200, 20, 128, 264, 40);
    assert_near(area(&s), 192 * 512 + 64 * 64);
    assert_near(sample_at(&s, 96, 232, 100).headroom, 88);
    assert_near(sample_at(&s, 96, 232, 100).width, 64);
    assert_near(sample_at(&s, 96, 232, 20).headroom, 128);
    assert_near(sample_at(&s, 96, 232, 20).width, 192);
    ck_assert_uint_le(bn_ground_summary(s.ground)->n_patches, 6);
}
END_TEST

START_TEST(values_vary_on_a_ramp_under_a_sloped_ceiling) {
    g_auto(Stage) s = hall(_i);
    add_ramp(&s, DETAIL, (BnRect){{0, 0}, {192, 256}}, -8, 0, 64);
    BnVec2 corners[4];
    add_prism(&s, DETAIL, bn_polygon_of_rect((BnRect){{0, 0}, {192, 256}}, corners),
              (BnField){{-0.25, 0}, 140}, bn_field_constant(200));
    add_box(&s, LIQUID(BN_LIQUID_WATER), 0, 0, 0, 192, 256, 30);
    BnSample sample = sample_at(&s, 100, 80, 60);
    assert_near(sample.z, 20);
    assert_near(sample.headroom, 115 - 20);
    assert_near(sample.water_depth, 10);
    assert_near(sample.slope, 14.036);
    assert_near(sample_at(&s, 40, 80, 60).headroom, 128 - 20);
    ck_assert_int_eq(sample_at(&s, 100, 121, 60).liquid, BN_LIQUID_NONE);
}
END_TEST

START_TEST(ground_ends_past_46_degrees) {
    g_auto(Stage) s = hall(_i);
    add_ramp(&s, DETAIL, (BnRect){{0, 0}, {64, 64}}, -8, 0, 64 * tan(bn_radians(46)));
    add_ramp(&s, DETAIL, (BnRect){{128, 0}, {192, 64}}, -8, 0, 64 * tan(bn_radians(46.05)));
    assert_near(sample_at(&s, 32, 32, 100).slope, 46);
    ck_assert(!has_ground(&s, 160, 32, 100));
}
END_TEST

START_TEST(water_runs_through_solids_but_not_through_gaps) {
    g_auto(Stage) s = hall(_i);
    add_box(&s, LIQUID(BN_LIQUID_WATER), 0, 0, 40, 192, 100, 70);
    add_box(&s, LIQUID(BN_LIQUID_WATER), 0, 0, 0, 192, 200, 40);
    add_box(&s, LIQUID(BN_LIQUID_WATER), 0, 0, 80, 192, 200, 90);
    add_box(&s, LIQUID(BN_LIQUID_LAVA), 0, 150, 0, 96, 200, 10);
    add_box(&s, DETAIL, 0, 0, 20, 96, 50, 30);
    assert_near(sample_at(&s, 50, 25, 10).water_depth, 70);
    assert_near(sample_at(&s, 50, 25, 10).headroom, 20);
    assert_near(sample_at(&s, 50, 25, 35).water_depth, 40);
    assert_near(sample_at(&s, 50, 175, 10).water_depth, 40);
    ck_assert_int_eq(sample_at(&s, 50, 175, 10).liquid, BN_LIQUID_LAVA);
    ck_assert_int_eq(sample_at(&s, 150, 175, 10).liquid, BN_LIQUID_WATER);
}
END_TEST

START_TEST(the_last_room_that_sets_a_cost_wins) {
    g_auto(Stage) s = hall(_i);
    add_box(&s, (BnElement){BN_ELEMENT_ROOM, .travel_cost = 3}, 0, 0, 0, 192, 200, 30);
    add_box(&s, (BnElement){BN_ELEMENT_ROOM, .travel_cost = 0.5}, 0, 100, 0, 192, 300, 30);
    add_box(&s, ROOM, 0, 0, 0, 192, 512, 30);
    add_box(&s, DETAIL, 0, 0, 0, 40, 40, 16);
    add_box(&s, DETAIL, 100, 0, 0, 140, 40, 30);
    assert_near(sample_at(&s, 96, 80, 8).travel_cost, 3);
    assert_near(sample_at(&s, 96, 150, 8).travel_cost, 0.5);
    assert_near(sample_at(&s, 96, 400, 8).travel_cost, 1);
    assert_near(sample_at(&s, 20, 20, 50).travel_cost, 3);
    assert_near(sample_at(&s, 120, 20, 50).travel_cost, 1);
}
END_TEST

static void add_diamond(Stage *stage, double y, BnField top) {
    BnElement boxed = DETAIL;
    boxed.box_footprint = true;
    BnVec2 corners[] = {{136, y}, {96, y + 40}, {56, y}, {96, y - 40}};
    add_prism(stage, boxed, (BnPolygon){corners, 4}, bn_field_constant(0), top);
}

START_TEST(low_and_sloped_solids_get_no_box_footprint) {
    g_auto(Stage) s = hall(0);
    add_diamond(&s, 64, bn_field_constant(48));
    add_box(&s, DETAIL, 126, 94, 0, 160, 128, 48);
    add_diamond(&s, 200, bn_field_constant(18));
    add_diamond(&s, 400, (BnField){{0.25, 0}, 20});
    ck_assert(!has_ground(&s, 60, 30, 100));
    assert_near(sample_at(&s, 96, 64, 100).z, 48);
    assert_near(sample_at(&s, 130, 100, 100).z, 48);
    assert_near(sample_at(&s, 60, 166, 100).z, 0);
    assert_near(sample_at(&s, 60, 366, 100).z, 0);
}
END_TEST

START_TEST(a_face_with_many_corners_is_stored_in_parts) {
    g_auto(Stage) s = hall(_i);
    BnVec2 corners[200];
    for (int i = 0; i < 200; i++)
        corners[i] = (BnVec2){96 + 64 * cos(i * BN_PI / 100), 130 + 64 * sin(i * BN_PI / 100)};
    add_prism(&s, DETAIL, (BnPolygon){corners, 200}, bn_field_constant(0), bn_field_constant(40));
    ck_assert_double_eq_tol(area(&s), 192 * 512, 0.5);
    ck_assert_double_eq_tol(sample_at(&s, 120, 110, 100).width, 128, 0.1);
    for (size_t i = 0; i < bn_ground_summary(s.ground)->n_patches; i++)
        ck_assert_int_le(bn_ground_patch(s.ground, i)->shape.count, BN_POLYGON_MAX_POINTS);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("ground");
    ADD_PLACED(tests, a_bare_hall_is_one_patch);
    ADD_PLACED(tests, doubled_and_flush_surfaces_count_once);
    ADD_PLACED(tests, a_platform_leaves_the_floor_beneath_unchanged);
    ADD_PLACED(tests, values_vary_on_a_ramp_under_a_sloped_ceiling);
    ADD_PLACED(tests, ground_ends_past_46_degrees);
    ADD_PLACED(tests, water_runs_through_solids_but_not_through_gaps);
    ADD_PLACED(tests, the_last_room_that_sets_a_cost_wins);
    tcase_add_test(tests, low_and_sloped_solids_get_no_box_footprint);
    ADD_PLACED(tests, a_face_with_many_corners_is_stored_in_parts);
    return suite_of(tests);
}
