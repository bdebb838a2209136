/* What the width stage keeps for one clip variant: the floor with its walls, which all workers
 * share, and a width context for each worker. */
#pragma once

#include "measure/floor/floor.h"
#include "navigator/ground/ground.h"
#include "navigator/task.h"

typedef struct BnWidthPool BnWidthPool;

/* With `is_incremental`, what was found out on one ground is used again on the next. */
BnWidthPool *bn_width_pool_new(int n_workers, bool is_incremental);
void bn_width_pool_free(BnWidthPool *width_pool); /* may be NULL */

/* Moves the pool on to a new ground, which must have its portals, and keeps a reference to it. No
 * other job may run meanwhile. */
void bn_width_pool_set_ground(BnWidthPool *width_pool, BnGround *ground, BnWorker *worker);

/* This worker's width context, valid for the rest of the job. */
BnWidthContext *bn_width_pool_context(BnWidthPool *width_pool, BnWorker *worker);

/* The serial number of the pool's current floor, unique in the process. */
uint64_t bn_width_pool_serial(const BnWidthPool *width_pool);

/* Whether dependencies that were recorded on the floor with this serial number still exist, and
 * none of their cells has changed. */
bool bn_width_pool_validate(const BnWidthPool *width_pool, BnDependencies *dependencies,
                            uint64_t serial);
