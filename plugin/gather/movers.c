/* Finds where moving brush entities stop: lifts, doors, trains and elevators, each by its game's
 * rules. */
#include "map/game/bounds.h"
#include "plugin/gather/gather_private.h"

/* u. How much of a lift or a door stays in sight, unless its keys say otherwise. */
static const double default_lip = 8;

enum { DOOR_STARTS_OPEN = 1, DOOR_TOGGLES = 32 }; /* spawnflags */

static BnMoverPath between(BnVec3 first, BnVec3 second, bool two_way) {
    GArray *stops = g_array_new(FALSE, FALSE, sizeof(BnVec3));
    return (BnMoverPath){g_array_append_vals(stops, (BnVec3[]){first, second}, 2), two_way};
}

static BnMoverPath path_of_lift(BnGathering *gathering, const BnEntity *lift, double height) {
    /* Quake's lifts have no such key. */
    bool has_lip = bn_game_default(gathering->input->game, lift, "lip") != NULL;
    double lip = has_lip ? bn_gather_number(gathering, lift, "lip", default_lip) : default_lip;
    double sinks = bn_gather_number(gathering, lift, "height", bn_max(height - lip, 0));
    return sinks != 0 ? between((BnVec3){0}, (BnVec3){0, 0, -sinks}, true) : (BnMoverPath){0};
}

/* Only a door that moves straight up or down can carry a body, so no other has a path. */
static BnMoverPath path_of_door(BnGathering *gathering, const BnEntity *door, double height) {
    BnVec3 heading = bn_gather_heading(gathering, door, BN_KEY_DOOR_HEADING);
    if (fabs(heading.z) != 1) return (BnMoverPath){0};
    BnVec3 shut = {0};
    const char *distance_key = bn_game_key_name(gathering->input->game, BN_KEY_DOOR_DISTANCE);
    double flush = height - bn_gather_number(gathering, door, "lip", default_lip);
    BnVec3 open = bn_scale3(heading, bn_gather_number(gathering, door, distance_key, flush));
    if (open.z == 0) return (BnMoverPath){0};
    unsigned flags = bn_entity_spawnflags(door);
    bool two_way = flags & DOOR_TOGGLES || bn_gather_number(gathering, door, "wait", 0) >= 0;
    return flags & DOOR_STARTS_OPEN ? between(open, shut, two_way) : between(shut, open, two_way);
}

/* The train's point `guide` visits its chain of targets, until the chain ends or loops. */
static BnMoverPath path_of_train(BnGathering *gathering, const BnEntity *train, BnVec3 guide) {
    const BnEntity *stop = bn_gather_target(gathering, train);
    if (!stop) return (BnMoverPath){0};
    GArray *stops = g_array_new(FALSE, FALSE, sizeof(BnVec3));
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    while (stop) {
        BnVec3 offset = bn_sub3(stop->origin, guide);
        g_array_append_val(stops, offset);
        bool goes_on = g_hash_table_add(visited, (void *)stop) && bn_target_key(stop);
        stop = goes_on ? bn_gather_target(gathering, stop) : NULL;
    }
    return (BnMoverPath){stops, false};
}

/* The middle of its origin brush, or else its origin; on Source's tracks, `height` below that. */
static BnVec3 pivot_of(BnGathering *gathering, const BnEntity *train) {
    BnVec3 pivot = train->origin;
    for (const BnBrush *brush = train->brushes; brush < train->brushes + train->n_brushes; brush++)
        if (bn_brush_contents(brush, gathering->textures) == BN_CONTENTS_ORIGIN)
            pivot = bn_brush_position(gathering->map, brush);
    pivot.z -= bn_gather_number(gathering, train, "height", 0);
    return pivot;
}

static BnMoverPath path_of_bobbing(BnGathering *gathering, const BnEntity *entity) {
    enum { ALONG_X = 1, ALONG_Y = 2, DEFAULT_SWING = 32 };
    double swing = bn_gather_number(gathering, entity, "height", DEFAULT_SWING);
    unsigned flags = bn_entity_spawnflags(entity);
    BnVec3 far = {0, 0, swing};
    if (flags & ALONG_Y) far = (BnVec3){0, swing, 0};
    if (flags & ALONG_X) far = (BnVec3){swing, 0, 0};
    return between(bn_scale3(far, -1), far, true);
}

/* Doom 3's keys floorPos_1, floorPos_2 ... say where its origin stops. */
static BnMoverPath path_of_elevator(const BnEntity *elevator) {
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(BnVec3));
    for (const BnKey *key = elevator->keys; key < elevator->keys + elevator->n_keys; key++) {
        static const char prefix[] = "floorPos_";
        double n[3];
        if (g_ascii_strncasecmp(key->name, prefix, sizeof prefix - 1) != 0 ||
            bn_parse_numbers(key->value, n, 3) != 3)
            continue;
        BnVec3 offset = bn_sub3((BnVec3){n[0], n[1], n[2]}, elevator->origin);
        g_array_append_val(stops, offset);
    }
    return (BnMoverPath){stops->len ? g_steal_pointer(&stops) : NULL, true};
}

BnMoverPath bn_gather_mover_path(BnGathering *gathering, const BnEntity *entity, BnClass class) {
    if (class != BN_CLASS_LIFT && class != BN_CLASS_DOOR) return (BnMoverPath){0};
    BnBox bounds = bn_entity_bounds(entity, gathering->textures);
    if (bn_box_is_empty(bounds)) return (BnMoverPath){0};
    double height = bounds.high.z - bounds.low.z;
    switch (bn_game_part(gathering->input->game, entity)) {
    case BN_PART_TRAIN: return path_of_train(gathering, entity, bounds.low);
    case BN_PART_CENTRED_TRAIN: return path_of_train(gathering, entity, bn_box_centre(bounds));
    case BN_PART_PIVOTED_TRAIN:
        return path_of_train(gathering, entity, pivot_of(gathering, entity));
    case BN_PART_BOBBING: return path_of_bobbing(gathering, entity);
    case BN_PART_ELEVATOR: return path_of_elevator(entity);
    case BN_PART_SLIDING_DOOR: return path_of_door(gathering, entity, height);
    default:
        return class == BN_CLASS_LIFT ? path_of_lift(gathering, entity, height) : (BnMoverPath){0};
    }
}
