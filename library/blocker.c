/* Sweeps the body along the unblocked route and lists the closed doors and disabled links that it
 * meets. Each leg is clipped by a door's planes, pushed out by the body's size, as in a box
 * trace. */
#include "library/blocker.h"

#include "navigator/ground/ground.h"
#include "route/agent/body.h"

/* u. A body that overlaps a door by less only grazes it. */
#define GRAZE (2 * BN_TOL_ROUND)

/* One convex part of a closed door. */
typedef struct ClosedDoor {
    uint64_t fixture;
    const BnFixtureShape *shape;
    BnPlane box[6]; /* its bounds, as bevels for sharp corners when planes are pushed out */
} ClosedDoor;

typedef struct Hit {
    uint64_t fixture;
    double when; /* the index of the leg, plus the fraction of it */
    BnVec3 at;   /* where the body comes up against it */
} Hit;

typedef struct Sweep {
    const BnSwitches *switches;
    BnBody body;
    double height;
    GArray *closed_doors, *hits;
} Sweep;

static void list_closed_doors(Sweep *sweep, const BnGround *ground) {
    for (int i = 0; i < bn_ground_n_fixtures(ground); i++) {
        const BnFixture *door = bn_ground_fixture(ground, i);
        if (door->kind != BN_FIXTURE_DOOR || !bn_switch_of(sweep->switches, door->id).is_closed)
            continue;
        for (int k = 0; k < door->n_shapes; k++) {
            ClosedDoor closed = {.fixture = door->id, .shape = &door->shapes[k]};
            BnBox bounds = closed.shape->bounds;
            bn_box_planes(bounds, closed.box);
            if (!bn_box_is_empty(bounds)) g_array_append_val(sweep->closed_doors, closed);
        }
    }
}

/* Clips fractions of a leg to where the body overlaps the inside of every plane. The body extends
 * from `under` below its feet up to its height. */
static BnRange where_within(const Sweep *sweep, BnRange fractions, const BnPlane *planes, int count,
                            const BnVec3 leg[2], double under) {
    for (const BnPlane *plane = planes; plane < planes + count; plane++) {
        double offset = bn_body_extent(&sweep->body, bn_xy(plane->n)) - GRAZE +
                        bn_max(-plane->n.z * sweep->height, plane->n.z * under);
        fractions = bn_range_below_zero(fractions, bn_plane_distance(*plane, leg[0]) - offset,
                                        bn_plane_distance(*plane, leg[1]) - offset);
    }
    return fractions;
}

/* Adds the closed doors that one leg meets. A shape that `is_away` is where the door rests when
 * open. Its top is gone while the door is closed, which blocks a body that stood on it. */
static void sweep_doors(Sweep *sweep, const BnVec3 leg[2], double when, const BnLink *link) {
    for (guint i = 0; i < sweep->closed_doors->len; i++) {
        const ClosedDoor *closed = &g_array_index(sweep->closed_doors, ClosedDoor, i);
        const BnFixtureShape *shape = closed->shape;
        double under = shape->is_away ? 2 * GRAZE : 0;
        BnRange fractions = where_within(sweep, (BnRange){0, 1}, closed->box, 6, leg, under);
        fractions = where_within(sweep, fractions, shape->planes, shape->n_planes, leg, under);
        if (bn_range_is_empty(fractions)) continue;
        BnVec3 along = bn_sub3(leg[1], leg[0]);
        double before = bn_max(fractions.low - 2 * GRAZE / bn_max(bn_length3(along), GRAZE), 0);
        Hit hit = {closed->fixture, when + (link ? 0 : fractions.low),
                   link ? link->from : bn_along3(leg[0], along, before)};
        g_array_append_val(sweep->hits, hit);
    }
}

static void sweep_link(Sweep *sweep, const BnLink *link, double when) {
    BnVec3 corners[4];
    bn_link_corners(link->from, link->to, link->crest, corners);
    if (link->kind == BN_LINK_TELEPORT)
        sweep_doors(sweep, (BnVec3[]){link->to, link->to}, when, link);
    for (int i = 0; link->kind != BN_LINK_TELEPORT && i < 3; i++)
        sweep_doors(sweep, &corners[i], when, link);
    BnSwitch state = bn_switch_of(sweep->switches, link->fixture);
    Hit hit = {link->fixture, when, link->from};
    if (state.is_off || state.is_closed) g_array_append_val(sweep->hits, hit);
}

static int earlier_first(const void *first, const void *second) {
    double a = ((const Hit *)first)->when, b = ((const Hit *)second)->when;
    return (a > b) - (a < b);
}

static GArray *hits_on(const BnRoute *route, const BnWorldSnapshot *snapshot,
                       const BnProfile *profile) {
    g_autoptr(GArray) closed_doors = g_array_new(FALSE, FALSE, sizeof(ClosedDoor));
    Sweep sweep = {snapshot->switches, bn_body_of(profile), profile->height, closed_doors,
                   g_array_new(FALSE, FALSE, sizeof(Hit))};
    list_closed_doors(&sweep, snapshot->plain);
    for (int i = 0; i < route->n_points; i++) {
        const BnWaypoint *point = &route->points[i], *next = point + (i + 1 < route->n_points);
        if (point->link >= 0)
            sweep_link(&sweep, &route->links[point->link], i);
        else
            sweep_doors(&sweep, (BnVec3[]){point->at, next->at}, i, NULL);
    }
    g_array_sort(sweep.hits, earlier_first);
    return sweep.hits;
}

bool bn_find_fixture_blocker(const BnWorldSnapshot *snapshot, const BnReadyAgent *agent,
                             BnVec3 from, BnVec3 to, BnFixtureBlocker *blocker, GError **error) {
    *blocker = (BnFixtureBlocker){0};
    g_autoptr(BnRoute) unblocked = bn_router_route_if_connected(agent->plain, from, to, error);
    if (!unblocked || !unblocked->found) return unblocked != NULL;
    g_autoptr(GArray) hits = hits_on(unblocked, snapshot, &agent->spec.profile);
    for (guint i = hits->len; i--;) {
        const Hit *hit = &g_array_index(hits, Hit, i);
        g_autoptr(BnRoute) route =
            bn_router_route_if_connected(agent->router, from, hit->at, error);
        if (!route) return false;
        bool connects = bn_route_connects(route);
        *blocker =
            (BnFixtureBlocker){hit->fixture, hit->at, connects ? g_steal_pointer(&route) : NULL};
        if (connects) break;
    }
    return true;
}
