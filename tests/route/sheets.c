/* Routes on and under curved patches and displacements. */
#include "geom/sheet.h"
#include "tests/route/route_checks.h"

static void add_sheet(Stage *stage, BnSheet sheet) {
    BnArena arena = {0};
    BnSheet faceted = bn_sheet_tessellate(&sheet, 1, &arena);
    BnSlabs slabs = bn_sheet_slabs(&faceted, &arena);
    for (int i = 0; i < slabs.count; i++)
        add_planes(stage, DETAIL, slabs.at[i].planes, slabs.at[i].n_planes);
    bn_arena_free(&arena);
}

/* z = 64 t^2 over y = 128 + 256 t, which is 266.3 long by the formula for a parabola's arc. */
START_TEST(a_route_climbs_a_curved_ramp) {
    g_auto(Stage) s = hall_new(_i);
    add_across(&s, DETAIL, 384, 512, 0, 64);
    BnVec3 points[9];
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            points[3 * row + column] = (BnVec3){96 * column, 128 + 128 * row, row == 2 ? 64 : 0};
    add_sheet(&s, (BnSheet){.points = points, .n_rows = 3, .n_columns = 3, .curved = true});
    ck_assert_double_eq_tol(sample_at(&s, 96, 300, 100).z, 64 * pow(172.0 / 256, 2), 1.2);
    assert_near(sample_at(&s, 96, 300, 100).width, 192);
    assert_cost(&s, walker(), SOUTH, ((BnVec3){96, 448, 64}), 128 + 266.3);
}
END_TEST

/* Over the hall's whole width, z = 4 h t (1 - t). A body 32 wide has its edges at t = 5/12, where
 * that is 0.972 h. */
START_TEST(a_route_passes_under_an_arch_that_is_high_enough) {
    g_auto(Stage) s = hall_new(PLACEMENT);
    double height = PAST ? 57 : 59;
    BnVec3 points[9];
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            points[3 * row + column] =
                (BnVec3){96 * column, 288 - 32 * row, column == 1 ? 2 * height : 0};
    add_sheet(&s, (BnSheet){.points = points, .n_rows = 3, .n_columns = 3, .curved = true});
    BnProfile profile = walker();
    profile.step = 0;
    assert_moves(&s, profile, SOUTH, NORTH, PAST ? "blocked" : "walk");
}
END_TEST

START_TEST(a_route_crosses_bumpy_terrain) {
    enum { SIDE = 9 };
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_auto(Stage) s = hall_new(_i % N_PLACEMENTS);
    BnVec3 points[SIDE * SIDE];
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            points[SIDE * row + column] =
                (BnVec3){24 * column, 64 * row, g_rand_double_range(random, 20, 30)};
    add_sheet(&s, (BnSheet){.points = points, .n_rows = SIDE, .n_columns = SIDE});
    assert_near(sample_at(&s, 48, 192, 100).z, points[SIDE * 3 + 2].z);
    assert_near(sample_at(&s, 50, 200, 100).width, 192);
    g_autoptr(BnRoute) route = route_on(&s, walker(), (BnVec3){96, 64, 30}, (BnVec3){96, 448, 30});
    ck_assert_str_eq(moves_of(route), "walk");
    /* No row rises by more than 10 in 64. */
    ck_assert(route->length > 384 && route->length < 6 * hypot(64, 10));
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("sheets");
    ADD_PLACED(tests, a_route_climbs_a_curved_ramp);
    ADD_AT_AND_PAST(tests, a_route_passes_under_an_arch_that_is_high_enough);
    tcase_add_loop_test(tests, a_route_crosses_bumpy_terrain, 0, 8);
    return suite_of(tests);
}
