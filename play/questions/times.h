/* The seconds from each start to each weapon, armour, power-up and flag. */
#pragma once

#include "play/findings/players.h"

typedef struct BnTimedEnd {
    const BnEntity *entity;
    const char *kind; /* "start", or one of bn_pickup_kind_names */
    const char *team; /* or NULL */
} BnTimedEnd;

typedef BN_LIST(BnTimedEnd) BnTimedEnds;

/* How long each team takes to the nearest of some pickups, as the mean over its starts. */
typedef struct BnTeamTimes {
    const char *what; /* a class, "own flag" or "enemy flag" */
    double *seconds;  /* for each team; INFINITY if one of its starts has no way */
} BnTeamTimes;

typedef struct BnTimes {
    int variant;
    BnTimedEnds starts;  /* by team */
    BnTimedEnds pickups; /* by kind and then by class */
    double *seconds;
    BnTexts teams;                /* that have starts */
    BN_LIST(BnTeamTimes) by_team; /* empty with fewer than two teams */
} BnTimes;

/* In team play if that is judged, or else in deathmatch, or else in the chief variant. The order of
 * events is not followed. It lives in the context's arena. */
const BnTimes *bn_find_times(BnPlayers *players);

/* INFINITY where there is no way. */
static inline double bn_time_between(const BnTimes *times, int start, int pickup) {
    return times->seconds[start * times->pickups.count + pickup];
}
