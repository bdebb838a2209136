/* A ledge has a drop every few units, and to draw them all would hide the level. */
#pragma once

#include "navigator/router.h"

/* The router's BnLink, the shortest first, without those that would crowd the ones before. */
GPtrArray *bn_thinned_links(const BnRouter *router);
