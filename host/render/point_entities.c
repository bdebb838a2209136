/* A prop becomes its model's triangles or bounding box, placed as the game places it. Any other
 * point entity becomes the box that its game gives it. */
#include "host/render/point_entities.h"

#include "map/game/placement.h"
#include "map/read/instances.h"

#define UNKNOWN_BOX ((BnBox){{-8, -8, -8}, {8, 8, 8}})
#define UNKNOWN_MODEL ((BnBox){{-8, -8, 0}, {8, 8, 16}})

static void add_solid(BnLevel *level, const BnEntity *entity, BnSurfaceStyle style,
                      const BnPlane *planes, int n_planes, BnArena *scratch) {
    BnHull hull;
    if (bn_hull_build(planes, n_planes, scratch, &hull)) return;
    for (const BnHullFace *face = hull.faces; face < hull.faces + hull.n_faces; face++) {
        BnFacet facet = bn_facet_of_face(face, &level->arena);
        BN_PUSH(&level->arena, level->surfaces,
                (BnDrawnSurface){facet, planes[face->plane].n, style, .id = entity->id});
    }
}

/* Starts and monsters face along +X unless they are turned. To other kinds that may mean nothing.
 */
static BnVec3 facing_of(const BnEntity *entity, BnKind kind) {
    const char *angles = bn_entity_value(entity, "angles"),
               *angle = bn_entity_value(entity, "angle");
    double turns[3] = {0, 0, 0};
    if (!angles || bn_parse_numbers(angles, turns, 3) != 3) {
        bool always_faces =
            kind == BN_KIND_START || kind == BN_KIND_SPARE_START || kind == BN_KIND_MONSTER;
        turns[0] = turns[1] = 0;
        if ((!angle || !bn_parse_number(angle, &turns[1])) && !always_faces)
            return (BnVec3){0, 0, 0};
    }
    if (turns[0] == 0 && turns[1] == BN_ANGLE_UP) return (BnVec3){0, 0, 1};
    if (turns[0] == 0 && turns[1] == BN_ANGLE_DOWN) return (BnVec3){0, 0, -1};
    return bn_heading_of(turns[0], turns[1]);
}

static BnBox box_of(const BnGame *game, const BnEntity *entity) {
    BnBox box = bn_game_box(game, entity);
    bool has_volume = box.low.x < box.high.x && box.low.y < box.high.y && box.low.z < box.high.z;
    return bn_box_moved(has_volume ? box : UNKNOWN_BOX, entity->origin);
}

static void add_box(BnLevel *level, const BnLevelContext *context, const BnEntity *entity) {
    BnPlane planes[6];
    bn_box_planes(box_of(context->game, entity), planes);
    add_solid(level, entity, BN_SURFACE_MARKER, planes, 6, context->scratch);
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
                (BnDrawnSurface){{corners, 3}, plane.n, BN_SURFACE_PROP, .id = entity->id});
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

static void add_entity(BnLevel *level, const BnLevelContext *context, const BnEntity *entity) {
    if (!bn_level_context_includes(context, entity->id) ||
        bn_level_context_hides(context, entity->id))
        return;
    int first = level->surfaces.count;
    BnKind kind = bn_kind_of(context->game, level->rules, entity);
    const BnPropClass *prop_class = bn_game_prop_class(context->game, entity->classname);
    if (prop_class) add_prop(level, context, entity, prop_class);
    bool has_model = level->surfaces.count > first;
    if (!has_model) add_box(level, context, entity);
    bn_level_end_body(level, first, kind);
    if (!context->subset && (kind != BN_KIND_PROP || !has_model))
        bn_level_add_marker(level, entity, kind, box_of(context->game, entity),
                            facing_of(entity, kind));
}

void bn_level_add_point_entities(BnLevel *level, const BnLevelContext *context) {
    /* An instance that could not be loaded would otherwise leave nothing to click. */
    const BnInstances *instances = level->map->instances;
    for (int i = 0; instances && i < instances->n_faults; i++)
        add_entity(level, context, &level->map->entities[instances->faults[i].inserted_by]);
    for (int e = 0; e < level->map->n_entities; e++)
        if (bn_is_point_entity(&level->map->entities[e]))
            add_entity(level, context, &level->map->entities[e]);
}
