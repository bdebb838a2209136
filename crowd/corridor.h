/* One body's way to its target, kept from frame to frame, as in Detour's dtPathCorridor. Its calls
 * unwind if memory runs out, and everything can be used again after that. */
#pragma once

#include "crowd/corners.h"
#include "crowd/pathfinder.h"
#include "navigator/router/search_graph.h"

typedef enum BnPathStatus {
    BN_PATH_SEARCHING = 1, /* the corners are those of what is still good, which may be nothing */
    BN_PATH_PARTIAL,       /* there is no route, and it ends as near to the target as one can get */
    BN_PATH_WHOLE,
} BnPathStatus;

typedef struct BnPathCorridor BnPathCorridor;

BnPathCorridor *bn_corridor_new(void);
void bn_corridor_free(BnPathCorridor *corridor); /* may be NULL */

/* Forgets the way, and keeps the memory. */
void bn_corridor_reset(BnPathCorridor *corridor);

/* Follows the body and the target, which are on the router's navmesh. If the router is another than
 * last time, it checks the way. It takes what its searches use from `budget`, which may end a
 * little below 0. With none left it still follows both. Do not call it for a body that is on a
 * link. */
BnPathStatus bn_corridor_update(BnPathCorridor *corridor, BnPathfinder *pathfinder,
                                BnRouter *router, BnLocation body, BnLocation target, int *budget);

/* Where a ramp overlaps a floor, a body that slides may get on to the one that its way does not
 * take. This gives the same place on the other, while the two are within a step. */
BnLocation bn_corridor_settle(const BnPathCorridor *corridor, BnRouter *router, BnLocation body);

typedef struct BnSearched {
    const BnSearchGraph *graph;
    BnSearcher *searcher;
    bool is_done;
} BnSearched;

/* Like an update with no budget, but takes the way from a search of the caller's, which may be on
 * an earlier navmesh. */
void bn_corridor_take(BnPathCorridor *corridor, BnPathfinder *pathfinder, BnRouter *router,
                      BnLocation body, BnLocation target, BnSearched searched);

/* As bn_find_corners, for the body and the router of the last update. */
int bn_corridor_corners(const BnPathCorridor *corridor, BnCorner *corners, int room,
                        bool *has_more);
