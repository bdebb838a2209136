/* Finds where points and volumes lie on the ground and on the navmesh. */
#pragma once

#include "route/mesh/navmesh.h"

/* The highest ground, or water to swim in, that is at most a step above a point. Its cell is -1 if
 * there is none. */
BnFoothold bn_ground_under(const BnWalker *walker, BnVec3 point);

/* The nearest location on the navmesh, at most the body's width away and never through a solid. Its
 * polygon is -1 if there is none. Unless `from_anywhere`, there is none for a point on ground that
 * the agent cannot use. */
BnSpot bn_place(const BnMesh *mesh, BnFoothold ground, bool from_anywhere, BnArena *scratch);

/* An upright prism. */
typedef struct BnZone {
    BnPolygon outline;
    BnRange heights;
} BnZone;

typedef BN_LIST(BnSpot) BnSpots;

/* One location for each polygon from which the body touches the zone, as near to the zone's middle
 * as possible. The body's width is scaled by `scale`, and it may rise by `jump_height`. */
BnSpots bn_spots_touching(const BnMesh *mesh, BnZone zone, double share, double leap,
                          BnArena *scratch);

/* Whether the body, with its feet at a point, touches the zone. */
bool bn_body_touches(const BnWalker *walker, BnVec3 feet, BnZone zone);

/* Where a body lands that is let go at a point. Its polygon is -1 if that is nowhere. */
BnSpot bn_arrive(const BnMesh *mesh, BnVec3 point, BnArena *scratch);

/* Of the locations that share an island and are at about one height, keeps only the nearest to a
 * point. */
void bn_keep_nearest(const BnMesh *mesh, BnSpots *spots, BnVec2 point);
