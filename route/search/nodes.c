/* Finds the nodes of the visibility graph. A vertex is reflex if the fan of polygons round it, from
 * one boundary edge to another, spans more than 180 degrees. */
#include "route/search/nodes.h"

#include "base/chunked_array.h"

/* Radians beyond 180 degrees. A vertex that is less reflex is no node, and one that is more may be
 * left in any direction. */
#define MIN_REFLEX_ANGLE 1e-6
#define MAX_REFLEX_ANGLE 3.0

/* An entry in the linked list of portal edges that come just before another, going round their
 * shared vertex. */
typedef struct Predecessor {
    int portal, next; /* `next` is an index plus 1, or 0 */
} Predecessor;

/* One polygon of the fan round a vertex, by the portal edge that leaves it. `angle` is from the
 * boundary edge that ends the fan back to the far side of this polygon. */
typedef struct FanSector {
    int portal, next;
    double angle;
} FanSector;

typedef struct Finder {
    const BnNavmesh *navmesh;
    BnChunkedArray nodes;         /* BnVisNode */
    BnChunkedArray steps, usable; /* BnApproach */
    bool *plain; /* for each portal edge: it has some length, no samples and no crack, so it can be
                    part of a fan */
    int side;
    int *first_predecessor, *fan_of; /* for each portal edge: an index plus 1, or 0 */
    BN_LIST(Predecessor) predecessors;
    BN_LIST(FanSector) fan;
    BnArena *scratch;
} Finder;

BnVec2 bn_just_inside(const BnNavmesh *navmesh, int polygon, BnVec2 at) {
    BnVec2 centre = bn_polygon_centre(navmesh->adjacency.shapes.at[polygon]);
    double distance = bn_distance2(at, centre);
    return distance <= BN_TOL_SHARED ? centre : bn_mix2(at, centre, BN_TOL_SHARED / distance);
}

static BnVec2 end_of(const BnPortalEdge *portal, int side) {
    return side > 0 ? portal->segment.a : portal->segment.b;
}

/* Records this portal edge as a predecessor of those in the next polygon that share its end. False
 * if there are none, so that the fan ends here. */
static bool link_next_portals(Finder *finder, int index) {
    const BnAdjacency *adjacency = &finder->navmesh->adjacency;
    const BnPortalEdge *portal = &adjacency->portals.at[index];
    BnVec2 at = end_of(portal, finder->side);
    bool any = false;
    for (int i = adjacency->first_portal[portal->to]; i < adjacency->first_portal[portal->to + 1];
         i++) {
        BnVec2 end = end_of(&adjacency->portals.at[i], finder->side);
        if (!bn_within2(end, at, BN_VIS_TOLERANCE) || !finder->plain[i] ||
            bn_within2(end_of(&adjacency->portals.at[i], -finder->side), at, bn_distance2(end, at)))
            continue;
        BN_PUSH(finder->scratch, finder->predecessors,
                (Predecessor){index, finder->first_predecessor[i]});
        finder->first_predecessor[i] = finder->predecessors.count;
        any = true;
    }
    return any;
}

static int edge_nearest(BnPolygon shape, BnVec2 at) {
    int best = -1;
    double least = INFINITY;
    for (int i = shape.count - 1; i >= 0; i--)
        best = bn_within2(shape.points[i], at, BN_TOL_SHARED) ? i : best;
    if (best >= 0) return best;
    for (int i = 0; i < shape.count; i++) {
        BnVec2 apart = bn_sub2(bn_segment_nearest(bn_polygon_edge(shape, i), at), at);
        if (bn_dot2(apart, apart) >= least) continue;
        least = bn_dot2(apart, apart);
        best = i;
    }
    return best < 0 ? 0 : best;
}

/* The direction from a point on an outline to the next vertex that is distinct from it. */
static BnVec2 direction_along(BnPolygon shape, int corner, int step, BnVec2 at) {
    for (int i = 1; i < shape.count && bn_within2(shape.points[corner], at, BN_VIS_TOLERANCE); i++)
        corner = (corner + step + shape.count) % shape.count;
    return bn_sub2(shape.points[corner], at);
}

/* The interior angle of a polygon at a point on its outline. */
static BnWedge wedge_at(const BnNavmesh *navmesh, int polygon, BnVec2 at) {
    BnPolygon shape = navmesh->adjacency.shapes.at[polygon];
    int edge = edge_nearest(shape, at);
    return (BnWedge){direction_along(shape, edge + 1 == shape.count ? 0 : edge + 1, 1, at),
                     direction_along(shape, edge, -1, at)};
}

static double angle_of(BnWedge wedge) {
    double sine = bn_cross2(wedge.right, wedge.left), cosine = bn_dot2(wedge.right, wedge.left);
    if (cosine == 0) return BN_PI / 2;
    return atan(sine / cosine) + (cosine < 0 ? BN_PI : 0);
}

/* Gathers the portal edges that lead round a vertex to `last`. Returns the fan's widest angle, and
 * sets `boundary` to the direction of the boundary edge at which that starts. */
static double gather_fan(Finder *finder, int last, double angle, BnVec2 *boundary) {
    const BnPortalEdge *portals = finder->navmesh->adjacency.portals.at;
    double widest = 0;
    finder->fan.count = 0;
    finder->fan_of[last] = last + 1;
    BN_PUSH(finder->scratch, finder->fan, (FanSector){last, -1, angle});
    for (int i = 0; i < finder->fan.count; i++) {
        int portal = finder->fan.at[i].portal;
        BnWedge own =
            wedge_at(finder->navmesh, portals[portal].from, end_of(&portals[portal], finder->side));
        angle = finder->fan.at[i].angle += angle_of(own);
        if (angle > widest) *boundary = finder->side > 0 ? own.left : own.right;
        widest = bn_max(widest, angle);
        for (int k = finder->first_predecessor[portal]; k;
             k = finder->predecessors.at[k - 1].next) {
            int predecessor = finder->predecessors.at[k - 1].portal;
            if (finder->fan_of[predecessor] == last + 1) continue;
            finder->fan_of[predecessor] = last + 1;
            BN_PUSH(finder->scratch, finder->fan, (FanSector){predecessor, i, angle});
        }
    }
    return widest;
}

static BnWedge widened(BnVec2 right, BnVec2 left) {
    return (BnWedge){bn_along2(right, bn_left2(right), -BN_TANGENT_SLACK),
                     bn_along2(left, bn_left2(left), BN_TANGENT_SLACK)};
}

/* Adds a node if the fan that ends at `last` spans more than 180 degrees. One that `goes_on` past
 * `last` always counts as reflex. */
static void add_reflex_vertex(Finder *finder, int last, bool goes_on) {
    const BnPortalEdge *portals = finder->navmesh->adjacency.portals.at;
    int side = finder->side, first = finder->steps.count;
    BnVec2 at = end_of(&portals[last], side), back = {0, 0};
    BnWedge beyond = wedge_at(finder->navmesh, portals[last].to, at);
    double reflex_angle =
        gather_fan(finder, last, goes_on ? 2 * BN_PI : angle_of(beyond), &back) - BN_PI;
    if (reflex_angle < MIN_REFLEX_ANGLE) return;
    BnVec2 in = bn_scale2(back, -1), out = side > 0 ? beyond.right : beyond.left;
    BnVisNode node = {at, at, .polygon = portals[last].to, .link = -1, .side = side};
    BnVec2 tangent = {0, 0};
    if (reflex_angle < MAX_REFLEX_ANGLE && bn_length2(out) > BN_VIS_TOLERANCE &&
        bn_length2(in) > BN_VIS_TOLERANCE) {
        node.onward = side > 0 ? widened(out, in) : widened(in, out);
        tangent = bn_scale2(bn_unit2(out), side);
    }
    for (const FanSector *sector = finder->fan.at; sector < finder->fan.at + finder->fan.count;
         sector++) {
        /* The ends in a fan are each near the next, but the last may be hidden from the first. */
        BnApproach approach = {end_of(&portals[sector->portal], side),
                               tangent,
                               finder->nodes.count,
                               portals[sector->portal].from,
                               sector->portal,
                               sector->next < 0 ? -1 : first + sector->next};
        *(BnApproach *)bn_chunked_array_add(&finder->steps, finder->scratch) = approach;
        if (sector->angle > BN_PI - BN_TANGENT_SLACK)
            *(BnApproach *)bn_chunked_array_add(&finder->usable, finder->scratch) = approach;
    }
    *(BnVisNode *)bn_chunked_array_add(&finder->nodes, finder->scratch) = node;
}

/* Portal edges that share an end form a fan round it. A fan that does not close ends at a boundary
 * edge, and its vertex may be reflex. */
static void add_reflex_vertices(Finder *finder, int side) {
    int n_portals = finder->navmesh->adjacency.portals.count;
    finder->side = side;
    finder->predecessors.count = 0;
    memset(finder->first_predecessor, 0, sizeof(int) * (size_t)n_portals);
    memset(finder->fan_of, 0, sizeof(int) * (size_t)n_portals);
    BN_LIST(int) lasts = {0};
    for (int i = 0; i < n_portals; i++)
        if (finder->plain[i] && !link_next_portals(finder, i)) BN_PUSH(finder->scratch, lasts, i);
    for (int i = 0; i < lasts.count; i++) add_reflex_vertex(finder, lasts.at[i], false);
    /* A swimmer can start at a boundary edge under a slab, and circle its end in the open water
     * above, so that the fan never ends. */
    for (int i = 0; finder->navmesh->agent->profile.swim && i < n_portals; i++) {
        int predecessor = finder->first_predecessor[i];
        if (!finder->fan_of[i] && predecessor && finder->predecessors.at[predecessor - 1].next)
            add_reflex_vertex(finder, i, true);
    }
}

/* Adds a node that may be entered and left in any direction. */
static void add_open_node(Finder *finder, int polygon, int portal, BnVisNode node) {
    *(BnApproach *)bn_chunked_array_add(&finder->usable, finder->scratch) =
        (BnApproach){bn_just_inside(finder->navmesh, polygon, node.entry),
                     .node = finder->nodes.count, polygon, portal, -1};
    *(BnVisNode *)bn_chunked_array_add(&finder->nodes, finder->scratch) = node;
}

static void add_portal_nodes(Finder *finder, int index) {
    const BnPortalEdge *portal = &finder->navmesh->adjacency.portals.at[index];
    BnSegment far = bn_portal_edge_far(portal);
    int count = finder->navmesh->n_samples[index];
    for (int i = 0; i < count; i++) {
        double fraction = (double)i / (count - 1);
        BnVec2 entry = bn_segment_at(portal->segment, fraction),
               exit = bn_segment_at(far, fraction);
        double through_cost =
            bn_navmesh_polygon(finder->navmesh, portal->from)->cost * bn_distance2(entry, exit);
        add_open_node(finder, portal->from, index,
                      (BnVisNode){entry, exit, through_cost, .polygon = portal->to, .link = -1});
    }
    for (int i = 0; !count && i < 4; i++) {
        BnVec2 at = bn_segment_at(i < 2 ? portal->segment : far, i & 1);
        int polygon = i < 2 ? portal->from : portal->to;
        add_open_node(finder, polygon, -1, (BnVisNode){at, at, .polygon = polygon, .link = -1});
    }
}

/* A portal edge so short that its ends cannot be told apart. */
static bool is_pinhole(const BnPortalEdge *portal) {
    return bn_within2(portal->segment.a, portal->segment.b, BN_VIS_TOLERANCE);
}

static bool leads_within(const BnAdjacency *adjacency, int from, int to, int n_portals) {
    for (int i = adjacency->first_portal[from]; n_portals && i < adjacency->first_portal[from + 1];
         i++) {
        const BnPortalEdge *portal = &adjacency->portals.at[i];
        if (!is_pinhole(portal) &&
            (portal->to == to || leads_within(adjacency, portal->to, to, n_portals - 1)))
            return true;
    }
    return false;
}

/* Adds the nodes of a portal edge that has samples, has a crack, or is very short. False for any
 * other: its ends can be nodes only as reflex vertices. */
static bool add_own_nodes(Finder *finder, int index) {
    const BnAdjacency *adjacency = &finder->navmesh->adjacency;
    const BnPortalEdge *portal = &adjacency->portals.at[index];
    if (finder->navmesh->n_samples[index] || bn_portal_edge_has_crack(portal)) {
        add_portal_nodes(finder, index);
        return true;
    }
    if (!is_pinhole(portal)) return false;
    BnVec2 at = bn_segment_at(portal->segment, 0.5);
    if (!leads_within(adjacency, portal->from, portal->to, 3))
        add_open_node(finder, portal->from, index,
                      (BnVisNode){at, at, .polygon = portal->to, .link = -1});
    return true;
}

static BnVisNodes copy_out(const Finder *finder, BnArena *arena) {
    const BnChunkedArray *usable = &finder->usable;
    int n_polygons = finder->navmesh->polygons.count, *first = BN_NEW0(arena, int, n_polygons + 1);
    BnApproach *approaches = BN_NEW(arena, BnApproach, usable->count);
    for (int i = 0; i < usable->count; i++)
        first[((BnApproach *)bn_chunked_array_at(usable, i))->polygon]++;
    for (int i = 0; i < n_polygons; i++) first[i + 1] += first[i];
    for (int i = usable->count - 1; i >= 0; i--) {
        const BnApproach *approach = bn_chunked_array_at(usable, i);
        approaches[--first[approach->polygon]] = *approach;
    }
    return (BnVisNodes){finder->navmesh,     bn_chunked_array_copy(&finder->nodes, arena),
                        finder->nodes.count, bn_chunked_array_copy(&finder->steps, arena),
                        approaches,          first};
}

BnVisNodes bn_find_vis_nodes(const BnNavmesh *navmesh, BnArena *arena, BnArena *scratch) {
    int n_portals = navmesh->adjacency.portals.count;
    Finder finder = {.navmesh = navmesh,
                     .nodes.item_size = sizeof(BnVisNode),
                     .steps.item_size = sizeof(BnApproach),
                     .usable.item_size = sizeof(BnApproach),
                     .plain = BN_NEW(scratch, bool, n_portals),
                     .first_predecessor = BN_NEW(scratch, int, n_portals),
                     .fan_of = BN_NEW(scratch, int, n_portals),
                     .scratch = scratch};
    for (int i = 0; i < n_portals; i++) finder.plain[i] = !add_own_nodes(&finder, i);
    add_reflex_vertices(&finder, 1);
    add_reflex_vertices(&finder, -1);
    for (int i = 0; i < navmesh->links.count; i++) {
        const BnOffMeshLink *off_mesh = &navmesh->links.at[i];
        add_open_node(&finder, off_mesh->from, -1,
                      (BnVisNode){bn_xy(off_mesh->link.from), bn_xy(off_mesh->link.to),
                                  off_mesh->cost, .polygon = off_mesh->to, .link = i});
    }
    return copy_out(&finder, arena);
}
