/* Copies the agents' off-mesh links into the export mesh, adds walk links, and merges duplicates by
 * sorting. */
#include "export/mesh/mesh.h"

/* u. How far into each face a walk link ends. It often lies where a ramp meets the floor under it,
 * and Detour tells the two apart only where their heights differ. */
#define WALK_DEPTH 4.0

void bn_export_mesh_add_links(BnExportMesh *mesh, const BnAgentSet *agent_set,
                              const BnFacesByPolygon *faces_by_polygon, BnArena *arena) {
    for (int agent = 0; agent < agent_set->count; agent++) {
        const BnNavmesh *navmesh = agent_set->navmeshes[agent];
        for (int i = 0; i < navmesh->counts.links; i++) {
            const BnOffMeshLink *off_mesh = bn_navmesh_link(navmesh, i);
            BnVec2 start = bn_xy(off_mesh->link.from), end = bn_xy(off_mesh->link.to);
            int from = bn_export_mesh_nearest_face(
                mesh, faces_by_polygon->of[agent][bn_navmesh_index(navmesh, off_mesh->from)],
                start);
            int to = bn_export_mesh_nearest_face(
                mesh, faces_by_polygon->of[agent][bn_navmesh_index(navmesh, off_mesh->to)], end);
            if (from >= 0 && to >= 0)
                BN_PUSH(arena, mesh->links,
                        (BnExportLink){
                            {from, to}, {start, end}, 1U << agent, .kind = off_mesh->link.kind});
        }
    }
}

void bn_export_mesh_add_walk(BnExportMesh *mesh, const BnSharedEdge *across, unsigned agents,
                             bool two_way, BnArena *arena) {
    if (!agents) return;
    BnExportLink link = {.agents = agents, .is_walk = true, .two_way = two_way};
    for (int end = 0; end < 2; end++) {
        link.faces[end] = across->faces[end];
        BnSegment side = bn_shared_edge_side(across, end);
        BnVec2 inward = bn_segment_length(side) > 0 ? bn_segment_inward(side) : (BnVec2){0, 0};
        link.ends[end] =
            bn_polygon_nearest(mesh->faces.at[link.faces[end]].shape,
                               bn_along2(bn_segment_at(side, 0.5), inward, WALK_DEPTH));
    }
    BN_PUSH(arena, mesh->links, link);
}

enum { N_KEYS = 10, N_KEYS_OF_A_WALK = 6 };

/* Compares the first `count` sort keys. Walk links are duplicates whatever their ends, since one
 * between two faces is enough. */
static int compare_keys(const BnExportLink *a, const BnExportLink *b, int count) {
    double keys[2][N_KEYS];
    for (int i = 0; i < 2; i++) {
        const BnExportLink *link = i ? b : a;
        const double own[N_KEYS] = {link->faces[0],  link->faces[1],
                                    link->is_walk,   link->two_way,
                                    link->kind,      link->is_walk ? link->agents : 0,
                                    link->ends[0].x, link->ends[0].y,
                                    link->ends[1].x, link->ends[1].y};
        memcpy(keys[i], own, sizeof own);
    }
    for (int i = 0; i < count; i++)
        if (keys[0][i] != keys[1][i]) return BN_COMPARE(keys[0][i], keys[1][i]);
    return 0;
}

static int compare_links(const void *a, const void *b) {
    return compare_keys(a, b, N_KEYS);
}

void bn_export_mesh_dedupe_links(BnExportMesh *mesh) {
    BN_SORT(mesh->links, compare_links);
    BnExportLink *links = mesh->links.at;
    int kept = 0;
    for (int i = 0; i < mesh->links.count; i++) {
        BnExportLink link = links[i];
        if (link.is_walk && link.faces[0] == link.faces[1]) continue;
        if (kept &&
            !compare_keys(&links[kept - 1], &link, link.is_walk ? N_KEYS_OF_A_WALK : N_KEYS))
            links[kept - 1].agents |= link.agents;
        else
            links[kept++] = link;
    }
    mesh->links.count = kept;
}
