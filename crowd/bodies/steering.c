/* Keeps each body's next corners, steers it along them, and decides when it has arrived. */
#include "crowd/bodies/bodies.h"

/* In moves: how often a body that stays on one polygon finds its corners, and how often one that
 * has settled looks whether it should go on. */
enum { CORNER_PERIOD = 8, SETTLED_PERIOD = 4 };

#define REACHED 0.125       /* u from a corner */
#define LITTLE_HEADWAY 0.25 /* a share of the speed that it wants */
#define QUEUE_SECONDS 0.1   /* of little headway, after which it is queueing */
#define SETTLE_SECONDS 0.3  /* likewise, after which it stops behind one that has settled */
#define PACKING 0.8         /* the share of the ground that bodies cover when they stand close */
#define DETOUR_SECONDS 0.15 /* for which a body turns aside once it has met one that has settled   \
                             */
#define MAX_DETOUR 1.5      /* s in all */

void bn_body_wake(BnCrowdBody *body) {
    bool is_steered = body->steering.x != 0 || body->steering.y != 0;
    body->status = body->goal >= 0 || is_steered ? BN_BODY_MOVING : BN_BODY_IDLE;
    body->rank = body->goal >= 0 ? bn_distance_between(body->location.at, body->target)
                 : is_steered    ? BN_RANK_STEERED
                                 : BN_RANK_RESTING;
    if (body->has_settled && body->field < 0) body->rank += BN_RANK_RETURNING;
    body->way.polygon = -1;
    body->way.link = NULL;
    body->stalled = body->detour = body->detoured = 0;
}

static void settle(BnCrowdBody *body, bool is_behind) {
    body->status = body->way.is_partial ? BN_BODY_BLOCKED : BN_BODY_ARRIVED;
    body->rank = BN_RANK_RESTING;
    body->is_behind = is_behind;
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
    if (found.n_corners && found.from.polygon != body->location.polygon)
        bn_body_stand(crowd, body, found.from);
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
    BnPathStatus status = bn_corridor_update(
        body->corridor, crowd->pathfinder, bn_agent_at(crowd, body->agent)->router, body->location,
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
        return bn_is_turn_of(crowd, body, body->is_behind ? 4 * CORNER_PERIOD : CORNER_PERIOD);
    return way->polygon != body->location.polygon || bn_is_turn_of(crowd, body, CORNER_PERIOD) ||
           (way->count && distance_to(body, way->corners[0]) <=
                              (way->end == BN_WAY_TO_LINK ? link_reach(body, seconds) : REACHED));
}

static bool should_wake(const BnCrowd *crowd, const BnCrowdBody *body) {
    if (body->way.is_partial != (body->status == BN_BODY_BLOCKED)) return true;
    return !body->is_behind && !is_at_end(crowd, body, REACHED);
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
            settle(body, false);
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

/* Bodies that come from one side would settle in a line. So one that meets the settled further out
 * than the whole group needs goes round them for a while. */
static void consider_detour(const BnCrowd *crowd, BnCrowdBody *body) {
    double area = crowd->goals[body->goal].n_bodies * body->radius * body->radius / PACKING;
    if (body->detoured > MAX_DETOUR || body->has_settled || body->way.is_partial ||
        distance_to(body, body->target) < body->stop_radius + sqrt(area) ||
        crowd->goals[body->goal].n_bodies == 1)
        return;
    if (body->detour == 0) body->detour = body->side ? body->side : 1;
    body->detour = copysign(DETOUR_SECONDS, body->detour);
}

static BnVec2 with_detour(BnCrowdBody *body, BnVec2 wish, double seconds) {
    if (fabs(body->detour) <= seconds) return wish;
    body->detour -= copysign(seconds, body->detour);
    body->detoured += seconds;
    return bn_along2(bn_scale2(wish, 0.28), bn_left2(wish), copysign(0.96, body->detour));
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
    if (move.may_stop && body->stalled > (body->detoured > 0 ? 1.9 : 1) * SETTLE_SECONDS)
        settle(body, true);
}

void bn_body_walk(BnCrowd *crowd, BnCrowdBody *body, double seconds) {
    if (body->goal >= 0 && !bn_body_is_settled(body) && is_at_end(crowd, body, 0))
        settle(body, false);
    BnVec2 wish = {0};
    if (bn_body_is_settled(body)) {
        if (body->is_behind && bn_is_turn_of(crowd, body, SETTLED_PERIOD) &&
            !bn_is_behind_settled(crowd, body))
            bn_body_wake(body);
    } else if (body->way.link) {
        if (bn_link_begin(crowd, body, &body->way.link->link)) return;
        body->status = BN_BODY_QUEUEING;
    } else {
        wish = body->goal >= 0 ? with_detour(body, wish_along_way(body, seconds), seconds)
                               : bn_scale2(body->steering, body->pace);
    }
    BnMove move = bn_avoid(crowd, body, wish, seconds);
    body->velocity = bn_scale3(bn_sub3(move.to.at, body->location.at), 1 / seconds);
    if (move.to.polygon != body->location.polygon || !bn_same_point(move.to.at, body->location.at))
        bn_body_stand(crowd, body, move.to);
    if (move.may_stop) consider_detour(crowd, body);
    note_headway(body, wish, move, seconds);
}
