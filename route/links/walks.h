/* Short walks on the navmesh, which tell whether a link is needed. Any door may be closed later, so
 * a walk through one does not count. */
#pragma once

#include "route/links/finder.h"
#include "route/query/locate.h"

/* A hash of the doors that bear on a polygon, but for the fixture `except`. 0 if there are none. */
uint64_t bn_doors_over(const BnNavmesh *navmesh, BnBlockRef polygon, uint64_t except);

typedef struct BnDoor {
    uint64_t fixture;
    BnBox bounds; /* where it is closed */
} BnDoor;

typedef BN_LIST(BnDoor) BnDoors;

/* With only those of their parts that meet a rectangle. */
BnDoors bn_doors_near(const BnNavmesh *navmesh, BnRect rect, BnArena *arena);

/* A hash of those whose bounds meet a box. 0 if there are none. */
uint64_t bn_doors_within(const BnDoors *doors, BnBox box);

typedef struct BnWalkQuery {
    BnLocation from, to;
    double max_cost;
    double max_detour; /* u by which the way through any point of it may exceed the straight line */
    uint64_t doors[2]; /* as from bn_doors_over: those that it may pass after all */
} BnWalkQuery;

/* Whether it finds such a walk. It looks only near the straight line, and may miss one. */
bool bn_finds_walk(BnLinkFinder *finder, const BnWalkQuery *query);

/* Of the locations that are at about one height and are joined by walking near them, keeps only the
 * nearest to a point. The door `own` is no obstacle. */
void bn_keep_nearest_of_joined(BnLinkFinder *finder, BnLocations *locations, BnVec2 point,
                               uint64_t own);

typedef bool BnLocationTest(const void *context, BnLocation location);

/* The same among those that pass a costly test, which is spared those that a nearer one stands for.
 */
void bn_keep_nearest_that_pass(BnLinkFinder *finder, BnLocations *locations, BnVec2 point,
                               uint64_t own, BnLocationTest *test, const void *context);
