/* Tests the agent's body against the scene's solids by separating axes: where it is put, and then
 * where it lands. */
#include "plugin/analysis/obstacle.h"

#include "geom/hull.h"
#include "route/agent/body.h"

typedef struct Search {
    BnSceneContents scene;
    const BnProfile *profile;
    BnBody body;
} Search;

static bool stops(const Search *search, const BnElement *element) {
    return element->kind == BN_ELEMENT_SOLID &&
           bn_clip_stops(element->clip, search->profile->passes_clip);
}

/* How far the body, between two heights, would have to move to get behind none of the planes. */
static double depth_behind(const Search *search, BnVec2 at, BnRange heights, const BnPlane *planes,
                           int n_planes) {
    double least = INFINITY;
    for (const BnPlane *plane = planes; plane < planes + n_planes; plane++) {
        BnVec3 nearest = bn_with_z(at, plane->n.z > 0 ? heights.low : heights.high);
        least = bn_min(least, bn_body_extent(&search->body, bn_xy(plane->n)) -
                                  bn_plane_distance(*plane, nearest));
    }
    return least;
}

static double depth_in(const Search *search, BnVec2 at, BnRange heights, const BnElement *element) {
    double depth = element->box_footprint
                       ? INFINITY
                       : depth_behind(search, at, heights, element->planes, element->n_planes);
    BnBox bounds;
    if (depth <= 0 || bn_hull_bounds(element->planes, element->n_planes, &bounds)) return 0;
    BnPlane box[6];
    bn_box_planes(bounds, box);
    return bn_min(depth, depth_behind(search, at, heights, box, G_N_ELEMENTS(box)));
}

/* The solid that the body is deepest in, above what it can step on to; or -1. */
static int deepest_overlap(const Search *search, BnVec3 feet) {
    double height = bn_profile_min_height(search->profile), deepest = BN_TOL_LIMIT;
    BnRange heights = {feet.z + bn_min(search->profile->step, height), feet.z + height};
    int found = -1;
    for (int i = 0; i < search->scene.n_elements; i++) {
        const BnElement *element = &search->scene.elements[i].element;
        double depth = stops(search, element) ? depth_in(search, bn_xy(feet), heights, element) : 0;
        if (depth <= deepest) continue;
        deepest = depth;
        found = i;
    }
    return found;
}

/* The heights at which an upright line is within an element. */
static BnRange heights_within(const BnElement *element, BnVec2 at) {
    BnRange within = {-INFINITY, INFINITY};
    for (const BnPlane *plane = element->planes; plane < element->planes + element->n_planes;
         plane++) {
        double room = plane->d - bn_dot2(bn_xy(plane->n), at);
        if (plane->n.z > BN_TOL_PARALLEL)
            within.high = bn_min(within.high, room / plane->n.z);
        else if (plane->n.z < -BN_TOL_PARALLEL)
            within.low = bn_max(within.low, room / plane->n.z);
        else if (room < 0)
            return (BnRange){INFINITY, -INFINITY};
    }
    return within;
}

/* The element that a body falling from `feet` comes to rest on or in, or -1. Moves `feet` there.
 * In a carved map that may be the floor of a room. */
static int land(const Search *search, BnVec3 *feet) {
    double from = feet->z + search->profile->step, highest = -INFINITY;
    int found = -1;
    for (int i = 0; i < search->scene.n_elements; i++) {
        const BnElement *element = &search->scene.elements[i].element;
        bool is_room = element->kind == BN_ELEMENT_ROOM;
        if (element->kind == BN_ELEMENT_SOLID && !stops(search, element)) continue;
        if (is_room && search->scene.kind != BN_SCENE_CARVED) continue;
        BnRange within = heights_within(element, bn_xy(*feet));
        double z = is_room ? within.low : bn_min(within.high, from);
        if (within.low >= within.high || within.low > from || z <= highest) continue;
        highest = z;
        found = i;
    }
    if (found >= 0) feet->z = highest;
    return found;
}

static int find_element(const Search *search, BnVec3 feet, BnObstacleKind *kind) {
    *kind = BN_OBSTACLE_OVERLAPS;
    int overlap = deepest_overlap(search, feet);
    if (overlap >= 0) return overlap;
    int support = land(search, &feet);
    overlap = support >= 0 ? deepest_overlap(search, feet) : -1;
    if (overlap >= 0) return overlap;
    *kind = support >= 0 ? BN_OBSTACLE_BENEATH : BN_OBSTACLE_NONE;
    return support;
}

BnObstacle bn_find_obstacle(const BnGatherInput *input, const BnProfile *profile, BnVec3 feet) {
    BnGathering gathering;
    bn_gather(input, &gathering);
    Search search = {bn_scene_contents(gathering.scene), profile, bn_body_of(profile)};
    BnObstacle obstacle = {0};
    int index = find_element(&search, feet, &obstacle.kind);
    if (index >= 0) {
        BnElementOrigin origin = bn_origin_of_tag(input->map, search.scene.elements[index].tag);
        BnWarningPlace place = origin.brush
                                   ? bn_place_of_brush(input->map, origin.entity, origin.brush)
                                   : bn_place_of_entity(input->map, origin.entity);
        obstacle = (BnObstacle){obstacle.kind, origin.entity, origin.brush, place.line, place.at};
    }
    bn_findings_clear(&gathering.findings);
    bn_gathering_clear(&gathering);
    return obstacle;
}

static char *name_of(const BnObstacle *obstacle) {
    const BnEntity *entity = obstacle->entity;
    g_autofree char *class = bn_text_to_utf8(*entity->classname ? entity->classname : "entity");
    if (!obstacle->brush) return g_strdup_printf("the %s at line %d", class, entity->line);
    return g_strdup_printf("the brush at line %d, of the %s at line %d,", obstacle->line, class,
                           entity->line);
}

char *bn_obstacle_text(const BnObstacle *obstacle) {
    if (obstacle->kind == BN_OBSTACLE_NONE) return g_strdup("there is no floor beneath it");
    g_autofree char *name = name_of(obstacle);
    return g_strconcat(name,
                       obstacle->kind == BN_OBSTACLE_OVERLAPS
                           ? " is in the way"
                           : " is beneath it and gives it no place to stand",
                       NULL);
}

const char *bn_obstacle_kind_name(BnObstacleKind kind) {
    static const char *const names[] = {"none", "overlaps", "beneath"};
    return names[kind];
}
