/* Ballistic flight in fixed time steps. The body falls, slides along what it hits, and takes the
 * velocity of each push that it touches, as in a wind tunnel. */
#include "route/links/push_flight.h"

#include "geom/identical.h"
#include "route/links/jump_sweep.h"
#include "route/links/walks.h"
#include "route/mesh/closed_doors.h"

/* Seconds. */
#define TICK 0.02
enum { MAX_TICKS = 1500, TICKS_IN_A_BOX = 8 };

typedef struct Flight {
    BnLinkFinder *finder;
    const BnNavmesh *navmesh;
    const BnAgentSpace *agent;
    BnCellLocation feet;
    BnVec3 velocity;
    double gravity;
    const BnEntityLink *spent; /* the push that acts once and has just done so, or NULL */
    BnClearance clearance;     /* the floor and ceiling along its last move */
    bool is_exact;             /* they are those at its present position */
    BnArena *scratch;
} Flight;

static BnClearance sweep_by(const Flight *flight, BnVec2 by) {
    const BnAgentSpace *agent = flight->agent;
    BnVec3 at = flight->feet.at;
    return bn_sweep(agent, flight->feet.cell, (BnSegment){bn_xy(at), bn_add2(bn_xy(at), by)},
                    (BnRange){at.z + agent->max_climb, at.z + agent->min_height}, flight->scratch);
}

static bool meets_door(const Flight *flight, BnVec3 to, double climb) {
    const BnAgentSpace *agent = flight->agent;
    BnTrace trace = {flight->feet.at, to, &agent->body, {climb, agent->min_height}};
    return bn_meets_closed_door(flight->navmesh, &trace, flight->scratch);
}

static bool slide(Flight *flight, BnVec2 by) {
    if (by.x == 0 && by.y == 0 && flight->clearance.clear) return true;
    BnVec2 end = bn_add2(bn_xy(flight->feet.at), by);
    flight->finder->looked = bn_rect_with(flight->finder->looked, end);
    BnClearance swept = sweep_by(flight, by);
    if (!swept.clear ||
        meets_door(flight, bn_with_z(end, flight->feet.at.z), flight->agent->max_climb))
        return false;
    flight->feet = (BnCellLocation){swept.last_cell, bn_with_z(end, flight->feet.at.z)};
    flight->clearance = swept;
    flight->is_exact = by.x == 0 && by.y == 0;
    return true;
}

/* The clearance of the last move does for its end too, until the body comes up against it. */
static void find_clearance(Flight *flight, double z) {
    if (flight->is_exact ||
        (z > flight->clearance.floor && z < flight->clearance.ceiling - flight->agent->min_height))
        return;
    flight->clearance = sweep_by(flight, (BnVec2){0, 0});
    flight->is_exact = true;
}

/* Advances by one tick. True if the body has landed, or is stuck. */
static bool advance(Flight *flight) {
    BnVec3 by = bn_scale3(flight->velocity, TICK);
    if (!slide(flight, bn_xy(by)) && !(by.y != 0 && slide(flight, (BnVec2){by.x, 0})) &&
        !(by.x != 0 && slide(flight, (BnVec2){0, by.y})) && !slide(flight, (BnVec2){0, 0}))
        return true;
    double z = flight->feet.at.z + by.z - flight->gravity * TICK * TICK / 2;
    find_clearance(flight, z);
    double highest = flight->clearance.ceiling - flight->agent->min_height;
    flight->velocity.z -= flight->gravity * TICK;
    if (z > highest) flight->velocity.z = bn_min(flight->velocity.z, 0);
    BnVec3 next =
        bn_with_z(bn_xy(flight->feet.at), bn_max(bn_min(z, highest), flight->clearance.floor));
    bool rises = next.z > flight->feet.at.z;
    if (meets_door(flight, next, rises ? flight->agent->max_climb : 0)) {
        flight->velocity.z = 0;
        return !rises;
    }
    flight->feet.at = next;
    return z <= flight->clearance.floor && flight->velocity.z <= 0;
}

static void steer(const Flight *flight, BnLocations *ends) {
    const BnProfile *profile = &flight->agent->profile;
    BnVec2 at = bn_xy(flight->feet.at), corners[4];
    BnZone below = {bn_polygon_of_rect(bn_rect_grown((BnRect){at, at}, 1), corners),
                    {flight->feet.at.z - profile->drop, flight->feet.at.z}};
    double radius = bn_max(profile->jump_distance / 2, profile->width);
    bn_finder_look(flight->finder, bn_rect_grown((BnRect){at, at}, radius));

    BnLocations near =
                    bn_locations_touching(flight->navmesh, below,
                                          radius / flight->agent->body.radius, 0, flight->scratch),
                free = {0};

    for (int i = 0; i < near.count; i++)
        if (bn_sweep_jump(flight->agent, flight->feet, near.at[i].at, flight->scratch).is_clear &&
            !bn_jump_meets_closed_door(flight->navmesh, flight->feet.at, near.at[i].at,
                                       flight->feet.at.z, flight->agent->max_climb,
                                       flight->scratch))
            BN_PUSH(flight->scratch, free, near.at[i]);
    for (int i = 0; i < free.count; i++)
        bn_finder_visit(flight->finder, flight->feet.at, free.at[i].at);
    bn_keep_nearest_of_joined(flight->finder, &free, at, 0);
    for (int i = 0; i < free.count; i++) BN_PUSH(flight->scratch, *ends, free.at[i]);
}

/* The brushes of one entity share a fixture. */
static bool is_spent(const Flight *flight, const BnEntityLink *push) {
    const BnEntityLink *spent = flight->spent;
    return spent && (push == spent || (push->fixture && push->fixture == spent->fixture));
}

static void take_push(Flight *flight, const BnEntityLink *push) {
    double lifted = flight->velocity.z + push->to.z * TICK;
    flight->velocity = push->to;
    if (push->push == BN_PUSH_FIELD) flight->velocity.z = lifted;
    flight->gravity = push->gravity;
    flight->spent = push->push == BN_PUSH_ONCE ? push : NULL;
}

static const BnEntityLink *trigger_touched(const Flight *flight, const BnEntityLinks *triggers) {
    const BnEntityLink *touched = NULL;
    BnVec2 at = bn_xy(flight->feet.at);
    BN_INDEX_EACH (i, &triggers->index,
                   bn_rect_grown((BnRect){at, at}, flight->agent->body.radius)) {
        const BnEntityLink *entity_link = triggers->at[i];
        bool teleports = entity_link->kind == BN_LINK_TELEPORT;
        if ((!teleports && entity_link->kind != BN_LINK_PUSH) || is_spent(flight, entity_link) ||
            !bn_body_touches(flight->agent, flight->feet.at, entity_link->zone))
            continue;
        if (teleports) return entity_link;
        /* Of two pushes, take the one that it has just entered: the one less in line with its
         * velocity. */
        if (!touched ||
            bn_dot3(touched->to, flight->velocity) / bn_length3(touched->to) >
                bn_dot3(entity_link->to, flight->velocity) / bn_length3(entity_link->to))
            touched = entity_link;
    }
    return touched;
}

/* A push that holds the body against a wall would do so for all the ticks that are left. */
static bool is_held(const Flight *before, const Flight *after) {
    return BN_SAME(before, after, feet.at) && BN_SAME(before, after, velocity) &&
           before->spent == after->spent;
}

BnPushEnds bn_simulate_push(BnLinkFinder *finder, BnCellLocation start,
                            const BnEntityLinks *triggers) {
    const BnNavmesh *navmesh = finder->navmesh;
    Flight flight = {finder, navmesh, navmesh->agent, start, .scratch = finder->scratch};
    BnPushEnds push = {.crest = start.at.z};
    bool steered = false;
    for (int tick = 0; tick < MAX_TICKS; tick++) {
        const BnEntityLink *entity_link = trigger_touched(&flight, triggers);
        if (entity_link && entity_link->kind == BN_LINK_TELEPORT) {
            push.teleport = entity_link;
            break;
        }
        Flight before = flight;
        if (entity_link) take_push(&flight, entity_link);
        if (tick % TICKS_IN_A_BOX == 0) bn_finder_visit(finder, flight.feet.at, flight.feet.at);
        bool down = advance(&flight);
        BnBox *last = &finder->visited.at[finder->visited.count - 1];
        *last = bn_box_with(*last, flight.feet.at);
        push.crest = bn_max(push.crest, flight.feet.at.z);
        if (entity_link && is_held(&before, &flight)) break;
        if (entity_link) continue;
        if (!steered && flight.velocity.z <= 0) steer(&flight, &push.ends);
        steered |= flight.velocity.z <= 0;
        if (!down) continue;
        BnLocation end = bn_landing_location(navmesh, flight.feet.at, flight.scratch);
        bn_finder_visit(finder, flight.feet.at, end.at);
        BN_PUSH(flight.scratch, push.ends, end);
        break;
    }
    return push;
}
