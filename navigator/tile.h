/* The stages that work tile by tile. Each takes a block's result from the cache if it can. */
#pragma once

#include "measure/volume.h"
#include "navigator/cache.h"
#include "navigator/crew.h"
#include "navigator/layout.h"

typedef struct BnBlockWork {
    BnEntry *cut, *portals, *patches;
    BnHash flooded; /* of its cells and of which of them are inside */
} BnBlockWork;

typedef struct BnTiles {
    const BnMeasureOptions *options;
    bool carved;
    const BnVolume *const *volumes;
    const BnHash *volume_hashes; /* NULL if there is no cache */
    BnLayout layout;
    BnBlockWork *work; /* for each block */
    bool *measured;    /* for each tile: whether any of it was not in the cache */

    BnSpace *space; /* from here on, once all tiles are cut */
    const bool *inside;
    BnFloor floor;
    BnSurveyor *surveyors; /* for each worker, zeroed at first */
} BnTiles;

/* Jobs on a BnTiles, one for each tile, in this order. */
BnJob bn_tile_cut, bn_tile_connect, bn_tile_survey;

/* Between the last two, once `inside` is known. */
void bn_tiles_note_flood(BnTiles *tiles);
