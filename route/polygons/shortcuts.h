/* Tells cheaply that erosion leaves all of a cell, or none of it. Where cells are much smaller than
 * the body, a flood from each would take time that is quadratic in their density. */
#pragma once

#include "route/agent/nearby.h"

typedef enum BnRemains { BN_REMAINS_UNKNOWN, BN_REMAINS_ALL, BN_REMAINS_NONE } BnRemains;

/* What is known of one block. Starts zeroed but for `arena`. It changes no result. */
typedef struct BnShortcuts {
    const struct BnSurroundings **of_cell; /* NULL until a dense place is found */
    BnArena *arena;
} BnShortcuts;

BnRemains bn_what_remains(const BnShortcuts *shortcuts, const BnAgentSpace *agent, int cell,
                          BnArena *scratch);

/* To be called with the cells that a flood has found. If those were many, it prepares shortcuts for
 * the small cells round the first. */
void bn_note_flood(BnShortcuts *shortcuts, const BnAgentSpace *agent, const BnNearbyCells *cells,
                   BnArena *scratch);
