/* Keeps each body's next corners, steers it along them, and decides when it has arrived. */
#include "crowd/bodies/bodies.h"

/* In moves: how often a body that stays on one polygon finds its corners, and how often one that
 * has settled looks whether it should go on. */
enum { CORNER_PERIOD = 8, SETTLED_PERIOD = 4 };

#define REACHED 0.125        /* u from a corner */
#define LITTLE_HEADWAY 0.25  /* a share of the speed that it wants */
#define QUEUE_SECONDS 0.1    /* of little headway, after which it is queueing */
#define SETTLE_SECONDS 0.3   /* likewise, after which it stops behind one that has settled */

void bn_body_wake(BnCrowdBody *body) {
    bool is_steered = body->steering.x != 0 || body->steering.y != 0;
    body->status = body->goal >= 0 || is_steered ? BN_BODY_MOVING : BN_BODY_IDLE;
    body->rank = body->goal >= 0 ? bn_distance_between(body->location.at, body->target)
                 : is_steered    ? BN_RANK_STEERED
                                 : BN_RANK_RESTING;
    body->way.polygon = -1;
    body->way.link = NULL;
    body->stalled = 0;
}

static void settle(BnCrowdBody *body, int depth) {
    body->status = body->way.is_partial ? BN_BODY_BLOCKED : BN_BODY_ARRIVED;
    body->rank = BN_RANK_RESTING;
    body->depth = depth;
    body->has_settled = true;
    body->settled_for = body->target;
    body->shoving = 0;
}

static double distance_to(const BnCrowdBody *body, BnVec3 corner) {
    return bn_distance2(bn_xy(body->location.at), bn_xy(corner));
}

/* How near a link's start the body must be to take it. */
static double link_reach(const BnCrowdBody *body, double seconds) {
    return bn_max(body->speed * body->pace * seconds, body->radius / 4) + REACHED;
}

static void keep_corners(BnCrowdBody *body, const BnCorner *corners, int count, bool has_more,
                         double seconds) {
    BnBodyWay *way = &body->way;
    way->count = 0;
    way->polygon = body->location.polygon;
    way->end = has_more || !count ? BN_WAY_GOES_ON : BN_WAY_ENDS;
    for (int i = 0; i < count; i++) {
        BnVec3 at = corners[i].location.at;
        if (!way->count && !corners[i].link && i < count - 1 && distance_to(body, at) < BN_TOL_EDGE)
            continue;
        way->corners[way->count++] = at;
        if (!corners[i].link) continue;
        way->end = BN_WAY_TO_LINK;
        if (way->count == 1 && distance_to(body, at) <= link_reach(body, seconds))
            way->link = corners[i].link;
        break;
    }
}

static void ask_field(BnCrowd *crowd, BnCrowdBody *body, double seconds) {
    BnCorner corners[BN_KEPT_CORNERS];
    /* Corners that are far ahead cost the most to find, and matter only near the target. */
    bool is_near = bn_distance_between(body->location.at, body->target) < 2 * body->stop_radius;
    BnFieldWay found =
        bn_distance_field_way(crowd->fields[body->field].field, bn_body_navmesh(crowd, body),
                              body->location, corners, is_near ? BN_KEPT_CORNERS : 2);
    keep_corners(body, corners, found.n_corners, found.has_more, seconds);
    if (!found.n_corners) return;
    body->way.is_partial = isinf(found.cost);
    if (bn_body_is_settled(body)) return;
    if (!body->way.is_partial)
        body->rank = found.cost;
    else if (body->way.end == BN_WAY_ENDS)
        body->rank = distance_to(body, body->way.corners[body->way.count - 1]);
}

/* False while it is searching. */
static bool ask_corridor(BnCrowd *crowd, BnCrowdBody *body, double seconds) {
    if (!body->corridor) body->corridor = bn_corridor_new();
    BnPathStatus status = bn_corridor_update(body->corridor, crowd->pathfinder,
                                             bn_agent_at(crowd, body->agent)->router, body->location,
                                             crowd->goals[body->goal].location, &crowd->budget);
    BnCorner corners[BN_KEPT_CORNERS];
    bool has_more;
    int count = bn_corridor_corners(body->corridor, corners, BN_KEPT_CORNERS, &has_more);
    keep_corners(body, corners, count, has_more || status == BN_PATH_SEARCHING, seconds);
    if (status == BN_PATH_SEARCHING) {
        body->way.polygon = -1;
        return false;
    }
    body->way.is_partial = status == BN_PATH_PARTIAL;
    return true;
}

/* Along its way, so that a target beyond a wall or on another storey is not near. */
static bool is_at_end(const BnCrowd *crowd, const BnCrowdBody *body, double slack) {
    const BnBodyWay *way = &body->way;
    BnVec3 at = body->location.at, end = crowd->goals[body->goal].location.at;
    if (!way->count || way->end == BN_WAY_TO_LINK) return false;
    double left = bn_max(body->stop_radius, REACHED) + slack;
    if (way->is_partial) {
        if (way->end != BN_WAY_ENDS) return false;
        end = way->corners[way->count - 1];
        left = REACHED + slack;
    }
    if (distance_to(body, end) > left) return false;
    for (int i = 0; i < way->count - (way->end == BN_WAY_ENDS); at = way->corners[i++])
        left -= bn_distance_between(at, way->corners[i]);
    return bn_distance_between(at, end) <= left;
}

static bool needs_corners(const BnCrowd *crowd, const BnCrowdBody *body, double seconds) {
    const BnBodyWay *way = &body->way;
    if (bn_body_is_settled(body))
        return bn_is_turn_of(crowd, body, body->depth ? 4 * CORNER_PERIOD : CORNER_PERIOD);
    return way->polygon != body->location.polygon || bn_is_turn_of(crowd, body, CORNER_PERIOD) ||
           (way->count && distance_to(body, way->corners[0]) <=
                              (way->end == BN_WAY_TO_LINK ? link_reach(body, seconds) : REACHED));
}

static bool should_wake(const BnCrowd *crowd, const BnCrowdBody *body) {
    if (body->way.is_partial != (body->status == BN_BODY_BLOCKED)) return true;
    if (!body->depth) return !is_at_end(crowd, body, REACHED);
    return bn_distance_between(body->target, body->settled_for) > 4 * body->radius;
}

void bn_find_ways(BnCrowd *crowd, double seconds) {
    int start = crowd->first_to_search < crowd->n_bodies ? crowd->first_to_search : 0;
    bool has_run_out = false;
    for (int n = 0, i = start; n < crowd->n_bodies; n++, i = i + 1 < crowd->n_bodies ? i + 1 : 0) {
        BnCrowdBody *body = &crowd->bodies[i];
        body->way.link = NULL;
        if (body->goal < 0 || body->location.polygon < 0) continue;
        if (crowd->goals[body->goal].location.polygon < 0) {
            body->way = (BnBodyWay){.polygon = -1, .is_partial = true};
            settle(body, 0);
            continue;
        }
        if (bn_body_is_settled(body) && should_wake(crowd, body)) bn_body_wake(body);
        if (!needs_corners(crowd, body, seconds)) continue;
        if (body->field >= 0) {
            ask_field(crowd, body, seconds);
        } else if (!ask_corridor(crowd, body, seconds) && crowd->budget <= 0 && !has_run_out) {
            has_run_out = true;
            crowd->first_to_search = i;
        }
    }
}

/* A stride that passes a corner goes on towards the next. */
static BnVec2 wish_along_way(const BnCrowdBody *body, double seconds) {
    const BnBodyWay *way = &body->way;
    if (!way->count) return (BnVec2){0};
    BnVec2 at = bn_xy(body->location.at), line = bn_sub2(bn_xy(way->corners[0]), at);
    double speed = body->speed * body->pace, distance = bn_length2(line), stride = speed * seconds;
    if (distance <= stride) {
        if (way->count > 1) {
            BnVec2 next = bn_sub2(bn_xy(way->corners[1]), bn_xy(way->corners[0]));
            double length = bn_length2(next);
            if (length > 0) line = bn_along2(line, next, bn_min((stride - distance) / length, 1));
        }
        return bn_scale2(line, 1 / seconds);
    }
    return bn_scale2(line, speed / distance);
}

static void note_headway(BnCrowdBody *body, BnVec2 wish, BnMove move, double seconds) {
    double wanted = bn_dot2(wish, wish), made = bn_dot2(bn_xy(body->velocity), wish);
    if (wanted == 0) return;
    if (body->goal >= 0) body->rank -= made / sqrt(wanted) * seconds;
    body->stalled = made < LITTLE_HEADWAY * wanted
                        ? bn_min(body->stalled + seconds, 2 * SETTLE_SECONDS)
                        : bn_max(body->stalled - seconds, 0);
    body->status =
        move.is_crowded && body->stalled > QUEUE_SECONDS ? BN_BODY_QUEUEING : BN_BODY_MOVING;
    if (body->goal >= 0 && move.settled_depth >= 0 && body->stalled > SETTLE_SECONDS)
        settle(body, move.settled_depth + 1);
}

void bn_body_walk(BnCrowd *crowd, BnCrowdBody *body, double seconds) {
    if (body->goal >= 0 && !bn_body_is_settled(body) && is_at_end(crowd, body, 0)) settle(body, 0);
    BnVec2 wish = {0};
    if (bn_body_is_settled(body)) {
        if (body->depth && bn_is_turn_of(crowd, body, SETTLED_PERIOD) &&
            !bn_is_behind_settled(crowd, body))
            bn_body_wake(body);
    } else if (body->way.link) {
        if (bn_link_begin(crowd, body, &body->way.link->link)) return;
        body->status = BN_BODY_QUEUEING;
    } else {
        wish = body->goal >= 0 ? wish_along_way(body, seconds)
                               : bn_scale2(body->steering, body->pace);
    }
    BnMove move = bn_avoid(crowd, body, wish, seconds);
    body->velocity = bn_scale3(bn_sub3(move.to.at, body->location.at), 1 / seconds);
    if (move.to.polygon != body->location.polygon) bn_body_stand(crowd, body, move.to);
    body->location = move.to;
    note_headway(body, wish, move, seconds);
}
