/* Holds the router to within 1% of the shortest route among pillars. That route bends only at their
 * corners, so a complete visibility graph gives it far more exactly than a grid can. */
#include "tests/route/random_scenes.h"
#include "tests/route/route_checks.h"

enum { N_PILLARS = 10, N_ENDS = 10, N_DISC_SIDES = 32 };

typedef struct Field {
    Outline pillars[N_PILLARS];
    BnShape shape;
    double radius;
} Field;

/* Whether a segment and a pillar are far enough apart along an axis for the body. */
static bool is_parted_along(const Field *field, const Outline *pillar, BnSegment way, BnVec2 axis) {
    double size = bn_length2(axis), nearest = INFINITY, furthest = -INFINITY;
    if (size < 1e-9) return false;
    for (int i = 0; i < N_CORNERS; i++) {
        nearest = bn_min(nearest, bn_dot2(axis, pillar->at[i]));
        furthest = bn_max(furthest, bn_dot2(axis, pillar->at[i]));
    }
    double extent = field->shape == BN_SHAPE_BOX ? fabs(axis.x) + fabs(axis.y) : size;
    double a = bn_dot2(axis, way.a), b = bn_dot2(axis, way.b);
    return bn_max(nearest - bn_max(a, b), bn_min(a, b) - furthest) >=
           field->radius * extent - 1e-6 * size;
}

/* Separating axis test. */
static bool clears(const Field *field, const Outline *pillar, BnSegment way) {
    if (is_parted_along(field, pillar, way, (BnVec2){1, 0}) ||
        is_parted_along(field, pillar, way, (BnVec2){0, 1}) ||
        is_parted_along(field, pillar, way, bn_left2(bn_sub2(way.b, way.a))))
        return true;
    for (int i = 0; i < N_CORNERS; i++) {
        BnVec2 corner = pillar->at[i], edge = bn_sub2(pillar->at[(i + 1) % N_CORNERS], corner);
        if (is_parted_along(field, pillar, way, bn_left2(edge)) ||
            is_parted_along(field, pillar, way, bn_sub2(corner, way.a)) ||
            is_parted_along(field, pillar, way, bn_sub2(corner, way.b)))
            return true;
    }
    return false;
}

static bool is_open(const Field *field, BnVec2 from, BnVec2 to) {
    for (int i = 0; i < N_PILLARS; i++)
        if (!clears(field, &field->pillars[i], (BnSegment){from, to})) return false;
    return true;
}

static bool is_free(const Field *field, BnVec2 at) {
    return bn_min(at.x, at.y) >= field->radius && bn_max(at.x, at.y) <= SIDE - field->radius &&
           is_open(field, at, at);
}

/* The corners of a polygon drawn round the body, as it lies on each corner of each pillar. */
static void add_bends(const Field *field, GArray *points) {
    int count = field->shape == BN_SHAPE_BOX ? 4 : N_DISC_SIDES;
    for (int corner = 0; corner < N_PILLARS * N_CORNERS; corner++)
        for (int i = 0; i < count; i++) {
            double angle = BN_PI * (2 * i + 1) / count;
            BnVec2 at =
                bn_along2(field->pillars[corner / N_CORNERS].at[corner % N_CORNERS],
                          (BnVec2){cos(angle), sin(angle)}, field->radius / cos(BN_PI / count));
            if (is_free(field, at)) g_array_append_val(points, at);
        }
}

/* From the first end to each. Free with g_free. */
static double *distances_of(Field field, double radius_change, const BnVec2 ends[N_ENDS]) {
    field.radius += radius_change;
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(BnVec2));
    g_array_append_vals(points, ends, N_ENDS);
    add_bends(&field, points);
    const BnVec2 *at = (const BnVec2 *)points->data;
    int count = (int)points->len;
    double *distances = g_new0(double, count);
    bool *settled = g_new0(bool, count);
    for (int i = 1; i < count; i++) distances[i] = INFINITY;
    for (int from = 0, next; from >= 0; from = next) {
        settled[from] = true;
        next = -1;
        for (int i = 0; i < count; i++) {
            if (settled[i]) continue;
            double through = distances[from] + bn_distance2(at[from], at[i]);
            if (through < distances[i] && is_open(&field, at[from], at[i])) distances[i] = through;
            if (next < 0 || distances[i] < distances[next]) next = i;
        }
    }
    g_free(settled);
    return distances;
}

static BnVec2 random_free_point(Field field, GRand *random) {
    field.radius += 1;
    BnVec2 at;
    do {
        at.x = g_rand_double_range(random, 0, SIDE);
        at.y = g_rand_double_range(random, 0, SIDE);
    } while (!is_free(&field, at));
    return at;
}

START_TEST(a_route_among_pillars_is_taut) {
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    BnProfile profile = _i % 2 ? boxed(walker()) : walker();
    profile.width = g_rand_double_range(random, 8, 40);
    g_auto(Stage) s = square_room_new(_i % 2 ? _i & 2 : _i / 2 % N_PLACEMENTS);
    Field field = {.shape = profile.shape, .radius = profile.width / 2};
    for (int i = 0; i < N_PILLARS; i++) {
        field.pillars[i] = random_outline(random, i % 2, 80);
        add_outline(&s, OBSTACLE, field.pillars[i], 0, 256);
    }
    BnVec2 ends[N_ENDS];
    for (int i = 0; i < N_ENDS; i++) ends[i] = random_free_point(field, random);
    /* The rules allow 0.1, and the polygon stands up to 0.1 proud of the disc. */
    g_autofree double *least = distances_of(field, -0.25, ends);
    g_autofree double *most = distances_of(field, 0, ends);
    for (int i = 1; i < N_ENDS; i++) {
        g_autoptr(BnRoute) route =
            route_on(&s, profile, bn_with_z(ends[0], 0), bn_with_z(ends[i], 0));
        double cost = route->found ? route->cost : INFINITY;
        ck_assert_msg(least[i] - 0.1 <= cost && cost <= 1.01 * most[i],
                      "width %g, from %g %g to %g %g: the cost is %g, but the best is %g to %g",
                      profile.width, ends[0].x, ends[0].y, ends[i].x, ends[i].y, cost, least[i],
                      most[i]);
    }
}
END_TEST

typedef struct Asker {
    BnRouter *router;
    const BnVec3 *ends;
    int first;
    double costs[N_ENDS];
} Asker;

static void *ask_all(void *data) {
    Asker *asker = data;
    for (int i = 0; i < N_ENDS; i++) {
        int own = (asker->first + i) % N_ENDS;
        g_autoptr(BnRoute) route =
            bn_router_route(asker->router, asker->ends[own], asker->ends[(own + 1) % N_ENDS], NULL);
        asker->costs[own] = route->cost;
    }
    return NULL;
}

START_TEST(an_answer_does_not_depend_on_who_else_has_asked) {
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_auto(Stage) s = square_room_new(0);
    Field field = {.shape = BN_SHAPE_DISC, .radius = 16};
    for (int i = 0; i < N_PILLARS; i++) {
        field.pillars[i] = random_outline(random, i % 2, 40);
        add_outline(&s, OBSTACLE, field.pillars[i], 0, 256);
    }
    BnVec3 ends[N_ENDS];
    for (int i = 0; i < N_ENDS; i++) ends[i] = bn_with_z(random_free_point(field, random), 0);
    g_autoptr(BnRouter) router = router_on(&s, walker());
    Asker askers[3];
    GThread *threads[3];
    for (int i = 0; i < 3; i++) {
        askers[i] = (Asker){router, ends, .first = 3 * i};
        threads[i] = g_thread_new("asker", ask_all, &askers[i]);
    }
    for (int i = 0; i < 3; i++) g_thread_join(threads[i]);
    for (int i = 0; i < N_ENDS; i++) {
        g_autoptr(BnRoute) alone = route_on(&s, walker(), ends[i], ends[(i + 1) % N_ENDS]);
        for (int k = 0; k < 3; k++) ck_assert_double_eq(askers[k].costs[i], alone->cost);
    }
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("taut");
    tcase_add_loop_test(tests, a_route_among_pillars_is_taut, 0, n_seeds(24));
    /* This seed's route runs along a portal edge, collinear with it. */
    tcase_add_loop_test(tests, a_route_among_pillars_is_taut, 94, 95);
    tcase_add_loop_test(tests, an_answer_does_not_depend_on_who_else_has_asked, 0, 2);
    return suite_of(tests);
}
