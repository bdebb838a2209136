/* One step of a crowd: it follows the world's changes, searches, and then moves each body in turn.
 */
#include "crowd/bodies/bodies.h"

/* s. A longer step is made in several moves. */
#define LONGEST_MOVE (1 / 29.0)

/* How many falls a step plans, so that a bridge full of bodies makes no step slow. */
enum { MIN_FALLS = 4, BODIES_PER_FALL = 100 };

static void drop_removed(BnCrowd *crowd) {
    if (!crowd->n_removed) return;
    int count = 0;
    for (int i = 0; i < crowd->n_bodies; i++)
        if (!crowd->bodies[i].is_removed) crowd->bodies[count++] = crowd->bodies[i];
    for (int i = 0; i < count; i++) crowd->ids[i] = crowd->bodies[i].id;
    crowd->n_bodies = count;
    crowd->n_removed = 0;
}

/* A body keeps its corners, and finds new ones when its turn comes. */
static void follow_change(BnCrowd *crowd, BnCrowdBody *body) {
    if (!bn_body_navmesh(crowd, body)) {
        body->location.polygon = -1;
        body->velocity = (BnVec3){0};
        body->status = BN_BODY_IDLE;
    } else if (body->status == BN_BODY_FALLING) {
        body->flight.is_planned = false;
    } else if (body->status != BN_BODY_ON_LINK) {
        bool is_current = body->way.polygon == body->location.polygon;
        bn_body_find_ground(crowd, body);
        if (body->way.polygon >= 0) body->way.polygon = is_current ? body->location.polygon : -1;
    }
}

static void fill_grid(BnCrowd *crowd) {
    BnOccupant *occupants = BN_NEW(&crowd->scratch, BnOccupant, 2 * crowd->n_bodies);
    BN_RESERVE(&crowd->scratch, crowd->crossing, crowd->n_bodies);
    int count = crowd->crossing.count = 0;
    for (int i = 0; i < crowd->n_bodies; i++) {
        const BnCrowdBody *body = &crowd->bodies[i];
        occupants[count++] = bn_occupant_at(crowd, body, body->location.at);
        if (body->status != BN_BODY_ON_LINK) continue;
        crowd->crossing.at[crowd->crossing.count++] = i;
        occupants[count] = bn_occupant_at(crowd, body, body->flight.link.to);
        occupants[count++].is_landing = true;
    }
    crowd->grid = bn_grid_of(occupants, count, &crowd->scratch);
    for (int i = 0; i < count; i++)
        if (!crowd->grid.occupants[i].is_landing)
            crowd->bodies[crowd->grid.occupants[i].body].occupant = i;
}

static void move_bodies(BnCrowd *crowd, double seconds) {
    bn_arena_reset(&crowd->scratch);
    bn_find_ways(crowd, seconds);
    fill_grid(crowd);
    for (int i = 0; i < crowd->n_bodies; i++) {
        BnCrowdBody *body = &crowd->bodies[i];
        if (!bn_body_navmesh(crowd, body)) continue;
        if (body->location.polygon >= 0)
            bn_body_walk(crowd, body, seconds);
        else if (!body->is_stranded)
            bn_body_fly(crowd, body, seconds);
        crowd->grid.occupants[body->occupant] = bn_occupant_at(crowd, body, body->location.at);
    }
    crowd->clock += seconds;
    crowd->tick++;
}

typedef struct Step {
    BnCrowd *crowd;
    double seconds;
} Step;

static void run_step(void *context) {
    const Step *step = context;
    BnCrowd *crowd = step->crowd;

    crowd->falls_left = MIN_FALLS + crowd->n_bodies / BODIES_PER_FALL;
    drop_removed(crowd);
    for (int i = 0; i < crowd->n_bodies; i++)
        if (bn_agent_at(crowd, crowd->bodies[i].agent)->has_changed)
            follow_change(crowd, &crowd->bodies[i]);
    bn_goals_update(crowd);
    for (int i = 0; i < bn_crowd_n_agents(crowd); i++) bn_agent_at(crowd, i)->has_changed = false;

    int n_moves = (int)ceil(step->seconds / LONGEST_MOVE);
    for (int i = 0; i < n_moves; i++) move_bodies(crowd, step->seconds / n_moves);
    for (int i = 0; n_moves && i < crowd->n_bodies; i++)
        if (crowd->bodies[i].status == BN_BODY_ON_LINK)
            bn_link_ask(crowd, &crowd->bodies[i], step->seconds);
}

BnCrowdResult bn_crowd_step(BnCrowd *crowd, double seconds) {
    /* Speeds are found by dividing by it. */
    Step step = {crowd, seconds > BN_TOL_ROUNDING ? bn_min(seconds, BN_CROWD_MAX_STEP) : 0};
    return bn_arena_try(run_step, &step) ? BN_CROWD_OK : BN_CROWD_NO_MEMORY;
}
