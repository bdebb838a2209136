/* The seconds that the quickest way takes from one location to every other, by timing.h. */
#pragma once

#include "play/world/worlds.h"

typedef struct BnTimeField BnTimeField;

/* Nothing is reached from a location whose polygon is -1. It lives in `arena`, which may be the
 * context's scratch. */
const BnTimeField *bn_time_field_new(const BnLevel *level, const BnView *view, BnLocation from,
                                     BnArena *arena);

/* INFINITY where there is no way. */
double bn_seconds_to(const BnTimeField *field, BnLocation to);

/* The most that it takes to any corner of a polygon that is reached, or 0. */
double bn_longest_seconds(const BnTimeField *field);
