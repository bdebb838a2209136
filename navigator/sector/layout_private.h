/* The members of a BnSectorLayout, and what building a sector asks of it. */
#pragma once

#include "navigator/build/things.h"
#include "navigator/sector/build.h"
#include "navigator/sector/sector_private.h"

/* One source's geometry in one tile. */
typedef struct BnContribution {
    int source;
    GPtrArray *items;       /* BnQuadItem, in order: those in the tile and those that touch it */
    uint64_t geometry_hash; /* a hash of the items; 0 as long as all of them only touch the tile */
} BnContribution;

typedef struct BnLayoutTile {
    BnTileCoord coord;
    GArray *contributions; /* BnContribution, by source; at least one */
} BnLayoutTile;

struct BnSectorLayout {
    const BnSectorSource *sources;
    int count;
    BnMeasureOptions options;
    BnParallel parallel;
    BnThings things;       /* each source, under its index */
    GHashTable *tiles;     /* BnLayoutTile, by Morton code */
    GArray **source_tiles; /* for each source: BnTileCoord of the tiles in which it has geometry */
    bool *is_exclusive;    /* likewise */
    uint32_t *precedence;  /* likewise; 0 for one that has no room fixtures */
    BnElementFaults *faults; /* likewise */
    BnArena arena;
};

/* NULL if no source has geometry there. */
const BnLayoutTile *bn_layout_tile(const BnSectorLayout *layout, BnTileCoord coord);

/* The hash of a source's geometry in the tile, or 0 if it has none. */
uint64_t bn_layout_geometry_hash(const BnLayoutTile *tile, int source);

bool bn_layout_are_exclusive(const BnSectorLayout *layout, int a, int b);

/* Whether the cells that `owner` stores always include the geometry of `other`, loaded or not. */
bool bn_layout_always_includes(const BnSectorLayout *layout, int owner, int other);

/* Whether a source stores cells for the tile: it is in its cell box or, without one, has geometry
 * of it. */
bool bn_layout_stores(const BnSectorLayout *layout, int source, const BnLayoutTile *tile);

/* Sets of sectors, with a bit for each contribution to a tile: those whose geometry a chunk is cut
 * from, and those that must be loaded for it to apply. */
typedef struct BnCombination {
    uint64_t cut_from, needed;
} BnCombination;

/* The combinations that `owner` stores in a tile, starting with the one that needs no other sector.
 * Returns how many, or 0 and `error` if there are too many. */
int bn_layout_combinations(const BnSectorLayout *layout, int owner, const BnLayoutTile *tile,
                           BnCombination combinations[BN_MAX_COMBINATIONS], GError **error);

static inline const BnContribution *bn_layout_contribution(const BnLayoutTile *tile, guint index) {
    return &g_array_index(tile->contributions, BnContribution, index);
}
