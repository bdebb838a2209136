/* Keeps the latest router of each profile, so that a change of ground costs only an update. Any
 * thread. */
#pragma once

#include "navigator/router/router.h"

typedef struct BnRouterCache BnRouterCache;

/* It has room for 16 routers. Each keeps its ground alive. */
BnRouterCache *bn_router_cache_new(void);
BnRouterCache *bn_router_cache_ref(BnRouterCache *cache);
void bn_router_cache_unref(BnRouterCache *cache); /* may be NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnRouterCache, bn_router_cache_unref)

/* Beyond this many, the routers that were asked for longest ago are dropped. */
void bn_router_cache_set_capacity(BnRouterCache *cache, int capacity);

/* A new reference, or NULL and `error`. The last router for this profile and these options is
 * given again if it is on `ground`, and is updated if not. A call waits only for others that ask
 * for the same profile and options. */
BnRouter *bn_router_cache_get(BnRouterCache *cache, BnGround *ground, const BnProfile *profile,
                              const BnRouterOptions *options, GError **error);
