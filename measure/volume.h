/* An element as it is seen from above: upright sides, and faces that look up or down. */
#pragma once

#include "geom/hull.h"
#include "geom/line.h"
#include "measure/element.h"
#include "measure/slope.h"

typedef struct BnSurface {
    BnField height;
    BnBox bounds;
    const BnLine *outline;
    int n_lines;
} BnSurface;

typedef struct BnVolume {
    BnBox bounds;
    BnElementKind kind;
    BnSource source;
    BnLiquid liquid;
    int n_sides, n_tops, n_bottoms;
    double travel_cost;
    const BnLine *sides;
    const BnSurface *tops, *bottoms;
} BnVolume;

/* An element's own shape, then the box that it blocks if it has one. */
typedef struct BnShapes {
    BnVolume volumes[2];
    int count;
    BnHullFault fault;
    int n_repeated;
} BnShapes;

BnShapes bn_element_shapes(const BnElement *element, const BnRules *rules, BnArena *arena,
                           BnArena *scratch);
