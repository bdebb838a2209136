/* The debug views under "See inside": the input geometry, tile borders, and how often each tile was
 * rebuilt. */
#pragma once

#include "plugin/build/build.h"
#include "ui/model/view_state.h"
#include "ui/overlay/draw_list.h"

/* Legend entry `index` of a debug view that hides the fill. The label is NULL past the last. */
BnSwatch bn_debug_view_swatch(BnDebugView debug_view, int index);

void bn_draw_debug_view(BnDrawList *draw_list, BnDebugView debug_view, const BnBuild *build,
                        unsigned passes_clip);
