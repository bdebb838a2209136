/* Computes visibility as triangular expansion does, but over convex polygons: a view cone spreads
 * from polygon to polygon, and narrows at each portal edge. It stops at portal edges with samples,
 * where a route may bend. */
#include "route/search/visibility.h"

#include <stdlib.h>

enum { ALL_NODES = -1 };

typedef struct ConeState {
    BnWedge wedge;
    int previous; /* the previous cone in the same polygon, plus 1 */
    bool at_root; /* its polygon touches the viewpoint */
} ConeState;

struct BnVisScanner {
    const BnVisNodes *nodes;
    const BnVisNode *from;
    BnVec2 root;
    int *latest; /* for each polygon: its latest cone, plus 1 */
    bool *seen;  /* for each node */
    BN_LIST(ConeState) states;
    BN_LIST(BnViewCone) cones;
    BN_LIST(int) polygons;
    BN_LIST(BnVisEdge) edges;
    BN_LIST(BnVisEdgePath) paths;
    BnNeighbours neighbours;
    BnArena *arena;
};

BnVisScanner *bn_scanner_new(const BnVisNodes *nodes, BnArena *arena) {
    BnVisScanner *scanner = BN_NEW(arena, BnVisScanner, 1);
    *scanner = (BnVisScanner){.nodes = nodes,
                              .latest = BN_NEW0(arena, int, nodes->navmesh->polygons.count),
                              .seen = BN_NEW0(arena, bool, nodes->count),
                              .arena = arena};
    return scanner;
}

static BnVec2 root_of(const BnNavmesh *navmesh, const BnVisNode *node) {
    return node->side ? node->exit : bn_just_inside(navmesh, node->polygon, node->exit);
}

/* Whether a point lies left of a ray from the origin, or within BN_VIS_TOLERANCE of it. */
static bool is_left_of(BnVec2 direction, BnVec2 point) {
    double cross = bn_cross2(direction, point);
    return cross >= 0 ||
           cross * cross <= BN_VIS_TOLERANCE * BN_VIS_TOLERANCE * bn_dot2(direction, direction);
}

static bool contains_point(BnWedge wedge, BnVec2 point) {
    return is_left_of(wedge.right, point) && is_left_of(bn_scale2(wedge.left, -1), point);
}

static bool contains_direction(BnWedge wedge, BnVec2 direction) {
    return (int)(bn_cross2(wedge.right, direction) >= 0) &
           (int)(bn_cross2(direction, wedge.left) >= 0);
}

/* Intersects a wedge with an opening. False if nothing is left. */
static bool narrow(BnWedge *wedge, BnWedge opening) {
    if (bn_wedge_is_whole(*wedge)) {
        *wedge = opening;
        return true;
    }
    if (contains_direction(*wedge, opening.right))
        wedge->right = opening.right;
    else if (!contains_direction(opening, wedge->right))
        return false;
    if (bn_cross2(opening.left, wedge->left) > 0) wedge->left = opening.left;
    return bn_cross2(wedge->right, wedge->left) >
           BN_TOL_ROUNDING * bn_dot2(wedge->right, wedge->left);
}

/* Whether an earlier cone in this polygon contains the wedge. A swimmer's views over and under a
 * slab meet again, and would double the cones at each slab. */
static bool is_covered(const BnVisScanner *scanner, int polygon, BnWedge wedge) {
    for (int i = scanner->latest[polygon]; i; i = scanner->states.at[i - 1].previous) {
        const ConeState *previous = &scanner->states.at[i - 1];
        if (previous->at_root) return true;
        if (contains_direction(previous->wedge, wedge.right) &&
            contains_direction(previous->wedge, wedge.left) && !bn_wedge_is_whole(wedge))
            return true;
    }
    return false;
}

static void add_cone(BnVisScanner *scanner, int polygon, BnViewCone cone, BnWedge wedge,
                     bool at_root) {
    if (is_covered(scanner, polygon, wedge)) return;
    BN_PUSH(scanner->arena, scanner->states, (ConeState){wedge, scanner->latest[polygon], at_root});
    BN_PUSH(scanner->arena, scanner->cones, cone);
    BN_PUSH(scanner->arena, scanner->polygons, polygon);
    scanner->latest[polygon] = scanner->states.count;
}

static bool touches(BnSegment portal, BnVec2 root) {
    return bn_within2(bn_segment_nearest(portal, root), root, BN_VIS_TOLERANCE);
}

static void add_root_cones(BnVisScanner *scanner) {
    const BnNavmesh *navmesh = scanner->nodes->navmesh;
    add_cone(scanner, scanner->from->polygon, (BnViewCone){-1, -1}, scanner->from->onward, true);
    for (int cone = 0; cone < scanner->polygons.count; cone++) {
        const int *first = &navmesh->adjacency.first_portal[scanner->polygons.at[cone]];
        for (int i = first[0]; i < first[1]; i++)
            if (!navmesh->n_samples[i] &&
                touches(navmesh->adjacency.portals.at[i].segment, scanner->root))
                add_cone(scanner, navmesh->adjacency.portals.at[i].to, (BnViewCone){i, cone},
                         scanner->from->onward, true);
    }
}

static void expand_through_portals(BnVisScanner *scanner, int cone) {
    const BnNavmesh *navmesh = scanner->nodes->navmesh;
    const BnWedge whole = scanner->states.at[cone].wedge;
    const BnVec2 root = scanner->root;
    const int *first = &navmesh->adjacency.first_portal[scanner->polygons.at[cone]];
    for (int i = first[0], end = first[1]; i < end; i++) {
        const BnPortalEdge *portal = &navmesh->adjacency.portals.at[i];
        BnWedge opening = {bn_sub2(portal->segment.a, root), bn_sub2(portal->segment.b, root)};
        BnWedge wedge = whole;
        if (bn_cross2(opening.right, opening.left) > 0 && narrow(&wedge, opening) &&
            !navmesh->n_samples[i])
            add_cone(scanner, portal->to, (BnViewCone){i, cone}, wedge, false);
    }
}

static bool is_tangent(const BnApproach *approach, BnVec2 direction) {
    double cross = bn_cross2(direction, approach->tangent);
    return cross <= BN_VIS_TOLERANCE ||
           cross * cross <= BN_TANGENT_SLACK * BN_TANGENT_SLACK * bn_dot2(direction, direction);
}

static inline void add_visible_nodes(BnVisScanner *scanner, int cone, int wanted) {
    const BnVisNodes *nodes = scanner->nodes;
    const BnVisNode *from = scanner->from;
    const BnWedge wedge = scanner->states.at[cone].wedge;
    int polygon = scanner->polygons.at[cone];
    for (int i = nodes->first_approach[polygon]; i < nodes->first_approach[polygon + 1]; i++) {
        const BnApproach *approach = &nodes->approaches[i];
        if (wanted != ALL_NODES && approach->node != wanted) continue;
        BnVec2 direction = bn_sub2(approach->at, scanner->root);
        if (!contains_point(wedge, direction) || !is_tangent(approach, direction) ||
            scanner->seen[approach->node])
            continue;
        const BnVisNode *to = &nodes->all[approach->node];
        bool doubles_back =
            from->side * to->side < 0 && bn_within2(from->exit, to->entry, BN_VIS_TOLERANCE);
        if (to == from || doubles_back) continue;
        double cost =
            bn_search_cost(bn_navmesh_polygon(nodes->navmesh, polygon), from->exit, to->entry);
        BN_PUSH(scanner->arena, scanner->edges,
                (BnVisEdge){approach->node, (float)(cost + to->through_cost)});
        BN_PUSH(scanner->arena, scanner->paths, (BnVisEdgePath){cone, i});
        scanner->seen[approach->node] = true;
    }
}

static void begin(BnVisScanner *scanner, const BnVisNode *from) {
    const BnNavmesh *navmesh = scanner->nodes->navmesh;
    scanner->from = from;
    scanner->root = root_of(navmesh, from);
    scanner->states.count = scanner->cones.count = scanner->polygons.count = 0;
    scanner->edges.count = scanner->paths.count = 0;
    add_root_cones(scanner);
}

static const BnNeighbours *finish(BnVisScanner *scanner) {
    const BnNavmesh *navmesh = scanner->nodes->navmesh;
    BnRect rect = BN_RECT_EMPTY;
    for (int i = 0; i < scanner->polygons.count; i++) {
        scanner->latest[scanner->polygons.at[i]] = 0;
        rect = bn_rect_union(rect, navmesh->index.levels[0][scanner->polygons.at[i]]);
    }
    for (int i = 0; i < scanner->edges.count; i++) scanner->seen[scanner->edges.at[i].node] = false;
    scanner->neighbours = (BnNeighbours){bn_rect_grown(rect, BN_VIS_TOLERANCE),
                                         scanner->edges.count,
                                         scanner->cones.count,
                                         scanner->edges.at,
                                         scanner->paths.at,
                                         scanner->cones.at,
                                         scanner->polygons.at};
    return &scanner->neighbours;
}

const BnNeighbours *bn_scan(BnVisScanner *scanner, const BnVisNode *from) {
    begin(scanner, from);
    for (int cone = 0; cone < scanner->cones.count; cone++) {
        add_visible_nodes(scanner, cone, ALL_NODES);
        expand_through_portals(scanner, cone);
    }
    return finish(scanner);
}

const BnNeighbours *bn_scan_for_node(BnVisScanner *scanner, const BnVisNode *from, int node) {
    begin(scanner, from);
    for (int cone = 0; cone < scanner->cones.count && !scanner->edges.count; cone++) {
        add_visible_nodes(scanner, cone, node);
        expand_through_portals(scanner, cone);
    }
    return finish(scanner);
}

const BnNeighbours *bn_scan_polygons(BnVisScanner *scanner, const BnVisNode *from) {
    begin(scanner, from);
    for (int cone = 0; cone < scanner->cones.count; cone++) expand_through_portals(scanner, cone);
    return finish(scanner);
}

BnVec2 bn_scanner_root(const BnVisScanner *scanner) {
    return scanner->root;
}

BnWedge bn_scanner_wedge(const BnVisScanner *scanner, int cone) {
    return scanner->states.at[cone].wedge;
}

/* Portal edges that meet at a vertex can have a gap of rounding between their ends, whose shadow
 * widens with distance. */
static bool grazes(BnSegment portal, BnSegment line) {
    return touches(portal, line.a) || touches(line, portal.a) || touches(line, portal.b);
}

static bool goes_through_portals(const BnNavmesh *navmesh, const BnViewCone *cones, int cone,
                                 BnSegment direction) {
    for (; cones[cone].portal >= 0; cone = cones[cone].parent) {
        BnSegment portal = navmesh->adjacency.portals.at[cones[cone].portal].segment;
        BnWedge opening = {bn_sub2(portal.a, direction.a), bn_sub2(portal.b, direction.a)};
        if (!contains_point(opening, bn_sub2(direction.b, direction.a)) &&
            !grazes(portal, direction))
            return false;
    }
    return true;
}

int bn_neighbours_find_cone(const BnNavmesh *navmesh, const BnNeighbours *neighbours,
                            const BnVisNode *from, int polygon, BnVec2 at) {
    for (int i = 0; i < neighbours->n_cones; i++)
        if (neighbours->polygons[i] == polygon &&
            goes_through_portals(navmesh, neighbours->cones, i,
                                 (BnSegment){root_of(navmesh, from), at}))
            return i;
    return -1;
}

size_t bn_neighbours_size(const BnNeighbours *neighbours) {
    return sizeof *neighbours +
           (sizeof(BnVisEdge) + sizeof(BnVisEdgePath)) * (size_t)neighbours->n_edges +
           (sizeof(BnViewCone) + sizeof(int)) * (size_t)neighbours->n_cones;
}

static const void *append(char **next, const void *items, size_t size, int count) {
    void *copy = *next;
    if (count) memcpy(copy, items, size * (size_t)count);
    *next += size * (size_t)count;
    return copy;
}

BnNeighbours *bn_neighbours_copy(const BnNeighbours *neighbours) {
    BnNeighbours *copy = malloc(bn_neighbours_size(neighbours));
    if (!copy) return NULL;
    char *next = (char *)(copy + 1);
    *copy = *neighbours;
    copy->edges = append(&next, neighbours->edges, sizeof(BnVisEdge), neighbours->n_edges);
    copy->paths = append(&next, neighbours->paths, sizeof(BnVisEdgePath), neighbours->n_edges);
    copy->cones = append(&next, neighbours->cones, sizeof(BnViewCone), neighbours->n_cones);
    copy->polygons = append(&next, neighbours->polygons, sizeof(int), neighbours->n_cones);
    return copy;
}
