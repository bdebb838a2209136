/* Puts numbers, verdicts and blockers into words, so that the editor and the command line say the
 * same. */
#pragma once

#include "route/results.h"

typedef struct BnNumberText {
    char text[32];
} BnNumberText;

/* To 0.01, with no trailing zeros, in any locale: "40", "27.75"; "open sky" for infinity. */
BnNumberText bn_number_text(double value);

/* With all the digits that a person may have typed, for files and for editing. */
BnNumberText bn_exact_number_text(double value);

/* "open", "open, wading", "crouch only", "unusable: headroom 40, needs 56". Free with g_free. */
char *bn_verdict_text(const BnVerdict *verdict, const BnSample *sample);

/* "64,-128,0.5", as the command line takes it. Free with g_free. */
char *bn_point_text(BnVec3 point);

/* "gap is 31.5 wide, walker needs 32", where `agent` is "walker". Free with g_free. */
char *bn_blocker_text(const BnBlocker *blocker, const char *agent);

/* The same, and then ", at 96,392,0". */
char *bn_placed_blocker_text(const BnBlocker *blocker, const char *agent);

/* With its place and its area. Free with g_free. */
char *bn_near_miss_text(const BnNearMiss *miss, const char *agent);
