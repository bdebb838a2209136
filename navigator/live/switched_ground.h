/* The ground that results from closing doors and changing costs. */
#pragma once

#include "navigator/ground/ground.h"

/* A new reference to the ground that results from closing the doors and changing the costs of
 * `base`. Only the blocks that they touch are cut again, from their cells, and air stays inside
 * behind a closed door. `earlier` may be NULL, or an earlier result for the same `base`, from
 * which all that has not changed is reused. The result may be either of the two. NULL and `error`
 * if memory ran out. */
BnGround *bn_ground_switched(BnGround *base, BnGround *earlier, const BnSwitches *switches,
                             int threads, GError **error);
