/* The grid of tiles, and how a sector stores its tiles, chunks and blocks. */
#pragma once

#include "navigator/build/quadtree.h"
#include "navigator/cache/entry.h"
#include "navigator/fixture.h"
#include "navigator/sector/sector.h"
#include "route/links/entity_links.h"

/* ---- The grid ---- */

/* The largest column or row, positive or negative: enough for the smallest tiles. */
enum { BN_MAX_TILE_INDEX = 1 << 13 };

/* A tile's column and row. Its square starts at (x, y) times the size of a tile. */
typedef struct BnTileCoord {
    int x, y;
} BnTileCoord;

/* The Morton code. It sorts tiles as the quadtree does, so that neighbours in a list are mostly
 * neighbours in space. */
uint32_t bn_tile_morton_code(BnTileCoord coord);

static inline BnRect bn_tile_square(BnTileCoord coord, double size) {
    return (BnRect){{coord.x * size, coord.y * size}, {(coord.x + 1) * size, (coord.y + 1) * size}};
}

/* A tile and its eight neighbours. */
enum { BN_N_AROUND = 9 };

static inline BnTileCoord bn_tile_around(BnTileCoord coord, int index) {
    return (BnTileCoord){coord.x + index % 3 - 1, coord.y + index / 3 - 1};
}

/* Sorts an array of BnTileCoord into Z-order, and removes duplicates. */
void bn_tile_coords_sort(GArray *coords);

/* ---- A sector ---- */

/* A sector whose geometry a chunk was cut from. */
typedef struct BnChunkTag {
    BnGuid guid;
    uint64_t geometry_hash; /* of that geometry */
    bool is_needed;         /* the chunk applies only while that sector is loaded */
} BnChunkTag;

typedef struct BnChunkBlock {
    uint32_t clips;                /* as in BnQuadNode */
    BnEntry *cuts[BN_N_CLIP_SETS]; /* a reference for each value of `passes_clip` */
} BnChunkBlock;

/* The cells of one tile, for one combination of sectors. Its blocks fill the tile. */
typedef struct BnChunk {
    BnChunkTag *tags; /* in the order in which their geometry counted */
    BnChunkBlock *blocks;
    int n_tags, n_blocks;
} BnChunk;

/* A tile with no chunks has geometry of this sector, but storing its cells is up to another. */
typedef struct BnSectorTile {
    BnTileCoord coord;
    uint64_t geometry_hash; /* of the sector's own geometry there, or 0 if it has none */
    BnChunk *chunks;        /* the first needs no other sector */
    int n_chunks;
} BnSectorTile;

/* What its tiles have of a sector that it treats as always loaded. */
typedef struct BnIncludedGeometry {
    BnGuid guid;
    BnGeometry *geometry; /* a reference */
} BnIncludedGeometry;

struct BnSector {
    BnSectorInfo info;
    uint64_t code_version; /* identifies the build of brushnav that cut it */
    bool carved;
    double tile_size;
    BnRules rules;
    BnJumpScale jump_scale;
    BnGuid *exclusive_with; /* that it is exclusive with */
    BnSectorTile *tiles;    /* in Z-order */
    BnVec3 *seeds;
    int n_exclusive_with, n_tiles, n_seeds;
    const BnEntityLink *entity_links;
    const BnFixture *fixtures;
    int n_entity_links, n_fixtures;
    BnGeometry *geometry; /* a reference, or NULL */
    BnIncludedGeometry *included;
    int n_included;
    uint32_t precedence; /* where rooms of two sectors overlap, those of the higher one win */
    BnArena arena; /* owns all but the blocks' entries; a list is zeroed before its count is set */
};

BnSector *bn_sector_new(void);

/* Fills in the counts of its `info`. */
void bn_sector_count(BnSector *sector);

/* NULL if it has none there. */
const BnSectorTile *bn_sector_tile(const BnSector *sector, BnTileCoord coord);

/* NULL if two sectors have the same grid and rules, or else a text that says what differs. */
const char *bn_sectors_differ(const BnSector *a, const BnSector *b);
