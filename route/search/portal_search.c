/* A* whose states are portal edges and off-mesh links. Each portal edge is crossed at the point
 * that is best for a straight way on to the goal, and the funnel algorithm then straightens the
 * result. */
#include "route/search/portal_search.h"

#include "base/heap.h"
#include "route/search/funnel.h"

enum { START = -1 };

/* States number the portal edges first, and then the links. */
typedef struct State {
    BnLeg leg; /* that led to it */
    double cost;
    int parent;
    bool is_reached, is_closed;
} State;

typedef struct Search {
    const BnNavmesh *navmesh;
    BnVec2 goal;
    State *states;
    BnHeap queue;
    BnArena *scratch;
} Search;

/* The point of a segment that makes the way between two points shortest, by reflection. */
static BnVec2 best_crossing(BnSegment portal, BnVec2 from, BnVec2 to) {
    BnVec2 along = bn_sub2(portal.b, portal.a);
    double near = fabs(bn_cross2(along, bn_sub2(from, portal.a))),
           far = fabs(bn_cross2(along, bn_sub2(to, portal.a)));
    return bn_segment_nearest(portal, near > 0 ? bn_mix2(from, to, near / (near + far)) : from);
}

static BnVec2 entry_of(const Search *search, const BnLeg *leg) {
    return leg->link >= 0 ? bn_xy(search->navmesh->links.at[leg->link].link.to) : leg->exit;
}

static void relax(Search *search, int index, int parent, BnLeg leg, double cost) {
    State *state = &search->states[index];
    if (state->is_closed || (state->is_reached && state->cost <= cost)) return;
    *state = (State){leg, cost, parent, true, false};
    double estimate =
        search->navmesh->min_cost * bn_distance2(entry_of(search, &leg), search->goal);
    bn_heap_push(&search->queue, cost + estimate, index, search->scratch);
}

static void expand(Search *search, int parent, int polygon, BnVec2 at, double cost) {
    const BnNavmesh *navmesh = search->navmesh;
    const BnAdjacency *adjacency = &navmesh->adjacency;
    const BnNavPolygon *own = bn_navmesh_polygon(navmesh, polygon);
    for (int i = adjacency->first_portal[polygon]; i < adjacency->first_portal[polygon + 1]; i++) {
        BnVec2 exit = best_crossing(adjacency->portals.at[i].segment, at, search->goal);
        relax(search, i, parent, (BnLeg){polygon, i, -1, false, exit},
              cost + bn_search_cost(own, at, exit));
    }
    for (int i = navmesh->first_link[polygon]; i < navmesh->first_link[polygon + 1]; i++) {
        const BnOffMeshLink *link = &navmesh->links.at[i];
        BnVec2 exit = bn_xy(link->link.from);
        relax(search, adjacency->portals.count + i, parent, (BnLeg){polygon, -1, i, false, exit},
              cost + bn_search_cost(own, at, exit) + link->cost);
    }
}

static BnCorridor trace_back(const Search *search, int last, BnLocation goal) {
    int count = 1;
    for (int i = last; i != START; i = search->states[i].parent) count++;
    BnCorridor corridor = {BN_NEW(search->scratch, BnLeg, count), count, count};
    corridor.at[--count] = (BnLeg){goal.polygon, -1, -1, false, search->goal};
    for (int i = last; i != START; i = search->states[i].parent)
        corridor.at[--count] = search->states[i].leg;
    return corridor;
}

BnCorridor bn_search_portals(const BnNavmesh *navmesh, BnLocation start, BnLocation goal,
                             BnArena *scratch) {
    int n_states = navmesh->adjacency.portals.count + navmesh->links.count;
    Search search = {navmesh, bn_xy(goal.at), BN_NEW0(scratch, State, n_states),
                     .scratch = scratch};
    int last = START, polygon = start.polygon;
    if (polygon != goal.polygon) expand(&search, START, polygon, bn_xy(start.at), 0);
    while (polygon != goal.polygon) {
        if (!search.queue.count) return (BnCorridor){0};
        last = bn_heap_pop(&search.queue).item;
        State *state = &search.states[last];
        if (state->is_closed) continue;
        state->is_closed = true;
        polygon = state->leg.link >= 0 ? navmesh->links.at[state->leg.link].to
                                       : navmesh->adjacency.portals.at[last].to;
        expand(&search, last, polygon, entry_of(&search, &state->leg), state->cost);
    }
    BnCorridor corridor = trace_back(&search, last, goal);
    bn_straighten_whole_corridor(navmesh, bn_xy(start.at), &corridor, scratch);
    return corridor;
}
