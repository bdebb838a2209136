/* Sorts the cells of views into bands. Cells reach the walls, as the navmesh does not. */
#pragma once

#include "export/common/bands.h"
#include "play/world/worlds.h"

/* Starts zeroed but for `context`. All of it lives in the context's arena. */
typedef struct BnBanding {
    BnPlayContext *context;
    BnBands bands;
    BnRects rects;  /* for each piece */
    BnIndex index;  /* of the pieces of the bands that have ended */
    BnIntMap taken; /* its keys are the hashes of shapes that are in bands in full */
} BnBanding;

/* The part of a cell that the agent can use, and the navmesh on it or beside it. */
typedef struct BnUsableCell {
    BnPolygon shape;
    BnField floor;
    BnBlockRef regions[4];
    int n_regions;
    bool is_beside;
} BnUsableCell;

/* False if the agent cannot use the cell, or no navmesh is within its body's width of it. */
bool bn_usable_cell(const BnView *view, int index, BnUsableCell *cell);

/* The location that stands for a point of the cell. */
BnLocation bn_cell_location(const BnView *view, const BnUsableCell *cell, BnVec2 point);

/* Copies the shape. */
void bn_add_band_piece(BnBanding *banding, BnPolygon shape, BnField floor, int band);

uint64_t bn_ground_checksum(BnPolygon shape, BnField floor);

/* What is left of the parts where `cover` does not lie at their height. The rest is added to
 * `covered`, which may be NULL. */
BnPolygons bn_subtract_piece(BnPolygons parts, BnField floor, const BnBandPiece *cover,
                             BnArena *arena, BnPolygons *covered);

/* Notes that all of a shape is in bands. False if that was known. */
bool bn_note_taken(BnBanding *banding, BnPolygon shape, BnField floor);

/* Adds what the bands that have ended leave of a shape to the band that comes next. */
void bn_add_new_ground(BnBanding *banding, BnPolygon shape, BnField floor);

void bn_end_band(BnBanding *banding, const char *label);

/* Colours the bands, and adds the rest of the view's ground as the last. */
const BnBands *bn_finish_bands(BnBanding *banding, const BnView *view);
