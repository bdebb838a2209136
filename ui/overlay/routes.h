/* Routes, links and blockers as they are drawn. */
#pragma once

#include "ui/model/route_test.h"
#include "ui/overlay/draw_list.h"
#include "ui/overlay/swatches.h"

void bn_sketch_route_test(BnSketch *sketch, const BnRouteTest *test);

/* Up, across and down, with a head at its end. `width` is in pixels. */
void bn_sketch_link(BnSketch *sketch, const BnLink *link, BnSwatch look, double width);

/* `words` may be NULL. */
void bn_sketch_blocker(BnSketch *sketch, const BnBlocker *blocker, const char *words);
