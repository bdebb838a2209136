/* The spatial index of all volumes, which divides the plan into blocks and groups those into tiles.
 *
 * Geometry is cut at the borders of blocks. They follow from what is in the atlas, and not from how
 * it came there. A tile is the unit of work, so its size cannot change an answer by so much as a
 * bit. Blocks are small among brushes and large between them, so their number follows the input and
 * not the space that it spans. */
#pragma once

#include <glib.h>

#include "base/hash.h"
#include "measure/volume.h"

/* u. The side of the smallest block, and so of the smallest tile. */
#define BN_BLOCK_SIZE 256.0

/* u. Blocks reach this far past every volume, so that air beside one always has a cell. */
#define BN_ATLAS_MARGIN 1.0

static inline BnRect bn_rect_quarter(BnRect rect, int index) {
    BnVec2 middle = bn_mix2(rect.low, rect.high, 0.5);
    *(index & 1 ? &rect.low.x : &rect.high.x) = middle.x;
    *(index & 2 ? &rect.low.y : &rect.high.y) = middle.y;
    return rect;
}

static inline bool bn_rects_equal(BnRect a, BnRect b) {
    return a.low.x == b.low.x && a.low.y == b.low.y && a.high.x == b.high.x && a.high.y == b.high.y;
}

/* A volume in the atlas. They are ordered by `thing`, and then by `index`. */
typedef struct BnTenant {
    BnVolume volume;
    BnHash hash;
    uint64_t thing;
    uint32_t index;
    uint8_t clip;
    bool stands_in; /* for a thing that is not gathered yet, and so has only bounds */
    bool leaves;
} BnTenant;

typedef struct BnPlot BnPlot;

/* A square of the plan. It is a block if it has tenants. */
struct BnPlot {
    BnRect rect;
    BnPlot *quarters;   /* four, or NULL */
    BnTenant **tenants; /* that touch it, in order; none if it has quarters */
    int n_tenants;
    int crowding;
    BnHash key;     /* of its place and its tenants */
    unsigned clips; /* a bit for each `clip` among them */
    bool has_stand_in;
    bool kept; /* for the atlas's owner; handed on when it is divided or joined */
};

BnPlot bn_atlas_new(void);
void bn_atlas_clear(BnPlot *atlas);

/* Each of `changes`, which are in order, comes or `leaves`. Only blocks that they touch change. */
void bn_atlas_change(BnPlot *atlas, BnTenant *const *changes, int count);

/* The key that a block has without the clip that an agent passes. */
BnHash bn_plot_key(const BnPlot *block, unsigned passes_clip);

typedef struct BnTile {
    BnRect rect;
    int first, count; /* of its blocks */
} BnTile;

/* Appends the blocks (BnPlot *) and tiles (BnTile). Neighbours in a list are mostly neighbours in
 * space. `tile_size` is rounded down to a power of two. */
void bn_atlas_list(BnPlot *atlas, double tile_size, GPtrArray *blocks, GArray *tiles);
