/* Samples the floors on one vertical line, and what each costs an agent, straight from the
 * volumes. */
#pragma once

#include "tests/route/solids.h"

enum { MAX_FLOORS = 2 };

typedef struct FloorSample {
    double floor, ceiling;
    BnVec2 gradient;
    double cost; /* a multiple of distance; infinite where the agent cannot be */
} FloorSample;

/* Returns how many there are. Liquids must reach down to the floor that they lie over. */
int floor_samples_at(const GArray *volumes, const BnProfile *profile, BnVec2 at,
                     FloorSample floor_samples[MAX_FLOORS]);
