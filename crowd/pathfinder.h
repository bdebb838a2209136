/* The working memory that any number of corridors share, on any routers, and on one thread at a
 * time. It runs their long searches in the order in which they were asked for. */
#pragma once

#include "navigator/router/router.h"

typedef struct BnPathfinder BnPathfinder;

typedef void BnRouterRelease(BnRouter *router, void *user);

/* A search that takes several calls keeps a reference to the router that it began on, so that a
 * world that changes in every frame cannot starve it. It gives that to `release`, or to
 * bn_router_unref if that is NULL. */
BnPathfinder *bn_pathfinder_new(BnRouterRelease *release, void *user);
void bn_pathfinder_free(BnPathfinder *pathfinder); /* may be NULL */
