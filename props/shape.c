#include "props/shape.h"

#include "props/role.h"

/* u. A model that is one flat sheet, such as a plank or a fence, still needs a volume. */
static const double least_thickness = 0.125;

static bool shape_is(const BnEntity *entity, const char *word) {
    const char *shape = bn_entity_value(entity, BN_SHAPE_KEY);
    return bn_text_is(shape ? shape : "", word);
}

const BnKey *bn_prop_bad_shape(const BnEntity *entity) {
    bool known = shape_is(entity, "") || shape_is(entity, "aligned") || shape_is(entity, "turned");
    return known ? NULL : bn_entity_key(entity, BN_SHAPE_KEY);
}

bool bn_prop_box_turns(const BnEntity *entity, const BnPropClass *prop_class) {
    return shape_is(entity, "turned") || (prop_class->turned_box && !shape_is(entity, "aligned"));
}

/* Around the model's points, not its box: turning a barrel must not make it wider. */
static BnBox placed_bounds(const BnModel *model, const BnPlacement *placement) {
    BnBox bounds = BN_BOX_EMPTY;
    for (size_t i = 0; i < model->n_points; i++)
        bounds = bn_box_with(bounds, bn_placement_apply(placement, model->points[i]));
    return bounds;
}

/* Moves the lower of two opposite faces, so that a top stays where it is. */
static void thicken(BnPlane *a, BnPlane *b) {
    double missing = least_thickness - (a->d + b->d);
    if (missing > 0) (a->n.z <= b->n.z ? a : b)->d += missing;
}

void bn_prop_box(const BnModel *model, const BnPlacement *placement, bool turns, BnPlane out[6]) {
    if (turns)
        bn_placement_box_planes(placement, model->bounds, out);
    else
        bn_box_planes(placed_bounds(model, placement), out);
    for (int i = 0; i < 6; i += 2) thicken(&out[i], &out[i + 1]);
}
