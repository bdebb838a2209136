/* Local avoidance by right of way. Bodies move one after another, each within the half-planes that
 * keep it out of its neighbours, so none enters another.
 *
 * A body steers to the edge of the velocity obstacle that it would meet first (Fiorini and Shiller,
 * 1998). Where there is no room for that, the one with less far to go has right of way, and the
 * other yields. That one inherits the rank, and so moves those behind it (Okumura et al., "Priority
 * Inheritance with Backtracking", 2019). Nobody presses on a body of better rank, so no arch forms
 * at a door, as it does under reciprocal methods. */
#include "crowd/bodies/bodies.h"

#define MARGIN 0.125        /* a share of two bodies' radii, kept free by the one that yields */
#define LOOK_AHEAD 3.0      /* in the body's radii */
#define HORIZON 0.4         /* s within which a collision is steered round */
#define FOLLOW_SECONDS 0.05 /* in which a body closes up to one that stands */
#define YIELD_SECONDS 0.3   /* for which a rank is inherited */
#define RANK_STEP 0x1p-10   /* by which an inherited rank is worse */
#define SIDESTEP 0.6        /* how much of a yield goes sideways */
#define STUCK_SECONDS 0.05  /* after which those in a body's way put off their own */
#define GIVE_UP_SECONDS 0.4 /* after which it stops trying to go round them */
#define SQUEEZE_SECONDS 1.0 /* after which it begins to squeeze past one that cannot yield */
#define OVERLAP 0.01        /* a share of two bodies' radii; less is left alone */

enum { MAX_WALLS = 2, RESTING_PERIOD = 4 };

/* A move may go `limit` along `normal`. That is never negative, so standing is always allowed. */
typedef struct HalfPlane {
    BnVec2 normal;
    double limit;
} HalfPlane;

typedef struct Avoider {
    BnCrowd *crowd;
    BnCrowdBody *body;
    double seconds, speed, rank;
    double overlap; /* its deepest. It may enter others by half of that, so that a heap spreads. */
    bool is_yielding;
    BnNeighbours near;
    HalfPlane planes[BN_MAX_NEIGHBOURS + MAX_WALLS];
    int n_planes;
} Avoider;

static BnCrowdBody *body_of(const BnCrowd *crowd, const BnNeighbour *neighbour) {
    return &crowd->bodies[neighbour->occupant->body];
}

static double radii_of(const BnNeighbour *neighbour) {
    return neighbour->distance - neighbour->gap;
}

static bool is_zero(BnVec2 vector) {
    return vector.x == 0 && vector.y == 0;
}

static BnVec2 at_most(BnVec2 vector, double length) {
    double square = bn_dot2(vector, vector);
    return square > length * length ? bn_scale2(vector, length / sqrt(square)) : vector;
}

/* ---- Right of way ---- */

static double rank_of(const BnCrowd *crowd, const BnCrowdBody *body) {
    return body->yield.until > crowd->clock ? bn_min(body->rank, body->yield.rank) : body->rank;
}

static bool shares_target(const BnCrowdBody *a, const BnCrowdBody *b) {
    return a->goal >= 0 && b->goal >= 0 && bn_same_point(a->target, b->target);
}

static bool may_stop_behind(const BnCrowdBody *body, const BnCrowdBody *other) {
    return bn_body_is_settled(other) && body->goal >= 0 &&
           (body->has_settled || shares_target(body, other) ||
            bn_distance_between(body->target, other->location.at) < body->radius + other->radius);
}

static bool has_right_of_way(const Avoider *self, const BnCrowdBody *other) {
    if (other->location.polygon < 0) return false;
    double rank = rank_of(self->crowd, other);
    return self->rank < rank || (self->rank == rank && self->body < other);
}

/* The request of the best rank stands. */
static void ask_to_yield(const BnCrowd *crowd, BnCrowdBody *other, BnYield yield) {
    yield.rank += RANK_STEP;
    if (is_zero(other->yield.velocity) || other->yield.until <= crowd->clock ||
        yield.rank < other->yield.rank)
        other->yield = yield;
}

/* Those that have settled at the body's own target only close up to it, so they come to rest. */
static void push(const Avoider *self, const BnNeighbour *neighbour, BnVec2 wish, double speed) {
    const BnCrowdBody *body = self->body;
    BnCrowdBody *other = body_of(self->crowd, neighbour);
    BnYield yield = {.rank = self->rank,
                     .until = self->crowd->clock + YIELD_SECONDS,
                     .is_urgent = body->stalled > STUCK_SECONDS,
                     .moves_settled = !body->has_settled && !shares_target(body, other) &&
                                      !may_stop_behind(body, other)};
    if (self->is_yielding) {
        yield.until = body->yield.until;
        yield.is_urgent = body->yield.is_urgent;
        yield.moves_settled = body->yield.moves_settled || (yield.moves_settled && body->goal >= 0);
    }
    if (self->rank == BN_RANK_OVERLAPPING) yield.moves_settled = true;
    BnVec2 direction = neighbour->towards;
    if (bn_body_is_settled(other) && !yield.moves_settled) {
        BnVec2 inward = bn_sub2(bn_xy(other->target), bn_xy(other->location.at));
        if (other->is_behind || other->way.is_partial ||
            bn_dot2(inward, direction) < 0.5 * bn_length2(inward) + other->radius)
            return;
    } else {
        BnVec2 left = bn_left2(bn_unit2(wish));
        direction = bn_along2(direction, left, bn_dot2(left, direction) < 0 ? -SIDESTEP : SIDESTEP);
        direction = bn_scale2(direction, 1 / bn_dot2(direction, neighbour->towards));
    }
    yield.velocity = bn_scale2(direction, speed);
    ask_to_yield(self->crowd, other, yield);
}

bool bn_clear_place(BnCrowd *crowd, BnCrowdBody *body, BnVec3 feet) {
    BnOccupant place = bn_occupant_at(crowd, body, feet);
    BnNeighbours near;
    bn_grid_near(&crowd->grid, &place, body->radius * MARGIN, &near);
    bool is_clear = true;
    for (int i = 0; i < near.count; i++) {
        BnCrowdBody *other = body_of(crowd, &near.at[i]);
        if (near.at[i].occupant->is_landing || other->location.polygon < 0) continue;
        is_clear &= near.at[i].gap >= -OVERLAP * radii_of(&near.at[i]);
        if (rank_of(crowd, other) < body->rank) continue;
        /* One with its back to a wall must go sideways, so each side is tried in turn. */
        BnVec2 away = bn_along2(near.at[i].towards, bn_left2(near.at[i].towards),
                                fmod(crowd->clock, 1) < 0.5 ? SIDESTEP : -SIDESTEP);
        ask_to_yield(crowd, other,
                     (BnYield){bn_scale2(away, other->speed), body->rank,
                               crowd->clock + YIELD_SECONDS, true, true});
    }
    return is_clear;
}

bool bn_is_behind_settled(const BnCrowd *crowd, const BnCrowdBody *body) {
    BnNeighbours near;
    bn_grid_near(&crowd->grid, &crowd->grid.occupants[body->occupant], body->radius, &near);
    BnVec2 ahead = bn_xy(bn_sub3(body->way.corners[0], body->location.at));
    for (int i = 0; i < near.count; i++)
        if (bn_body_is_settled(body_of(crowd, &near.at[i])) &&
            bn_dot2(near.at[i].towards, ahead) > 0)
            return true;
    return false;
}

/* ---- The velocity that the body would like ---- */

/* When two bodies would touch, or INFINITY. */
static double time_to_meet(const BnNeighbour *neighbour, BnVec2 relative, double radii) {
    double closing = bn_dot2(relative, neighbour->towards) * neighbour->distance;
    if (closing <= 0) return INFINITY;
    double clear = neighbour->distance * neighbour->distance - radii * radii;
    if (clear <= 0) return 0;
    double discriminant = closing * closing - bn_dot2(relative, relative) * clear;
    return discriminant > 0 ? clear / (closing + sqrt(discriminant)) : INFINITY;
}

/* A body does not try to pass those that go its own way, unless they are much slower. */
static bool is_worth_passing(const Avoider *self, const BnNeighbour *neighbour, BnVec2 wish) {
    const BnCrowdBody *body = self->body, *other = body_of(self->crowd, neighbour);
    if (neighbour->gap < -MARGIN * radii_of(neighbour) || body->stalled > GIVE_UP_SECONDS)
        return false;
    if (bn_dot2(bn_xy(other->velocity), wish) > 0.8 * bn_dot2(wish, wish)) return false;
    if (body->status == BN_BODY_QUEUEING && shares_target(body, other)) return false;
    return body->goal < 0 ||
           bn_distance2(bn_xy(body->way.corners[0]), bn_xy(neighbour->occupant->feet)) >
               radii_of(neighbour) ||
           bn_dot2(bn_xy(other->velocity), wish) < 0;
}

static BnVec2 steer_round(const Avoider *self, BnVec2 wish) {
    BnCrowdBody *body = self->body;
    const BnNeighbour *first = NULL;
    double speed = bn_length2(wish), soonest = HORIZON;
    if (body->goal >= 0)
        soonest = bn_min(
            soonest, bn_distance2(bn_xy(body->way.corners[0]), bn_xy(body->location.at)) / speed);
    BnVec2 relative = {0};
    for (int i = 0; i < self->near.count; i++) {
        const BnNeighbour *neighbour = &self->near.at[i];
        if (bn_dot2(neighbour->towards, wish) <= 0 || neighbour->occupant->is_landing) continue;
        BnVec2 closing = bn_sub2(wish, bn_xy(body_of(self->crowd, neighbour)->velocity));
        double time = time_to_meet(neighbour, closing, radii_of(neighbour) * (1 + MARGIN));
        if (time >= soonest || !is_worth_passing(self, neighbour, wish)) continue;
        soonest = time;
        first = neighbour;
        relative = closing;
    }
    if (!first) {
        body->side = 0;
        return wish;
    }
    /* It keeps to the side that it has chosen, and two that meet head on both keep right. */
    double offset = bn_cross2(first->towards, bn_unit2(relative)) + 0.2 * body->side;
    body->side = offset > 0.01 ? 1 : -1;
    double sine = bn_min(radii_of(first) * (1 + MARGIN) / first->distance, 1);
    BnVec2 edge = bn_along2(bn_scale2(first->towards, sqrt(1 - sine * sine)),
                            bn_left2(first->towards), sine * body->side);
    BnVec2 change = bn_sub2(bn_scale2(edge, bn_max(bn_dot2(edge, relative), speed / 2)), relative);
    /* One with right of way does not give ground. */
    BnVec2 steered = bn_add2(wish, change);
    double back = bn_dot2(steered, wish) / (speed * speed);
    if (has_right_of_way(self, body_of(self->crowd, first)))
        steered = bn_along2(steered, wish, bn_max(0.5 - back, 0));
    else if (back < 0)
        steered = bn_along2(steered, wish, -back);
    return at_most(steered, speed);
}

/* The nearest velocity to `wish` that goes at least as fast as `away` in its direction. */
static BnVec2 with_retreat(BnVec2 wish, BnVec2 away) {
    double square = bn_dot2(away, away), share = bn_dot2(wish, away) / square;
    return share < 1 ? bn_along2(wish, away, 1 - share) : wish;
}

/* Out of the bodies that it overlaps, but for those that must leave it to go its way. */
static BnVec2 separation(Avoider *self, BnVec2 wish) {
    BnVec2 sum = {0};
    for (int i = 0; i < self->near.count; i++) {
        const BnNeighbour *neighbour = &self->near.at[i];
        double overlap = -neighbour->gap, slack = OVERLAP * radii_of(neighbour);
        if (overlap <= slack) continue;
        const BnCrowdBody *other = body_of(self->crowd, neighbour);
        if (!is_zero(wish) && (other->location.polygon < 0 || has_right_of_way(self, other)))
            continue;
        sum = bn_along2(sum, neighbour->towards,
                        -(overlap + MARGIN / 2 * radii_of(neighbour)) / self->seconds);
        self->overlap = bn_max(self->overlap, overlap);
    }
    return at_most(sum, self->speed);
}

/* ---- The move that it can make ---- */

/* The nearest point to `wanted` within all half-planes, by Seidel's incremental method. */
static BnVec2 nearest_allowed(const HalfPlane *planes, int count, BnVec2 wanted) {
    BnVec2 best = wanted;
    for (int i = 0; i < count; i++) {
        if (bn_dot2(best, planes[i].normal) <= planes[i].limit + BN_TOL_ROUNDING) continue;
        BnVec2 base = bn_scale2(planes[i].normal, planes[i].limit);
        BnVec2 along = bn_left2(planes[i].normal);
        double low = -INFINITY, high = INFINITY;
        for (int k = 0; k < i; k++) {
            double rate = bn_dot2(along, planes[k].normal);
            double room = planes[k].limit - bn_dot2(base, planes[k].normal);
            if (rate > BN_TOL_PARALLEL) high = bn_min(high, room / rate);
            if (rate < -BN_TOL_PARALLEL) low = bn_max(low, room / rate);
        }
        best = bn_along2(base, along, bn_clamp(bn_dot2(wanted, along), low, high));
    }
    return best;
}

static bool is_allowed(const HalfPlane *planes, int count, BnVec2 move) {
    for (int i = 0; i < count; i++)
        if (bn_dot2(move, planes[i].normal) > planes[i].limit + BN_TOL_SHARED) return false;
    return true;
}

/* A wall is learnt by sliding into it, which is much cheaper than finding all that are near. */
static BnLocation move_within(Avoider *self, BnVec2 wanted) {
    const BnCrowdBody *body = self->body;
    const BnNavmesh *navmesh = bn_body_navmesh(self->crowd, body);
    BnVec2 at = bn_xy(body->location.at);
    double height = body->goal >= 0 && body->way.count ? body->way.corners[0].z : BN_VOID_HEIGHT;
    for (int n_walls = 0, n_bodies = self->n_planes;; n_walls++) {
        BnVec2 move = nearest_allowed(self->planes, self->n_planes, wanted);
        if (bn_within2(move, (BnVec2){0}, BN_TOL_SHARED)) break;
        BnLocation to = bn_slide_at_height(navmesh, body->location, bn_add2(at, move), height);
        BnVec2 made = bn_sub2(bn_xy(to.at), at), lost = bn_sub2(move, made);
        /* A move over a crack cannot be made shorter. */
        if (is_allowed(self->planes, n_bodies, made) || bn_dot2(made, made) > bn_dot2(move, move))
            return to;
        if (n_walls == MAX_WALLS || is_zero(lost)) break;
        BnVec2 normal = bn_unit2(lost);
        self->planes[self->n_planes++] = (HalfPlane){normal, bn_max(bn_dot2(made, normal), 0)};
    }
    return body->location;
}

/* How far the body may go towards one that it must leave room for. */
static double room_behind(const Avoider *self, const BnNeighbour *neighbour) {
    const BnCrowdBody *other = body_of(self->crowd, neighbour);
    double spare = neighbour->gap - MARGIN * radii_of(neighbour);
    double receding = bn_dot2(bn_xy(other->velocity), neighbour->towards);
    return bn_max(bn_min(spare, (spare / FOLLOW_SECONDS + bn_max(receding, 0)) * self->seconds), 0);
}

/* Makes the half-planes, and asks those in the way to yield. Returns whether only they are. */
static bool meet_neighbours(Avoider *self, BnVec2 wish, BnVec2 velocity, BnMove *move) {
    const BnCrowdBody *body = self->body;
    double stride = bn_length2(velocity) * self->seconds;
    double squeeze = bn_max(body->shoving / SQUEEZE_SECONDS - 1, 0);
    BnVec2 ahead = bn_xy(bn_sub3(body->way.corners[0], body->location.at));
    bool is_pushing = false, is_waiting = false;
    for (int i = 0; i < self->near.count; i++) {
        const BnNeighbour *neighbour = &self->near.at[i];
        const BnCrowdBody *other = body_of(self->crowd, neighbour);
        double radii = radii_of(neighbour), margin = MARGIN * radii, limit;
        if (neighbour->gap > margin + self->speed * FOLLOW_SECONDS + stride) continue;
        if (neighbour->gap < (other->location.polygon < 0 ? -OVERLAP * radii : -margin)) continue;
        double closing = bn_dot2(velocity, neighbour->towards);
        bool is_ahead =
            neighbour->gap < 2 * margin && (closing > 0 || bn_dot2(wish, neighbour->towards) > 0);
        bool stops = may_stop_behind(body, other);
        if (has_right_of_way(self, other)) {
            limit = bn_max(neighbour->gap + (stops ? 0 : squeeze * radii), 0);
            double needed = closing + (margin / 2 - neighbour->gap) / self->seconds;
            if (closing > 0 && needed > 0) push(self, neighbour, velocity, bn_min(needed, closing));
            is_pushing |= is_ahead && !stops;
        } else {
            limit = room_behind(self, neighbour);
            is_waiting |= is_ahead;
        }
        if (self->overlap > 0) limit = bn_max(limit, neighbour->gap + self->overlap / 2);
        if (limit < stride) self->planes[self->n_planes++] = (HalfPlane){neighbour->towards, limit};
        move->is_crowded |= is_ahead;
        move->may_stop |= stops && is_ahead && bn_dot2(neighbour->towards, ahead) > 0;
    }
    return is_pushing && !is_waiting;
}

BnMove bn_avoid(BnCrowd *crowd, BnCrowdBody *body, BnVec2 wish, double seconds) {
    BnMove move = {.to = body->location};
    BnVec2 retreat = body->yield.until > crowd->clock ? body->yield.velocity : (BnVec2){0};
    body->yield.velocity = (BnVec2){0};
    bool has_wish = !bn_within2(wish, (BnVec2){0}, BN_TOL_ON);
    if (!has_wish && is_zero(retreat) && is_zero(bn_xy(body->velocity)) &&
        !bn_is_turn_of(crowd, body, RESTING_PERIOD))
        return move;

    Avoider self; /* its arrays are too large to zero for each body */
    self.crowd = crowd;
    self.body = body;
    self.seconds = seconds;
    self.speed = bn_max(body->speed * body->pace, bn_length2(wish));
    self.rank = rank_of(crowd, body);
    self.is_yielding = self.rank < body->rank;
    self.n_planes = 0;
    self.overlap = 0;
    bool looks_ahead = has_wish && body->status != BN_BODY_QUEUEING;
    double reach = body->radius * (looks_ahead ? LOOK_AHEAD : 0.5);
    bn_grid_near(&crowd->grid, &crowd->grid.occupants[body->occupant],
                 bn_max(reach, 2 * self.speed * seconds), &self.near);

    /* One that has made room for a body that is stuck does not step straight back. */
    bool gives_way = (self.is_yielding && body->yield.is_urgent) || bn_dot2(retreat, wish) < 0;
    BnVec2 velocity = has_wish && !gives_way ? steer_round(&self, wish) : (BnVec2){0};
    BnVec2 apart = separation(&self, velocity);
    if (!is_zero(apart)) {
        velocity = with_retreat(velocity, apart);
        self.rank = bn_min(self.rank, BN_RANK_OVERLAPPING);
    }
    if (!is_zero(retreat)) velocity = with_retreat(velocity, retreat);
    velocity = at_most(velocity, self.speed);

    bool is_shoving = meet_neighbours(&self, wish, velocity, &move) && !self.is_yielding;
    move.is_unhindered = bn_within2(velocity, wish, BN_TOL_ON) &&
                         is_allowed(self.planes, self.n_planes, bn_scale2(velocity, seconds));
    move.to = move_within(&self, bn_scale2(velocity, seconds));
    double made = bn_dot2(bn_sub2(bn_xy(move.to.at), bn_xy(body->location.at)), wish);
    is_shoving &= made < 0.1 * bn_dot2(wish, wish) * seconds;
    body->shoving = bn_max(body->shoving + (is_shoving ? seconds : -seconds), 0);
    return move;
}
