/* Small Quake levels, each with all that `play` should say of it. */
#pragma once

#include "tests/games/logic.h"

/* 46 lines: the start is at line 32, and the exit at 36. */
#define EXIT AT(FAR_END, "trigger_changelevel", "")
#define LEVEL HALLS START("") EXIT
#define ARENA HALLS POINT("info_player_deathmatch", "96 128 40", "")

#define STAYS KEY("wait", "-1")
#define SILVER FLAGS(16)
#define GOLD FLAGS(8)
#define BUTTON(spot, keys) AT(spot, "func_button", keys)
#define SILVER_KEY(origin, keys) POINT("item_key1", origin, keys)
#define VOLUME(classname, keys, ...) ENTITY(classname, keys BOX(__VA_ARGS__, "trigger"))
#define SLAB(classname, keys, ...) ENTITY(classname, keys BOX(__VA_ARGS__, "wall"))
#define LIQUID(texture, ...) ENTITY("func_detail", BOX(__VA_ARGS__, texture))

/* 128 x 96, in the floor of the second hall. */
#define PIT(floor) ROOM(400, 0, floor, 528, 96, 0)

/* A room north of the first hall, and a passage to it. */
#define CLOSET ROOM(0, 320, 0, 256, 448, 128)
#define PASSAGE(top) ROOM(96, 256, 0, 160, 320, top)
#define IN_PASSAGE(keys) SLAB("func_door", KEY("angle", "-1") keys "", 96, 280, 0, 160, 296, 128)

#define JUST_LEAVE "yes: touch trigger_changelevel"

typedef struct Scene {
    const char *text;
    const char *answer;   /* a pattern for what `answer_of` says */
    const char *findings; /* the code of each, and that of a note in brackets */
    const char *message;  /* a pattern for the text of one of them, or NULL */
    const char *setting;  /* or NULL */
} Scene;

static inline void assert_verdict(const Played *played, const Scene *scene) {
    ck_assert_msg(played->verdict, "%s", played->error ? played->error->message : "");
    g_autoptr(GString) answer = answer_of(played->verdict);
    g_autoptr(GString) codes = g_string_new(NULL);
    g_autoptr(GString) messages = g_string_new(NULL);
    bool has_message = !scene->message;
    for (int i = 0; i < played->verdict->findings.count; i++) {
        const BnPlayFinding *finding = played->verdict->findings.at[i];
        g_autofree char *text = bn_finding_text(finding, bn_playtest_variants(played->playtest));
        g_string_append_printf(codes, finding->is_warning ? "%s%s" : "%s(%s)", i ? " " : "",
                               bn_play_code_name(finding->code));
        g_string_append_printf(messages, "\n  %s", text);
        has_message = has_message || g_pattern_match_simple(scene->message, text);
    }
    ck_assert_msg(g_pattern_match_simple(scene->answer, answer->str) &&
                      g_str_equal(codes->str, scene->findings) && has_message,
                  "got \"%s\" with \"%s\"%s", answer->str, codes->str, messages->str);
}

static inline void assert_scene(const Scene *scene) {
    g_auto(Played) played = played_in("quake", scene->setting, scene->text);
    assert_verdict(&played, scene);
}

/* A test of this name, with a row for each scene of `table`. */
#define SCENE_TEST(name, table)                                                                    \
    START_TEST(name) {                                                                             \
        assert_scene(&(table)[_i]);                                                                \
    }                                                                                              \
    END_TEST
