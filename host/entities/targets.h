/* Finds which entities name which others: as their targets, kill targets or outputs. */
#pragma once

#include "host/entities/rules.h"

typedef struct BnTarget {
    const BnEntity *from, *to;
    bool removes; /* it is a kill target */
} BnTarget;

/* Each BnTarget that leads from or to an entity that `is_wanted`, once. The caller frees the array.
 * Without `rules`, only the keys `target` and `targetname` and Source's outputs count. */
GArray *bn_targets_of(const BnMap *map, const BnLogicRules *rules, BnEntityFilter *is_wanted,
                      const void *user);
