/* The test of a greedy spanner: a move is needless if a kept one, with a walk along the ledge at
 * one end and over the ground at the other, is hardly longer. */
#include "route/links/thinning.h"

/* How much longer a route may get for want of a link: in u, or as a fraction of the link's length
 * if that is more. These are off any mapper's grid, so that rounding decides nothing. */
#define SLACK 43.1
#define SLACK_SHARE 0.31

static const double extra_slack[] = {[BN_NEED_SEARCH] = 53.7, [BN_NEED_SLANT] = 83.7};

/* u that a slant has to save on walking. Nearly every inner corner could be cut by a little. */
#define SLANT_SAVING 23.3

/* u along the ledge. Moves that are further apart never replace each other. */
#define MAX_APART 130.0

/* Body widths by which a walk may stray: between the feet of two moves, and in place of a move. */
#define LIKE_DETOUR 0.7
#define WALK_DETOUR 3.1

enum { MAX_BUCKETS = 256 };

struct BnKeptMove {
    BnMove move;
    uint64_t doors; /* that could close it */
    BnKeptMove *next;
};

BnThinner bn_thinner_new(BnLinkFinder *finder, double ledge_length, BnDoors doors) {
    double bucket_length = bn_max(MAX_APART, ledge_length / MAX_BUCKETS);
    int count = (int)(ledge_length / bucket_length) + 1;
    return (BnThinner){finder, BN_NEW0(finder->scratch, BnKeptMove *, BN_N_WAYS * count), count,
                       bucket_length, doors};
}

static int bucket_at(const BnThinner *thinner, double along) {
    return (int)bn_clamp(along / thinner->bucket_length, 0, thinner->n_buckets - 1);
}

uint64_t bn_thinner_doors(const BnThinner *thinner, const BnMove *move) {
    if (!thinner->doors.count) return 0;
    const BnAgentSpace *agent = thinner->finder->navmesh->agent;
    BnRect rect = bn_segment_rect((BnSegment){bn_xy(move->top.at), bn_xy(move->foot.at)});
    rect = bn_rect_grown(rect, agent->body.radius);
    return bn_doors_within(&thinner->doors,
                           (BnBox){bn_with_z(rect.low, move->foot.at.z + agent->max_climb),
                                   bn_with_z(rect.high, move->top.at.z + agent->min_height)});
}

static uint64_t doors_at(const BnNavmesh *navmesh, BnLocation location) {
    return bn_doors_over(navmesh, bn_navmesh_ref(navmesh, location.polygon), 0);
}

void bn_thinner_keep(BnThinner *thinner, const BnMove *move, BnWay way) {
    BnKeptMove **bucket = &thinner->buckets[BN_N_WAYS * bucket_at(thinner, move->along) + way];
    BnKeptMove *kept = BN_NEW(thinner->finder->scratch, BnKeptMove, 1);
    *kept = (BnKeptMove){*move, bn_thinner_doors(thinner, move), *bucket};
    *bucket = kept;
}

static bool replaces(const BnThinner *thinner, const BnKeptMove *kept, const BnMove *move,
                     BnWay way, double slack) {
    const BnNavmesh *navmesh = thinner->finder->navmesh;
    double apart = fabs(kept->move.along - move->along);
    double left = slack + move->length - kept->move.length - apart;
    if (apart > MAX_APART || left < 0 ||
        !bn_within2(bn_xy(kept->move.foot.at), bn_xy(move->foot.at), left) ||
        (kept->doors && kept->doors != bn_thinner_doors(thinner, move)))
        return false;
    BnWalkQuery walk = {way == BN_WAY_OUT ? kept->move.foot : move->foot,
                        way == BN_WAY_OUT ? move->foot : kept->move.foot,
                        left * bn_navmesh_polygon(navmesh, move->foot.polygon)->cost,
                        navmesh->agent->profile.width * LIKE_DETOUR,
                        {doors_at(navmesh, move->foot)}};
    return bn_finds_walk(thinner->finder, &walk);
}

bool bn_thinner_has_like(const BnThinner *thinner, const BnMove *move, BnWay way, BnNeed need) {
    double slack = bn_max(SLACK, SLACK_SHARE * move->length) + extra_slack[need];
    int last = bucket_at(thinner, move->along + MAX_APART);
    for (int i = bucket_at(thinner, move->along - MAX_APART); i <= last; i++)
        for (const BnKeptMove *kept = thinner->buckets[BN_N_WAYS * i + way]; kept;
             kept = kept->next)
            if (replaces(thinner, kept, move, way, slack)) return true;
    return false;
}

bool bn_is_walked_as_cheaply(BnLinkFinder *finder, const BnMove *move, BnWay way, BnNeed need) {
    const BnNavmesh *navmesh = finder->navmesh;
    double slack = need == BN_NEED_SLANT ? SLANT_SAVING : 0;
    double travel_cost = bn_max(bn_navmesh_polygon(navmesh, move->top.polygon)->travel_cost,
                                bn_navmesh_polygon(navmesh, move->foot.polygon)->travel_cost);
    BnWalkQuery walk = {way == BN_WAY_OUT ? move->top : move->foot,
                        way == BN_WAY_OUT ? move->foot : move->top,
                        navmesh->link_cost + (move->length + slack) * travel_cost + BN_TOL_LIMIT,
                        navmesh->agent->profile.width * WALK_DETOUR,
                        {doors_at(navmesh, move->top), doors_at(navmesh, move->foot)}};
    return bn_finds_walk(finder, &walk);
}
