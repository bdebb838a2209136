/* The funnel algorithm (string pulling), with weighted regions. A bend is where the route crosses a
 * portal edge at which cost or slope changes. The search could only choose among samples there, so
 * rounds of sliding the bends in shrinking steps alternate with the funnel between them. */
#include "route/search/funnel.h"

enum { N_ROUNDS = 18, N_SLOPE_ROUNDS = 8, N_CHOICES = 5 };

/* Each round's step is this fraction of the last one's. */
#define SHRINK 0.62

/* u. The route may touch a reflex vertex this near to a bend only because of where the bend's
 * sample lay, so such a vertex is not held fixed. */
#define LOOSE_WITHIN 48.0

/* The legs between two exits that stay where they are. */
typedef struct Section {
    const BnNavmesh *navmesh;
    BnVec2 start;
    BnLeg *legs;
    int count;

} Section;

static BnSegment portal_of(const Section *section, int leg) {
    return section->legs[leg].portal->segment;
}

static bool bends(const Section *section, int leg) {
    return leg < section->count - 1 && section->legs[leg].bends;
}

static BnVec2 exit_of(const Section *section, int leg) {
    return leg < 0 ? section->start : section->legs[leg].exit;
}

/* Where a line crosses a portal edge. `done` is the fraction of the line that is already behind,
 * and never decreases, even for a portal edge that is nearly collinear with it. */
static BnVec2 portal_crossing(BnSegment portal, BnSegment line, double *done) {
    const double shallow = 0.05; /* a sine */
    BnVec2 ahead = bn_sub2(line.b, line.a);
    double square = bn_dot2(ahead, ahead);
    if (square == 0) return bn_segment_nearest(portal, line.a);
    double a = bn_cross2(ahead, bn_sub2(portal.a, line.a)),
           b = bn_cross2(ahead, bn_sub2(portal.b, line.a));
    BnVec2 along = bn_sub2(portal.b, portal.a), behind = bn_segment_at(line, *done);
    BnVec2 at = bn_segment_at(portal, a == b ? 0 : bn_clamp(a / (a - b), 0, 1));
    if ((a - b) * (a - b) <= shallow * shallow * square * bn_dot2(along, along)) {
        /* Rounding could put the crossing anywhere along it, even past the next portal edge. */
        double slack = 2 * BN_SEARCH_TOLERANCE * sqrt(square);
        BnRange near = bn_range_below_zero((BnRange){0, 1}, a - slack, b - slack);
        near = bn_range_below_zero(near, -a - slack, -b - slack);
        at = bn_segment_nearest(bn_range_is_empty(near) ? portal : bn_segment_part(portal, near),
                                bn_range_is_empty(near) && a != b ? at : behind);
    }
    double fraction = bn_segment_fraction(line, at);
    if (fraction < *done || fraction > 1) {
        at = bn_segment_nearest(portal, fraction > 1 ? line.b : behind);
        fraction = bn_segment_fraction(line, at);
    }
    *done = bn_clamp(fraction, *done, 1);
    return at;
}

static void draw_straight(const Section *section, int from, int to) {
    BnSegment line = {exit_of(section, from), exit_of(section, to)};
    double done = 0;
    for (int i = from + 1; i < to; i++) {
        section->legs[i].exit = portal_crossing(portal_of(section, i), line, &done);
        section->legs[i].at_corner = false;
    }
}

/* One step of the funnel algorithm: narrows the funnel from `apex` until its sides cross. Returns
 * the leg of the next apex, and sets `at` to its point. */
static int next_apex(const Section *section, int apex, int last, BnVec2 *at) {
    BnVec2 from = exit_of(section, apex), sides[2] = {{0, 0}, {0, 0}}; /* right, left */
    int owners[2] = {-1, -1};
    for (int i = apex + 1; i <= last; i++) {
        BnSegment portal = i < last ? portal_of(section, i)
                                    : (BnSegment){exit_of(section, i), exit_of(section, i)};
        /* Portal edges that the apex lies on do not narrow the funnel. */
        if (owners[0] < 0 &&
            bn_within2(bn_segment_nearest(portal, from), from, BN_SEARCH_TOLERANCE))
            continue;
        const BnVec2 ends[] = {bn_sub2(portal.a, from), bn_sub2(portal.b, from)};
        bool first = owners[0] < 0;
        for (int side = 0; side < 2; side++) {
            double sign = side ? -1 : 1;
            if (!first && sign * bn_cross2(sides[side], ends[side]) < 0) continue;
            /* Portal edges collinear with the route close the funnel to nothing, but do not cross
             * it. */
            double crossed =
                BN_TOL_SHARED * bn_max(bn_length2(sides[!side]), bn_length2(ends[side]));
            if (!first && sign * bn_cross2(sides[!side], ends[side]) > crossed) {
                *at = bn_add2(from, sides[!side]);
                return owners[!side];
            }
            sides[side] = ends[side];
            owners[side] = i;
        }
        /* A portal edge that is seen edge on or from behind is entered at its nearest point. */
        if (first && i < last &&
            bn_cross2(ends[0], ends[1]) <= BN_TOL_ON * bn_segment_length(portal)) {
            *at = bn_segment_nearest(portal, from);
            return i;
        }
    }
    *at = exit_of(section, last);
    return last;
}

static void pull_string(const Section *section) {
    for (int apex = -1, last = 0; last < section->count; last++) {
        if (last < section->count - 1 && !bends(section, last)) continue;
        while (apex < last) {
            BnVec2 at;
            int next = next_apex(section, apex, last, &at);
            section->legs[next].exit = at;
            if (next < section->count - 1) section->legs[next].at_corner = next < last;
            draw_straight(section, apex, next);
            apex = next;
        }
    }
}

static double cost_of(const Section *section) {
    double cost = 0;
    for (int i = 0; i < section->count; i++)
        cost += bn_walk_cost(bn_navmesh_at(section->navmesh, section->legs[i].polygon),
                             exit_of(section, i - 1), exit_of(section, i));
    return cost;
}

typedef struct Choices {
    BnVec2 at[N_CHOICES];
    double cost[N_CHOICES];
    int came_from[N_CHOICES];
    int leg, count;
} Choices;

/* Moves all bends at once, each to the best of a few points, by dynamic programming. The funnel's
 * apexes stay fixed. False if no bend moved. */
static bool slide_bends(const Section *section, double scale, Choices *all) {
    int count = 1;
    all[0] = (Choices){.at = {section->start}, .leg = -1, .count = 1};
    for (int leg = 0; leg < section->count; leg++) {
        bool slides = bends(section, leg);
        if (!slides && !section->legs[leg].at_corner && leg < section->count - 1) continue;
        Choices *before = &all[count - 1], *own = &all[count++];
        *own =
            (Choices){.at = {exit_of(section, leg)}, .leg = leg, .count = slides ? N_CHOICES : 1};
        for (int i = 1; i < own->count; i++) {
            BnSegment portal = portal_of(section, leg);
            double length = bn_segment_length(portal),
                   step = scale * bn_max(16, length / 16) / length;
            double offset = (i & 1 ? -step : step) * (i > 2 ? 1 : 0.5);
            own->at[i] = bn_segment_at(
                portal, bn_clamp(bn_segment_fraction(portal, own->at[0]) + offset, 0, 1));
        }
        const BnNavPolygon *polygon = bn_navmesh_at(section->navmesh, section->legs[leg].polygon);
        for (int i = 0; i < own->count; i++) {
            own->cost[i] = INFINITY;
            for (int k = 0; k < before->count; k++) {
                double cost = before->cost[k] + bn_walk_cost(polygon, before->at[k], own->at[i]);
                if (cost >= own->cost[i]) continue;
                own->cost[i] = cost;
                own->came_from[i] = k;
            }
        }
    }
    bool moved = false;
    for (int i = count - 1, choice = 0; i > 0; choice = all[i--].came_from[choice]) {
        section->legs[all[i].leg].exit = all[i].at[choice];
        moved |= choice != 0;
    }
    return moved;
}

/* Where only the slope changes, a bend that is a little off costs next to nothing. */
static int rounds_for(const Section *section) {
    double cost = bn_navmesh_at(section->navmesh, section->legs[0].polygon)->cost;
    for (int i = 1; i < section->count; i++) {
        const BnNavPolygon *polygon = bn_navmesh_at(section->navmesh, section->legs[i].polygon);
        if (polygon->cost != cost || polygon->water == BN_SWIM) return N_ROUNDS;
    }
    return N_SLOPE_ROUNDS;
}

static void straighten(Section *section, BnArena *scratch) {

    pull_string(section);
    Choices *choices = BN_NEW(scratch, Choices, section->count + 1);
    BnLeg *best = BN_COPY(scratch, section->legs, section->count);
    size_t size = sizeof *best * (size_t)section->count;
    double least = cost_of(section), scale = 1;
    for (int left = rounds_for(section); left > 0; left--, scale *= SHRINK) {
        if (!slide_bends(section, scale, choices)) continue;
        pull_string(section);
        double cost = cost_of(section);
        if (cost < least) memcpy(best, section->legs, size);
        least = bn_min(least, cost);
    }
    memcpy(section->legs, best, size);
}

static bool is_fixed(const BnLeg *leg, BnVec2 bend) {
    return !leg->portal || (leg->at_corner && !bn_within2(leg->exit, bend, LOOSE_WITHIN));
}

static BnVec2 start_after(const BnLeg *leg) {
    return leg->link ? bn_xy(leg->link->link.to) : leg->exit;
}

void bn_straighten_corridor(const BnNavmesh *navmesh, BnVec2 start, BnCorridor *corridor,
                            BnArena *scratch) {
    BnLeg *legs = corridor->at;
    for (int bend = 0, done = 0; bend < corridor->count; bend++) {
        if (!legs[bend].bends) continue;
        int first = bend, last = bend + 1;
        while (first > done && !is_fixed(&legs[first - 1], legs[bend].exit)) first--;
        for (; !is_fixed(&legs[last], legs[bend].exit); last++)
            if (legs[last].bends) bend = last;
        straighten(&(Section){navmesh, first ? start_after(&legs[first - 1]) : start, legs + first,
                              last - first + 1},
                   scratch);
        bend = last;
        done = last + 1;
    }
}

void bn_straighten_legs(const BnNavmesh *navmesh, BnVec2 start, BnLeg *legs, int count,
                        BnArena *scratch) {
    straighten(&(Section){navmesh, start, legs, count}, scratch);
}
