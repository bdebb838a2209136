/* Finds each cell's joins with no limit on the opening, so that they hold those of any agent.
 */
#include "measure/floor/join_table.h"

typedef struct Build {
    const BnJoinTable *table;
    const bool *inside;
} Build;

static void add_cell(void *context, int cell, BnArena *results, BnArena *scratch) {
    const Build *build = context;
    const BnJoinTable *table = build->table;
    if (!build->inside[cell] || !bn_cell_is_ground(bn_space_cell(table->space, cell))) return;
    BnJoinLimits limits = {table->max_gap, table->step, table->step, -INFINITY};
    BnJoins joins = {0};
    /* Where beams were given up, tighter limits could find other joins. */
    if (bn_find_joins(table->space, cell, limits, scratch, &joins))
        table->of_cell[cell] =
            (BnJoins){BN_COPY(results, joins.at, joins.count), joins.count, joins.count};
}

void bn_join_table_build(BnJoinTable *table, const bool *inside, BnParallel *parallel,
                         BnArena *arena) {
    table->of_cell = BN_NEW0(arena, BnJoins, table->space->n_cells);
    bn_parallel_for_items(parallel, add_cell, &(Build){table, inside}, table->space->n_cells);
    for (int i = 0; i < parallel->n_workers; i++)
        bn_arena_adopt(arena, &parallel->workers[i].results);
}

BnJoins bn_joins_of(const BnJoinTable *table, const BnSpace *space, int cell, BnJoinLimits limits,
                    BnArena *arena) {
    if (table && table->of_cell[cell].at) return table->of_cell[cell];
    BnJoins joins = {0};
    bn_find_joins(space, cell, limits, arena, &joins);
    return joins;
}
