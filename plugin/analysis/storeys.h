/* Finds the storeys of a level, so that they can be shown one at a time. */
#pragma once

#include "navigator/ground/ground.h"

typedef struct BnStorey {
    double floor;     /* the height of its main floor */
    double low, high; /* the storeys' ranges meet, and together hold every height */
} BnStorey;

/* BnStorey, from the lowest up. Empty only if there is no ground. */
GArray *bn_storeys_find(const BnGround *ground);

/* The index of the one whose range holds `height`; -1 if there is none. */
int bn_storeys_holding(const GArray *storeys, double height);
