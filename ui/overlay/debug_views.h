/* Pictures of how the ground is made. */
#pragma once

#include "plugin/build.h"
#include "ui/model/view_state.h"
#include "ui/overlay/draw_list.h"

/* What the colours mean, of one that hides the fill. The label is NULL past the last. */
BnSwatch bn_debug_view_swatch(BnDebugView debug_view, int index);

void bn_draw_debug_view(BnDrawList *draw_list, BnDebugView debug_view, const BnBuild *build,
                        unsigned passes_clip);
