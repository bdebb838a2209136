/* The playtest of the open map, which the Play and Problems pages show. */
#pragma once

#include "play/playtest.h"
#include "ui/model/background_query.h"

typedef struct BnPlayQuery {
    BnQuery query;
    const BnAgent *player;
    const char *why_unplayed; /* a sentence; if there is one, the rest are NULL */
    BnPlaytest *playtest;
    const BnPlayVerdict *verdict;
    const BnSurvey *survey;
    const BnUnreached *unreached;
} BnPlayQuery;

/* Of BnPlayQuery. It tells `view_state` what is out of reach, which must outlast it. */
BnBackgroundQuery *bn_play_query_new(BnViewState *view_state);

/* The chosen agent or, for a monster, the first that is none. */
const BnAgent *bn_query_player(const BnQuery *query);

/* A sentence that says why the job's map cannot be played, or NULL if it can. */
const char *bn_why_unplayable(const BnBuildJob *job, bool needs_start);

/* It borrows the job and the agent, and ends when `cancellable` is cancelled. */
BnPlayInput bn_job_play_input(const BnBuildJob *job, const BnAgent *agent,
                              GCancellable *cancellable);
