/* Compares the answers of two playtests, of a level before and after an edit. */
#pragma once

#include "play/findings/verdict.h"
#include "plugin/analysis/diff.h"

/* Fills in the goals of both sides. */
void bn_compare_surveys(BnDiff *diff, const BnSurvey *before, const BnSurvey *after);

/* Fills in the finish of both sides. */
void bn_compare_verdicts(BnDiff *diff, const BnPlayVerdict *before, const BnPlayVerdict *after);
