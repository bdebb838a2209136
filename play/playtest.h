/* A playtest answers questions about a level in play, for one agent. It builds the worlds that it
 * needs itself, and keeps them and its answers until it is freed. One thread at a time.
 *
 * Each call returns NULL and `error` if it is cancelled or runs out of memory, and the playtest is
 * then of no further use. */
#pragma once

#include "export/common/bands.h"
#include "play/findings/verdict.h"
#include "play/questions/landmarks.h"
#include "play/questions/times.h"
#include "play/questions/unreached.h"
#include "plugin/analysis/diff.h"
#include "plugin/analysis/promises.h"

typedef struct BnPlaytest BnPlaytest;

/* Fails if the game's logic.ini or its profiles cannot be read. */
BnPlaytest *bn_playtest_new(const BnPlayInput *input, GError **error);
void bn_playtest_free(BnPlaytest *playtest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnPlaytest, bn_playtest_free)

/* Those that are judged, for bn_finding_text. */
BnVariants bn_playtest_variants(const BnPlaytest *playtest);

/* `from` may be NULL, for the level's own starts. */
const BnSurvey *bn_playtest_survey(BnPlaytest *playtest, const BnVec3 *from, GError **error);

/* Of one of this playtest's surveys. */
const BnUnreached *bn_playtest_unreached(BnPlaytest *playtest, const BnSurvey *of_survey,
                                         GError **error);

/* Its findings are all that there are. */
const BnPlayVerdict *bn_playtest_play(BnPlaytest *playtest, GError **error);

/* Only whether the level can be finished, and why not, which takes less time. */
const BnPlayVerdict *bn_playtest_finish(BnPlaytest *playtest, GError **error);

/* All ground, by the stage of play at which it opens up in the chief variant. If the start has no
 * ground, there is only the band that is never reached. */
const BnBands *bn_playtest_stages(BnPlaytest *playtest, GError **error);

/* Likewise by the seconds from a point, or from the start if that is NULL. The order of events is
 * not followed. Each call's answer takes memory until the playtest is freed. */
const BnBands *bn_playtest_time_bands(BnPlaytest *playtest, const BnVec3 *from, GError **error);

const BnTimes *bn_playtest_times(BnPlaytest *playtest, GError **error);

const BnLandmarks *bn_playtest_landmarks(BnPlaytest *playtest, GError **error);

/* These two make playtests of their own, and may run on any thread. */

/* For BnBuildInput's `check_order`. */
BnOrderChecker bn_playtest_promises;

/* Adds to the agent's diff the goals that it gained and lost, and whether the level can still be
 * finished. It adds nothing for a monster, or if a version has no start. `after`'s map must outlive
 * the diff. */
bool bn_playtest_diff(BnDiff *diff, const BnPlayInput *before, const BnPlayInput *after,
                      GError **error);
