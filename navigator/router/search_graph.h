/* For those that search a router's navmesh with working memory of their own. */
#pragma once

#include "navigator/router/router.h"
#include "route/search/search.h"

/* It lives as long as the router, and takes no time after bn_router_prepare. NULL and `error` if
 * memory ran out. */
const BnSearchGraph *bn_router_search_graph(BnRouter *router, GError **error);
