/* Builds the hub tables, and finds the best hub that the nodes visible from a route's two ends
 * share. */
#include "route/hub_tables/tables.h"

/* Added to each edge. Where nodes coincide, many ways cost the same, and one that wanders among
 * them cannot be straightened. */
#define TIE_BREAK 0.01F

/* The nodes visible from one end of a route. */
typedef struct End {
    BnNodeList turns;
    float *costs; /* for each of them */
} End;

typedef struct Meeting {
    int hub, last_turn;
    float cost;
} Meeting;

static BnGraph graph_of(BnVisCache *chart, BnCancelToken cancel, BnArena *scratch) {
    int n_turns = chart->turns.count;
    BnGraph graph = {n_turns, .first = BN_NEW0(scratch, int, n_turns + 1)};
    BnVisScanner *looker = bn_scanner_new(&chart->turns, scratch);
    for (int turn = 0; turn < n_turns; turn++) {
        bn_unwind_if_cancelled(cancel);
        const BnNeighbours *sight = bn_vis_cache_get(chart, turn, looker);
        for (int i = 0; i < sight->n_strides; i++)
            BN_PUSH(scratch, graph.strides,
                    (BnVisEdge){sight->strides[i].turn, sight->strides[i].cost + TIE_BREAK});
        graph.first[turn + 1] = graph.strides.count;
    }
    return graph;
}

const BnTables *bn_tables_new(BnVisCache *chart, BnCancelToken cancel, BnArena *arena,
                              BnArena *scratch) {
    BnTables *tables = BN_NEW(arena, BnTables, 1);
    BnArenaMark mark = bn_arena_mark(scratch);
    BnGraph graph = graph_of(chart, cancel, scratch);
    tables->turns = &chart->turns;
    tables->hubs = bn_find_hubs(&graph, cancel, arena, scratch);
    bn_arena_rewind(scratch, mark);
    tables->starts = bn_glimpses_of_nodes(tables->turns, cancel, arena, scratch);
    bn_arena_rewind(scratch, mark);
    tables->goals = bn_glimpses_from_nodes(tables->turns, cancel, arena, scratch);
    return tables;
}

static End end_at(const BnTables *tables, BnLocation spot, bool is_start, BnArena *scratch) {
    const BnNavmesh *mesh = tables->turns->mesh;
    const BnNavPolygon *lane = bn_navmesh_polygon(mesh, spot.lane);
    BnVec2 at = bn_xy(spot.at);
    BnNodeList turns = bn_glimpsed(mesh, is_start ? tables->starts : tables->goals, spot.lane,
                                   bn_just_inside(mesh, spot.lane, at), scratch);
    End end = {turns, BN_NEW(scratch, float, turns.count)};
    for (int i = 0; i < turns.count; i++) {
        const BnVisNode *turn = &tables->turns->all[turns.at[i]];
        end.costs[i] = (float)(is_start ? bn_search_cost(lane, at, turn->entry) + turn->toll
                                        : bn_search_cost(lane, turn->exit, at));
    }
    return end;
}

static void reach_hubs(const BnHubs *hubs, const End *start, float *costs) {
    for (int i = 0; i < start->turns.count; i++) {
        const BnLabel label = hubs->onward[start->turns.at[i]];
        const float before = start->costs[i];
        for (int k = 0; k < label.count; k++) {
            float cost = before + label.at[k].cost, *least = &costs[label.at[k].hub];
            *least = cost < *least ? cost : *least;
        }
    }
}

static void forget_hubs(const BnHubs *hubs, const End *start, float *costs) {
    for (int i = 0; i < start->turns.count; i++) {
        const BnLabel label = hubs->onward[start->turns.at[i]];
        for (int k = 0; k < label.count; k++) costs[label.at[k].hub] = INFINITY;
    }
}

static Meeting best_meeting(const BnHubs *hubs, const End *goal, const float *costs) {
    Meeting best = {-1, -1, INFINITY};
    for (int i = 0; i < goal->turns.count; i++) {
        const BnLabel label = hubs->back[goal->turns.at[i]];
        for (int k = 0; k < label.count; k++) {
            float cost = costs[label.at[k].hub] + label.at[k].cost + goal->costs[i];
            if (cost < best.cost) best = (Meeting){label.at[k].hub, goal->turns.at[i], cost};
        }
    }
    return best;
}

static int first_turn_to(const BnHubs *hubs, const End *start, int hub) {
    int best = -1;
    float least = INFINITY;
    for (int i = 0; i < start->turns.count; i++) {
        const BnHubWay *way = bn_label_find(&hubs->onward[start->turns.at[i]], hub);
        if (!way || start->costs[i] + way->cost >= least) continue;
        least = start->costs[i] + way->cost;
        best = start->turns.at[i];
    }
    return best;
}

static void add_way_to_hub(BnNodeList *turns, const BnLabel *labels, int turn, int hub,
                           BnArena *scratch) {
    for (; turn >= 0; turn = bn_label_find(&labels[turn], hub)->next)
        BN_PUSH(scratch, *turns, turn);
}

BnNodeList bn_tables_nodes(const BnTables *tables, BnLocation start, BnLocation goal, float *costs,
                           BnArena *scratch) {
    const BnHubs *hubs = &tables->hubs;
    End first = end_at(tables, start, true, scratch), last = end_at(tables, goal, false, scratch);
    reach_hubs(hubs, &first, costs);
    Meeting meeting = best_meeting(hubs, &last, costs);
    forget_hubs(hubs, &first, costs);
    BnNodeList turns = {0}, back = {0};
    if (meeting.hub < 0) return turns;
    add_way_to_hub(&turns, hubs->onward, first_turn_to(hubs, &first, meeting.hub), meeting.hub,
                   scratch);
    add_way_to_hub(&back, hubs->back, meeting.last_turn, meeting.hub, scratch);
    for (int i = back.count - 2; i >= 0; i--) BN_PUSH(scratch, turns, back.at[i]);
    return turns;
}
