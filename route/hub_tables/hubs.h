/* Hub labels. Each node lists a few hubs that it leads to and a few that lead to it, such that a
 * cheapest way between any two nodes passes a hub that both list. */
#pragma once

#include "route/hub_tables/graph.h"

typedef struct BnHubWay {
    int hub; /* its rank */
    float cost;
    int next; /* the node that is one nearer to the hub, or -1 at the hub */
} BnHubWay;

typedef BN_LIST(BnHubWay) BnLabel; /* by rank */

typedef struct BnHubs {
    BnLabel *onward, *back; /* for each node */
} BnHubs;

BnHubs bn_find_hubs(const BnGraph *graph, BnCancelToken cancel, BnArena *arena, BnArena *scratch);

/* NULL if the label lacks that hub. */
const BnHubWay *bn_label_find(const BnLabel *label, int hub);
