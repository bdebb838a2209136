/* Tells which of a block's cells lie under platforms, whose cells overlap those beneath them. */
#pragma once

#include "route/agent/agent_space.h"

typedef enum BnCover {
    BN_COVER_LOW = 1 << 0, /* a platform may lie less than a body above the floor */
    /* The floor lies beneath an edge at which a platform is walked on to. That must stay an edge of
     * the navmesh, so the cell merges with no other. */
    BN_COVER_BRANCH = 1 << 1,
} BnCover;

/* The BnCover flags of each cell, in `arena`, or NULL if the block has no platform. */
const uint8_t *bn_find_covers(const BnAgentSpace *agent, int block, BnArena *arena);

static inline unsigned bn_cover_of(const uint8_t *covers, int cell) {
    return covers ? covers[cell] : 0;
}
