/* Finds the places from which a shot reaches a box. */
#pragma once

#include "play/world/worlds.h"

/* A place from which no fixed solid hides the box. */
typedef struct BnVantage {
    BnVec3 feet, eye, aim;
    BnInts pieces; /* that may hide it in some state */
} BnVantage;

typedef BN_LIST(BnVantage) BnVantages;

typedef struct BnSightQuery {
    BnView *ground; /* whose polygons are tried: one in which the order of events is not followed */
    const BnEntity *target; /* which does not hide itself */
    BnBox box;
    double range; /* u */
} BnSightQuery;

/* The nearest first. They are kept. */
BnVantages bn_find_vantages(const BnSightQuery *query);

/* Whether none of its pieces is in the way in this view. */
bool bn_vantage_is_clear(const BnVantage *vantage, const BnView *view);
