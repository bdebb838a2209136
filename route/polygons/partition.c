/* Greedy convex partition. Each reflex vertex gets one diagonal that makes it convex on both sides:
 * to another reflex vertex that it does the same for, or else to the nearest vertex, or else to a
 * Steiner point on the edge opposite. A diagonal splits a loop, or joins a hole to one. */
#include "route/polygons/partition.h"

/* A diagonal that resolves one vertex is as good as one this many times as long that resolves two.
 */
#define SINGLE_PENALTY 4.0

/* u. A diagonal passes no vertex more closely, or adjacency could not tell the two apart. */
#define MIN_CLEARANCE (4 * BN_TOL_SHARED)

/* The sine of an angle. Rounding bends a straight edge by less. */
#define STRAIGHT 1e-7

enum { MAX_TRIES = 8 };

/* The directions of the edges that lead to and from a vertex. */
typedef struct Bend {
    BnVec2 in, out;
} Bend;

typedef struct Partition {
    BnContours *contours;
    BN_LIST(Bend) bends; /* for each vertex */
    BnArena *scratch;
} Partition;

static void set_direction(Partition *partition, int vertex) {
    BnSegment edge = bn_contour_edge(partition->contours, vertex);
    partition->bends.at[vertex].out = partition->bends.at[partition->contours->at[vertex].next].in =
        bn_unit2(bn_sub2(edge.b, edge.a));
}

static bool is_reflex(Bend bend) {
    double sine = bn_cross2(bend.in, bend.out);
    return sine < -STRAIGHT || (sine <= 0 && bn_dot2(bend.in, bend.out) < 0);
}

static bool is_straight(Bend bend) {
    return fabs(bn_cross2(bend.in, bend.out)) <= STRAIGHT && bn_dot2(bend.in, bend.out) > 0;
}

/* How far a direction points to the left of both edges. Where that is not negative, a diagonal
 * leaves no reflex angle on either side. */
static double least_left(Bend bend, BnVec2 direction) {
    return bn_min(bn_cross2(bend.in, direction), bn_cross2(bend.out, direction));
}

static bool points_inward(Bend bend, BnVec2 direction) {
    return (is_reflex(bend) ? bn_max(bn_cross2(bend.in, direction), bn_cross2(bend.out, direction))
                            : least_left(bend, direction)) > MIN_CLEARANCE;
}

static bool is_end_of(BnSegment diagonal, BnVec2 point) {
    return bn_within2(point, diagonal.a, BN_TOL_ON) || bn_within2(point, diagonal.b, BN_TOL_ON);
}

static bool is_free(const BnContours *contours, BnSegment diagonal) {
    BnVec2 along = bn_sub2(diagonal.b, diagonal.a);
    double margin = MIN_CLEARANCE * bn_length2(along);
    for (int i = 0; i < contours->count; i++) {
        BnSegment edge = bn_contour_edge(contours, i);
        double a = bn_cross2(along, bn_sub2(edge.a, diagonal.a)),
               b = bn_cross2(along, bn_sub2(edge.b, diagonal.a));
        if (bn_max(bn_min(a, b), -bn_max(a, b)) > margin || is_end_of(diagonal, edge.a)) continue;
        if (bn_within2(bn_segment_nearest(diagonal, edge.a), edge.a, MIN_CLEARANCE)) return false;
        BnVec2 across = bn_sub2(edge.b, edge.a);
        if (a * b < 0 && !is_end_of(diagonal, edge.b) &&
            bn_cross2(across, bn_sub2(diagonal.a, edge.a)) *
                    bn_cross2(across, bn_sub2(diagonal.b, edge.a)) <=
                0)
            return false;
    }
    return true;
}

typedef struct Candidate {
    double score;
    int vertex;
} Candidate;

/* Keeps the best MAX_TRIES in order. Scores that differ only by rounding count as equal. */
static void add_candidate(Candidate *best, int *count, Candidate own) {
    int at = *count;
    for (; at > 0 && own.score < best[at - 1].score * (1 - BN_TOL_ROUNDING); at--)
        if (at < MAX_TRIES) best[at] = best[at - 1];
    if (at < MAX_TRIES) best[at] = own;
    *count += *count < MAX_TRIES;
}

/* The best vertex for a diagonal from a reflex one, or -1. */
static int find_diagonal(const Partition *partition, int from) {
    const BnContours *contours = partition->contours;
    BnVec2 at = contours->at[from].at;
    Bend own = partition->bends.at[from];
    Candidate best[MAX_TRIES];
    int count = 0;
    for (int i = 0; i < contours->count; i++) {
        BnVec2 way = bn_sub2(contours->at[i].at, at), back = bn_scale2(way, -1);
        double slack = -STRAIGHT / 2 * (fabs(way.x) + fabs(way.y));
        if (least_left(own, way) < slack) continue;
        Bend other = partition->bends.at[i];
        if (!points_inward(own, way) || !points_inward(other, back)) continue;
        bool resolves_both = is_reflex(other) && least_left(other, back) >= slack;
        double penalty = resolves_both ? 1 : SINGLE_PENALTY * SINGLE_PENALTY;
        add_candidate(best, &count, (Candidate){bn_dot2(way, way) * penalty, i});
    }
    for (int i = 0; i < count; i++)
        if (is_free(contours, (BnSegment){at, contours->at[best[i].vertex].at}))
            return best[i].vertex;
    return -1;
}

/* Adds a vertex that takes over the edge from `vertex` on, and is not linked back yet. */
static int add_copy(Partition *partition, int vertex) {
    BnContours *contours = partition->contours;
    BnContourVertex copy = contours->at[vertex];
    Bend bend = partition->bends.at[vertex];
    BN_PUSH(partition->scratch, *contours, copy);
    BN_PUSH(partition->scratch, partition->bends, bend);
    contours->at[copy.next].previous = contours->count - 1;
    return contours->count - 1;
}

static void link_vertices(BnContours *contours, int from, int to) {
    contours->at[from].next = to;
    contours->at[to].previous = from;
}

/* The vertex where the bisector of a reflex angle first meets an edge, which is split there if need
 * be. -1 if it meets none. */
static int find_steiner_point(Partition *partition, int from) {
    BnContours *contours = partition->contours;
    BnVec2 at = contours->at[from].at, hit = at;
    BnVec2 ray = bn_unit2(bn_sub2(partition->bends.at[from].in, partition->bends.at[from].out));
    double least = INFINITY;
    int best = -1;
    for (int i = 0; i < contours->count; i++) {
        BnSegment edge = bn_contour_edge(contours, i);
        double a = bn_cross2(ray, bn_sub2(edge.a, at)), b = bn_cross2(ray, bn_sub2(edge.b, at));
        if (a > 0 || b <= 0) continue;
        BnVec2 point = bn_segment_at(edge, a / (a - b));
        double distance = bn_dot2(ray, bn_sub2(point, at));
        if (distance <= BN_TOL_ON || distance >= least) continue;
        least = distance;
        best = i;
        hit = point;
    }
    if (best < 0 || bn_within2(hit, contours->at[best].at, BN_TOL_CUT)) return best;
    int next = contours->at[best].next;
    if (bn_within2(hit, contours->at[next].at, BN_TOL_CUT)) return next;
    int added = add_copy(partition, best);
    contours->at[added].at = hit;
    partition->bends.at[added].in = partition->bends.at[added].out;
    link_vertices(contours, best, added);
    return added;
}

static void add_diagonal(Partition *partition, int a, int b) {
    int ends[] = {a, b}, copies[2];
    for (int i = 0; i < 2; i++) copies[i] = add_copy(partition, ends[i]);
    for (int i = 0; i < 2; i++) {
        link_vertices(partition->contours, ends[i], copies[!i]);
        partition->contours->at[ends[i]].cause = (BnBoundaryCause){0};
        set_direction(partition, ends[i]);
    }
}

/* Leaves out the removed vertices, so that no scan has to. */
static void compact(BnContours *contours, BnArena *scratch) {
    int *index = BN_NEW(scratch, int, contours->count), count = 0;
    for (int i = 0; i < contours->count; i++) {
        index[i] = count;
        if (contours->at[i].next >= 0) contours->at[count++] = contours->at[i];
    }
    contours->count = count;
    for (int i = 0; i < count; i++) {
        contours->at[i].next = index[contours->at[i].next];
        contours->at[i].previous = index[contours->at[i].previous];
    }
}

/* 1 if the direction turns through +X to the left, and -1 if to the right. */
static int turn_past_east(Bend bend) {
    double sine = bn_cross2(bend.in, bend.out);
    return (bend.in.y < 0 && bend.out.y >= 0 && sine > 0) -
           (bend.in.y >= 0 && bend.out.y < 0 && sine < 0);
}

/* Takes the loop out of the contours. False unless it winds once, to the left. */
static bool take_polygon(Partition *partition, int first, BnErodedShapes *polygons) {
    BnContourVertex *vertices = partition->contours->at;
    int count = 1, n_windings = 0;
    for (int i = vertices[first].next; i != first; i = vertices[i].next) count++;
    BnVec2 *points = BN_NEW(partition->scratch, BnVec2, count);
    BnBoundaryCause *causes = BN_NEW(partition->scratch, BnBoundaryCause, count);
    count = 0;
    for (int i = first, next; (next = vertices[i].next) >= 0; i = next) {
        Bend bend = partition->bends.at[i];
        vertices[i].next = -1;
        n_windings += turn_past_east(bend);
        if (is_straight(bend) &&
            bn_causes_equal(vertices[i].cause, vertices[vertices[i].previous].cause))
            continue;
        points[count] = vertices[i].at;
        causes[count++] = vertices[i].cause;
    }
    BN_PUSH(partition->scratch, *polygons, (BnErodedShape){{points, count}, causes});
    return count >= 3 && n_windings == 1;
}

static bool resolve_reflex_vertices(Partition *partition) {
    for (int i = 0, limit = 8 * partition->contours->count; i < partition->contours->count; i++) {
        if (!is_reflex(partition->bends.at[i])) continue;
        int to = find_diagonal(partition, i);
        if (to < 0) to = find_steiner_point(partition, i);
        if (to < 0 || i > limit) return false;
        add_diagonal(partition, i, to);
    }
    return true;
}

bool bn_partition_convex(BnContours *contours, BnErodedShapes *polygons, BnArena *scratch) {
    compact(contours, scratch);
    Partition partition = {.contours = contours, .scratch = scratch};
    BN_RESERVE(scratch, partition.bends, 3 * contours->count);
    partition.bends.count = contours->count;
    for (int i = 0; i < contours->count; i++) set_direction(&partition, i);
    int n_before = polygons->count;
    bool done = resolve_reflex_vertices(&partition);
    for (int i = 0; done && i < contours->count; i++)
        done = !is_reflex(partition.bends.at[i]) &&
               (contours->at[i].next < 0 || take_polygon(&partition, i, polygons));
    if (!done) polygons->count = n_before;
    return done;
}
