/* Does what a game does: lifts the entity a little, and drops it. It is stuck if it is in a
 * solid all the way down, or would drop through one. */
#include "plugin/analysis/spawn.h"

#include "measure/portals/locate.h"
#include "plugin/entities/fall.h"
#include "route/mesh/navmesh.h"

/* u. The first is how far a hull may reach into a solid, for rounding in a saved map. */
#define SKIN 0.25
#define FALL_STEP 2.0

enum { MAX_STEPS = 256 };

static int numbers_of(const BnGame *game, const BnEntity *entity, const char *name, double *numbers,
                      int capacity) {
    const BnKey *key = bn_game_key(game, entity, name);
    return key ? bn_parse_numbers(key->value, numbers, capacity) : 0;
}

/* Where the game's hull is not known, only the middle of the box is tested. */
static BnBox hull_of(const BnGame *game, const BnEntity *entity, BnBox box) {
    const BnKey *key = bn_game_key(game, entity, "nav_hull");
    double size[2];
    if (key && bn_text_is(key->value, "box")) return box;
    if (numbers_of(game, entity, "nav_hull", size, 2) == 2 && size[0] > 0 && size[1] > 0)
        return (BnBox){box.low, bn_add3(box.low, (BnVec3){size[0], size[0], size[1]})};
    BnVec3 quarter = bn_scale3(bn_sub3(box.high, box.low), 0.25);
    return (BnBox){bn_add3(box.low, quarter), bn_sub3(box.high, quarter)};
}

static BnClearance clearance_of(const BnSpace *space, BnBox hull, BnArena *scratch) {
    BnVec3 centre = bn_box_centre(hull), size = bn_sub3(hull.high, hull.low);
    int cell = bn_space_locate(space, centre);
    bool is_beyond_all = !bn_index_meets(&space->index, bn_box_rect(hull));
    if (cell < 0) return (BnClearance){.clear = is_beyond_all, .floor = -BN_VOID_HEIGHT};
    BnAgentSpace agent = {space,
                          .body = {.box = true, .radius = bn_min(size.x, size.y) / 2 - SKIN}};
    return bn_sweep(&agent, cell, (BnSegment){bn_xy(centre), bn_xy(centre)},
                    (BnRange){hull.low.z + SKIN, bn_max(hull.high.z - SKIN, hull.low.z + SKIN)},
                    scratch);
}

/* Whether the feet are in a solid, or a floor lies between them and the head. A game may let such a
 * body drop to whatever is below, but that is never what its mapper meant. */
static bool is_sunk(const BnSpace *space, BnBox hull) {
    BnVec2 at = bn_xy(bn_box_centre(hull));
    int head = bn_space_locate(space, bn_with_z(at, hull.high.z - SKIN));
    return bn_space_locate(space, bn_with_z(at, hull.low.z + SKIN)) < 0 ||
           (head >= 0 && bn_field_at(bn_space_cell(space, head)->floor, at) > hull.low.z + SKIN);
}

/* It looks down from half the box's height, since a box may be placed a little into its floor. */
static double ground_under(BnBox box, const BnGround *ground) {
    static const double fractions[] = {0.01, 0.5, 0.99};
    enum { N_FRACTIONS = G_N_ELEMENTS(fractions) };
    double highest = -INFINITY;
    for (int i = 0; i < N_FRACTIONS * N_FRACTIONS; i++) {
        BnVec2 at = {bn_mix(box.low.x, box.high.x, fractions[i % N_FRACTIONS]),
                     bn_mix(box.low.y, box.high.y, fractions[i / N_FRACTIONS])};
        highest =
            bn_max(highest, bn_ground_height_under(ground, bn_with_z(at, bn_box_centre(box).z)));
    }
    return highest;
}

BnBox bn_dropped_to_floor(BnBox box, const BnGround *ground, double max_fall) {
    double fall = box.low.z - ground_under(box, ground);
    return fall > 0 && fall <= max_fall ? bn_box_moved(box, (BnVec3){0, 0, -fall}) : box;
}

BnSpawn bn_find_spawn(const BnGame *game, const BnEntity *entity, const BnRouter *router,
                      BnArena *scratch) {
    const BnSpace *space = bn_router_navmesh(router)->agent->space;
    BnPart part = bn_game_part(game, entity);
    BnSpawn spawn = {.box = bn_box_moved(bn_game_box(game, entity), entity->origin)};
    spawn.hull = hull_of(game, entity, spawn.box);
    bool is_start = part == BN_PART_START || part == BN_PART_SPARE_START;
    bool falls = part == BN_PART_ITEM || part == BN_PART_MONSTER;
    double lift = 0, max_fall = 0;
    numbers_of(game, entity, "nav_lift", &lift, 1);
    if (falls) bn_max_fall(game, entity, &max_fall); /* gathering has warned of a bad one */
    double rise = 0;
    BnClearance free = clearance_of(space, spawn.hull, scratch);
    for (int step = 0; !free.clear && step < MAX_STEPS && lift - step * FALL_STEP >= -max_fall;
         step++) {
        rise = lift - step * FALL_STEP;
        free = clearance_of(space, bn_box_moved(spawn.hull, (BnVec3){0, 0, rise}), scratch);
    }
    if (!free.clear || (rise < 0 && is_sunk(space, spawn.hull))) {
        spawn.fault = BN_SPAWN_STUCK;
        return spawn;
    }
    if (!falls && !is_start) return spawn;
    BnBox box = bn_box_moved(spawn.box, (BnVec3){0, 0, rise});
    double floor = bn_max(free.floor, ground_under(box, bn_router_ground(router)));
    bool is_too_high = falls && box.low.z - floor > max_fall;
    /* A monster that finds no floor in reach goes on falling, where an item is removed. */
    if (floor <= -BN_VOID_HEIGHT || (is_too_high && part == BN_PART_ITEM))
        spawn.fault = rise < 0 ? BN_SPAWN_STUCK : BN_SPAWN_FALLS_OUT;
    else if (falls)
        spawn.box = bn_box_moved(box, (BnVec3){0, 0, floor - box.low.z});
    return spawn;
}

BnBox bn_pickup_box(const BnGame *game, const BnEntity *entity, BnBox box) {
    double margin = 0;
    numbers_of(game, entity, "nav_pickup_margin", &margin, 1);
    BnVec3 by = {bn_max(margin, 0), bn_max(margin, 0), 0};
    return (BnBox){bn_sub3(box.low, by), bn_add3(box.high, by)};
}
