/* Plays a small level with its game's shipped rules and player. */
#pragma once

#include "tests/play/played.h"

#define NAME(name) KEY("targetname", name)
#define TARGET(name) KEY("target", name)
#define FLAGS(n) KEY("spawnflags", #n)

/* Two halls along X, with a doorway between. Each of these takes a macro that writes a brush. */
#define FIRST_HALL(box) box(0, 0, 0, 256, 256, 128, "air")
#define DOORWAY(box, texture) box(256, 96, 0, 272, 160, 128, texture)
#define SECOND_HALL(box) box(272, 0, 0, 768, 256, 128, "air")
#define FAR_END(box) box(736, 0, 0, 768, 256, 128, "trigger")
/* In two corners of the first hall, and in one of the second. */
#define SPOT_A(box) box(0, 0, 0, 16, 32, 128, "wall")
#define SPOT_B(box) box(0, 224, 0, 16, 256, 128, "wall")
#define SPOT_BEYOND(box) box(600, 0, 0, 616, 32, 128, "wall")

#define HALLS                                                                                      \
    WORLD(KEY("_world", "solid"))                                                                  \
    ENTITY("func_room", FIRST_HALL(BOX) DOORWAY(BOX, "air") SECOND_HALL(BOX))
#define START(keys) POINT("info_player_start", "96 128 40", keys)
#define IN_DOORWAY(classname, keys) ENTITY(classname, keys DOORWAY(BOX, "wall"))
#define DOOR(keys) IN_DOORWAY("func_door", KEY("angle", "-1") keys "")
#define AT(spot, classname, keys) ENTITY(classname, keys spot(BOX))
#define LOGIC(classname, keys) POINT(classname, "128 128 64", keys)

/* A level's text, and a pattern for what `outcome_of` says. */
typedef const char *const Play[2];

/* What `answer_of` says, and then the code of each warning, as in " [no-key]". */
static inline char *outcome_of(const char *game_name, const char *text) {
    g_auto(Played) played = played_in(game_name, NULL, text);
    const BnPlayVerdict *verdict = played.verdict;
    if (!verdict) return g_strconcat("error: ", played.error->message, NULL);
    GString *outcome = answer_of(verdict);
    for (int i = 0; i < verdict->findings.count; i++)
        if (verdict->findings.at[i]->is_warning)
            g_string_append_printf(outcome, " [%s]",
                                   bn_play_code_name(verdict->findings.at[i]->code));
    return g_string_free(outcome, FALSE);
}

static inline void assert_play(const char *game, Play play) {
    g_autofree char *outcome = outcome_of(game, play[0]);
    ck_assert_msg(g_pattern_match_simple(play[1], outcome), "\"%s\" is not \"%s\"", outcome,
                  play[1]);
}
