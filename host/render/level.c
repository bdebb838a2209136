/* Builds a level from brushes and point entities, and casts rays against it for picking and for
 * placing the camera. */
#include "host/render/level.h"

#include "base/cancel_gio.h"
#include "host/render/brushes.h"
#include "host/render/point_entities.h"

#define EMPTY_BOUNDS ((BnBox){{-256, -256, 0}, {256, 256, 128}})
#define ALL_OPAQUE ((BnPickFilter){BN_ALL_HEIGHTS, BN_LAST_OPAQUE_SURFACE})

static BnBox bounds_of(const BnLevel *level) {
    BnBox bounds = BN_BOX_EMPTY;
    for (int s = 0; s < level->surfaces.count; s++) {
        BnFacet facet = level->surfaces.at[s].facet;
        for (int i = 0; i < facet.count; i++) bounds = bn_box_with(bounds, facet.corners[i].at);
    }
    return bn_box_is_empty(bounds) ? EMPTY_BOUNDS : bounds;
}

typedef struct SurfaceJob {
    BnLevel *level;
    const BnLevelContext *context;
} SurfaceJob;

static void add_surfaces(void *user) {
    const SurfaceJob *job = user;
    bn_level_add_brushes(job->level, job->context);
    bn_level_add_point_entities(job->level, job->context);
}

static BnLevel *level_new(const BnLevelSource *source, const GArray *subset, GCancellable *cancel) {
    BnLevel *level = g_new0(BnLevel, 1);
    level->map = bn_map_ref(source->map);
    BnArena scratch = {0};
    g_autofree BnTextures *textures = bn_game_textures(source->game, source->map);
    BnLevelContext context = {
        source->game, source->shapes, textures, subset, bn_cancel_token_of(cancel), &scratch};
    if (bn_arena_try(add_surfaces, &(SurfaceJob){level, &context}))
        level->bounds = bounds_of(level);
    else
        g_clear_pointer(&level, bn_level_free);
    bn_arena_free(&scratch);
    return level;
}

BnLevel *bn_level_new(const BnLevelSource *source, GCancellable *cancel, GError **error) {
    BnLevel *level = level_new(source, NULL, cancel);
    if (!level && !g_cancellable_set_error_if_cancelled(cancel, error))
        bn_input_fail(error, BN_INPUT_ERROR_LIMIT, source->map->path, 0,
                      "not enough memory to draw it");
    return level;
}

BnLevel *bn_level_new_subset(const BnLevelSource *source, const GArray *ids) {
    return level_new(source, ids, NULL);
}

void bn_level_free(BnLevel *level) {
    bn_map_unref(level->map);
    bn_arena_free(&level->arena);
    g_free(level);
}

BnHit bn_level_pick(const BnLevel *level, BnRay ray, BnPickFilter filter) {
    BnHit hit = {.distance = INFINITY};
    for (int s = 0; s < level->surfaces.count; s++) {
        const BnDrawnSurface *surface = &level->surfaces.at[s];
        double slope = bn_dot3(surface->normal, ray.direction);
        if (slope >= 0 || surface->style > filter.last_style || surface->style == BN_SURFACE_SKY)
            continue;
        BnVec3 to_corner = bn_sub3(surface->facet.corners[0].at, ray.from);
        double distance = bn_dot3(surface->normal, to_corner) / slope;
        if (distance < 0 || distance >= hit.distance) continue;
        BnVec3 at = bn_along3(ray.from, ray.direction, distance);
        if (at.z >= filter.heights.low && at.z <= filter.heights.high &&
            bn_facet_contains(surface->facet, surface->normal, at))
            hit = (BnHit){surface, distance, at};
    }
    return hit;
}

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
        for (int i = 0; i < surface->facet.count && surface->style < BN_SURFACE_SKY; i++)
            g_array_append_vals(points, &surface->facet.corners[i].at, 1);
    }
    if (points->len == 0)
        bn_camera_frame(camera, level->bounds);
    else
        bn_camera_frame_points(camera, &g_array_index(points, BnVec3, 0), (int)points->len);
}

static double to_tenths(double length) {
    return round(length * 10) / 10;
}

char *bn_box_size_text(BnBox box) {
    BnVec3 size = bn_sub3(box.high, box.low);
    return g_strdup_printf("%g × %g × %g", to_tenths(size.x), to_tenths(size.y), to_tenths(size.z));
}
