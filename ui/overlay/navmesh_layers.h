/* Draws the lens's layers: what the chosen agent's router has made of the ground. */
#pragma once

#include "ui/inquiry.h"
#include "ui/overlay/draw_list.h"

/* Draws them for as long as it lives. */
BnInquiry *bn_layers_new(BnLens *lens);

/* The lanes that are not reached. */
void bn_sketch_cut_off(BnSketch *sketch, const BnRouter *router, const BnReach *reach);
