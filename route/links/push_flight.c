/* Ballistic flight in fixed time steps. The body falls, slides along what it hits, and takes the
 * velocity of each push that it touches, as in a wind tunnel. */
#include "route/links/push_flight.h"

/* Seconds. */
#define TICK 0.02
enum { MOST_TICKS = 1500 };

typedef struct Flight {
    const BnNavmesh *mesh;
    const BnAgentSpace *walker;
    BnCellLocation feet;
    BnVec3 velocity;
    double gravity;
    BnClearance room; /* the floor and ceiling at its present position */
    BnArena *scratch;
} Flight;

static bool slide(Flight *flight, BnVec2 by) {
    const BnAgentSpace *walker = flight->walker;
    BnVec3 at = flight->feet.at;
    BnSegment way = {bn_xy(at), bn_add2(bn_xy(at), by)};
    BnRange heights = {at.z + walker->knee, at.z + walker->lowest};
    BnClearance swept = bn_sweep(walker, flight->feet.cell, way, heights, flight->scratch);
    if (!swept.clear) return false;
    flight->feet = (BnCellLocation){swept.last_cell, bn_with_z(way.b, at.z)};
    flight->room =
        bn_sweep(walker, swept.last_cell, (BnSegment){way.b, way.b}, heights, flight->scratch);
    return true;
}

/* Advances by one tick. True if the body has landed, or is stuck. */
static bool advance(Flight *flight) {
    BnVec3 by = bn_scale3(flight->velocity, TICK);
    if (!slide(flight, bn_xy(by)) && !slide(flight, (BnVec2){by.x, 0}) &&
        !slide(flight, (BnVec2){0, by.y}) && !slide(flight, (BnVec2){0, 0}))
        return true;
    double z = flight->feet.at.z + by.z - flight->gravity * TICK * TICK / 2;
    double highest = flight->room.ceiling - flight->walker->lowest;
    flight->velocity.z -= flight->gravity * TICK;
    if (z > highest) flight->velocity.z = bn_min(flight->velocity.z, 0);
    flight->feet.at.z = bn_max(bn_min(z, highest), flight->room.floor);
    return z <= flight->room.floor && flight->velocity.z <= 0;
}

static void steer(const Flight *flight, BnLocations *ends) {
    const BnProfile *profile = &flight->walker->profile;
    BnVec2 at = bn_xy(flight->feet.at), corners[4];
    BnZone below = {bn_polygon_of_rect(bn_rect_grown((BnRect){at, at}, 1), corners),
                    {flight->feet.at.z - profile->drop, flight->feet.at.z}};
    double reach = bn_max(profile->jump_distance / 2, profile->width), crest;
    BnLocations near = bn_locations_touching(
                    flight->mesh, below, reach / flight->walker->body.radius, 0, flight->scratch),
                free = {0};
    for (int i = 0; i < near.count; i++)
        if (bn_sweep_over(flight->walker, flight->feet,
                          bn_navmesh_cell_location(flight->mesh, near.at[i]), &crest,
                          flight->scratch))
            BN_PUSH(flight->scratch, free, near.at[i]);
    bn_keep_nearest_per_island(flight->mesh, &free, at);
    for (int i = 0; i < free.count; i++) BN_PUSH(flight->scratch, *ends, free.at[i]);
}

static const BnEntityLink *ride_touched(const Flight *flight, const BnEntityLink *rides,
                                        int n_rides) {
    const BnEntityLink *touched = NULL;
    for (const BnEntityLink *ride = rides; ride < rides + n_rides; ride++) {
        bool teleports =
            ride->kind == BN_LINK_TELEPORT && flight->walker->profile.links & BN_USES_TELEPORT;
        if ((!teleports && ride->kind != BN_LINK_PUSH) ||
            !bn_body_touches(flight->walker, flight->feet.at, ride->zone))
            continue;
        if (teleports) return ride;
        /* Of two pushes, take the one that it has just entered: the one less in line with its
         * velocity. */
        if (!touched || bn_dot3(touched->to, flight->velocity) / bn_length3(touched->to) >
                            bn_dot3(ride->to, flight->velocity) / bn_length3(ride->to))
            touched = ride;
    }
    return touched;
}

BnLocations bn_simulate_push(const BnNavmesh *mesh, BnCellLocation start, const BnEntityLink *rides,
                             int n_rides, double *crest, BnArena *scratch) {
    Flight flight = {.mesh = mesh, .walker = mesh->walker, .feet = start, .scratch = scratch};
    BnLocations ends = {0};
    *crest = start.at.z;
    bool steered = false;
    for (int tick = 0; tick < MOST_TICKS; tick++) {
        const BnEntityLink *ride = ride_touched(&flight, rides, n_rides);
        if (ride && ride->kind == BN_LINK_TELEPORT) {
            BN_PUSH(scratch, ends, bn_landing_location(mesh, ride->to, scratch));
            break;
        }
        if (ride) {
            flight.velocity = ride->to;
            flight.gravity = ride->gravity;
        }
        bool down = advance(&flight);
        *crest = bn_max(*crest, flight.feet.at.z);
        if (ride) continue;
        if (!steered && flight.velocity.z <= 0) steer(&flight, &ends);
        steered |= flight.velocity.z <= 0;
        if (!down) continue;
        BN_PUSH(scratch, ends, bn_landing_location(mesh, flight.feet.at, scratch));
        break;
    }
    return ends;
}
