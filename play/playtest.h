/* A playtest answers questions about a level in play, for one agent. It builds the worlds that it
 * needs itself, and keeps them and its answers until it is freed. One thread at a time.
 *
 * Each call returns NULL and `error` if it is cancelled or runs out of memory, and the playtest is
 * then of no further use. */
#pragma once

#include "play/findings/verdict.h"

typedef struct BnPlaytest BnPlaytest;

/* Fails if the game's logic.ini or its profiles cannot be read. */
BnPlaytest *bn_playtest_new(const BnPlayInput *input, GError **error);
void bn_playtest_free(BnPlaytest *playtest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnPlaytest, bn_playtest_free)

/* Those that are judged, for bn_finding_text. */
BnVariants bn_playtest_variants(const BnPlaytest *playtest);

/* `from` may be NULL, for the level's own starts. */
const BnSurvey *bn_playtest_survey(BnPlaytest *playtest, const BnVec3 *from, GError **error);

/* Its findings are all that there are. */
const BnPlayVerdict *bn_playtest_play(BnPlaytest *playtest, GError **error);

/* Only whether the level can be finished, and why not, which takes less time. */
const BnPlayVerdict *bn_playtest_finish(BnPlaytest *playtest, GError **error);
