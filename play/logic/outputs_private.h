/* What the two ways of wiring a level share: by keys that hold names, and by connections. */
#pragma once

#include "base/int_map.h"
#include "play/logic/level.h"

typedef struct BnWiring {
    BnLevel *level;
    BnPlayContext *context;
    BnIntMap entities; /* of every variant, by a hash of each of their names */
    bool ignores_case;
} BnWiring;

/* outputs.c. The indices of the entities, in any variant, that have the name. */
BnInts bn_entities_named(BnWiring *wiring, const char *name);

/* Gives a node the output, with each input that the rules make of `input` for its receiver. If they
 * make none, it has its own. */
void bn_add_output(BnWiring *wiring, int from, BnOutput output, const char *input);

/* connections.c. It may add nodes. */
void bn_add_connections(BnWiring *wiring, int from);
