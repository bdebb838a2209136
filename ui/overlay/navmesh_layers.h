/* The optional layers over the fill: the chosen agent's navmesh polygons, its off-mesh links, and
 * the polygons that it cannot reach. */
#pragma once

#include "ui/model/background_query.h"
#include "ui/overlay/draw_list.h"

/* Draws the layers for as long as the returned object lives. */
BnBackgroundQuery *bn_navmesh_layers_new(BnViewState *view_state);

/* Draws the navmesh polygons that `reach` did not get to. */
void bn_draw_unreachable(BnDrawList *draw_list, const BnRouter *router, const BnReach *reach);
