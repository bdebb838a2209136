/* Draws the lens's layers: what the chosen agent's router has made of the ground. */
#pragma once

#include "ui/inquiry.h"
#include "ui/overlay/draw_list.h"

/* Draws them for as long as it lives. */
BnInquiry *bn_navmesh_layers_new(BnViewState *view_state);

/* The lanes that are not reached. */
void bn_draw_unreachable(BnDrawList *draw_list, const BnRouter *router, const BnReach *reach);
