/* Chooses the resident tiles, which are those that the next ground will have: the nearest to a
 * focus first. */
#pragma once

#include "navigator/build/quadtree.h"

/* Where the camera or the player is, and how much is to be measured. */
typedef struct BnFocus {
    bool is_set;
    BnVec2 at;
    int max_tiles;         /* 0 for all */
    bool is_for_one_agent; /* so only the clip variant for `passes_clip` is measured */
    unsigned passes_clip;
} BnFocus;

typedef struct BnResidentTiles {
    GPtrArray *blocks;       /* BnQuadNode, in Z-order */
    GArray *tiles;           /* BnTile of those blocks, the nearest first */
    GArray *absent;          /* BnRect of each tile that is not resident */
    double waiting_distance; /* u from the focus to the nearest tile that is still to come, or
                                INFINITY */
    int n_new, n_waiting;    /* tiles: resident for the first time, and still to come */
    bool differs;            /* from the tiles that were resident before */
} BnResidentTiles;

/* The tiles that are resident now, less any beyond the limit, plus at most as many new ones. It
 * does not change the tree. */
BnResidentTiles bn_resident_tiles_choose(BnQuadNode *tree, double tile_size, BnFocus focus);

/* Marks exactly these tiles as resident in the tree. */
void bn_resident_tiles_commit(BnQuadNode *tree, const BnResidentTiles *resident);

void bn_resident_tiles_clear(BnResidentTiles *resident);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnResidentTiles, bn_resident_tiles_clear)

static inline double bn_rect_distance(BnRect rect, BnVec2 point) {
    return bn_distance2(point, (BnVec2){bn_clamp(point.x, rect.low.x, rect.high.x),
                                        bn_clamp(point.y, rect.low.y, rect.high.y)});
}
