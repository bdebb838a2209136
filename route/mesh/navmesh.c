/* Builds a navmesh: erodes the cells in parallel, connects the polygons, finds islands by
 * union-find, chooses the portal edges that need samples, and indexes the polygons. */
#include "route/mesh/navmesh.h"

#include "base/union_find.h"

/* u between the samples along a portal edge: where cost changes, and where only slope does. */
#define COST_SPACING 8.0
#define SLOPE_SPACING 16.0
enum { MOST_SAMPLES = 64 };

typedef struct Drawing {
    const BnAgentSpace *walker;
    BnErodedPolygons *lanes; /* for each cell */
} Drawing;

static void draw_cell(void *context, int cell, BnArena *arena, BnArena *scratch) {
    const Drawing *drawing = context;
    if (!drawing->walker->stands[cell].usable.count) return;
    BnErodedPolygons lanes = bn_erode_cell(drawing->walker, cell, arena, scratch);
    drawing->lanes[cell] =
        (BnErodedPolygons){BN_COPY(arena, lanes.at, lanes.count), lanes.count, lanes.count};
}

static void draw_lanes(BnNavmesh *mesh, BnParallel *parallel, BnArena *arena, BnArena *scratch) {
    int n_cells = mesh->walker->space->n_cells, count = 0;
    Drawing drawing = {mesh->walker, BN_NEW0(scratch, BnErodedPolygons, n_cells)};
    bn_parallel_for_items(parallel, draw_cell, &drawing, n_cells);
    for (int cell = 0; cell < n_cells; cell++) count += drawing.lanes[cell].count;
    BnAdjacency *quilt = &mesh->quilt;
    mesh->lanes.at = BN_NEW(arena, const BnErodedPolygon *, count);
    quilt->shapes.at = BN_NEW(arena, BnPolygon, count);
    quilt->cells.at = BN_NEW(arena, int, count);
    mesh->lanes.capacity = quilt->shapes.capacity = quilt->cells.capacity = count;
    for (int cell = 0; cell < n_cells; cell++) {
        for (int i = 0; i < drawing.lanes[cell].count; i++) {
            const BnErodedPolygon *own = &drawing.lanes[cell].at[i];
            mesh->lanes.at[mesh->lanes.count++] = own;
            BN_PUSH(arena, quilt->shapes, own->lane.shape);
            BN_PUSH(arena, quilt->cells, cell);
            mesh->least_cost = bn_min(mesh->least_cost, own->lane.cost);
        }
    }
}

static bool leads_back(const BnAdjacency *quilt, const BnPortalEdge *door) {
    for (int i = quilt->first_door[door->to]; i < quilt->first_door[door->to + 1]; i++)
        if (quilt->doors.at[i].to == door->from) return true;
    return false;
}

/* Union-find over the portal edges that lead both ways. The floor under a low prop can be left but
 * not entered, so it is an island of its own. */
static void find_islands(BnNavmesh *mesh, BnArena *arena) {
    int *islands = mesh->islands = BN_NEW(arena, int, mesh->lanes.count);
    for (int i = 0; i < mesh->lanes.count; i++) islands[i] = i;
    for (int i = 0; i < mesh->quilt.doors.count; i++) {
        const BnPortalEdge *door = &mesh->quilt.doors.at[i];
        if (door->to > door->from) continue; /* each pair is taken once */
        int a = bn_find_root(islands, door->from), b = bn_find_root(islands, door->to);
        if (a != b && leads_back(&mesh->quilt, door)) islands[a > b ? a : b] = a > b ? b : a;
    }
    for (int i = 0; i < mesh->lanes.count; i++) islands[i] = islands[islands[i]];
}

static void find_rims(BnNavmesh *mesh, int lane, BnRanges *left, BnArena *arena, BnArena *scratch) {
    const BnAdjacency *quilt = &mesh->quilt;
    BnPolygon shape = quilt->shapes.at[lane];
    for (int i = 0; i < shape.count; i++) {
        BnSegment edge = bn_polygon_edge(shape, i);
        double length = bn_segment_length(edge);
        if (length <= BN_TOL_SHARED) continue;
        bn_ranges_start(left, (BnRange){0, 1}, scratch);
        for (int k = quilt->first_door[lane]; k < quilt->first_door[lane + 1]; k++) {
            BnSegment door = quilt->doors.at[k].segment;
            bn_ranges_remove(
                left, bn_edge_overlap((BnPolygon){(BnVec2[]){door.a, door.b}, 2}, edge, true),
                scratch);
        }
        for (int k = 0; k < left->count; k++)
            if (bn_range_size(left->at[k]) * length > 2 * BN_TOL_SHARED)
                BN_PUSH(arena, mesh->rims,
                        (BnBoundaryEdge){bn_segment_part(edge, left->at[k]),
                                         bn_scale2(bn_segment_inward(edge), -1), lane,
                                         mesh->lanes.at[lane]->causes[i]});
    }
}

/* Whether a swimmer can come out from under a slab here, and go straight back over it. */
static bool doubles_back(const BnAdjacency *quilt, const BnPortalEdge *door) {
    BnSegment far = bn_portal_edge_far(door);
    BnVec2 along = bn_sub2(far.b, far.a);
    double length = bn_length2(along);
    for (int i = quilt->first_door[door->to]; i < quilt->first_door[door->to + 1]; i++) {
        const BnPortalEdge *other = &quilt->doors.at[i];
        BnVec2 a = bn_sub2(other->segment.a, far.a), b = bn_sub2(other->segment.b, far.a);
        double shared = bn_min(bn_dot2(a, along), length * length) - bn_max(bn_dot2(b, along), 0);
        double aside = bn_max(fabs(bn_cross2(along, a)), fabs(bn_cross2(along, b)));
        if ((other->to != door->from) & (shared > BN_TOL_CORNER * length) &
            (aside <= BN_TOL_EDGE * length))
            return true;
    }
    return false;
}

static bool changes_slope(const BnNavPolygon *from, const BnNavPolygon *to) {
    return !(bn_nav_polygon_is_gentle(from) && bn_nav_polygon_is_gentle(to)) &&
           !bn_within2(bn_nav_polygon_gradient(from), bn_nav_polygon_gradient(to), BN_TOL_LIMIT);
}

static void place_samples(BnNavmesh *mesh, BnArena *arena) {
    mesh->n_samples = BN_NEW0(arena, int, mesh->quilt.doors.count);
    for (int i = 0; i < mesh->quilt.doors.count; i++) {
        const BnPortalEdge *door = &mesh->quilt.doors.at[i];
        const BnNavPolygon *from = bn_navmesh_polygon(mesh, door->from),
                           *to = bn_navmesh_polygon(mesh, door->to);
        bool sharp = from->cost != to->cost || (door->pass && doubles_back(&mesh->quilt, door));
        if (!sharp && !changes_slope(from, to)) continue;
        double parts =
            ceil(bn_segment_length(door->segment) / (sharp ? COST_SPACING : SLOPE_SPACING));
        mesh->n_samples[i] = (int)bn_min(parts + 1, MOST_SAMPLES);
    }
}

static void index_lanes(BnNavmesh *mesh, BnArena *arena) {
    BnRect *rects = BN_NEW(arena, BnRect, mesh->lanes.count);
    for (int i = 0; i < mesh->lanes.count; i++)
        rects[i] = bn_polygon_rect(mesh->quilt.shapes.at[i]);
    mesh->index = bn_index_build(rects, mesh->lanes.count, arena);
}

void bn_navmesh_find_boundary(BnNavmesh *mesh, BnArena *arena, BnArena *scratch) {
    if (mesh->rim_index.n_levels) return;
    BnRanges left = {0};
    for (int lane = 0; lane < mesh->lanes.count; lane++)
        find_rims(mesh, lane, &left, arena, scratch);
    BnRect *rects = BN_NEW(arena, BnRect, mesh->rims.count);
    for (int i = 0; i < mesh->rims.count; i++) rects[i] = bn_segment_rect(mesh->rims.at[i].segment);
    mesh->rim_index = bn_index_build(rects, mesh->rims.count, arena);
}

BnNavmesh *bn_navmesh_new(const BnAgentSpace *walker, double link_cost, BnParallel *parallel,
                          BnArena *arena, BnArena *scratch) {
    BnNavmesh *mesh = BN_NEW(arena, BnNavmesh, 1);
    *mesh = (BnNavmesh){.walker = walker, .least_cost = 1, .link_cost = link_cost};
    draw_lanes(mesh, parallel, arena, scratch);
    bn_adjacency_build(&mesh->quilt, walker->stands, walker->space->n_cells, arena, scratch);
    find_islands(mesh, arena);
    place_samples(mesh, arena);
    index_lanes(mesh, arena);
    return mesh;
}

void bn_navmesh_add_link(BnNavmesh *mesh, BnLinkKind kind, BnLocation from, BnLocation to,
                         double crest, BnArena *arena) {
    double length = kind == BN_LINK_TELEPORT ? 0 : bn_length3(bn_sub3(to.at, from.at));
    BN_PUSH(arena, mesh->hops,
            (BnOffMeshLink){{kind, from.at, to.at, crest, 0},
                            from.lane,
                            to.lane,
                            length,
                            mesh->link_cost + length});
}

void bn_navmesh_sort_links(BnNavmesh *mesh, BnArena *arena) {
    const BnOffMeshLink *hops = mesh->hops.at;
    int *first = mesh->first_hop = BN_NEW0(arena, int, mesh->lanes.count + 1);
    mesh->hops.at = BN_NEW(arena, BnOffMeshLink, mesh->hops.count);
    mesh->hops.capacity = mesh->hops.count;
    for (int i = 0; i < mesh->hops.count; i++) first[hops[i].from]++;
    for (int i = 0; i < mesh->lanes.count; i++) first[i + 1] += first[i];
    for (int i = mesh->hops.count - 1; i >= 0; i--) mesh->hops.at[--first[hops[i].from]] = hops[i];
}
