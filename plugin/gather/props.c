/* Adds a prop that has a nav_role: as a box, or as a thin solid for each flat part of its model. */
#include "plugin/gather/gather_private.h"
#include "props/shape.h"

static BnWarningPlace place_of_prop(const BnMap *map, const BnEntity *entity, const char *model) {
    BnWarningPlace place = bn_place_of_entity(map, entity);
    place.model = (char *)model;
    return place;
}

void bn_gather_unmarked(BnGathering *gathering, const BnEntity *entity, const char *model) {
    gathering->n_unmarked_props++;
    bn_findings_add(&gathering->findings, BN_FINDING_UNMARKED_PROP,
                    place_of_prop(gathering->map, entity, model),
                    "%s has no nav_role, so agents pass through it",
                    model ? model : entity->classname);
}

static const BnModel *find_model(BnGathering *gathering, const BnEntity *entity, const char *name) {
    g_autoptr(GError) error = NULL;
    const BnModel *model =
        name ? bn_model_cache_get(gathering->models, gathering->files, name, &error) : NULL;
    if (!model)
        bn_findings_add(&gathering->findings, BN_FINDING_MISSING_MODEL,
                        place_of_prop(gathering->map, entity, name), "the prop was skipped: %s",
                        error ? error->message : "it names no model");
    return model;
}

static void add_mesh(BnGathering *gathering, BnElement element, const BnEntity *entity,
                     const BnModel *model, const BnPlacement *placement) {
    g_autofree BnTriangle *triangles = bn_prop_triangles(model, placement);
    BnSlab slab;
    element.planes = slab.planes;
    for (size_t i = 0; i < model->n_triangles;) {
        i += bn_triangles_slab(triangles + i, model->n_triangles - i, &slab);
        element.n_planes = slab.n_planes;
        bool is_underside = element.kind == BN_ELEMENT_PLATFORM && slab.planes[0].n.z <= 0;
        if (slab.n_planes && !is_underside)
            bn_gather_element(gathering, &element, (BnElementOrigin){entity, NULL});
    }
}

static void add_model(BnGathering *gathering, BnElement element, const BnEntity *entity,
                      const BnModel *model, const BnPlacement *placement, BnPropShape shape) {
    if (shape == BN_PROP_MESH && model->n_triangles) {
        add_mesh(gathering, element, entity, model, placement);
        return;
    }
    BnPlane planes[6];
    bn_prop_box(model, placement, shape != BN_PROP_ALIGNED, planes);
    element.planes = planes;
    element.n_planes = G_N_ELEMENTS(planes);
    bn_gather_element(gathering, &element, (BnElementOrigin){entity, NULL});
}

static void add_prop(BnGathering *gathering, BnElement element, const BnEntity *entity,
                     const BnEntity *keyed, const BnPropClass *prop_class,
                     const BnPlacement *placement) {
    const BnKey *bad_shape = NULL, *bad_box = NULL;
    BnPropShape shape = bn_prop_shape(keyed, prop_class, &bad_shape);
    BnBox box = bn_prop_own_box(keyed, prop_class, &bad_box);
    if (placement->bad_key)
        bn_gather_bad_value(gathering, entity, placement->bad_key, "one number or three");
    if (bad_shape) bn_gather_bad_value(gathering, entity, bad_shape, "aligned, turned or mesh");
    if (bad_box)
        bn_gather_bad_value(gathering, entity, bad_box,
                            "three numbers, and a box needs both of its corners");
    BnVec3 corners[8];
    BnModel own = bn_model_of_box(box, corners);
    const BnKey *clip = bn_entity_first_key(keyed, prop_class->clip_model_keys);
    const BnModel *model =
        bn_box_is_empty(box) ? find_model(gathering, entity, clip ? clip->value : placement->model)
                             : &own;
    if (model) add_model(gathering, element, entity, model, placement, shape);
}

void bn_gather_prop(BnGathering *gathering, const BnEntity *entity, const BnPropClass *prop_class) {
    /* The same entity, with the keys that its game gives it too. */
    g_autoptr(GArray) keys = bn_game_all_keys(gathering->input->game, entity);
    BnEntity keyed = bn_entity_with_keys(entity, keys);
    BnPlacement placement = bn_placement_of(&keyed, prop_class);
    if (placement.model && bn_model_is_effect(placement.model)) return;
    BnRole role = bn_gather_role(gathering, entity);
    gathering->n_props++;
    if (role == BN_ROLE_UNMARKED) bn_gather_unmarked(gathering, entity, placement.model);
    BnElement element = {0};
    if (bn_role_apply(role, BN_SOURCE_PROP, &element) && !bn_placement_is_flat(&placement))
        add_prop(gathering, element, entity, &keyed, prop_class, &placement);
}

void bn_gather_prop_shape(BnGathering *gathering, const BnEntity *entity,
                          const BnPropClass *prop_class) {
    g_autoptr(GArray) keys = bn_game_all_keys(gathering->input->game, entity);
    BnEntity keyed = bn_entity_with_keys(entity, keys);
    BnPlacement placement = bn_placement_of(&keyed, prop_class);
    add_prop(gathering, (BnElement){.kind = BN_ELEMENT_SOLID}, entity, &keyed, prop_class,
             &placement);
}
