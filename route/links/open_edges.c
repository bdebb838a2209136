/* Subtracts a polygon's portal edges from each edge that was eroded from an open barrier. The next
 * edge along the boundary is found by going round their vertex from polygon to polygon. */
#include "route/links/open_edges.h"

#include "base/work.h"
#include "geom/ranges.h"
#include "route/links/limits.h"
#include "route/polygons/overlap.h"

/* u. The ends of edges that follow each other are mostly within the first of these, which is less
 * than the width of ground that the body exactly fits on. Noise may part them by the second. */
#define USUAL_JOINT (1.5 * BN_PORTAL_TOLERANCE)
#define MAX_JOINT (2 * BN_TOL_CORNER)

enum { MAX_FAN = 16 };

static void remove_portals(BnRanges *ranges, BnSegment edge, BnPortalEdges portals,
                           BnArena *arena) {
    BnRect near = bn_rect_grown(bn_segment_rect(edge), BN_PORTAL_TOLERANCE);
    for (const BnPortalEdge *portal = portals.at; portal < portals.end; portal++) {
        if (!bn_rects_meet(near, bn_segment_rect(portal->segment))) continue;
        BnPolygon both = {(BnVec2[]){portal->segment.a, portal->segment.b}, 2};
        bn_ranges_remove(ranges, bn_edge_overlap_within(both, edge, true, BN_PORTAL_TOLERANCE),
                         arena);
    }
}

void bn_add_open_edges(const BnNavmesh *navmesh, BnBlockRef polygon, BnOpenEdges *edges,
                       BnArena *arena) {
    BnPolygon shape = bn_navmesh_at(navmesh, polygon)->shape;
    const BnBoundaryCause *causes = navmesh->blocks[polygon.slot].mesh->causes[polygon.index];
    for (int i = 0; i < shape.count; i++) {
        BnSegment edge = bn_polygon_edge(shape, i);
        if (!causes[i].open || bn_within2(edge.a, edge.b, BN_PORTAL_TOLERANCE)) continue;
        BnRanges left = {(BnRange[8]){{0, 1}}, 1, 8};
        remove_portals(&left, edge, bn_navmesh_portals(navmesh, polygon), arena);
        double length = bn_segment_length(edge);
        BnVec2 outward = bn_scale2(bn_left2(bn_sub2(edge.a, edge.b)), 1 / length);
        for (int k = 0; k < left.count; k++)
            if (bn_range_size(left.at[k]) * length > BN_PORTAL_TOLERANCE)
                BN_PUSH(arena, *edges,
                        (BnOpenEdge){bn_segment_part(edge, left.at[k]), outward,
                                     bn_range_size(left.at[k]) * length, causes[i].setback,
                                     polygon.index});
    }
}

/* The body goes across at the height of its start and then straight down, so it can only land on
 * ground whose ceiling is over its head. That keeps the storeys of a tower apart. Returns the
 * bounds of all the region's. */
static BnBox find_landings(BnBox *landings, const BnAgentSpace *agent, int block,
                           const BnBlockMesh *mesh, const BnRegion *region) {
    double ceiling = -INFINITY;
    BnBox all = BN_BOX_EMPTY;
    for (int i = region->cells.first; i < region->cells.first + region->cells.count; i++)
        ceiling = bn_max(ceiling, agent->cells.of_block[block][mesh->cells[i]].ceilings.high);
    for (int i = region->polygons.first; i < region->polygons.first + region->polygons.count; i++) {
        const BnNavPolygon *polygon = &mesh->polygons[i];
        BnRange feet = bn_polygon_range(polygon->shape, polygon->height);
        double level = polygon->water == BN_SWIM
                           ? bn_polygon_range(polygon->shape, region->water).high
                           : feet.high;
        double highest =
            bn_min(level + bn_greatest_rise(&agent->profile), ceiling - agent->min_height);
        BnRect rect = mesh->index.levels[0][i];
        landings[i] = (BnBox){bn_with_z(rect.low, feet.low - 2 * BN_LEVEL_TOLERANCE),
                              bn_with_z(rect.high, highest + 2 * BN_TOL_LIMIT)};
        all = bn_box_with(bn_box_with(all, landings[i].low), landings[i].high);
    }
    return all;
}

/* An edge that is set back has the body over cells of other regions too. */
static float ceiling_over(const BnAgentSpace *agent, int block, const BnBlockMesh *mesh,
                          const BnOpenEdge *edge) {
    if (edge->setback > BN_TOL_CORNER) return -INFINITY;
    BnSlice cells = mesh->regions[mesh->polygons[edge->polygon].region].cells;
    BnRect near = bn_rect_grown(bn_segment_rect(edge->segment), BN_TOL_CORNER);
    double ceiling = BN_VOID_HEIGHT;
    for (const int *cell = mesh->cells + cells.first;
         cell < mesh->cells + cells.first + cells.count; cell++)
        if (bn_rects_meet(near, agent->space->blocks[block].block.cells[*cell].rect))
            ceiling = bn_min(ceiling, agent->cells.of_block[block][*cell].ceilings.low);
    return (float)ceiling;
}

static void find_sheltered(BnBlockEdges *edges, const BnAgentSpace *agent, int block,
                           const BnBlockMesh *mesh, BnArena *scratch) {
    float *ceilings = BN_NEW(&edges->arena, float, edges->count);
    int *polygons = BN_NEW(scratch, int, edges->n_polygons), count = 0;
    BnBox *boxes = BN_NEW(scratch, BnBox, edges->n_polygons);
    for (int i = 0; i < edges->n_polygons; i++) {
        boxes[count] = BN_BOX_EMPTY;
        for (int k = edges->first[i]; k < edges->first[i + 1]; k++) {
            ceilings[k] = ceiling_over(agent, block, mesh, &edges->at[k]);
            const BnVec2 ends[] = {edges->at[k].segment.a, edges->at[k].segment.b};
            for (int end = 0; end < 2 && ceilings[k] < BN_VOID_HEIGHT; end++)
                boxes[count] = bn_box_with(
                    boxes[count],
                    bn_with_z(ends[end], bn_field_at(mesh->polygons[i].height, ends[end])));
        }
        if (!bn_box_is_empty(boxes[count])) polygons[count++] = i;
    }
    edges->ceilings = ceilings;
    if (!count) return;
    edges->sheltered = BN_COPY(&edges->arena, polygons, count);
    edges->sheltered_index = bn_box_index_build(
        boxes, count, sizeof *boxes, agent->space->blocks[block].block.rect, &edges->arena);
}

void bn_find_block_edges(BnBlockEdges *edges, const BnNavmesh *navmesh, int block,
                         BnArena *scratch) {
    const BnAgentSpace *agent = navmesh->agent;
    int slot = agent->slots.of_block[block];
    const BnBlockMesh *mesh = navmesh->blocks[slot].mesh;
    int n_polygons = mesh->index.count;
    if (!n_polygons) return;
    BnOpenEdges found = {0};
    int *first = BN_NEW0(scratch, int, n_polygons + 1);
    for (int i = 0; i < n_polygons; first[++i] = found.count)
        bn_add_open_edges(navmesh, (BnBlockRef){slot, i}, &found, scratch);
    bn_block_result_reserve(&edges->arena, (size_t)n_polygons * (sizeof(BnBox) + sizeof(int)) +
                                               (size_t)found.count * sizeof(BnOpenEdge));
    BnBox *landings = BN_NEW(&edges->arena, BnBox, n_polygons);
    BnBox *regions = BN_NEW(scratch, BnBox, mesh->n_regions);
    for (int i = 0; i < mesh->n_regions; i++)
        regions[i] = find_landings(landings, agent, block, mesh, &mesh->regions[i]);
    edges->at = BN_COPY(&edges->arena, found.at, found.count);
    edges->first = BN_COPY(&edges->arena, first, n_polygons + 1);
    edges->count = found.count;
    edges->n_polygons = n_polygons;
    edges->landings = landings;
    edges->index = bn_box_index_build(regions, mesh->n_regions, sizeof *regions,
                                      agent->space->blocks[block].block.rect, &edges->arena);
    if (agent->profile.jump_distance > 0) find_sheltered(edges, agent, block, mesh, scratch);
}

static BnVec2 end_of(BnSegment segment, int end) {
    return end ? segment.b : segment.a;
}

/* How far the next edge's start, or the last one's end, is from a vertex. Squared. */
static double joint_size(BnSegment other, int end, BnVec2 vertex) {
    BnVec2 apart = bn_sub2(end_of(other, !end), vertex);
    return bn_dot2(apart, apart);
}

static BnBlockRef next_round_vertex(const BnNavmesh *navmesh, BnBlockRef polygon, BnBlockRef before,
                                    BnVec2 vertex, int end) {
    BnBlockRef next = {-1, -1};
    double least = MAX_JOINT * MAX_JOINT;
    BnPortalEdges portals = bn_navmesh_portals(navmesh, polygon);
    for (const BnPortalEdge *portal = portals.at; portal < portals.end; portal++) {
        double size = joint_size(portal->segment, end, vertex);
        if (size >= least || bn_refs_equal(portal->to, before)) continue;
        least = size;
        next = portal->to;
    }
    return next;
}

BnBlockRef bn_open_edge_beside(const BnNavmesh *navmesh, const BnBlockResults *edges,
                               BnBlockRef edge, int end) {
    bn_spend_ticks(15);
    const BnOpenEdge *own = bn_open_edge(edges, edge);
    BnVec2 vertex = end_of(own->segment, end);
    BnBlockRef polygon = {edge.slot, own->polygon}, before = {-1, -1}, best = {-1, -1};
    double least = MAX_JOINT * MAX_JOINT;
    for (int turn = 0; turn < MAX_FAN && polygon.slot >= 0; turn++) {
        const BnBlockEdges *block = edges->at[polygon.slot];
        for (int i = block->first[polygon.index]; i < block->first[polygon.index + 1]; i++) {
            double size = joint_size(block->at[i].segment, end, vertex);
            if (size >= least || &block->at[i] == own) continue;
            least = size;
            best = (BnBlockRef){polygon.slot, i};
        }
        if (least <= USUAL_JOINT * USUAL_JOINT) break;
        BnBlockRef next = next_round_vertex(navmesh, polygon, before, vertex, end);
        before = polygon;
        polygon = next;
    }
    return best;
}
