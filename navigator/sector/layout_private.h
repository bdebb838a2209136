/* The members of a BnSectorPlan, and what building a sector asks of it. */
#pragma once

#include "navigator/build/things.h"
#include "navigator/sector/build.h"
#include "navigator/sector/sector_private.h"

/* One source's geometry in one tile. */
typedef struct BnShare {
    int source;
    GPtrArray *tenants; /* BnTenant, in order: those in the tile and those that touch it */
    uint64_t stamp;     /* a hash of the items; 0 as long as all of them only touch the tile */
} BnShare;

typedef struct BnPlanTile {
    BnTilePlace place;
    GArray *shares; /* BnShare, by source; at least one */
} BnPlanTile;

struct BnSectorPlan {
    const BnSectorSource *sources;
    int count;
    BnMeasureOptions options;
    BnParallel parallel;
    BnThings things;      /* each source, under its index */
    GHashTable *tiles;    /* BnPlanTile, by Morton code */
    GArray **held;        /* for each source: BnTilePlace of the tiles in which it has geometry */
    bool *has_rival;      /* likewise */
    uint32_t *precedence; /* likewise; 0 for one that has no room fixtures */
    BnElementFaults *faults; /* likewise */
    BnArena arena;
};

/* NULL if no source has geometry there. */
const BnPlanTile *bn_plan_tile(const BnSectorPlan *plan, BnTilePlace place);

/* The hash of a source's geometry in the tile, or 0 if it has none. */
uint64_t bn_plan_stamp(const BnPlanTile *tile, int source);

bool bn_plan_are_rivals(const BnSectorPlan *plan, int a, int b);

/* Whether the cells that `host` stores always include the geometry of `other`, loaded or not. */
bool bn_plan_is_fixed(const BnSectorPlan *plan, int host, int other);

/* Whether a source stores cells for the tile: it is in its cell box or, without one, has geometry
 * of it. */
bool bn_plan_stores(const BnSectorPlan *plan, int source, const BnPlanTile *tile);

/* Sets of sectors, with a bit for each contribution to a tile: those whose geometry a chunk is cut
 * from, and those that must be loaded for it to apply. */
typedef struct BnCombination {
    uint64_t cut_from, needed;
} BnCombination;

/* The combinations that `host` stores in a tile, starting with the one that needs no other sector.
 * Returns how many, or 0 and `error` if there are too many. */
int bn_plan_combinations(const BnSectorPlan *plan, int host, const BnPlanTile *tile,
                         BnCombination combinations[BN_MOST_COMBINATIONS], GError **error);

static inline const BnShare *bn_plan_share(const BnPlanTile *tile, guint index) {
    return &g_array_index(tile->shares, BnShare, index);
}
