/* Arranges a build's warnings as a tree, for a list in the editor: each warning, under it the
 * models of its props if it is about props, and under those its places. */
#pragma once

#include "plugin/report/warnings.h"

typedef struct BnWarningNode {
    char *key; /* unique among its siblings, and the same from build to build */
    char *text;
    const BnWarning *warning;
    GPtrArray *places;   /* every BnWarningPlace under it */
    GPtrArray *children; /* BnWarningNode; may be empty */
} BnWarningNode;

/* A BnWarningNode for each warning. The nodes borrow from the warnings. */
GPtrArray *bn_warning_tree_new(const BnWarning *warnings, int count);

/* An array of BnItem: each entity or brush that the node names. */
GArray *bn_warning_node_items(const BnWarningNode *node);

/* The box around its places in the map; empty if it has none there. */
BnBox bn_warning_node_bounds(const BnWarningNode *node);
