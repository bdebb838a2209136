/* Tests width, and through it the joins that make up the floor. */
#include "tests/measure/stage.h"

/* A hall 192 wide, and crossed from wall to wall by a pit from y = 256 to 384 if asked. */
static Stage hall(int placement, bool pit) {
    Stage stage = stage_new(BN_SCENE_CARVED, placement);
    add_box(&stage, ROOM, 0, 0, 0, 192, 768, 300);
    if (pit) add_box(&stage, ROOM, 0, 256, -400, 192, 384, 0);
    return stage;
}

static double width_at(Stage *stage, double x, double y, double z) {
    return sample_at(stage, x, y, z).width;
}

#define assert_within_2_percent(value, expected)                                                   \
    ck_assert_double_eq_tol(value, expected, 0.02 * (expected))

START_TEST(a_gap_between_corners_is_exact) {
    g_auto(Stage) s = hall(_i, false);
    add_box(&s, OBSTACLE, 0, 200, 0, 84, 244, 300);
    add_box(&s, OBSTACLE, 108, 268, 0, 192, 312, 300);
    assert_near(width_at(&s, 96, 256, 8), 24 * sqrt(2));
    /* 3 sqrt 2 to the side of a gap whose half is 12 sqrt 2. */
    assert_near(width_at(&s, 99, 253, 8), 2 * sqrt(288 + 18));
}
END_TEST

START_TEST(a_gap_between_a_corner_and_a_wall_is_exact) {
    g_auto(Stage) s = hall(_i, false);
    BnVec2 corners[] = {{40, 300}, {192, 148}, {192, 452}};
    add_prism(&s, OBSTACLE, (BnPolygon){corners, 3}, bn_field_constant(0), bn_field_constant(300));
    assert_near(width_at(&s, 20, 300, 8), 40);
    /* The disc that touches the wall 10 to one side of the gap, and passes through the corner. */
    assert_near(width_at(&s, 5, 310, 8), (40 * 40 + 10 * 10) / 40.0);
}
END_TEST

START_TEST(a_wedge_narrows_only_within_40_degrees) {
    g_auto(Stage) s = stage_new(BN_SCENE_CARVED, _i % N_PLACEMENTS);
    double half = bn_radians(_i < N_PLACEMENTS ? 19.5 : 20.5);
    BnVec2 corners[] = {{0, 0}, {300, -300 * tan(half)}, {300, 300 * tan(half)}};
    add_prism(&s, ROOM, (BnPolygon){corners, 3}, bn_field_constant(0), bn_field_constant(128));
    double inscribed = 2 * 300 * sin(half) / (1 + sin(half));
    assert_near(width_at(&s, 30, 0, 8), _i < N_PLACEMENTS ? 60 * sin(half) : inscribed);
}
END_TEST

START_TEST(width_is_capped) {
    g_auto(Stage) s = stage_new(BN_SCENE_CARVED, _i);
    add_box(&s, ROOM, 0, 0, 0, 2000, 3000, 128);
    assert_near(width_at(&s, 1, 1, 8), 256);
    assert_near(width_at(&s, 1000, 1500, 8), 256);
}
END_TEST

START_TEST(a_riser_of_18_is_floor_and_one_of_19_a_ledge) {
    g_auto(Stage) s = hall(_i, false);
    add_box(&s, DETAIL, 0, 0, 0, 40, 300, 18);
    add_box(&s, DETAIL, 0, 468, 0, 40, 768, 19);
    assert_near(width_at(&s, 20, 100, 50), 192);
    assert_near(width_at(&s, 20, 600, 50), 40);
    assert_near(width_at(&s, 100, 600, 50), 152);
}
END_TEST

START_TEST(a_thin_solid_parts_the_floor) {
    g_auto(Stage) s = hall(_i, false);
    add_box(&s, OBSTACLE, 60, 0, 0, 60.01, 768, 2);
    assert_near(width_at(&s, 30, 300, 50), 60);
}
END_TEST

START_TEST(a_crack_of_4_is_floor_and_one_of_5_is_not) {
    g_auto(Stage) s = stage_new(BN_SCENE_CARVED, _i);
    add_box(&s, ROOM, 0, 0, -400, 192, 1200, 128);
    for (int wide = 0; wide < 2; wide++) {
        add_box(&s, DETAIL, 0, wide * 700, -8, 60, wide * 700 + 500, 0);
        add_box(&s, DETAIL, 64 + wide, wide * 700, -8, 192, wide * 700 + 500, 10);
    }
    assert_near(width_at(&s, 30, 250, 50), 192);
    assert_within_2_percent(width_at(&s, 30, 5, 50), 192);
    assert_near(width_at(&s, 30, 950, 50), 60);
}
END_TEST

START_TEST(grates_read_the_halls_width) {
    g_auto(Stage) s = hall(_i % N_PLACEMENTS, true);
    int kind = _i / N_PLACEMENTS; /* bars across, bars along, tiles, bricks */
    for (int row = 0; row < (kind == 1 ? 1 : 8); row++) {
        double y0 = kind == 1 ? 256 : 258 + 16 * row, y1 = kind == 1 ? 384 : y0 + 12;
        if (kind == 0) add_box(&s, DETAIL, 0, y0, -4, 192, y1, 0);
        for (int x = kind == 3 && row % 2 ? -10 : -4; kind && x < 192; x += 16)
            add_box(&s, DETAIL, x, y0, -4, x + 12, y1, 0);
    }
    for (int y = 200; y < 440; y += 16) assert_within_2_percent(width_at(&s, 92, y, 8), 192);
}
END_TEST

START_TEST(a_low_bevel_is_a_riser_and_a_high_one_a_wall) {
    g_auto(Stage) s = hall(_i, false);
    for (int high = 0; high < 2; high++) {
        double y = 200 + 368 * high, top = high ? 24 : 16;
        BnPlane planes[] = {{{0, 0, -1}, 0},
                            {{0, 0, 1}, top},
                            {{-2, 0, 1}, -2 * 56},
                            {{2, 0, 1}, 2 * 136},
                            {{0, -2, 1}, -2 * (y - 40)},
                            {{0, 2, 1}, 2 * (y + 40)}};
        add_planes(&s, DETAIL, planes, 6);
    }
    assert_near(width_at(&s, 96, 200, 50), 192);
    assert_near(width_at(&s, 30, 165, 50), 192);
    assert_near(width_at(&s, 96, 568, 50), 80 - 24);
    assert_near(width_at(&s, 30, 568, 50), 56);
}
END_TEST

START_TEST(open_treads_and_the_floor_beneath_each_read_their_own) {
    g_auto(Stage) s = hall(_i % N_PLACEMENTS, false);
    double depth = _i < N_PLACEMENTS ? 14 : 18; /* a gap between treads, or an overhang */
    for (int k = 0; k < 14; k++)
        add_box(&s, DETAIL, 64, 256 + 16 * k, 12 + 16 * k, 128, 256 + 16 * k + depth, 16 + 16 * k);
    for (int k = 2; k < 12; k++) assert_near(width_at(&s, 90, 264 + 16 * k, 290), 64);
    for (int x = 10; x < 192; x += 43) assert_near(width_at(&s, x, 420, 8), 192);
    assert_near(width_at(&s, 96, 100, 8), 192);
}
END_TEST

START_TEST(a_riser_hidden_under_a_nosing_is_no_edge) {
    g_auto(Stage) s = hall(_i, false);
    add_box(&s, DETAIL, 0, 24, 0, 192, 768, 12);
    add_box(&s, DETAIL, 0, 20, 12, 192, 768, 16);
    assert_near(width_at(&s, 96, 10, 8), 192);
}
END_TEST

START_TEST(a_low_prop_bridges_a_pit) {
    g_auto(Stage) s = hall(_i, true);
    add_box(&s, PLATFORM, 72, 248, 0, 120, 392, 4);
    assert_near(width_at(&s, 96, 320, 8), 48);
    assert_near(width_at(&s, 96, 100, 8), 192);
    assert_near(width_at(&s, 96, 320, -100), 128);
}
END_TEST

START_TEST(a_ramp_that_turns_back_overhead_is_another_storey) {
    g_auto(Stage) s = hall(_i, false);
    add_ramp(&s, DETAIL, (BnRect){{0, 100}, {64, 164}}, -8, 0, 60);
    add_box(&s, DETAIL, 0, 164, 52, 192, 228, 60);
    add_box(&s, DETAIL, 128, 0, 52, 192, 164, 60);
    assert_near(width_at(&s, 160, 80, 100), 64);
    assert_near(width_at(&s, 160, 150, 8), 128);
    assert_near(width_at(&s, 160, 400, 8), 192);
}
END_TEST

START_TEST(a_speck_in_a_corner_changes_no_width) {
    g_auto(Stage) s = stage_new(BN_SCENE_CARVED, _i);
    BnVec2 left[] = {{0, 0}, {96, 144}, {16, 144}}, right[] = {{0, 0}, {96, 0}, {96, 144}};
    add_prism(&s, ROOM, (BnPolygon){left, 3}, bn_field_constant(0), bn_field_constant(128));
    /* The riser between the two is higher than a step for its first 0.03. */
    add_prism(&s, ROOM, (BnPolygon){right, 3}, (BnField){{0, -0.1}, 18.0125},
              bn_field_constant(128));
    /* The circle that touches x = 96, y = 0 and y = 9x. */
    assert_near(width_at(&s, 80, 8, 50), 96 + 864 - sqrt(96 * 96 + 864 * 864));
}
END_TEST

START_TEST(the_dip_under_a_flush_platform_is_no_crack) {
    g_auto(Stage) s = hall(_i, true);
    add_box(&s, PLATFORM, 0, 256, -8, 192, 259, 0);
    add_box(&s, DETAIL, 0, 259, -8, 192, 768, 2);
    for (int y = 200; y < 320; y += 8) assert_near(width_at(&s, 3, y, 8), 192);
}
END_TEST

/* Two rooms, 200 and 120 square, with a doorway of 40. Lamps cut their floors into small cells. */
START_TEST(a_finely_cut_floor_keeps_each_rooms_width) {
    g_auto(Stage) s = stage_new(BN_SCENE_CARVED, _i);
    add_box(&s, ROOM, 0, 0, 0, 200, 200, 300);
    add_box(&s, ROOM, 200, 0, 0, 216, 40, 300);
    add_box(&s, ROOM, 216, 0, 0, 336, 120, 300);
    for (int x = 0; x < 336; x += 16)
        for (int y = 0; y < 200; y += 16) add_box(&s, OBSTACLE, x, y, 200, x + 8, y + 8, 300);
    for (int y = 70; y < 200; y += 12)
        for (int x = 6; x < 200; x += 12) assert_near(width_at(&s, x, y, 8), 200);
    for (int y = 70; y < 120; y += 12)
        for (int x = 222; x < 336; x += 12) assert_near(width_at(&s, x, y, 8), 120);
    assert_near(width_at(&s, 208, 20, 8), 40);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("width");
    ADD_PLACED(tests, a_gap_between_corners_is_exact);
    ADD_PLACED(tests, a_gap_between_a_corner_and_a_wall_is_exact);
    tcase_add_loop_test(tests, a_wedge_narrows_only_within_40_degrees, 0, 2 * N_PLACEMENTS);
    ADD_PLACED(tests, width_is_capped);
    ADD_PLACED(tests, a_riser_of_18_is_floor_and_one_of_19_a_ledge);
    ADD_PLACED(tests, a_thin_solid_parts_the_floor);
    ADD_PLACED(tests, a_crack_of_4_is_floor_and_one_of_5_is_not);
    tcase_add_loop_test(tests, grates_read_the_halls_width, 0, 4 * N_PLACEMENTS);
    ADD_PLACED(tests, a_low_bevel_is_a_riser_and_a_high_one_a_wall);
    tcase_add_loop_test(tests, open_treads_and_the_floor_beneath_each_read_their_own, 0,
                        2 * N_PLACEMENTS);
    ADD_PLACED(tests, a_riser_hidden_under_a_nosing_is_no_edge);
    ADD_PLACED(tests, a_low_prop_bridges_a_pit);
    ADD_PLACED(tests, a_ramp_that_turns_back_overhead_is_another_storey);
    ADD_PLACED(tests, a_speck_in_a_corner_changes_no_width);
    ADD_PLACED(tests, the_dip_under_a_flush_platform_is_no_crack);
    ADD_PLACED(tests, a_finely_cut_floor_keeps_each_rooms_width);
    return suite_of(tests);
}
