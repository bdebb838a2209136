/* Builds the hub tables, and finds the best hub that the nodes visible from a route's two ends
 * share. */
#include "route/hub_tables/tables.h"

/* Added to each edge. Where nodes coincide, many ways cost the same, and one that wanders among
 * them cannot be straightened. */
#define TIE_BREAK 0.01F

/* The nodes visible from one end of a route. */
typedef struct End {
    BnNodeList nodes;
    float *costs; /* for each of them */
} End;

typedef struct Meeting {
    int hub, last_node;
    float cost;
} Meeting;

static BnGraph graph_of(BnVisCache *cache, BnCancelToken cancel, BnArena *scratch) {
    int n_nodes = cache->nodes.count;
    BnGraph graph = {n_nodes, .first = BN_NEW0(scratch, int, n_nodes + 1)};
    BnVisScanner *scanner = bn_scanner_new(&cache->nodes, scratch);
    for (int node = 0; node < n_nodes; node++) {
        bn_unwind_if_cancelled(cancel);
        const BnNeighbours *neighbours = bn_vis_cache_get(cache, node, scanner);
        for (int i = 0; i < neighbours->n_edges; i++)
            BN_PUSH(scratch, graph.edges,
                    (BnVisEdge){neighbours->edges[i].node, neighbours->edges[i].cost + TIE_BREAK});
        graph.first[node + 1] = graph.edges.count;
    }
    return graph;
}

const BnTables *bn_tables_new(BnVisCache *cache, BnCancelToken cancel, BnArena *arena,
                              BnArena *scratch) {
    BnTables *tables = BN_NEW(arena, BnTables, 1);
    BnArenaMark mark = bn_arena_mark(scratch);
    BnGraph graph = graph_of(cache, cancel, scratch);
    tables->nodes = &cache->nodes;
    tables->hubs = bn_find_hubs(&graph, cancel, arena, scratch);
    bn_arena_rewind(scratch, mark);
    tables->starts = bn_glimpses_of_nodes(tables->nodes, cancel, arena, scratch);
    bn_arena_rewind(scratch, mark);
    tables->goals = bn_glimpses_from_nodes(tables->nodes, cancel, arena, scratch);
    return tables;
}

static End end_at(const BnTables *tables, BnLocation location, bool is_start, BnArena *scratch) {
    const BnNavmesh *navmesh = tables->nodes->navmesh;
    const BnNavPolygon *polygon = bn_navmesh_polygon(navmesh, location.polygon);
    BnVec2 at = bn_xy(location.at);
    BnNodeList nodes =
        bn_glimpsed(navmesh, is_start ? tables->starts : tables->goals, location.polygon,
                    bn_just_inside(navmesh, location.polygon, at), scratch);
    End end = {nodes, BN_NEW(scratch, float, nodes.count)};
    for (int i = 0; i < nodes.count; i++) {
        const BnVisNode *node = &tables->nodes->all[nodes.at[i]];
        end.costs[i] =
            (float)(is_start ? bn_search_cost(polygon, at, node->entry) + node->through_cost
                             : bn_search_cost(polygon, node->exit, at));
    }
    return end;
}

static void reach_hubs(const BnHubs *hubs, const End *start, float *costs) {
    for (int i = 0; i < start->nodes.count; i++) {
        const BnLabel label = hubs->onward[start->nodes.at[i]];
        const float before = start->costs[i];
        for (int k = 0; k < label.count; k++) {
            float cost = before + label.at[k].cost, *least = &costs[label.at[k].hub];
            *least = cost < *least ? cost : *least;
        }
    }
}

static void forget_hubs(const BnHubs *hubs, const End *start, float *costs) {
    for (int i = 0; i < start->nodes.count; i++) {
        const BnLabel label = hubs->onward[start->nodes.at[i]];
        for (int k = 0; k < label.count; k++) costs[label.at[k].hub] = INFINITY;
    }
}

static Meeting best_meeting(const BnHubs *hubs, const End *goal, const float *costs) {
    Meeting best = {-1, -1, INFINITY};
    for (int i = 0; i < goal->nodes.count; i++) {
        const BnLabel label = hubs->back[goal->nodes.at[i]];
        for (int k = 0; k < label.count; k++) {
            float cost = costs[label.at[k].hub] + label.at[k].cost + goal->costs[i];
            if (cost < best.cost) best = (Meeting){label.at[k].hub, goal->nodes.at[i], cost};
        }
    }
    return best;
}

static int first_node_to(const BnHubs *hubs, const End *start, int hub) {
    int best = -1;
    float least = INFINITY;
    for (int i = 0; i < start->nodes.count; i++) {
        const BnHubWay *way = bn_label_find(&hubs->onward[start->nodes.at[i]], hub);
        if (!way || start->costs[i] + way->cost >= least) continue;
        least = start->costs[i] + way->cost;
        best = start->nodes.at[i];
    }
    return best;
}

static void add_way_to_hub(BnNodeList *nodes, const BnLabel *labels, int node, int hub,
                           BnArena *scratch) {
    for (; node >= 0; node = bn_label_find(&labels[node], hub)->next)
        BN_PUSH(scratch, *nodes, node);
}

BnNodeList bn_tables_nodes(const BnTables *tables, BnLocation start, BnLocation goal, float *costs,
                           BnArena *scratch) {
    const BnHubs *hubs = &tables->hubs;
    End first = end_at(tables, start, true, scratch), last = end_at(tables, goal, false, scratch);
    reach_hubs(hubs, &first, costs);
    Meeting meeting = best_meeting(hubs, &last, costs);
    forget_hubs(hubs, &first, costs);
    BnNodeList nodes = {0}, back = {0};
    if (meeting.hub < 0) return nodes;
    add_way_to_hub(&nodes, hubs->onward, first_node_to(hubs, &first, meeting.hub), meeting.hub,
                   scratch);
    add_way_to_hub(&back, hubs->back, meeting.last_node, meeting.hub, scratch);
    for (int i = back.count - 2; i >= 0; i--) BN_PUSH(scratch, nodes, back.at[i]);
    return nodes;
}
