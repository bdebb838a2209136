/* A prop becomes its model's triangles or bounding box, placed as the game places it. Any other
 * point entity becomes an octahedron. */
#include "host/render/point_entities.h"

#include "map/game/placement.h"
#include "map/read/instances.h"

#define MARKER_RADIUS 8.0 /* u */
#define UNKNOWN_MODEL ((BnBox){{-8, -8, 0}, {8, 8, 16}})

static void add_solid(BnLevel *level, const BnEntity *entity, BnSurfaceStyle style,
                      const BnPlane *planes, int n_planes, BnArena *scratch) {
    BnHull hull;
    if (bn_hull_build(planes, n_planes, scratch, &hull)) return;
    for (const BnHullFace *face = hull.faces; face < hull.faces + hull.n_faces; face++) {
        BnFacet facet = bn_facet_of_face(face, &level->arena);
        BN_PUSH(&level->arena, level->surfaces,
                (BnDrawnSurface){facet, planes[face->plane].n, style, entity->id});
    }
}

static void add_marker(BnLevel *level, const BnEntity *entity, BnArena *scratch) {
    BnPlane octahedron[8];
    double part = 1 / sqrt(3);
    for (int i = 0; i < 8; i++) {
        BnVec3 n = {i & 1 ? part : -part, i & 2 ? part : -part, i & 4 ? part : -part};
        octahedron[i] = (BnPlane){n, bn_dot3(n, entity->origin) + MARKER_RADIUS * part};
    }
    add_solid(level, entity, BN_SURFACE_MARKER, octahedron, 8, scratch);
}

static void add_triangle(BnLevel *level, const BnEntity *entity, const BnPlacement *placement,
                         const float *numbers) {
    bool mirrored = bn_placement_mirrors(placement);
    BnCorner *corners = BN_NEW0(&level->arena, BnCorner, 3);
    for (int i = 0; i < 3; i++, numbers += 3) {
        BnVec3 at = bn_placement_apply(placement, (BnVec3){numbers[0], numbers[1], numbers[2]});
        if (!(bn_length3(at) < 2 * BN_MAX_COORDINATE)) return;
        corners[mirrored ? 2 - i : i].at = at;
    }
    BnPlane plane;
    if (bn_plane_through(corners[2].at, corners[1].at, corners[0].at, &plane))
        BN_PUSH(&level->arena, level->surfaces,
                (BnDrawnSurface){{corners, 3}, plane.n, BN_SURFACE_PROP, entity->id});
}

static void add_shape(BnLevel *level, const BnEntity *entity, const BnPlacement *placement,
                      const BnModelShape *shape, BnArena *scratch) {
    if (shape && shape->n_triangles > 0) {
        for (size_t i = 0; i < shape->n_triangles; i++)
            add_triangle(level, entity, placement, shape->triangles + 9 * i);
        return;
    }
    BnPlane planes[6];
    BnBox box = shape ? bn_box_of_arrays(shape->low, shape->high) : UNKNOWN_MODEL;
    bn_placement_box_planes(placement, box, planes);
    add_solid(level, entity, BN_SURFACE_PROP, planes, 6, scratch);
}

static void add_prop(BnLevel *level, const BnLevelContext *context, const BnEntity *entity,
                     const BnPropClass *prop_class) {
    g_autoptr(GArray) keys = bn_game_all_keys(context->game, entity);
    BnEntity keyed = bn_entity_with_keys(entity, keys);
    BnPropClass class = bn_prop_class_in_map(context->game, level->map, prop_class);
    BnPlacement placement = bn_placement_of(&keyed, &class);
    const BnModelShape *shape =
        placement.model ? g_hash_table_lookup(context->shapes, placement.model) : NULL;
    if (shape)
        placement = bn_placement_of_model(&keyed, &class, bn_model_format_named(shape->format));
    if (!bn_placement_is_flat(&placement))
        add_shape(level, entity, &placement, shape, context->scratch);
}

/* Adds a marker for each instance that could not be loaded, which would otherwise leave nothing to
 * click. */
static void mark_faulty_instances(BnLevel *level, const BnLevelContext *context) {
    const BnInstances *instances = level->map->instances;
    for (int i = 0; instances && i < instances->n_faults; i++) {
        const BnEntity *host = &level->map->entities[instances->faults[i].inserted_by];
        if (bn_level_context_includes(context, host->id)) add_marker(level, host, context->scratch);
    }
}

void bn_level_add_point_entities(BnLevel *level, const BnLevelContext *context) {
    mark_faulty_instances(level, context);
    for (int e = 0; e < level->map->n_entities; e++) {
        const BnEntity *entity = &level->map->entities[e];
        if (!bn_is_point_entity(entity) || !bn_level_context_includes(context, entity->id))
            continue;
        int count_before = level->surfaces.count;
        const BnPropClass *prop_class = bn_game_prop_class(context->game, entity->classname);
        if (prop_class) add_prop(level, context, entity, prop_class);
        if (level->surfaces.count == count_before) add_marker(level, entity, context->scratch);
    }
}
