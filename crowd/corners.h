/* The next few corners along a run of portal edges and links. */
#pragma once

#include "route/mesh/navmesh.h"

/* Where a link starts or ends, where a way ends, or a fraction of a unit past where it turns. */
typedef struct BnCorner {
    BnLocation location;
    const BnOffMeshLink *link; /* that leads from here to the next corner, or NULL; the navmesh's */
    int step;                  /* how many exits come before its polygon */
} BnCorner;

/* How a way leaves a polygon: by a portal edge, by a link, or at its end by neither. */
typedef struct BnExit {
    const BnPortalEdge *portal;
    const BnOffMeshLink *link;
    const BnVec2 *bend; /* where it must cross the portal edge, or NULL for anywhere */
} BnExit;

typedef struct BnWay {
    /* The exit of a polygon that has `step` exits before it. It may be asked more than once, and is
     * asked no further ahead than the corners need. The way must not go round for ever. */
    BnExit (*exit_of)(const void *user, BnBlockRef polygon, int step);
    const void *user;
    BnVec2 end; /* in the polygon that has no exit */
} BnWay;

/* Writes the first `room` corners after `from`, and returns how many. A link gives two, even if it
 * starts at `from`. The last of all is the way's end. `has_more` may be NULL. */
int bn_find_corners(const BnNavmesh *navmesh, BnLocation from, const BnWay *way, BnCorner *corners,
                    int room, bool *has_more);
