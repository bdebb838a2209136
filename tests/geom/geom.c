/* Tests hulls, the carving and merging of polygons, and the spatial indices. */
#include <glib.h>

#include "geom/box_index.h"
#include "geom/hull.h"
#include "geom/index.h"
#include "geom/merge.h"
#include "tests/suite.h"

static const BnBox BOX = {{1, 2, 3}, {11, 22, 33}};

static BnHullFault fault_of(const BnPlane *planes, int count, BnHull *hull) {
    BnArena arena = {0};
    BnHullFault fault = bn_hull_build(planes, count, &arena, hull);
    bn_arena_free(&arena);
    return fault;
}

START_TEST(a_hull_leaves_out_repeated_and_redundant_planes) {
    BnPlane planes[8] = {[6] = {{0, 0, 1}, 33}, [7] = {{0, 0, 1}, 50}};
    bn_box_planes(BOX, planes);
    BnHull hull;
    ck_assert_int_eq(fault_of(planes, 8, &hull), BN_HULL_OK);
    ck_assert_int_eq(hull.n_faces, 6);
    ck_assert_int_eq(hull.n_repeated, 1);
    ck_assert_mem_eq(&hull.bounds, &BOX, sizeof BOX);
}
END_TEST

START_TEST(faces_run_counter_clockwise_and_know_their_neighbours) {
    BnPlane planes[7] = {[6] = {{0, 0.6, 0.8}, 30}};
    bn_box_planes(BOX, planes);
    BnArena arena = {0};
    BnHull hull;
    ck_assert_int_eq(bn_hull_build(planes, _i, &arena, &hull), BN_HULL_OK);
    ck_assert_int_eq(hull.n_faces, _i);
    for (const BnHullFace *face = hull.faces; face < hull.faces + hull.n_faces; face++) {
        const BnVec3 *p = face->points;
        BnVec3 normal = bn_cross3(bn_sub3(p[1], p[0]), bn_sub3(p[2], p[1]));
        ck_assert_double_gt(bn_dot3(normal, planes[face->plane].n), 0);
        for (int i = 0; i < face->n_points; i++) {
            BnPlane beside = planes[face->neighbours[i]];
            ck_assert_double_eq_tol(bn_plane_distance(planes[face->plane], p[i]), 0, 1e-9);
            ck_assert_double_eq_tol(bn_plane_distance(beside, p[i]), 0, 1e-9);
            ck_assert_double_eq_tol(bn_plane_distance(beside, p[(i + 1) % face->n_points]), 0,
                                    1e-9);
        }
    }
    bn_arena_free(&arena);
}
END_TEST

START_TEST(a_broken_hull_names_its_fault) {
    BnPlane planes[6];
    BnHull hull;
    bn_box_planes(BOX, planes);
    ck_assert_int_eq(fault_of(planes, 5, &hull), BN_HULL_OPEN);
    planes[5].d = 3;
    ck_assert_int_eq(fault_of(planes, 6, &hull), BN_HULL_EMPTY);
    planes[5].d = -10;
    ck_assert_int_eq(fault_of(planes, 6, &hull), BN_HULL_EMPTY);
    planes[5].d = 1000001;
    ck_assert_int_eq(fault_of(planes, 6, &hull), BN_HULL_TOO_FAR);
}
END_TEST

static BnLine random_line(GRand *random) {
    double angle = g_rand_double_range(random, 0, 2 * BN_PI);
    return (BnLine){{cos(angle), sin(angle)}, g_rand_double_range(random, -20, 90)};
}

START_TEST(carving_loses_no_area) {
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    BnArena arena = {0};
    BnVec2 corners[4];
    BnPolygon square = bn_polygon_of_rect((BnRect){{-50, -50}, {50, 50}}, corners);
    BnLine lines[] = {random_line(random), random_line(random), random_line(random)};
    BnPolygons rest = {0};
    BnPolygon inside = bn_polygon_carve(square, lines, 3, BN_TOL_CUT, &arena, &rest);
    double area = bn_polygon_area(inside.count ? inside : square);
    for (int i = 0; i < rest.count; i++) area += bn_polygon_area(rest.at[i]);
    ck_assert_double_eq_tol(area, 10000, 1e-6);
    for (int i = 0; i < 3 * inside.count; i++)
        ck_assert(bn_line_distance(lines[i % 3], inside.points[i / 3]) <= BN_TOL_CUT);
    bn_arena_free(&arena);
}
END_TEST

static bool always(const void *first G_GNUC_UNUSED, const void *second G_GNUC_UNUSED) {
    return true;
}

START_TEST(squares_merge_only_while_convex) {
    BnArena arena = {0};
    BnVec2 corners[4][4];
    BnPolygon squares[4];
    for (int i = 0; i < 4; i++) {
        BnVec2 low = {i & 1 ? 8 : 0, i & 2 ? 8 : 0};
        squares[i] = bn_polygon_of_rect((BnRect){low, {low.x + 8, low.y + 8}}, corners[i]);
    }
    ck_assert_int_eq(bn_merge(squares, _i, sizeof *squares, always, &arena), _i == 3 ? 2 : 1);
    ck_assert_int_eq(squares[0].count, 4);
    ck_assert_double_eq(bn_polygon_area(squares[0]), _i == 4 ? 256 : 128);
    bn_arena_free(&arena);
}
END_TEST

/* Two storeys of two squares each, and a square beside them that is like neither. */
START_TEST(only_equal_tags_merge) {
    BnArena arena = {0};
    const uint64_t tags[] = {7, 9, 9, 7, 8};
    BnVec2 corners[5][4];
    BnPolygon squares[5];
    for (int i = 0; i < 5; i++) {
        double x = 8 * (i >> 1);
        squares[i] = bn_polygon_of_rect((BnRect){{x, 0}, {x + 8, 8}}, corners[i]);
    }
    ck_assert_int_eq(bn_merge_tagged(squares, tags, 5, sizeof *squares, always, &arena), 3);
    for (int i = 0; i < 3; i++) ck_assert_double_eq(bn_polygon_area(squares[i]), i < 2 ? 128 : 64);
    bn_arena_free(&arena);
}
END_TEST

/* Each pair shares an edge, and would make an L or a square with a slit. */
START_TEST(no_short_edge_or_slit_hides_a_reflex_vertex) {
    static const BnVec2 pairs[][2][5] = {
        {{{0, 0}, {8, 0}, {8, 8}, {7.99999, 8.00001}, {0, 16}},
         {{8, 0}, {16, 0}, {16, 4}, {16, 8}, {8, 8}}},
        {{{0, 0}, {8, 0}, {8, 4}, {7.9995, 8}, {0, 8}}, {{8, 0}, {16, 0}, {16, 6}, {8, 6}, {8, 4}}},
        {{{0, 0}, {8, 0}, {8, 4}, {8.0005, 8}, {0, 8}},
         {{8, 0}, {16, 0}, {16, 6}, {8, 6}, {8, 4}}}};
    BnArena arena = {0};
    BnPolygon shapes[] = {{pairs[_i][0], 5}, {pairs[_i][1], 5}};
    ck_assert_int_eq(bn_merge(shapes, 2, sizeof *shapes, always, &arena), 2);
    bn_arena_free(&arena);
}
END_TEST

static BnRect random_rect(GRand *random, double size) {
    BnVec2 at = {g_rand_double_range(random, 0, 100), g_rand_double_range(random, 0, 100)};
    return bn_rect_grown((BnRect){at, at}, size);
}

START_TEST(the_index_finds_what_a_scan_finds) {
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    BnArena arena = {0};
    int count = _i * _i * 7;
    BnRect *rects = BN_NEW(&arena, BnRect, count), area = random_rect(random, 10);
    for (int i = 0; i < count; i++) rects[i] = random_rect(random, 2);
    BnIndex index = bn_index_build(rects, count, &arena);
    int found = bn_index_next(&index, area, 0);
    for (int i = 0; i < count; i++) {
        ck_assert_int_eq(found == i, bn_rects_meet(rects[i], area));
        if (found == i) found = bn_index_next(&index, area, i + 1);
    }
    ck_assert_int_eq(found, -1);
    bn_arena_free(&arena);
}
END_TEST

/* On a grid, so that many only touch. Some lie outside the area that is indexed. */
static BnBox random_box(GRand *random) {
    BnVec3 low = {8 * g_rand_int_range(random, -4, 36), 8 * g_rand_int_range(random, -4, 36),
                  8 * g_rand_int_range(random, -4, 36)};
    BnVec3 size = {g_rand_double_range(random, 0.01, 60), 8 * g_rand_int_range(random, 1, 12),
                   8 * g_rand_int_range(random, 0, 12)};
    return (BnBox){low, bn_add3(low, size)};
}

START_TEST(the_box_index_finds_all_that_overlap_and_few_more) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    BnArena arena = {0};
    int count = _i * _i * _i, n_overlapping = 0, n_found = 0;
    BnBox *boxes = BN_NEW(&arena, BnBox, count);
    for (int i = 0; i < count; i++) boxes[i] = random_box(random);
    BnBoxIndex index =
        bn_box_index_build(boxes, count, sizeof *boxes, (BnRect){{0, 0}, {256, 256}}, &arena);
    for (int first = 0; first <= count; first += 1 + count / 50) {
        BnBox box = random_box(random);
        BnBoxSearch search = bn_box_search(&index, box, first);
        int found = bn_box_search_next(&search), n_missed = 0;
        for (int i = first; i < count; i++) {
            bool overlaps = bn_rects_overlap(bn_box_rect(boxes[i]), bn_box_rect(box)) &&
                            boxes[i].low.z < box.high.z && box.low.z < boxes[i].high.z;
            n_overlapping += overlaps;
            n_missed += overlaps && found != i;
            n_found += found == i;
            if (found == i) found = bn_box_search_next(&search);
        }
        ck_assert_int_eq(n_missed, 0);
        ck_assert_int_eq(found, -1);
    }
    if (count > 100) ck_assert_int_lt(n_found, 3L * n_overlapping);
    bn_arena_free(&arena);
}
END_TEST

static double nearest_corner(const BnHull *hull, BnVec3 point) {
    double least = INFINITY;
    for (const BnHullFace *face = hull->faces; face < hull->faces + hull->n_faces; face++)
        for (int i = 0; i < face->n_points; i++)
            least = bn_min(least, bn_length3(bn_sub3(face->points[i], point)));
    return least;
}

/* A box with a side missing at times, cut by planes of which some are vertical and some miss it. */
START_TEST(caps_have_every_corner_of_the_whole_hull) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    BnPlane planes[9];
    bn_box_planes(BOX, planes);
    int count = 7 + _i % 3;
    for (int i = 6; i < count; i++) {
        BnVec3 n = {g_rand_double_range(random, -1, 1), g_rand_double_range(random, -1, 1),
                    g_rand_boolean(random) ? 0 : g_rand_double_range(random, -1, 1)};
        n = bn_scale3(n, 1 / bn_length3(n));
        planes[i] = (BnPlane){n, bn_dot3(n, bn_box_centre(BOX)) + g_rand_int_range(random, -2, 14)};
    }
    if (_i % 4 == 0) planes[_i / 4 % 6] = planes[--count];
    BnArena arena = {0};
    BnHull whole, caps;
    BnHullFault fault = bn_hull_build(planes, count, &arena, &whole);
    ck_assert_int_eq(bn_hull_build_caps(planes, count, &arena, &caps), fault);
    for (int f = 0; !fault && f < whole.n_faces; f++) {
        ck_assert_int_eq(caps.n_faces, whole.n_faces);
        ck_assert_int_eq(caps.faces[f].plane, whole.faces[f].plane);
        for (int i = 0; i < whole.faces[f].n_points; i++)
            ck_assert_double_lt(nearest_corner(&caps, whole.faces[f].points[i]), 1e-9);
        for (int i = 0; i < caps.faces[f].n_points; i++)
            ck_assert_double_lt(nearest_corner(&whole, caps.faces[f].points[i]), 1e-9);
    }
    bn_arena_free(&arena);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("geom");
    tcase_add_test(tests, a_hull_leaves_out_repeated_and_redundant_planes);
    tcase_add_loop_test(tests, faces_run_counter_clockwise_and_know_their_neighbours, 6, 8);
    tcase_add_test(tests, a_broken_hull_names_its_fault);
    tcase_add_loop_test(tests, carving_loses_no_area, 0, 40);
    tcase_add_loop_test(tests, squares_merge_only_while_convex, 2, 5);
    tcase_add_test(tests, only_equal_tags_merge);
    tcase_add_loop_test(tests, no_short_edge_or_slit_hides_a_reflex_vertex, 0, 3);
    tcase_add_loop_test(tests, the_index_finds_what_a_scan_finds, 0, 12);
    tcase_add_loop_test(tests, the_box_index_finds_all_that_overlap_and_few_more, 0, 11);
    tcase_add_loop_test(tests, caps_have_every_corner_of_the_whole_hull, 0, 96);
    return suite_of(tests);
}
