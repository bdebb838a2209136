/* A build's warnings as a tree for a list: each warning, the models of its props, its places. */
#pragma once

#include "plugin/build.h"

typedef struct BnWarningNode {
    char *key; /* tells it from its neighbours, and stays the same from build to build */
    char *text;
    const BnWarning *warning;
    GPtrArray *places;   /* every BnWarningPlace under it */
    GPtrArray *children; /* BnWarningNode; may be empty */
} BnWarningNode;

/* A BnWarningNode for each warning. They borrow from the build. */
GPtrArray *bn_warning_tree_new(const BnBuild *build);

/* BnItem: each entity or brush that it names. */
GArray *bn_warning_node_items(const BnWarningNode *node);

/* Round its places in the map; empty if it has none there. */
BnBox bn_warning_node_bounds(const BnWarningNode *node);
