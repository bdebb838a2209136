/* A neck is the floor between two edges that hold a disc from opposite sides. Width varies or jumps
 * only in and at necks: each part of the floor that they leave has one width throughout. */
#pragma once

#include "measure/site.h"

enum { BN_NECK_MAX_LINES = 6 };

/* A convex part of a neck. */
typedef struct BnNeck {
    BnWidth width;
    double least;
    BnRect bounds;                   /* of the whole of which it is a part */
    BnLine lines[BN_NECK_MAX_LINES]; /* first its ends, which are radii of discs */
    int n_lines, n_ends;
} BnNeck;

typedef struct BnNeckOnCell {
    int cell;
    const BnNeck *neck;
} BnNeckOnCell;

typedef BN_LIST(BnNeckOnCell) BnNecksOnCells;

/* Adds the necks of a site that lie on the cells of one block. They live in scratch memory, unless
 * the floor remembers. */
void bn_find_necks(BnSurveyor *surveyor, BnSite *site, int block, BnNecksOnCells *found);
