/* Where lifts, doors and trains stop, by Quake's rules. */
#include "map/extent.h"
#include "plugin/gather.h"

/* u. How much of a lift or a door stays in sight, unless its keys say otherwise. */
static const double default_lip = 8;

enum { DOOR_STARTS_OPEN = 1, DOOR_TOGGLES = 32 }; /* spawnflags */

static BnTravel between(BnVec3 first, BnVec3 second, bool returns) {
    GArray *stops = g_array_new(FALSE, FALSE, sizeof(BnVec3));
    return (BnTravel){g_array_append_vals(stops, (BnVec3[]){first, second}, 2), returns};
}

static BnTravel travel_of_lift(BnGathering *gathering, const BnEntity *lift, double height) {
    double sinks = bn_gather_number(gathering, lift, "height", bn_max(height - default_lip, 0));
    return sinks != 0 ? between((BnVec3){0}, (BnVec3){0, 0, -sinks}, true) : (BnTravel){0};
}

/* Only one that moves up or down carries a body anywhere. */
static BnTravel travel_of_door(BnGathering *gathering, const BnEntity *door, double height) {
    BnVec3 heading = bn_gather_heading(gathering, door);
    if (fabs(heading.z) != 1) return (BnTravel){0};
    BnVec3 shut = {0};
    BnVec3 open =
        bn_scale3(heading, height - bn_gather_number(gathering, door, "lip", default_lip));
    if (open.z == 0) return (BnTravel){0};
    unsigned flags = bn_entity_spawnflags(door);
    bool returns = flags & DOOR_TOGGLES || bn_gather_number(gathering, door, "wait", 0) >= 0;
    return flags & DOOR_STARTS_OPEN ? between(open, shut, returns) : between(shut, open, returns);
}

/* Its lowest corner goes from target to target, until they end or one comes round again. */
static BnTravel travel_of_train(BnGathering *gathering, const BnEntity *train, BnVec3 corner) {
    const BnEntity *stop = bn_gather_target(gathering, train);
    if (!stop) return (BnTravel){0};
    GArray *stops = g_array_new(FALSE, FALSE, sizeof(BnVec3));
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    while (stop) {
        BnVec3 offset = bn_sub3(stop->origin, corner);
        g_array_append_val(stops, offset);
        bool goes_on =
            g_hash_table_add(visited, (void *)stop) && bn_entity_key(stop, BN_TARGET_KEY);
        stop = goes_on ? bn_gather_target(gathering, stop) : NULL;
    }
    return (BnTravel){stops, false};
}

BnTravel bn_gather_travel(BnGathering *gathering, const BnEntity *entity, BnClass class) {
    if (class != BN_CLASS_LIFT && class != BN_CLASS_DOOR) return (BnTravel){0};
    BnBox bounds = bn_entity_bounds(entity, gathering->textures);
    if (bn_box_is_empty(bounds)) return (BnTravel){0};
    double height = bounds.high.z - bounds.low.z;
    switch (bn_game_part(gathering->input->game, entity)) {
    case BN_PART_TRAIN: return travel_of_train(gathering, entity, bounds.low);
    case BN_PART_SLIDING_DOOR: return travel_of_door(gathering, entity, height);
    default:
        return class == BN_CLASS_LIFT ? travel_of_lift(gathering, entity, height) : (BnTravel){0};
    }
}
