/* Asks for routes on a stage, sweeps each one that is found, and names its links. */
#include "tests/route/route_checks.h"

#include "tests/route/sweep.h"

BnRouter *router_on(Stage *stage, BnProfile profile) {
    BnRouter *router =
        bn_router_new(stage_ground(stage), &profile, &BN_ROUTER_OPTIONS_DEFAULT, NULL);
    ck_assert_ptr_nonnull(router);
    return router;
}

void assert_swept(const GArray *volumes, const BnProfile *profile, const BnRoute *route) {
    SweepFault fault;
    if (!sweep_route(volumes, profile, route, &fault)) ck_abort_msg("%s", sweep_fault_text(&fault));
}

BnRoute *route_on(Stage *stage, BnProfile profile, BnVec3 from, BnVec3 to) {
    g_autoptr(BnRouter) router = router_on(stage, profile);
    BnRoute *route =
        bn_router_route(router, stage_to_world(stage, from), stage_to_world(stage, to), NULL);
    ck_assert_ptr_nonnull(route);
    ck_assert(bn_router_find_narrowest(router, route, NULL));
    g_autoptr(GArray) volumes = volumes_of(stage->scene);
    if (route->found) assert_swept(volumes, &profile, route);
    return route;
}

const char *moves_of(const BnRoute *route) {
    if (!route->found) return "blocked";
    if (route->n_links == 0) return "walk";
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < route->n_links; i++)
        g_string_append_printf(text, "%s%s", i ? " " : "", bn_link_name(route->links[i].kind));
    return g_intern_string(text->str);
}

const char *moves_on(Stage *stage, BnProfile profile, BnVec3 from, BnVec3 to) {
    g_autoptr(BnRoute) route = route_on(stage, profile, from, to);
    return moves_of(route);
}
