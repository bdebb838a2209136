/* The entities that move a body without carrying it. */
#include "map/extent.h"
#include "plugin/gather.h"
#include "plugin/pairs.h"

/* As in Quake. */
static const double default_push_speed = 1000;

static void add_for_each_brush(BnGathering *gathering, const BnEntity *entity, BnDevice device) {
    for (const BnBrush *brush = entity->brushes; brush < entity->brushes + entity->n_brushes;
         brush++) {
        if (bn_brush_contents(brush, gathering->textures) == BN_CONTENTS_ORIGIN) continue;
        device.planes = brush->planes;
        device.n_planes = brush->n_planes;
        bn_scene_add_device(gathering->scene, &device);
    }
}

static void gather_teleporter(BnGathering *gathering, const BnEntity *entity) {
    const BnEntity *target = bn_gather_target(gathering, entity);
    if (target)
        add_for_each_brush(gathering, entity,
                           (BnDevice){.kind = BN_LINK_TELEPORT, .to = target->origin});
}

/* The throw from the middle of the pad that is highest at the target, as in Quake 3. */
static bool aim_at_target(BnGathering *gathering, const BnEntity *pad, BnDevice *device) {
    const BnEntity *apex = bn_gather_target(gathering, pad);
    BnBox bounds = bn_entity_bounds(pad, gathering->textures);
    if (!apex || bn_box_is_empty(bounds)) return false;
    BnVec3 way = bn_sub3(apex->origin, bn_box_centre(bounds));
    if (bn_at_most(way.z, 0)) {
        bn_gather_bad_value(gathering, pad, bn_entity_key(pad, BN_TARGET_KEY),
                            "an entity above the pad");
        return false;
    }
    double seconds = sqrt(2 * way.z / device->gravity);
    device->to = bn_with_z(bn_scale2(bn_xy(way), 1 / seconds), device->gravity * seconds);
    return true;
}

static void gather_jump_pad(BnGathering *gathering, const BnEntity *pad) {
    BnPhysics physics = bn_game_physics(gathering->input->game);
    BnDevice device = {.kind = BN_LINK_PUSH, .gravity = physics.gravity};
    const char *target = bn_entity_value(pad, BN_TARGET_KEY);
    if (!target || !*target) {
        double speed = bn_gather_number(gathering, pad, "speed", default_push_speed);
        device.to = bn_scale3(bn_gather_heading(gathering, pad), speed * physics.push_factor);
    } else if (!aim_at_target(gathering, pad, &device)) {
        return;
    }
    add_for_each_brush(gathering, pad, device);
}

static void gather_placed_link(BnGathering *gathering, const BnEntity *start) {
    const BnEntity *end = bn_gather_target(gathering, start);
    bool two_way = bn_gather_number(gathering, start, BN_TWO_WAY_KEY, 0) != 0;
    if (end && start->has_origin)
        bn_scene_add_device(gathering->scene, &(BnDevice){.kind = BN_LINK_CUSTOM,
                                                          .from = start->origin,
                                                          .to = end->origin,
                                                          .two_way = two_way});
}

void bn_gather_device(BnGathering *gathering, const BnEntity *entity) {
    if (g_str_equal(entity->classname, BN_LINK_CLASS)) gather_placed_link(gathering, entity);
    if (!entity->n_brushes) return;
    switch (bn_game_part(gathering->input->game, entity)) {
    case BN_PART_TELEPORTER: gather_teleporter(gathering, entity); break;
    case BN_PART_JUMP_PAD: gather_jump_pad(gathering, entity); break;
    case BN_PART_LADDER:
        add_for_each_brush(gathering, entity, (BnDevice){.kind = BN_LINK_LADDER});
        break;
    default: break;
    }
}
