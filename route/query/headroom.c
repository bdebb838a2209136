/* Clips each walk of the route to the cells of its polygon's region. Headroom is linear within a
 * cell, so it is least where the walk enters or leaves one. */
#include "route/query/headroom.h"

static void measure_in(const BnCell *cell, const BnNavPolygon *polygon, BnSegment way,
                       BnRouteMinimum *lowest, double *first) {
    BnRange part = bn_within2(way.a, way.b, BN_TOL_SHARED)
                       ? (BnRange){0, bn_polygon_outside(cell->shape, way.a) < 0}
                       : bn_polygon_crossing(cell->shape, way, BN_TOL_SHARED);
    for (int end = 0; end < 2 && !bn_range_is_empty(part); end++) {
        double fraction = end ? part.high : part.low;
        BnVec2 at = bn_segment_at(way, fraction);
        double headroom = bn_field_at(bn_field_sub(cell->ceiling, cell->floor), at);
        if (headroom >= lowest->value + (fraction < *first ? BN_TOL_SHARED : -BN_TOL_SHARED))
            continue;
        *lowest = (BnRouteMinimum){headroom, bn_with_z(at, bn_field_at(polygon->height, at))};
        *first = fraction;
    }
}

BnRouteMinimum bn_find_lowest(const BnNavmesh *navmesh, const BnRoute *route) {
    const BnAgentSpace *agent = navmesh->agent;
    BnRouteMinimum lowest = {.value = INFINITY};
    for (const BnWalk *walk = route->walks; walk < route->walks + route->n_walks; walk++) {
        int slot = navmesh->slot_of_polygon[walk->polygon];
        const BnCell *cells = agent->space->blocks[agent->slots.blocks[slot]].block.cells;
        BnSlice span = bn_navmesh_region(navmesh, walk->polygon)->cells;
        BnRect rect = bn_rect_grown(bn_segment_rect(walk->way), BN_TOL_SHARED);
        double first = 0; /* of equal headrooms, the first on the route is kept */
        for (int i = span.first; i < span.first + span.count; i++) {
            const BnCell *cell = &cells[navmesh->blocks[slot].mesh->cells[i]];
            if (bn_rects_meet(rect, cell->rect) && !bn_cell_has_sky(cell))
                measure_in(cell, bn_navmesh_polygon(navmesh, walk->polygon), walk->way, &lowest,
                           &first);
        }
    }
    return lowest;
}
