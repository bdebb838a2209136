/* Keeps each body's next corners, steers it along them, and decides when it has arrived. */
#include "crowd/bodies/bodies.h"

/* In moves: how often a body that stays on one polygon finds its corners, and how often one that
 * has settled looks whether it should go on. */
enum { CORNER_PERIOD = 8, SETTLED_PERIOD = 4 };

/* The corners that a body passes in one move, and one more. */
enum { MAX_LEGS = 4 };

#define REACHED 0.125       /* u from a corner */
#define LITTLE_HEADWAY 0.25 /* a share of the speed that it wants */
#define QUEUE_SECONDS 0.1   /* of little headway, after which it is queueing */
#define SETTLE_SECONDS 0.3  /* likewise, after which it stops behind one that has settled */
#define MAX_STALLED 0.6     /* likewise, for one that has tried to go round */
#define PACKING 0.8         /* the share of the ground that bodies cover when they stand close */
#define DETOUR_SECONDS                                                                             \
    0.15               /* for which a body turns aside once it has met one that has settled        \
                        */
#define MAX_DETOUR 1.5 /* s in all */

void bn_body_wake(BnCrowdBody *body) {
    bool is_steered = body->steering.x != 0 || body->steering.y != 0;
    body->status = body->goal >= 0 || is_steered ? BN_BODY_MOVING : BN_BODY_IDLE;
    body->rank = body->goal >= 0 ? bn_distance_between(body->location.at, body->target)
                 : is_steered    ? BN_RANK_STEERED
                                 : BN_RANK_RESTING;
    if (body->has_settled && body->field < 0) body->rank += BN_RANK_RETURNING;
    body->way.polygon = -1;
    body->way.link = NULL;
    body->kept_off = body->stalled = body->detour = body->detoured = 0;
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

static double stride_of(const BnCrowdBody *body, double seconds) {
    return body->speed * body->pace * seconds;
}

/* How near a link's start the body must be to take it. */
static double link_reach(const BnCrowdBody *body, double seconds) {
    return bn_max(stride_of(body, seconds), body->radius / 4) + REACHED;
}

static void keep_corners(BnCrowdBody *body, const BnCorner *corners, int count, bool has_more,
                         double seconds) {
    BnBodyWay *way = &body->way;
    way->count = 0;
    way->link = NULL;
    way->polygon = body->location.polygon;
    way->end = has_more || !count ? BN_WAY_GOES_ON : BN_WAY_ENDS;
    for (int i = 0; i < count; i++) {
        BnVec3 at = corners[i].location.at;
        if (!way->count && !corners[i].link && i < count - 1 && distance_to(body, at) < BN_TOL_ON)
            continue;
        if (!way->count) way->first_polygon = corners[i].location.polygon;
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

static bool ask_way(BnCrowd *crowd, BnCrowdBody *body, double seconds) {
    if (body->field < 0) return ask_corridor(crowd, body, seconds);
    ask_field(crowd, body, seconds);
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
           (way->count && distance_to(body, way->corners[0]) <= link_reach(body, seconds));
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
        if (!ask_way(crowd, body, seconds) && crowd->budget <= 0 && !has_run_out) {
            has_run_out = true;
            crowd->first_to_search = i;
        }
    }
}

/* A body goes exactly to each corner, or it would miss a narrow door or the foot of a ramp. Only in
 * a throng, where it cannot, does it cut a gentle turn. `share` is what is left of its stride. */
static BnVec2 wish_along_way(const BnCrowdBody *body, double share, double seconds) {
    const BnBodyWay *way = &body->way;
    if (!way->count) return (BnVec2){0};
    BnVec2 line = bn_xy(bn_sub3(way->corners[0], body->location.at));
    double distance = bn_length2(line), stride = share * stride_of(body, seconds);
    if (distance > stride) return bn_scale2(line, stride / distance / seconds);
    if (way->count > 1 && body->is_crowded && body->stalled == 0) {
        BnVec2 next = bn_xy(bn_sub3(way->corners[1], way->corners[0]));
        if (bn_dot2(next, line) > 0)
            line = bn_along2(line, next, bn_min((stride - distance) / bn_length2(next), 1));
    }
    return bn_scale2(line, 1 / seconds);
}

/* A body that stands on a vertex may have a wall across the line to its corner by a hair. */
static BnVec2 with_sidestep(const BnCrowd *crowd, const BnCrowdBody *body, BnVec2 wish) {
    if (body->is_crowded || body->stalled < QUEUE_SECONDS || crowd->tick % 2) return wish;
    return bn_along2(bn_scale2(wish, 0.1), bn_left2(wish), crowd->tick % 8 < 4 ? 0.25 : -0.25);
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

static void note_headway(const BnCrowd *crowd, BnCrowdBody *body, BnVec2 wish, BnMove move,
                         double seconds) {
    BnVec2 velocity = bn_scale2(bn_xy(bn_sub3(move.to.at, body->location.at)), 1 / seconds);
    double wanted = bn_dot2(wish, wish), made = bn_dot2(velocity, wish);
    if (wanted == 0) return;
    if (body->goal >= 0) body->rank -= made / sqrt(wanted) * seconds;
    body->stalled = made < LITTLE_HEADWAY * wanted ? bn_min(body->stalled + seconds, MAX_STALLED)
                                                   : bn_max(body->stalled - seconds, 0);
    body->status =
        move.is_crowded && body->stalled > QUEUE_SECONDS ? BN_BODY_QUEUEING : BN_BODY_MOVING;
    if (!move.may_stop) return;
    consider_detour(crowd, body);
    if (body->stalled >= (body->detoured > 0 ? MAX_STALLED : SETTLE_SECONDS)) settle(body, true);
}

static bool is_open(const BnCrowd *crowd, const BnCrowdBody *body, int polygon) {
    return polygon >= 0 && !bn_navmesh_polygon(bn_body_navmesh(crowd, body), polygon)->is_closed;
}

/* Returns the share of its stride that is left at a corner, or else 0. */
static double walk_leg(BnCrowd *crowd, BnCrowdBody *body, double share, double seconds) {
    if (body->goal >= 0 && !bn_body_is_settled(body) && is_at_end(crowd, body, 0))
        settle(body, false);
    BnVec2 wish = {0};
    if (bn_body_is_settled(body)) {
        if (body->is_behind && bn_is_turn_of(crowd, body, SETTLED_PERIOD) &&
            !bn_is_behind_settled(crowd, body))
            bn_body_wake(body);
        share = 0;
    } else if (body->way.link) {
        if (bn_link_begin(crowd, body, &body->way.link->link, seconds)) return 0;
        body->status = BN_BODY_QUEUEING;
        share = 0;
    } else if (body->goal >= 0) {
        wish = with_detour(body, wish_along_way(body, share, seconds), seconds);
        wish = with_sidestep(crowd, body, wish);
    } else {
        wish = bn_scale2(body->steering, body->pace);
    }
    BnMove move = bn_avoid(crowd, body, wish, seconds);
    BnLocation corner = {body->way.first_polygon, body->way.corners[0]};
    bool is_at_corner = share > 0 && body->way.count && move.is_unhindered &&
                        bn_within2(bn_along2(bn_xy(body->location.at), wish, seconds),
                                   bn_xy(corner.at), BN_TOL_ON) &&
                        is_open(crowd, body, corner.polygon);
    if (is_at_corner) move.to = corner;
    share = is_at_corner ? share - distance_to(body, corner.at) / stride_of(body, seconds) : 0;
    note_headway(crowd, body, wish, move, seconds);
    body->is_crowded = move.is_crowded;
    if (move.to.polygon != body->location.polygon || !bn_same_point(move.to.at, body->location.at))
        bn_body_stand(crowd, body, move.to);
    return share;
}

void bn_body_walk(BnCrowd *crowd, BnCrowdBody *body, double seconds) {
    BnVec3 from = body->location.at;
    double share = walk_leg(crowd, body, 1, seconds);
    for (int leg = 1; leg < MAX_LEGS && share > BN_TOL_LIMIT; leg++) {
        crowd->grid.occupants[body->occupant].feet = body->location.at;
        ask_way(crowd, body, seconds);
        share = walk_leg(crowd, body, share, seconds);
    }
    body->velocity = bn_scale3(bn_sub3(body->location.at, from), 1 / seconds);
}
