/* Finds the nodes of the visibility graph. A vertex is reflex if the fan of polygons round it, from
 * one boundary edge to another, spans more than 180 degrees. */
#include "route/search/nodes.h"

#include "base/chunked_array.h"

/* Radians beyond 180 degrees. A vertex that is less reflex is no node, and one that is more may be
 * left in any direction. */
#define LEAST_JUT 1e-6
#define MOST_JUT 3.0

/* An entry in the linked list of portal edges that come just before another, going round their
 * shared vertex. */
typedef struct Before {
    int door, next; /* `next` is an index plus 1, or 0 */
} Before;

/* One polygon of the fan round a vertex, by the portal edge that leaves it. `angle` is from the
 * boundary edge that ends the fan back to the far side of this polygon. */
typedef struct Blade {
    int door, next;
    double angle;
} Blade;

typedef struct Finder {
    const BnNavmesh *mesh;
    BnChunkedArray turns;         /* BnVisNode */
    BnChunkedArray steps, usable; /* BnApproach */
    bool *plain; /* for each portal edge: it has some length, no samples and no crack, so it can be
                    part of a fan */
    int hand;
    int *first_before, *fan_of; /* for each portal edge: an index plus 1, or 0 */
    BN_LIST(Before) befores;
    BN_LIST(Blade) fan;
    BnArena *scratch;
} Finder;

BnVec2 bn_just_inside(const BnNavmesh *mesh, int lane, BnVec2 at) {
    BnVec2 centre = bn_polygon_centre(mesh->quilt.shapes.at[lane]);
    double distance = bn_distance2(at, centre);
    return distance <= BN_TOL_SHARED ? centre : bn_mix2(at, centre, BN_TOL_SHARED / distance);
}

static BnVec2 end_of(const BnPortalEdge *door, int hand) {
    return hand > 0 ? door->segment.a : door->segment.b;
}

/* Records this portal edge as a predecessor of those in the next polygon that share its end. False
 * if there are none, so that the fan ends here. */
static bool note_doors_after(Finder *finder, int index) {
    const BnAdjacency *quilt = &finder->mesh->quilt;
    const BnPortalEdge *door = &quilt->doors.at[index];
    BnVec2 at = end_of(door, finder->hand);
    bool any = false;
    for (int i = quilt->first_door[door->to]; i < quilt->first_door[door->to + 1]; i++) {
        BnVec2 end = end_of(&quilt->doors.at[i], finder->hand);
        if (!bn_within2(end, at, BN_VIS_TOLERANCE) || !finder->plain[i] ||
            bn_within2(end_of(&quilt->doors.at[i], -finder->hand), at, bn_distance2(end, at)))
            continue;
        BN_PUSH(finder->scratch, finder->befores, (Before){index, finder->first_before[i]});
        finder->first_before[i] = finder->befores.count;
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
static BnVec2 way_along(BnPolygon shape, int corner, int step, BnVec2 at) {
    for (int i = 1; i < shape.count && bn_within2(shape.points[corner], at, BN_VIS_TOLERANCE); i++)
        corner = (corner + step + shape.count) % shape.count;
    return bn_sub2(shape.points[corner], at);
}

/* The interior angle of a polygon at a point on its outline. */
static BnWedge wedge_at(const BnNavmesh *mesh, int lane, BnVec2 at) {
    BnPolygon shape = mesh->quilt.shapes.at[lane];
    int edge = edge_nearest(shape, at);
    return (BnWedge){way_along(shape, edge + 1 == shape.count ? 0 : edge + 1, 1, at),
                     way_along(shape, edge, -1, at)};
}

static double angle_of(BnWedge wedge) {
    double sine = bn_cross2(wedge.right, wedge.left), cosine = bn_dot2(wedge.right, wedge.left);
    if (cosine == 0) return BN_PI / 2;
    return atan(sine / cosine) + (cosine < 0 ? BN_PI : 0);
}

/* Gathers the portal edges that lead round a vertex to `last`. Returns the fan's widest angle, and
 * sets `boundary` to the direction of the boundary edge at which that starts. */
static double spread_fan(Finder *finder, int last, double angle, BnVec2 *rim) {
    const BnPortalEdge *doors = finder->mesh->quilt.doors.at;
    double widest = 0;
    finder->fan.count = 0;
    finder->fan_of[last] = last + 1;
    BN_PUSH(finder->scratch, finder->fan, (Blade){last, -1, angle});
    for (int i = 0; i < finder->fan.count; i++) {
        int door = finder->fan.at[i].door;
        BnWedge own = wedge_at(finder->mesh, doors[door].from, end_of(&doors[door], finder->hand));
        angle = finder->fan.at[i].angle += angle_of(own);
        if (angle > widest) *rim = finder->hand > 0 ? own.left : own.right;
        widest = bn_max(widest, angle);
        for (int k = finder->first_before[door]; k; k = finder->befores.at[k - 1].next) {
            int before = finder->befores.at[k - 1].door;
            if (finder->fan_of[before] == last + 1) continue;
            finder->fan_of[before] = last + 1;
            BN_PUSH(finder->scratch, finder->fan, (Blade){before, i, angle});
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
static void add_corner(Finder *finder, int last, bool goes_on) {
    const BnPortalEdge *doors = finder->mesh->quilt.doors.at;
    int hand = finder->hand, first = finder->steps.count;
    BnVec2 at = end_of(&doors[last], hand), back = {0, 0};
    BnWedge beyond = wedge_at(finder->mesh, doors[last].to, at);
    double jut = spread_fan(finder, last, goes_on ? 2 * BN_PI : angle_of(beyond), &back) - BN_PI;
    if (jut < LEAST_JUT) return;
    BnVec2 in = bn_scale2(back, -1), out = hand > 0 ? beyond.right : beyond.left;
    BnVisNode turn = {at, at, .lane = doors[last].to, .hop = -1, .hand = hand};
    BnVec2 tangent = {0, 0};
    if (jut < MOST_JUT && bn_length2(out) > BN_VIS_TOLERANCE && bn_length2(in) > BN_VIS_TOLERANCE) {
        turn.onward = hand > 0 ? widened(out, in) : widened(in, out);
        tangent = bn_scale2(bn_unit2(out), hand);
    }
    for (const Blade *blade = finder->fan.at; blade < finder->fan.at + finder->fan.count; blade++) {
        BnApproach approach = {at,
                               tangent,
                               finder->turns.count,
                               doors[blade->door].from,
                               blade->door,
                               blade->next < 0 ? -1 : first + blade->next};
        *(BnApproach *)bn_chunked_array_add(&finder->steps, finder->scratch) = approach;
        if (blade->angle > BN_PI - BN_TANGENT_SLACK)
            *(BnApproach *)bn_chunked_array_add(&finder->usable, finder->scratch) = approach;
    }
    *(BnVisNode *)bn_chunked_array_add(&finder->turns, finder->scratch) = turn;
}

/* Portal edges that share an end form a fan round it. A fan that does not close ends at a boundary
 * edge, and its vertex may be reflex. */
static void add_corners(Finder *finder, int hand) {
    int n_doors = finder->mesh->quilt.doors.count;
    finder->hand = hand;
    finder->befores.count = 0;
    memset(finder->first_before, 0, sizeof(int) * (size_t)n_doors);
    memset(finder->fan_of, 0, sizeof(int) * (size_t)n_doors);
    BN_LIST(int) lasts = {0};
    for (int i = 0; i < n_doors; i++)
        if (finder->plain[i] && !note_doors_after(finder, i)) BN_PUSH(finder->scratch, lasts, i);
    for (int i = 0; i < lasts.count; i++) add_corner(finder, lasts.at[i], false);
    /* A swimmer can start at a boundary edge under a slab, and circle its end in the open water
     * above, so that the fan never ends. */
    for (int i = 0; finder->mesh->walker->profile.swim && i < n_doors; i++) {
        int before = finder->first_before[i];
        if (!finder->fan_of[i] && before && finder->befores.at[before - 1].next)
            add_corner(finder, i, true);
    }
}

/* Adds a node that may be entered and left in any direction. */
static void add_open_turn(Finder *finder, int lane, int door, BnVisNode turn) {
    *(BnApproach *)bn_chunked_array_add(&finder->usable, finder->scratch) =
        (BnApproach){bn_just_inside(finder->mesh, lane, turn.entry), .turn = finder->turns.count,
                     lane, door, -1};
    *(BnVisNode *)bn_chunked_array_add(&finder->turns, finder->scratch) = turn;
}

static void add_door_turns(Finder *finder, int index) {
    const BnPortalEdge *door = &finder->mesh->quilt.doors.at[index];
    BnSegment far = bn_portal_edge_far(door);
    int count = finder->mesh->n_samples[index];
    for (int i = 0; i < count; i++) {
        double share = (double)i / (count - 1);
        BnVec2 entry = bn_segment_at(door->segment, share), exit = bn_segment_at(far, share);
        double toll =
            bn_navmesh_polygon(finder->mesh, door->from)->cost * bn_distance2(entry, exit);
        add_open_turn(finder, door->from, index,
                      (BnVisNode){entry, exit, toll, .lane = door->to, .hop = -1});
    }
    for (int i = 0; !count && i < 4; i++) {
        BnVec2 at = bn_segment_at(i < 2 ? door->segment : far, i & 1);
        int lane = i < 2 ? door->from : door->to;
        add_open_turn(finder, lane, -1, (BnVisNode){at, at, .lane = lane, .hop = -1});
    }
}

/* A portal edge so short that its ends cannot be told apart. */
static bool is_pinhole(const BnPortalEdge *door) {
    return bn_within2(door->segment.a, door->segment.b, BN_VIS_TOLERANCE);
}

static bool leads_within(const BnAdjacency *quilt, int from, int to, int n_doors) {
    for (int i = quilt->first_door[from]; n_doors && i < quilt->first_door[from + 1]; i++) {
        const BnPortalEdge *door = &quilt->doors.at[i];
        if (!is_pinhole(door) && (door->to == to || leads_within(quilt, door->to, to, n_doors - 1)))
            return true;
    }
    return false;
}

/* Adds the nodes of a portal edge that has samples, has a crack, or is very short. False for any
 * other: its ends can be nodes only as reflex vertices. */
static bool add_own_turns(Finder *finder, int index) {
    const BnAdjacency *quilt = &finder->mesh->quilt;
    const BnPortalEdge *door = &quilt->doors.at[index];
    if (finder->mesh->n_samples[index] || bn_portal_edge_has_crack(door)) {
        add_door_turns(finder, index);
        return true;
    }
    if (!is_pinhole(door)) return false;
    BnVec2 at = bn_segment_at(door->segment, 0.5);
    if (!leads_within(quilt, door->from, door->to, 3))
        add_open_turn(finder, door->from, index, (BnVisNode){at, at, .lane = door->to, .hop = -1});
    return true;
}

static BnVisNodes keep(const Finder *finder, BnArena *arena) {
    const BnChunkedArray *usable = &finder->usable;
    int n_lanes = finder->mesh->lanes.count, *first = BN_NEW0(arena, int, n_lanes + 1);
    BnApproach *approaches = BN_NEW(arena, BnApproach, usable->count);
    for (int i = 0; i < usable->count; i++)
        first[((BnApproach *)bn_chunked_array_at(usable, i))->lane]++;
    for (int i = 0; i < n_lanes; i++) first[i + 1] += first[i];
    for (int i = usable->count - 1; i >= 0; i--) {
        const BnApproach *approach = bn_chunked_array_at(usable, i);
        approaches[--first[approach->lane]] = *approach;
    }
    return (BnVisNodes){finder->mesh,        bn_chunked_array_copy(&finder->turns, arena),
                        finder->turns.count, bn_chunked_array_copy(&finder->steps, arena),
                        approaches,          first};
}

BnVisNodes bn_find_vis_nodes(const BnNavmesh *mesh, BnArena *arena, BnArena *scratch) {
    int n_doors = mesh->quilt.doors.count;
    Finder finder = {.mesh = mesh,
                     .turns.item_size = sizeof(BnVisNode),
                     .steps.item_size = sizeof(BnApproach),
                     .usable.item_size = sizeof(BnApproach),
                     .plain = BN_NEW(scratch, bool, n_doors),
                     .first_before = BN_NEW(scratch, int, n_doors),
                     .fan_of = BN_NEW(scratch, int, n_doors),
                     .scratch = scratch};
    for (int i = 0; i < n_doors; i++) finder.plain[i] = !add_own_turns(&finder, i);
    add_corners(&finder, 1);
    add_corners(&finder, -1);
    for (int i = 0; i < mesh->hops.count; i++) {
        const BnOffMeshLink *hop = &mesh->hops.at[i];
        add_open_turn(&finder, hop->from, -1,
                      (BnVisNode){bn_xy(hop->link.from), bn_xy(hop->link.to), hop->cost,
                                  .lane = hop->to, .hop = i});
    }
    return keep(&finder, arena);
}
