/* Finds the portal edges that lead out of one block's polygons. */
#pragma once

#include "route/polygons/block_mesh.h"

/* u. The ends of portal edges that meet at a vertex are at most this far apart, and this far from
 * their polygons' outlines. */
#define BN_PORTAL_TOLERANCE (4 * BN_TOL_SHARED)

typedef struct BnRegionArc {
    int from; /* a region of the block */
    BnBlockRef to;
} BnRegionArc;

typedef struct BnBlockPortals {
    BnArena arena;
    const BnPortalEdge *at;
    const int *first;         /* polygon i has the portal edges from first[i] up to first[i + 1] */
    const BnBlockRef *beyond; /* the other regions that each region's portal edges lead to */
    const int *first_beyond;  /* likewise */
    /* For each region: the first that it can be walked to and from within the block. */
    const int *roots;
    const BnRegionArc *arcs; /* all of `beyond` that leads to another block or root */
    int count, n_arcs;
} BnBlockPortals;

typedef struct BnStitchInput {
    const BnBlockResults *meshes;                           /* BnBlockMesh */
    const BnRenumbering *regions;                           /* for each slot */
    const BnBlockResults *earlier_meshes, *earlier_portals; /* NULL if no region was kept */
} BnStitchInput;

/* Fills in zeroed `portals` for the block in `slot`. */
void bn_stitch_block(BnBlockPortals *portals, const BnStitchInput *input, int slot,
                     BnArena *scratch);

/* Fills in what it says of regions, in `arena`, from the portal edges. */
void bn_list_regions_beyond(BnBlockPortals *portals, const BnBlockResults *meshes, int slot,
                            BnArena *arena, BnArena *scratch);

/* Whether one of the block's regions has a portal edge to another region. */
static inline bool bn_region_borders_on(const BnBlockPortals *portals, int region, BnBlockRef to) {
    for (int i = portals->first_beyond[region]; i < portals->first_beyond[region + 1]; i++)
        if (bn_refs_equal(portals->beyond[i], to)) return true;
    return false;
}
