/* What is drawn under the pointer: the patch's highlight, and a ghost of the agent's body. */
#pragma once

#include "route/verdict.h"
#include "ui/overlay/draw_list.h"

void bn_draw_hovered_patch(BnDrawList *draw_list, const BnPatch *patch);

/* The agent's body standing at `foot`, where the ground measures `sample`. It crouches if it must,
 * and is red if the ground is unusable. */
void bn_draw_ghost(BnDrawList *draw_list, const BnProfile *profile, BnVec3 foot,
                   const BnSample *sample);
