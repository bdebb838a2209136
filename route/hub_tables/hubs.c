/* Pruned landmark labelling: from each hub in order of rank, Dijkstra's algorithm runs forward and
 * backward, and stops where an earlier hub does as well. */
#include "route/hub_tables/hubs.h"

#include "route/hub_tables/ranking.h"

/* What sums of floats in another order may differ by. */
#define ROUNDING 1.000001F

typedef struct Labeller {
    BnExpansion expansion;
    float *costs; /* for each rank: between that hub and the one at hand; INFINITY if unknown */
} Labeller;

static bool is_served(const float *costs, const BnLabel *label, float cost) {
    for (int i = 0; i < label->count; i++)
        if (costs[label->at[i].hub] + label->at[i].cost <= cost * ROUNDING) return true;
    return false;
}

static void spread_hub(Labeller *labeller, const BnGraph *graph, int hub, int rank,
                       const BnLabel *own, BnLabel *labels) {
    BnExpansion *expansion = &labeller->expansion;
    for (int i = 0; i < own->count; i++) labeller->costs[own->at[i].hub] = own->at[i].cost;
    bn_expansion_start(expansion, hub);
    for (int node; (node = bn_expansion_next(expansion)) >= 0;) {
        if (is_served(labeller->costs, &labels[node], expansion->costs[node])) continue;
        BN_PUSH(expansion->arena, labels[node],
                (BnHubWay){rank, expansion->costs[node], expansion->parents[node]});
        bn_expansion_spread(expansion, graph, node);
    }
    for (int i = 0; i < own->count; i++) labeller->costs[own->at[i].hub] = INFINITY;
}

static void keep(BnLabel *labels, int count, BnArena *arena) {
    for (BnLabel *label = labels; label < labels + count; label++)
        *label = (BnLabel){BN_COPY(arena, label->at, label->count), label->count, label->count};
}

BnHubs bn_find_hubs(const BnGraph *graph, BnCancelToken cancel, BnArena *arena, BnArena *scratch) {
    int n_nodes = graph->n_nodes;
    const int *order = bn_rank_nodes(graph, cancel, scratch);
    BnGraph reversed = bn_graph_reversed(graph, scratch);
    BnHubs hubs = {BN_NEW0(arena, BnLabel, n_nodes), BN_NEW0(arena, BnLabel, n_nodes)};
    Labeller labeller = {bn_expansion_new(n_nodes, scratch), BN_NEW(scratch, float, n_nodes)};
    for (int i = 0; i < n_nodes; i++) labeller.costs[i] = INFINITY;
    for (int rank = 0; rank < n_nodes; rank++) {
        bn_unwind_if_cancelled(cancel);
        int hub = order[rank];
        spread_hub(&labeller, graph, hub, rank, &hubs.onward[hub], hubs.back);
        spread_hub(&labeller, &reversed, hub, rank, &hubs.back[hub], hubs.onward);
    }
    keep(hubs.onward, n_nodes, arena);
    keep(hubs.back, n_nodes, arena);
    return hubs;
}

const BnHubWay *bn_label_find(const BnLabel *label, int hub) {
    const BnHubWay *way = label->at;
    for (int count = label->count; count > 1; count -= count / 2)
        way += way[count / 2].hub <= hub ? count / 2 : 0;
    return label->count && way->hub == hub ? way : NULL;
}
