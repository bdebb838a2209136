/* Routes among jumps and drops cost the same, to the rules' 5%, however a random scene is turned
 * and moved. */
#include "tests/route/random_scenes.h"
#include "tests/route/route_checks.h"
#include "tests/route/sweep.h"

enum { N_PLATFORMS = 9, N_PILLARS = 3 };

/* Platforms of several heights, over a floor or over lava, with pillars among them. Their heights
 * keep clear of the agent's limits. */
static Stage scene_of(int seed, BnVec3 tops[N_PLATFORMS], GRand *placing) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
    Stage stage = stage_new(BN_SCENE_CARVED, 0);
    if (placing) {
        stage.turn = g_rand_double_range(placing, 0, 2 * BN_PI);
        stage.shift.x = g_rand_double_range(placing, -3000, 3000);
        stage.shift.y = g_rand_double_range(placing, -3000, 3000);
    }
    add_box(&stage, ROOM, -160, -160, 0, SIDE + 160, SIDE + 160, 400);
    if (seed % 2) add_box(&stage, LIQUID(BN_LIQUID_LAVA), -160, -160, 0, SIDE + 160, SIDE + 160, 4);
    for (int i = 0; i < N_PLATFORMS; i++) {
        Outline outline = random_outline(random, i % 2, 144);
        tops[i] = bn_with_z(bn_mix2(outline.at[0], outline.at[2], 0.5), 300);
        add_outline(&stage, DETAIL, outline, 0, 30 * g_rand_int_range(random, 1, 4));
    }
    for (int i = 0; i < N_PILLARS; i++)
        add_outline(&stage, OBSTACLE, random_outline(random, false, 32), 0, 400);
    return stage;
}

static BnRoute *route_between(BnRouter *router, const Stage *stage, BnVec3 from, BnVec3 to) {
    return bn_router_route_if_connected(router, stage_to_world(stage, from),
                                        stage_to_world(stage, to), NULL);
}

START_TEST(a_turned_scene_has_the_same_routes) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i + 1000);
    BnVec3 tops[N_PLATFORMS];
    g_auto(Stage) drawn = scene_of(_i, tops, NULL);
    g_auto(Stage) turned = scene_of(_i, tops, random);
    BnProfile profile = jumping(walker());
    profile.jump_distance = 61;
    profile.ledge_margin = _i % 3 ? 1 : 0;
    g_autoptr(BnRouter) first = router_on(&drawn, profile);
    g_autoptr(BnRouter) second = router_on(&turned, profile);
    g_autoptr(GArray) volumes = volumes_of(turned.scene);
    ck_assert(bn_router_n_links(first) > 0 || _i % 2);
    for (int i = 0; i < N_PLATFORMS * N_PLATFORMS; i++) {
        BnVec3 from = tops[i / N_PLATFORMS], to = tops[i % N_PLATFORMS];
        g_autoptr(BnRoute) expected = route_between(first, &drawn, from, to);
        g_autoptr(BnRoute) route = route_between(second, &turned, from, to);
        ck_assert_msg(route->found == expected->found &&
                          fabs(route->cost - expected->cost) <= 0.05 * expected->cost + 1,
                      "pair %d: %s for %g, but %s for %g once turned", i, moves_of(expected),
                      expected->cost, moves_of(route), route->cost);
        if (route->found) assert_swept(volumes, &profile, route);
    }
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("turned_links");
    tcase_add_loop_test(tests, a_turned_scene_has_the_same_routes, 0, n_seeds(24));
    return suite_of(tests);
}
