/* Lays out the route that the hub tables give as a corridor. */
#pragma once

#include "route/hub_tables/tables.h"
#include "route/search/corridor.h"

/* Working memory, for one thread at a time. It lives and grows in `arena`. */
typedef struct BnTableReader BnTableReader;
BnTableReader *bn_table_reader_new(BnVisCache *cache, const BnTables *tables, BnArena *arena);

/* Empty if there is no route, or if an end lies so near the edge of a view cone that the way from
 * it cannot be followed. A search must then decide. */
BnCorridor bn_look_up(BnTableReader *reader, BnLocation start, BnLocation goal, BnArena *scratch);
