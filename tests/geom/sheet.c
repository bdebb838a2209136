/* Tests the tessellation of curved patches, and the slabs made from them. */
#include <glib.h>

#include "geom/hull.h"
#include "geom/sheet.h"
#include "tests/suite.h"

static BnSheet curved(const BnVec3 *points) {
    return (BnSheet){.points = points, .n_rows = 3, .n_columns = 3, .curved = true};
}

static BnVec3 bernstein(const BnVec3 points[9], double u, double v) {
    const double across[] = {(1 - u) * (1 - u), 2 * u * (1 - u), u * u};
    const double down[] = {(1 - v) * (1 - v), 2 * v * (1 - v), v * v};
    BnVec3 sum = {0, 0, 0};
    for (int i = 0; i < 9; i++) sum = bn_along3(sum, points[i], across[i % 3] * down[i / 3]);
    return sum;
}

/* Over a square of 256, with every point pushed about. It never folds over itself. */
static void make_hill(GRand *random, BnVec3 points[9]) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            *points++ = (BnVec3){128 * column + g_rand_double_range(random, -16, 16),
                                 128 * row + g_rand_double_range(random, -16, 16),
                                 g_rand_double_range(random, -80, 80)};
}

/* Whether the vertical line through a point meets a slab. */
static bool lies_in_line_with(const BnSlab *slab, BnVec2 at) {
    double low = -INFINITY, high = INFINITY;
    for (const BnPlane *plane = slab->planes; plane < slab->planes + slab->n_planes; plane++) {
        double gap = bn_plane_distance(*plane, bn_with_z(at, 0));
        if (plane->n.z == 0 && gap > 0) return false;
        if (plane->n.z < 0) low = bn_max(low, -gap / plane->n.z);
        if (plane->n.z > 0) high = bn_min(high, -gap / plane->n.z);
    }
    return low <= high;
}

START_TEST(slabs_follow_a_curve_within_the_tolerance_and_leave_no_hole) {
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    double tolerance = _i % 2 ? 1 : 0.25;
    BnVec3 points[9];
    make_hill(random, points);
    BnArena arena = {0};
    BnSheet hill = curved(points), faceted = bn_sheet_tessellate(&hill, tolerance, &arena);
    BnSlabs slabs = bn_sheet_slabs(&faceted, &arena);
    for (int i = 0; i < 100; i++) {
        BnVec3 at = bernstein(points, g_rand_double_range(random, 0.02, 0.98),
                              g_rand_double_range(random, 0.02, 0.98));
        double error = INFINITY;
        for (const BnSlab *slab = slabs.at; slab < slabs.at + slabs.count; slab++)
            if (lies_in_line_with(slab, bn_xy(at)))
                error = fabs(bn_plane_distance(slab->planes[0], at));
        ck_assert_double_le(error, tolerance);
    }
    bn_arena_free(&arena);
}
END_TEST

START_TEST(a_flat_patch_is_one_slab_under_its_front) {
    BnVec3 points[9];
    for (int i = 0; i < 9; i++)
        points[i] = (BnVec3){(double[]){0, 10, 64}[i % 3], (double[]){0, 16, 32}[i / 3], 0.3};
    BnArena arena = {0};
    BnSheet flat = curved(points), faceted = bn_sheet_tessellate(&flat, 1, &arena);
    BnSlabs slabs = bn_sheet_slabs(&faceted, &arena);
    ck_assert_int_eq(slabs.count, 1);
    BnHull hull;
    ck_assert_int_eq(bn_hull_build(slabs.at->planes, slabs.at->n_planes, &arena, &hull),
                     BN_HULL_OK);
    ck_assert_double_eq(hull.bounds.high.z, 0.3);
    ck_assert_double_eq_tol(hull.bounds.low.z, 0.175, 1e-9);
    ck_assert_double_eq(hull.bounds.high.x * hull.bounds.high.y, 64 * 32);
    bn_arena_free(&arena);
}
END_TEST

/* The arch lies 64 / 2 = 32 from its chord, and n parts leave 32 / n^2, so a tolerance of 1 needs
 * 6. */
START_TEST(an_arch_is_cut_only_the_way_that_it_bends) {
    BnVec3 points[9];
    for (int i = 0; i < 9; i++)
        points[i] = (BnVec3){64 * (i % 3), (double[]){0, 8, 16}[i / 3], i % 3 == 1 ? 64 : 0};
    BnArena arena = {0};
    BnSheet arch = curved(points), faceted = bn_sheet_tessellate(&arch, 1, &arena);
    ck_assert_int_eq(faceted.n_rows, 2);
    ck_assert_int_eq(faceted.n_columns, 7);
    ck_assert_int_eq(bn_sheet_slabs(&faceted, &arena).count, 6);
    arch.column_cuts = 3;
    ck_assert_int_eq(bn_sheet_tessellate(&arch, 1, &arena).n_columns, 4);
    bn_arena_free(&arena);
}
END_TEST

START_TEST(a_row_that_is_one_point_gives_only_valid_slabs) {
    const BnVec3 cone[9] = {{64, 0, 0},  {64, 64, 0}, {0, 64, 0}, {32, 0, 32}, {32, 32, 32},
                            {0, 32, 32}, {0, 0, 64},  {0, 0, 64}, {0, 0, 64}};
    BnArena arena = {0};
    BnSheet sheet = curved(cone), faceted = bn_sheet_tessellate(&sheet, 1, &arena);
    BnSlabs slabs = bn_sheet_slabs(&faceted, &arena);
    ck_assert_int_gt(slabs.count, 3);
    BnHull hull;
    for (const BnSlab *slab = slabs.at; slab < slabs.at + slabs.count; slab++)
        ck_assert_int_eq(bn_hull_build(slab->planes, slab->n_planes, &arena, &hull), BN_HULL_OK);
    bn_arena_free(&arena);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("sheet");
    tcase_add_loop_test(tests, slabs_follow_a_curve_within_the_tolerance_and_leave_no_hole, 0, 40);
    tcase_add_test(tests, a_flat_patch_is_one_slab_under_its_front);
    tcase_add_test(tests, an_arch_is_cut_only_the_way_that_it_bends);
    tcase_add_test(tests, a_row_that_is_one_point_gives_only_valid_slabs);
    return suite_of(tests);
}
