/* The routers of one build, one for each profile, each made when it is first needed. Any thread. */
#pragma once

#include "navigator/router/router.h"

typedef struct BnRouterCache BnRouterCache;

BnRouterCache *bn_router_cache_new(void);
void bn_router_cache_free(BnRouterCache *cache);

/* A new reference, or NULL and `error`. Every call must give the same ground and link cost. */
BnRouter *bn_router_cache_get(BnRouterCache *cache, BnGround *ground, const BnProfile *profile,
                              const BnRouterOptions *options, GError **error);
