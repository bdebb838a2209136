/* Subtracts a polygon's portal edges from each of its edges. */
#include "route/mesh/boundary.h"

#include "geom/ranges.h"
#include "route/polygons/overlap.h"

void bn_add_boundary_edges(const BnNavmesh *navmesh, int polygon, BnBoundaryEdges *edges,
                           BnArena *arena) {
    BnBlockRef ref = bn_navmesh_ref(navmesh, polygon);
    BnPolygon shape = bn_navmesh_at(navmesh, ref)->shape;
    BnPortalEdges portals = bn_navmesh_portals(navmesh, ref);
    BnRanges remaining = {(BnRange[8]){{0}}, 0, 8};
    for (int i = 0; i < shape.count; i++) {
        BnSegment edge = bn_polygon_edge(shape, i);
        double length = bn_segment_length(edge);
        if (length <= BN_PORTAL_TOLERANCE) continue;
        bn_ranges_start(&remaining, (BnRange){0, 1}, arena);
        for (const BnPortalEdge *portal = portals.at; portal < portals.end; portal++) {
            BnPolygon both = {(BnVec2[]){portal->segment.a, portal->segment.b}, 2};
            bn_ranges_remove(&remaining,
                             bn_edge_overlap_within(both, edge, true, BN_PORTAL_TOLERANCE), arena);
        }
        for (int k = 0; k < remaining.count; k++)
            if (bn_range_size(remaining.at[k]) * length > BN_PORTAL_TOLERANCE)
                BN_PUSH(arena, *edges,
                        (BnBoundaryEdge){bn_segment_part(edge, remaining.at[k]),
                                         bn_scale2(bn_segment_inward(edge), -1), polygon,
                                         navmesh->blocks[ref.slot].mesh->causes[ref.index][i]});
    }
}
