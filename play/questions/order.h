/* Checks a promise that is about the order of events. */
#pragma once

#include "play/findings/players.h"
#include "plugin/analysis/promises.h"

/* Gives it its outcome. It is kept if it holds on every skill that has its goal. */
void bn_check_order(BnPlayers *players, BnPromise *promise);
