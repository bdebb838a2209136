/* Bodies off the ground: their turn at a link, the game's say in it, and their flight. */
#include "crowd/bodies/bodies.h"

#define GRAVITY 800.0 /* u/s^2, as in Quake */
#define HEADWAY 1.5   /* widths that a body runs before the next follows it on to a link */
#define MAX_KEPT_OFF                                                                               \
    3.0              /* s at the start of a link, after which it goes though its end is taken      \
                      */
#define MAX_WAIT 1.0 /* s at the end of a link, after which it lands in whoever is there */

/* In moves: how often a body that has found nowhere to land looks again, while the world changes.
 */
enum { VOID_PERIOD = 15 };

void bn_body_find_ground(BnCrowd *crowd, BnCrowdBody *body) {
    bool was_walking = body->location.polygon >= 0;
    BnLocation found = bn_relocate(bn_body_navmesh(crowd, body), body->location, &crowd->scratch);
    body->is_stranded = false;
    if (found.polygon >= 0) {
        if (!bn_within2(bn_xy(found.at), bn_xy(body->location.at), BN_TOL_CORNER))
            body->way.polygon = -1;
        bn_body_stand(crowd, body, found);
        if (!was_walking) bn_body_wake(body);
        return;
    }
    body->location.polygon = -1;
    body->velocity = (BnVec3){0};
    body->status = BN_BODY_FALLING;
    body->flight = (BnFlight){0};
}

static void land(BnCrowd *crowd, BnCrowdBody *body) {
    bool has_fallen = body->status == BN_BODY_FALLING;
    double rank = body->rank;
    body->way.count = 0;
    body->velocity = (BnVec3){0};
    bn_body_find_ground(crowd, body);
    if (body->location.polygon >= 0) {
        if (body->goal >= 0) body->rank = bn_min(rank, body->rank);
    } else if (has_fallen) {
        body->is_stranded = true;
        body->status = BN_BODY_BLOCKED;
    }
}

/* ---- Links ---- */

static bool are_near(const BnCrowdBody *a, BnVec3 at_a, const BnCrowdBody *b, BnVec3 at_b) {
    return bn_within2(bn_xy(at_a), bn_xy(at_b), a->radius + b->radius) &&
           at_a.z < at_b.z + b->height && at_b.z < at_a.z + a->height;
}

/* Bodies that the crowd carries follow each other. One that the game moves has the link to itself,
 * since nothing tells when it will land. */
static bool must_wait_for(const BnCrowdBody *body, const BnLink *link, const BnCrowdBody *other) {
    const BnFlight *flight = &other->flight;
    if (other->status != BN_BODY_ON_LINK) return false;
    if (are_near(body, link->to, other, flight->link.from) &&
        are_near(body, link->from, other, flight->link.to) &&
        bn_dot3(bn_sub3(link->to, link->from), bn_sub3(flight->link.to, flight->link.from)) < 0)
        return true;
    if (!are_near(body, link->to, other, flight->link.to)) return false;
    return !flight->is_carried || flight->waited > 0 || link->kind == BN_LINK_TELEPORT ||
           !are_near(body, link->from, other, flight->link.from) ||
           flight->seconds * other->speed < HEADWAY * (body->radius + other->radius) ||
           body->speed > other->speed;
}

static void add_point(BnFlight *flight, BnVec3 point) {
    if (!flight->count || !bn_same_point(flight->points[flight->count - 1], point))
        flight->points[flight->count++] = point;
}

/* The line along which the link was swept. */
static void plan_flight(BnFlight *flight) {
    BnLink legs[2];
    int n_legs = bn_link_legs(&flight->link, legs);
    if (flight->link.kind == BN_LINK_TELEPORT) {
        add_point(flight, flight->link.to);
        return;
    }
    for (int i = 0; i < n_legs; i++) {
        BnVec3 corners[4];
        bn_link_corners(legs[i].from, legs[i].to, legs[i].crest, corners);
        for (int k = 0; k < 4; k++) add_point(flight, corners[k]);
    }
}

bool bn_link_begin(BnCrowd *crowd, BnCrowdBody *body, const BnLink *link, double seconds) {
    for (int i = 0; i < crowd->crossing.count; i++)
        if (must_wait_for(body, link, &crowd->bodies[crowd->crossing.at[i]])) return false;
    body->kept_off += seconds;
    if (!bn_clear_place(crowd, body, link->to) && body->kept_off < MAX_KEPT_OFF) return false;
    body->flight = (BnFlight){.link = *link, .is_carried = !crowd->options.on_link};
    plan_flight(&body->flight);
    body->status = BN_BODY_ON_LINK;
    body->location.polygon = -1;
    body->velocity = (BnVec3){0};
    body->stalled = body->shoving = body->kept_off = 0;
    crowd->crossing.at[crowd->crossing.count++] = (int)(body - crowd->bodies);
    return true;
}

static bool is_in_bounds(BnVec3 at) {
    return fabs(at.x) <= BN_MAX_COORDINATE && fabs(at.y) <= BN_MAX_COORDINATE &&
           fabs(at.z) <= BN_MAX_COORDINATE;
}

void bn_link_ask(BnCrowd *crowd, BnCrowdBody *body, double seconds) {
    BnFlight *flight = &body->flight;
    if (flight->is_carried || !bn_body_navmesh(crowd, body)) return;
    BnVec3 before = body->location.at, feet = before;
    BnTraversal traversal = {body->id, flight->link, flight->seconds};
    BnLinkAction action = crowd->options.on_link(&traversal, &feet, crowd->options.user);
    bool was_moved = flight->is_moved;
    if (is_in_bounds(feet)) body->location.at = feet;
    flight->is_moved |= !bn_same_point(before, body->location.at);
    body->velocity = bn_scale3(bn_sub3(body->location.at, before), 1 / seconds);
    if (action == BN_ACTION_CARRY) {
        flight->is_carried = true;
        flight->seconds = 0;
    } else if (action == BN_ACTION_DONE) {
        body->location.at = flight->link.to;
        land(crowd, body);
    } else if (action == BN_ACTION_REFUSE) {
        body->location.at = was_moved ? flight->link.from : before;
        land(crowd, body);
        if (body->status == BN_BODY_MOVING) body->status = BN_BODY_QUEUEING;
    }
}

/* ---- Flights ---- */

static bool falls_freely(const BnCrowdBody *body, BnVec3 line) {
    BnLinkKind kind = body->flight.link.kind;
    return line.z < 0 && line.x == 0 && line.y == 0 && kind != BN_LINK_LIFT &&
           kind != BN_LINK_LADDER;
}

static double length_left(const BnFlight *flight, BnVec3 at) {
    double length = 0;
    for (int i = flight->next; i < flight->count; at = flight->points[i++])
        length += bn_distance_between(at, flight->points[i]);
    return length;
}

/* Returns where the body gets to, and moves `next` past the points that it reaches. */
static BnVec3 advance(BnCrowdBody *body, double seconds, int *next) {
    BnFlight *flight = &body->flight;
    BnVec3 at = body->location.at;
    for (; *next < flight->count; ++*next) {
        BnVec3 line = bn_sub3(flight->points[*next], at);
        double length = bn_length3(line), speed = body->speed;
        if (falls_freely(body, line)) {
            flight->fall_speed += GRAVITY * seconds;
            speed = flight->fall_speed + (body->status == BN_BODY_ON_LINK ? body->speed : 0);
        }
        if (flight->link.kind != BN_LINK_TELEPORT) {
            if (length > speed * seconds) return bn_along3(at, line, speed * seconds / length);
            seconds = length > 0 ? seconds - length / speed : seconds;
        }
        at = flight->points[*next];
    }
    return at;
}

/* Whether going on to `feet` would take it into a body on its landing place, or into one that is
 * ahead on the link. */
static bool is_held_up(BnCrowd *crowd, BnCrowdBody *body, BnVec3 feet) {
    const BnFlight *flight = &body->flight;
    BnVec3 end = flight->points[flight->count - 1];
    if (!bn_clear_place(crowd, body, end) && are_near(body, feet, body, end)) return true;
    if (body->status != BN_BODY_ON_LINK) return false;
    for (int i = 0; i < crowd->crossing.count; i++) {
        const BnCrowdBody *other = &crowd->bodies[crowd->crossing.at[i]];
        if (other != body && other->status == BN_BODY_ON_LINK &&
            are_near(body, feet, other, other->location.at) &&
            are_near(body, end, other, other->flight.link.to) &&
            length_left(&other->flight, other->location.at) <
                length_left(flight, body->location.at))
            return true;
    }
    return false;
}

/* A fall is planned when the step has time for it, and again after each change. Returns whether the
 * body has one to follow. */
static bool plan_fall(BnCrowd *crowd, BnCrowdBody *body) {
    BnFlight *flight = &body->flight;
    bool is_over_void = flight->next && !flight->count;
    if (!flight->is_planned && crowd->falls_left > 0 &&
        (!is_over_void || bn_is_turn_of(crowd, body, VOID_PERIOD))) {
        crowd->falls_left--;
        bn_plan_fall(bn_body_navmesh(crowd, body), body->location.at, flight, &crowd->scratch);
        flight->is_planned = true;
        flight->next = 1;
    }
    if (!flight->count) body->velocity = (BnVec3){0};
    return flight->count > 0;
}

void bn_body_fly(BnCrowd *crowd, BnCrowdBody *body, double seconds) {
    BnFlight *flight = &body->flight;
    flight->seconds += seconds;
    if (body->status == BN_BODY_FALLING) {
        if (!plan_fall(crowd, body)) return;
    } else if (!flight->is_carried) {
        bn_clear_place(crowd, body, flight->link.to);
        return;
    }
    int next = flight->next;
    BnVec3 feet = advance(body, seconds, &next);
    if (flight->waited < MAX_WAIT && is_held_up(crowd, body, feet)) {
        flight->waited += seconds;
        flight->fall_speed = 0;
        body->velocity = (BnVec3){0};
        return;
    }
    body->velocity = bn_scale3(bn_sub3(feet, body->location.at), 1 / seconds);
    body->location.at = feet;
    flight->next = next;
    if (next == flight->count) land(crowd, body);
}
