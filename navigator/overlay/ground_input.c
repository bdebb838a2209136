/* Keeps a ground's input, lists its entities, and packs it for a file. */
#include "navigator/overlay/ground_input.h"

#include "navigator/ground/storage.h"

static void clear_thing(void *thing) {
    bn_scene_free(((BnPlacedThing *)thing)->scene);
}

static void free_input(void *data) {
    BnGroundInput *input = data;
    g_ptr_array_unref(input->geometries);
    g_array_unref(input->things);
    g_free(input);
}

BnGroundInput *bn_ground_add_input(BnGround *ground) {
    BnGroundInput *input = g_new0(BnGroundInput, 1);
    input->geometries = g_ptr_array_new_with_free_func((GDestroyNotify)bn_geometry_unref);
    input->things = g_array_new(FALSE, FALSE, sizeof(BnPlacedThing));
    g_array_set_clear_func(input->things, clear_thing);
    ground->input = input;
    ground->free_input = free_input;
    return input;
}

const BnGroundInput *bn_ground_input(const BnGround *ground) {
    return ground->input;
}

void bn_ground_input_add_geometry(BnGroundInput *input, const BnGeometry *geometry) {
    g_ptr_array_add(input->geometries, bn_geometry_ref(geometry));
    input->carved = geometry->carved;
    input->min_island_area = geometry->min_island_area;
}

void bn_ground_input_add_thing(BnGroundInput *input, BnPlacedThing thing) {
    bn_scene_ref(thing.scene);
    g_array_append_val(input->things, thing);
}

static int compare_with_id(const void *id, const void *thing) {
    uint64_t a = *(const uint64_t *)id, b = ((const BnPlacedThing *)thing)->id;
    return (a > b) - (a < b);
}

const BnPlacedThing *bn_ground_input_thing(const BnGroundInput *input, uint64_t id) {
    const GArray *things = input->things;
    if (!things->len) return NULL;
    return bsearch(&id, things->data, things->len, sizeof(BnPlacedThing), compare_with_id);
}

GArray *bn_ground_input_entities(const BnGroundInput *input) {
    GArray *entities = bn_scene_entities_new();
    for (guint i = 0; i < input->geometries->len; i++) {
        const BnGeometry *geometry = input->geometries->pdata[i];
        for (int k = 0; k < geometry->n_entities; k++) {
            BnSceneEntity entity = geometry->entities[k];
            const BnPlacedThing *thing = bn_ground_input_thing(input, entity.id);
            if (thing && thing->entity != &geometry->entities[k]) continue;
            if (thing && bn_scene_entity_is_empty(&entity))
                entity.bounds = bn_posed_box(entity.bounds, thing->pose);
            else if (thing)
                entity.bounds = bn_scene_bounds(thing->scene, (BnSceneMark){0},
                                                bn_scene_end(thing->scene), thing->pose);
            g_array_append_val(entities, entity);
        }
    }
    return entities;
}

static bool is_replaced(uint64_t id, const void *input) {
    return bn_ground_input_thing(input, id) != NULL;
}

static bool copy_geometry(const BnGroundInput *input, const BnGeometry *geometry, BnScene *whole,
                          GArray *entities, GError **error) {
    BnScene *scene = bn_geometry_unpack(geometry, error);
    if (!scene) return false;
    bn_scene_copy_all(&(BnSceneCopy){whole, scene, .user = input}, geometry->entities,
                      geometry->n_entities, is_replaced, entities);
    bn_scene_free(scene);
    return true;
}

static void copy_thing(const BnPlacedThing *thing, BnScene *whole, GArray *entities) {
    BnSceneEntity entity =
        thing->entity ? *thing->entity : (BnSceneEntity){thing->id, .name = "", .classname = ""};
    entity.start = (BnSceneMark){0};
    entity.end = bn_scene_end(thing->scene);
    if (!thing->entity && bn_scene_entity_is_empty(&entity)) return;
    bn_scene_copy_all(&(BnSceneCopy){whole, thing->scene, .pose = thing->pose}, &entity, 1, NULL,
                      entities);
}

BnGeometry *bn_ground_input_pack(const BnGroundInput *input, GError **error) {
    if (input->geometries->len == 1 && !input->things->len)
        return bn_geometry_ref(input->geometries->pdata[0]);
    BnScene *whole = bn_scene_new(input->carved ? BN_SCENE_CARVED : BN_SCENE_BUILT);
    g_autoptr(GArray) entities = bn_scene_entities_new();
    bool is_copied = true;
    for (guint i = 0; is_copied && i < input->geometries->len; i++)
        is_copied = copy_geometry(input, input->geometries->pdata[i], whole, entities, error);
    for (guint i = 0; is_copied && i < input->things->len; i++)
        copy_thing(&g_array_index(input->things, BnPlacedThing, i), whole, entities);
    BnGeometry *geometry =
        is_copied ? bn_geometry_new(whole, entities, input->min_island_area, error) : NULL;
    bn_scene_free(whole);
    return geometry;
}
