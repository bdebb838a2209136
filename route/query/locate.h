/* Finds where points and volumes lie on the ground and on the navmesh. */
#pragma once

#include "measure/portals/locate.h"
#include "route/mesh/navmesh.h"
#include "route/zone.h"

/* The highest ground, or water to swim in, that is at most a step above a point. Its cell is -1 if
 * there is none, or if a solid lies between the two. No body is over the whole level, so a point
 * there does drop through the roof. */
BnCellLocation bn_ground_under(const BnAgentSpace *agent, BnVec3 point);

/* What closed doors leave of that: there is no ground in one, or too close under one. */
BnCellLocation bn_ground_left(const BnNavmesh *navmesh, BnCellLocation ground, BnArena *scratch);

/* The ground under a body. One that is in a closed door, or in a solid that ends below the ceiling,
 * is first moved out to the nearer side. One in a wall has none. */
BnCellLocation bn_body_ground(const BnNavmesh *navmesh, BnVec3 point, BnArena *scratch);

/* The nearest location on the navmesh, at most the body's width away and never through a solid. Its
 * polygon is -1 if there is none. Unless `from_anywhere`, there is none for a point on ground that
 * the agent cannot use. */
BnLocation bn_snap_to_navmesh(const BnNavmesh *navmesh, BnCellLocation ground, bool from_anywhere,
                              BnArena *scratch);

/* What the two above give together for most points, in a fraction of the time: those on open floor
 * that is walked. Its polygon is -1 for any other point. */
BnLocation bn_locate_on_plain(const BnNavmesh *navmesh, BnVec3 point);

typedef BN_LIST(BnLocation) BnLocations;

/* One location for each polygon from which the body touches the zone, as near to the zone's middle
 * as possible. The body's width is scaled by `scale`, and it may rise by `jump_height`. */
BnLocations bn_locations_touching(const BnNavmesh *navmesh, BnZone zone, double scale,
                                  double jump_height, BnArena *scratch);

/* Whether the body, with its feet at a point, touches the zone. */
bool bn_body_touches(const BnAgentSpace *agent, BnVec3 feet, BnZone zone);

/* Where a body lands that is let go at a point. Its polygon is -1 if that is nowhere. */
BnLocation bn_landing_location(const BnNavmesh *navmesh, BnVec3 point, BnArena *scratch);
