/* Reverses the visibility graph, and runs Dijkstra's algorithm on it one node at a time. */
#include "route/hub_tables/graph.h"

BnGraph bn_graph_reversed(const BnGraph *graph, BnArena *arena) {
    int n_turns = graph->n_turns, count = graph->strides.count;
    BnGraph back = {
        n_turns, BN_NEW0(arena, int, n_turns + 1), {BN_NEW(arena, BnVisEdge, count), count, count}};
    for (int i = 0; i < count; i++) back.first[graph->strides.at[i].turn]++;
    for (int i = 0; i < n_turns; i++) back.first[i + 1] += back.first[i];
    for (int from = 0; from < n_turns; from++)
        for (int i = graph->first[from]; i < graph->first[from + 1]; i++) {
            BnVisEdge stride = graph->strides.at[i];
            back.strides.at[--back.first[stride.turn]] = (BnVisEdge){from, stride.cost};
        }
    return back;
}

BnExpansion bn_expansion_new(int n_turns, BnArena *arena) {
    BnExpansion expansion = {BN_NEW(arena, float, n_turns), BN_NEW(arena, int, n_turns),
                             BN_NEW0(arena, bool, n_turns), .arena = arena};
    for (int i = 0; i < n_turns; i++) expansion.costs[i] = INFINITY;
    return expansion;
}

static void reach(BnExpansion *expansion, int turn, float cost, int parent) {
    if (expansion->costs[turn] == INFINITY) BN_PUSH(expansion->arena, expansion->reached, turn);
    expansion->costs[turn] = cost;
    expansion->parents[turn] = parent;
    bn_heap_push(&expansion->queue, cost, turn, expansion->arena);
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
        int turn = bn_heap_pop(&expansion->queue).item;
        if (expansion->settled[turn]) continue;
        expansion->settled[turn] = true;
        return turn;
    }
    return -1;
}

void bn_expansion_spread(BnExpansion *expansion, const BnGraph *graph, int turn) {
    const BnVisEdge *strides = graph->strides.at;
    const float *costs = expansion->costs, cost = costs[turn];
    for (int i = graph->first[turn], end = graph->first[turn + 1]; i < end; i++)
        if (cost + strides[i].cost < costs[strides[i].turn])
            reach(expansion, strides[i].turn, cost + strides[i].cost, turn);
}
