/* Finds the barriers round each end by a breadth-first search over the crossings. */
#include "route/links/gap.h"

#include "base/int_map.h"

typedef BN_LIST(BnSegment) Segments;

static bool is_near(BnSegment segment, BnVec2 point, double radius) {
    return bn_within2(bn_segment_nearest(segment, point), point, radius);
}

static BnSegment part_near(BnSegment segment, BnVec2 point, double radius) {
    double middle = bn_segment_fraction(segment, point), half = radius / bn_segment_length(segment);
    return bn_segment_part(segment, (BnRange){bn_max(middle - half, 0), bn_min(middle + half, 1)});
}

static Segments edges_round(const BnNavmesh *navmesh, BnLocation location, double radius,
                            BnArena *scratch) {
    const BnAgentCells *agent_cells = &navmesh->agent->cells;
    BnVec2 at = bn_xy(location.at);
    Segments edges = {0};
    BnIntMap cells = {0};
    bn_int_map_number(&cells, (uint64_t)bn_navmesh_cell_location(navmesh, location).cell, scratch);
    for (int next = 0; next < cells.count; next++) {
        const BnAgentCell *cell = bn_agent_cell(agent_cells, (int)cells.entries[next].key);
        for (int i = 0; i < cell->barriers.count; i++)
            if (cell->barriers.at[i].open && is_near(cell->barriers.at[i].segment, at, radius))
                BN_PUSH(scratch, edges, part_near(cell->barriers.at[i].segment, at, radius));
        for (int i = 0; i < cell->crossings.count; i++)
            if (is_near(cell->crossings.at[i].near, at, radius))
                bn_int_map_number(
                    &cells, (uint64_t)bn_crossing_to(agent_cells, &cell->crossings.at[i]), scratch);
    }
    return edges;
}

double bn_measure_gap(const BnNavmesh *navmesh, const BnLocation ends[2], const double setbacks[2],
                      BnArena *scratch) {
    Segments edges[2];
    for (int i = 0; i < 2; i++)
        edges[i] =
            edges_round(navmesh, ends[i], BN_CORNER_REACH * setbacks[i] + BN_TOL_CORNER, scratch);
    double least = INFINITY;
    for (int i = 0; i < edges[0].count; i++)
        for (int k = 0; k < edges[1].count; k++)
            if (bn_rects_meet(bn_rect_grown(bn_segment_rect(edges[0].at[i]), least),
                              bn_segment_rect(edges[1].at[k])))
                least = bn_min(least,
                               bn_segment_length(bn_segments_gap(edges[0].at[i], edges[1].at[k])));
    return least;
}
