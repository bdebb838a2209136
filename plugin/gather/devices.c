/* Adds the devices from which off-mesh links are made: teleporters, jump pads, ladders, and links
 * that the mapper placed. Lifts are added with their brushes. */
#include "map/game/bounds.h"
#include "plugin/entities/fall.h"
#include "plugin/entities/pairs.h"
#include "plugin/gather/gather_private.h"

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

/* The BnUser bits of those that the entity does not take: by its `nav_users`, or else its part. */
static unsigned barred_from(BnGathering *gathering, const BnEntity *entity) {
    static const char *const users[] = {[0] = "all",
                                        [BN_USER_PLAYER] = "monsters",
                                        [BN_USER_MONSTER] = "players",
                                        [BN_USERS_ALL] = "nobody"};
    const BnGame *game = gathering->input->game;
    const BnKey *key = bn_game_key(game, entity, "nav_users");
    for (unsigned barred = 0; key && barred < G_N_ELEMENTS(users); barred++)
        if (bn_text_is(key->value, users[barred])) return barred;
    if (key) bn_gather_bad_value(gathering, entity, key, "all, players, monsters or nobody");
    BnPart part = bn_game_part(game, entity);
    if (part == BN_PART_MONSTER_JUMP) return BN_USER_PLAYER;
    return part == BN_PART_CATAPULT ? BN_USER_MONSTER : 0;
}

/* A mapper who set nav_users knows already. */
static void note_unused(BnGathering *gathering, const BnEntity *entity, const char *why) {
    if (bn_entity_key(entity, "nav_users") ||
        !bn_part_moves_bodies(bn_game_part(gathering->input->game, entity)))
        return;
    bn_findings_add(&gathering->findings, BN_FINDING_UNUSED_DEVICE,
                    bn_place_of_entity(gathering->map, entity),
                    "%s takes nobody: %s in the game \"%s\"", entity->classname, why,
                    bn_game_name(gathering->input->game));
}

static const char barred_by_keys[] = "its spawnflags and keys admit neither players nor monsters";

/* Gives the trigger the teleport or the push of `source`, which is itself or a relay. */
static void gather_trigger(BnGathering *gathering, const BnEntity *trigger, const BnEntity *source,
                           BnBox bounds) {
    unsigned barred = barred_from(gathering, source);
    if (source != trigger) barred |= barred_from(gathering, trigger);
    if (barred == BN_USERS_ALL) note_unused(gathering, source, barred_by_keys);
    BnDevice device;
    if (barred == BN_USERS_ALL || !(bn_gather_teleport(gathering, source, bounds, &device) ||
                                    bn_gather_push(gathering, source, bounds, &device)))
        return;
    device.barred = barred;
    add_device(gathering, trigger, device);
}

static bool is_relay(BnPart part) {
    return part == BN_PART_TELEPORT_RELAY || part == BN_PART_PUSH_RELAY;
}

static void gather_relayed(BnGathering *gathering, const BnEntity *trigger) {
    g_autoptr(GPtrArray) targets = bn_targets_all(bn_gather_targets(gathering), trigger);
    for (guint i = 0; i < targets->len; i++) {
        const BnEntity *relay = targets->pdata[i];
        if (!is_relay(bn_game_part(gathering->input->game, relay))) continue;
        gather_trigger(gathering, trigger, relay, (BnBox){relay->origin, relay->origin});
    }
}

/* Source's ladder is a point entity, and its box slides from one key's point to another's. */
static void gather_ladder(BnGathering *gathering, const BnEntity *ladder) {
    static const char *const ends[] = {"point0", "point1"};
    BnDevice device = {.kind = BN_LINK_LADDER, .barred = barred_from(gathering, ladder)};
    bool has_ladders = bn_game_has_ladders(gathering->input->game);
    if (device.barred == BN_USERS_ALL || !has_ladders) {
        note_unused(gathering, ladder, has_ladders ? barred_by_keys : "there are no ladders");
        return;
    }
    BnBox swept = BN_BOX_EMPTY;
    for (size_t i = 0; i < G_N_ELEMENTS(ends) && !ladder->n_brushes; i++) {
        BnVec3 end;
        if (bn_gather_vector(gathering, ladder, ends[i], &end))
            swept = bn_box_union(swept, box_at(gathering, ladder, end));
    }
    if (bn_box_is_empty(swept))
        add_device(gathering, ladder, device);
    else
        add_in_box(gathering, swept, device);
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

static void check_fall(BnGathering *gathering, const BnEntity *entity) {
    const BnGame *game = gathering->input->game;
    double distance;
    if (!bn_max_fall(game, entity, &distance))
        bn_gather_bad_value(gathering, entity, bn_game_key(game, entity, BN_FALL_KEY),
                            "any, or a number from 0 up");
}

void bn_gather_device(BnGathering *gathering, const BnEntity *entity) {
    if (g_str_equal(entity->classname, BN_LINK_CLASS)) gather_placed_link(gathering, entity);
    if (!entity->n_brushes && !entity->has_origin) return;
    const BnGame *game = gathering->input->game;
    BnPart part = bn_game_part(game, entity);
    if (part == BN_PART_ITEM || part == BN_PART_MONSTER) check_fall(gathering, entity);
    if (part == BN_PART_NONE || is_relay(part) || !has_volume(game, entity)) {
        if (entity->n_brushes && bn_has_targets(entity)) gather_relayed(gathering, entity);
    } else if (part == BN_PART_LADDER) {
        gather_ladder(gathering, entity);
    } else {
        BnBox bounds = entity->n_brushes ? bn_entity_bounds(entity, gathering->textures)
                                         : box_at(gathering, entity, entity->origin);
        if (!bn_box_is_empty(bounds)) gather_trigger(gathering, entity, entity, bounds);
    }
}
