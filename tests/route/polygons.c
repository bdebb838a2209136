/* Seeded properties of a navmesh's polygons: contours close, the partition is convex and tiles its
 * region, and coarse corners only shrink it and close no passage. */
#include "route/mesh/navmesh.h"
#include "route/polygons/corners.h"
#include "tests/route/random_scenes.h"
#include "tests/route/route_checks.h"

typedef BN_LIST(BnContourEdge) Edges;

static void add_edge(Edges *edges, BnVec2 a, BnVec2 b, GRand *random, BnArena *arena) {
    BN_PUSH(arena, *edges, (BnContourEdge){.segment = {a, b}});
    int other = g_rand_int_range(random, 0, edges->count);
    BnContourEdge added = edges->at[edges->count - 1];
    edges->at[edges->count - 1] = edges->at[other];
    edges->at[other] = added;
}

static BnContours contours_of(Edges edges, BnArena *arena) {
    double area = 0;
    BnVec2 origin = edges.at->segment.a;
    for (const BnContourEdge *own = edges.at; own < edges.at + edges.count; own++)
        area += bn_cross2(bn_sub2(own->segment.a, origin), bn_sub2(own->segment.b, origin)) / 2;
    BnContours contours;
    bool has_cracks = false;
    ck_assert(bn_trace_contours(edges.at, edges.count, area, &contours, &has_cracks, arena));
    ck_assert(!has_cracks);
    return contours;
}

static bool is_convex(BnPolygon shape) {
    for (int i = 0; i < shape.count; i++)
        if (bn_polygon_outside(shape, shape.points[i]) > BN_TOL_CUT) return false;
    return shape.count >= 3 && shape.count <= BN_POLYGON_MAX_POINTS;
}

static bool is_on_outline(BnPolygon shape, BnSegment segment) {
    return fabs(bn_polygon_outside(shape, segment.a)) <= BN_TOL_CUT &&
           fabs(bn_polygon_outside(shape, segment.b)) <= BN_TOL_CUT &&
           fabs(bn_polygon_outside(shape, bn_segment_at(segment, 0.5))) <= BN_TOL_CUT;
}

static BnTiling convex_tiling(BnContours *contours, BnArena *arena) {
    BnTiling tiling;
    ck_assert(bn_partition_convex(contours, &tiling, arena));
    bool is_sound = true;
    for (int i = 0; i < tiling.polygons.count; i++) is_sound &= is_convex(tiling.polygons.at[i]);
    ck_assert_msg(is_sound, "a polygon is not convex");
    for (int i = 0; i < tiling.diagonals.count; i++) {
        BnDiagonal own = tiling.diagonals.at[i];
        BnPolygon left = tiling.polygons.at[own.left], right = tiling.polygons.at[own.right];
        BnVec2 inward = bn_segment_inward(own.segment);
        is_sound &= is_on_outline(left, own.segment) && is_on_outline(right, own.segment) &&
                    bn_dot2(inward, bn_sub2(bn_polygon_centre(left), own.segment.a)) > 0 &&
                    bn_dot2(inward, bn_sub2(bn_polygon_centre(right), own.segment.a)) < 0;
    }
    ck_assert_msg(is_sound, "a diagonal does not lie between its polygons");
    return tiling;
}

static int count_holding(const BnTiling *tiling, BnVec2 point) {
    int count = 0;
    for (int i = 0; i < tiling->polygons.count; i++)
        count += bn_polygon_outside(tiling->polygons.at[i], point) < 0;
    return count;
}

/* ---- Random sets of squares, which have holes and touch themselves at points ---- */

enum { N_SQUARES = 14, SQUARE = 24 };

typedef struct Squares {
    bool is_floor[N_SQUARES + 2][N_SQUARES + 2]; /* with an empty border */
    BnVec2 origin, along;
} Squares;

static BnVec2 point_of(const Squares *squares, double x, double y) {
    return bn_along2(bn_along2(squares->origin, squares->along, SQUARE * x),
                     bn_left2(squares->along), SQUARE * y);
}

static Edges outline_of(const Squares *squares, GRand *random, BnArena *arena) {
    const int corners[5][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    Edges edges = {0};
    for (int square = 0; square < N_SQUARES * N_SQUARES; square++) {
        int x = 1 + square % N_SQUARES, y = 1 + square / N_SQUARES;
        for (int side = 0; squares->is_floor[x][y] && side < 4; side++) {
            const int *a = corners[side], *b = corners[side + 1];
            if (!squares->is_floor[x + b[1] - a[1]][y + a[0] - b[0]])
                add_edge(&edges, point_of(squares, x + a[0], y + a[1]),
                         point_of(squares, x + b[0], y + b[1]), random, arena);
        }
    }
    return edges;
}

START_TEST(convex_polygons_tile_a_region) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    double angle = _i % 2 ? g_rand_double_range(random, 0, 2 * BN_PI) : 0;
    Squares squares = {.origin = {_i % 3 * 40000, -300}, .along = {cos(angle), sin(angle)}};
    double area = 0;
    for (int i = 0; i < N_SQUARES * N_SQUARES; i++) {
        bool is_floor = g_rand_int_range(random, 0, 10) > _i % 5;
        squares.is_floor[1 + i % N_SQUARES][1 + i / N_SQUARES] = is_floor;
        area += is_floor * SQUARE * SQUARE;
    }
    BnArena arena = {0};
    BnContours contours = contours_of(outline_of(&squares, random, &arena), &arena);
    int n_vertices = contours.count, n_wrong = 0;
    BnTiling tiling = convex_tiling(&contours, &arena);
    ck_assert_int_le(tiling.polygons.count, n_vertices / 2);
    for (int i = 0; i < tiling.polygons.count; i++) area -= bn_polygon_area(tiling.polygons.at[i]);
    assert_near(area, 0);
    for (int i = 0; i < 1000; i++) {
        double x = g_rand_double_range(random, 0, N_SQUARES + 2);
        double y = g_rand_double_range(random, 0, N_SQUARES + 2);
        n_wrong +=
            count_holding(&tiling, point_of(&squares, x, y)) != squares.is_floor[(int)x][(int)y];
    }
    ck_assert_int_eq(n_wrong, 0);
    bn_arena_free(&arena);
}
END_TEST

/* ---- A chain of round holes, with narrow gaps between them ---- */

enum { N_HOLES = 6, FLOOR = 256 };

/* As erosion leaves it round a point. */
static void add_hole(Edges *edges, const BnBody *body, BnVec2 centre, GRand *random,
                     BnArena *arena) {
    int count = 4 * body->n_quarter;
    double step = -2 * BN_PI / count, start = g_rand_double(random);
    for (int i = 0; i < count; i++) {
        BnVec2 ends[2];
        for (int k = 0; k < 2; k++) {
            double angle = start + (i + k) % count * step;
            ends[k] = bn_along2(centre, (BnVec2){cos(angle), sin(angle)}, body->radius);
        }
        add_edge(edges, ends[0], ends[1], random, arena);
    }
}

static Edges floor_with_holes(const BnBody *body, BnVec2 *centres, GRand *random, BnArena *arena) {
    Edges edges = {0};
    BnVec2 corners[4], at = {32, FLOOR / 2.0};
    BnPolygon floor = bn_polygon_of_rect((BnRect){{0, 0}, {FLOOR, FLOOR}}, corners);
    for (int i = 0; i < 4; i++)
        add_edge(&edges, floor.points[i], floor.points[(i + 1) % 4], random, arena);
    for (int i = 0; i < N_HOLES; i++) {
        add_hole(&edges, body, centres[i] = at, random, arena);
        double angle = g_rand_double_range(random, -0.5, 0.5);
        double gap = 2 * BN_TOL_LIMIT + i % 2 * g_rand_double_range(random, 0, 3);
        at = bn_along2(at, (BnVec2){cos(angle), sin(angle)}, 2 * body->radius + gap);
    }
    return edges;
}

/* The most of a segment that lies in one polygon. */
static double widest_along(const BnTiling *tiling, BnSegment segment) {
    double most = 0;
    for (int i = 0; i < tiling->polygons.count; i++) {
        BnRange part = bn_polygon_crossing(tiling->polygons.at[i], segment, BN_TOL_ON);
        if (!bn_range_is_empty(part)) most = bn_max(most, bn_range_size(part));
    }
    return most * bn_segment_length(segment);
}

START_TEST(coarse_corners_shrink_a_region_and_close_no_passage) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    BnProfile profile = walker();
    profile.quick_routes = _i % 2;
    BnBody body = bn_body_of(&profile);
    BnArena arena = {0};
    BnVec2 centres[N_HOLES];
    BnContours contours = contours_of(floor_with_holes(&body, centres, random, &arena), &arena);
    bn_simplify_corners(&contours, bn_corner_limits(&body));
    double length = -4 * FLOOR, nearest = INFINITY, narrowest = INFINITY;
    int n_vertices = 0;
    for (int i = 0; i < contours.count; i++) {
        if (contours.at[i].next < 0) continue;
        length += bn_segment_length(bn_contour_edge(&contours, i));
        n_vertices++;
    }
    ck_assert_int_lt(n_vertices, contours.count * 3 / 5);
    ck_assert_double_lt(length, (_i % 2 ? 1.06 : 1.01) * N_HOLES * BN_PI * profile.width);
    BnTiling tiling = convex_tiling(&contours, &arena);
    for (int i = 1; i < N_HOLES; i++)
        narrowest =
            bn_min(narrowest, widest_along(&tiling, (BnSegment){centres[i - 1], centres[i]}));
    for (int i = 0; i < N_HOLES * tiling.polygons.count; i++) {
        BnVec2 centre = centres[i % N_HOLES];
        BnPolygon shape = tiling.polygons.at[i / N_HOLES];
        nearest = bn_min(nearest, bn_distance2(bn_polygon_nearest(shape, centre), centre));
    }
    ck_assert_double_gt(narrowest, BN_PORTAL_TOLERANCE);
    ck_assert_double_gt(nearest, body.radius * body.inset - BN_TOL_CUT);
    bn_arena_free(&arena);
}
END_TEST

/* ---- Erosion ---- */

/* The only way is between two corners, at any slant. */
START_TEST(a_body_passes_corners_that_it_exactly_fits) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    BnProfile profile = walker();
    profile.quick_routes = _i % 2;
    double angle = _i < 2 ? 0 : g_rand_double_range(random, 0, BN_PI / 2);
    for (int is_past = 0; is_past < 2; is_past++) {
        g_auto(Stage) s = hall_new(_i / 2 % N_PLACEMENTS);
        double gap = profile.width - is_past * 0.25;
        add_box(&s, OBSTACLE, 0, 200, 0, 80, 248, 400);
        add_box(&s, OBSTACLE, 80 + gap * cos(angle), 248 + gap * sin(angle), 0, 192, 320, 400);
        assert_moves(&s, profile, SOUTH, NORTH, is_past ? "blocked" : "walk");
    }
}
END_TEST

/* The boundary round a square pillar is as long as its sides and its four corners. */
START_TEST(a_corner_is_under_one_percent_longer_than_its_arc) {
    BnProfile profile = walker();
    profile.width = 16 << _i / N_PLACEMENTS;
    g_auto(Stage) s = square_room_new(_i % N_PLACEMENTS);
    add_box(&s, OBSTACLE, 144, 144, 0, 176, 176, 256);
    g_autoptr(BnRouter) router = router_on(&s, profile);
    const BnNavmesh *navmesh = bn_router_navmesh(router);
    double length = -4 * (SIDE - profile.width + 2 * BN_TOL_LIMIT) - 4 * 32;
    for (int i = 0; i < navmesh->counts.polygons; i++) {
        BnPolygon shape = bn_navmesh_polygon(navmesh, i)->shape;
        for (int k = 0; k < shape.count; k++)
            length += bn_segment_length(bn_polygon_edge(shape, k));
        BnPortalEdges portals = bn_navmesh_portals(navmesh, bn_navmesh_ref(navmesh, i));
        for (; portals.at < portals.end; portals.at++)
            length -= bn_segment_length(portals.at->segment);
    }
    ck_assert_double_gt(length, BN_PI * (profile.width - 0.2));
    ck_assert_double_lt(length, 1.01 * BN_PI * profile.width + 4 * BN_TOL_LIMIT);
    ck_assert_int_le(navmesh->counts.polygons, 32);
}
END_TEST

/* Studs in the ceiling cut the floor into cells of 3 by 3, where erosion takes its shortcuts. */
START_TEST(tiny_cells_leave_the_same_ground) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    BnProfile profile = _i % 2 ? boxed(walker()) : walker();
    g_auto(Stage) plain = square_room_new(_i / 2 % N_PLACEMENTS);
    g_auto(Stage) studded = square_room_new(_i / 2 % N_PLACEMENTS);
    double x = g_rand_double_range(random, 100, 140), y = g_rand_double_range(random, 100, 140);
    for (int i = 0; i < 2; i++)
        add_box(i ? &studded : &plain, OBSTACLE, x, y, 0, x + 9, y + 30, 99);
    for (int column = 0; column < 28; column++)
        for (int row = column % 2; row < 28; row += 2)
            add_box(&studded, OBSTACLE, 96 + 3 * column, 96 + 3 * row, 200, 99 + 3 * column,
                    99 + 3 * row, 256);
    g_autoptr(BnRouter) expected = router_on(&plain, profile);
    g_autoptr(BnRouter) router = router_on(&studded, profile);
    ck_assert_double_eq_tol(bn_router_navmesh(router)->counts.area,
                            bn_router_navmesh(expected)->counts.area, 0.5);
    ck_assert_int_eq(bn_router_navmesh(router)->islands.count, 1);
}
END_TEST

/* An edge from x = 0 to 200 runs along a wall with a window from 50 to 80. */
START_TEST(an_edge_is_open_just_along_its_ledge) {
    BnProfile profile = _i ? boxed(walker()) : walker();
    BnBody body = bn_body_of(&profile);
    BnArena arena = {0};
    BnOpenBarrier ledges[] = {{{{50, 0}, {60, 0}}, 1}, {{{60, 0}, {80, 0}}, 1}};
    BnCauseFinder finder = bn_cause_finder(&body, (BnOpenBarriers){ledges, 2, 2}, &arena);
    BnVec2 corners[4];
    BnPolygon shape = bn_polygon_of_rect((BnRect){{0, body.radius}, {200, 100}}, corners);
    const BnBoundaryCause *causes = bn_find_causes(&finder, &shape);
    ck_assert_int_eq(shape.count, 6);
    for (int i = 0; i < shape.count; i++) ck_assert_int_eq(causes[i].open, i == 1);
    ck_assert_double_eq_tol(shape.points[1].x, _i ? 34 : 50, BN_TOL_CORNER);
    ck_assert_double_eq_tol(shape.points[2].x, _i ? 96 : 80, BN_TOL_CORNER);
    assert_near(causes[1].setback, body.radius);
    bn_arena_free(&arena);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("polygons");
    tcase_add_loop_test(tests, convex_polygons_tile_a_region, 0, n_seeds(30));
    tcase_add_loop_test(tests, coarse_corners_shrink_a_region_and_close_no_passage, 0, n_seeds(20));
    tcase_add_loop_test(tests, a_body_passes_corners_that_it_exactly_fits, 0, n_seeds(32));
    tcase_add_loop_test(tests, a_corner_is_under_one_percent_longer_than_its_arc, 0,
                        3 * N_PLACEMENTS);
    tcase_add_loop_test(tests, tiny_cells_leave_the_same_ground, 0, 2 * N_PLACEMENTS);
    tcase_add_loop_test(tests, an_edge_is_open_just_along_its_ledge, 0, 2);
    return suite_of(tests);
}
