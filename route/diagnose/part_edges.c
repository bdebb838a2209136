/* Finds edges as the overlaps of collinear sides: between the parts of one cell, and between the
 * parts on the two sides of each crossing. */
#include "route/diagnose/part_edges.h"

#include "route/diagnose/passage.h"
#include "route/polygons/overlap.h"

typedef struct Finder {
    const BnBottleneckGraph *graph;
    int cell;
    const BnCellParts *parts;
    const BnRect *rects; /* for each part */
    BN_LIST(BnPartEdge) edges;
    BnArena *scratch;
} Finder;

static BnPassage passage_of(const BnBottleneckGraph *graph, int cell, const BnPartEdge *edge,
                            BnArena *scratch) {
    const BnCrossing *crossing =
        edge->crossing < 0 ? NULL
                           : &bn_relaxed_cell(graph, cell, scratch)->crossings.at[edge->crossing];
    return (BnPassage){cell, edge->segment, crossing};
}

/* Sets the segment of `edge` to some fractions of it. False if they are too short to count. */
static bool add_edge(Finder *finder, BnPartEdge edge, BnRange fractions) {
    if (bn_range_is_empty(fractions)) return false;
    edge.segment = bn_segment_part(edge.segment, fractions);
    if (bn_within2(edge.segment.a, edge.segment.b, BN_TOL_SHARED)) return false;
    BnBottleneck both[2];
    bn_rate_passage(finder->graph, passage_of(finder->graph, finder->cell, &edge, finder->scratch),
                    both, finder->scratch);
    for (int i = 0; i < 2; i++) edge.ratios[i] = both[i].violation.ratio;
    BN_PUSH(finder->scratch, finder->edges, edge);
    return true;
}

static void connect_within(Finder *finder, int from, int to) {
    BnPolygon shape = finder->parts->list.at[from].shape;
    BnPartEdge edge = {.cell = bn_cell_ref(finder->graph->agent, finder->cell),
                       .from = from,
                       .to = to,
                       .crossing = -1};
    for (int i = 0; i < shape.count; i++) {
        edge.segment = bn_polygon_edge(shape, i);
        if (!bn_rects_meet(bn_segment_rect(edge.segment), finder->rects[to]) ||
            !add_edge(finder, edge,
                      bn_edge_overlap(finder->parts->list.at[to].shape, edge.segment, false)))
            continue;
        BnPartEdge back = finder->edges.at[finder->edges.count - 1];
        back.segment = bn_segment_reversed(back.segment);
        back.from = to;
        back.to = from;
        BN_PUSH(finder->scratch, finder->edges, back);
    }
}

static BnRect rect_of(BnPolygon shape) {
    return bn_rect_grown(bn_polygon_rect(shape), 2 * BN_TOL_SHARED);
}

typedef struct Overlap {
    int part;
    BnRange fractions;
} Overlap;

static void connect_across(Finder *finder, const BnCrossing *crossing, int index) {
    const BnCellParts *far = bn_cell_parts(
        finder->graph, bn_crossing_to(&finder->graph->agent->cells, crossing), finder->scratch);
    BN_LIST(Overlap) beyond = {0};
    for (int to = 0; to < far->list.count; to++) {
        BnRange fractions = bn_edge_overlap(far->list.at[to].shape, crossing->far, false);
        if (!bn_range_is_empty(fractions))
            BN_PUSH(finder->scratch, beyond, (Overlap){to, fractions});
    }
    for (int from = 0; from < finder->parts->list.count; from++) {
        if (!bn_rects_meet(finder->rects[from], bn_segment_rect(crossing->near))) continue;
        BnRange own = bn_edge_overlap(finder->parts->list.at[from].shape, crossing->near, true);
        for (int i = 0; !bn_range_is_empty(own) && i < beyond.count; i++)
            add_edge(
                finder,
                (BnPartEdge){crossing->near, {0}, crossing->to, from, beyond.at[i].part, index},
                bn_range_common(own, beyond.at[i].fractions));
    }
}

static const BnPartEdges *sorted(const Finder *finder) {
    const BnPartEdge *all = finder->edges.at;
    int count = finder->edges.count, n_parts = finder->parts->list.count;
    int *first = BN_NEW0(finder->scratch, int, n_parts + 1);
    BnPartEdge *edges = BN_NEW(finder->scratch, BnPartEdge, count);
    for (int i = 0; i < count; i++) first[all[i].from]++;
    for (int i = 0; i < n_parts; i++) first[i + 1] += first[i];
    for (int i = count - 1; i >= 0; i--) edges[--first[all[i].from]] = all[i];
    return BN_COPY(finder->scratch, (&(BnPartEdges){edges, first, n_parts}), 1);
}

static const void *make_edges(const void *graph, int cell, BnArena *scratch) {
    const BnCellParts *parts = bn_cell_parts(graph, cell, scratch);
    BnRect *rects = BN_NEW(scratch, BnRect, parts->list.count);
    for (int i = 0; i < parts->list.count; i++) rects[i] = rect_of(parts->list.at[i].shape);
    Finder finder = {graph, cell, parts, rects, .scratch = scratch};
    for (int from = 0; from < parts->list.count; from++)
        for (int to = from + 1; to < parts->list.count; to++)
            if (bn_rects_meet(rects[from], rects[to])) connect_within(&finder, from, to);
    const BnCrossings *crossings = &bn_relaxed_cell(graph, cell, scratch)->crossings;
    for (int i = 0; i < crossings->count; i++) connect_across(&finder, &crossings->at[i], i);
    return sorted(&finder);
}

static const void *copy_edges(const void *result, BnArena *arena) {
    BnPartEdges *edges = BN_COPY(arena, (const BnPartEdges *)result, 1);
    edges->first = BN_COPY(arena, edges->first, edges->n_parts + 1);
    edges->at = BN_COPY(arena, edges->at, edges->first[edges->n_parts]);
    return edges;
}

const BnPartEdges *bn_part_edges(const BnBottleneckGraph *graph, int cell, BnArena *scratch) {
    static const BnCellStage stage = {make_edges, copy_edges};
    return bn_cell_cache_get(&graph->part_edges, cell, &stage, graph, scratch);
}

BnBlocker bn_part_edge_blocker(const BnBottleneckGraph *graph, int cell, const BnPartEdge *edge,
                               BnEdgeDirection direction, BnArena *scratch) {
    BnPassage passage = passage_of(graph, cell, edge, scratch);
    BnBottleneck both[2];
    bn_rate_passage(graph, passage, both, scratch);
    BnCrossing back;
    if (direction == BN_INWARD) passage = bn_passage_reversed(graph->agent, passage, &back);
    BnBottleneck own = both[direction];
    BnVec2 middle = bn_segment_at(passage.segment, 0.5);
    double z = bn_field_at(bn_space_cell(graph->agent->space, passage.cell)->floor, middle);
    if (own.violation.reason != BN_REASON_NARROW)
        return bn_blocker_of(own.violation, bn_with_z(middle, z));
    BnBlocker blocker = bn_blocker_of(own.violation, bn_with_z(bn_segment_at(own.gap, 0.5), z));
    blocker.gap[0] = bn_with_z(own.gap.a, z);
    blocker.gap[1] = bn_with_z(own.gap.b, z);
    return blocker;
}

bool bn_make_all_part_edges(const BnBottleneckGraph *graph, BnCancelToken cancel,
                            BnArena *scratch) {
    for (int cell = 0; cell < graph->agent->space->n_cells; cell++) {
        if (!bn_is_terrain(graph->agent, cell)) continue;
        if (bn_is_cancelled(cancel)) return false;
        bn_part_edges(graph, cell, scratch);
    }
    return true;
}
