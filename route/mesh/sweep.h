/* Moving a body through the air, from cell to cell. */
#pragma once

#include "geom/ranges.h"
#include "route/mesh/agent_space.h"

/* The part of a portal beyond which all is free from `low` up to `high`. */
BnRange bn_portal_free(const BnSpace *space, int cell, const BnPortal *portal, BnField low,
                       BnField high);

/* Adds what a body that overhangs a ledge, standing on its cell's floor, could hit beyond it. */
void bn_find_barriers_beyond(const BnWalker *walker, int cell, BnSegment ledge, BnArena *scratch,
                             BnBarriers *barriers);

/* Adds the walls beside a crack that is stepped over, which no floor that is walked on ends at. */
void bn_find_walls_in_crack(const BnWalker *walker, int cell, BnSegment lip, double gap,
                            BnArena *scratch, BnBarriers *barriers);

typedef struct BnClearance {
    bool clear;
    double floor, ceiling; /* the highest and the lowest that the body passes */
    int last_cell;         /* the one in which it ends */
} BnClearance;

/* Whether all is free between two heights, as the body goes along `way` from within `cell`. */
BnClearance bn_sweep(const BnWalker *walker, int cell, BnSegment way, BnRange heights,
                     BnArena *scratch);

/* Whether a level line from within `cell` meets no solid. */
bool bn_line_is_free(const BnWalker *walker, int cell, BnSegment line, double z, BnArena *scratch);

/* A place to stand or swim. */
typedef struct BnFoothold {
    int cell;
    BnVec3 at;
} BnFoothold;

/* Whether the body can go up, across and down between two places, and at what height across. */
bool bn_sweep_over(const BnWalker *walker, BnFoothold from, BnFoothold to, double *crest,
                   BnArena *scratch);
