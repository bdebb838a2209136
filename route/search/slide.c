/* Coordinate descent: each link in turn is placed between the bends on either side of it by a
 * ternary search, and is kept there if the body has room and the straightened route is cheaper. */
#include "route/search/slide.h"

#include "route/links/jump_sweep.h"
#include "route/search/funnel.h"

enum { MAX_ROUNDS = 64, N_NARROWINGS = 48, N_HALVINGS = 4 };

/* The legs from the link before one that slides, or from the start, up to the next or the goal. */
typedef struct Stretch {
    const BnNavmesh *navmesh;
    BnVec2 start;
    BnLeg *legs;
    int link, count; /* the first is the leg that ends in the link */
    BnArena *scratch;
} Stretch;

static BnLocation location_on(const BnNavmesh *navmesh, BnBlockRef polygon, BnSegment range,
                              double fraction) {
    return bn_navmesh_location(navmesh, bn_navmesh_index(navmesh, polygon),
                               bn_segment_at(range, fraction));
}

static BnOffMeshLink slid(const BnNavmesh *navmesh, BnOffMeshLink link, double fraction) {
    link.link.from = location_on(navmesh, link.from, link.range->from, fraction).at;
    link.link.to = location_on(navmesh, link.to, link.range->to, fraction).at;
    link.length = bn_length3(bn_sub3(link.link.to, link.link.from));
    return link;
}

static double cost_between(const BnNavmesh *navmesh, BnSegment bends, BnOffMeshLink link) {
    return bn_walk_cost(bn_navmesh_at(navmesh, link.from), bends.a, bn_xy(link.link.from)) +
           bn_link_cost(navmesh, &link) +
           bn_walk_cost(bn_navmesh_at(navmesh, link.to), bn_xy(link.link.to), bends.b);
}

static bool goes_straight_on(const BnLeg *leg) {
    return leg->portal && !leg->at_corner && !leg->bends;
}

static double best_fraction(const Stretch *stretch) {
    const BnNavmesh *navmesh = stretch->navmesh;
    const BnLeg *legs = stretch->legs;
    int before = stretch->link - 1, after = stretch->link + 1;
    while (before >= 0 && goes_straight_on(&legs[before])) before--;
    while (goes_straight_on(&legs[after])) after++;
    BnSegment bends = {before < 0 ? stretch->start : legs[before].exit, legs[after].exit};
    BnOffMeshLink link = *legs[stretch->link].link;
    BnRange part = {0, 1};
    for (int i = 0; i < N_NARROWINGS; i++) {
        double low = bn_mix(part.low, part.high, 1.0 / 3),
               high = bn_mix(part.low, part.high, 2.0 / 3);
        if (cost_between(navmesh, bends, slid(navmesh, link, low)) <
            cost_between(navmesh, bends, slid(navmesh, link, high)))
            part.high = high;
        else
            part.low = low;
    }
    return bn_range_middle(part);
}

static double cost_of(const Stretch *stretch, const BnLeg *legs) {
    double cost = bn_link_cost(stretch->navmesh, legs[stretch->link].link);
    BnVec2 at = stretch->start;
    for (const BnLeg *leg = legs; leg < legs + stretch->count; leg++) {
        cost += bn_walk_cost(bn_navmesh_at(stretch->navmesh, leg->polygon), at, leg->exit);
        at = leg->link ? bn_xy(leg->link->link.to) : leg->exit;
    }
    return cost;
}

static bool try_fraction(const Stretch *stretch, double fraction) {
    const BnNavmesh *navmesh = stretch->navmesh;
    BnOffMeshLink link = slid(navmesh, *stretch->legs[stretch->link].link, fraction);
    BnLocation from = {bn_navmesh_index(navmesh, link.from), link.link.from};
    BnJumpSweep swept = bn_sweep_jump(navmesh->agent, bn_navmesh_cell_location(navmesh, from),
                                      link.link.to, stretch->scratch);
    if (!swept.is_clear) return false;
    link.link.crest = swept.crest;
    BnLeg *legs = BN_COPY(stretch->scratch, stretch->legs, stretch->count);
    int n_before = stretch->link + 1;
    legs[stretch->link].link = BN_COPY(stretch->scratch, &link, 1);
    legs[stretch->link].exit = bn_xy(link.link.from);
    bn_straighten_legs(navmesh, stretch->start, legs, n_before, stretch->scratch);
    bn_straighten_legs(navmesh, bn_xy(link.link.to), legs + n_before, stretch->count - n_before,
                       stretch->scratch);
    if (bn_at_least(cost_of(stretch, legs), cost_of(stretch, stretch->legs))) return false;
    memcpy(stretch->legs, legs, (size_t)stretch->count * sizeof *legs);
    return true;
}

static bool slide_one(const Stretch *stretch) {
    const BnOffMeshLink *link = stretch->legs[stretch->link].link;
    double now = bn_segment_fraction(link->range->from, bn_xy(link->link.from));
    double shift = best_fraction(stretch) - now;
    for (int i = 0; i < N_HALVINGS; i++, shift /= 2)
        if (try_fraction(stretch, now + shift)) return true;
    return false;
}

static bool slide_each(const BnNavmesh *navmesh, BnVec2 start, BnCorridor *corridor,
                       BnArena *scratch) {
    BnLeg *legs = corridor->at;
    bool moved = false;
    for (int i = 0, first = 0; i < corridor->count; i++) {
        if (!legs[i].link) continue;
        if (legs[i].link->range) {
            int last = i + 1;
            while (legs[last].portal) last++;
            moved |= slide_one(
                &(Stretch){navmesh, start, legs + first, i - first, last - first + 1, scratch});
        }
        start = bn_xy(legs[i].link->link.to);
        first = i + 1;
    }
    return moved;
}

void bn_slide_links(const BnNavmesh *navmesh, BnVec2 start, BnCorridor *corridor,
                    BnArena *scratch) {
    for (int round = 0; round < MAX_ROUNDS && navmesh->counts.links; round++)
        if (!slide_each(navmesh, start, corridor, scratch)) return;
}
