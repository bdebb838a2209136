/* Joins that are found once for the routers of several agents on one ground. In detailed places
 * they are much of a router's cost. Immutable, so any threads may use them. */
#pragma once

#include "measure/floor/join_table.h"
#include "navigator/router/router.h"

/* Finds the joins that two or more of the profiles have in common. Borrows `ground` until they are
 * freed. NULL and `error` if it was cancelled or memory ran out. */
BnSharedJoins *bn_shared_joins_new(const BnGround *ground, const BnProfile *profiles,
                                   int n_profiles, const BnRouterOptions *options, GError **error);
void bn_shared_joins_free(BnSharedJoins *joins);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnSharedJoins, bn_shared_joins_free)

/* The table for a profile on a ground, or NULL if there is none. */
const BnJoinTable *bn_shared_joins_for(const BnSharedJoins *joins, const BnGround *ground,
                                       const BnProfile *profile);
