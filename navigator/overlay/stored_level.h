/* The blocks of a loaded .bnav or of loaded sectors, each with the geometry that it was cut from.
 */
#pragma once

#include "navigator/sector/join.h"

typedef struct BnStoredBlock {
    BnRect rect;
    const BnChunkBlock *cuts;         /* NULL for an empty tile beside a built level */
    int first_geometry, n_geometries; /* its range in `cut_from` */
} BnStoredBlock;

typedef struct BnStoredLevel {
    BnGround *ground;            /* a .bnav's, with entries for its cells and portals; or NULL */
    BnChunkSelection *selection; /* or NULL */
    BnRules rules;
    bool carved;
    GArray *blocks;        /* BnStoredBlock, in Z-order */
    BnIndex index;         /* of those */
    GArray *absent;        /* as in a selection */
    GPtrArray *cut_from;   /* BnGeometry */
    GPtrArray *geometries; /* each of those once, after the .bnav's or each sector's own */
    int n_own;
    BnArena arena;
} BnStoredLevel;

/* `ground` is from a file. Each takes a reference. NULL and `error` on failure. */
BnStoredLevel *bn_stored_level_of_ground(BnGround *ground, const BnGeometry *geometry,
                                         GError **error);
BnStoredLevel *bn_stored_level_of_sectors(BnChunkSelection *selection, GError **error);

void bn_stored_level_free(BnStoredLevel *level); /* may be NULL */

/* Sets the error for a file whose blocks are not those of a build. Returns false. */
bool bn_refuse_stored_blocks(GError **error);

/* Whether its cells were cut from exactly the sectors' own geometry. */
bool bn_selection_is_whole(const BnChunkSelection *selection);
