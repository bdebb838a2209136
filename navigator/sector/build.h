/* Builds sectors from their scenes, in two steps: one layout for all of them, and then each sector
 * by itself. One thread at a time. */
#pragma once

#include "navigator/sector/sector.h"

/* In one tile: how many sectors may have geometry there, and how many combinations of them one
 * sector may need cells for. Eight sectors that can all be loaded at once just fit. */
enum { BN_MAX_SECTORS_IN_TILE = 63, BN_MAX_COMBINATIONS = 128 };

/* The limit on tiles with geometry, over all sectors. */
enum { BN_MAX_GRID_TILES = 1 << 20 };

typedef struct BnSectorSource {
    BnGuid guid;
    const char *name, *note;
    const BnScene *scene;
    const GArray *entities; /* BnSceneEntity of the scene; may be NULL */
    BnVec3 offset;          /* by which the scene is moved */
    bool has_box;
    BnRect box; /* on the grid */
    /* Indices of other sources: those that it is exclusive with, and those with which it gets
     * chunks in spite of a cell box. It is enough that one of a pair names the other. */
    const int *exclusive_with, *overlaps;
    int n_exclusive_with, n_overlaps;
} BnSectorSource;

/* The layout: which sectors have what geometry in each tile. */
typedef struct BnSectorLayout BnSectorLayout;

/* Borrows `sources` and all that they point to. Their order decides between flush faces and between
 * overlapping rooms. Of the options it uses the rules, the threads, the progress and `tile_size`,
 * which sets the grid. */
BnSectorLayout *bn_sector_layout_new(const BnSectorSource *sources, int count,
                                     const BnMeasureOptions *options, GError **error);
void bn_sector_layout_free(BnSectorLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnSectorLayout, bn_sector_layout_free)

/* The faulty elements of a source. They live as long as the layout. */
const BnElementFault *bn_sector_layout_faults(const BnSectorLayout *layout, int index, int *count);

/* In how many tiles a source has geometry outside its cell box, whose cells no sector stores. */
int bn_sector_layout_n_unstored(const BnSectorLayout *layout, int index);

/* How many tiles and chunks had to be cut, and were not reused. */
typedef struct BnSectorWork {
    int n_tiles, n_chunks;
} BnSectorWork;

/* Builds the sector of the source at `index`. Cells whose geometry has not changed are reused from
 * `earlier`, which may be NULL and never changes the result. `work` may be NULL. */
BnSector *bn_sector_build(BnSectorLayout *layout, int index, const BnSector *earlier,
                          BnSectorWork *work, GError **error);
