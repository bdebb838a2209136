/* Chooses which off-mesh links to draw. A ledge has a drop every few units, and drawing them all
 * would hide the level. */
#pragma once

#include "navigator/router/router.h"

/* Borrowed pointers to the router's links that are worth drawing, the shortest first. The caller
 * frees the array. */
GPtrArray *bn_thinned_links(const BnRouter *router);
