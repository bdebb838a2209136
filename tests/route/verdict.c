/* Verdicts on samples of ground, and how the fill is cut. */
#include "route/verdict.h"

#include "tests/measure/stage.h"

static const BnProfile SCOUT = {.width = 32,
                                .height = 56,
                                .max_slope = 45,
                                .crouch_height = 32,
                                .crouch_cost = 3,
                                .wade_share = 0.5,
                                .wade_cost = 2};

START_TEST(limits_are_inclusive_and_costs_multiply) {
    BnSample sample = {.headroom = 31.991,
                       .width = 31.991,
                       .slope = 45.009,
                       .water_depth = 28.009,
                       .travel_cost = 2.5};
    BnVerdict verdict = bn_verdict(&SCOUT, &sample);
    ck_assert_int_eq(verdict.use, BN_CROUCH);
    ck_assert_int_eq(verdict.water, BN_WADE);
    ck_assert_double_eq(verdict.cost, 15);
}
END_TEST

START_TEST(the_first_reason_that_applies_is_given) {
    BnSample sample = {.liquid = _i <= BN_REASON_HAZARD ? BN_LIQUID_SLIME : BN_LIQUID_WATER,
                       .headroom = _i <= BN_REASON_LOW ? 31.9 : 56,
                       .width = _i <= BN_REASON_NARROW ? 31.8 : 32,
                       .slope = _i <= BN_REASON_STEEP ? 45.1 : 0,
                       .water_depth = 28.1};
    const double measured[] = {0, 0, 31.9, 31.8, 45.1, 28.1}, limits[] = {0, 0, 32, 32, 45, 28};
    BnVerdict verdict = bn_verdict(&SCOUT, &sample);
    ck_assert_int_eq(verdict.use, BN_UNUSABLE);
    ck_assert_int_eq(verdict.reason, _i);
    ck_assert_double_eq(verdict.measured, measured[_i]);
    ck_assert_double_eq(verdict.limit, limits[_i]);
}
END_TEST

static void add_area(const BnPatch *part, const BnVerdict *verdict, void *areas) {
    ((double *)areas)[verdict->use] += bn_polygon_area(part->shape);
}

START_TEST(the_fill_is_cut_where_headroom_changes_the_verdict) {
    BnVec2 corners[4];
    BnPatch patch = {.shape = bn_polygon_of_rect((BnRect){{0, 0}, {100, 10}}, corners),
                     .headroom = {{1, 0}, 0},
                     .width = bn_width_constant(64)};
    double areas[3] = {0};
    bn_fill_patch(&patch, &SCOUT, add_area, areas);
    assert_near(areas[BN_UNUSABLE], 319.9);
    assert_near(areas[BN_CROUCH], 240);
    assert_near(areas[BN_OPEN], 440.1);
}
END_TEST

START_TEST(the_fill_is_cut_where_a_gap_gets_too_narrow) {
    BnVec2 corners[] = {{0, 0}, {15.5, -5}, {31, 0}, {15.5, 5}};
    BnPatch patch = {.shape = {corners, 4},
                     .headroom = bn_field_constant(100),
                     .width = {BN_WIDTH_TWO_CORNERS, .gap = {{0, 0}, {31, 0}}}};
    double areas[3] = {0};
    bn_fill_patch(&patch, &SCOUT, add_area, areas);
    /* A rhombus from the corners to the centres of the two discs that just fit. */
    assert_near(areas[BN_UNUSABLE], 31 * sqrt(15.995 * 15.995 - 15.5 * 15.5));
    assert_near(areas[BN_UNUSABLE] + areas[BN_OPEN], 31 * 5);
    assert_near(bn_patch_worst(&patch).width, 31);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("verdict");
    tcase_add_test(tests, limits_are_inclusive_and_costs_multiply);
    tcase_add_loop_test(tests, the_first_reason_that_applies_is_given, BN_REASON_HAZARD,
                        BN_REASON_DEEP + 1);
    tcase_add_test(tests, the_fill_is_cut_where_headroom_changes_the_verdict);
    tcase_add_test(tests, the_fill_is_cut_where_a_gap_gets_too_narrow);
    return suite_of(tests);
}
