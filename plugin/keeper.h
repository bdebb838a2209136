/* Keeps a navigator between builds, so that each measures only where the map has changed.
 * Any thread; builds that share a keeper take turns. */
#pragma once

#include "navigator/build/measure.h"

typedef struct BnKeeper BnKeeper;

/* Which part of the level matters. Zeroed, it asks for all of it. */
typedef struct BnInterest {
    BnVec3 focus;
    int max_tiles;        /* the nearest that are measured; 0 for all */
    double wait_distance; /* u around the focus that is waited for; 0 or INFINITY for all */
} BnInterest;

typedef struct BnKeptGround {
    BnGround *ground;   /* NULL on failure */
    bool is_unfinished; /* tiles beyond the wait distance were still to come */
    bool is_capped;     /* it has all the tiles that it may, and the level may have more */
} BnKeptGround;

BnKeeper *bn_keeper_new(void);
BnKeeper *bn_keeper_ref(BnKeeper *keeper);
void bn_keeper_unref(BnKeeper *keeper);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnKeeper, bn_keeper_unref)

/* As bn_measure. It starts afresh if the options, the kind of world or the cap have changed. */
BnKeptGround bn_keeper_measure(BnKeeper *keeper, const BnScene *scene,
                               const BnMeasureOptions *options, BnInterest interest,
                               GError **error);
