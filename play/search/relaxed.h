/* Plays a level as if nothing were ever lost: no key is used up, no door shuts, and every drop can
 * be climbed again. What is not reached even so is ruled out. */
#pragma once

#include "play/search/position.h"

/* What is reached after so many rounds of events. */
typedef struct BnStage {
    BnView *view;
    const BnComponent *from;
    BnInts events; /* that were taken just before */
} BnStage;

typedef struct BnRelaxedRun {
    BN_LIST(BnStage) stages;
    const BnVariable *state; /* in the end */
    bool is_won;
} BnRelaxedRun;

/* Unless `goes_on`, it stops once it has won. It lives in the context's arena. */
BnRelaxedRun bn_run_relaxed(const BnPlayer *player, const BnVariable *state, BnVec3 from,
                            bool goes_on);
