/* Finds the closed door, or the link that is off, that blocks a route. */
#pragma once

#include "library/snapshot.h"

typedef struct BnFixtureBlocker {
    uint64_t fixture; /* 0 if there is no route with every switch in its initial state either */
    BnVec3 at;
    BnRoute *route; /* the route up to it; may be NULL; the caller frees it */
} BnFixtureBlocker;

/* Takes the route that there would be with every switch in its initial state. Of the fixtures that
 * now block it, gives the last that the agent can get to. False and `error` if memory ran out. */
bool bn_find_fixture_blocker(const BnWorldSnapshot *snapshot, const BnReadyAgent *agent,
                             BnVec3 from, BnVec3 to, BnFixtureBlocker *blocker, GError **error);

/* The corners of the path that a link takes: up, across and down. */
static inline void bn_link_corners(BnVec3 from, BnVec3 to, double crest, BnVec3 corners[4]) {
    corners[0] = from;
    corners[1] = bn_with_z(bn_xy(from), crest);
    corners[2] = bn_with_z(bn_xy(to), crest);
    corners[3] = to;
}
