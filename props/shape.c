/* Reads a prop's shape keys, and transforms its model into map space as box planes or triangles. */
#include "props/shape.h"

#include "props/role.h"

/* u. A flat model, such as a plank or a fence, still needs a volume. */
static const double min_thickness = 0.125;

BnPropShape bn_prop_shape(const BnEntity *entity, const BnPropClass *prop_class,
                          const BnKey **bad_key) {
    const BnKey *key = bn_entity_first_key(entity, (char *[]){BN_SHAPE_KEY, NULL});
    for (int shape = 0; key && bn_prop_shape_names[shape]; shape++)
        if (bn_text_is(key->value, bn_prop_shape_names[shape])) return (BnPropShape)shape;
    if (key) *bad_key = key;
    return prop_class->shape;
}

BnBox bn_prop_own_box(const BnEntity *entity, const BnPropClass *prop_class,
                      const BnKey **bad_key) {
    BnBox box = bn_entity_own_box(entity, (char *[]){BN_MINS_KEY, NULL},
                                  (char *[]){BN_MAXS_KEY, NULL}, NULL, bad_key);
    if (!bn_box_is_empty(box) || bn_entity_first_key(entity, prop_class->clip_model_keys))
        return box;
    return bn_entity_own_box(entity, prop_class->mins_keys, prop_class->maxs_keys,
                             prop_class->size_keys, bad_key);
}

BnModel bn_model_of_box(BnBox box, BnVec3 corners[8]) {
    for (int i = 0; i < 8; i++)
        corners[i] = (BnVec3){i & 1 ? box.high.x : box.low.x, i & 2 ? box.high.y : box.low.y,
                              i & 4 ? box.high.z : box.low.z};
    return (BnModel){.bounds = box, .points = corners, .n_points = 8};
}

BnTriangle *bn_prop_triangles(const BnModel *model, const BnPlacement *placement) {
    BnTriangle *triangles = g_new(BnTriangle, model->n_triangles);
    bool mirrors = bn_placement_mirrors(placement);
    const float *at = model->triangles;
    for (size_t t = 0; t < model->n_triangles; t++)
        for (int i = 0; i < 3; i++, at += 3)
            triangles[t].corners[mirrors ? 2 - i : i] =
                bn_placement_apply(placement, (BnVec3){at[0], at[1], at[2]});
    return triangles;
}

/* Bounds the transformed vertices, not the transformed box: rotating a barrel must not make it
 * wider. */
static BnBox placed_bounds(const BnModel *model, const BnPlacement *placement) {
    BnBox bounds = BN_BOX_EMPTY;
    for (size_t i = 0; i < model->n_points; i++)
        bounds = bn_box_with(bounds, bn_placement_apply(placement, model->points[i]));
    return bounds;
}

/* Enforces min_thickness by moving the lower of two opposite faces, so that a top stays where it
 * is. */
static void thicken(BnPlane *a, BnPlane *b) {
    double missing = min_thickness - (a->d + b->d);
    if (missing > 0) (a->n.z <= b->n.z ? a : b)->d += missing;
}

void bn_prop_box(const BnModel *model, const BnPlacement *placement, bool oriented,
                 BnPlane out[6]) {
    if (oriented)
        bn_placement_box_planes(placement, model->bounds, out);
    else
        bn_box_planes(placed_bounds(model, placement), out);
    for (int i = 0; i < 6; i += 2) thicken(&out[i], &out[i + 1]);
}
