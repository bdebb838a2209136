/* Moves three corners of every face at random and fits its plane again. Then asks both scenes about
 * the same random points, and routes between them. */
#include "tests/route/disturb.h"

#include "route/mesh/navmesh.h"

#include "geom/hull.h"
#include "navigator/router/router.h"

/* Three corners that span much of a face, so that the rest of it moves little further than they. */
static void widest_triangle(const BnHullFace *face, BnVec3 corners[3]) {
    double most = -1;
    for (int i = 1; i < face->n_points; i++) {
        for (int k = i + 1; k < face->n_points; k++) {
            const BnVec3 *at = face->points;
            double area = bn_length3(bn_cross3(bn_sub3(at[i], at[0]), bn_sub3(at[k], at[0])));
            if (area <= most) continue;
            most = area;
            memcpy(corners, (BnVec3[]){at[0], at[i], at[k]}, 3 * sizeof *corners);
        }
    }
}

static BnPlane disturbed_plane(BnPlane plane, const BnHullFace *face, double error, GRand *random) {
    BnVec3 at[3] = {0};
    widest_triangle(face, at);
    for (int i = 0; i < 3; i++)
        at[i] = bn_along3(at[i], plane.n, g_rand_double_range(random, -error, error));
    BnVec3 n = bn_cross3(bn_sub3(at[1], at[0]), bn_sub3(at[2], at[0]));
    n = bn_scale3(n, copysign(1 / bn_length3(n), bn_dot3(n, plane.n)));
    /* A face that is hardly larger than the error would be turned right round. */
    return bn_dot3(n, plane.n) > cos(bn_radians(1)) ? (BnPlane){n, bn_dot3(n, at[0])} : plane;
}

BnScene *disturbed_scene(const BnScene *scene, double error, GRand *random) {
    BnSceneContents contents = bn_scene_contents(scene);
    BnScene *copy = bn_scene_new(contents.kind);
    BnArena arena = {0};
    for (int i = 0; i < contents.n_elements; i++) {
        BnElement element = contents.elements[i].element;
        BnHull hull;
        if (bn_hull_build(element.planes, element.n_planes, &arena, &hull) != BN_HULL_OK) continue;
        /* Rock of more than a hairline between two rooms is a wall, by the rules. */
        bool is_air = element.kind == BN_ELEMENT_ROOM && contents.kind == BN_SCENE_CARVED;
        BnPlane *planes = BN_NEW(&arena, BnPlane, hull.n_faces);
        for (int k = 0; k < hull.n_faces; k++)
            planes[k] = disturbed_plane(element.planes[hull.faces[k].plane], &hull.faces[k],
                                        is_air ? MIN(error, BN_TOL_HAIRLINE / 8) : error, random);
        element.planes = planes;
        element.n_planes = hull.n_faces;
        bn_scene_add(copy, &element, 0);
        bn_arena_reset(&arena);
    }
    for (int i = 0; i < contents.n_seeds; i++) bn_scene_add_seed(copy, contents.seeds[i], 0);
    bn_arena_free(&arena);
    return copy;
}

typedef struct Measured {
    BnGround *ground;
    BnRouter *router;
} Measured;

static Measured measured(const BnScene *scene) {
    BnMeasureOptions options = bn_measure_defaults();
    options.rules.stair_rise = 19;
    options.rules.max_gap = 5;
    BnProfile profile = BN_PROFILE_DEFAULT;
    profile.width = 29;
    profile.height = 53;
    profile.step = 19;
    profile.max_slope = 41;
    profile.wade_share = 0.51;
    profile.links = 0; /* devices are not disturbed, nor copied */
    profile.wade_cost = 2;
    BnGround *ground = bn_measure(scene, &options, NULL);
    return (Measured){ground, bn_router_new(ground, &profile, &BN_ROUTER_OPTIONS_DEFAULT, NULL)};
}

static void measured_clear(Measured *own) {
    bn_router_unref(own->router);
    bn_ground_unref(own->ground);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Measured, measured_clear)

/* A random point of the navmesh, in proportion to area, and a little over it. False if none. */
static bool random_point(const BnNavmesh *navmesh, int island, GRand *random,
                         BnLocation *location) {
    double total = 0;
    int chosen = -1;
    for (int i = 0; i < navmesh->counts.polygons; i++) {
        double area = bn_polygon_area(bn_navmesh_polygon(navmesh, i)->shape);
        if ((island >= 0 && bn_navmesh_island(navmesh, i) != island) || area < 16) continue;
        total += area;
        if (g_rand_double(random) * total <= area) chosen = i;
    }
    if (chosen < 0) return false;
    BnPolygon shape = bn_navmesh_polygon(navmesh, chosen)->shape;
    BnVec2 corner = shape.points[g_rand_int_range(random, 0, shape.count)];
    *location = bn_navmesh_location(
        navmesh, chosen, bn_mix2(bn_polygon_centre(shape), corner, 0.8 * g_rand_double(random)));
    location->at.z += 4;
    return true;
}

static void note(Differences *differences, int *count, const char *what, BnVec3 at, double before,
                 double after) {
    ++*count;
    if (!*differences->first)
        g_snprintf(differences->first, sizeof differences->first,
                   "%s at %.2f,%.2f,%.2f was %g, and is %g", what, at.x, at.y, at.z, before, after);
}

/* A point that is near the edge of its patch may take the values of the next. */
static void compare_point(const BnGround *before, const BnGround *after, BnVec3 at, double slack,
                          Differences *differences) {
    const BnPatch *found = bn_ground_probe(after, at);
    BnSample sample = found ? bn_patch_sample(found, bn_xy(at)) : (BnSample){.z = INFINITY},
             old = {0};
    bool has_height = false, has_width = false;
    for (int i = 8; i >= 0; i--) {
        BnVec2 offset = i ? (BnVec2){cos(i * BN_PI / 4), sin(i * BN_PI / 4)} : (BnVec2){0, 0};
        BnVec3 near = bn_with_z(bn_add2(bn_xy(at), offset), at.z);
        const BnPatch *patch = bn_ground_probe(before, near);
        if (!patch) continue;
        old = bn_patch_sample(patch, bn_xy(near));
        has_height |= fabs(sample.z - old.z) <= slack &&
                      fabs(sample.water_depth - old.water_depth) <= 2 * slack &&
                      sample.travel_cost == old.travel_cost;
        has_width |= fabs(sample.width - old.width) <= 0.02 * old.width + 2 * slack;
    }
    if (!has_height)
        note(differences, &differences->heights, "height", at, old.z, sample.z);
    else if (!has_width)
        note(differences, &differences->widths, "width", at, old.width, sample.width);
}

/* Each may be over the cheapest by the rules' 5%, where costs change. */
static void compare_route(const Measured *before, const Measured *after, BnVec3 from, BnVec3 to,
                          double slack, Differences *differences) {
    g_autoptr(BnRoute) old = bn_router_route(before->router, from, to, NULL);
    g_autoptr(BnRoute) route = bn_router_route(after->router, from, to, NULL);
    double share = old->cost == old->length ? 0.01 : 0.05;
    if (old->found != route->found ||
        (old->found && fabs(route->cost - old->cost) > share * old->cost + 4 * slack)) {
        g_autofree char *what = g_strdup_printf("cost from %.2f,%.2f,%.2f", from.x, from.y, from.z);
        note(differences, &differences->routes, what, to, old->found ? old->cost : INFINITY,
             route->found ? route->cost : INFINITY);
    }
}

Differences disturb_and_compare(const BnScene *scene, Disturbance disturbance) {
    g_autoptr(GRand) random = g_rand_new_with_seed(disturbance.seed);
    BnScene *copy = disturbed_scene(scene, disturbance.error, random);
    g_auto(Measured) before = measured(scene), after = measured(copy);
    bn_scene_free(copy);
    const BnGroundSummary *old = bn_ground_summary(before.ground),
                          *now = bn_ground_summary(after.ground);
    Differences differences = {.leaks = now->leak && !old->leak,
                               .area = fabs(now->area / old->area - 1)};
    const BnNavmesh *navmesh = bn_router_navmesh(before.router);
    double slack = BN_TOL_LIMIT + 3 * disturbance.error; /* a fourth corner can move that far */
    BnLocation from, to;
    for (int i = 0; i < disturbance.n_points && random_point(navmesh, -1, random, &from); i++)
        compare_point(before.ground, after.ground, from.at, slack, &differences);
    /* One route in four may have its ends on different islands. */
    for (int i = 0; i < disturbance.n_routes && random_point(navmesh, -1, random, &from); i++)
        if (random_point(navmesh, i % 4 ? bn_navmesh_island(navmesh, from.polygon) : -1, random,
                         &to))
            compare_route(&before, &after, from.at, to.at, slack, &differences);
    return differences;
}
