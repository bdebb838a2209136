#include "host/render/level.h"

#include "base/cancel_gio.h"
#include "host/render/brushes.h"
#include "host/render/point_entities.h"

#define EMPTY_BOUNDS ((BnBox){{-256, -256, 0}, {256, 256, 128}})
#define ALL_OPAQUE ((BnViewSight){BN_ALL_HEIGHTS, BN_LAST_OPAQUE_LOOK})

static BnBox bounds_of(const BnLevel *level) {
    BnBox bounds = BN_BOX_EMPTY;
    for (int s = 0; s < level->surfaces.count; s++) {
        BnFacet facet = level->surfaces.at[s].facet;
        for (int i = 0; i < facet.count; i++) bounds = bn_box_with(bounds, facet.corners[i].at);
    }
    return bn_box_is_empty(bounds) ? EMPTY_BOUNDS : bounds;
}

typedef struct Filling {
    BnLevel *level;
    const BnLevelWork *work;
} Filling;

static void add_surfaces(void *context) {
    const Filling *filling = context;
    bn_level_add_brushes(filling->level, filling->work);
    bn_level_add_point_entities(filling->level, filling->work);
}

static BnLevel *level_new(const BnLevelSource *source, const GArray *only, GCancellable *cancel) {
    BnLevel *level = g_new0(BnLevel, 1);
    level->map = bn_map_ref(source->map);
    BnArena scratch = {0};
    g_autofree BnTextures *textures = bn_game_textures(source->game, source->map);
    BnLevelWork work = {source->game, source->shapes, textures, only, bn_cancel_token_of(cancel),
                        &scratch};
    if (bn_arena_try(add_surfaces, &(Filling){level, &work}))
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

BnLevel *bn_level_sketch(const BnLevelSource *source, const GArray *ids) {
    return level_new(source, ids, NULL);
}

void bn_level_free(BnLevel *level) {
    bn_map_unref(level->map);
    bn_arena_free(&level->arena);
    g_free(level);
}

BnHit bn_level_pick(const BnLevel *level, BnRay ray, BnViewSight sight) {
    BnHit hit = {.distance = INFINITY};
    for (int s = 0; s < level->surfaces.count; s++) {
        const BnDrawnSurface *surface = &level->surfaces.at[s];
        double pace = bn_dot3(surface->normal, ray.direction);
        if (pace >= 0 || surface->look > sight.last_look || surface->look == BN_LOOK_SKY) continue;
        BnVec3 to_corner = bn_sub3(surface->facet.corners[0].at, ray.from);
        double distance = bn_dot3(surface->normal, to_corner) / pace;
        if (distance < 0 || distance >= hit.distance) continue;
        BnVec3 at = bn_along3(ray.from, ray.direction, distance);
        if (at.z >= sight.heights.low && at.z <= sight.heights.high &&
            bn_facet_contains(surface->facet, surface->normal, at))
            hit = (BnHit){surface, distance, at};
    }
    return hit;
}

/* Each way counts with its neighbours, so that a wide view wins over a glimpse through a slit. */
double bn_level_most_open_yaw(const BnLevel *level, BnVec3 eye) {
    enum { N_WAYS = 24, FAR_ENOUGH = 1024 };
    double reach[N_WAYS], most = -1, best = 0;
    for (int i = 0; i < N_WAYS; i++) {
        double yaw = 2 * BN_PI * i / N_WAYS;
        BnHit hit = bn_level_pick(level, (BnRay){eye, {cos(yaw), sin(yaw), 0}}, ALL_OPAQUE);
        reach[i] = bn_min(hit.distance, FAR_ENOUGH);
    }
    for (int i = 0; i < N_WAYS; i++) {
        double view = reach[(i + N_WAYS - 1) % N_WAYS] + 2 * reach[i] + reach[(i + 1) % N_WAYS];
        if (view > most) best = 360.0 * i / N_WAYS;
        most = bn_max(most, view);
    }
    return best;
}

static bool is_built(BnHit hit) {
    return hit.surface && hit.surface->look <= BN_LOOK_DETAIL;
}

/* Just under the median of the ceilings over the point entities, if most of them have one. */
double bn_level_opening_cut(const BnLevel *level) {
    enum { MOST_SAMPLES = 31 };
    if (bn_interior_is_sealed(level->interior)) return INFINITY;
    double ceilings[MOST_SAMPLES];
    int count = 0, stride = level->map->n_entities / MOST_SAMPLES + 1;
    for (int e = 0; e < level->map->n_entities; e += stride) {
        const BnEntity *entity = &level->map->entities[e];
        if (!bn_is_point_entity(entity)) continue;
        BnHit hit = bn_level_pick(level, (BnRay){entity->origin, {0, 0, 1}}, ALL_OPAQUE);
        double ceiling = is_built(hit) ? hit.at.z : INFINITY;
        int place = count++;
        for (; place > 0 && ceilings[place - 1] > ceiling; place--)
            ceilings[place] = ceilings[place - 1];
        ceilings[place] = ceiling;
    }
    return count > 0 ? ceilings[count / 2] - 1 : INFINITY;
}

void bn_level_frame(const BnLevel *level, BnCamera *camera) {
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(BnVec3));
    for (int s = 0; s < level->surfaces.count; s++) {
        const BnDrawnSurface *surface = &level->surfaces.at[s];
        for (int i = 0; i < surface->facet.count && surface->look < BN_LOOK_SKY; i++)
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
