/* Routes one of a game's shipped profiles across a small level. */
#pragma once

#include "map/read/read.h"
#include "tests/plugin/level.h"

/* The map is named `file`, and is built for the game's own profiles. */
static inline Level shipped_level(const char *game, const char *file, const char *text) {
    g_autofree char *choice = g_strconcat("game=", game, NULL);
    write_file(file, text);
    Level level = {.map = bn_map_read(file, NULL)};
    ck_assert_ptr_nonnull(level.map);
    level.settings = bn_settings_load(file, (const char *[]){choice, NULL}, NULL);
    level.game = bn_settings_game(level.settings, level.map, NULL);
    level.agents = bn_agents_load(level.settings, level.game, NULL);
    level.build = bn_build_run(&(BnBuildInput){.map = level.map,
                                               .game = level.game,
                                               .settings = level.settings,
                                               .agents = level.agents},
                               NULL);
    ck_assert_ptr_nonnull(level.build);
    return level;
}

/* The kinds of link on the way, "walk" if it has none, or "none" if there is no way. */
static inline char *way_of(const Level *level, const char *agent, BnVec3 from, BnVec3 to) {
    g_autoptr(BnRouter) router = level_router(level, agent);
    g_autoptr(BnRoute) route = bn_router_route(router, from, to, NULL);
    if (!route->found || !route->n_links) return g_strdup(route->found ? "walk" : "none");
    GString *text = g_string_new("");
    for (int i = 0; i < route->n_links; i++)
        g_string_append(text, bn_link_name(route->links[i].kind));
    return g_string_free(text, FALSE);
}
