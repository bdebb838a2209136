/* A site, as in a Voronoi diagram, is a straight run of wall or a reflex vertex of the floor. It
 * holds its part of the medial axis: the largest empty discs that touch it. Discs are grown from
 * cell to cell over the floor, never in a flat projection, so storeys stay apart. */
#pragma once

#include "measure/floor/floor.h"
#include "measure/width/envelope.h"
#include "measure/width_formula.h"

/* A segment of the medial axis. Either it is a neck all along, or the disc only grows or only
 * shrinks along it. */
typedef struct BnAxisSegment {
    BnArc arc;
    bool is_neck;
    void *_Atomic roll_result; /* memoised for a disc that rolls from here (measure/width/disc.c) */
} BnAxisSegment;

/* A cell that touches the site, and the interval of t of the discs that start in it. */
typedef struct BnSiteCell {
    int cell;
    bool sees_site; /* false if the site is hidden from it (bn_is_hidden_from) */
    BnRange span;
} BnSiteCell;

typedef struct BnSite {
    BnDependencies *dependencies;
    BnSiteFrame frame;
    const BnSiteCell *cells_at_site;
    BnAxisSegment *segments; /* in order of t */
    int n_cells_at_site, n_segments;
    BnRect necks;                 /* bounds of all its necks */
    BnRect dependency_rect;       /* bounds of the cells that it depends on */
    void *_Atomic necks_on_cells; /* memoised by measure/width/neck.c */
} BnSite;

/* A wall's site, which is computed when first needed. NULL for an end that is not reflex. Walls in
 * one run share a site, and so do the two ends at one corner. */
BnSite *bn_site(BnWidthContext *context, BnWall *wall, BnSiteKind kind);

/* The segment whose discs' radii sweep over a point. `t` receives that disc's parameter. */
BnAxisSegment *bn_site_axis_segment(const BnSite *site, BnVec2 point, double *t);
