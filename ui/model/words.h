/* Numbers and sentences as the window shows them, with no more digits than a mapper has use for. */
#pragma once

#include "plugin/report/wording.h"

/* To a tenth under 100, and to a whole unit from there: "45.3", "112". */
BnNumberText bn_length_text(double length);

/* "64 -128 0", as an entity's origin is written. Free with g_free, as those below. */
char *bn_place_text(BnVec3 at);

/* "1 item", "28 items". */
char *bn_count_text(int count, const char *noun);

/* "6,144 square units". */
char *bn_area_text(double area);

/* A message of the command line's, with its numbers as bn_length_text gives them. One that would
 * then equal the next keeps its digits, as in "gap is 31.99 wide, human needs 32". */
char *bn_rounded_text(const char *text);

/* bn_verdict_text and bn_blocker_text, rounded so. */
char *bn_verdict_words(const BnVerdict *verdict, const BnSample *sample);
char *bn_blocker_words(const BnBlocker *blocker, const char *agent);
