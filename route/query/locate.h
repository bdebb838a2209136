/* Putting points and volumes on the drawn-back ground. */
#pragma once

#include "route/mesh/navmesh.h"

/* The highest ground at most a step above a point, or water to swim in there. Its cell may be -1.
 */
BnFoothold bn_ground_under(const BnWalker *walker, BnVec3 point);

/* That place, moved clear of walls by at most the body's width and never through a solid. Unless
 * `from_anywhere`, it is not moved off ground that the agent cannot use. */
BnSpot bn_place(const BnMesh *mesh, BnFoothold ground, bool from_anywhere, BnArena *scratch);

/* An upright prism. */
typedef struct BnZone {
    BnPolygon outline;
    BnRange heights;
} BnZone;

typedef BN_LIST(BnSpot) BnSpots;

/* For each lane from which a body, `share` times its width and rising by up to `leap`, touches the
 * zone: a point of it that is as near the zone's middle as may be. */
BnSpots bn_spots_touching(const BnMesh *mesh, BnZone zone, double share, double leap,
                          BnArena *scratch);

/* Whether the body, with its feet at a point, touches the zone. */
bool bn_body_touches(const BnWalker *walker, BnVec3 feet, BnZone zone);

/* Where a body lands that is let go at a point. */
BnSpot bn_arrive(const BnMesh *mesh, BnVec3 point, BnArena *scratch);

/* Of each island's spots at about one height, keeps the nearest to a point. */
void bn_keep_nearest(const BnMesh *mesh, BnSpots *spots, BnVec2 point);
