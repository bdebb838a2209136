/* Finds positions that the player can get into alive, and from which no exit can be reached. */
#pragma once

#include "play/search/solve.h"

typedef struct BnSoftlocks {
    BnPositions found;  /* one for each event or place that leads to one */
    bool is_exhaustive; /* if it found none, there is none */
} BnSoftlocks;

/* `won` is where a search by `player` ended. `judge` is the same player at its greatest effort. */
BnSoftlocks bn_find_softlocks(const BnPlayer *player, const BnPlayer *judge, const BnPosition *won);
