/* What `play` tells: whether the level can be finished, how, and how it can be lost. */
#pragma once

#include "play/findings/survey.h"

typedef enum BnFinishable {
    BN_FINISHABLE_YES,
    BN_FINISHABLE_UNKNOWN,
    BN_FINISHABLE_NO
} BnFinishable;

typedef struct BnVariantVerdict {
    int variant;
    BnFinishable finishable;
    const char *reason; /* unless it can be finished */
    unsigned price;     /* BnPrice, if it can be only at one */
    bool is_exhaustive; /* the search for softlocks has missed none */
} BnVariantVerdict;

typedef struct BnPlayVerdict {
    BnFinishable finishable;            /* the worst of the variants' */
    const char *reason;                 /* of that one */
    BN_LIST(BnVariantVerdict) variants; /* the chief first */
    BnPlaySteps steps;                  /* the walkthrough of the chief, if it can be finished */
    double seconds;
    BnPlayFindings findings; /* its own, and the survey's */
} BnPlayVerdict;

/* `survey` may be NULL; then only whether it can be finished is found. It lives in the context's
 * arena. */
BnPlayVerdict *bn_play(BnPlayers *players, const BnSurvey *survey);

/* The same for one player, who may have goals of its own. If it wins, `steps` gets how. */
BnVariantVerdict bn_play_for(const BnPlayer *player, BnPlaySteps *steps);

/* "yes", "no", "not known: ...", or "yes on easy and normal; no on hard". Free with g_free. */
char *bn_verdict_summary(const BnPlayVerdict *verdict);
