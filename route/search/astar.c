/* A* over the visibility graph. The heuristic is the straight distance at the navmesh's least cost,
 * capped by what a teleport could achieve. */
#include "route/search/astar.h"

#include "base/heap.h"

/* The cost that a link must save, over walking from another node, to be expanded. Links start only
 * at sampled points, so a smaller gain means nothing. */
#define MIN_LINK_GAIN 1.0

/* More than the rounding error in the summed cost of a long route. */
#define DOMINANCE_MARGIN 1.0

enum { START = -1 };

typedef struct Visit {
    int parent, edge;
    int previous; /* the node that was expanded before it in the same polygon, plus 1 */
    bool closed;
} Visit;

struct BnSearcher {
    BnVisCache *cache;
    const BnNavmesh *navmesh;
    const BnVisNode *nodes;
    BnVisScanner *scanner, *start_scanner;
    float *costs;  /* for each node: the least cost to its exit; INFINITY between searches */
    Visit *visits; /* for each node that has a cost */
    int *latest;   /* for each polygon: the node last expanded there, plus 1 */
    BN_LIST(int) reached;
    BnHeap queue;
    BnArena *arena;

    BnVisNode start;
    const BnNeighbours *start_neighbours;
    BnLocation goal;
    BnVec2 target;         /* the goal, just inside its polygon */
    double teleport_bound; /* the least cost from any teleport's entry to the goal; caps the
                              heuristic */
    double goal_cost;
    int last_node, last_cone;
};

BnSearcher *bn_searcher_new(BnVisCache *cache, BnArena *arena) {
    const BnVisNodes *nodes = &cache->nodes;
    BnSearcher *searcher = BN_NEW(arena, BnSearcher, 1);
    *searcher = (BnSearcher){.cache = cache,
                             .navmesh = nodes->navmesh,
                             .nodes = nodes->all,
                             .scanner = bn_scanner_new(nodes, arena),
                             .start_scanner = bn_scanner_new(nodes, arena),
                             .costs = BN_NEW(arena, float, nodes->count),
                             .visits = BN_NEW(arena, Visit, nodes->count),
                             .latest = BN_NEW0(arena, int, nodes->navmesh->polygons.count),
                             .arena = arena};
    for (int i = 0; i < nodes->count; i++) searcher->costs[i] = INFINITY;
    return searcher;
}

static const BnVisNode *node_of(const BnSearcher *searcher, int node) {
    return node == START ? &searcher->start : &searcher->nodes[node];
}

static const BnNeighbours *neighbours_of(BnSearcher *searcher, int node) {
    return node == START ? searcher->start_neighbours
                         : bn_vis_cache_get(searcher->cache, node, searcher->scanner);
}

static double heuristic(const BnSearcher *searcher, BnVec2 at) {
    return bn_min(searcher->navmesh->min_cost * bn_distance2(at, searcher->target),
                  searcher->teleport_bound);
}

static void relax(BnSearcher *searcher, int node, float cost, Visit visit) {
    if (searcher->costs[node] == INFINITY)
        BN_PUSH(searcher->arena, searcher->reached, node);
    else if (searcher->visits[node].closed)
        return;
    searcher->costs[node] = cost;
    searcher->visits[node] = visit;
    double bound = cost + heuristic(searcher, searcher->nodes[node].exit);
    if (bound < searcher->goal_cost)
        bn_heap_push(&searcher->queue, (float)bound, node, searcher->arena);
}

static void look_for_goal(BnSearcher *searcher, int node, const BnNeighbours *neighbours,
                          double cost) {
    const BnVisNode *from = node_of(searcher, node);
    cost += bn_search_cost(bn_navmesh_polygon(searcher->navmesh, searcher->goal.polygon),
                           from->exit, bn_xy(searcher->goal.at));
    if (cost >= searcher->goal_cost) return;
    int cone = bn_neighbours_find_cone(searcher->navmesh, neighbours, from, searcher->goal.polygon,
                                       searcher->target);
    if (cone < 0) return;
    searcher->goal_cost = cost;
    searcher->last_node = node;
    searcher->last_cone = cone;
}

static void expand(BnSearcher *searcher, int node, float cost) {
    const BnNeighbours *neighbours = neighbours_of(searcher, node);
    if (bn_rects_meet(neighbours->rect, (BnRect){searcher->target, searcher->target}))
        look_for_goal(searcher, node, neighbours, cost);
    const BnVisEdge *edges = neighbours->edges;
    const float *costs = searcher->costs;
    for (int i = 0, count = neighbours->n_edges; i < count; i++)
        if (cost + edges[i].cost < costs[edges[i].node])
            relax(searcher, edges[i].node, cost + edges[i].cost,
                  (Visit){.parent = node, .edge = i});
}

/* Dominance pruning. A node is not expanded if the walk from an expanded node in its polygon gets
 * there more cheaply; or as cheaply, if both can be left in any direction. False if it is pruned.
 */
static bool add_unless_dominated(BnSearcher *searcher, int node) {
    const BnVisNode *own = &searcher->nodes[node];
    const BnNavPolygon *polygon = bn_navmesh_polygon(searcher->navmesh, own->polygon);
    double tie = own->link >= 0 ? MIN_LINK_GAIN : BN_TOL_SHARED;
    for (int i = searcher->latest[own->polygon]; i; i = searcher->visits[i - 1].previous) {
        const BnVisNode *previous = &searcher->nodes[i - 1];
        if (searcher->costs[i - 1] + bn_search_cost(polygon, previous->exit, own->exit) <=
            searcher->costs[node] + (own->side || previous->side ? -DOMINANCE_MARGIN : tie))
            return false;
    }
    searcher->visits[node].previous = searcher->latest[own->polygon];
    searcher->latest[own->polygon] = node + 1;
    return true;
}

static void begin(BnSearcher *searcher, BnLocation start, BnLocation goal) {
    for (int i = 0; i < searcher->reached.count; i++) {
        int node = searcher->reached.at[i];
        searcher->costs[node] = INFINITY;
        searcher->latest[searcher->nodes[node].polygon] = 0;
    }
    searcher->reached.count = searcher->queue.count = 0;
    searcher->start = (BnVisNode){.exit = bn_xy(start.at), .polygon = start.polygon, .link = -1};
    searcher->start_neighbours = bn_scan(searcher->start_scanner, &searcher->start);
    searcher->goal = goal;
    searcher->target = bn_just_inside(searcher->navmesh, goal.polygon, bn_xy(goal.at));
    searcher->goal_cost = searcher->teleport_bound = INFINITY;
    for (int i = 0; i < searcher->cache->teleports.count; i++) {
        const BnOffMeshLink *off_mesh =
            &searcher->navmesh->links.at[searcher->cache->teleports.at[i]];
        searcher->teleport_bound =
            bn_min(searcher->teleport_bound,
                   off_mesh->cost + heuristic(searcher, bn_xy(off_mesh->link.to)));
    }
}

static BnCorridor trace_back(BnSearcher *searcher, BnArena *scratch) {
    const BnVisNodes *nodes = &searcher->cache->nodes;
    BN_LIST(int) taken = {0};
    for (int node = searcher->last_node; node != START; node = searcher->visits[node].parent)
        BN_PUSH(scratch, taken, node);
    BnCorridor corridor = {0};
    int from = START;
    while (taken.count) {
        int to = taken.at[--taken.count];
        bn_corridor_add_edge(&corridor, nodes, node_of(searcher, from),
                             neighbours_of(searcher, from), searcher->visits[to].edge, scratch);
        from = to;
    }
    bn_corridor_finish(&corridor, searcher->navmesh, node_of(searcher, from),
                       neighbours_of(searcher, from), searcher->last_cone, searcher->goal, scratch);
    return corridor;
}

static BnLocation nearest_to_goal(const BnSearcher *searcher) {
    const BnVisNode *best = &searcher->start;
    for (int i = 0; i < searcher->reached.count; i++) {
        const BnVisNode *node = &searcher->nodes[searcher->reached.at[i]];
        if (bn_distance2(node->exit, searcher->target) < bn_distance2(best->exit, searcher->target))
            best = node;
    }
    return bn_navmesh_location(searcher->navmesh, best->polygon, best->exit);
}

BnSearchResult bn_search(BnSearcher *searcher, BnLocation start, BnLocation goal, int max_nodes,
                         BnArena *scratch) {
    begin(searcher, start, goal);
    expand(searcher, START, 0);
    for (int n_nodes = 0;
         searcher->queue.count && searcher->queue.at->key < (float)searcher->goal_cost;) {
        int node = bn_heap_pop(&searcher->queue).item;
        if (searcher->visits[node].closed) continue;
        searcher->visits[node].closed = true;
        if (!add_unless_dominated(searcher, node)) continue;
        if (max_nodes && n_nodes++ == max_nodes)
            return (BnSearchResult){.gave_up = true, .nearest = nearest_to_goal(searcher)};
        expand(searcher, node, searcher->costs[node]);
    }
    if (searcher->goal_cost == INFINITY) return (BnSearchResult){0};
    return (BnSearchResult){.corridor = trace_back(searcher, scratch)};
}
