/* When the cache of routers gives the same router again, and when another. */
#include "navigator/router/cache.h"
#include "tests/navigator/scenes.h"

static BnGround *hall_ground(double width) {
    BnScene *scene = hall_scene(width, 128);
    BnMeasureOptions options = bn_measure_defaults();
    BnGround *ground = bn_measure(scene, &options, NULL);
    bn_scene_free(scene);
    return ground;
}

static BnRouter *get(BnRouterCache *cache, BnGround *ground, double width, double link_cost) {
    BnProfile profile = BN_PROFILE_DEFAULT;
    profile.width = width;
    profile.height = 56;
    return bn_router_cache_get(cache, ground, &profile, &(BnRouterOptions){.link_cost = link_cost},
                               NULL);
}

static bool gets_to(BnRouter *router, double x) {
    g_autoptr(BnRoute) route =
        bn_router_route(router, (BnVec3){64, 64, 0}, (BnVec3){x, 64, 0}, NULL);
    return route->found;
}

START_TEST(a_router_is_kept_for_its_ground_profile_and_options) {
    g_autoptr(BnRouterCache) cache = bn_router_cache_new();
    g_autoptr(BnGround) small = hall_ground(256), large = hall_ground(1024);
    g_autoptr(BnRouter) first = get(cache, small, 32, 1), wider = get(cache, small, 48, 1),
                        dearer = get(cache, small, 32, 2), again = get(cache, small, 32, 1),
                        updated = get(cache, large, 32, 1);
    ck_assert(again == first && wider != first && dearer != first);
    ck_assert(!gets_to(first, 900) && gets_to(updated, 900));
}
END_TEST

START_TEST(the_router_asked_for_longest_ago_is_dropped) {
    g_autoptr(BnRouterCache) cache = bn_router_cache_new();
    bn_router_cache_set_capacity(cache, 2);
    g_autoptr(BnGround) ground = hall_ground(256);
    static const double widths[] = {32, 40, 32, 48, 32, 40};
    BnRouter *routers[G_N_ELEMENTS(widths)];
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) routers[i] = get(cache, ground, widths[i], 1);
    ck_assert(routers[4] == routers[0] && routers[5] != routers[1]);
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) bn_router_unref(routers[i]);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("router_cache");
    tcase_add_test(tests, a_router_is_kept_for_its_ground_profile_and_options);
    tcase_add_test(tests, the_router_asked_for_longest_ago_is_dropped);
    return suite_of(tests);
}
