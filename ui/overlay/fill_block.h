/* The triangles of the fill over one block of ground, and what the legend and the captions of cost
 * need to know of them. */
#pragma once

#include "navigator/ground/tile_parts.h"
#include "play/questions/unreached.h"
#include "plugin/report/colouring.h"
#include "ui/overlay/draw_list.h"

/* Reached ground is drawn through whatever lies over it, so the editor gets the two apart. */
typedef enum BnFillLayer { BN_FILL_REACHED, BN_FILL_UNREACHED, BN_N_FILL_LAYERS } BnFillLayer;

/* The middle of a piece of usable ground whose travel cost is not 1. */
typedef struct BnCostSpot {
    BnVec3 at;
    double cost, area;
} BnCostSpot;

/* A GRcBox. */
typedef struct BnFillBlock {
    GArray *triangles[BN_N_FILL_LAYERS]; /* BnOverlayVertex */
    GArray *bands;                       /* int, for each reached triangle */
    GArray *costs;                       /* BnCostSpot */
    GArray *areas;                       /* double; see bn_fill_block_add_areas */
    BnRange counted;                     /* the heights that those are for */

    /* These are the overlay's. */
    uint64_t key, reach_checksum;
    const BnTilePart *part; /* NULL if the ground has no blocks */
    bool is_submitted;
} BnFillBlock;

/* `unreached` may be NULL. */
BnFillBlock *bn_fill_block_new(const BnTilePart *part, const BnColouring *colouring,
                               const BnUnreached *unreached);
BnFillBlock *bn_fill_block_of_bands(const BnBands *bands);
void bn_fill_block_unref(gpointer block);

/* Adds the u^2 of each band that lie between two heights, seen from above. The last of `areas` is
 * for the ground that is not reached. */
void bn_fill_block_add_areas(BnFillBlock *block, BnRange heights, GArray *areas);
