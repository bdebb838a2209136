/* The working memory that any number of corridors share, on any routers, and on one thread at a
 * time. It runs their long searches in the order in which they were asked for. */
#pragma once

#include "navigator/router/router.h"

typedef struct BnPathfinder BnPathfinder;

/* A search that takes several calls ends on the navmesh that it began on, so that a world that
 * changes in every frame cannot starve it. `keep` is called within bn_corridor_update, and returns
 * something that keeps that call's router alive until it is given to `release`. */
typedef struct BnRouterKeeper {
    void *(*keep)(void *user);
    void (*release)(void *kept);
    void *user;
} BnRouterKeeper;

/* If `keeper` is NULL, it keeps references to the routers themselves. */
BnPathfinder *bn_pathfinder_new(const BnRouterKeeper *keeper);
void bn_pathfinder_free(BnPathfinder *pathfinder); /* may be NULL */
