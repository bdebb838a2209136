/* Drops the walk links that connect nothing new. Slivers cause them, as round a pillar: two faces
 * touch where their outlines are taken, but are joined through a third just beside. A breadth-first
 * search over the shared edges near each link finds such a way. */
#include "export/mesh/mesh.h"

/* u. How far from a link that way may pass. */
#define MAX_DETOUR 8.0

typedef struct Search {
    const BnExportMesh *mesh;
    double min_border_edge;
    const BnInts *sides;
    int *visited_by; /* for each face, the last link to visit it, plus 1 */
    int *queue;
} Search;

static bool may_cross(const Search *search, const BnSharedEdge *edge, const BnExportLink *link) {
    const BnExportMesh *mesh = search->mesh;
    const int *a = mesh->faces.at[edge->faces[0]].tile, *b = mesh->faces.at[edge->faces[1]].tile;
    unsigned agents =
        bn_export_face_agents(mesh, edge->faces[0]) & bn_export_face_agents(mesh, edge->faces[1]);
    bool is_border = a[0] != b[0] || a[1] != b[1];
    BnVec2 middle = bn_mix2(link->ends[0], link->ends[1], 0.5);
    return (agents & link->agents) == link->agents &&
           (!is_border || bn_segment_length(edge->segment) >= search->min_border_edge) &&
           bn_within2(bn_segment_nearest(edge->segment, middle), middle, MAX_DETOUR);
}

static bool has_way_round(const Search *search, int index) {
    const BnExportLink *link = &search->mesh->links.at[index];
    search->queue[0] = link->faces[0];
    search->visited_by[link->faces[0]] = index + 1;
    for (int next = 0, count = 1; next < count; next++) {
        if (search->queue[next] == link->faces[1]) return true;
        BnInts sides = search->sides[search->queue[next]];
        for (int i = 0; i < sides.count; i++) {
            const BnSharedEdge *edge = &search->mesh->shared_edges.at[sides.at[i] / 2];
            int other = edge->faces[!(sides.at[i] % 2)];
            if (search->visited_by[other] == index + 1 || !may_cross(search, edge, link)) continue;
            search->visited_by[other] = index + 1;
            search->queue[count++] = other;
        }
    }
    return false;
}

void bn_export_mesh_drop_needless_links(BnExportMesh *mesh, double min_border_edge,
                                        BnArena *scratch) {
    BnArenaMark mark = bn_arena_mark(scratch);
    Search search = {mesh, min_border_edge, bn_export_mesh_sides(mesh, scratch),
                     BN_NEW0(scratch, int, mesh->faces.count),
                     BN_NEW(scratch, int, mesh->faces.count)};
    int kept = 0;
    for (int i = 0; i < mesh->links.count; i++)
        if (!mesh->links.at[i].is_walk || !has_way_round(&search, i))
            mesh->links.at[kept++] = mesh->links.at[i];
    mesh->links.count = kept;
    bn_arena_rewind(scratch, mark);
}
