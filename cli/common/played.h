/* The playtest that --play adds to `build`, `watch` and `overlay`, and that a report shows. */
#pragma once

#include "cli/common/json.h"
#include "cli/common/session.h"

typedef struct BnPlayOptions {
    gboolean plays, with_notes;
} BnPlayOptions;

/* Two entries for a command's options, which fill a static BnPlayOptions. */
/* clang-format off */
#define BN_PLAY_OPTION_ENTRIES(options)                                                            \
    {"play", 0, 0, G_OPTION_ARG_NONE, &(options).plays,                                            \
     "Play the level too, and list its findings", NULL},                                           \
    {"notes", 0, 0, G_OPTION_ARG_NONE, &(options).with_notes,                                      \
     "As --play, and list its notes too", NULL}
/* clang-format on */

static inline bool bn_play_is_asked(BnPlayOptions options) {
    return options.plays || options.with_notes;
}

/* It starts zeroed, with `options` set, and must be cleared before its session. */
typedef struct BnPlayed {
    BnPlayOptions options; /* unless they ask for it, nothing of it is printed */
    const BnAgent *agent;
    BnPlaytest *playtest;         /* NULL if the map has no start */
    const BnPlayVerdict *verdict; /* likewise */
} BnPlayed;

/* A map that has no start is no error: it is still being made. */
bool bn_played_run(BnPlayed *played, const BnSession *session, GError **error);
void bn_played_clear(BnPlayed *played);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnPlayed, bn_played_clear)

/* Of the findings that are printed. */
int bn_played_count_warnings(const BnPlayed *played);

/* Returns whether it printed any. With `with_positions`, each starts as by bn_positioned_text. */
bool bn_played_print_findings(const BnPlayed *played, const char *path, bool with_positions);

/* The lines of a summary: whether it can be finished, the counts, and how to mark a finding. */
void bn_played_print_summary(const BnPlayed *played);

/* Adds "finishable" and "findings" to the open object. */
void bn_played_add_json(const BnPlayed *played, BnJson *json);

/* "(X Y Z) message": the form by which an editor's camera is moved. Free with g_free. */
char *bn_positioned_text(BnVec3 at, const char *message);
