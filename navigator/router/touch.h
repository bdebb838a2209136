/* Finds the ways in which an agent's body can touch a box. All of it runs inside a task. */
#pragma once

#include "navigator/router/router.h"
#include "route/mesh/navmesh.h"

/* It sets out from one location, touches the box, and ends at another, which is the same if it
 * stands there. */
typedef struct BnTouch {
    BnLocation from, to; /* the second's polygon is -1 if it does not land */
} BnTouch;

typedef BN_LIST(BnTouch) BnTouches;

/* Standing, swimming or jumping on the spot. Each has a location of its own. */
BnTouches bn_touches_standing(const BnNavmesh *navmesh, BnBox box, BnArena *arena);

/* Adds, to those from standing, the ones on a link's way that join other islands than any so far.
 * With none from standing, also those from a ledge, by a jump into the box. A switched
 * router has only the latter. */
void bn_add_touches_in_air(const BnRouter *router, BnBox box, BnTouches *touches, BnArena *arena);

typedef BN_LIST(BnOffMeshLink) BnTouchingLinks;

/* Every link on whose way the body touches the box, whichever islands it joins. One may repeat. */
BnTouchingLinks bn_links_touching(const BnRouter *router, BnBox box, BnArena *arena);
