/* What `reach` tells: all that can be said without following the order of events. */
#pragma once

#include "play/findings/goals.h"
#include "play/findings/traps.h"

typedef struct BnSurveyedGoal {
    BnGoal goal;           /* it is reachable if it is in any variant that has it */
    BnJudgement judgement; /* the best of those */
    BnVariants variants;   /* that it is judged in */
    bool is_confined;      /* in any of those */
} BnSurveyedGoal;

typedef struct BnSurvey {
    /* Those of the chief variant. bn_reach_summary gives the start, the area and near misses. */
    BnJudge judge;
    BnReach *reach;
    BN_LIST(BnSurveyedGoal) goals; /* in the map's order */
    BN_LIST(BnTrapReport) traps;
    BnPlayFindings findings;
} BnSurvey;

/* `from` stands for every start unless it is NULL. It lives in the context's arena. */
BnSurvey *bn_survey(BnPlayers *players, const BnProfile *body, const BnVec3 *from);

/* A goal that is had at a price counts as reached. */
BnGoalTally bn_survey_tally(const BnSurvey *survey, BnGoalKind kind);
