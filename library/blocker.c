/* Sweeps the body along the unblocked route and lists the closed doors and disabled links that it
 * meets. Each leg is clipped by a door's planes, pushed out by the body's size, as in a box
 * trace. */
#include "library/blocker.h"

#include "navigator/ground.h"
#include "route/mesh/body.h"

/* u. A body that overlaps a door by less only grazes it. */
#define BRUSH (2 * BN_TOL_ROUND)

/* One convex part of a closed door. */
typedef struct Shut {
    uint64_t fixture;
    const BnFixtureShape *shape;
    BnPlane box[6]; /* its bounds, as bevels for sharp corners when planes are pushed out */
} Shut;

typedef struct Suspect {
    uint64_t fixture;
    double when; /* the index of the leg, plus the fraction of it */
    BnVec3 at;   /* where the body comes up against it */
} Suspect;

typedef struct Inquest {
    const BnSwitches *switches;
    BnBody body;
    double height;
    GArray *shuts, *suspects;
} Inquest;

static void list_shuts(Inquest *inquest, const BnGround *ground) {
    for (int i = 0; i < bn_ground_n_fixtures(ground); i++) {
        const BnFixture *door = bn_ground_fixture(ground, i);
        if (door->kind != BN_FIXTURE_DOOR || !bn_switch_of(inquest->switches, door->id).is_closed)
            continue;
        for (int k = 0; k < door->n_shapes; k++) {
            Shut shut = {.fixture = door->id, .shape = &door->shapes[k]};
            BnBox bounds = bn_fixture_shape_bounds(shut.shape);
            bn_box_planes(bounds, shut.box);
            if (!bn_box_is_empty(bounds)) g_array_append_val(inquest->shuts, shut);
        }
    }
}

/* Clips fractions of a leg to where the body overlaps the inside of every plane. The body extends
 * from `under` below its feet up to its height. */
static BnRange where_within(const Inquest *inquest, BnRange shares, const BnPlane *planes,
                            int count, const BnVec3 way[2], double under) {
    for (const BnPlane *plane = planes; plane < planes + count; plane++) {
        double reach = bn_body_reach(&inquest->body, bn_xy(plane->n)) - BRUSH +
                       bn_max(-plane->n.z * inquest->height, plane->n.z * under);
        shares = bn_range_below_zero(shares, bn_plane_distance(*plane, way[0]) - reach,
                                     bn_plane_distance(*plane, way[1]) - reach);
    }
    return shares;
}

/* Adds the closed doors that one leg meets. A shape that `is_away` is where the door rests when
 * open. Its top is gone while the door is closed, which blocks a body that stood on it. */
static void note_doors(Inquest *inquest, const BnVec3 way[2], double when, const BnLink *link) {
    for (guint i = 0; i < inquest->shuts->len; i++) {
        const Shut *shut = &g_array_index(inquest->shuts, Shut, i);
        const BnFixtureShape *shape = shut->shape;
        double under = shape->is_away ? 2 * BRUSH : 0;
        BnRange shares = where_within(inquest, (BnRange){0, 1}, shut->box, 6, way, under);
        shares = where_within(inquest, shares, shape->planes, shape->n_planes, way, under);
        if (bn_range_is_empty(shares)) continue;
        BnVec3 along = bn_sub3(way[1], way[0]);
        double before = bn_max(shares.low - 2 * BRUSH / bn_max(bn_length3(along), BRUSH), 0);
        Suspect suspect = {shut->fixture, when + (link ? 0 : shares.low),
                           link ? link->from : bn_along3(way[0], along, before)};
        g_array_append_val(inquest->suspects, suspect);
    }
}

static void note_link(Inquest *inquest, const BnLink *link, double when) {
    BnVec3 corners[4];
    bn_link_corners(link->from, link->to, link->crest, corners);
    if (link->kind == BN_LINK_TELEPORT)
        note_doors(inquest, (BnVec3[]){link->to, link->to}, when, link);
    for (int i = 0; link->kind != BN_LINK_TELEPORT && i < 3; i++)
        note_doors(inquest, &corners[i], when, link);
    BnSwitch state = bn_switch_of(inquest->switches, link->fixture);
    Suspect suspect = {link->fixture, when, link->from};
    if (state.is_off || state.is_closed) g_array_append_val(inquest->suspects, suspect);
}

static int earlier_first(const void *first, const void *second) {
    double a = ((const Suspect *)first)->when, b = ((const Suspect *)second)->when;
    return (a > b) - (a < b);
}

static GArray *suspects_on(const BnRoute *route, const BnWorldSnapshot *snapshot,
                           const BnProfile *profile) {
    g_autoptr(GArray) shuts = g_array_new(FALSE, FALSE, sizeof(Shut));
    Inquest inquest = {snapshot->switches, bn_body_of(profile), profile->height, shuts,
                       g_array_new(FALSE, FALSE, sizeof(Suspect))};
    list_shuts(&inquest, snapshot->plain);
    for (int i = 0; i < route->n_points; i++) {
        const BnWaypoint *point = &route->points[i], *next = point + (i + 1 < route->n_points);
        if (point->link >= 0)
            note_link(&inquest, &route->links[point->link], i);
        else
            note_doors(&inquest, (BnVec3[]){point->at, next->at}, i, NULL);
    }
    g_array_sort(inquest.suspects, earlier_first);
    return inquest.suspects;
}

bool bn_find_culprit(const BnWorldSnapshot *snapshot, const BnReadyAgent *agent, BnVec3 from,
                     BnVec3 to, BnCulprit *culprit, GError **error) {
    *culprit = (BnCulprit){0};
    BnRouter *plain = bn_lazy_router_get(agent->plain, error);
    if (!plain || plain == agent->router) return plain != NULL;
    bool connects;
    if (!bn_router_connects(plain, from, to, &connects, error)) return false;
    if (!connects) return true;
    g_autoptr(BnRoute) would = bn_router_route(plain, from, to, error);
    if (!would || !would->found) return would != NULL;
    g_autoptr(GArray) suspects = suspects_on(would, snapshot, &agent->spec.profile);
    for (guint i = suspects->len; i--;) {
        const Suspect *suspect = &g_array_index(suspects, Suspect, i);
        *culprit = (BnCulprit){suspect->fixture, suspect->at, NULL};
        if (!bn_router_connects(agent->router, from, suspect->at, &connects, error)) return false;
        if (!connects) continue;
        culprit->way = bn_router_route(agent->router, from, suspect->at, error);
        return culprit->way != NULL;
    }
    return true;
}
