/* An element prepared for cutting, as seen from above: vertical sides, and faces that look up
 * (tops) or down (bottoms). */
#pragma once

#include "geom/hull.h"
#include "geom/line.h"
#include "measure/element.h"
#include "measure/slope.h"

/* A top or a bottom. */
typedef struct BnSurface {
    BnField height;
    BnBox bounds;
    const BnLine *outline; /* half-planes that bound it in the XY plane */
    int n_lines;
    bool is_rect; /* the outline is that of its bounds */
} BnSurface;

typedef struct BnVolume {
    BnBox bounds;
    BnElementKind kind;
    BnSource source;
    BnLiquid liquid;
    int n_sides, n_tops, n_bottoms;
    int n_off_grid; /* the first of its sides: those for which bn_side_is_on_grid is false */
    bool is_rect;   /* its sides are those of its bounds */
    double travel_cost;
    const BnLine *sides; /* the vertical faces */
    const BnSurface *tops, *bottoms;
} BnVolume;

/* Different lines of a grid this coarse are never near enough to weld. */
static inline bool bn_side_is_on_grid(BnLine line) {
    double steps = line.d / BN_TOL_SEAM;
    return ((line.n.x == 0) | (line.n.y == 0)) & (steps == (double)(int64_t)steps);
}

/* An element's own volume, followed by its bounding box if it blocks that (`box_footprint`). */
typedef struct BnElementVolumes {
    BnVolume volumes[2];
    int count;
    BnHullFault fault; /* if there is one, `count` is 0 */
    int n_repeated;    /* planes equal to an earlier one */
} BnElementVolumes;

/* The volumes point into `arena`. */
BnElementVolumes bn_element_volumes(const BnElement *element, const BnRules *rules, BnArena *arena,
                                    BnArena *scratch);
