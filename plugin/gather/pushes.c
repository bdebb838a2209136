/* Works out the velocity that a jump pad, catapult or other pusher gives, each by its game's rules.
 */
#include "plugin/gather/gather_private.h"

/* u/s, as in Quake. */
static const double default_push_speed = 1000, default_monster_jump = 200;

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

/* In Quake 3 the arc's apex is at the target (code/game/g_trigger.c). */
static bool aim_at_target(BnGathering *gathering, const BnEntity *pad, BnVec3 from,
                          BnDevice *device) {
    const BnEntity *target = bn_gather_target(gathering, pad);
    if (!target) return false;
    BnVec3 way = bn_sub3(target->origin, from);
    const char *height_key = bn_game_key_name(gathering->input->game, BN_KEY_PUSH_HEIGHT);
    if ((height_key || !bn_at_most(way.z, 0)) &&
        find_launch_velocity(way, bn_gather_number(gathering, pad, height_key, 0), device))
        return true;
    bn_gather_bad_value(gathering, pad, bn_target_key(pad), "an entity above the pad");
    return false;
}

static BnVec3 vector_of(BnGathering *gathering, const BnEntity *pad) {
    BnVec3 vector = {0};
    bn_gather_vector(gathering, pad, bn_game_key_name(gathering->input->game, BN_KEY_PUSH_VECTOR),
                     &vector);
    return vector;
}

static BnVec3 velocity_along_heading(BnGathering *gathering, const BnEntity *pad, double factor) {
    double speed = factor * bn_gather_number(gathering, pad, "speed", default_push_speed);
    BnVec3 vector = vector_of(gathering, pad);
    if (bn_length3(vector) > 0) return bn_scale3(vector, speed / bn_length3(vector));
    return bn_scale3(bn_gather_heading(gathering, pad, BN_KEY_PUSH_HEADING), speed);
}

static BnVec3 velocity_of_monster_jump(BnGathering *gathering, const BnEntity *pad) {
    BnVec2 heading = bn_xy(bn_gather_heading(gathering, pad, BN_KEY_PUSH_HEADING));
    return bn_with_z(
        bn_scale2(heading, bn_gather_number(gathering, pad, "speed", default_monster_jump)),
        bn_gather_number(gathering, pad, "height", default_monster_jump));
}

/* The high or the low arc that covers `way` from a launch at exactly `speed`. False if that speed
 * is too low. */
static bool find_arc_at_speed(BnVec3 way, double speed, bool is_high, BnDevice *device) {
    double g = device->gravity, level = bn_length2(bn_xy(way)), square = speed * speed;
    double discriminant = square * square - g * (g * level * level + 2 * way.z * square);
    if (level == 0 || discriminant <= 0) return false;
    double angle = atan((square + (is_high ? 1 : -1) * sqrt(discriminant)) / (g * level));
    device->to = bn_with_z(bn_scale2(bn_xy(way), speed * cos(angle) / level), speed * sin(angle));
    return true;
}

/* Team Fortress 2's rules (trigger_catapult_shared.cpp). Its flight to a target lasts as long as
 * the straight way would at its speed. Of two exact arcs the game takes the one nearer to the
 * player's motion, which for one who walks in is the low one. */
static bool aim_catapult(BnGathering *gathering, const BnEntity *catapult, BnVec3 feet,
                         BnDevice *device) {
    enum { HIGH_ARC = 1 };
    const double feet_below_target = 32, upright_factor = 1.5;
    double speed = bn_gather_number(gathering, catapult, "playerSpeed", 0);
    const BnEntity *target = bn_gather_named(gathering, catapult, "launchTarget");
    if (speed <= 0) return false;
    if (!target) {
        BnVec3 angles = {0};
        bn_gather_vector(gathering, catapult, "launchDirection", &angles);
        device->to = bn_scale3(bn_heading_of(angles.x, angles.y), speed);
        if (bn_length2(bn_xy(device->to)) == 0) device->to.z = upright_factor * speed;
        return true;
    }
    BnVec3 way = bn_sub3(target->origin, bn_add3(feet, (BnVec3){0, 0, feet_below_target}));
    bool is_high = bn_gather_number(gathering, catapult, "exactVelocityChoiceType", 0) == HIGH_ARC;
    if (bn_entity_flag(catapult, "useExactVelocity") &&
        find_arc_at_speed(way, speed, is_high, device))
        return true;
    double time = bn_length3(way) / speed;
    if (time == 0) return false;
    device->to = bn_add3(bn_scale3(way, 1 / time), (BnVec3){0, 0, device->gravity * time / 2});
    return true;
}

bool bn_gather_push(BnGathering *gathering, const BnEntity *pusher, BnBox bounds,
                    BnDevice *device) {
    const BnGame *game = gathering->input->game;
    BnPart part = bn_game_part(game, pusher);
    BnVec3 middle = bn_box_centre(bounds);
    double factor = bn_game_physics(game).push_factor;
    *device = (BnDevice){.kind = BN_LINK_PUSH, .gravity = bn_gathered_gravity(gathering)};
    switch (part) {
    case BN_PART_CATAPULT:
        device->push = BN_PUSH_ONCE;
        return aim_catapult(gathering, pusher, bn_with_z(bn_xy(middle), bounds.low.z), device);
    case BN_PART_MONSTER_JUMP:
        device->push = BN_PUSH_ONCE;
        device->to = velocity_of_monster_jump(gathering, pusher);
        return true;
    case BN_PART_VECTOR_PUSH:
        device->to = vector_of(gathering, pusher);
        return bn_length3(device->to) > 0;
    case BN_PART_PUSH_RELAY:
        device->push = BN_PUSH_ONCE;
        factor = 1;
        break;
    case BN_PART_PUSH_FIELD: device->push = BN_PUSH_FIELD; break;
    case BN_PART_JUMP_PAD:
    case BN_PART_DIRECTED_PUSH: break;
    default: return false;
    }
    if ((part == BN_PART_JUMP_PAD || part == BN_PART_PUSH_RELAY) && bn_target_name(pusher))
        return aim_at_target(gathering, pusher, middle, device);
    device->to = velocity_along_heading(gathering, pusher, factor);
    return true;
}
