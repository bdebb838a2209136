/* A build's warnings as a tree for a list: each warning, the models of its props, its places. */
#pragma once

#include "plugin/build.h"

typedef struct BnCause {
    char *key; /* tells it from its neighbours, and stays the same from build to build */
    char *text;
    const BnWarning *warning;
    GPtrArray *places; /* every BnPlace under it */
    GPtrArray *parts;  /* BnCause; may be empty */
} BnCause;

/* A BnCause for each warning. They borrow from the build. */
GPtrArray *bn_causes_of(const BnBuild *build);

/* BnItem: each entity or brush that it names. */
GArray *bn_cause_items(const BnCause *cause);

/* Round its places in the map; empty if it has none there. */
BnBox bn_cause_bounds(const BnCause *cause);
