/* Hopcroft and Tarjan's biconnected components, with a stack in place of recursion. */
#include "route/search/dead_ends.h"

#include "base/work.h"
#include "route/search/corridor.h"

/* Polygon i has the neighbours from first[i] up to first[i + 1]. */
typedef struct Graph {
    int *first, *neighbours;
} Graph;

/* Counts an edge, or once `neighbours` is there, enters it. */
static inline void add_edge(Graph graph, int a, int b) {
    if (graph.neighbours) {
        graph.neighbours[--graph.first[a]] = b;
        graph.neighbours[--graph.first[b]] = a;
    } else {
        graph.first[a]++;
        graph.first[b]++;
    }
}

static inline void add_edges(Graph graph, const BnNavmesh *navmesh) {
    for (int polygon = 0; polygon < navmesh->counts.polygons; polygon++) {
        bn_spend_ticks(3);
        BnBlockRef ref = bn_navmesh_ref(navmesh, polygon);
        for (BnPortalEdges own = bn_navmesh_portals(navmesh, ref); own.at < own.end; own.at++)
            add_edge(graph, polygon, bn_navmesh_index(navmesh, own.at->to));
        for (BnOffMeshLinks own = bn_navmesh_links(navmesh, ref); own.at < own.end; own.at++)
            add_edge(graph, polygon, bn_navmesh_index(navmesh, own.at->to));
    }
}

static Graph graph_of(const BnNavmesh *navmesh, BnArena *scratch) {
    int count = navmesh->counts.polygons;
    Graph graph = {BN_NEW0(scratch, int, count + 1), NULL};
    add_edges(graph, navmesh);
    for (int i = 0; i < count; i++) graph.first[i + 1] += graph.first[i];
    graph.neighbours = BN_NEW(scratch, int, graph.first[count]);
    add_edges(graph, navmesh);
    return graph;
}

typedef struct Walker {
    Graph graph;
    int *order;   /* from 1; 0 until it is visited */
    int *visited; /* the polygons in that order */
    int *parents, *lows, *next;
    int count;
} Walker;

static void visit(Walker *walker, int polygon, int parent) {
    bn_spend_ticks(3);
    walker->visited[walker->count++] = polygon;
    walker->order[polygon] = walker->lows[polygon] = walker->count;
    walker->parents[polygon] = parent;
    walker->next[polygon] = walker->graph.first[polygon];
}

static void walk_from(Walker *walker, int root) {
    visit(walker, root, -1);
    for (int at = root; at >= 0;) {
        int low = walker->lows[at], next = walker->next[at], end = walker->graph.first[at + 1];
        for (int order; next < end && (order = walker->order[walker->graph.neighbours[next]]);
             next++)
            low = order < low ? order : low;
        walker->lows[at] = low;
        walker->next[at] = next;
        if (next < end) {
            visit(walker, walker->graph.neighbours[next], at);
            at = walker->graph.neighbours[next];
            continue;
        }
        at = walker->parents[at];
        if (at >= 0 && low < walker->lows[at]) walker->lows[at] = low;
    }
}

/* A route may leave a polygon and come back to it if other ground is cheaper. */
static bool is_cheapest_ground(const BnNavmesh *navmesh, int polygon) {
    const BnNavPolygon *own = bn_navmesh_polygon(navmesh, polygon);
    return own->cost <= navmesh->min_cost && bn_within2(bn_search_gradient(own), (BnVec2){0, 0}, 0);
}

/* The components on a head that cuts nothing off are merged into the head's own. */
BnCutTree bn_cut_tree_switched(BnCutTree tree, const BnNavmesh *navmesh, BnArena *arena) {
    if (!tree.visited) return tree;
    int count = navmesh->counts.polygons, *components = BN_NEW(arena, int, count);
    bool *is_bridge = BN_NEW(arena, bool, count);
    for (int i = 0; i < count; i++) {
        int polygon = tree.visited[i], parent = tree.heads[polygon];
        bool is_first = parent < 0 || (tree.lows[polygon] >= tree.order[parent] &&
                                       is_cheapest_ground(navmesh, parent));
        components[polygon] = is_first ? polygon : components[parent];
        is_bridge[components[polygon]] = is_first && parent >= 0;
    }
    tree.components = components;
    tree.is_bridge = is_bridge;
    return tree;
}

static BnCutTree one_component(int n_polygons, BnArena *arena) {
    static const int head = -1, order = 1;
    static const bool is_bridge = false;
    return (BnCutTree){BN_NEW0(arena, int, n_polygons), &head, &order, &is_bridge, NULL, NULL};
}

BnCutTree bn_cut_tree_new(const BnNavmesh *navmesh, BnArena *arena, BnArena *scratch) {
    int count = navmesh->counts.polygons;
    if (navmesh->counts.portals + navmesh->counts.links > BN_CUT_TREE_MAX_EDGES)
        return one_component(count, arena);
    Walker walker = {graph_of(navmesh, scratch),
                     BN_NEW0(arena, int, count),
                     BN_NEW(arena, int, count),
                     BN_NEW(arena, int, count),
                     BN_NEW(arena, int, count),
                     BN_NEW(scratch, int, count),
                     0};
    for (int i = 0; i < count; i++)
        if (!walker.order[i]) walk_from(&walker, i);
    BnCutTree tree = {
        .heads = walker.parents, walker.order, .visited = walker.visited, walker.lows};
    return bn_cut_tree_switched(tree, navmesh, arena);
}

void bn_passable_reserve(BnPassable *passable, const BnNavmesh *navmesh, BnArena *arena) {
    if (navmesh->counts.polygons <= passable->capacity) return;
    int capacity = bn_search_capacity(navmesh->counts.polygons);
    passable->marks = BN_NEW0(arena, uint64_t, capacity);
    passable->capacity = capacity;
}

void bn_passable_everywhere(BnPassable *passable, BnCutTree tree) {
    passable->tree = tree;
    passable->least_mark = 0;
    passable->bridges.count = 0;
    passable->phase = BN_PRUNING_DONE;
}

void bn_passable_begin(BnPassable *passable, BnCutTree tree, int start, int goal) {
    int component = tree.components[start], head = tree.heads[component];
    passable->tree = tree;
    passable->least_mark = ++passable->search;
    passable->has_choice = false;
    passable->bridges.count = passable->up.count = passable->down.count = passable->next = 0;
    passable->phase = BN_PRUNING_MARKS;
    passable->start = passable->top = passable->a = start;
    passable->goal = goal;
    /* Even between two points of one polygon, a route may go round by cheaper ground. */
    if (start == goal) passable->marks[component] = passable->search;
    passable->b = start == goal && head >= 0 ? head : goal;
}

/* Marks the components on the way from `a` to `b`, unless they are in different trees. */
static bool mark_way(BnPassable *passable, int64_t *steps) {
    const BnCutTree *tree = &passable->tree;
    int a = passable->a, b = passable->b;
    int64_t left = *steps;
    for (; a != b && a >= 0 && b >= 0 && left > 0; left--) {
        int first = tree->components[a], second = tree->components[b];
        bool is_a_lower = tree->order[first] > tree->order[second];
        passable->marks[is_a_lower ? first : second] = passable->search;
        if (first == second && tree->heads[first] < 0)
            b = a;
        else if (is_a_lower)
            a = tree->heads[first];
        else
            b = tree->heads[second];
        if (a >= 0) passable->top = a;
    }
    passable->a = a;
    passable->b = b;
    *steps = left;
    return left > 0;
}

/* A teleport within a dead end can be a short cut, so the ways to its ends are marked too. */
static void mark_ways(BnPassable *passable, const BnNavmesh *navmesh, int64_t *steps) {
    for (; mark_way(passable, steps); passable->next++, --*steps) {
        if (passable->next == 2 * navmesh->teleports.count) {
            passable->a = passable->start;
            passable->b = passable->goal;
            passable->next = 0;
            passable->phase = BN_PRUNING_CROSSINGS;
            return;
        }
        const BnOffMeshLink *link = navmesh->teleports.at[passable->next / 2];
        passable->a = passable->top;
        passable->b = bn_navmesh_index(navmesh, passable->next % 2 ? link->to : link->from);
    }
}

/* The one way from a polygon to another, or NULL if there are several or a route may bend on it. */
static const BnPortalEdge *only_portal(const BnNavmesh *navmesh, BnBlockRef from, BnBlockRef to) {
    const BnPortalEdge *found = NULL;
    for (BnOffMeshLinks own = bn_navmesh_links(navmesh, from); own.at < own.end; own.at++)
        if (bn_refs_equal(own.at->to, to)) return NULL;
    for (BnPortalEdges own = bn_navmesh_portals(navmesh, from); own.at < own.end; own.at++) {
        if (!bn_refs_equal(own.at->to, to)) continue;
        if (found) return NULL;
        found = own.at;
    }
    const BnNavPolygon *beyond = bn_navmesh_at(navmesh, to);
    return bn_bends_between(bn_navmesh_at(navmesh, from), beyond) || beyond->water == BN_SWIM
               ? NULL
               : found;
}

static void list_crossings(BnPassable *passable, int64_t *steps, BnArena *arena) {
    const BnCutTree *tree = &passable->tree;
    int a = passable->a, b = passable->b;
    for (; a != b && *steps > 0; --*steps) {
        int first = tree->components[a], second = tree->components[b];
        if (first == second) {
            BN_PUSH(arena, passable->up, (BnComponentCrossing){-1, b});
            a = b;
        } else if (tree->order[first] > tree->order[second]) {
            BN_PUSH(arena, passable->up,
                    (BnComponentCrossing){tree->is_bridge[first] ? a : -1, tree->heads[first]});
            a = tree->heads[first];
        } else {
            BN_PUSH(arena, passable->down,
                    (BnComponentCrossing){tree->is_bridge[second] ? tree->heads[second] : -1, b});
            b = tree->heads[second];
        }
    }
    passable->a = a;
    passable->b = b;
    if (a == b) passable->phase = BN_PRUNING_BRIDGES;
}

static void find_bridges(BnPassable *passable, const BnNavmesh *navmesh, int64_t *steps,
                         BnArena *arena) {
    int count = passable->up.count + passable->down.count;
    for (; passable->next<count && * steps> 0; --*steps) {
        int i = passable->next++;
        BnComponentCrossing own =
            i < passable->up.count ? passable->up.at[i] : passable->down.at[count - 1 - i];
        passable->has_choice |= own.from < 0;
        if (own.from < 0 || !passable->has_choice) continue;
        BnBridge bridge = {bn_navmesh_ref(navmesh, own.from), NULL};
        bridge.portal = only_portal(navmesh, bridge.from, bn_navmesh_ref(navmesh, own.to));
        if (bridge.portal) BN_PUSH(arena, passable->bridges, bridge);
        passable->has_choice = !bridge.portal;
    }
    if (passable->next == count) passable->phase = BN_PRUNING_DONE;
}

bool bn_passable_advance(BnPassable *passable, const BnNavmesh *navmesh, int64_t *steps,
                         BnArena *arena) {
    if (passable->phase == BN_PRUNING_MARKS) mark_ways(passable, navmesh, steps);
    if (passable->phase == BN_PRUNING_CROSSINGS) list_crossings(passable, steps, arena);
    if (passable->phase == BN_PRUNING_BRIDGES) find_bridges(passable, navmesh, steps, arena);
    return passable->phase == BN_PRUNING_DONE;
}
