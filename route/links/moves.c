/* The cheap tests come first: obstacles that are known, links that are like the move, and walking.
 * Then one sweep serves both of its directions. */
#include "route/links/moves.h"

#include "base/work.h"

enum { MAX_MOVES_OUT = 6 };

/* Body widths between the moves that are tried for a way past a door. */
#define DOOR_STEP 0.25

/* u of a move that take about as long to try as a move of no length does. */
#define WORK_LENGTH 256.0

typedef struct Attempt {
    BnMoveTrial trial;
    BnMove move;
    double gap, fall;
    bool is_needed[BN_N_WAYS];
} Attempt;

/* Where there is no walk one way, none is looked for the other way. */
static bool find_needs(BnMoveTester *tester, Attempt *attempt) {
    BnMoveTrial trial = attempt->trial;
    bool may_walk = true;
    for (BnWay way = 0; way < BN_N_WAYS; way++) {
        if (!bn_strip_has_way(trial.strip, way, trial.fraction) ||
            bn_thinner_has_like(&tester->thinner, &attempt->move, way, trial.need))
            continue;
        may_walk =
            may_walk && bn_is_walked_as_cheaply(tester->finder, &attempt->move, way, trial.need);
        attempt->is_needed[way] = !may_walk;
    }
    return !may_walk;
}

static const BnObstacle *known_obstacle(const BnMoveTester *tester, const BnMove *move) {
    return bn_known_obstacle(tester->finder->navmesh->agent, &tester->obstacles, move->top.at,
                             move->foot.at);
}

static BnJumpSweep sweep(BnMoveTester *tester, const BnMove *move) {
    const BnNavmesh *navmesh = tester->finder->navmesh;
    BnArena *scratch = tester->finder->scratch;
    BnVec3 last = tester->last_top.at, top = move->top.at;
    if (tester->last_top.cell < 0 || last.x != top.x || last.y != top.y || last.z != top.z)
        tester->last_top = bn_navmesh_cell_location(navmesh, move->top);
    bn_finder_look(tester->finder,
                   bn_rect_grown(bn_segment_rect((BnSegment){bn_xy(top), bn_xy(move->foot.at)}),
                                 navmesh->agent->body.radius));
    BnJumpSweep swept = bn_sweep_jump(navmesh->agent, tester->last_top, move->foot.at, scratch);
    if (swept.is_clear) return swept;
    BN_PUSH(scratch, tester->obstacles, swept.obstacle);
    bn_finder_look(tester->finder, swept.obstacle.rect);
    return swept;
}

static bool is_within_limits(const BnNavmesh *navmesh, const Attempt *attempt, BnWay way) {
    BnMoveLimits limits =
        bn_move_limits(navmesh->agent, bn_strip_move_type(attempt->trial.strip, way));
    double rise = way == BN_WAY_OUT ? -attempt->fall : attempt->fall;
    return bn_at_most(attempt->gap, limits.gap) && bn_at_least(rise, limits.rise.low) &&
           bn_at_most(rise, limits.rise.high);
}

/* Moves the foot further out, past something that stands out from the wall, such as a trim. False
 * if that takes it off its polygon or past the limits. */
static bool move_out(const BnNavmesh *navmesh, Attempt *attempt, BnPolygon obstacle) {
    BnMove *move = &attempt->move;
    const BnNavPolygon *polygon = bn_navmesh_polygon(navmesh, move->foot.polygon);
    BnVec2 at = bn_xy(move->foot.at), way = bn_unit2(bn_sub2(at, bn_xy(move->top.at)));
    double by =
        bn_time_to_pass(&navmesh->agent->body, obstacle, (BnSegment){at, at}, (BnVec2[]){way, way});
    if (!(by <= 2 * navmesh->agent->profile.width + BN_TOL_CORNER)) return false;
    at = bn_along2(at, way, by);
    if (bn_polygon_outside(polygon->shape, at) > BN_TOL_SHARED) return false;
    *move = bn_move_at(attempt->trial.strip, bn_xy(move->top.at), at, move->along);
    attempt->gap += by;
    attempt->fall -= by * bn_dot2(bn_nav_polygon_gradient(polygon), way);
    attempt->trial.slides = false;
    for (BnWay own = 0; own < BN_N_WAYS; own++)
        attempt->is_needed[own] =
            attempt->is_needed[own] && is_within_limits(navmesh, attempt, own);
    return attempt->is_needed[BN_WAY_OUT] || attempt->is_needed[BN_WAY_BACK];
}

static const BnLinkRange *range_of(const BnStrip *strip, BnWay way, BnArena *arena) {
    BnSegment top = bn_segment_part(strip->top, strip->ways[way]),
              foot = bn_segment_part(strip->foot, strip->ways[way]);
    BnLinkRange range = {way == BN_WAY_OUT ? top : foot, way == BN_WAY_OUT ? foot : top};
    return BN_COPY(arena, &range, 1);
}

static void add_links(BnMoveTester *tester, const Attempt *attempt, double crest) {
    const BnNavmesh *navmesh = tester->finder->navmesh;
    const BnStrip *strip = attempt->trial.strip;
    const BnMove *move = &attempt->move;
    for (BnWay way = 0; way < BN_N_WAYS; way++) {
        if (!attempt->is_needed[way]) continue;
        bool is_out = way == BN_WAY_OUT;
        BnLinkKind kind = bn_move_kind(navmesh->agent, bn_strip_move_type(strip, way),
                                       is_out ? -attempt->fall : attempt->fall, attempt->gap);
        BnOffMeshLink *link = bn_add_link(tester->finder, kind, is_out ? move->top : move->foot,
                                          is_out ? move->foot : move->top, crest);
        if (attempt->trial.slides) link->range = range_of(strip, way, tester->finder->arena);
        bn_thinner_keep(&tester->thinner, move, way);
    }
}

/* The fraction of its strip by which a move has to shift to pass an obstacle. */
static double shift_past(const BnBody *body, const Attempt *attempt, const BnObstacle *obstacle) {
    const BnStrip *strip = attempt->trial.strip;
    if (bn_strip_length(strip) <= BN_TOL_SHARED) return INFINITY;
    BnSegment path = {bn_xy(attempt->move.top.at), bn_xy(attempt->move.foot.at)};
    BnVec2 top = bn_sub2(strip->top.b, strip->top.a), foot = bn_sub2(strip->foot.b, strip->foot.a);
    if (obstacle->highest_end < INFINITY)
        return bn_time_to_pass(body, obstacle->shape, (BnSegment){path.b, path.b},
                               (BnVec2[]){foot, foot});
    if (strip->kind != BN_STRIP_FAN)
        return bn_time_to_pass(body, obstacle->shape, path, (BnVec2[]){top, foot});
    return top.x == 0 && top.y == 0
               ? bn_time_to_swing(body, obstacle->shape, path, foot)
               : bn_time_to_swing(body, obstacle->shape, bn_segment_reversed(path), top);
}

/* A door may close the links of a move, so another that it cannot close is still needed. */
static BnMoveOutcome served(const BnMoveTester *tester, const Attempt *attempt) {
    double step = DOOR_STEP * tester->finder->navmesh->agent->profile.width;
    return (BnMoveOutcome){true,
                           bn_thinner_doors(&tester->thinner, &attempt->move)
                               ? step / bn_max(bn_strip_length(attempt->trial.strip), BN_TOL_SHARED)
                               : 0};
}

BnMoveOutcome bn_try_move(BnMoveTester *tester, BnMoveTrial trial) {
    bn_spend_ticks(20);
    const BnNavmesh *navmesh = tester->finder->navmesh;
    const BnBody *body = &navmesh->agent->body;
    const BnStrip *strip = trial.strip;
    Attempt attempt = {trial, bn_strip_move(strip, trial.fraction),
                       .gap = bn_mix(strip->gaps[0], strip->gaps[1], trial.fraction),
                       .fall = bn_mix(strip->falls[0], strip->falls[1], trial.fraction)};
    tester->finder->work += 1 + (int64_t)(attempt.move.length / WORK_LENGTH);
    const BnObstacle *known = known_obstacle(tester, &attempt.move);
    if (known && known->highest_end == INFINITY)
        return (BnMoveOutcome){false, shift_past(body, &attempt, known)};
    if (!find_needs(tester, &attempt)) return served(tester, &attempt);
    double shift = INFINITY;
    for (int i = 0; i <= MAX_MOVES_OUT; i++) {
        BnJumpSweep swept =
            known ? (BnJumpSweep){.obstacle = *known} : sweep(tester, &attempt.move);
        if (swept.is_clear) {
            add_links(tester, &attempt, swept.crest);
            return served(tester, &attempt);
        }
        shift = bn_min(shift, shift_past(body, &attempt, &swept.obstacle));
        if (swept.obstacle.highest_end == INFINITY ||
            !move_out(navmesh, &attempt, swept.obstacle.shape))
            break;
        known = known_obstacle(tester, &attempt.move);
    }
    return (BnMoveOutcome){false, shift};
}
