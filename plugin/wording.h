/* Measurements and verdicts in words, the same in the editor and on the command line. */
#pragma once

#include "route/verdict.h"

typedef struct BnNumberText {
    char text[32];
} BnNumberText;

/* To 0.01, with no trailing zeros, in any locale: "40", "27.75"; "open sky" for infinity. */
BnNumberText bn_number_text(double value);

/* With all the digits that a person may have typed, for files and for editing. */
BnNumberText bn_exact_number_text(double value);

/* "open", "open, wading", "crouch only", "unusable: headroom 40, needs 56". Free with g_free. */
char *bn_verdict_text(const BnVerdict *verdict, const BnSample *sample);
