/* Dijkstra's algorithm from the goal, backwards over portal edges and links. A way out is offered
 * to a polygon, which takes it as an exit if that is cheaper somewhere than the exits that it has.
 * What cannot reach the goal then grows from further roots, the nearest to the goal first. */
#include "crowd/field_tree.h"

#include <glib.h>

/* An exit must save this much, and this share of its cost. Each that is taken spreads on, so
 * smaller gains would multiply the work. */
#define MIN_GAIN 2.0
#define MIN_GAIN_SHARE 0.01

/* u between the points at which a way may bend where cost changes. */
#define SPACING 48.0

/* u. How far into a polygon a corner lies that is to bring a body into it. */
#define BEYOND 4.0

enum { MAX_PARTS = 16, WORK_OF_OFFER = 2, WORK_OF_SCAN = 2, CLEARED_FOR_A_UNIT = 64 };

typedef enum OfferKind { OFFER_FUNNEL, OFFER_POINT, OFFER_BEYOND } OfferKind;

/* An exit that waits in the queue: all of a portal edge, or else one point, whose vertices are made
 * only if it is taken. */
struct BnFieldOffer {
    BnFieldExit exit;           /* of a point: its parent is the apex. `next` lists the free ones */
    const BnPortalEdge *portal; /* that it crosses, or NULL */
    const BnOffMeshLink *link;  /* that starts at the point, or NULL */
    BnVec2 at;                  /* the point; or the cheapest of the portal edge, roughly */
    int polygon;
    OfferKind kind;
};

/* An exit that has been taken, and is being offered on. */
typedef struct Spread {
    BnFieldExit exit;
    const BnPortalEdge *portal; /* or NULL */
    bool is_point;
    BnVec2 at;
    int index;
    BnBlockRef ref;
    const BnNavPolygon *polygon;
} Spread;

static void make_room_for_vertices(BnFieldTree *tree, int more) {
    tree->corners.count = tree->vertices.count;
    BN_MAKE_ROOM(tree->vertices, more);
    BN_MAKE_ROOM(tree->corners, more);
}

static int add_vertex(BnFieldTree *tree, BnTreeVertex vertex, BnFieldVertex corner) {
    make_room_for_vertices(tree, 1);
    tree->corners.at[tree->vertices.count] = corner;
    tree->vertices.at[tree->vertices.count] = vertex;
    return tree->vertices.count++;
}

static void push(BnHeap *heap, double key, int item) {
    BN_MAKE_ROOM(*heap, 1);
    bn_heap_sift_up(heap->at, heap->count++, (BnHeapEntry){key, item});
}

static void queue_offer(BnFieldTree *tree, const BnFieldOffer *offer, double cost) {
    int index = tree->free_offer;
    if (index < 0) {
        BN_MAKE_ROOM(tree->offers, 1);
        index = tree->offers.count++;
    } else {
        tree->free_offer = tree->offers.at[index].exit.next;
    }
    tree->offers.at[index] = *offer;
    push(&tree->queue, cost, index);
}

/* Whether a cost at a point is worth an exit. A polygon keeps to the first root that reaches it. */
static bool gains_at(const BnFieldTree *tree, int polygon, BnVec2 at, double cost) {
    int index = bn_field_tree_exits(tree, polygon);
    if (index < tree->first_exit) return index < 0;
    double weight = bn_navmesh_polygon(tree->navmesh, polygon)->cost;
    double enough = cost + MIN_GAIN + MIN_GAIN_SHARE * cost;
    for (; index >= 0; index = tree->exits.at[index].next)
        if (bn_field_exit_step(tree, &tree->exits.at[index], weight, at).cost <= enough)
            return false;
    return true;
}

static bool gains(const BnFieldTree *tree, const BnFieldOffer *offer, double cost) {
    if (gains_at(tree, offer->polygon, offer->at, cost)) return true;
    for (int i = 0; offer->kind == OFFER_FUNNEL && i < 2; i++) {
        const BnTreeVertex *end = &tree->vertices.at[offer->exit.funnel.ends[i]];
        if (gains_at(tree, offer->polygon, end->at, end->cost + offer->exit.surcharge)) return true;
    }
    return false;
}

/* What a slope adds to the way across the polygon. */
static double surcharge_to(const Spread *spread, BnVec2 to) {
    const BnNavPolygon *polygon = spread->polygon;
    if (bn_field_is_constant(polygon->height)) return 0;
    return bn_max(
        bn_walk_cost(polygon, spread->at, to) - polygon->cost * bn_distance2(spread->at, to), 0);
}

static BnFieldStep step_from(const BnFieldTree *tree, const Spread *spread, BnVec2 from) {
    BnFieldStep step = bn_field_exit_step(tree, &spread->exit, spread->polygon->cost, from);
    step.cost += surcharge_to(spread, from);
    return step;
}

static void offer_point(BnFieldTree *tree, BnFieldOffer offer, BnFieldStep step) {
    offer.exit.funnel.apex = step.vertex;
    if (gains_at(tree, offer.polygon, offer.at, step.cost)) queue_offer(tree, &offer, step.cost);
}

static BnVec2 point_beyond(const BnNavPolygon *polygon, BnVec2 on_edge) {
    BnVec2 centre = bn_polygon_centre(polygon->shape);
    return bn_mix2(on_edge, centre, BEYOND / bn_max(bn_distance2(on_edge, centre), BEYOND));
}

static void offer_points(BnFieldTree *tree, const Spread *spread, BnFieldOffer offer) {
    BnSegment segment = offer.portal->segment;
    int n_parts = (int)bn_clamp(ceil(bn_segment_length(segment) / SPACING), 1, MAX_PARTS);
    bool goes_in = offer.kind == OFFER_BEYOND;
    for (int i = 0; i < n_parts + !goes_in; i++) {
        offer.at = bn_segment_at(segment, (i + (goes_in ? 0.5 : 0)) / n_parts);
        BnVec2 bend = goes_in ? point_beyond(spread->polygon, offer.at) : offer.at;
        BnFieldStep step = step_from(tree, spread, bend);
        step.cost += spread->polygon->cost * bn_distance2(bend, offer.at);
        offer_point(tree, offer, step);
    }
}

/* Seen from the goal, the portal edge's `b` is on the right. */
static void advance_funnel(BnFieldTree *tree, BnFunnel *funnel, double weight, BnSegment segment,
                           int polygon) {
    make_room_for_vertices(tree, 2);
    BnMetric metric = {.cost = weight};
    bn_funnel_advance(tree->vertices.at, &tree->vertices.count, funnel, 0, metric, segment.b);
    bn_funnel_advance(tree->vertices.at, &tree->vertices.count, funnel, 1, metric, segment.a);
    for (int i = tree->corners.count; i < tree->vertices.count; i++)
        tree->corners.at[i] = (BnFieldVertex){NULL, polygon};
}

static void offer_portal(BnFieldTree *tree, const Spread *spread, int polygon,
                         const BnPortalEdge *portal) {
    BnFieldOffer offer = {spread->exit, portal, .polygon = polygon, OFFER_FUNNEL};
    BnFunnel *funnel = &offer.exit.funnel;
    double weight = spread->polygon->cost;
    int n_vertices = tree->vertices.count;
    if (bn_portal_edge_has_crack(portal))
        advance_funnel(tree, funnel, weight, bn_portal_edge_far(portal), spread->index);
    advance_funnel(tree, funnel, weight, portal->segment, polygon);
    offer.at = bn_segment_nearest(portal->segment, tree->vertices.at[funnel->apex].at);
    offer.exit.surcharge += surcharge_to(spread, offer.at);
    double cost = bn_field_exit_step(tree, &offer.exit, weight, offer.at).cost;
    if (gains(tree, &offer, cost))
        queue_offer(tree, &offer, cost);
    else
        tree->vertices.count = n_vertices;
}

/* Whether `other`, which runs the same way, shares a stretch of a segment's line. */
static bool overlaps(BnSegment own, BnSegment other) {
    BnVec2 along = bn_sub2(own.b, own.a), a = bn_sub2(other.a, own.a), b = bn_sub2(other.b, own.a);
    double square = bn_dot2(along, along);
    double shared = bn_min(bn_dot2(b, along), square) - bn_max(bn_dot2(a, along), 0);
    double aside = bn_max(fabs(bn_cross2(along, a)), fabs(bn_cross2(along, b)));
    return shared > 0 && aside * aside <= BN_TOL_EDGE * BN_TOL_EDGE * square &&
           shared * shared > BN_TOL_CORNER * BN_TOL_CORNER * square;
}

/* Where a floor goes on under a platform, one edge leads to both. A body needs a corner to tell it
 * which to take, and a funnel cannot follow a way that comes out from under and goes_in back. */
static bool needs_corner_beyond(const Spread *spread, BnPortalEdges all, const BnPortalEdge *own) {
    for (; all.at < all.end; all.at++)
        if (all.at != own && overlaps(own->segment, all.at->segment)) return true;
    BnSegment far = bn_portal_edge_far(own);
    return spread->portal && overlaps((BnSegment){far.b, far.a}, spread->portal->segment);
}

/* Offers a neighbour each of its portal edges that lead into the polygon. */
static void offer_portals(BnFieldTree *tree, const Spread *spread, BnBlockRef from) {
    const BnNavmesh *navmesh = tree->navmesh;
    const BnNavPolygon *polygon = bn_navmesh_at(navmesh, from);
    if (polygon->is_closed) return;
    int index = bn_navmesh_index(navmesh, from);
    BnPortalEdges all = bn_navmesh_portals(navmesh, from);
    for (BnPortalEdges own = all; own.at < own.end; own.at++) {
        if (!bn_refs_equal(own.at->to, spread->ref)) continue;
        BnFieldOffer offer = {.portal = own.at, .polygon = index, .kind = OFFER_FUNNEL};
        if (polygon->cost != spread->polygon->cost) offer.kind = OFFER_POINT;
        if (needs_corner_beyond(spread, all, own.at)) offer.kind = OFFER_BEYOND;
        if (offer.kind != OFFER_FUNNEL)
            offer_points(tree, spread, offer);
        else
            offer_portal(tree, spread, index, own.at);
    }
}

/* Regoes_in the work that it took. */
static int offer_on(BnFieldTree *tree, const Spread *spread) {
    BnPortalEdges portals = bn_navmesh_portals(tree->navmesh, spread->ref);
    for (const BnPortalEdge *portal = portals.at; portal < portals.end; portal++) {
        const BnPortalEdge *first = portals.at;
        while (!bn_refs_equal(first->to, portal->to)) first++;
        /* From a bend, a way may run along the edge of cheaper ground and go back. */
        if (first == portal && (spread->is_point || !bn_refs_equal(portal->to, spread->portal->to)))
            offer_portals(tree, spread, portal->to);
    }
    int work = BN_WORK_OF_POLYGON;
    for (int i = tree->inbound ? tree->inbound->first.at[spread->index] : -1; i >= 0; work++) {
        const BnInboundWay *way = &tree->inbound->ways.at[i];
        i = way->next;
        if (!way->link) {
            offer_portals(tree, spread, bn_navmesh_ref(tree->navmesh, way->from));
            continue;
        }
        BnFieldStep step = step_from(tree, spread, way->end);
        step.cost += way->cost;
        offer_point(tree, (BnFieldOffer){.link = way->link, way->start, way->from, OFFER_POINT},
                    step);
    }
    return work;
}

static BnFunnel funnel_of_point(BnFieldTree *tree, const BnFieldOffer *offer, double cost) {
    int parent = offer->exit.funnel.apex;
    if (offer->link)
        parent =
            add_vertex(tree, (BnTreeVertex){bn_xy(offer->link->link.to), .parent = parent},
                       (BnFieldVertex){NULL, bn_navmesh_index(tree->navmesh, offer->link->to)});
    if (offer->kind == OFFER_BEYOND) {
        BnVec2 bend = point_beyond(bn_navmesh_at(tree->navmesh, offer->portal->to), offer->at);
        parent =
            add_vertex(tree, (BnTreeVertex){bend, .parent = parent},
                       (BnFieldVertex){NULL, bn_navmesh_index(tree->navmesh, offer->portal->to)});
    }
    int polygon = offer->portal && !bn_portal_edge_has_crack(offer->portal)
                      ? bn_navmesh_index(tree->navmesh, offer->portal->to)
                      : offer->polygon;
    int own = add_vertex(tree, (BnTreeVertex){offer->at, .cost = cost, .parent = parent},
                         (BnFieldVertex){offer->link, polygon});
    return (BnFunnel){{own, own}, own};
}

/* Regoes_in the work that it took. */
static int take_offer(BnFieldTree *tree, const BnFieldOffer *offer, double cost) {
    BnBlockRef ref = bn_navmesh_ref(tree->navmesh, offer->polygon);
    Spread spread = {offer->exit,    offer->portal, offer->kind != OFFER_FUNNEL,      offer->at,
                     offer->polygon, ref,           bn_navmesh_at(tree->navmesh, ref)};
    if (spread.is_point) spread.exit.funnel = funnel_of_point(tree, offer, cost);
    spread.exit.next = bn_field_tree_exits(tree, offer->polygon);
    BN_MAKE_ROOM(tree->exits, 1);
    tree->polygons[offer->polygon] = (BnFieldPolygon){tree->stamp, tree->exits.count};
    tree->exits.at[tree->exits.count++] = spread.exit;
    return offer_on(tree, &spread);
}

static int take_next_offer(BnFieldTree *tree) {
    BnHeapEntry next = bn_heap_pop(&tree->queue);
    BnFieldOffer offer = tree->offers.at[next.item];
    tree->offers.at[next.item].exit.next = tree->free_offer;
    tree->free_offer = next.item;
    return gains(tree, &offer, next.key) ? take_offer(tree, &offer, next.key) : WORK_OF_OFFER;
}

static int add_root(BnFieldTree *tree, BnLocation root) {
    BnFieldOffer offer = {.exit.funnel.apex = -1, .at = bn_xy(root.at), root.polygon, OFFER_POINT};
    tree->first_exit = tree->exits.count;
    return take_offer(tree, &offer, 0);
}

static BnLocation nearest_to_goal(const BnFieldTree *tree, int polygon) {
    BnPolygon shape = bn_navmesh_polygon(tree->navmesh, polygon)->shape;
    return bn_navmesh_location(tree->navmesh, polygon,
                               bn_polygon_nearest(shape, bn_xy(tree->goal.at)));
}

/* Only the nearest polygon of an island can be a root, since all the others lead to it. */
static int scan_for_root(BnFieldTree *tree) {
    const BnNavmesh *navmesh = tree->navmesh;
    if (tree->distances.count < navmesh->islands.count) {
        for (int i = 0; i < CLEARED_FOR_A_UNIT && tree->distances.count < navmesh->islands.count;
             i++)
            tree->distances.at[tree->distances.count++] = INFINITY;
        return 1;
    }
    int polygon = tree->n_scanned++;
    if (bn_field_tree_exits(tree, polygon) >= 0 || bn_navmesh_polygon(navmesh, polygon)->is_closed)
        return polygon % 8 == 0;
    double distance = bn_length3(bn_sub3(nearest_to_goal(tree, polygon).at, tree->goal.at));
    double *least = &tree->distances.at[bn_navmesh_island(navmesh, polygon)];
    if (distance < *least) {
        *least = distance;
        push(&tree->roots, distance, polygon);
    }
    return WORK_OF_SCAN;
}

static int take_next_root(BnFieldTree *tree) {
    int polygon = bn_heap_pop(&tree->roots).item;
    if (bn_field_tree_exits(tree, polygon) >= 0) return 1;
    tree->n_reaching = MIN(tree->n_reaching, tree->exits.count);
    return add_root(tree, nearest_to_goal(tree, polygon));
}

/* New memory comes zeroed from the system, so that takes no pass over it. */
static void forget_exits(BnFieldTree *tree, int count) {
    if (++tree->stamp && count <= tree->polygons_capacity) return;
    int capacity = count + count / 4;
    BnFieldPolygon *polygons = g_try_new0(BnFieldPolygon, capacity);
    if (!polygons) bn_arena_unwind();
    g_free(tree->polygons);
    tree->polygons = polygons;
    tree->polygons_capacity = capacity;
    tree->stamp = 1;
}

void bn_field_tree_start(BnFieldTree *tree, const BnNavmesh *navmesh, const BnInbound *inbound,
                         BnLocation goal) {
    forget_exits(tree, navmesh->counts.polygons);
    tree->navmesh = navmesh;
    tree->inbound = inbound;
    tree->goal = goal;
    tree->vertices.count = tree->exits.count = tree->offers.count = 0;
    tree->queue.count = tree->roots.count = tree->distances.count = 0;
    tree->free_offer = -1;
    tree->n_reaching = INT_MAX;
    tree->n_scanned = inbound ? 0 : navmesh->counts.polygons;
    if (inbound) BN_MAKE_ROOM(tree->distances, navmesh->islands.count);
    add_root(tree, goal);
}

bool bn_field_tree_grow(BnFieldTree *tree, int64_t *work) {
    for (;;) {
        bool is_scanned = tree->n_scanned == tree->navmesh->counts.polygons;
        if (!tree->queue.count && is_scanned && !tree->roots.count) return true;
        if (*work <= 0) return false;
        if (tree->queue.count)
            *work -= take_next_offer(tree);
        else
            *work -= is_scanned ? take_next_root(tree) : scan_for_root(tree);
    }
}

void bn_field_tree_clear(BnFieldTree *tree) {
    g_free(tree->vertices.at);
    g_free(tree->corners.at);
    g_free(tree->exits.at);
    g_free(tree->polygons);
    g_free(tree->offers.at);
    g_free(tree->queue.at);
    g_free(tree->distances.at);
    g_free(tree->roots.at);
}
