/* What is drawn over the fill. */
#pragma once

#include "route/verdict.h"
#include "ui/overlay/draw_list.h"

void bn_sketch_pointed_patch(BnSketch *sketch, const BnPatch *patch);

/* The agent's body, standing on ground with this sample, and crouched where it must be. */
void bn_sketch_ghost(BnSketch *sketch, const BnProfile *profile, BnVec3 foot,
                     const BnSample *sample);
