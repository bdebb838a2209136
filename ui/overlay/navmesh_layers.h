/* The optional layers over the fill: the chosen agent's navmesh polygons and its off-mesh links. */
#pragma once

#include "ui/model/background_query.h"
#include "ui/overlay/draw_list.h"

/* Draws the layers for as long as the returned object lives. */
BnBackgroundQuery *bn_navmesh_layers_new(BnViewState *view_state);
