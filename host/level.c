#include "host/level.h"

#include "host/brushes.h"
#include "host/figures.h"

#define EMPTY_BOUNDS ((BnBox){{-256, -256, 0}, {256, 256, 128}})

static BnBox bounds_of(const BnLevel *level) {
    BnBox bounds = BN_BOX_EMPTY;
    for (int s = 0; s < level->surfaces.count; s++) {
        BnFacet facet = level->surfaces.at[s].facet;
        for (int i = 0; i < facet.count; i++) bounds = bn_box_with(bounds, facet.corners[i].at);
    }
    return bn_box_is_empty(bounds) ? EMPTY_BOUNDS : bounds;
}

static bool add_surfaces(BnLevel *level, const BnGame *game, BnModelReader *read_model, void *user,
                         BnArena *scratch) {
    jmp_buf out_of_memory;
    level->arena.on_failure = scratch->on_failure = &out_of_memory;
    bool added = false;
    if (setjmp(out_of_memory) == 0) {
        bn_level_add_brushes(level, game, scratch);
        bn_level_add_figures(level, game, read_model, user, scratch);
        added = true;
    }
    level->arena.on_failure = scratch->on_failure = NULL;
    return added;
}

BnLevel *bn_level_new(BnMap *map, const BnGame *game, BnModelReader *read_model, void *user,
                      GError **error) {
    BnLevel *level = g_new0(BnLevel, 1);
    level->map = bn_map_ref(map);
    BnArena scratch = {0};
    bool added = add_surfaces(level, game, read_model, user, &scratch);
    bn_arena_free(&scratch);
    if (!added) {
        bn_level_free(level);
        bn_input_fail(error, BN_INPUT_ERROR_LIMIT, map->path, 0, "not enough memory to draw it");
        return NULL;
    }
    level->bounds = bounds_of(level);
    return level;
}

void bn_level_free(BnLevel *level) {
    bn_map_unref(level->map);
    bn_arena_free(&level->arena);
    g_free(level);
}

BnHit bn_level_pick(const BnLevel *level, BnRay ray, double cut_height) {
    BnHit hit = {.distance = INFINITY};
    for (int s = 0; s < level->surfaces.count; s++) {
        const BnSurface *surface = &level->surfaces.at[s];
        double pace = bn_dot3(surface->normal, ray.direction);
        if (pace >= 0 || surface->look >= BN_LOOK_SKY) continue;
        BnVec3 to_corner = bn_sub3(surface->facet.corners[0].at, ray.from);
        double distance = bn_dot3(surface->normal, to_corner) / pace;
        if (distance < 0 || distance >= hit.distance) continue;
        BnVec3 at = bn_along3(ray.from, ray.direction, distance);
        if (at.z <= cut_height && bn_facet_holds(surface->facet, surface->normal, at))
            hit = (BnHit){surface, distance, at};
    }
    return hit;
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
        if (!bn_entity_is_figure(entity)) continue;
        BnHit hit = bn_level_pick(level, (BnRay){entity->origin, {0, 0, 1}}, INFINITY);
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
        const BnSurface *surface = &level->surfaces.at[s];
        for (int i = 0; i < surface->facet.count && surface->look < BN_LOOK_SKY; i++)
            g_array_append_vals(points, &surface->facet.corners[i].at, 1);
    }
    if (points->len == 0)
        bn_camera_frame(camera, level->bounds);
    else
        bn_camera_frame_points(camera, &g_array_index(points, BnVec3, 0), (int)points->len);
}
