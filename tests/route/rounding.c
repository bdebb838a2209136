/* Rounding in a saved map changes no area, width or route: seeded scenes, disturbed by a millionth
 * of a unit up to a tenth. */
#include "tests/route/disturb.h"
#include "tests/route/random_scenes.h"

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

Suite *test_suite(void) {
    TCase *tests = tcase_create("rounding");
    tcase_add_loop_test(tests, furnished_rooms, 0, N_THEMES * N_ERRORS);
    tcase_add_loop_test(tests, tiled_floors, 0, N_ERRORS);
    tcase_add_loop_test(tests, ramps_of_overlapping_brushes, 0, N_ERRORS);
    return suite_of(tests);
}
