/* The routers of one build, each made when it is first needed. Any thread. */
#pragma once

#include "navigator/router.h"

typedef struct BnRouters BnRouters;

BnRouters *bn_routers_new(void);
void bn_routers_free(BnRouters *routers);

/* A new reference, or NULL and `error`. Every call must give the same ground and link cost. */
BnRouter *bn_routers_get(BnRouters *routers, BnGround *ground, const BnProfile *profile,
                         const BnRouterOptions *options, GError **error);
