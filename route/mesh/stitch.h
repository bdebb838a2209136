/* Finds the portal edges that lead out of one block's polygons. */
#pragma once

#include "route/polygons/block_mesh.h"

/* u. The ends of portal edges that meet at a vertex are at most this far apart, and this far from
 * their polygons' outlines. */
#define BN_PORTAL_TOLERANCE (4 * BN_TOL_SHARED)

typedef struct BnBlockPortals {
    BnArena arena;
    const BnPortalEdge *at;
    const int *first;         /* polygon i has the portal edges from first[i] up to first[i + 1] */
    const BnBlockRef *beyond; /* the other regions that each region's portal edges lead to */
    const int *first_beyond;  /* likewise */
    int count;
} BnBlockPortals;

/* Fills in zeroed `portals` for the block in `slot`. `meshes` holds BnBlockMesh. */
void bn_stitch_block(BnBlockPortals *portals, const BnBlockResults *meshes, int slot,
                     BnArena *scratch);

/* Fills in `beyond` and `first_beyond`, in `arena`, from the other members. */
void bn_list_regions_beyond(BnBlockPortals *portals, const BnBlockResults *meshes, int slot,
                            BnArena *arena, BnArena *scratch);
