/* A level that is built with its game's shipped profiles. */
#pragma once

#include "tests/plugin/level.h"

#define CARVED(members) WORLD(KEY("_world", "solid")) members

static inline Level shipped_level(const char *game, const char *text) {
    Level level = level_in(game, text);
    bn_build_free(level.build);
    bn_agents_unref(level.agents);
    level.agents = bn_agents_load(level.settings, level.game, NULL);
    ck_assert_ptr_nonnull(level.agents);
    level.build = bn_build_run(&(BnBuildInput){.map = level.map,
                                               .game = level.game,
                                               .settings = level.settings,
                                               .agents = level.agents,
                                               .for_any_agent = true},
                               NULL);
    ck_assert_ptr_nonnull(level.build);
    return level;
}

/* The last link of the route, "walk" if it has no link, or "none" if there is no route. */
static inline const char *way_of(const Level *level, const BnProfile *profile, BnVec3 from,
                                 BnVec3 to) {
    g_autoptr(BnRouter) router =
        bn_router_new(level->build->ground, profile, &BN_ROUTER_OPTIONS_DEFAULT, NULL);
    g_autoptr(BnRoute) route = bn_router_route(router, from, to, NULL);
    if (!route->found) return "none";
    return route->n_links ? bn_link_name(route->links[route->n_links - 1].kind) : "walk";
}
