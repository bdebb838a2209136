/* Finds where moving brush entities stop: lifts, doors, trains and elevators, each by its game's
 * rules. */
#include "map/game/bounds.h"
#include "plugin/gather/gather_private.h"
#include "plugin/gather/posed.h"

/* u. How much of a lift or a door stays in sight, unless its keys say otherwise. */
static const double default_lip = 8;

/* u. How far a bobbing or rising platform moves, likewise. */
static const double default_swing = 32;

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

static BnMoverPath path_of_sinking_lift(BnGathering *gathering, const BnEntity *lift,
                                        double height) {
    BnMoverPath path = path_of_lift(gathering, lift, height);
    BnVec3 *lower = path.stops ? &g_array_index(path.stops, BnVec3, 1) : NULL;
    if (lower) lower->z = -fabs(lower->z);
    return path;
}

static BnMoverPath path_of_stacked_lift(BnGathering *gathering, const BnEntity *lift) {
    enum { STARTS_AT_TOP = 8, MAX_FLOORS = 256 };
    int floors = (int)bn_clamp(bn_gather_number(gathering, lift, "cnt", 0), 0, MAX_FLOORS);
    double apart = bn_gather_number(gathering, lift, "height", 0);
    if (floors < 2 || apart == 0) return (BnMoverPath){0};
    if (bn_entity_spawnflags(lift) & STARTS_AT_TOP) apart = -apart;
    GArray *stops = g_array_new(FALSE, FALSE, sizeof(BnVec3));
    for (int i = 0; i < floors; i++) g_array_append_vals(stops, &(BnVec3){0, 0, i * apart}, 1);
    return (BnMoverPath){stops, true};
}

/* The way from shut to open: the game's key for the distance, or else its own size less its lip. */
static BnVec3 way_of_door(BnGathering *gathering, const BnEntity *door, BnVec3 size) {
    BnVec3 heading = bn_gather_heading(gathering, door, BN_KEY_DOOR_HEADING);
    const char *distance_key = bn_game_key_name(gathering->input->game, BN_KEY_DOOR_DISTANCE);
    double flush = fabs(heading.x) * size.x + fabs(heading.y) * size.y + fabs(heading.z) * size.z -
                   bn_gather_number(gathering, door, "lip", default_lip);
    return bn_scale3(heading, bn_gather_number(gathering, door, distance_key, flush));
}

static BnMoverPath path_of_door(BnGathering *gathering, const BnEntity *door, BnVec3 size) {
    BnVec3 shut = {0}, open = way_of_door(gathering, door, size);
    if (bn_length3(open) == 0) return (BnMoverPath){0};
    unsigned flags = bn_entity_spawnflags(door);
    bool starts_open =
        bn_gather_number(gathering, door, "nav_starts_open", flags & DOOR_STARTS_OPEN) != 0;
    bool two_way = bn_gather_number(gathering, door, "nav_toggles", flags & DOOR_TOGGLES) != 0 ||
                   bn_gather_number(gathering, door, "wait", 0) >= 0;
    return starts_open ? between(open, shut, two_way) : between(shut, open, two_way);
}

/* It backs away to one side or down, and then slides along its heading (Quake's doors.qc). */
static BnMoverPath path_of_secret_door(BnGathering *gathering, const BnEntity *door, BnVec3 size) {
    enum { FIRST_LEFT = 2, FIRST_DOWN = 4 }; /* spawnflags */
    unsigned flags = bn_entity_spawnflags(door);
    BnVec3 ahead = bn_gather_heading(gathering, door, BN_KEY_DOOR_HEADING);
    BnVec3 back = bn_scale3((BnVec3){ahead.y, -ahead.x, 0}, flags & FIRST_LEFT ? -1 : 1);
    if (flags & FIRST_DOWN) back = (BnVec3){0, 0, -1};
    double width = bn_gather_number(gathering, door, "t_width", fabs(bn_dot3(back, size))),
           length = bn_gather_number(gathering, door, "t_length", fabs(bn_dot3(ahead, size)));
    return between((BnVec3){0}, bn_along3(bn_scale3(back, width), ahead, length), true);
}

/* It is drawn at the fraction `startposition` of its way. */
static BnMoverPath path_of_linear_mover(BnGathering *gathering, const BnEntity *mover,
                                        BnVec3 size) {
    BnVec3 way = way_of_door(gathering, mover, size);
    if (bn_length3(way) == 0) return (BnMoverPath){0};
    BnVec3 first = bn_scale3(way, -bn_gather_number(gathering, mover, "startposition", 0));
    return between(first, bn_add3(first, way), true);
}

static BnMoverPath path_of_translating(BnGathering *gathering, const BnEntity *mover) {
    BnVec3 way = {0};
    bn_gather_vector(gathering, mover, bn_game_key_name(gathering->input->game, BN_KEY_TRANSLATION),
                     &way);
    return bn_length3(way) != 0 ? between((BnVec3){0}, way, true) : (BnMoverPath){0};
}

static BnMoverPath path_of_riser(BnGathering *gathering, const BnEntity *riser) {
    double height = bn_gather_number(gathering, riser, "height", default_swing);
    return between((BnVec3){0}, (BnVec3){0, 0, height}, false);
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

static BnVec3 axis_of_bobbing(const BnEntity *entity) {
    enum { ALONG_X = 1, ALONG_Y = 2 };
    unsigned flags = bn_entity_spawnflags(entity);
    if (flags & ALONG_X) return (BnVec3){1, 0, 0};
    return flags & ALONG_Y ? (BnVec3){0, 1, 0} : (BnVec3){0, 0, 1};
}

static BnMoverPath path_of_bobbing(BnGathering *gathering, const BnEntity *entity, BnVec3 axis) {
    BnVec3 far = bn_scale3(axis, bn_gather_number(gathering, entity, "height", default_swing));
    return between(bn_scale3(far, -1), far, true);
}

/* The Dark Mod's lift moves its origin to that of each target that names a position
 * (game/MultiStateMover.cpp). */
static BnMoverPath path_of_multistate_lift(BnGathering *gathering, const BnEntity *lift) {
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(BnVec3));
    g_autoptr(GPtrArray) targets = bn_targets_all(bn_gather_targets(gathering), lift);
    for (guint i = 0; i < targets->len; i++) {
        const BnEntity *stop = targets->pdata[i];
        BnVec3 offset = bn_sub3(stop->origin, lift->origin);
        if (bn_game_key(gathering->input->game, stop, "position"))
            g_array_append_val(stops, offset);
    }
    if (!targets->len && bn_target_name(lift)) bn_gather_target(gathering, lift); /* warns */
    return (BnMoverPath){stops->len ? g_steal_pointer(&stops) : NULL, true};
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
    BnVec3 size = bn_sub3(bounds.high, bounds.low);
    switch (bn_game_part(gathering->input->game, entity)) {
    case BN_PART_TRAIN: return path_of_train(gathering, entity, bounds.low);
    case BN_PART_CENTRED_TRAIN: return path_of_train(gathering, entity, bn_box_centre(bounds));
    case BN_PART_PIVOTED_TRAIN:
        return path_of_train(gathering, entity, pivot_of(gathering, entity));
    case BN_PART_BOBBING: return path_of_bobbing(gathering, entity, axis_of_bobbing(entity));
    case BN_PART_BOBBING_X: return path_of_bobbing(gathering, entity, (BnVec3){1, 0, 0});
    case BN_PART_BOBBING_Y: return path_of_bobbing(gathering, entity, (BnVec3){0, 1, 0});
    case BN_PART_BOBBING_Z: return path_of_bobbing(gathering, entity, (BnVec3){0, 0, 1});
    case BN_PART_MULTISTATE_LIFT: return path_of_multistate_lift(gathering, entity);
    case BN_PART_SINKING_LIFT: return path_of_sinking_lift(gathering, entity, size.z);
    case BN_PART_STACKED_LIFT: return path_of_stacked_lift(gathering, entity);
    case BN_PART_RISER: return path_of_riser(gathering, entity);
    case BN_PART_LINEAR_MOVER: return path_of_linear_mover(gathering, entity, size);
    case BN_PART_TRANSLATING: return path_of_translating(gathering, entity);
    case BN_PART_ELEVATOR: return path_of_elevator(entity);
    case BN_PART_SECRET_DOOR: return path_of_secret_door(gathering, entity, size);
    case BN_PART_SLIDING_DOOR: return path_of_door(gathering, entity, size);
    default:
        return class == BN_CLASS_LIFT ? path_of_lift(gathering, entity, size.z) : (BnMoverPath){0};
    }
}

GArray *bn_gather_stops(BnGathering *gathering, const BnEntity *entity, bool is_button) {
    if (!is_button)
        return bn_gather_mover_path(gathering, entity,
                                    bn_game_class(gathering->input->game, entity))
            .stops;
    BnBox bounds = bn_entity_bounds(entity, gathering->textures);
    if (bn_box_is_empty(bounds)) return NULL;
    BnVec3 way = way_of_door(gathering, entity, bn_sub3(bounds.high, bounds.low));
    return between((BnVec3){0}, way, true).stops;
}
