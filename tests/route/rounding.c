/* Rounding in a saved map changes no area, width or route: seeded scenes, disturbed by a millionth
 * of a unit up to a tenth. */
#include "tests/route/disturb.h"
#include "tests/route/random_scenes.h"
#include "tests/route/route_checks.h"

static const double ERRORS[] = {1e-6, 1e-5, 1e-4, 4e-4, 1e-3, 4e-3, 0.01, 0.04, 0.1};
enum { N_ERRORS = G_N_ELEMENTS(ERRORS) };

static void assert_unchanged(const Stage *stage, double error, int seed) {
    /* A face's fourth corner moves up to three times as far as the three that give its plane. */
    Differences found =
        disturb_and_compare(stage->scene, (Disturbance){error / 3, 24, 12, (uint32_t)seed});
    ck_assert_msg(!found.leaks, "seed %d, error %g: it leaks", seed, error);
    ck_assert_msg(found.area < 1e-4 + error / 10, "seed %d, error %g: the area changed by %g%%",
                  seed, error, 100 * found.area);
    ck_assert_msg(!*found.first, "seed %d, error %g: %s", seed, error, found.first);
}

START_TEST(furnished_rooms) {
    for (int seed = 0; seed < n_seeds(1); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed((uint32_t)(1000 * seed + _i));
        g_auto(Stage) stage = square_room_new((seed + _i) % N_PLACEMENTS);
        furnish(&stage, (Theme)(_i / N_ERRORS), random);
        assert_unchanged(&stage, ERRORS[_i % N_ERRORS], seed);
    }
}

/* The tiles are the hull of the level, so a crack between them would be a leak. */
START_TEST(tiled_floors) {
    for (int seed = 0; seed < n_seeds(2); seed++) {
        g_auto(Stage) stage = stage_new(BN_SCENE_BUILT, (seed + _i) % N_PLACEMENTS);
        for (int row = 0; row < 6; row++)
            for (int x = -32 * (row % 2) * (seed % 2); x < 384; x += 64)
                add_box(&stage, WORLD, x, 64 * row, -16, x + 64, 64 * row + 64, 0);
        add_box(&stage, WORLD, -16, -16, 128, 400, 400, 144);
        add_box(&stage, WORLD, -16, -16, -16, 0, 400, 128);
        add_box(&stage, WORLD, 384, -16, -16, 400, 400, 128);
        add_box(&stage, WORLD, 0, -16, -16, 384, 0, 128);
        add_box(&stage, WORLD, 0, 384, -16, 384, 400, 128);
        add_seed(&stage, 128, 128, 24);
        assert_unchanged(&stage, ERRORS[_i], seed);
    }
}

START_TEST(ramps_of_overlapping_brushes) {
    for (int seed = 0; seed < n_seeds(2); seed++) {
        g_auto(Stage) stage = square_room_new((seed + _i) % N_PLACEMENTS);
        for (int y = -16; y < 160; y += 32)
            add_ramp(&stage, DETAIL, (BnRect){{-16, y}, {SIDE + 16, y + 208}}, -32, 0.3 * y,
                     0.3 * (y + 208));
        assert_unchanged(&stage, ERRORS[_i], seed);
    }
}

/* A box slides along walls that are nearly in line, which leaves tiny steps in the navmesh's edge.
 */
START_TEST(a_box_goes_back_as_it_came) {
    g_autoptr(GRand) random = g_rand_new_with_seed((uint32_t)_i);
    g_auto(Stage) stage = square_room_new(0);
    for (int i = 0; i < 10; i++)
        add_outline(&stage, DETAIL, random_outline(random, true, 64), -16, i % 2 ? 64 : 16);
    BnScene *clean = stage.scene;
    stage.scene = disturbed_scene(clean, 0.02, random);
    bn_scene_free(clean);
    BnProfile profile = boxed(walker());
    profile.width = 29; /* so that no gap on the grid is at its limit */
    g_autoptr(BnRouter) router = router_on(&stage, profile);
    for (int i = 0; i < 100; i++) {
        BnVec3 ends[2] = {0};
        for (int k = 0; k < 2; k++) {
            ends[k].x = g_rand_double_range(random, 0, SIDE);
            ends[k].y = g_rand_double_range(random, 0, SIDE);
        }
        g_autoptr(BnRoute) there = bn_router_route(router, ends[0], ends[1], NULL);
        g_autoptr(BnRoute) back = bn_router_route(router, ends[1], ends[0], NULL);
        ck_assert_int_eq(there->found, back->found);
        if (there->found) ck_assert_double_eq_tol(there->cost, back->cost, 0.1 + 0.01 * back->cost);
    }
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("rounding");
    tcase_add_loop_test(tests, furnished_rooms, 0, N_THEMES * N_ERRORS);
    tcase_add_loop_test(tests, tiled_floors, 0, N_ERRORS);
    tcase_add_loop_test(tests, ramps_of_overlapping_brushes, 0, N_ERRORS);
    tcase_add_loop_test(tests, a_box_goes_back_as_it_came, 0, 40 * n_seeds(1));
    /* This seed has a crack with two portal edges that are shorter than the tolerance. */
    tcase_add_loop_test(tests, a_box_goes_back_as_it_came, 458, 459);
    return suite_of(tests);
}
