/* Matches each edge's end to the nearest start, by a binary search along one slanting axis. Each
 * loop is then simplified greedily, by stretching chords for as long as they stay on it. */
#include "route/polygons/contour.h"

#include "base/sort.h"

/* u. The ends of two edges that follow each other are seldom further apart. */
#define MAX_JOINT (8 * BN_TOL_SHARED)

/* u. How far simplifying may move an edge. Twice this is well under what remains of a passage that
 * the body exactly fits. */
#define MAX_DRIFT (2 * BN_TOL_SHARED)

/* u. A shorter edge is an artefact of erosion, and gets no vertex of its own. */
#define MIN_REAL_LENGTH (2 * BN_TOL_CORNER)

typedef struct Tracer {
    const BnContourEdge *edges;
    int n_edges;
    const double *keys; /* of each edge's start */
    const int *order;   /* the edges, by their keys */
    bool *is_taken;
    BN_LIST(int) loop; /* the edges of the loop in hand */
    BnContours *contours;
    BnArena *scratch;
} Tracer;

/* The axis is slanted so that few of a mapper's points share a key. */
static double key_of(BnVec2 point) {
    return point.x + 0.618034 * point.y;
}

static int first_with_key(const Tracer *tracer, double key) {
    int low = 0, high = tracer->n_edges;
    while (low < high) {
        int middle = (low + high) / 2;
        if (tracer->keys[tracer->order[middle]] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static double left_turn(BnSegment from, BnSegment to) {
    BnVec2 before = bn_sub2(from.b, from.a), after = bn_sub2(to.b, to.a);
    return atan2(bn_cross2(before, after), bn_dot2(before, after));
}

/* The edge that follows another, which may be `first` again, or -1. Where the region touches itself
 * at a point, the sharpest turn to the left keeps to one side of that. */
static int next_edge(const Tracer *tracer, int edge, int first, double joint) {
    BnSegment own = tracer->edges[edge].segment;
    double key = key_of(own.b), least = INFINITY;
    int best = -1;
    for (int i = first_with_key(tracer, key - 2 * joint);
         i < tracer->n_edges && tracer->keys[tracer->order[i]] <= key + 2 * joint; i++) {
        int other = tracer->order[i];
        BnSegment next = tracer->edges[other].segment;
        if ((tracer->is_taken[other] && other != first) || !bn_within2(next.a, own.b, joint))
            continue;
        double distance = bn_distance2(next.a, own.b);
        if (fabs(distance - least) <= BN_TOL_CUT
                ? left_turn(own, next) < left_turn(own, tracer->edges[best].segment)
                : distance > least)
            continue;
        least = distance;
        best = other;
    }
    return best;
}

/* False if it does not close. */
static bool follow_loop(Tracer *tracer, int first) {
    tracer->loop.count = 0;
    int edge = first;
    do {
        tracer->is_taken[edge] = true;
        BN_PUSH(tracer->scratch, tracer->loop, edge);
        int next = next_edge(tracer, edge, first, MAX_JOINT);
        /* The tip of a sliver that was too thin to cut can leave a longer gap. */
        edge = next >= 0 ? next : next_edge(tracer, edge, first, BN_TOL_CORNER);
    } while (edge >= 0 && edge != first);
    return edge == first;
}

/* `index` may go round the loop once more. */
static const BnContourEdge *edge_at(const Tracer *tracer, int index) {
    int count = tracer->loop.count;
    return &tracer->edges[tracer->loop.at[index < count ? index : index - count]];
}

/* A joint lies on the longer of its two edges, whose direction matters more. */
static BnVec2 joint_at(const Tracer *tracer, int index) {
    BnSegment before = edge_at(tracer, index ? index - 1 : tracer->loop.count - 1)->segment,
              after = edge_at(tracer, index)->segment;
    BnVec2 first = bn_sub2(before.b, before.a), second = bn_sub2(after.b, after.a);
    return bn_dot2(first, first) > bn_dot2(second, second) ? before.b : after.a;
}

static bool chord_fits(const BnVec2 *points, int from, int to) {
    BnSegment chord = {points[from], points[to]};
    for (int i = to - 1; i > from; i--)
        if (!bn_within2(bn_segment_nearest(chord, points[i]), points[i], MAX_DRIFT)) return false;
    return true;
}

/* Adds the edge along a chord, divided where a seam starts or ends. */
static void add_chord(Tracer *tracer, const BnVec2 *points, int from, int to) {
    BnContours *contours = tracer->contours;
    BnSegment chord = {points[from], points[to]};
    bool is_settled = false; /* the last vertex starts a real edge */
    for (int i = from; i < to; i++) {
        const BnContourEdge *edge = edge_at(tracer, i);
        bool is_real = !bn_within2(points[i], points[i + 1], MIN_REAL_LENGTH);
        BnContourVertex own = {points[i], .is_seam = edge->is_seam};
        BnContourVertex *last = i > from ? &contours->at[contours->count - 1] : NULL;
        if (!last || (is_real && is_settled && own.is_seam != last->is_seam)) {
            if (last) own.at = bn_segment_nearest(chord, own.at);
            BN_PUSH(tracer->scratch, *contours, own);
        } else {

            last->is_seam |= own.is_seam;
        }
        is_settled |= is_real;
    }
}

static void add_loop(Tracer *tracer) {
    int count = tracer->loop.count, start = 0, first = tracer->contours->count;
    BnVec2 *points = BN_NEW(tracer->scratch, BnVec2, 2 * count);
    for (int i = 0; i < count; i++) {
        points[i] = points[count + i] = joint_at(tracer, i);
        if (key_of(points[i]) < key_of(points[start])) start = i; /* a true corner */
    }
    for (int from = start, to; from < start + count; from = to) {
        for (to = from + 1; to < start + count && chord_fits(points, from, to + 1);) to++;
        add_chord(tracer, points, from, to);
    }
    int last = tracer->contours->count - 1;
    if (last - first < 2) tracer->contours->count = first;
    for (int i = first; i < tracer->contours->count; i++) {
        tracer->contours->at[i].next = i == last ? first : i + 1;
        tracer->contours->at[i].previous = i == first ? last : i - 1;
    }
}

bool bn_trace_contours(const BnContourEdge *edges, int n_edges, double area, BnContours *contours,
                       bool *has_cracks, BnArena *scratch) {
    double *keys = BN_NEW(scratch, double, n_edges), slack = 0;
    for (int i = 0; i < n_edges; i++) keys[i] = key_of(edges[i].segment.a);
    Tracer tracer = {edges,
                     n_edges,
                     keys,
                     bn_sort_indices(keys, n_edges, scratch),
                     BN_NEW0(scratch, bool, n_edges),
                     .contours = contours,
                     .scratch = scratch};
    BN_RESERVE(scratch, tracer.loop, n_edges);
    BN_RESERVE(scratch, *contours, 2 * n_edges);
    contours->count = 0;
    for (int first = 0; first < n_edges; first++) {
        if (tracer.is_taken[first]) continue;
        if (!follow_loop(&tracer, first)) return false;
        bool is_crack = true;
        double enclosed = 0;
        BnVec2 origin = edges[first].segment.a;
        for (int i = 0; i < tracer.loop.count; i++) {
            BnVec2 a = bn_sub2(edge_at(&tracer, i)->segment.a, origin),
                   b = bn_sub2(edge_at(&tracer, i + 1)->segment.a, origin);
            enclosed += bn_cross2(a, b) / 2;
            slack += MAX_JOINT * (fabs(b.x - a.x) + fabs(b.y - a.y));
            is_crack &= edge_at(&tracer, i)->is_inner_crack;
        }
        area -= enclosed;
        if (is_crack && enclosed < 0)
            *has_cracks = true;
        else
            add_loop(&tracer);
    }
    return contours->count && fabs(area) <= slack;
}
