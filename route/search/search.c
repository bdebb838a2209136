/* A* over windows, as in Cui, Harabor and Grastien's Polyanya. A window is projected across its
 * polygon on to the portal edges beyond, and what a reflex vertex hides gets that vertex as its
 * root. Where cost or slope changes, samples along the portal edge become roots. It prepares
 * nothing and keeps nothing, so a change to the navmesh costs it nothing. */
#include "route/search/search.h"

#include "base/heap.h"
#include "route/search/window.h"

/* u between the samples along a portal edge: where cost changes, and where only slope does. */
#define COST_SPACING 8.0
#define SLOPE_SPACING 16.0

enum { MAX_SAMPLES = 64, MAX_RIVALS = 8, MAX_FAN = 24 };

typedef BN_LIST(int *) Touched;

struct BnSearcher {
    const BnNavmesh *navmesh;
    BN_LIST(BnWindow) windows;
    BnHeap queue;
    int *latest; /* for each polygon: the window last expanded there, plus 1 */
    /* The least costs of the roots that have been reached. Each portal edge has records for its two
     * ends and for its samples, and each link one. These three give the first, plus 1. */
    BN_LIST(double) records;
    int *end_records, *sample_records, *link_records;
    Touched touched; /* the entries of the four arrays above that are not 0 */
    BnArena *arena;

    BnVec2 goal;
    BnBlockRef goal_polygon;
    double teleport_bound; /* the least cost from any teleport's entry to the goal */
    double goal_cost;
    int last;        /* the window that leads to the goal at that cost */
    bool is_lenient; /* every end of a window counts as a reflex vertex */
#ifdef DEBUG_MESH
#endif
};

/* The window that is being expanded, and its polygon. */
typedef struct Expansion {
    BnSearcher *searcher;
    BnWindow window;
    int index;
    const BnNavPolygon *polygon;
    BnMetric metric;
    BnBlockRef behind;      /* the polygon that it need not go back to */
    double corner_costs[2]; /* at its ends; 0 until asked for, and INFINITY for no root */
} Expansion;

BnSearcher *bn_searcher_new(const BnNavmesh *navmesh, BnArena *arena) {
    BnSearcher *searcher = BN_NEW(arena, BnSearcher, 1);
    *searcher = (BnSearcher){.navmesh = navmesh,
                             .latest = BN_NEW0(arena, int, navmesh->counts.polygons),
                             .end_records = BN_NEW0(arena, int, navmesh->counts.portals),
                             .sample_records = BN_NEW0(arena, int, navmesh->counts.portals),
                             .link_records = BN_NEW0(arena, int, navmesh->counts.links),
                             .arena = arena};
    return searcher;
}

static BnMetric metric_of(const BnNavPolygon *polygon) {
    return (BnMetric){polygon->cost, bn_search_gradient(polygon)};
}

static int portal_index(const BnNavmesh *navmesh, int slot, const BnPortalEdge *portal) {
    return navmesh->blocks[slot].first.portals + (int)(portal - navmesh->blocks[slot].portals);
}

/* The index of the first of `count` records, which are made on first use. */
static int records_at(BnSearcher *searcher, int *first, int count) {
    if (*first) return *first - 1;
    BN_PUSH(searcher->arena, searcher->touched, first);
    *first = searcher->records.count + 1;
    for (int i = 0; i < count; i++) BN_PUSH(searcher->arena, searcher->records, INFINITY);
    return *first - 1;
}

static bool beats_record(BnSearcher *searcher, int record, double cost) {
    if (cost >= searcher->records.at[record] - BN_TOL_CUT) return false;
    searcher->records.at[record] = cost;
    return true;
}

static double estimate_from(const BnSearcher *searcher, BnVec2 at) {
    return bn_min(searcher->navmesh->min_cost * bn_distance2(at, searcher->goal),
                  searcher->teleport_bound);
}

/* A lower bound on the cost of any route through a window, by reflecting the goal in it. */
static double bound_of(const BnSearcher *searcher, const BnWindow *window, double cost) {
    if (window->is_point) return window->cost + estimate_from(searcher, window->root);
    BnVec2 along = bn_sub2(window->ends[1], window->ends[0]),
           root = bn_sub2(window->root, window->ends[0]),
           goal = bn_sub2(searcher->goal, window->ends[0]);
    double near = fabs(bn_cross2(along, root)), far = fabs(bn_cross2(along, goal));
    double top = bn_dot2(along, root) * far + bn_dot2(along, goal) * near,
           bottom = (near + far) * bn_dot2(along, along);
    BnVec2 at = bn_scale2(along, top <= 0 ? 0 : (top >= bottom ? 1 : top / bottom));
    double least = searcher->navmesh->min_cost;
    double bound = least * (bn_distance2(root, at) + bn_distance2(at, goal));
    if (cost == least && bound <= searcher->teleport_bound) return window->cost + bound;
    double distance = bn_distance2(root, bn_segment_nearest((BnSegment){{0, 0}, along}, root));
    return window->cost +
           bn_min(bound + (cost - least) * distance, cost * distance + searcher->teleport_bound);
}

static void push(BnSearcher *searcher, const BnWindow *window, double cost) {
    double bound = bound_of(searcher, window, cost);
    if (bound >= searcher->goal_cost) return;
    bn_heap_push(&searcher->queue, bound, searcher->windows.count, searcher->arena);
    BN_PUSH(searcher->arena, searcher->windows, *window);
}

static BnWindow point_window(BnVec2 at, double cost, BnBlockRef polygon, int parent) {
    return (BnWindow){.root = at,
                      .cost = cost,
                      .ends = {at, at},
                      .polygon = polygon,
                      .parent = parent,
                      .is_point = true};
}

/* A part of a portal edge that leads out of the expanded polygon, and the root that sees it. */
typedef struct View {
    const BnPortalEdge *portal;
    BnRange part;
    BnVec2 root;
    double cost;
    bool has_new_root;
} View;

static void push_sample(const Expansion *expansion, const View *view, int first, int index,
                        int n_parts) {
    BnSearcher *searcher = expansion->searcher;
    BnVec2 at = bn_segment_at(view->portal->segment, (double)index / n_parts);
    double cost = view->cost + bn_metric_cost(expansion->metric, view->root, at);
    if (!beats_record(searcher, first + index, cost)) return;
    BnWindow window = point_window(at, cost, view->portal->to, expansion->index);
    window.portal = view->portal;
    window.record = first + index + 1;
    window.bends = window.has_new_root = true;
    push(searcher, &window, 0);
}

static void push_samples(const Expansion *expansion, const View *view, double spacing) {
    BnSearcher *searcher = expansion->searcher;
    double length = bn_segment_length(view->portal->segment), slack = BN_SEARCH_TOLERANCE / length;
    int n_parts = (int)bn_min(ceil(length / spacing), MAX_SAMPLES - 1);
    int index = portal_index(searcher->navmesh, expansion->window.polygon.slot, view->portal);
    int first = records_at(searcher, &searcher->sample_records[index], n_parts + 1);
    int last = (int)bn_min((view->part.high + slack) * n_parts, n_parts);
    for (int i = (int)ceil(bn_max(view->part.low - slack, 0) * n_parts); i <= last; i++)
        push_sample(expansion, view, first, i, n_parts);
}

static void push_view(const Expansion *expansion, const View *view, const BnNavPolygon *beyond) {
    BnSegment whole = view->portal->segment;
    BnVec2 along = bn_sub2(whole.b, whole.a);
    double height = bn_cross2(along, bn_sub2(view->root, whole.a));
    bool is_edge_on =
        height * height <= BN_SEARCH_TOLERANCE * BN_SEARCH_TOLERANCE * bn_dot2(along, along);
    /* One that is seen from behind is where a swimmer doubles back over a slab. */
    if (bn_bends_between(expansion->polygon, beyond) || (height < 0 && !is_edge_on)) {
        push_samples(expansion, view,
                     expansion->polygon->cost == beyond->cost ? SLOPE_SPACING : COST_SPACING);
        return;
    }
    BnWindow window = {
        .root = view->root,
        .cost = view->cost,
        .ends = {view->part.low > 0 ? bn_segment_at(whole, view->part.low) : whole.a,
                 view->part.high < 1 ? bn_segment_at(whole, view->part.high) : whole.b},
        .portal = view->portal,
        .polygon = view->portal->to,
        .parent = expansion->index,
        .is_point = is_edge_on,
        .has_new_root = view->has_new_root,
        .reaches = {view->part.low <= 0, view->part.high >= 1}};
    if (is_edge_on) {
        BnVec2 at = bn_segment_nearest((BnSegment){window.ends[0], window.ends[1]}, view->root);
        if (!bn_within2(at, view->root, BN_SEARCH_TOLERANCE)) {
            window.cost += bn_metric_cost(expansion->metric, view->root, at);
            window.root = at;
        }
        window.ends[0] = window.ends[1] = window.root;
    }
    push(expansion->searcher, &window, expansion->metric.cost);
}

static BnVec2 end_of(const BnPortalEdge *portal, int end) {
    return end ? portal->segment.b : portal->segment.a;
}

/* Whether open polygons of one cost and slope lie all round an end of the window. A route has no
 * cause to turn there. */
static bool is_surrounded(const Expansion *expansion, int end) {
    const BnNavmesh *navmesh = expansion->searcher->navmesh;
    BnVec2 at = expansion->window.ends[end];
    BnBlockRef polygon = expansion->window.polygon;
    if (expansion->polygon->water == BN_SWIM || bn_portal_edge_has_crack(expansion->window.portal))
        return false;
    for (int i = 0; i < MAX_FAN; i++) {
        BnPortalEdges portals = bn_navmesh_portals(navmesh, polygon);
        while (portals.at < portals.end &&
               !bn_within2(end_of(portals.at, end), at, BN_SEARCH_TOLERANCE))
            portals.at++;
        if (portals.at == portals.end || bn_portal_edge_has_crack(portals.at)) return false;
        polygon = portals.at->to;
        if (bn_refs_equal(polygon, expansion->window.polygon)) return true;
        const BnNavPolygon *next = bn_navmesh_at(navmesh, polygon);
        if (next->is_closed || bn_bends_between(expansion->polygon, next)) return false;
    }
    return false;
}

static double find_corner_cost(const Expansion *expansion, int end) {
    BnSearcher *searcher = expansion->searcher;
    const BnWindow *window = &expansion->window;
    double cost = window->cost + bn_metric_cost(expansion->metric, window->root, window->ends[end]);
    if (searcher->is_lenient) return cost;
    int slot = searcher->windows.at[window->parent].polygon.slot;
    int index = portal_index(searcher->navmesh, slot, window->portal);
    int record = records_at(searcher, &searcher->end_records[index], 2) + end;
    return beats_record(searcher, record, cost) && !is_surrounded(expansion, end) ? cost : INFINITY;
}

/* Passes on the part of a portal edge that an end of the window hides from the root. */
static void push_shadow(Expansion *expansion, View view, int end, const BnNavPolygon *beyond) {
    if (!expansion->window.reaches[end] && !expansion->searcher->is_lenient) return;
    if (expansion->corner_costs[end] == 0)
        expansion->corner_costs[end] = find_corner_cost(expansion, end);
    view.root = expansion->window.ends[end];
    view.cost = expansion->corner_costs[end];
    view.has_new_root = true;
    if (view.cost < INFINITY) push_view(expansion, &view, beyond);
}

/* The part of a portal edge that lies outside one of the window's rays. `inward` is the ray's unit
 * normal. An end that is nearly on the ray counts as on the same side as the other end. */
static BnRange part_outside(BnSegment portal, BnVec2 root, BnVec2 inward) {
    double a = bn_dot2(inward, bn_sub2(portal.a, root)),
           b = bn_dot2(inward, bn_sub2(portal.b, root));
    if (bn_min(a, b) >= -BN_TOL_SHARED) return BN_RANGE_EMPTY;
    if (bn_max(a, b) <= BN_TOL_SHARED) return (BnRange){0, 1};
    return a < 0 ? (BnRange){0, a / (a - b)} : (BnRange){a / (a - b), 1};
}

static bool is_dead_end(const BnSearcher *searcher, BnBlockRef from, BnBlockRef polygon) {
    BnPortalEdges portals = bn_navmesh_portals(searcher->navmesh, polygon);
    if (portals.end - portals.at != 1 || !bn_refs_equal(portals.at->to, from)) return false;
    BnOffMeshLinks links = bn_navmesh_links(searcher->navmesh, polygon);
    return links.at == links.end && !bn_refs_equal(polygon, searcher->goal_polygon);
}

static void follow_portals(Expansion *expansion) {
    const BnSearcher *searcher = expansion->searcher;
    const BnWindow *window = &expansion->window;
    BnVec2 inward[2] = {{0, 0}, {0, 0}};
    for (int end = 0; end < 2 && !window->is_point; end++)
        inward[end] =
            bn_scale2(bn_left2(bn_unit2(bn_sub2(window->ends[end], window->root))), end ? -1 : 1);
    BnPortalEdges portals = bn_navmesh_portals(searcher->navmesh, window->polygon);
    for (const BnPortalEdge *portal = portals.at; portal < portals.end; portal++) {
        if (bn_refs_equal(portal->to, expansion->behind)) continue;
        const BnNavPolygon *beyond = bn_navmesh_at(searcher->navmesh, portal->to);
        if (beyond->is_closed || (beyond->cost >= expansion->polygon->cost &&
                                  is_dead_end(searcher, window->polygon, portal->to)))
            continue;
        View seen = {portal, {0, 1}, window->root, window->cost, false};
        for (int end = 0; end < 2 && !window->is_point; end++) {
            BnRange hidden = part_outside(portal->segment, window->root, inward[end]);
            if (bn_range_is_empty(hidden)) continue;
            push_shadow(expansion, (View){.portal = portal, .part = hidden}, end, beyond);
            seen.part = bn_range_common(seen.part, hidden.low > 0 ? (BnRange){0, hidden.low}
                                                                  : (BnRange){hidden.high, 1});
        }
        if (!bn_range_is_empty(seen.part)) push_view(expansion, &seen, beyond);
    }
}

static void follow_links(const Expansion *expansion) {
    BnSearcher *searcher = expansion->searcher;
    const BnNavBlock *block = &searcher->navmesh->blocks[expansion->window.polygon.slot];
    BnOffMeshLinks links = bn_navmesh_links(searcher->navmesh, expansion->window.polygon);
    for (const BnOffMeshLink *link = links.at; link < links.end; link++) {
        if (!bn_link_is_open(searcher->navmesh, link)) continue;
        double cost =
            bn_cost_through(&expansion->window, expansion->metric, bn_xy(link->link.from)) +
            bn_link_cost(searcher->navmesh, link);
        int *first = &searcher->link_records[block->first.links + (link - block->links)];
        int record = records_at(searcher, first, 1);
        if (!beats_record(searcher, record, cost)) continue;
        BnWindow window = point_window(bn_xy(link->link.to), cost, link->to, expansion->index);
        window.link = link;
        window.record = record + 1;
        window.has_new_root = true;
        push(searcher, &window, 0);
    }
}

/* Lists a window in its polygon, unless one that was expanded there makes it needless. */
static bool enter_polygon(BnSearcher *searcher, int index, BnMetric metric) {
    BnWindow *windows = searcher->windows.at, *own = &windows[index];
    if (own->record && own->cost > searcher->records.at[own->record - 1]) return false;
    int *latest = &searcher->latest[bn_navmesh_index(searcher->navmesh, own->polygon)];
    for (int i = *latest, n = 0; i && n < MAX_RIVALS; i = windows[i - 1].previous, n++)
        if (bn_window_is_dominated(own, &windows[i - 1], metric)) return false;
    if (!*latest) BN_PUSH(searcher->arena, searcher->touched, latest);
    own->previous = *latest;
    *latest = index + 1;
    return true;
}

/* False if the window was needless. */
static bool expand(BnSearcher *searcher, int index) {
    const BnWindow *window = &searcher->windows.at[index];
    const BnNavPolygon *polygon = bn_navmesh_at(searcher->navmesh, window->polygon);
    BnMetric metric = metric_of(polygon);
    if (!enter_polygon(searcher, index, metric)) return false;
    if (bn_refs_equal(window->polygon, searcher->goal_polygon)) {
        double cost = bn_cost_through(window, metric, searcher->goal);
        if (cost < searcher->goal_cost) searcher->last = index;
        searcher->goal_cost = bn_min(searcher->goal_cost, cost);
    }
    /* A route may run along the edge of cheaper ground, and come back. */
    bool may_return = !window->portal || window->bends;
    Expansion expansion = {
        searcher, *window,
        index,    polygon,
        metric,   may_return ? (BnBlockRef){-1, -1} : searcher->windows.at[window->parent].polygon,
        {0, 0}};
    follow_portals(&expansion);
    follow_links(&expansion);
    return true;
}

static void begin(BnSearcher *searcher, BnLocation start, BnLocation goal) {
    const BnNavmesh *navmesh = searcher->navmesh;
    for (int i = 0; i < searcher->touched.count; i++) *searcher->touched.at[i] = 0;
    searcher->touched.count = searcher->records.count = 0;
    searcher->windows.count = searcher->queue.count = 0;
    searcher->goal = bn_xy(goal.at);
    searcher->goal_polygon = bn_navmesh_ref(navmesh, goal.polygon);
    searcher->goal_cost = searcher->teleport_bound = INFINITY;
    for (int i = 0; i < navmesh->teleports.count; i++)
        searcher->teleport_bound = bn_min(
            searcher->teleport_bound,
            navmesh->link_cost + estimate_from(searcher, bn_xy(navmesh->teleports.at[i]->link.to)));
    BnWindow first = point_window(bn_xy(start.at), 0, bn_navmesh_ref(navmesh, start.polygon), -1);
    push(searcher, &first, 0);
}

static BnLocation nearest_to_goal(const BnSearcher *searcher) {
    const BnWindow *best = searcher->windows.at;
    for (const BnWindow *window = best; window < searcher->windows.at + searcher->windows.count;
         window++)
        if (bn_distance2(window->ends[0], searcher->goal) <
            bn_distance2(best->ends[0], searcher->goal))
            best = window;
    return bn_navmesh_location(searcher->navmesh,
                               bn_navmesh_index(searcher->navmesh, best->polygon), best->ends[0]);
}

#ifdef DEBUG_MESH
long n_windows, n_expanded, n_lenient;
#endif

/* False if it gave up. */
static bool run(BnSearcher *searcher, int max_nodes) {
    for (int n_nodes = 0; searcher->queue.count && searcher->queue.at->key < searcher->goal_cost;) {
        int index = bn_heap_pop(&searcher->queue).item;
        bool is_expanded = expand(searcher, index);
#ifdef DEBUG_MESH
        n_windows++;
        n_expanded += is_expanded;
#endif
        if (is_expanded && searcher->windows.at[index].has_new_root && max_nodes &&
            n_nodes++ == max_nodes)
            return false;
    }
    return true;
}

BnSearchResult bn_search(BnSearcher *searcher, BnLocation start, BnLocation goal, int max_nodes,
                         BnArena *scratch) {
    /* A passage as thin as rounding may let no line of sight through, and then the search is made
     * again with windows that always cover their portal edges. */
    for (int attempt = 0; attempt < 2; attempt++) {
        searcher->is_lenient = attempt;
#ifdef DEBUG_MESH
        n_lenient += attempt;
#endif
        begin(searcher, start, goal);
        if (!run(searcher, max_nodes))
            return (BnSearchResult){.gave_up = true, .nearest = nearest_to_goal(searcher)};
        if (searcher->goal_cost < INFINITY)
            return (BnSearchResult){.corridor =
                                        bn_trace_windows(searcher->windows.at, searcher->last,
                                                         searcher->goal, scratch)};
    }
    return (BnSearchResult){0};
}
