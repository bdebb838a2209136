/* Finds portal edges as the overlaps of collinear edges: between the parts of one cell, and between
 * the parts on the two sides of each crossing. */
#include "route/diagnose/part_graph.h"

static void add_portal(BnPartGraph *adjacency, BnSegment segment, BnRange fractions,
                       BnPartEdge portal, BnArena *arena) {
    if (bn_range_is_empty(fractions)) return;
    portal.segment = bn_segment_part(segment, fractions);
    if (!bn_within2(portal.segment.a, portal.segment.b, BN_TOL_SHARED))
        BN_PUSH(arena, adjacency->portals, portal);
}

typedef struct Earlier {
    int portal, next;
} Earlier;

/* For each part, a linked list of the portal edges that lead to it from earlier parts of its cell.
 */
typedef struct Inner {
    int *latest; /* the heads; like `next`, an index plus 1, or 0 for none */
    BN_LIST(Earlier) earlier;
    BnArena *scratch;
} Inner;

/* Each pair of parts is tested once: a portal edge to an earlier part is that part's own, reversed.
 */
static void connect_within(BnPartGraph *adjacency, const BnRect *rects, int part, Inner *inner,
                           BnArena *arena) {
    int cell = adjacency->cells.at[part];
    for (int i = inner->latest[part]; i; i = inner->earlier.at[i - 1].next) {
        BnPartEdge portal = adjacency->portals.at[inner->earlier.at[i - 1].portal];
        BN_PUSH(arena, adjacency->portals,
                (BnPartEdge){{portal.segment.b, portal.segment.a}, part, portal.from, NULL});
    }
    int first = adjacency->portals.count;
    BnPolygon shape = adjacency->shapes.at[part];
    for (int to = part + 1; to < adjacency->first_of_cell[cell + 1]; to++) {
        if (!bn_rects_meet(rects[part], rects[to])) continue;
        for (int i = 0; i < shape.count; i++) {
            BnSegment edge = bn_polygon_edge(shape, i);
            if (bn_rects_meet(bn_segment_rect(edge), rects[to]))
                add_portal(adjacency, edge, bn_edge_overlap(adjacency->shapes.at[to], edge, false),
                           (BnPartEdge){.from = part, .to = to}, arena);
        }
    }
    for (int i = first; i < adjacency->portals.count; i++) {
        int *latest = &inner->latest[adjacency->portals.at[i].to];
        BN_PUSH(inner->scratch, inner->earlier, (Earlier){i, *latest});
        *latest = inner->earlier.count;
    }
}

static void connect_across(BnPartGraph *adjacency, const BnRect *rects, int part,
                           const BnCrossing *crossing, int cell, BnArena *arena) {
    if (!bn_rects_meet(rects[part], bn_segment_rect(crossing->near))) return;
    BnRange own = bn_edge_overlap(adjacency->shapes.at[part], crossing->near, true);
    if (bn_range_is_empty(own)) return;
    BnRect far = bn_segment_rect(bn_segment_part(crossing->far, own));
    for (int to = adjacency->first_of_cell[cell]; to < adjacency->first_of_cell[cell + 1]; to++)
        if (bn_rects_meet(rects[to], far))
            add_portal(adjacency, crossing->near,
                       bn_range_common(
                           own, bn_edge_overlap(adjacency->shapes.at[to], crossing->far, false)),
                       (BnPartEdge){.from = part, .to = to, .crossing = crossing}, arena);
}

void bn_part_graph_build(BnPartGraph *adjacency, const BnAgentCells *agent_cells, BnArena *arena,
                         BnArena *scratch) {
    int count = adjacency->shapes.count, n_cells = agent_cells->space->n_cells;
    BnRect *rects = BN_NEW(scratch, BnRect, count);
    Inner inner = {BN_NEW0(scratch, int, count), .scratch = scratch};
    BN_RESERVE(scratch, inner.earlier, 16);
    adjacency->first_of_cell = BN_NEW0(arena, int, n_cells + 1);
    for (int i = 0; i < count; i++) {
        rects[i] = bn_rect_grown(bn_polygon_rect(adjacency->shapes.at[i]), 2 * BN_TOL_SHARED);
        adjacency->first_of_cell[adjacency->cells.at[i] + 1]++;
    }
    for (int i = 0; i < n_cells; i++)
        adjacency->first_of_cell[i + 1] += adjacency->first_of_cell[i];
    adjacency->first_portal = BN_NEW0(arena, int, count + 1);
    /* A list that grows wastes its old storage in the arena, so reserve the usual four for each
     * part. */
    adjacency->portals.capacity = 4 * count;
    adjacency->portals.at = BN_NEW(arena, BnPartEdge, adjacency->portals.capacity);
    for (int part = 0; part < count; part++) {
        if (part == adjacency->first_of_cell[adjacency->cells.at[part]]) inner.earlier.count = 0;
        connect_within(adjacency, rects, part, &inner, arena);
        const BnCrossings *crossings =
            &bn_agent_cell(agent_cells, adjacency->cells.at[part])->crossings;
        for (int i = 0; i < crossings->count; i++)
            connect_across(adjacency, rects, part, &crossings->at[i],
                           bn_crossing_to(agent_cells, &crossings->at[i]), arena);
        adjacency->first_portal[part + 1] = adjacency->portals.count;
    }
}

int bn_part_graph_nearest_part(const BnPartGraph *adjacency, int cell, BnVec2 point,
                               BnVec2 *nearest) {
    int best = -1;
    for (int i = adjacency->first_of_cell[cell]; i < adjacency->first_of_cell[cell + 1]; i++) {
        BnVec2 at = bn_polygon_nearest(adjacency->shapes.at[i], point);
        if (best >= 0 && bn_distance2(at, point) >= bn_distance2(*nearest, point)) continue;
        best = i;
        *nearest = at;
    }
    return best;
}
