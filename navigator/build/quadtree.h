/* A quadtree of all volumes, seen from above. Its leaves are the blocks, and a tile is a square
 * group of blocks. Geometry is cut at the borders of blocks, which depend only on the volumes in
 * the tree and not on the order in which they came. A tile is only the unit of work, so its size
 * never changes a result. Blocks are small among brushes and large between them, so their number
 * follows the size of the input and not the space that it spans. */
#pragma once

#include <glib.h>

#include "base/hash.h"
#include "measure/cells/volume.h"

/* u. The side of the smallest block, and so of the smallest tile. */
#define BN_BLOCK_SIZE 256.0

/* u. Blocks extend this far past every volume, so that air beside one always has a cell. */
#define BN_BLOCK_MARGIN 1.0

static inline BnRect bn_rect_quarter(BnRect rect, int index) {
    BnVec2 middle = bn_mix2(rect.low, rect.high, 0.5);
    *(index & 1 ? &rect.low.x : &rect.high.x) = middle.x;
    *(index & 2 ? &rect.low.y : &rect.high.y) = middle.y;
    return rect;
}

/* A volume in the quadtree. Lists of items are sorted by `thing`, and then by `index`. */
typedef struct BnQuadItem {
    BnVolume volume;
    BnHash hash;
    uint64_t thing;
    uint32_t index;
    uint8_t clip;
    bool is_placeholder; /* for a lazy thing that is not gathered yet: it has only bounds */
    bool is_removed;     /* set on an item that is passed to bn_quadtree_update to be removed */
} BnQuadItem;

typedef struct BnQuadNode BnQuadNode;

/* A square, seen from above. A leaf that has items is a block. */
struct BnQuadNode {
    BnRect rect;
    BnQuadNode *children; /* four, or NULL */
    BnQuadItem **items;   /* that touch it, sorted; none if it has children */
    int n_items;
    int n_corners;  /* how many items have a corner in it; see corners_of */
    BnHash key;     /* of its square and its items */
    unsigned clips; /* a bit for each `clip` among them */
    bool has_placeholder;
    bool is_resident; /* for the tree's owner; inherited when nodes are split or merged */
};

BnQuadNode bn_quadtree_new(void);
void bn_quadtree_clear(BnQuadNode *tree);

/* Inserts each of the sorted `items`, or removes it if it has `is_removed` set. Only the blocks
 * that they touch change. */
void bn_quadtree_update(BnQuadNode *tree, BnQuadItem *const *items, int count);

/* A block's cache key for one clip variant: it leaves out the clip that the agent passes. */
BnHash bn_block_key(const BnQuadNode *block, unsigned passes_clip);

typedef struct BnTile {
    BnRect rect;
    int first, count; /* its range in the list of blocks */
} BnTile;

/* Appends the blocks (BnQuadNode *) and tiles (BnTile) in Z-order, so that neighbours in a list are
 * mostly neighbours in space. `tile_size` is rounded down to a power of two. */
void bn_quadtree_list(BnQuadNode *tree, double tile_size, GPtrArray *blocks, GArray *tiles);
