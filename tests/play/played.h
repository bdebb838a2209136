/* Plays a level's text with its game's shipped rules and player. */
#pragma once

#include "map/read/instances.h"
#include "play/playtest.h"
#include "tests/map/fixture.h"

typedef struct Played {
    BnMap *file, *map;
    BnSettings *settings;
    BnGame *game;
    BnAgents *agents;
    BnPlaytest *playtest;
    const BnPlayVerdict *verdict; /* NULL if there is an error */
    GError *error;
} Played;

/* `setting` is as in "skill=hard", or NULL. */
static inline Played played_in(const char *game, const char *setting, const char *text) {
    g_autofree char *choice = g_strconcat("game=", game, NULL);
    Played own = {.file = parse_map(text)};
    own.map = bn_map_expand_in(own.file, NULL, NULL);
    own.settings = bn_settings_load(own.map->path, (const char *[]){choice, setting, NULL}, NULL);
    own.game = bn_settings_game(own.settings, own.map, NULL);
    ck_assert_ptr_nonnull(own.game);
    own.agents = bn_agents_load(own.settings, own.game, NULL);
    own.playtest =
        bn_playtest_new(&(BnPlayInput){own.map, own.game, own.settings,
                                       .agent = bn_agents_find(own.agents, "player", NULL)},
                        &own.error);
    if (own.playtest) own.verdict = bn_playtest_play(own.playtest, &own.error);
    return own;
}

static inline void played_clear(Played *played) {
    g_clear_error(&played->error);
    g_clear_pointer(&played->playtest, bn_playtest_free);
    bn_agents_unref(played->agents);
    bn_game_unref(played->game);
    bn_settings_unref(played->settings);
    bn_map_unref(played->map);
    bn_map_unref(played->file);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Played, played_clear)

/* "yes: " and the steps, "no: " and the cause, or "not known: " and why. */
static inline GString *answer_of(const BnPlayVerdict *verdict) {
    static const char *const answers[] = {"yes: ", "not known: ", "no: "};
    GString *answer = g_string_new(answers[verdict->finishable]);
    if (verdict->reason) return g_string_append(answer, verdict->reason);
    for (int i = 0; i < verdict->steps.count; i++) {
        const BnPlayStep *step = &verdict->steps.at[i];
        g_string_append_printf(answer, "%s%s %s", i ? ", " : "", step->action,
                               step->entity ? step->entity->classname : "on");
    }
    return answer;
}
