/* The ground that results from closing doors and changing costs. */
#pragma once

#include "navigator/ground/ground.h"

/* A new reference to the cells and portals that result from closing the doors and changing the
 * costs of `base`. If no switch bears on it, that is `base` itself, and otherwise it has no
 * patches. Only the blocks that they touch are cut again, and air stays inside behind a closed
 * door. `earlier` may be NULL, or an earlier result for any base, from which all that has not
 * changed is reused. NULL and `error` if memory ran out. */
BnGround *bn_ground_switched(BnGround *base, BnGround *earlier, const BnSwitches *switches,
                             int threads, GError **error);
