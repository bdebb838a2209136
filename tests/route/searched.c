/* Checks routes in seeded random scenes against a brute-force search, against their own waypoints,
 * and by sweeping the body along them. */
#include "tests/route/lattice.h"
#include "tests/route/route_checks.h"

enum { N_GOALS = 16 };

typedef struct Trial {
    Stage stage;
    Theme theme;
    BnProfile profile;
    GRand *random;
    GArray *volumes;
} Trial;

static Trial trial_new(int seed) {
    int round = seed / N_THEMES;
    bool is_box = round % 2;
    int placement = is_box ? round / 2 % 2 * 2 : (seed + round / 2) % N_PLACEMENTS;
    Trial trial = {square_room_new(placement), seed % N_THEMES, is_box ? boxed(walker()) : walker(),
                   g_rand_new_with_seed(seed), NULL};
    trial.profile.width = g_rand_double_range(trial.random, 16, 32);
    if (g_rand_boolean(trial.random)) trial.profile = crouching(trial.profile);
    if (g_rand_boolean(trial.random)) {
        trial.profile.swim = true;
        trial.profile.swim_cost = 4;
    }
    furnish(&trial.stage, trial.theme, trial.random);
    trial.volumes = volumes_of(trial.stage.scene);
    return trial;
}

static void trial_clear(Trial *trial) {
    stage_clear(&trial->stage);
    g_rand_free(trial->random);
    g_array_unref(trial->volumes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

/* A route may run right along a change of cost, and then either side's is fair. */
static BnRange costs_around(const Trial *trial, BnVec3 at) {
    BnRange costs = BN_RANGE_EMPTY;
    for (int i = 0; i < 4; i++) {
        BnVec2 near = bn_add2(bn_xy(at), (BnVec2){i & 1 ? 0.1 : -0.1, i & 2 ? 0.1 : -0.1});
        FloorSample floor_samples[MAX_FLOORS];
        for (int k = floor_samples_at(trial->volumes, &trial->profile, near, floor_samples);
             k-- > 0;)
            if (fabs(floor_samples[k].floor - at.z) <= trial->profile.step &&
                isfinite(floor_samples[k].cost))
                costs =
                    bn_range_hull(costs, (BnRange){floor_samples[k].cost, floor_samples[k].cost});
    }
    ck_assert_msg(isfinite(costs.low), "no usable ground at %g %g %g", at.x, at.y, at.z);
    return costs;
}

static void assert_totals_match_points(const Trial *trial, const BnRoute *route) {
    double length = 0, least = 0, most = 0;
    for (int i = 1; i < route->n_points; i++) {
        BnVec3 from = route->points[i - 1].at, way = bn_sub3(route->points[i].at, from);
        double level = bn_length2(bn_xy(way));
        if (fabs(way.z) > 1.1 * level) continue; /* a riser */
        double leg = route->points[i - 1].water == BN_SWIM ? level : bn_length3(way);
        int n_steps = (int)leg + 1;
        length += leg;
        for (int k = 0; k < n_steps; k++) {
            BnRange costs = costs_around(trial, bn_along3(from, way, (k + 0.5) / n_steps));
            least += costs.low * leg / n_steps;
            most += costs.high * leg / n_steps;
        }
    }
    ck_assert_double_eq_tol(route->length, length, 0.1);
    ck_assert_msg(route->cost >= 0.995 * least - 1 && route->cost <= 1.005 * most + 1,
                  "the cost is given as %g, but the points cost %g to %g", route->cost, least,
                  most);
}

static void assert_bracketed(const Trial *trial, const BnRoute *route, BnVec3 from, BnVec3 to,
                             BnRange searched) {
    bool costs_vary = trial->theme >= THEME_BEAMS && trial->theme <= THEME_WATER;
    double least = searched.low / LATTICE_STRETCH - 2;
    double most = searched.high * (costs_vary ? 1.05 : 1.01);
    double cost = route->found ? route->cost : INFINITY;
    BnVec3 a = stage_from_world(&trial->stage, from), b = stage_from_world(&trial->stage, to);
    ck_assert_msg(least <= cost && cost <= most,
                  "theme %d, width %g, from %g %g %g to %g %g %g: the cost is %g, not %g to %g",
                  trial->theme, trial->profile.width, a.x, a.y, a.z, b.x, b.y, b.z, cost, least,
                  most);
}

START_TEST(routes_lie_between_an_optimistic_and_a_pessimistic_search) {
    g_auto(Trial) t = trial_new(_i);
    g_autoptr(Lattice) optimistic = lattice_new(&t.stage, t.volumes, &t.profile, BIAS_OPTIMISTIC);
    g_autoptr(Lattice) pessimistic = lattice_new(&t.stage, t.volumes, &t.profile, BIAS_PESSIMISTIC);
    int start = lattice_random_node(pessimistic, t.random);
    g_autofree double *least = lattice_costs_from(optimistic, start);
    g_autofree double *most = lattice_costs_from(pessimistic, start);
    g_autoptr(BnRouter) router = router_on(&t.stage, t.profile);
    for (int i = 0; i < N_GOALS; i++) {
        int goal = lattice_random_node(pessimistic, t.random);
        BnVec3 from = lattice_point(pessimistic, start), to = lattice_point(pessimistic, goal);
        g_autoptr(BnRoute) route = bn_router_route(router, from, to, NULL);
        assert_bracketed(&t, route, from, to, (BnRange){least[goal], most[goal]});
        if (!route->found) continue;
        assert_near(bn_distance2(bn_xy(route->points[0].at), bn_xy(from)), 0);
        assert_near(bn_distance2(bn_xy(route->points[route->n_points - 1].at), bn_xy(to)), 0);
        assert_totals_match_points(&t, route);
        assert_swept(t.volumes, &t.profile, route);
    }
}
END_TEST

static BnVec3 random_point(const Trial *trial) {
    BnVec3 at;
    at.x = g_rand_double_range(trial->random, 0, SIDE);
    at.y = g_rand_double_range(trial->random, 0, SIDE);
    at.z = g_rand_double_range(trial->random, 0, 128);
    return stage_to_world(&trial->stage, at);
}

/* Crates and shelves at any height make cracks, kerbs and jumps that no grid could follow. */
static void add_clutter(Trial *trial) {
    for (int i = 0; i < 12; i++) {
        double top = g_rand_double_range(trial->random, 4, i % 2 ? 40 : 110);
        add_outline(&trial->stage, DETAIL, random_outline(trial->random, i % 3 == 0, 80),
                    i % 4 ? 0 : top - 4, top);
    }
    g_array_unref(trial->volumes);
    trial->volumes = volumes_of(trial->stage.scene);
}

START_TEST(a_jumper_never_overlaps_clutter) {
    g_auto(Trial) t = trial_new(_i);
    add_clutter(&t);
    t.profile = jumping(t.profile);
    t.profile.ledge_margin = _i % 3 / 2.0;
    g_autoptr(BnRouter) router = router_on(&t.stage, t.profile);
    int n_found = 0;
    for (int i = 0; i < 2 * N_GOALS; i++) {
        BnVec3 from = random_point(&t), to = random_point(&t);
        g_autoptr(BnRoute) route = bn_router_route(router, from, to, NULL);
        n_found += route->found;
        assert_swept(t.volumes, &t.profile, route);
    }
    ck_assert_int_gt(n_found, 0);
}
END_TEST

/* u. The corners of a quick navmesh may move each end of a route about this far. */
#define MOVED_END 2.0

START_TEST(quick_routes_are_nearly_the_cheapest) {
    g_auto(Trial) t = trial_new(_i);
    if (_i / N_THEMES % 3) add_clutter(&t);
    if (_i / N_THEMES % 3 == 2) t.profile = jumping(t.profile);
    g_autoptr(BnRouter) exact = router_on(&t.stage, t.profile);
    t.profile.quick_routes = true;
    g_autoptr(BnRouter) quick = router_on(&t.stage, t.profile);
    double sums[2] = {0, 0};
    for (int i = 0; i < 4 * N_GOALS; i++) {
        BnVec3 from = random_point(&t), to = random_point(&t);
        g_autoptr(BnRoute) best = bn_router_route_if_connected(exact, from, to, NULL);
        g_autoptr(BnRoute) route = bn_router_route_if_connected(quick, from, to, NULL);
        ck_assert_int_eq(route->found, best->found);
        if (!route->found) continue;
        assert_swept(t.volumes, &t.profile, route);
        ck_assert_msg(route->cost <= 1.1 * best->cost +
                                         MOVED_END * best->cost / bn_max(best->length, MOVED_END) +
                                         BN_TOL_LIMIT,
                      "theme %d, pair %d: %g against %g", t.theme, i, route->cost, best->cost);
        sums[0] += best->cost;
        sums[1] += route->cost;
    }
    ck_assert_double_gt(sums[0], 0);
    ck_assert_msg(sums[1] <= 1.01 * sums[0], "theme %d: %g against %g", t.theme, sums[1], sums[0]);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("searched");
    int count = n_seeds(2 * N_THEMES);
    tcase_add_loop_test(tests, routes_lie_between_an_optimistic_and_a_pessimistic_search, 0, count);
    tcase_add_loop_test(tests, a_jumper_never_overlaps_clutter, 0, count);
    tcase_add_loop_test(tests, quick_routes_are_nearly_the_cheapest, 0, n_seeds(3 * N_THEMES));
    return suite_of(tests);
}
