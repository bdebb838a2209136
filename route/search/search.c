/* Multi-label A* over the portal edges, with the funnel algorithm run along every branch, so that
 * costs are those of taut lines. A label is dropped where another gets to all of its portal edge as
 * cheaply. Where cost or slope changes, each of some samples along the portal edge starts a funnel
 * of its own. The search goes in stages, from one bridge to the next. */
#include "route/search/searcher_private.h"

static const BnAccuracy EXACT = {
    .slack = 0.001, .bridge_slack = 0.004, .weight = 1, .coarseness = 1};
static const BnAccuracy QUICK = {
    .is_quick = true, .slack = 0.005, .bridge_slack = 0.12, .weight = 1.06, .coarseness = 2};

/* u between the samples where cost changes. A longer route can bear a larger error. */
static double spacing_for(double length) {
    return length < 256 ? bn_max(length / 32, 2) : bn_clamp(length / 128, 8, 32);
}

BnSearcher *bn_searcher_new(const BnNavmesh *navmesh, BnCutTree tree, BnArena *arena) {
    BnSearcher *searcher = BN_NEW(arena, BnSearcher, 1);
    *searcher = (BnSearcher){.navmesh = navmesh,
                             .accuracy = navmesh->agent->profile.quick_routes ? QUICK : EXACT,
                             .passable = bn_passable_new(navmesh, tree, arena),
                             .portals = BN_NEW0(arena, BnPortalState, navmesh->counts.portals),
                             .links = BN_NEW0(arena, int, navmesh->counts.links),
                             .arena = arena};
    searcher->rate = navmesh->min_cost * searcher->accuracy.weight;
    return searcher;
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

/* Aims at one bridge, or at the goal if that is past the last. */
static void begin_stage(BnSearcher *searcher, int stage, BnLocation goal) {
    const BnNavmesh *navmesh = searcher->navmesh;
    searcher->bridge = NULL;
    if (stage == searcher->bridges.count) {
        aim_at(searcher, bn_navmesh_ref(navmesh, goal.polygon), bn_xy(goal.at));
        return;
    }
    BnBridge bridge = searcher->bridges.at[stage];
    aim_at(searcher, (BnBlockRef){-1, -1}, bn_segment_at(bridge.portal->segment, 0.5));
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
    double length = 0;

    for (int i = 0; i < searcher->bridges.count; i++) {
        BnVec2 next = bn_segment_nearest(searcher->bridges.at[i].portal->segment, at);
        length += bn_distance2(at, next);
        at = next;
    }
    return length + bn_distance2(at, goal);
}

static void begin(BnSearcher *searcher, BnLocation start, BnLocation goal, BnArena *scratch) {
    const BnNavmesh *navmesh = searcher->navmesh;
    for (int i = 0; i < searcher->touched.count; i++) *searcher->touched.at[i] = 0;
    searcher->touched.count = searcher->best.count = searcher->n_nodes = 0;
    searcher->labels.count = searcher->tree.count = 0;
    bn_passable_between(&searcher->passable, navmesh, start.polygon, goal.polygon);
    bn_find_bridges(&searcher->passable.tree, navmesh, start.polygon, goal.polygon,
                    &searcher->bridges, searcher->arena, scratch);
    double length = length_by_bridges(searcher, bn_xy(start.at), bn_xy(goal.at));
    searcher->least_cost = navmesh->teleports.count ? 0 : navmesh->min_cost * length;
    searcher->cost_spacing = spacing_for(length) * searcher->accuracy.coarseness;
    begin_stage(searcher, 0, goal);
    bn_add_start(searcher, start);
}

static BnLocation nearest_to(const BnSearcher *searcher, BnVec2 goal) {
    const BnLabel *best = searcher->labels.at;
    const BnTreeVertex *tree = searcher->tree.at;
    for (const BnLabel *label = best; label < searcher->labels.at + searcher->labels.count; label++)
        if (bn_distance2(tree[label->funnel.ends[0]].at, goal) <
            bn_distance2(tree[best->funnel.ends[0]].at, goal))
            best = label;
    return bn_navmesh_location(searcher->navmesh,
                               bn_navmesh_index(searcher->navmesh, best->polygon),
                               tree[best->funnel.ends[0]].at);
}

BnSearchResult bn_search(BnSearcher *searcher, BnLocation start, BnLocation goal, int max_nodes,
                         BnArena *scratch) {
    begin(searcher, start, goal, scratch);
    for (int stage = 0; stage <= searcher->bridges.count; stage++) {
        if (stage) begin_stage(searcher, stage, goal);
        if (stage) cross_bridge(searcher, searcher->bridges.at[stage - 1]);
        if (!bn_expand_all(searcher, max_nodes))
            return (BnSearchResult){.gave_up = true,
                                    .nearest = nearest_to(searcher, bn_xy(goal.at))};
    }
    if (searcher->goal_cost == INFINITY) return (BnSearchResult){0};
    return (BnSearchResult){.corridor =
                                bn_trace_labels(searcher->labels.at, searcher->last,
                                                searcher->tree.at, searcher->goal, scratch)};
}
