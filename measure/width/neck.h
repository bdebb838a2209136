/* A neck is a bottleneck: the floor between two edges that hold a disc from opposite sides. Width
 * varies or jumps only in and at necks, so each part of the floor between them has one width
 * throughout. */
#pragma once

#include "measure/width/site.h"

enum { BN_NECK_MAX_LINES = 6 };

/* A convex part of a neck. */
typedef struct BnNeck {
    BnWidth width;
    double min_width;                /* the smaller of the widths at its two ends */
    BnRect bounds;                   /* of the whole neck */
    BnLine lines[BN_NECK_MAX_LINES]; /* its outline; the first `n_ends` are radii of discs */
    int n_lines, n_ends;
    const BnSite *site;
    BnAxisSegment *segment; /* the site's segment that it was made from */
    BnSegment radii[2]; /* from the site to the centres of that segment's first and last discs */
} BnNeck;

typedef struct BnNeckOnCell {
    int cell;
    const BnNeck *neck;
} BnNeckOnCell;

typedef BN_LIST(BnNeckOnCell) BnNecksOnCells;

/* Adds to `found` the necks of a site that lie on the cells of one block. They live in scratch
 * memory, unless the floor is incremental. */
void bn_find_necks(BnWidthContext *context, BnSite *site, int block, BnNecksOnCells *found);
