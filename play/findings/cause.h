/* Says what is missing when no exit can be reached. */
#pragma once

#include "play/findings/players.h"
#include "play/search/position.h"

typedef struct BnCause {
    const char *text;    /* as in "the exit is behind the silver door at line 9; the silver key is
                            behind that door" */
    BnEntities entities; /* that it names, the root of the trouble first */
    BnBlocker blocker;   /* if the root is the level's shape */
} BnCause;

/* For a position from which the level is lost. */
BnCause bn_find_cause(const BnPlayer *player, const BnPosition *position);
