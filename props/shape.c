#include "props/shape.h"

#include "props/role.h"

/* u. A model that is one flat sheet, such as a plank or a fence, still needs a volume. */
static const double least_thickness = 0.125;

bool bn_prop_box_turns(const BnEntity *entity, const BnPropClass *prop_class) {
    const char *shape = bn_entity_value(entity, BN_SHAPE_KEY);
    if (!shape || bn_text_is(shape, "")) return prop_class->turned_box;
    return bn_text_is(shape, "turned");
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
