/* A* over the visibility graph. The heuristic is the straight distance at the navmesh's least cost,
 * capped by what a teleport could achieve. */
#include "route/search/astar.h"

#include "base/heap.h"

/* The cost that a link must save, over walking from another node, to be expanded. Links start only
 * at sampled points, so a smaller gain means nothing. */
#define WORTH_A_LINK 1.0

/* More than the rounding error in the summed cost of a long route. */
#define CLEAR_LEAD 1.0

enum { START = -1 };

typedef struct Visit {
    int parent, stride;
    int rival; /* the node that was expanded before it in the same polygon, plus 1 */
    bool closed;
} Visit;

struct BnSearcher {
    BnVisCache *chart;
    const BnNavmesh *mesh;
    const BnVisNode *turns;
    BnVisScanner *looker, *start_looker;
    float *costs;  /* for each node: the least cost to its exit; INFINITY between searches */
    Visit *visits; /* for each node that has a cost */
    int *latest;   /* for each polygon: the node last expanded there, plus 1 */
    BN_LIST(int) reached;
    BnHeap queue;
    BnArena *arena;

    BnVisNode start;
    const BnNeighbours *start_sight;
    BnLocation goal;
    BnVec2 aim;            /* the goal, just inside its polygon */
    double teleport_bound; /* the least cost from any teleport's entry to the goal; caps the
                              heuristic */
    double goal_cost;
    int last_turn, last_beam;
};

BnSearcher *bn_searcher_new(BnVisCache *chart, BnArena *arena) {
    const BnVisNodes *turns = &chart->turns;
    BnSearcher *searcher = BN_NEW(arena, BnSearcher, 1);
    *searcher = (BnSearcher){.chart = chart,
                             .mesh = turns->mesh,
                             .turns = turns->all,
                             .looker = bn_scanner_new(turns, arena),
                             .start_looker = bn_scanner_new(turns, arena),
                             .costs = BN_NEW(arena, float, turns->count),
                             .visits = BN_NEW(arena, Visit, turns->count),
                             .latest = BN_NEW0(arena, int, turns->mesh->lanes.count),
                             .arena = arena};
    for (int i = 0; i < turns->count; i++) searcher->costs[i] = INFINITY;
    return searcher;
}

static const BnVisNode *turn_of(const BnSearcher *searcher, int turn) {
    return turn == START ? &searcher->start : &searcher->turns[turn];
}

static const BnNeighbours *sight_of(BnSearcher *searcher, int turn) {
    return turn == START ? searcher->start_sight
                         : bn_vis_cache_get(searcher->chart, turn, searcher->looker);
}

static double still_to_go(const BnSearcher *searcher, BnVec2 at) {
    return bn_min(searcher->mesh->least_cost * bn_distance2(at, searcher->aim),
                  searcher->teleport_bound);
}

static void reach(BnSearcher *searcher, int turn, float cost, Visit visit) {
    if (searcher->costs[turn] == INFINITY)
        BN_PUSH(searcher->arena, searcher->reached, turn);
    else if (searcher->visits[turn].closed)
        return;
    searcher->costs[turn] = cost;
    searcher->visits[turn] = visit;
    double bound = cost + still_to_go(searcher, searcher->turns[turn].exit);
    if (bound < searcher->goal_cost)
        bn_heap_push(&searcher->queue, (float)bound, turn, searcher->arena);
}

static void look_for_goal(BnSearcher *searcher, int turn, const BnNeighbours *sight, double cost) {
    const BnVisNode *from = turn_of(searcher, turn);
    cost += bn_search_cost(bn_navmesh_polygon(searcher->mesh, searcher->goal.lane), from->exit,
                           bn_xy(searcher->goal.at));
    if (cost >= searcher->goal_cost) return;
    int beam =
        bn_neighbours_find_cone(searcher->mesh, sight, from, searcher->goal.lane, searcher->aim);
    if (beam < 0) return;
    searcher->goal_cost = cost;
    searcher->last_turn = turn;
    searcher->last_beam = beam;
}

static void leave(BnSearcher *searcher, int turn, float cost) {
    const BnNeighbours *sight = sight_of(searcher, turn);
    if (bn_rects_meet(sight->rect, (BnRect){searcher->aim, searcher->aim}))
        look_for_goal(searcher, turn, sight, cost);
    const BnVisEdge *strides = sight->strides;
    const float *costs = searcher->costs;
    for (int i = 0, count = sight->n_strides; i < count; i++)
        if (cost + strides[i].cost < costs[strides[i].turn])
            reach(searcher, strides[i].turn, cost + strides[i].cost,
                  (Visit){.parent = turn, .stride = i});
}

/* Dominance pruning. A node is not expanded if the walk from an expanded node in its polygon gets
 * there more cheaply; or as cheaply, if both can be left in any direction. False if it is pruned.
 */
static bool joins_rivals(BnSearcher *searcher, int turn) {
    const BnVisNode *own = &searcher->turns[turn];
    const BnNavPolygon *lane = bn_navmesh_polygon(searcher->mesh, own->lane);
    double tie = own->hop >= 0 ? WORTH_A_LINK : BN_TOL_SHARED;
    for (int i = searcher->latest[own->lane]; i; i = searcher->visits[i - 1].rival) {
        const BnVisNode *rival = &searcher->turns[i - 1];
        if (searcher->costs[i - 1] + bn_search_cost(lane, rival->exit, own->exit) <=
            searcher->costs[turn] + (own->hand || rival->hand ? -CLEAR_LEAD : tie))
            return false;
    }
    searcher->visits[turn].rival = searcher->latest[own->lane];
    searcher->latest[own->lane] = turn + 1;
    return true;
}

static void begin(BnSearcher *searcher, BnLocation start, BnLocation goal) {
    for (int i = 0; i < searcher->reached.count; i++) {
        int turn = searcher->reached.at[i];
        searcher->costs[turn] = INFINITY;
        searcher->latest[searcher->turns[turn].lane] = 0;
    }
    searcher->reached.count = searcher->queue.count = 0;
    searcher->start = (BnVisNode){.exit = bn_xy(start.at), .lane = start.lane, .hop = -1};
    searcher->start_sight = bn_scan(searcher->start_looker, &searcher->start);
    searcher->goal = goal;
    searcher->aim = bn_just_inside(searcher->mesh, goal.lane, bn_xy(goal.at));
    searcher->goal_cost = searcher->teleport_bound = INFINITY;
    for (int i = 0; i < searcher->chart->teleports.count; i++) {
        const BnOffMeshLink *hop = &searcher->mesh->hops.at[searcher->chart->teleports.at[i]];
        searcher->teleport_bound = bn_min(searcher->teleport_bound,
                                          hop->cost + still_to_go(searcher, bn_xy(hop->link.to)));
    }
}

static BnCorridor trace_back(BnSearcher *searcher, BnArena *scratch) {
    const BnVisNodes *turns = &searcher->chart->turns;
    BN_LIST(int) taken = {0};
    for (int turn = searcher->last_turn; turn != START; turn = searcher->visits[turn].parent)
        BN_PUSH(scratch, taken, turn);
    BnCorridor corridor = {0};
    int from = START;
    while (taken.count) {
        int to = taken.at[--taken.count];
        bn_corridor_add_edge(&corridor, turns, turn_of(searcher, from), sight_of(searcher, from),
                             searcher->visits[to].stride, scratch);
        from = to;
    }
    bn_corridor_finish(&corridor, searcher->mesh, turn_of(searcher, from), sight_of(searcher, from),
                       searcher->last_beam, searcher->goal, scratch);
    return corridor;
}

static BnLocation nearest_to_goal(const BnSearcher *searcher) {
    const BnVisNode *best = &searcher->start;
    for (int i = 0; i < searcher->reached.count; i++) {
        const BnVisNode *turn = &searcher->turns[searcher->reached.at[i]];
        if (bn_distance2(turn->exit, searcher->aim) < bn_distance2(best->exit, searcher->aim))
            best = turn;
    }
    return bn_navmesh_location(searcher->mesh, best->lane, best->exit);
}

BnSearchResult bn_search(BnSearcher *searcher, BnLocation start, BnLocation goal, int most_nodes,
                         BnArena *scratch) {
    begin(searcher, start, goal);
    leave(searcher, START, 0);
    for (int n_nodes = 0;
         searcher->queue.count && searcher->queue.at->key < (float)searcher->goal_cost;) {
        int turn = bn_heap_pop(&searcher->queue).item;
        if (searcher->visits[turn].closed) continue;
        searcher->visits[turn].closed = true;
        if (!joins_rivals(searcher, turn)) continue;
        if (most_nodes && n_nodes++ == most_nodes)
            return (BnSearchResult){.gave_up = true, .nearest = nearest_to_goal(searcher)};
        leave(searcher, turn, searcher->costs[turn]);
    }
    if (searcher->goal_cost == INFINITY) return (BnSearchResult){0};
    return (BnSearchResult){.corridor = trace_back(searcher, scratch)};
}
