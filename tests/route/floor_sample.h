/* Samples the floors on one vertical line, and what each costs an agent, straight from the
 * volumes. */
#pragma once

#include "tests/route/solids.h"

enum { MOST_FOOTINGS = 2 };

typedef struct Footing {
    double floor, ceiling;
    BnVec2 gradient;
    double cost; /* a multiple of distance; infinite where the agent cannot be */
} Footing;

/* Returns how many there are. Liquids must reach down to the floor that they lie over. */
int footings_at(const GArray *volumes, const BnProfile *profile, BnVec2 at,
                Footing footings[MOST_FOOTINGS]);
