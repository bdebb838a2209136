/* A site is a straight run of wall, or a corner that juts into the floor, with the largest free
 * discs that rest on it. Discs are grown along the floor's joins, never in a flat projection. */
#pragma once

#include "measure/envelope.h"
#include "measure/floor.h"
#include "measure/width.h"

/* An arc that is either a neck all along, or one along which the disc only grows or shrinks. */
typedef struct BnStretch {
    BnArc arc;
    bool is_neck;
    void *_Atomic outcome; /* of a disc that rolls from here; see measure/disc.c */
} BnStretch;

/* A cell at the site, and the discs that start in it. */
typedef struct BnFooting {
    int cell;
    bool sees_site;
    BnRange span;
} BnFooting;

typedef struct BnSite {
    BnTrace *trace;
    BnRest rest;
    const BnFooting *footings;
    BnStretch *stretches; /* in order */
    int n_footings, n_stretches;
    BnRect necks; /* around all of them */
    BnRect reach;
    void *_Atomic spread; /* see measure/neck.c */
} BnSite;

/* NULL for an end that does not jut. Walls in one run, and ends at one corner, share a site. */
BnSite *bn_site(BnSurveyor *surveyor, BnWall *wall, BnSiteKind kind);

/* The stretch whose discs' radii sweep over a point. */
BnStretch *bn_site_stretch(const BnSite *site, BnVec2 point, double *t);
