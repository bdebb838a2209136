/* Hopcroft and Tarjan's biconnected components, with a stack in place of recursion. */
#include "route/search/dead_ends.h"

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

BnPassable bn_passable_new(const BnNavmesh *navmesh, BnCutTree tree, BnArena *arena) {
    return (BnPassable){tree, BN_NEW0(arena, unsigned, navmesh->counts.polygons), 0, -1};
}

/* Marks the components on the way from `top` to a polygon, unless they are in different trees. */
static void add_polygon(BnPassable *passable, int polygon) {
    const BnCutTree *tree = &passable->tree;
    int a = passable->top, b = polygon;
    while (a != b && a >= 0 && b >= 0) {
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
}

void bn_passable_between(BnPassable *passable, const BnNavmesh *navmesh, int start, int goal) {
    if (!++passable->search) {
        memset(passable->marks, 0, (size_t)navmesh->counts.polygons * sizeof *passable->marks);
        passable->search++;
    }
    passable->top = start;
    int component = passable->tree.components[start], head = passable->tree.heads[component];
    /* Even between two points of one polygon, a route may go round by cheaper ground. */
    if (start == goal) passable->marks[component] = passable->search;
    add_polygon(passable, start == goal && head >= 0 ? head : goal);
    /* A teleport within a dead end can be a short cut. */
    for (int i = 0; i < navmesh->teleports.count; i++) {
        add_polygon(passable, bn_navmesh_index(navmesh, navmesh->teleports.at[i]->from));
        add_polygon(passable, bn_navmesh_index(navmesh, navmesh->teleports.at[i]->to));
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

/* How a route crosses one component: `from` is -1 unless that is a bridge. */
typedef struct Crossing {
    int from, to;
} Crossing;

typedef BN_LIST(Crossing) Crossings;

static Crossings list_crossings(const BnCutTree *tree, int start, int goal, BnArena *scratch) {
    Crossings up = {0}, down = {0};
    BN_RESERVE(scratch, up, 64);
    BN_RESERVE(scratch, down, 64);
    for (int a = start, b = goal; a != b;) {
        int first = tree->components[a], second = tree->components[b];
        if (first == second) {
            BN_PUSH(scratch, up, (Crossing){-1, b});
            a = b;
        } else if (tree->order[first] > tree->order[second]) {
            BN_PUSH(scratch, up, (Crossing){tree->is_bridge[first] ? a : -1, tree->heads[first]});
            a = tree->heads[first];
        } else {
            BN_PUSH(scratch, down,
                    (Crossing){tree->is_bridge[second] ? tree->heads[second] : -1, b});
            b = tree->heads[second];
        }
    }
    while (down.count) BN_PUSH(scratch, up, down.at[--down.count]);
    return up;
}

void bn_find_bridges(const BnCutTree *tree, const BnNavmesh *navmesh, int start, int goal,
                     BnBridges *bridges, BnArena *arena, BnArena *scratch) {
    Crossings crossings = list_crossings(tree, start, goal, scratch);
    bool has_choice = false;
    bridges->count = 0;
    for (const Crossing *own = crossings.at; own < crossings.at + crossings.count; own++) {
        has_choice |= own->from < 0;
        if (own->from < 0 || !has_choice) continue;
        BnBridge bridge = {bn_navmesh_ref(navmesh, own->from), NULL};
        bridge.portal = only_portal(navmesh, bridge.from, bn_navmesh_ref(navmesh, own->to));
        if (bridge.portal) BN_PUSH(arena, *bridges, bridge);
        has_choice = !bridge.portal;
    }
}
