/* Greedy convex partition. Each reflex vertex gets one diagonal that makes it convex on both sides:
 * to another reflex vertex that it does the same for, or else to the nearest vertex, or else to a
 * Steiner point on the edge opposite. A diagonal splits a loop, or joins a hole to one. Those that
 * later ones have made inessential are then removed, as in Hertel and Mehlhorn's algorithm. */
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
    BN_LIST(int) twins;  /* likewise: the vertex whose edge is this one's reverse, or -1 */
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

/* The square of a diagonal's length, with its penalty, or INFINITY if it will not do. */
static double score_of(Bend own, Bend other, BnVec2 way) {
    BnVec2 back = bn_scale2(way, -1);
    double slack = -STRAIGHT / 2 * (fabs(way.x) + fabs(way.y));
    if (least_left(own, way) < slack || !points_inward(own, way) || !points_inward(other, back))
        return INFINITY;
    bool resolves_both = is_reflex(other) && least_left(other, back) >= slack;
    return bn_dot2(way, way) * (resolves_both ? 1 : SINGLE_PENALTY * SINGLE_PENALTY);
}

/* The vertex with the least score above `*score`, which becomes its own, or -1. Scores that differ
 * only by rounding count as equal. The scan starts beside `from`, so that it can soon pass over
 * most vertices by their distance alone. */
static int next_best(const Partition *partition, int from, double *score) {
    const BnContours *contours = partition->contours;
    BnVec2 at = contours->at[from].at;
    double least = INFINITY;
    int best = -1;
    for (int n = 1, i = from + 1; n < contours->count; n++, i++) {
        if (i == contours->count) i = 0;
        BnVec2 way = bn_sub2(contours->at[i].at, at);
        if (bn_dot2(way, way) >= least) continue;
        double own = score_of(partition->bends.at[from], partition->bends.at[i], way);
        if (own >= least || own <= *score) continue;
        least = own * (1 - BN_TOL_ROUNDING);
        best = i;
    }
    *score = least * (1 + 3 * BN_TOL_ROUNDING);
    return best;
}

/* The best vertex for a diagonal from a reflex one, or -1. */
static int find_diagonal(const Partition *partition, int from) {
    const BnContours *contours = partition->contours;
    double score = 0;
    for (int i = 0; i < MAX_TRIES; i++) {
        int to = next_best(partition, from, &score);
        if (to < 0 || is_free(contours, (BnSegment){contours->at[from].at, contours->at[to].at}))
            return to;
    }
    return -1;
}

static void pair_edges(Partition *partition, int a, int b) {
    partition->twins.at[a] = b;
    partition->twins.at[b] = a;
}

/* Adds a vertex that takes over the edge from `vertex` on, and is not linked back yet. */
static int add_copy(Partition *partition, int vertex) {
    BnContours *contours = partition->contours;
    BnContourVertex copy = contours->at[vertex];
    Bend bend = partition->bends.at[vertex];
    BN_PUSH(partition->scratch, *contours, copy);
    BN_PUSH(partition->scratch, partition->bends, bend);
    BN_PUSH(partition->scratch, partition->twins, -1);
    contours->at[copy.next].previous = contours->count - 1;
    int twin = partition->twins.at[vertex];
    if (twin >= 0) pair_edges(partition, contours->count - 1, twin);
    return contours->count - 1;
}

static void link_vertices(BnContours *contours, int from, int to) {
    contours->at[from].next = to;
    contours->at[to].previous = from;
}

/* Splits the edge that starts at a vertex, and returns the vertex between the two parts. */
static int split_edge(Partition *partition, int vertex, BnVec2 at) {
    int added = add_copy(partition, vertex);
    partition->contours->at[added].at = at;
    partition->bends.at[added].in = partition->bends.at[added].out;
    link_vertices(partition->contours, vertex, added);
    return added;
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
    int twin = partition->twins.at[best], added = split_edge(partition, best, hit);
    if (twin < 0) return added;
    pair_edges(partition, best, split_edge(partition, twin, hit));
    pair_edges(partition, added, twin);
    return added;
}

static void add_diagonal(Partition *partition, int a, int b) {
    int ends[] = {a, b}, copies[2];
    for (int i = 0; i < 2; i++) copies[i] = add_copy(partition, ends[i]);
    for (int i = 0; i < 2; i++) {
        link_vertices(partition->contours, ends[i], copies[!i]);
        set_direction(partition, ends[i]);
    }
    pair_edges(partition, a, b);
}

/* Whether the vertex at the start of a diagonal is convex without it. */
static bool is_convex_without(const Partition *partition, int diagonal) {
    int after = partition->contours->at[partition->twins.at[diagonal]].next;
    Bend bend = {partition->bends.at[diagonal].in, partition->bends.at[after].out};
    return bn_cross2(bend.in, bend.out) > STRAIGHT || is_straight(bend);
}

static void remove_diagonal(Partition *partition, int a, int b) {
    BnContourVertex *vertices = partition->contours->at;
    int ends[] = {a, b};
    for (int i = 0; i < 2; i++) {
        int after = vertices[ends[!i]].next;
        link_vertices(partition->contours, vertices[ends[i]].previous, after);
        partition->bends.at[after].in = partition->bends.at[ends[i]].in;
    }
    for (int i = 0; i < 2; i++)
        vertices[ends[i]].next = vertices[ends[i]].previous = partition->twins.at[ends[i]] = -1;
}

static void remove_inessential_diagonals(Partition *partition) {
    for (int i = 0; i < partition->contours->count; i++) {
        int twin = partition->twins.at[i];
        if (twin > i && is_convex_without(partition, i) && is_convex_without(partition, twin))
            remove_diagonal(partition, i, twin);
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

/* How many edges each of a fan of the largest polygons adds to the one before it. */
enum { FAN_STEP = BN_POLYGON_MAX_POINTS - 2 };

/* Adds a convex shape as one polygon, or as a fan of several if it has too many vertices. */
static void add_fan(BnTiling *tiling, BnPolygon shape, BnArena *scratch) {
    while (shape.count) {
        BnPolygon part = bn_polygon_take_part(&shape, scratch);
        int index = tiling->polygons.count;
        BN_PUSH(scratch, tiling->polygons, part);
        if (shape.count)
            BN_PUSH(scratch, tiling->diagonals,
                    (BnDiagonal){bn_polygon_edge(part, part.count - 1), index, index + 1});
    }
}

/* Adds the loop that starts at a corner, and notes the polygon of each of its edges. False unless
 * it winds once, to the left. */
static bool take_polygon(const Partition *partition, int first, int *owners, BnTiling *tiling) {
    const BnContourVertex *vertices = partition->contours->at;
    int count = 1, n_windings = 0;
    for (int i = vertices[first].next; i != first; i = vertices[i].next)
        count += !is_straight(partition->bends.at[i]);
    if (count < 3) return false;
    BnVec2 *points = BN_NEW(partition->scratch, BnVec2, count);
    for (int i = first, edge = -1; owners[i] < 0; i = vertices[i].next) {
        n_windings += turn_past_east(partition->bends.at[i]);
        if (!is_straight(partition->bends.at[i])) points[++edge] = vertices[i].at;
        owners[i] = tiling->polygons.count + (edge - 1 - (edge == count - 1)) / FAN_STEP;
    }
    add_fan(tiling, (BnPolygon){points, count}, partition->scratch);
    return n_windings == 1;
}

static bool take_polygons(const Partition *partition, BnTiling *tiling) {
    const BnContours *contours = partition->contours;
    int *owners = BN_NEW(partition->scratch, int, contours->count);
    for (int i = 0; i < contours->count; i++) owners[i] = -1;
    for (int i = 0; i < contours->count; i++) {
        if (contours->at[i].next < 0 || is_straight(partition->bends.at[i])) continue;
        if (is_reflex(partition->bends.at[i]) ||
            (owners[i] < 0 && !take_polygon(partition, i, owners, tiling)))
            return false;
    }
    for (int i = 0; i < contours->count; i++)
        if (partition->twins.at[i] > i)
            BN_PUSH(partition->scratch, tiling->diagonals,
                    (BnDiagonal){bn_contour_edge(contours, i), owners[i],
                                 owners[partition->twins.at[i]]});
    return true;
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

bool bn_partition_convex(BnContours *contours, BnTiling *tiling, BnArena *scratch) {
    compact(contours, scratch);
    int count = contours->count;
    Partition partition = {.contours = contours, .scratch = scratch};
    BN_RESERVE(scratch, partition.bends, 3 * count);
    BN_RESERVE(scratch, partition.twins, 3 * count);
    partition.bends.count = partition.twins.count = count;
    for (int i = 0; i < count; i++) {
        set_direction(&partition, i);
        partition.twins.at[i] = -1;
    }
    if (!resolve_reflex_vertices(&partition)) return false;
    remove_inessential_diagonals(&partition);
    *tiling = (BnTiling){0};
    BN_RESERVE(scratch, tiling->polygons, count);
    BN_RESERVE(scratch, tiling->diagonals, count);
    return take_polygons(&partition, tiling);
}
