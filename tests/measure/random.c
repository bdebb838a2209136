/* Compares seeded random scenes with oracles that share no code with the product: a disc that is
 * pushed along in small steps, and the solids on one vertical line. */
#include "measure/portals/locate.h"
#include "navigator/ground/storage.h"
#include "tests/measure/stage.h"

enum { N_SCENES = 24, N_PRISMS = 14, N_POINTS = 150, MAX_CORNERS = 6 };

#define SIDE 600.0
#define HEIGHT 256.0

typedef struct Prism {
    BnVec2 corners[MAX_CORNERS];
    int count;
    BnField low, high;
} Prism;

/* Every other scene is on a grid, where ties and flush faces are the rule. */
static Prism random_prism(GRand *random, bool on_grid) {
    Prism prism = {.count = on_grid ? 4 : g_rand_int_range(random, 3, MAX_CORNERS + 1)};
    BnVec2 at = {g_rand_double_range(random, 0, SIDE), g_rand_double_range(random, 0, SIDE)};
    double radius = g_rand_double_range(random, 15, 90), turn = g_rand_double(random);
    for (int i = 0; i < prism.count; i++) {
        double angle = 2 * BN_PI * (turn + (i + g_rand_double(random) / 2) / prism.count);
        prism.corners[i] = bn_along2(at, (BnVec2){cos(angle), sin(angle)}, radius);
    }
    if (!on_grid) return prism;
    BnVec2 low = {24 * floor(at.x / 24), 24 * floor(at.y / 24)};
    BnVec2 size = {24 * g_rand_int_range(random, 1, 7), 24 * g_rand_int_range(random, 1, 7)};
    bn_polygon_of_rect((BnRect){low, bn_add2(low, size)}, prism.corners);
    return prism;
}

static bool covers(const Prism *prism, BnVec2 point) {
    for (int i = 0; i < prism->count; i++) {
        BnVec2 a = prism->corners[i], b = prism->corners[(i + 1) % prism->count];
        if (bn_cross2(bn_sub2(b, a), bn_sub2(point, a)) < 0) return false;
    }
    return true;
}

static BnVec2 random_point(GRand *random) {
    return (BnVec2){g_rand_double_range(random, 0, SIDE), g_rand_double_range(random, 0, SIDE)};
}

typedef struct Edges {
    BnSegment at[N_PRISMS * MAX_CORNERS + 4];
    int count;
} Edges;

static void add_edges(Edges *edges, const BnVec2 *corners, int count) {
    for (int i = 0; i < count; i++)
        edges->at[edges->count++] = (BnSegment){corners[i], corners[(i + 1) % count]};
}

static double clearance(const Edges *edges, BnVec2 point) {
    double least = INFINITY;
    for (int i = 0; i < edges->count; i++)
        least = bn_min(least, bn_distance2(bn_segment_nearest(edges->at[i], point), point));
    return least;
}

/* The directions in which the edges within `radius` of the centre push a disc. An edge that is only
 * near because it meets a nearer one does not count. */
static int find_pushes(const Edges *edges, BnVec2 centre, double radius, BnVec2 *pushes) {
    BnVec2 near[G_N_ELEMENTS(edges->at)];
    int n_near = 0, count = 0;
    for (int i = 0; i < edges->count; i++) {
        BnVec2 away = bn_sub2(centre, bn_segment_nearest(edges->at[i], centre));
        if (bn_length2(away) <= radius) near[n_near++] = away;
    }
    for (int i = 0; i < n_near; i++) {
        bool beaten = false;
        for (int k = 0; k < n_near; k++)
            beaten |= bn_length2(near[k]) < bn_length2(near[i]) &&
                      bn_dot2(near[k], near[i]) >= bn_dot2(near[k], near[k]) - 1e-6;
        if (!beaten) pushes[count++] = bn_unit2(near[i]);
    }
    return count;
}

static double pushed_disc_width(const Edges *edges, BnVec2 centre) {
    const double step = 0.05;
    for (double radius; (radius = clearance(edges, centre)) < 128;) {
        BnVec2 pushes[G_N_ELEMENTS(edges->at)], onward = {0, 0};
        int count = find_pushes(edges, centre, radius + 1.5 * step, pushes);
        double widest = INFINITY; /* as a cosine */
        for (int i = 0; i < count * count; i++) {
            BnVec2 a = pushes[i / count], b = pushes[i % count];
            if (bn_dot2(a, b) >= widest) continue;
            widest = bn_dot2(a, b);
            onward = bn_add2(a, b);
        }
        if (widest <= -cos(bn_radians(40))) return 2 * radius;
        centre = bn_along2(centre, bn_unit2(onward), step);
        if (clearance(edges, centre) <= radius) return 2 * radius;
    }
    return 256;
}

static bool agrees_near(const Edges *edges, BnVec2 point, double width) {
    /* The steps blur the borders between widths by about this much. */
    const BnVec2 offsets[] = {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (size_t i = 0; i < G_N_ELEMENTS(offsets); i++)
        if (fabs(pushed_disc_width(edges, bn_add2(point, offsets[i])) - width) <=
            0.01 * width + 0.3)
            return true;
    return false;
}

START_TEST(width_is_that_of_a_pushed_disc) {
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_auto(Stage) s = stage_new(BN_SCENE_CARVED, _i / 2 % N_PLACEMENTS);
    add_box(&s, ROOM, 0, 0, 0, SIDE, SIDE, HEIGHT);
    Edges edges = {0};
    BnVec2 corners[4];
    add_edges(&edges, bn_polygon_of_rect((BnRect){{0, 0}, {SIDE, SIDE}}, corners).points, 4);
    for (int i = 0; i < 2 * N_PRISMS; i++) {
        /* The second half hang overhead, and only cut the floor up. */
        Prism prism = random_prism(random, _i % 2);
        add_prism(&s, OBSTACLE, (BnPolygon){prism.corners, prism.count},
                  bn_field_constant(i < N_PRISMS ? 0 : 50 + i), bn_field_constant(HEIGHT));
        if (i < N_PRISMS) add_edges(&edges, prism.corners, prism.count);
    }
    for (int i = 0; i < N_POINTS / 3; i++) {
        BnVec2 at = random_point(random);
        if (!has_ground(&s, at.x, at.y, 8) || clearance(&edges, at) < 1.5) continue;
        double width = sample_at(&s, at.x, at.y, 8).width;
        ck_assert_msg(agrees_near(&edges, at, width), "at %g %g: %g, but the disc gives %g", at.x,
                      at.y, width, pushed_disc_width(&edges, at));
    }
}
END_TEST

static BnField random_surface(GRand *random, bool on_grid, BnVec2 at, double height) {
    if (on_grid) return bn_field_constant(32 * floor(height / 32));
    BnVec2 gradient = {g_rand_double_range(random, -0.6, 0.6),
                       g_rand_double_range(random, -0.6, 0.6)};
    return (BnField){gradient, height - bn_dot2(gradient, at)};
}

/* The free heights on one line that hold `z`, or an empty range if that is in a solid. */
static BnRange free_around(const Prism *prisms, int count, BnVec2 at, double z) {
    BnRange free = {0, HEIGHT};
    for (int i = 0; i < count; i++) {
        double low = bn_field_at(prisms[i].low, at), high = bn_field_at(prisms[i].high, at);
        if (low >= high || !covers(&prisms[i], at)) continue;
        if (low <= z && z <= high) return BN_RANGE_EMPTY;
        if (high < z) free.low = bn_max(free.low, high);
        if (low > z) free.high = bn_min(free.high, low);
    }
    return free;
}

enum { N_HANGING = 5 * N_PRISMS };

/* A hall with prisms at all heights. The seed decides whether they are level and on a grid. */
static Stage hall_of_prisms(GRand *random, int seed, Prism prisms[N_HANGING]) {
    bool on_grid = seed % 2, carved = seed % 3;
    Stage s = stage_new(carved ? BN_SCENE_CARVED : BN_SCENE_BUILT, seed / 2 % N_PLACEMENTS);
    if (carved)
        add_box(&s, ROOM, 0, 0, 0, SIDE, SIDE, HEIGHT);
    else
        add_shell(&s, (BnBox){{0, 0, 0}, {SIDE, SIDE, HEIGHT}});
    for (Prism *prism = prisms; prism < prisms + N_HANGING; prism++) {
        *prism = random_prism(random, on_grid);
        double height = g_rand_double_range(random, -40, HEIGHT);
        prism->low = random_surface(random, on_grid, prism->corners[0], height);
        prism->high = random_surface(random, on_grid, prism->corners[0], height + 40);
        add_prism(&s, DETAIL, (BnPolygon){prism->corners, prism->count}, prism->low, prism->high);
    }
    return s;
}

START_TEST(floors_and_ceilings_are_those_of_a_vertical_line) {
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    Prism prisms[N_HANGING];
    g_auto(Stage) s = hall_of_prisms(random, _i, prisms);
    for (int i = 0; i < 4 * N_POINTS; i++) {
        BnVec2 at = random_point(random);
        double z = g_rand_double_range(random, 0, HEIGHT);
        BnRange free = free_around(prisms, G_N_ELEMENTS(prisms), at, z);
        if (bn_range_is_empty(free)) continue;
        BnSample sample = sample_at(&s, at.x, at.y, z);
        assert_near(sample.z, free.low);
        assert_near(sample.headroom, bn_range_size(free));
    }
}
END_TEST

static BnRange air_at(const BnCell *cell, BnVec2 at) {
    return (BnRange){bn_field_at(cell->floor, at), bn_field_at(cell->ceiling, at)};
}

static bool has_portal(const BnSpace *space, int from, int edge, double fraction, int to) {
    BnCellPortals portals = bn_space_portals(space, from);
    for (const BnPortal *portal = portals.at; portal < portals.at + portals.count; portal++)
        if (portal->edge == edge && bn_space_beyond(space, from, portal) == to &&
            portal->fractions.low <= fraction && fraction <= portal->fractions.high)
            return true;
    return false;
}

/* Steps over a random point of an edge, and tries every cell there. Returns how many it meets. */
static int check_edge(const BnSpace *space, int from, GRand *random) {
    const BnCell *cell = bn_space_cell(space, from);
    int edge = g_rand_int_range(random, 0, cell->shape.count), n_met = 0, n_wrong = 0;
    double fraction = g_rand_double_range(random, 0.1, 0.9);
    BnSegment side = bn_polygon_edge(cell->shape, edge);
    BnVec2 at = bn_segment_at(side, fraction), over = bn_along2(at, bn_segment_inward(side), -1e-5);
    if (bn_segment_length(side) < 1) return 0;
    for (int to = 0; to < space->n_cells; to++) {
        const BnCell *other = bn_space_cell(space, to);
        BnRange own = air_at(cell, at), beyond = air_at(other, at);
        bool meets = bn_rects_meet(other->rect, (BnRect){over, over}) &&
                     bn_polygon_outside(other->shape, over) < 0 &&
                     bn_min(own.high - beyond.low, beyond.high - own.low) > BN_TOL_SHARED;
        n_met += meets;
        n_wrong += meets != has_portal(space, from, edge, fraction, to);
    }
    ck_assert_msg(!n_wrong, "at %g %g", at.x, at.y);
    return n_met;
}

START_TEST(portals_lead_to_the_cells_beyond_each_edge) {
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    Prism prisms[N_HANGING];
    g_auto(Stage) s = hall_of_prisms(random, _i, prisms);
    const BnSpace *space = &stage_ground(&s)->space;
    int n_met = 0;
    for (int i = 0; i < 100; i++)
        n_met += check_edge(space, g_rand_int_range(random, 0, space->n_cells), random);
    ck_assert_int_gt(n_met, 30);
}
END_TEST

/* More shelves than one word of an index holds, and added in no order. */
START_TEST(each_shelf_of_a_tall_stack_lies_under_the_next) {
    enum { N_SHELVES = 601, PITCH = 100, THICKNESS = 8 };
    g_auto(Stage) s = stage_new(BN_SCENE_CARVED, _i);
    add_box(&s, ROOM, 0, 0, 0, 128, 64, N_SHELVES * PITCH + THICKNESS);
    for (int i = 0; i < N_SHELVES; i++) {
        int z = (i * 37 % N_SHELVES + 1) * PITCH;
        add_box(&s, DETAIL, 0, 0, z - THICKNESS, 64, 64, z);
    }
    const BnSpace *space = &stage_ground(&s)->space;
    for (int z = 0; z < N_SHELVES * PITCH; z += PITCH) {
        BnSample sample = sample_at(&s, 30, 30, z + 1);
        assert_near(sample.z, z);
        assert_near(sample.headroom, PITCH - THICKNESS);
        BnVec3 point = stage_to_world(&s, (BnVec3){30, 30, z + 50});
        int cell = bn_space_locate(space, point);
        ck_assert_int_ge(cell, 0);
        assert_near(air_at(bn_space_cell(space, cell), bn_xy(point)).low, point.z - 50);
    }
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("random");
    tcase_add_loop_test(tests, width_is_that_of_a_pushed_disc, 0, N_SCENES);
    tcase_add_loop_test(tests, floors_and_ceilings_are_those_of_a_vertical_line, 0, N_SCENES);
    tcase_add_loop_test(tests, portals_lead_to_the_cells_beyond_each_edge, 0, N_SCENES);
    tcase_add_loop_test(tests, each_shelf_of_a_tall_stack_lies_under_the_next, 0, 2);
    return suite_of(tests);
}
