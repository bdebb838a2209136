/* A prop becomes a box, if it is marked. */
#include "plugin/gather.h"
#include "props/shape.h"

static BnPlace place_of_prop(const BnMap *map, const BnEntity *entity, const char *model) {
    BnPlace place = bn_place_of_entity(map, entity);
    place.model = (char *)model;
    return place;
}

static void note_unmarked(BnGathering *gathering, const BnEntity *entity, const char *model) {
    gathering->n_unmarked_props++;
    bn_findings_add(&gathering->findings, BN_FINDING_UNMARKED_PROP,
                    place_of_prop(gathering->map, entity, model),
                    "%s has no nav_role, so agents pass through it",
                    model ? model : entity->classname);
}

static const BnModel *find_model(BnGathering *gathering, const BnEntity *entity, const char *name) {
    g_autoptr(GError) error = NULL;
    const BnModel *model =
        name ? bn_models_get(gathering->models, gathering->search_path, name, &error) : NULL;
    if (!model)
        bn_findings_add(&gathering->findings, BN_FINDING_MISSING_MODEL,
                        place_of_prop(gathering->map, entity, name), "the prop was skipped: %s",
                        error ? error->message : "it names no model");
    return model;
}

void bn_gather_prop(BnGathering *gathering, const BnEntity *entity, const BnPropClass *prop_class) {
    BnPlacement placement = bn_placement_of(entity, prop_class);
    BnRole role = bn_gather_role(gathering, entity);
    gathering->n_props++;
    if (role == BN_ROLE_UNMARKED) note_unmarked(gathering, entity, placement.model);

    BnPlane planes[6];
    BnElement element = {.planes = planes, .n_planes = G_N_ELEMENTS(planes)};
    if (!bn_role_apply(role, BN_SOURCE_PROP, &element) || bn_placement_is_flat(&placement)) return;
    if (placement.bad_key)
        bn_gather_bad_value(gathering, entity, placement.bad_key, "one number or three");
    const BnKey *bad_shape = bn_prop_bad_shape(entity);
    if (bad_shape) bn_gather_bad_value(gathering, entity, bad_shape, "aligned or turned");
    const BnModel *model = find_model(gathering, entity, placement.model);
    if (!model) return;
    bn_prop_box(model, &placement, bn_prop_box_turns(entity, prop_class), planes);
    bn_gather_element(gathering, &element, (BnOrigin){entity, NULL});
}
