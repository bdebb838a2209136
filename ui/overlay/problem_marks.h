/* Marks the problems in the view. */
#pragma once

#include "ui/model/problems.h"
#include "ui/overlay/draw_list.h"

/* A ring at each warning. The chosen problem, or else the worst, gets a caption and its blocker. */
void bn_draw_problems(BnDrawList *draw_list, const BnProblems *problems);
