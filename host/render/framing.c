/* Casts rays to find open directions, ceilings, and what hides a box. */
#include "host/render/framing.h"

#define ALL_OPAQUE ((BnPickFilter){BN_ALL_HEIGHTS, BN_LAST_OPAQUE_SURFACE, NULL})

/* Each direction is scored together with its neighbours, so that a wide view wins over one through
 * a slit. */
double bn_level_most_open_yaw(const BnLevel *level, BnVec3 eye) {
    enum { N_DIRECTIONS = 24, MAX_DISTANCE = 1024 };
    double distances[N_DIRECTIONS], best_score = -1, best = 0;
    for (int i = 0; i < N_DIRECTIONS; i++) {
        double yaw = 2 * BN_PI * i / N_DIRECTIONS;
        BnHit hit = bn_level_pick(level, (BnRay){eye, {cos(yaw), sin(yaw), 0}}, ALL_OPAQUE);
        distances[i] = bn_min(hit.distance, MAX_DISTANCE);
    }
    for (int i = 0; i < N_DIRECTIONS; i++) {
        double score = distances[(i + N_DIRECTIONS - 1) % N_DIRECTIONS] + 2 * distances[i] +
                       distances[(i + 1) % N_DIRECTIONS];
        if (score > best_score) best = 360.0 * i / N_DIRECTIONS;
        best_score = bn_max(best_score, score);
    }
    return best;
}

static bool is_brush_face(BnHit hit) {
    return hit.surface && hit.surface->style <= BN_SURFACE_DETAIL;
}

/* Just under the median of the ceilings over the point entities, if most of them have one. */
double bn_level_initial_cut_height(const BnLevel *level) {
    enum { MAX_SAMPLES = 31 };
    if (bn_interior_is_sealed(level->interior)) return INFINITY;
    double ceilings[MAX_SAMPLES];
    int count = 0, stride = level->map->n_entities / MAX_SAMPLES + 1;
    for (int e = 0; e < level->map->n_entities; e += stride) {
        const BnEntity *entity = &level->map->entities[e];
        if (!bn_is_point_entity(entity)) continue;
        BnHit hit = bn_level_pick(level, (BnRay){entity->origin, {0, 0, 1}}, ALL_OPAQUE);
        double ceiling = is_brush_face(hit) ? hit.at.z : INFINITY;
        int slot = count++;
        for (; slot > 0 && ceilings[slot - 1] > ceiling; slot--)
            ceilings[slot] = ceilings[slot - 1];
        ceilings[slot] = ceiling;
    }
    return count > 0 ? ceilings[count / 2] - 1 : INFINITY;
}

void bn_level_frame(const BnLevel *level, BnCamera *camera) {
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(BnVec3));
    for (int s = 0; s < level->surfaces.count; s++) {
        const BnDrawnSurface *surface = &level->surfaces.at[s];
        for (int i = 0; i < surface->facet.count && surface->style <= BN_SURFACE_MARKER; i++)
            g_array_append_vals(points, &surface->facet.corners[i].at, 1);
    }
    if (points->len == 0)
        bn_camera_frame(camera, level->bounds);
    else
        bn_camera_frame_points(camera, &g_array_index(points, BnVec3, 0), (int)points->len);
}

/* Whether a face outside the box hides its middle. Those within it are what is to be seen. */
static bool is_hidden(const BnLevel *level, BnBox box, const BnCamera *camera,
                      BnPickFilter filter) {
    BnVec3 middle = bn_box_centre(box);
    BnRay ray = bn_camera_ray(camera, bn_camera_project(camera, middle));
    BnHit hit = bn_level_pick(level, ray, filter);
    return hit.distance < bn_dot3(bn_sub3(middle, ray.from), ray.direction) &&
           hit.at.z > box.high.z + 1;
}

void bn_level_reveal(const BnLevel *level, BnBox box, BnCamera *camera, BnPickFilter *filter) {
    enum { STEP = 32, MAX_CLEARANCE = 256, STEEPEST = -89 };
    bn_camera_frame(camera, box);
    filter->heights = bn_range_hull(filter->heights, (BnRange){box.low.z, box.high.z + 1});
    if (bn_camera_forward(camera).z >= 0) return;
    BnPickFilter opaque = {filter->heights, BN_LAST_OPAQUE_SURFACE, filter->visibility};
    for (int clearance = MAX_CLEARANCE; clearance >= 0 && is_hidden(level, box, camera, opaque);
         clearance -= STEP)
        opaque.heights.high = bn_min(opaque.heights.high, box.high.z + 1 + clearance);
    filter->heights = opaque.heights;
    BnCamera steep = *camera;
    steep.pitch = STEEPEST;
    bn_camera_frame(&steep, box);
    BnVec3 middle = bn_box_centre(box);
    if (bn_level_hides(level, camera, middle, opaque) &&
        !bn_level_hides(level, &steep, middle, opaque))
        *camera = steep;
}
