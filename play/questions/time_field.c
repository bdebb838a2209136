/* Dijkstra's algorithm over links and over points along each portal edge. As in Theta*, each point
 * remembers the last corner that its way bent at, and what is in sight of that corner is measured
 * from there. So a way does not zigzag from point to point. */
#include "play/questions/time_field.h"

#include "base/heap.h"
#include "play/search/timing.h"

/* u. The most that lies between the points of a portal edge. */
#define SPACING 64.0

/* What is in sight of a corner through the portal edges since. */
typedef struct Cone {
    BnVec2 apex;
    BnVec2 right, left; /* both zero if that is all of the polygon */
} Cone;

/* The quickest way into a polygon at one point. */
typedef struct Arrival {
    double seconds;
    BnVec2 at;
    Cone cone;
    int polygon;
    int next; /* of the polygon's settled ones: an index plus 1, or 0 */
    bool is_settled;
} Arrival;

struct BnTimeField {
    const BnLevel *level;
    const BnView *view;
    Arrival *arrivals;  /* for each link, each point of each portal edge, and the origin */
    int *first_point;   /* for each portal edge and one more: an index into those */
    int *first_settled; /* for each polygon, as `next` above */
    BnHeap heap;
    BnArena *arena;
};

static double pace_on(const BnTimeField *field, const BnNavPolygon *polygon) {
    return bn_pace(&field->view->profile, polygon->crouched, polygon->water);
}

static bool is_in_cone(const Cone *cone, BnVec2 point) {
    BnVec2 way = bn_sub2(point, cone->apex);
    return bn_cross2(cone->right, way) >= -BN_TOL_LIMIT &&
           bn_cross2(way, cone->left) >= -BN_TOL_LIMIT;
}

static Cone cone_through(Cone cone, BnSegment portal) {
    if (bn_within2(bn_segment_nearest(portal, cone.apex), cone.apex, BN_TOL_LIMIT))
        return (Cone){.apex = cone.apex};
    BnVec2 right = bn_sub2(portal.a, cone.apex), left = bn_sub2(portal.b, cone.apex);
    if (bn_cross2(cone.right, right) >= 0) cone.right = right;
    if (bn_cross2(left, cone.left) >= 0) cone.left = left;
    return cone;
}

static double seconds_by(const BnTimeField *field, const Arrival *own, BnVec2 to) {
    const BnNavPolygon *polygon = bn_navmesh_polygon(field->view->navmesh, own->polygon);
    BnVec2 apex = own->cone.apex;
    double whole = bn_distance2(apex, to);
    double length =
        whole > BN_TOL_LIMIT && is_in_cone(&own->cone, to)
            ? bn_walk_length(polygon, apex, to) * (1 - bn_distance2(apex, own->at) / whole)
            : bn_walk_length(polygon, own->at, to);
    return own->seconds + pace_on(field, polygon) * length;
}

double bn_seconds_to(const BnTimeField *field, BnLocation to) {
    double least = INFINITY;
    for (int i = to.polygon < 0 ? 0 : field->first_settled[to.polygon]; i;
         i = field->arrivals[i - 1].next)
        least = bn_min(least, seconds_by(field, &field->arrivals[i - 1], bn_xy(to.at)));
    return bn_max(least, 0);
}

static void arrive(BnTimeField *field, int index, Arrival arrival) {
    field->arrivals[index] = arrival;
    bn_heap_push(&field->heap, arrival.seconds, index, field->arena);
}

static void cross_portal(BnTimeField *field, const Arrival *own, const BnPortalEdge *portal,
                         int index) {
    const BnNavmesh *navmesh = field->view->navmesh;
    const BnNavPolygon *beyond = bn_navmesh_at(navmesh, portal->to);
    if (beyond->is_closed) return;
    bool keeps_pace =
        pace_on(field, beyond) == pace_on(field, bn_navmesh_polygon(navmesh, own->polygon));
    BnSegment far = bn_portal_edge_far(portal);
    int first = field->first_point[index], last = field->first_point[index + 1] - 1;
    for (int i = first; i <= last; i++) {
        if (field->arrivals[i].is_settled) continue;
        BnVec2 at = bn_segment_at(far, (double)(i - first) / (last - first));
        double seconds = seconds_by(field, own, at);
        if (seconds >= field->arrivals[i].seconds) continue;
        Cone cone = is_in_cone(&own->cone, at) ? own->cone : (Cone){.apex = own->at};
        arrive(field, i,
               (Arrival){seconds, at, keeps_pace ? cone_through(cone, far) : (Cone){.apex = at},
                         .polygon = bn_navmesh_index(navmesh, portal->to)});
    }
}

static void take_link(BnTimeField *field, const Arrival *own, const BnOffMeshLink *link,
                      int index) {
    const BnNavmesh *navmesh = field->view->navmesh;
    if (field->arrivals[index].is_settled || !bn_link_is_open(navmesh, link)) return;
    double seconds = seconds_by(field, own, bn_xy(link->link.from)) +
                     bn_link_seconds(field->level, &field->view->profile, &link->link);
    BnVec2 at = bn_xy(link->link.to);
    if (seconds < field->arrivals[index].seconds)
        arrive(
            field, index,
            (Arrival){seconds, at, {.apex = at}, .polygon = bn_navmesh_index(navmesh, link->to)});
}

static void settle(BnTimeField *field, int index) {
    Arrival *own = &field->arrivals[index];
    if (own->is_settled) return;
    own->is_settled = true;
    /* Most links land where a quicker way has been already. */
    if (index < field->first_point[0] &&
        bn_seconds_to(field, (BnLocation){own->polygon, bn_with_z(own->at, 0)}) <= own->seconds)
        return;
    own->next = field->first_settled[own->polygon];
    field->first_settled[own->polygon] = index + 1;
    const BnNavmesh *navmesh = field->view->navmesh;
    BnBlockRef polygon = bn_navmesh_ref(navmesh, own->polygon);
    const BnNavBlock *block = &navmesh->blocks[polygon.slot];
    BnPortalEdges portals = bn_navmesh_portals(navmesh, polygon);
    for (const BnPortalEdge *portal = portals.at; portal < portals.end; portal++)
        cross_portal(field, own, portal, block->first.portals + (int)(portal - block->portals));
    BnOffMeshLinks links = bn_navmesh_links(navmesh, polygon);
    for (const BnOffMeshLink *link = links.at; link < links.end; link++)
        take_link(field, own, link, block->first.links + (int)(link - block->links));
}

/* Returns how many arrivals there are before the origin's. */
static int number_points(BnTimeField *field) {
    const BnNavmesh *navmesh = field->view->navmesh;
    int *next = field->first_point = BN_NEW(field->arena, int, navmesh->counts.portals + 1);
    *next = navmesh->counts.links;
    for (int i = 0; i < navmesh->counts.polygons; i++) {
        BnPortalEdges portals = bn_navmesh_portals(navmesh, bn_navmesh_ref(navmesh, i));
        for (const BnPortalEdge *portal = portals.at; portal < portals.end; portal++, next++)
            next[1] = *next + 2 + (int)(bn_segment_length(portal->segment) / SPACING);
    }
    return *next;
}

const BnTimeField *bn_time_field_new(const BnLevel *level, const BnView *view, BnLocation from,
                                     BnArena *arena) {
    BnTimeField *field = BN_NEW(arena, BnTimeField, 1);
    *field = (BnTimeField){level, view,
                           .first_settled = BN_NEW0(arena, int, view->navmesh->counts.polygons),
                           .arena = arena};
    if (from.polygon < 0) return field;
    int origin = number_points(field);
    field->arrivals = BN_NEW(arena, Arrival, origin + 1);
    for (int i = 0; i < origin; i++) field->arrivals[i] = (Arrival){.seconds = INFINITY};
    BnVec2 at = bn_xy(from.at);
    arrive(field, origin, (Arrival){0, at, {.apex = at}, .polygon = from.polygon});
    bn_unwind_if_cancelled(level->context->input.cancel);
    while (field->heap.count) settle(field, bn_heap_pop(&field->heap).item);
    return field;
}

double bn_longest_seconds(const BnTimeField *field) {
    const BnNavmesh *navmesh = field->view->navmesh;
    double longest = 0;
    for (int i = 0; i < navmesh->counts.polygons; i++) {
        BnPolygon shape = bn_navmesh_polygon(navmesh, i)->shape;
        for (int k = 0; field->first_settled[i] && k < shape.count; k++)
            longest = bn_max(
                longest, bn_seconds_to(field, bn_navmesh_location(navmesh, i, shape.points[k])));
    }
    return longest;
}
