/* What is drawn over the fill. */
#pragma once

#include "route/verdict.h"
#include "ui/overlay/draw_list.h"

void bn_draw_hovered_patch(BnDrawList *draw_list, const BnPatch *patch);

/* The agent's body, standing on ground with this sample, and crouched where it must be. */
void bn_draw_ghost(BnDrawList *draw_list, const BnProfile *profile, BnVec3 foot,
                   const BnSample *sample);
