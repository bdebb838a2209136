/* Finds where the floor ends or steps round a plan's pieces. One side may run along a wall, a stair
 * and more floor, so it is sampled all along its length, just beyond the piece. Each patch that
 * lies there is found once for the whole side, in an index that keeps storeys apart. */
#include "base/morton.h"
#include "base/sort.h"
#include "export/plan/canvas_private.h"
#include "geom/index.h"

/* Pixels. */
static const double sample_spacing = 2;

/* u. How far beyond an edge the ground is sampled. Patches count as grown by half as much, which
 * closes hairline cracks. */
static const double sample_distance = BN_TOL_SEAM;

/* u. The index holds each layer of this height apart, shifted along X by more than any map spans.
 */
static const double layer_height = 64, layer_shift = 0x1p22;

typedef enum Edge { EDGE_END, EDGE_RISER, EDGE_NONE } Edge;

/* The edges of one clip variant's patches. They depend on no agent, and serve any plan that is
 * drawn no larger than `scale`. */
typedef struct BnOutlines {
    const BnGround *ground;
    double scale;
    BnIndex index;           /* of the patches within a step of their heights */
    const BnPatch **indexed; /* for each of its items */
    BnPlanEdges **of_patch;  /* each NULL until it is needed */
    struct BnOutlines *next; /* in the cache */
} BnOutlines;

static int layer_of(double height) {
    return (int)floor(height / layer_height);
}

static BnRect in_layer(BnRect rect, int layer) {
    rect.low.x += layer * layer_shift;
    rect.high.x += layer * layer_shift;
    return rect;
}

static double step_of(const BnOutlines *outlines) {
    return bn_ground_summary(outlines->ground)->rules.stair_rise + BN_TOL_LIMIT;
}

/* ---- The index ---- */

typedef struct Entry {
    const BnPatch *patch;
    int layer;
} Entry;

/* By layer and then in Morton order, so that neighbours in the index are neighbours in space. */
static double sort_key(Entry entry, BnRect bounds) {
    BnVec2 span = bn_sub2(bounds.high, bounds.low);
    BnVec2 at = bn_scale2(bn_sub2(bn_polygon_centre(entry.patch->shape), bounds.low),
                          0xffff / bn_max(bn_max(span.x, span.y), 1));
    return entry.layer * 0x1p32 +
           bn_morton_code((uint32_t)bn_clamp(at.x, 0, 0xffff), (uint32_t)bn_clamp(at.y, 0, 0xffff));
}

static void index_patches(BnOutlines *outlines, BnArena *arena, BnArena *scratch) {
    const BnGroundSummary *summary = bn_ground_summary(outlines->ground);
    BN_LIST(Entry) entries = {0};
    for (size_t i = 0; i < summary->n_patches; i++) {
        const BnPatch *patch = bn_ground_patch(outlines->ground, i);
        BnRange heights = bn_polygon_range(patch->shape, patch->floor);
        /* Ground as steep as a floor can be rises by about as much as it runs. */
        double margin = step_of(outlines) + 4 * sample_distance;
        int last = layer_of(heights.high + margin);
        for (int layer = layer_of(heights.low - margin); layer <= last; layer++)
            BN_PUSH(scratch, entries, (Entry){patch, layer});
    }
    double *keys = BN_NEW(scratch, double, entries.count);
    for (int i = 0; i < entries.count; i++)
        keys[i] = sort_key(entries.at[i], bn_box_rect(summary->bounds));
    const int *order = bn_sort_indices(keys, entries.count, scratch);
    BnRect *rects = BN_NEW(arena, BnRect, entries.count);
    outlines->indexed = BN_NEW(arena, const BnPatch *, entries.count);
    for (int i = 0; i < entries.count; i++) {
        Entry entry = entries.at[order[i]];
        outlines->indexed[i] = entry.patch;
        rects[i] = in_layer(bn_polygon_rect(entry.patch->shape), entry.layer);
    }
    outlines->index = bn_index_build(rects, entries.count, arena);
}

/* ---- Sides ---- */

typedef struct Side {
    BnSegment beyond;
    BnField floor;
    int n_samples, n_level; /* all, and those known to be no edge */
    uint8_t *edges;         /* an Edge for each sample */
} Side;

/* The highest ground that is at most a step up decides what kind of edge a sample is. */
static void sample_patch(Side *side, const BnPatch *patch, double step) {
    BnRange part = bn_polygon_crossing(patch->shape, side->beyond, sample_distance / 2);
    if (bn_range_is_empty(part)) return;
    BnField below = bn_field_sub(side->floor, patch->floor);
    for (int i = (int)ceil(part.low * side->n_samples - 0.5);
         i + 0.5 <= part.high * side->n_samples; i++) {
        double drop = bn_field_at(below, bn_segment_at(side->beyond, (i + 0.5) / side->n_samples));
        Edge edge = drop >= BN_CANVAS_MIN_RISER ? EDGE_RISER : EDGE_NONE;
        if (fabs(drop) > step || edge <= side->edges[i]) continue;
        side->edges[i] = (uint8_t)edge;
        side->n_level += edge == EDGE_NONE;
    }
}

static void sample_side(const BnOutlines *outlines, Side *side, BnSegment own) {
    BnRange heights = bn_polygon_range((BnPolygon){(BnVec2[]){own.a, own.b}, 2}, side->floor);
    BnRect rect = bn_rect_grown(bn_segment_rect(side->beyond), sample_distance / 2);
    double step = step_of(outlines);
    memset(side->edges, EDGE_END, (size_t)side->n_samples);
    for (int layer = layer_of(heights.low); layer <= layer_of(heights.high); layer++)
        BN_INDEX_EACH (i, &outlines->index, in_layer(rect, layer)) {
            sample_patch(side, outlines->indexed[i], step);
            if (side->n_level == side->n_samples) return;
        }
}

static void add_side(const BnOutlines *outlines, BnSegment own, BnField floor, BnPlanEdges *found,
                     BnArena *scratch) {
    double length = bn_segment_length(own);
    if (length < BN_TOL_LIMIT) return;
    BnVec2 outwards = bn_scale2(bn_segment_inward(own), -sample_distance);
    int count = (int)ceil(length * outlines->scale / sample_spacing);
    uint8_t *edges = BN_NEW(scratch, uint8_t, count);
    Side side = {
        {bn_add2(own.a, outwards), bn_add2(own.b, outwards)}, floor, count, .edges = edges};
    sample_side(outlines, &side, own);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && edges[end] == edges[first]) end++;
        if (edges[first] == EDGE_NONE) continue;
        BnRange part = {(double)first / count, (double)end / count};
        BN_PUSH(scratch, *found,
                (BnPlanEdge){bn_segment_part(own, part), edges[first] == EDGE_RISER});
    }
}

/* ---- Pieces ---- */

static BnPlanEdges *edges_round(const BnOutlines *outlines, BnPolygon shape, BnField floor,
                                BnArena *arena, BnArena *scratch) {
    BnArenaMark mark = bn_arena_mark(scratch);
    BnPlanEdges edges = {0};
    for (int i = 0; i < shape.count; i++)
        add_side(outlines, bn_polygon_edge(shape, i), floor, &edges, scratch);
    edges = (BnPlanEdges){BN_COPY(arena, edges.at, edges.count), edges.count, edges.count};
    bn_arena_rewind(scratch, mark);
    return BN_COPY(arena, &edges, 1);
}

static BnOutlines *outlines_for(const BnPlanCanvas *canvas, BnArena *arena, BnArena *scratch) {
    BnPlanCache *cache = canvas->options->cache;
    BnOutlines *first = cache ? cache->outlines : NULL;
    for (BnOutlines *known = first; known; known = known->next)
        if (known->ground == canvas->ground && known->scale >= canvas->scale) return known;
    BnOutlines *outlines = BN_NEW(arena, BnOutlines, 1);
    *outlines = (BnOutlines){canvas->ground, canvas->scale, .next = first};
    outlines->of_patch =
        BN_NEW0(arena, BnPlanEdges *, bn_ground_summary(canvas->ground)->n_patches);
    index_patches(outlines, arena, scratch);
    if (cache) cache->outlines = outlines;
    return outlines;
}

void bn_canvas_find_edges(BnPlanCanvas *canvas, BnArena *arena, BnArena *scratch) {
    BnOutlines *outlines = outlines_for(canvas, arena, scratch);
    for (unsigned i = 0; i < canvas->pieces->len; i++) {
        BnPlanPiece *piece = &g_array_index(canvas->pieces, BnPlanPiece, i);
        BnPlanEdges *own = NULL;
        BnPlanEdges **edges =
            piece->whole_patch < 0 ? &own : &outlines->of_patch[piece->whole_patch];
        if (!*edges)
            *edges =
                edges_round(outlines, bn_piece_shape(canvas, piece), piece->floor, arena, scratch);
        piece->edges = **edges;
    }
}
