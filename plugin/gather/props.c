/* Adds a prop that has a nav_role: as a box, or as a thin solid for each flat part of its model. */
#include "plugin/entities/in_force.h"
#include "plugin/gather/gather_private.h"
#include "props/shape.h"
#include "props/surfaces.h"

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

typedef struct Prop {
    BnGathering *gathering;
    const BnEntity *entity;
    BnEntity keyed; /* the same, with the keys that its game gives it too */
    BnPropClass class;
    BnPlacement placement;
    BnSurfaceRule rule;
    BnElement element; /* without its planes */
} Prop;

/* Most of q3map2's models are only for show, and those need not be at hand. */
static const BnModel *find_model(const Prop *prop, const char *name) {
    BnGathering *gathering = prop->gathering;
    g_autoptr(GError) error = NULL;
    const BnModel *model =
        name ? bn_model_cache_get(gathering->models, gathering->files, name, &error) : NULL;
    if (!model && prop->rule != BN_SURFACES_MARKED)
        bn_findings_add(&gathering->findings, BN_FINDING_MISSING_MODEL,
                        place_of_prop(gathering->map, prop->entity, name),
                        "the prop was skipped: %s", error ? error->message : "it names no model");
    return model;
}

static void add_slabs(const Prop *prop, const BnTriangle *triangles, size_t count, unsigned clip) {
    BnSlab slab;
    BnElement element = prop->element;
    element.planes = slab.planes;
    element.clip = clip;
    for (size_t i = 0; i < count;) {
        i += bn_triangles_slab(triangles + i, count - i, &slab);
        element.n_planes = slab.n_planes;
        bool is_underside = element.kind == BN_ELEMENT_PLATFORM && slab.planes[0].n.z <= 0;
        if (slab.n_planes && !is_underside)
            bn_gather_element(prop->gathering, &element, (BnElementOrigin){prop->entity, NULL});
    }
}

/* `collisions` is NULL if the whole model collides. */
static BnSurfaceCollision collision_of(const BnModel *model, const BnSurfaceCollision *collisions,
                                       size_t triangle) {
    return collisions ? collisions[model->material_of[triangle]] : (BnSurfaceCollision){true, 0};
}

static void add_mesh(const Prop *prop, const BnModel *model, const BnSurfaceCollision *collisions) {
    g_autofree BnTriangle *triangles = bn_prop_triangles(model, &prop->placement);
    for (size_t first = 0, end = 0; first < model->n_triangles; first = end) {
        BnSurfaceCollision run = collision_of(model, collisions, first);
        for (; end < model->n_triangles; end++) {
            BnSurfaceCollision next = collision_of(model, collisions, end);
            if (next.collides != run.collides || next.clip != run.clip) break;
        }
        if (run.collides) add_slabs(prop, triangles + first, end - first, run.clip);
    }
}

static bool collides(const Prop *prop, const BnModel *model, const BnSurfaceCollision *collisions) {
    for (size_t i = 0; i < model->n_triangles; i++)
        if (collision_of(model, collisions, i).collides) return true;
    return !model->n_triangles && prop->rule != BN_SURFACES_MARKED;
}

static void add_model(const Prop *prop, const BnModel *model, const BnSurfaceCollision *collisions,
                      BnPropShape shape) {
    if (!collides(prop, model, collisions)) return;
    if (shape == BN_PROP_MESH && model->n_triangles) {
        add_mesh(prop, model, collisions);
        return;
    }
    BnPlane planes[6];
    bn_prop_box(model, &prop->placement, shape != BN_PROP_ALIGNED, planes);
    BnElement element = prop->element;
    element.planes = planes;
    element.n_planes = G_N_ELEMENTS(planes);
    bn_gather_element(prop->gathering, &element, (BnElementOrigin){prop->entity, NULL});
}

static void add_model_file(Prop *prop, BnPropShape shape) {
    const BnKey *clip = bn_entity_first_key(&prop->keyed, prop->class.clip_model_keys);
    const char *name = clip ? clip->value : prop->placement.model;
    const BnModel *model = find_model(prop, name);
    if (!model) return;
    prop->placement = bn_placement_of_model(&prop->keyed, &prop->class, model->format);
    g_autofree BnSurfaceCollision *collisions =
        prop->rule ? bn_surface_collisions(prop->gathering->input->game, &prop->keyed, prop->rule,
                                           model, name)
                   : NULL;
    add_model(prop, model, collisions, shape);
}

static void add_prop(Prop *prop) {
    const BnKey *bad_shape = NULL, *bad_box = NULL;
    BnPropShape shape = bn_prop_shape(&prop->keyed, &prop->class, &bad_shape);
    BnBox box = bn_prop_own_box(&prop->keyed, &prop->class, &bad_box);
    BnGathering *gathering = prop->gathering;
    if (prop->placement.bad_key && prop->rule != BN_SURFACES_MARKED)
        bn_gather_bad_value(gathering, prop->entity, prop->placement.bad_key,
                            prop->placement.expected);
    if (bad_shape)
        bn_gather_bad_value(gathering, prop->entity, bad_shape, "aligned, turned or mesh");
    if (bad_box)
        bn_gather_bad_value(gathering, prop->entity, bad_box,
                            "three numbers, and a box needs both of its corners");
    BnVec3 corners[8];
    BnModel own = bn_model_of_box(box, corners);
    if (bn_box_is_empty(box))
        add_model_file(prop, shape);
    else
        add_model(prop, &own, NULL, shape);
}

/* The prop borrows `keys`. */
static Prop prop_of(BnGathering *gathering, const BnEntity *entity, const GArray *keys,
                    const BnPropClass *prop_class) {
    Prop prop = {.gathering = gathering,
                 .entity = entity,
                 .keyed = bn_entity_with_keys(entity, keys),
                 .class = bn_prop_class_in_map(gathering->input->game, gathering->map, prop_class),
                 .element.kind = BN_ELEMENT_SOLID};
    prop.placement = bn_placement_of(&prop.keyed, &prop.class);
    return prop;
}

static BnRole role_from_parent(const Prop *prop) {
    const BnKey *key = bn_entity_first_key(&prop->keyed, prop->class.parent_keys);
    if (!key) return BN_ROLE_BOTH;
    bn_gather_depend_on_all(prop->gathering);
    return bn_role_in_parent(prop->gathering->map, prop->gathering->input->game, key->value);
}

void bn_gather_prop(BnGathering *gathering, const BnEntity *entity, const BnPropClass *prop_class) {
    g_autoptr(GArray) keys = bn_game_all_keys(gathering->input->game, entity);
    Prop prop = prop_of(gathering, entity, keys, prop_class);
    if (prop.placement.model && bn_model_is_effect(prop.placement.model)) return;
    prop.rule = bn_surface_rule_of(gathering->input->game, entity);
    BnRole role = prop.rule ? role_from_parent(&prop) : bn_gather_role(gathering, entity);
    gathering->n_props++;
    if (role == BN_ROLE_UNMARKED) bn_gather_unmarked(gathering, entity, prop.placement.model);
    if (bn_role_apply(role, BN_SOURCE_PROP, &prop.element) &&
        !bn_placement_is_flat(&prop.placement))
        add_prop(&prop);
}

void bn_gather_prop_shape(BnGathering *gathering, const BnEntity *entity,
                          const BnPropClass *prop_class) {
    g_autoptr(GArray) keys = bn_game_all_keys(gathering->input->game, entity);
    Prop prop = prop_of(gathering, entity, keys, prop_class);
    add_prop(&prop);
}
