/* Multi-label A* over the portal edges, with the funnel algorithm run along every branch, so that
 * costs are those of taut lines. A label is dropped where another gets to all of its portal edge as
 * cheaply. Where cost or slope changes, each of some samples along the portal edge starts a funnel
 * of its own. The search goes in stages, from one bridge to the next. */
#include "route/search/searcher_private.h"

static const BnAccuracy EXACT = {
    .slack = 0.001, .bridge_slack = 0.004, .weight = 1, .coarseness = 1};
static const BnAccuracy QUICK = {
    .is_quick = true, .slack = 0.005, .bridge_slack = 0.12, .weight = 1.06, .coarseness = 2};

/* Finding the dead ends takes this many steps in the time that entering a polygon does. */
enum { STEPS_FOR_A_POLYGON = 16 };

/* u between the samples where cost changes. A longer route can bear a larger error. */
static double spacing_for(double length) {
    return length < 256 ? bn_max(length / 32, 2) : bn_clamp(length / 128, 8, 32);
}

BnSearcher *bn_searcher_new(BnArena *arena) {
    BnSearcher *searcher = BN_NEW0(arena, BnSearcher, 1);
    searcher->arena = arena;
    return searcher;
}

void bn_searcher_reserve(BnSearcher *searcher, const BnNavmesh *navmesh) {
    bn_passable_reserve(&searcher->passable, navmesh, searcher->arena);
    if (navmesh->counts.portals > searcher->portal_capacity) {
        int capacity = bn_search_capacity(navmesh->counts.portals);
        searcher->portals = BN_NEW0(searcher->arena, BnPortalState, capacity);
        searcher->portal_capacity = capacity;
    }
    if (navmesh->counts.links > searcher->link_capacity) {
        int capacity = bn_search_capacity(navmesh->counts.links);
        searcher->links = BN_NEW0(searcher->arena, BnLinkState, capacity);
        searcher->link_capacity = capacity;
    }
}

static void aim_at(BnSearcher *searcher, BnBlockRef polygon, BnVec2 goal) {
    const BnNavmesh *navmesh = searcher->navmesh;
    searcher->goal = goal;
    searcher->goal_polygon = polygon;
    searcher->goal_cost = searcher->teleport_bound = INFINITY;
    searcher->queue.count = 0;
    for (int i = 0; i < navmesh->teleports.count; i++)
        searcher->teleport_bound =
            bn_min(searcher->teleport_bound,
                   navmesh->link_cost +
                       bn_estimate_from(searcher, bn_xy(navmesh->teleports.at[i]->link.to)));
}

/* Aims at the stage's bridge, or at the goal if it is past the last. */
static void begin_stage(BnSearcher *searcher) {
    BnLocation goal = searcher->request.goal;
    const BnBlockRef none = {-1, -1};
    searcher->bridge = NULL;
    if (searcher->stage == searcher->passable.bridges.count) {
        aim_at(searcher, goal.polygon < 0 ? none : bn_navmesh_ref(searcher->navmesh, goal.polygon),
               bn_xy(goal.at));
        return;
    }
    BnBridge bridge = searcher->passable.bridges.at[searcher->stage];
    aim_at(searcher, none, bn_segment_at(bridge.portal->segment, 0.5));
    searcher->bridge = bridge.portal;
}

/* Queues the labels that the stage before left on its bridge. */
static void cross_bridge(BnSearcher *searcher, BnBridge bridge) {
    BnLabel *labels = searcher->labels.at;
    double cost = bn_navmesh_at(searcher->navmesh, bridge.from)->cost;
    for (int i = bn_portal_state(searcher, bridge.from.slot, bridge.portal)->latest; i;
         i = labels[i - 1].rival) {
        const BnTreeVertex *apex = &searcher->tree.at[labels[i - 1].funnel.apex];
        double bound = apex->cost + labels[i - 1].surcharge +
                       bn_estimate_across(searcher, apex->at, cost, bridge.portal->segment);
        bn_heap_push(&searcher->queue, bound, i - 1, searcher->arena);
    }
}

/* About the least length of a route with no teleport: straight from each bridge to the next. */
static double length_by_bridges(const BnSearcher *searcher, BnVec2 at, BnVec2 goal) {
    const BnBridges *bridges = &searcher->passable.bridges;
    double length = 0;
    for (int i = 0; i < bridges->count; i++) {
        BnVec2 next = bn_segment_nearest(bridges->at[i].portal->segment, at);
        length += bn_distance2(at, next);
        at = next;
    }
    return length + bn_distance2(at, goal);
}

static void number_search(BnSearcher *searcher) {
    if (++searcher->search) return;
    for (int i = 0; i < searcher->portal_capacity; i++) searcher->portals[i].search = 0;
    for (int i = 0; i < searcher->link_capacity; i++) searcher->links[i].search = 0;
    searcher->search++;
}

void bn_search_begin(BnSearcher *searcher, const BnSearchGraph *graph, BnSearchRequest request) {
    const BnNavmesh *navmesh = graph->navmesh;
    bn_searcher_reserve(searcher, navmesh);
    number_search(searcher);
    searcher->navmesh = navmesh;
    searcher->accuracy = navmesh->agent->profile.quick_routes ? QUICK : EXACT;
    searcher->rate = navmesh->min_cost * searcher->accuracy.weight;
    searcher->request = request;
    searcher->status = BN_SEARCH_RUNNING;
    searcher->stage = -1;
    searcher->n_entered = searcher->n_nodes = 0;
    searcher->labels.count = searcher->tree.count = searcher->best.count = searcher->n_compared = 0;
    searcher->nearest_distance = searcher->nearest_cost = searcher->goal_cost = INFINITY;
    if (request.connects)
        bn_passable_begin(&searcher->passable, graph->tree, request.start.polygon,
                          request.goal.polygon);
    else
        bn_passable_everywhere(&searcher->passable, graph->tree);
}

static void begin_stages(BnSearcher *searcher) {
    const BnNavmesh *navmesh = searcher->navmesh;
    BnLocation start = searcher->request.start;
    double length = length_by_bridges(searcher, bn_xy(start.at), bn_xy(searcher->request.goal.at));
    searcher->least_cost = navmesh->teleports.count ? 0 : navmesh->min_cost * length;
    searcher->cost_spacing = spacing_for(length) * searcher->accuracy.coarseness;
    searcher->stage = 0;
    begin_stage(searcher);
    bn_add_start(searcher, start);
}

/* Returns how much of the budget it used. */
static int64_t find_dead_ends(BnSearcher *searcher, int64_t budget) {
    int64_t steps = budget * STEPS_FOR_A_POLYGON;
    if (bn_passable_advance(&searcher->passable, searcher->navmesh, &steps, searcher->arena))
        begin_stages(searcher);
    return (budget * STEPS_FOR_A_POLYGON - steps) / STEPS_FOR_A_POLYGON;
}

/* Likewise. */
static int64_t run_stages(BnSearcher *searcher, int64_t budget) {
    const BnBridges *bridges = &searcher->passable.bridges;
    int64_t before = searcher->n_entered;
    while (bn_expand_all(searcher, before + budget)) {
        if (searcher->stage == bridges->count) {
            searcher->status =
                searcher->goal_cost < INFINITY ? BN_SEARCH_FOUND : BN_SEARCH_EXHAUSTED;
            break;
        }
        BnBridge bridge = bridges->at[searcher->stage++];
        begin_stage(searcher);
        cross_bridge(searcher, bridge);
    }
    if (searcher->request.max_nodes && searcher->n_nodes > searcher->request.max_nodes)
        searcher->status = BN_SEARCH_GAVE_UP;
    return searcher->n_entered - before;
}

BnSearchStatus bn_search_step(BnSearcher *searcher, int *budget) {
    if (searcher->stage < 0 && *budget > 0) *budget -= (int)find_dead_ends(searcher, *budget);
    if (searcher->stage >= 0 && searcher->status == BN_SEARCH_RUNNING)
        *budget = (int)(*budget - run_stages(searcher, *budget));
    return searcher->status;
}

BnSearchStatus bn_search_finish(BnSearcher *searcher, int *budget) {
    int64_t left = budget ? *budget : INT64_MAX / 2 / STEPS_FOR_A_POLYGON;
    if (searcher->stage < 0) left -= find_dead_ends(searcher, left / 2);
    if (searcher->stage < 0) {
        bn_passable_everywhere(&searcher->passable, searcher->passable.tree);
        begin_stages(searcher);
    }
    if (searcher->status == BN_SEARCH_RUNNING) left -= run_stages(searcher, left);
    if (searcher->status == BN_SEARCH_RUNNING) searcher->status = BN_SEARCH_GAVE_UP;
    if (budget) *budget = (int)left;
    return searcher->status;
}

/* Looks only at the labels that are new, so that it takes no longer than making them did. */
static void compare_labels(BnSearcher *searcher) {
    BnVec3 goal = searcher->request.goal.at;
    while (searcher->n_compared < searcher->labels.count) {
        const BnLabel *label = &searcher->labels.at[searcher->n_compared++];
        const BnNavPolygon *polygon = bn_navmesh_at(searcher->navmesh, label->polygon);
        BnRect bounds = searcher->navmesh->blocks[label->polygon.slot]
                            .mesh->index.levels[0][label->polygon.index];
        double most = searcher->nearest_distance + BN_SEARCH_TOLERANCE;
        if (!bn_rects_meet(bounds, bn_rect_grown((BnRect){bn_xy(goal), bn_xy(goal)}, most)))
            continue;
        BnVec2 at = bn_polygon_nearest(polygon->shape, bn_xy(goal));
        double distance =
            bn_length3(bn_sub3(bn_with_z(at, bn_field_at(polygon->height, at)), goal));
        if (distance > most) continue;
        double cost = label->surcharge + bn_funnel_cost(searcher->tree.at, label->funnel,
                                                        (BnMetric){polygon->cost, {0, 0}}, at);
        if (distance >= searcher->nearest_distance - BN_SEARCH_TOLERANCE &&
            cost >= searcher->nearest_cost)
            continue;
        searcher->nearest = searcher->n_compared - 1;
        searcher->nearest_at = at;
        searcher->nearest_distance = distance;
        searcher->nearest_cost = cost;
    }
}

BnSearchResult bn_search_result(BnSearcher *searcher, BnArena *scratch) {
    const BnNavmesh *navmesh = searcher->navmesh;
    BnSearchResult result = {.end = searcher->request.start};
    if (searcher->stage < 0) {
        BnLeg leg = {bn_navmesh_ref(navmesh, result.end.polygon), .exit = bn_xy(result.end.at)};
        BN_PUSH(scratch, result.corridor, leg);
        return result;
    }
    result.is_whole = !searcher->bridge && searcher->goal_cost < INFINITY;
    if (!result.is_whole) compare_labels(searcher);
    const BnLabel *labels = searcher->labels.at;
    int last = result.is_whole ? searcher->last : searcher->nearest;
    result.end = result.is_whole
                     ? searcher->request.goal
                     : bn_navmesh_location(navmesh, bn_navmesh_index(navmesh, labels[last].polygon),
                                           searcher->nearest_at);
    result.corridor =
        bn_trace_labels(labels, last, searcher->tree.at, bn_xy(result.end.at), scratch);
    return result;
}
