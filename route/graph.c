#include "route/graph.h"

BnGraph bn_graph_reversed(const BnGraph *graph, BnArena *arena) {
    int n_turns = graph->n_turns, count = graph->strides.count;
    BnGraph back = {
        n_turns, BN_NEW0(arena, int, n_turns + 1), {BN_NEW(arena, BnStride, count), count, count}};
    for (int i = 0; i < count; i++) back.first[graph->strides.at[i].turn]++;
    for (int i = 0; i < n_turns; i++) back.first[i + 1] += back.first[i];
    for (int from = 0; from < n_turns; from++)
        for (int i = graph->first[from]; i < graph->first[from + 1]; i++) {
            BnStride stride = graph->strides.at[i];
            back.strides.at[--back.first[stride.turn]] = (BnStride){from, stride.cost};
        }
    return back;
}

BnFlood bn_flood_new(int n_turns, BnArena *arena) {
    BnFlood flood = {BN_NEW(arena, float, n_turns), BN_NEW(arena, int, n_turns),
                     BN_NEW0(arena, bool, n_turns), .arena = arena};
    for (int i = 0; i < n_turns; i++) flood.costs[i] = INFINITY;
    return flood;
}

static void reach(BnFlood *flood, int turn, float cost, int parent) {
    if (flood->costs[turn] == INFINITY) BN_PUSH(flood->arena, flood->reached, turn);
    flood->costs[turn] = cost;
    flood->parents[turn] = parent;
    bn_queue_push(&flood->queue, bn_queue_entry(cost, turn), flood->arena);
}

void bn_flood_start(BnFlood *flood, int source) {
    for (int i = 0; i < flood->reached.count; i++) {
        flood->costs[flood->reached.at[i]] = INFINITY;
        flood->settled[flood->reached.at[i]] = false;
    }
    flood->reached.count = flood->queue.count = 0;
    reach(flood, source, 0, -1);
}

int bn_flood_next(BnFlood *flood) {
    while (flood->queue.count) {
        int turn = bn_queue_pop(&flood->queue);
        if (flood->settled[turn]) continue;
        flood->settled[turn] = true;
        return turn;
    }
    return -1;
}

void bn_flood_spread(BnFlood *flood, const BnGraph *graph, int turn) {
    const BnStride *strides = graph->strides.at;
    const float *costs = flood->costs, cost = costs[turn];
    for (int i = graph->first[turn], end = graph->first[turn + 1]; i < end; i++)
        if (cost + strides[i].cost < costs[strides[i].turn])
            reach(flood, strides[i].turn, cost + strides[i].cost, turn);
}
