/* Finds where a filter bars a route that there would be without it. */
#pragma once

#include "library/blocker.h"

/* For ends that are not connected. Sets `is_barred` if the filter's rules are why, and then fills
 * `blocker`, whose fixture is 0 if a gait or a kind of link is barred. False and `error` if memory
 * ran out. */
bool bn_find_barred(const BnReadyAgent *agent, BnVec3 from, BnVec3 to, bool *is_barred,
                    BnFixtureBlocker *blocker, GError **error);
