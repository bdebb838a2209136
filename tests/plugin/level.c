/* Parses and builds a test's level, with two agents. */
#include "tests/plugin/level.h"

#define BODY "width = 32\nheight = 56\nstep = 18\nmax_slope = 45\n"

Level level_of(const char *text) {
    return level_in("quake", text);
}

Level level_in(const char *game, const char *text) {
    return level_with_agents(game, "[walker]\n" BODY "[dropper]\n" BODY "drop = 256\n", text);
}

Level level_with_agents(const char *game, const char *agents, const char *text) {
    g_autofree char *choice = game ? g_strconcat("game=", game, NULL) : NULL;
    write_file("agents.ini", agents);
    Level level = {.map = parse_map(text)};
    level.settings = bn_settings_load(level.map->path, (const char *[]){choice, NULL}, NULL);
    level.game = bn_settings_game(level.settings, level.map, NULL);
    level.agents = bn_agents_read("agents.ini", NULL);
    level.build = bn_build_run(&(BnBuildInput){.map = level.map,
                                               .game = level.game,
                                               .settings = level.settings,
                                               .agents = level.agents,
                                               .packs_geometry = true},
                               NULL);
    ck_assert_ptr_nonnull(level.build);
    return level;
}

void level_clear(Level *level) {
    bn_arena_free(&level->arena);
    bn_build_free(level->build);
    bn_agents_unref(level->agents);
    bn_game_unref(level->game);
    bn_settings_unref(level->settings);
    bn_map_unref(level->map);
}

const BnProfile *level_profile(const Level *level, const char *agent) {
    return &bn_agents_find(level->agents, agent, NULL)->profile;
}

BnRouter *level_router(const Level *level, const char *agent) {
    return bn_router_new(level->build->ground, level_profile(level, agent),
                         &BN_ROUTER_OPTIONS_DEFAULT, NULL);
}

BnGoals level_goals(Level *level, const BnRouter *router) {
    g_autofree BnTextures *textures = bn_game_textures(level->game, level->map);
    return bn_find_goals(level->map, level->game, textures, router, &level->arena);
}

const char *level_warning(const Level *level, const char *code) {
    for (int i = 0; i < level->build->n_warnings; i++)
        if (g_str_equal(level->build->warnings[i].code, code))
            return level->build->warnings[i].places->message;
    for (int i = 0; i < level->build->n_notes; i++)
        if (g_str_equal(level->build->notes[i].code, code))
            return level->build->notes[i].places->message;
    return "";
}
