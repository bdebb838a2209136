/* Adds fixtures: the doors, rooms and links that a game can switch while it runs. Each gets a name
 * and a stable id. */
#include "base/hash.h"
#include "map/game/bounds.h"
#include "navigator/scene.h"
#include "plugin/gather/gather_private.h"

static const char *name_of(const BnGathering *gathering, const BnEntity *entity) {
    const char *name = bn_entity_value(entity, BN_NAME_KEY);
    const char *other_key = bn_game_key_name(gathering->input->game, BN_KEY_NAME);
    if (!name && other_key) name = bn_entity_value(entity, other_key);
    return name ? name : "";
}

/* Hashes a fixture's class, name, kind and position, so that no edit elsewhere changes its id, and
 * maps that are loaded together share none. The top bit is set, which leaves the lower ids to
 * games. */
static uint64_t id_of(const BnFixture *fixture, BnVec3 at) {
    g_autofree char *text =
        g_strdup_printf("%s\n%s\n%d %lld %lld %lld", fixture->classname, fixture->name,
                        fixture->kind, llround(at.x), llround(at.y), llround(at.z));
    return bn_checksum(text, strlen(text)) | UINT64_C(1) << 63;
}

void bn_gather_fixture(BnGathering *gathering, BnFixture fixture, BnElementOrigin origin,
                       unsigned first_device) {
    const BnEntity *entity = origin.entity;
    const BnBrush *brush = origin.brush || !entity->n_brushes ? origin.brush : entity->brushes;
    fixture.name = name_of(gathering, entity);
    fixture.classname = entity->classname;
    fixture.line = origin.brush ? bn_place_of_brush(gathering->map, entity, origin.brush).line
                                : bn_place_of_entity(gathering->map, entity).line;
    fixture.id = id_of(&fixture, brush ? bn_brush_position(gathering->map, brush) : entity->origin);
    bool has_devices = bn_scene_assign_devices(gathering->scene, (int)first_device, fixture.id);
    if (has_devices || fixture.n_shapes) bn_scene_add_fixture(gathering->scene, &fixture);
}

unsigned bn_gathered_devices(const BnGathering *gathering) {
    return (unsigned)bn_scene_contents(gathering->scene).n_devices;
}

void bn_gather_shape(BnGathering *gathering) {
    BnSceneContents scene = bn_scene_contents(gathering->scene);
    const BnElement *last = &scene.elements[scene.n_elements - 1].element;
    BnFixtureShape shape = {.planes = last->planes,
                            .n_planes = last->planes ? last->n_planes : 0,
                            .is_away = gathering->is_away};
    g_array_append_val(gathering->shapes, shape);
}
