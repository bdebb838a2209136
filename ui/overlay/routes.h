/* Draws routes, off-mesh links and blockers. */
#pragma once

#include "ui/model/route_test.h"
#include "ui/overlay/draw_list.h"
#include "ui/overlay/swatches.h"

void bn_draw_route_test(BnDrawList *draw_list, const BnRouteTest *test);

/* All in one colour or, if `swatch` is NULL, coloured by gait and by kind of link. */
void bn_draw_route(BnDrawList *draw_list, const BnRoute *route, const BnSwatch *swatch,
                   double width);

/* An arrow that goes up, across and down. `width` is in pixels. */
void bn_draw_link(BnDrawList *draw_list, const BnLink *link, BnSwatch swatch, double width);

/* `words` is the caption, and may be NULL. */
void bn_draw_blocker(BnDrawList *draw_list, const BnBlocker *blocker, const char *words);
