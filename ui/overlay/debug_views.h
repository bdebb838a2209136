/* Pictures of how the ground is made. */
#pragma once

#include "plugin/build.h"
#include "ui/model/view_state.h"
#include "ui/overlay/draw_list.h"

/* What the colours mean, of one that hides the fill. The label is NULL past the last. */
BnSwatch bn_inside_swatch(BnInside inside, int index);

void bn_sketch_inside(BnSketch *sketch, BnInside inside, const BnBuild *build,
                      unsigned passes_clip);
