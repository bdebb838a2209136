/* The joins of all ground cells, found once for every agent that has the same step and crosses the
 * same cracks. */
#pragma once

#include "base/parallel.h"
#include "measure/floor/join.h"

typedef struct BnJoinTable {
    const BnSpace *space;
    double max_gap, step;
    BnJoins *of_cell; /* `at` is NULL where the table has none */
} BnJoinTable;

/* Fills in `of_cell` for the cells that are `inside`. It lives in `arena`. Unwinds if the loop
 * fails. */
void bn_join_table_build(BnJoinTable *table, const bool *inside, BnParallel *parallel,
                         BnArena *arena);

/* A cell's joins, which must not be changed: those in `table`, or else new ones in `arena`. `table`
 * is NULL, or has this space and the limits' `max_gap`, and its step is both their `max_strip` and
 * `max_rise`. */
BnJoins bn_joins_of(const BnJoinTable *table, const BnSpace *space, int cell, BnJoinLimits limits,
                    BnArena *arena);
