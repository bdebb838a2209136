/* Adds the devices from which off-mesh links are made: teleporters, jump pads, ladders, and links
 * that the mapper placed. Lifts are added with their brushes. */
#include "map/game/bounds.h"
#include "plugin/entities/pairs.h"
#include "plugin/gather/gather_private.h"

/* As in Quake. */
static const double default_push_speed = 1000;

static void add_in_box(BnGathering *gathering, BnBox box, BnDevice device) {
    BnPlane planes[6];
    bn_box_planes(box, planes);
    device.planes = planes;
    device.n_planes = G_N_ELEMENTS(planes);
    bn_scene_add_device(gathering->scene, &device);
}

static BnBox box_at(const BnGathering *gathering, const BnEntity *entity, BnVec3 point) {
    BnBox box = bn_game_box(gathering->input->game, entity);
    return (BnBox){bn_add3(box.low, point), bn_add3(box.high, point)};
}

/* Adds a device for each of the entity's brushes, or one in the box of a point entity. */
static void add_device(BnGathering *gathering, const BnEntity *entity, BnDevice device) {
    if (!entity->n_brushes)
        add_in_box(gathering, box_at(gathering, entity, entity->origin), device);
    for (int i = 0; i < entity->n_brushes; i++) {
        const BnBrush *brush = &entity->brushes[i];
        if (brush->omitted || brush->n_sheets ||
            bn_brush_contents(brush, gathering->textures) == BN_CONTENTS_ORIGIN)
            continue;
        device.planes = brush->planes;
        device.n_planes = brush->n_planes;
        bn_scene_add_device(gathering->scene, &device);
    }
}

static void teleport_to(BnGathering *gathering, const BnEntity *entity, const BnEntity *end) {
    if (end) add_device(gathering, entity, (BnDevice){.kind = BN_LINK_TELEPORT, .to = end->origin});
}

/* A trigger that fires a teleporting relay. If the relay has no target, the body arrives at the
 * relay itself. */
static void gather_relayed(BnGathering *gathering, const BnEntity *trigger) {
    const BnEntity *relay = bn_targets_follow(gathering->targets, trigger);
    if (!relay || bn_game_part(gathering->input->game, relay) != BN_PART_TELEPORT_RELAY) return;
    const BnEntity *end = bn_targets_follow(gathering->targets, relay);
    teleport_to(gathering, trigger, end ? end : relay);
}

/* Source's ladder is a point entity, and its box slides from one key's point to another's. */
static void gather_ladder(BnGathering *gathering, const BnEntity *ladder) {
    static const char *const ends[] = {"point0", "point1"};
    BnDevice device = {.kind = BN_LINK_LADDER};
    BnBox swept = BN_BOX_EMPTY;
    for (size_t i = 0; i < G_N_ELEMENTS(ends) && !ladder->n_brushes; i++) {
        const BnKey *key = bn_entity_key(ladder, ends[i]);
        double n[3];
        if (key && bn_parse_numbers(key->value, n, 3) == 3)
            swept = bn_box_union(swept, box_at(gathering, ladder, (BnVec3){n[0], n[1], n[2]}));
        else if (key)
            bn_gather_bad_value(gathering, ladder, key, "three numbers");
    }
    if (bn_box_is_empty(swept))
        add_device(gathering, ladder, device);
    else
        add_in_box(gathering, swept, device);
}

/* Solves for the ballistic arc that covers `way` with its apex `height` above the higher end. A
 * negative height puts the apex before the start or after the end. False if there is no such arc.
 */
static bool find_launch_velocity(BnVec3 way, double height, BnDevice *device) {
    double rise = fabs(height) + bn_max(way.z, 0);
    double up = sqrt(2 * rise / device->gravity), down = sqrt(2 * (rise - way.z) / device->gravity);
    if (height < 0 && way.z < 0) up = -up;
    if (height < 0 && way.z > 0) down = -down;
    if (up + down <= 0) return false;
    device->to = bn_with_z(bn_scale2(bn_xy(way), 1 / (up + down)), device->gravity * up);
    return true;
}

/* Aims from the middle of the pad. In Quake 3 the arc's apex is at the target. */
static bool aim_at_target(BnGathering *gathering, const BnEntity *pad, BnDevice *device) {
    const BnEntity *target = bn_gather_target(gathering, pad);
    BnBox bounds = pad->n_brushes ? bn_entity_bounds(pad, gathering->textures)
                                  : box_at(gathering, pad, pad->origin);
    if (!target || bn_box_is_empty(bounds)) return false;
    BnVec3 way = bn_sub3(target->origin, bn_box_centre(bounds));
    const char *height_key = bn_game_key_name(gathering->input->game, BN_KEY_PUSH_HEIGHT);
    if ((height_key || !bn_at_most(way.z, 0)) &&
        find_launch_velocity(way, bn_gather_number(gathering, pad, height_key, 0), device))
        return true;
    bn_gather_bad_value(gathering, pad, bn_target_key(pad), "an entity above the pad");
    return false;
}

static void gather_jump_pad(BnGathering *gathering, const BnEntity *pad) {
    BnPhysics physics = bn_game_physics(gathering->input->game);
    BnDevice device = {.kind = BN_LINK_PUSH, .gravity = physics.gravity};
    if (!bn_target_name(pad)) {
        double speed = bn_gather_number(gathering, pad, "speed", default_push_speed);
        device.to = bn_scale3(bn_gather_heading(gathering, pad, BN_KEY_PUSH_HEADING),
                              speed * physics.push_factor);
    } else if (!aim_at_target(gathering, pad, &device)) {
        return;
    }
    add_device(gathering, pad, device);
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

static bool has_volume(const BnGame *game, const BnEntity *entity) {
    if (entity->n_brushes) return true;
    BnBox box = bn_game_box(game, entity);
    return box.high.z > box.low.z;
}

void bn_gather_device(BnGathering *gathering, const BnEntity *entity) {
    if (g_str_equal(entity->classname, BN_LINK_CLASS)) gather_placed_link(gathering, entity);
    if (!entity->n_brushes && !entity->has_origin) return;
    const BnGame *game = gathering->input->game;
    BnPart part = bn_game_part(game, entity);
    if (part == BN_PART_NONE || !has_volume(game, entity)) {
        if (entity->n_brushes) gather_relayed(gathering, entity);
    } else if (part == BN_PART_TELEPORTER) {
        teleport_to(gathering, entity, bn_gather_target(gathering, entity));
    } else if (part == BN_PART_JUMP_PAD) {
        gather_jump_pad(gathering, entity);
    } else if (part == BN_PART_LADDER) {
        gather_ladder(gathering, entity);
    }
}
