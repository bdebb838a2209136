/* A ledge has a drop every few units, and to draw them all would hide the level. */
#pragma once

#include "navigator/router.h"

/* The router's BnLink, the shortest first, without any that is much like one before it. */
GPtrArray *bn_thinned_links(const BnRouter *router);
