/* A portal edge to a closed polygon becomes an open edge if the ground beyond it has gone. The
 * ledges that have such an edge are then searched as any other is. */
#include "route/switching/new_ledges.h"

#include "route/links/jumps_and_drops.h"
#include "route/links/limits.h"
#include "route/mesh/closed_doors.h"
#include "route/query/locate.h"

typedef struct NewEdge {
    BnOpenEdge edge;
    BnBlockRef ref; /* its index is set once its block has it */
} NewEdge;

typedef struct Search {
    BnLinkFinder *finder;
    const BnNavmesh *navmesh;
    BnIntMap polygons; /* its keys are those that have been looked at */
    BN_LIST(NewEdge) found;
    BnBlockResults edges;
    BnArena *scratch;
} Search;

static void try_portal(Search *search, int polygon, const BnPortalEdge *portal) {
    const BnNavmesh *navmesh = search->navmesh;
    const BnAgentSpace *agent = navmesh->agent;
    BnSegment segment = portal->segment;
    double length = bn_segment_length(segment);
    if (!bn_navmesh_at(navmesh, portal->to)->is_closed || length <= BN_PORTAL_TOLERANCE) return;
    BnVec2 outward = bn_scale2(bn_segment_inward(segment), -1),
           middle = bn_segment_at(segment, 0.5);
    double setback =
        bn_clamp(agent->profile.ledge_margin, 0, 1) * bn_body_extent(&agent->body, outward);
    BnVec2 beyond = bn_along2(middle, outward, setback + portal->gaps[0] + BN_JUST_ABOVE);
    BnCellLocation ground = bn_ground_under(
        agent, bn_with_z(beyond, bn_navmesh_location(navmesh, polygon, middle).at.z));
    BnBlockRef ref = bn_navmesh_ref(navmesh, polygon);
    if (ground.cell >= 0 && bn_ground_is_gone(navmesh, ground, search->scratch))
        BN_PUSH(search->scratch, search->found,
                (NewEdge){{segment, outward, length, (float)setback, ref.index}, ref});
}

static void find_edges_round(Search *search, const BnFixtureVolume *away) {
    const BnNavmesh *navmesh = search->navmesh;
    const BnAgentSpace *agent = navmesh->agent;
    BnRect rect = bn_rect_grown(bn_box_rect(away->bounds), agent->body.radius + agent->max_gap);
    BN_EACH_POLYGON (scan, navmesh, rect) {
        const BnNavPolygon *polygon = bn_navmesh_polygon(navmesh, scan.polygon);
        BnRange feet = bn_range_grown(bn_polygon_range(polygon->shape, polygon->height),
                                      agent->profile.step + BN_TOL_LIMIT);
        int count = search->polygons.count;
        if (polygon->water == BN_SWIM || feet.low > away->bounds.high.z ||
            feet.high < away->bounds.low.z ||
            bn_int_map_number(&search->polygons, (uint64_t)scan.polygon, search->scratch) < count)
            continue;
        BnPortalEdges portals = bn_navmesh_portals(navmesh, bn_navmesh_ref(navmesh, scan.polygon));
        for (; portals.at < portals.end; portals.at++) try_portal(search, scan.polygon, portals.at);
    }
}

/* Gives a block a copy of its open edges, with the new ones after the others of each polygon. */
static void add_to_block(Search *search, int slot) {
    const BnBlockEdges *plain = search->edges.at[slot];
    int n_polygons = search->navmesh->blocks[slot].mesh->index.count;
    int *first = BN_NEW0(search->scratch, int, n_polygons + 1);
    BnOpenEdges all = {0};
    for (int polygon = 0; polygon < n_polygons; first[++polygon] = all.count) {
        for (int i = plain->first[polygon]; i < plain->first[polygon + 1]; i++)
            BN_PUSH(search->scratch, all, plain->at[i]);
        for (NewEdge *own = search->found.at; own < search->found.at + search->found.count; own++) {
            if (own->ref.slot != slot || own->edge.polygon != polygon) continue;
            own->ref.index = all.count;
            BN_PUSH(search->scratch, all, own->edge);
        }
    }
    BnBlockEdges *edges = search->edges.at[slot] = BN_COPY(search->scratch, plain, 1);
    edges->at = all.at;
    edges->first = first;
    edges->count = all.count;
}

static uint64_t key_of(BnBlockRef edge) {
    return (uint64_t)edge.slot << 32 | (uint64_t)edge.index;
}

/* Searches the ledge that has an edge, unless going back along it comes to an edge that is `done`.
 */
static void search_ledge(Search *search, BnBlockRef edge, BnIntMap *done) {
    while (!bn_int_map_find(done, key_of(edge))) {
        bn_int_map_add(done, key_of(edge), 0, search->scratch);
        if (bn_starts_ledge(search->navmesh, &search->edges, edge)) {
            BnLedge ledge = bn_trace_ledge(search->navmesh, &search->edges, edge, search->scratch);
            bn_add_jumps_and_drops(search->finder, &search->edges, &ledge);
            return;
        }
        edge = bn_open_edge_beside(search->navmesh, &search->edges, edge, 0);
    }
}

/* Each of two ledges on one level finds only the jumps that start on it, and the old ledges are not
 * searched again. */
static void add_ways_back(BnLinkFinder *finder) {
    const BnNavmesh *navmesh = finder->navmesh;
    for (int i = 0, count = finder->links.count; i < count; i++) {
        BnOffMeshLink out = finder->links.at[i];
        if (out.link.kind == BN_LINK_JUMP &&
            fabs(out.link.to.z - out.link.from.z) <= BN_LEVEL_TOLERANCE)
            bn_add_link(
                finder, BN_LINK_JUMP, (BnLocation){bn_navmesh_index(navmesh, out.to), out.link.to},
                (BnLocation){bn_navmesh_index(navmesh, out.from), out.link.from}, out.link.crest);
    }
}

void bn_add_new_ledges(BnLinkFinder *finder, const BnBlockResults *edges) {
    const BnNavmesh *navmesh = finder->navmesh;
    Search search = {finder, navmesh, .edges = *edges, finder->scratch};
    const BnFixtureVolumes *closed = &navmesh->closed_volumes;
    for (int i = 0; i < closed->index.count; i++)
        if (closed->at[i].role == BN_ROLE_AWAY) find_edges_round(&search, &closed->at[i]);
    if (!search.found.count) return;
    search.edges.at = BN_COPY(search.scratch, edges->at, edges->count);
    for (int i = 0; i < search.found.count; i++) {
        int slot = search.found.at[i].ref.slot;
        if (search.edges.at[slot] == edges->at[slot]) add_to_block(&search, slot);
    }
    BnIntMap done = {0};
    for (int i = 0; i < search.found.count; i++)
        search_ledge(&search, search.found.at[i].ref, &done);
    add_ways_back(finder);
}
