/* Which polygons of a block are the same as before, in all that the search for jumps reads. That is
 * more than their shapes, since it also depends on their portal edges and their order. */
#pragma once

#include "route/links/finder.h"
#include "route/links/open_edges.h"

typedef struct BnEdgedMesh {
    const BnNavmesh *navmesh;
    const BnBlockResults *edges; /* BnBlockEdges */
} BnEdgedMesh;

/* For each polygon that a slot had: its index now, or -1. Those that are kept also keep their
 * order. Adds the bounds of all others, old and new, to `changes`. Both live in `arena`. */
const int *bn_match_polygons(const BnEdgedMesh *own, const BnEdgedMesh *earlier, int slot,
                             BnRects *changes, BnArena *arena);
