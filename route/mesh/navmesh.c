/* Builds a navmesh: erodes the cells in parallel, connects the polygons, finds islands by
 * union-find, chooses the portal edges that need samples, and indexes the polygons. */
#include "route/mesh/navmesh.h"

#include "base/union_find.h"

/* u between the samples along a portal edge: where cost changes, and where only slope does. */
#define COST_SPACING 8.0
#define SLOPE_SPACING 16.0
enum { MAX_SAMPLES = 64 };

typedef struct Erosion {
    const BnAgentSpace *agent;
    BnErodedPolygons *polygons; /* for each cell */
} Erosion;

static void erode_cell(void *context, int cell, BnArena *arena, BnArena *scratch) {
    const Erosion *erosion = context;
    if (!erosion->agent->cells[cell].usable.count) return;
    BnErodedPolygons polygons = bn_erode_cell(erosion->agent, cell, arena, scratch);
    erosion->polygons[cell] = (BnErodedPolygons){BN_COPY(arena, polygons.at, polygons.count),
                                                 polygons.count, polygons.count};
}

static void erode_cells(BnNavmesh *navmesh, BnParallel *parallel, BnArena *arena,
                        BnArena *scratch) {
    int n_cells = navmesh->agent->space->n_cells, count = 0;
    Erosion erosion = {navmesh->agent, BN_NEW0(scratch, BnErodedPolygons, n_cells)};
    bn_parallel_for_items(parallel, erode_cell, &erosion, n_cells);
    for (int cell = 0; cell < n_cells; cell++) count += erosion.polygons[cell].count;
    BnAdjacency *adjacency = &navmesh->adjacency;
    navmesh->polygons.at = BN_NEW(arena, const BnErodedPolygon *, count);
    adjacency->shapes.at = BN_NEW(arena, BnPolygon, count);
    adjacency->cells.at = BN_NEW(arena, int, count);
    navmesh->polygons.capacity = adjacency->shapes.capacity = adjacency->cells.capacity = count;
    for (int cell = 0; cell < n_cells; cell++) {
        for (int i = 0; i < erosion.polygons[cell].count; i++) {
            const BnErodedPolygon *own = &erosion.polygons[cell].at[i];
            navmesh->polygons.at[navmesh->polygons.count++] = own;
            BN_PUSH(arena, adjacency->shapes, own->polygon.shape);
            BN_PUSH(arena, adjacency->cells, cell);
            navmesh->min_cost = bn_min(navmesh->min_cost, own->polygon.cost);
        }
    }
}

static bool leads_back(const BnAdjacency *adjacency, const BnPortalEdge *portal) {
    for (int i = adjacency->first_portal[portal->to]; i < adjacency->first_portal[portal->to + 1];
         i++)
        if (adjacency->portals.at[i].to == portal->from) return true;
    return false;
}

/* Union-find over the portal edges that lead both ways. The floor under a low prop can be left but
 * not entered, so it is an island of its own. */
static void find_islands(BnNavmesh *navmesh, BnArena *arena) {
    int *islands = navmesh->islands = BN_NEW(arena, int, navmesh->polygons.count);
    for (int i = 0; i < navmesh->polygons.count; i++) islands[i] = i;
    for (int i = 0; i < navmesh->adjacency.portals.count; i++) {
        const BnPortalEdge *portal = &navmesh->adjacency.portals.at[i];
        if (portal->to > portal->from) continue; /* each pair is taken once */
        int a = bn_find_root(islands, portal->from), b = bn_find_root(islands, portal->to);
        if (a != b && leads_back(&navmesh->adjacency, portal))
            islands[a > b ? a : b] = a > b ? b : a;
    }
    for (int i = 0; i < navmesh->polygons.count; i++) islands[i] = islands[islands[i]];
}

static void find_boundary_edges(BnNavmesh *navmesh, int polygon, BnRanges *remaining,
                                BnArena *arena, BnArena *scratch) {
    const BnAdjacency *adjacency = &navmesh->adjacency;
    BnPolygon shape = adjacency->shapes.at[polygon];
    for (int i = 0; i < shape.count; i++) {
        BnSegment edge = bn_polygon_edge(shape, i);
        double length = bn_segment_length(edge);
        if (length <= BN_TOL_SHARED) continue;
        bn_ranges_start(remaining, (BnRange){0, 1}, scratch);
        for (int k = adjacency->first_portal[polygon]; k < adjacency->first_portal[polygon + 1];
             k++) {
            BnSegment portal = adjacency->portals.at[k].segment;
            bn_ranges_remove(
                remaining,
                bn_edge_overlap((BnPolygon){(BnVec2[]){portal.a, portal.b}, 2}, edge, true),
                scratch);
        }
        for (int k = 0; k < remaining->count; k++)
            if (bn_range_size(remaining->at[k]) * length > 2 * BN_TOL_SHARED)
                BN_PUSH(arena, navmesh->boundary_edges,
                        (BnBoundaryEdge){bn_segment_part(edge, remaining->at[k]),
                                         bn_scale2(bn_segment_inward(edge), -1), polygon,
                                         navmesh->polygons.at[polygon]->causes[i]});
    }
}

/* Whether a swimmer can come out from under a slab here, and go straight back over it. */
static bool doubles_back(const BnAdjacency *adjacency, const BnPortalEdge *portal) {
    BnSegment far = bn_portal_edge_far(portal);
    BnVec2 along = bn_sub2(far.b, far.a);
    double length = bn_length2(along);
    for (int i = adjacency->first_portal[portal->to]; i < adjacency->first_portal[portal->to + 1];
         i++) {
        const BnPortalEdge *other = &adjacency->portals.at[i];
        BnVec2 a = bn_sub2(other->segment.a, far.a), b = bn_sub2(other->segment.b, far.a);
        double shared = bn_min(bn_dot2(a, along), length * length) - bn_max(bn_dot2(b, along), 0);
        double aside = bn_max(fabs(bn_cross2(along, a)), fabs(bn_cross2(along, b)));
        if ((other->to != portal->from) & (shared > BN_TOL_CORNER * length) &
            (aside <= BN_TOL_EDGE * length))
            return true;
    }
    return false;
}

static bool changes_slope(const BnNavPolygon *from, const BnNavPolygon *to) {
    return !(bn_nav_polygon_is_gentle(from) && bn_nav_polygon_is_gentle(to)) &&
           !bn_within2(bn_nav_polygon_gradient(from), bn_nav_polygon_gradient(to), BN_TOL_LIMIT);
}

static void place_samples(BnNavmesh *navmesh, BnArena *arena) {
    navmesh->n_samples = BN_NEW0(arena, int, navmesh->adjacency.portals.count);
    for (int i = 0; i < navmesh->adjacency.portals.count; i++) {
        const BnPortalEdge *portal = &navmesh->adjacency.portals.at[i];
        const BnNavPolygon *from = bn_navmesh_polygon(navmesh, portal->from),
                           *to = bn_navmesh_polygon(navmesh, portal->to);
        bool sharp = from->cost != to->cost ||
                     (portal->crossing && doubles_back(&navmesh->adjacency, portal));
        if (!sharp && !changes_slope(from, to)) continue;
        double parts =
            ceil(bn_segment_length(portal->segment) / (sharp ? COST_SPACING : SLOPE_SPACING));
        navmesh->n_samples[i] = (int)bn_min(parts + 1, MAX_SAMPLES);
    }
}

static void index_polygons(BnNavmesh *navmesh, BnArena *arena) {
    BnRect *rects = BN_NEW(arena, BnRect, navmesh->polygons.count);
    for (int i = 0; i < navmesh->polygons.count; i++)
        rects[i] = bn_polygon_rect(navmesh->adjacency.shapes.at[i]);
    navmesh->index = bn_index_build(rects, navmesh->polygons.count, arena);
}

void bn_navmesh_find_boundary(BnNavmesh *navmesh, BnArena *arena, BnArena *scratch) {
    if (navmesh->boundary_index.n_levels) return;
    BnRanges remaining = {0};
    for (int polygon = 0; polygon < navmesh->polygons.count; polygon++)
        find_boundary_edges(navmesh, polygon, &remaining, arena, scratch);
    BnRect *rects = BN_NEW(arena, BnRect, navmesh->boundary_edges.count);
    for (int i = 0; i < navmesh->boundary_edges.count; i++)
        rects[i] = bn_segment_rect(navmesh->boundary_edges.at[i].segment);
    navmesh->boundary_index = bn_index_build(rects, navmesh->boundary_edges.count, arena);
}

BnNavmesh *bn_navmesh_new(const BnAgentSpace *agent, double link_cost, BnParallel *parallel,
                          BnArena *arena, BnArena *scratch) {
    BnNavmesh *navmesh = BN_NEW(arena, BnNavmesh, 1);
    *navmesh = (BnNavmesh){.agent = agent, .min_cost = 1, .link_cost = link_cost};
    erode_cells(navmesh, parallel, arena, scratch);
    bn_adjacency_build(&navmesh->adjacency, agent->cells, agent->space->n_cells, arena, scratch);
    find_islands(navmesh, arena);
    place_samples(navmesh, arena);
    index_polygons(navmesh, arena);
    return navmesh;
}

void bn_navmesh_add_link(BnNavmesh *navmesh, BnLinkKind kind, BnLocation from, BnLocation to,
                         double crest, BnArena *arena) {
    double length = kind == BN_LINK_TELEPORT ? 0 : bn_length3(bn_sub3(to.at, from.at));
    BN_PUSH(arena, navmesh->links,
            (BnOffMeshLink){{kind, from.at, to.at, crest, 0},
                            from.polygon,
                            to.polygon,
                            length,
                            navmesh->link_cost + length});
}

void bn_navmesh_sort_links(BnNavmesh *navmesh, BnArena *arena) {
    const BnOffMeshLink *links = navmesh->links.at;
    int *first = navmesh->first_link = BN_NEW0(arena, int, navmesh->polygons.count + 1);
    navmesh->links.at = BN_NEW(arena, BnOffMeshLink, navmesh->links.count);
    navmesh->links.capacity = navmesh->links.count;
    for (int i = 0; i < navmesh->links.count; i++) first[links[i].from]++;
    for (int i = 0; i < navmesh->polygons.count; i++) first[i + 1] += first[i];
    for (int i = navmesh->links.count - 1; i >= 0; i--)
        navmesh->links.at[--first[links[i].from]] = links[i];
}
