/* Reverses the visibility graph, and runs Dijkstra's algorithm on it one node at a time. */
#include "route/hub_tables/graph.h"

BnGraph bn_graph_reversed(const BnGraph *graph, BnArena *arena) {
    int n_nodes = graph->n_nodes, count = graph->edges.count;
    BnGraph back = {
        n_nodes, BN_NEW0(arena, int, n_nodes + 1), {BN_NEW(arena, BnVisEdge, count), count, count}};
    for (int i = 0; i < count; i++) back.first[graph->edges.at[i].node]++;
    for (int i = 0; i < n_nodes; i++) back.first[i + 1] += back.first[i];
    for (int from = 0; from < n_nodes; from++)
        for (int i = graph->first[from]; i < graph->first[from + 1]; i++) {
            BnVisEdge edge = graph->edges.at[i];
            back.edges.at[--back.first[edge.node]] = (BnVisEdge){from, edge.cost};
        }
    return back;
}

BnExpansion bn_expansion_new(int n_nodes, BnArena *arena) {
    BnExpansion expansion = {BN_NEW(arena, float, n_nodes), BN_NEW(arena, int, n_nodes),
                             BN_NEW0(arena, bool, n_nodes), .arena = arena};
    for (int i = 0; i < n_nodes; i++) expansion.costs[i] = INFINITY;
    return expansion;
}

static void reach(BnExpansion *expansion, int node, float cost, int parent) {
    if (expansion->costs[node] == INFINITY) BN_PUSH(expansion->arena, expansion->reached, node);
    expansion->costs[node] = cost;
    expansion->parents[node] = parent;
    bn_heap_push(&expansion->queue, cost, node, expansion->arena);
}

void bn_expansion_start(BnExpansion *expansion, int source) {
    for (int i = 0; i < expansion->reached.count; i++) {
        expansion->costs[expansion->reached.at[i]] = INFINITY;
        expansion->settled[expansion->reached.at[i]] = false;
    }
    expansion->reached.count = expansion->queue.count = 0;
    reach(expansion, source, 0, -1);
}

int bn_expansion_next(BnExpansion *expansion) {
    while (expansion->queue.count) {
        int node = bn_heap_pop(&expansion->queue).item;
        if (expansion->settled[node]) continue;
        expansion->settled[node] = true;
        return node;
    }
    return -1;
}

void bn_expansion_spread(BnExpansion *expansion, const BnGraph *graph, int node) {
    const BnVisEdge *edges = graph->edges.at;
    const float *costs = expansion->costs, cost = costs[node];
    for (int i = graph->first[node], end = graph->first[node + 1]; i < end; i++)
        if (cost + edges[i].cost < costs[edges[i].node])
            reach(expansion, edges[i].node, cost + edges[i].cost, node);
}
