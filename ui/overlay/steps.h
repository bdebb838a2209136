/* Draws the steps of a walkthrough, or those that lead into a softlock. */
#pragma once

#include "play/findings/finding.h"
#include "ui/overlay/draw_list.h"

/* Each step's route and number. The step at `chosen` stands out, unless that is -1. */
void bn_draw_steps(BnDrawList *draw_list, const BnPlaySteps *steps, int chosen);

/* Round its route and what it acts on. */
BnBox bn_step_bounds(const BnPlayStep *step);
