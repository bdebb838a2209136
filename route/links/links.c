/* Finds jumps, drops and the links of entities, and sorts them into the blocks that they start in.
 */
#include "route/links/links.h"

#include "route/links/entity_links.h"
#include "route/links/jumps_and_drops.h"
#include "route/mesh/islands.h"

void bn_find_boundary(BnLinkFinder *finder) {
    if (finder->boundary_index.n_levels) return;
    for (int polygon = 0; polygon < finder->navmesh->counts.polygons; polygon++)
        bn_add_boundary_edges(finder->navmesh, polygon, &finder->boundary_edges, finder->arena);
    BnRect *rects = BN_NEW(finder->arena, BnRect, finder->boundary_edges.count);
    for (int i = 0; i < finder->boundary_edges.count; i++)
        rects[i] = bn_segment_rect(finder->boundary_edges.at[i].segment);
    finder->boundary_index = bn_index_build(rects, finder->boundary_edges.count, finder->arena);
}

void bn_add_link(BnLinkFinder *finder, BnLinkKind kind, BnLocation from, BnLocation to,
                 double crest) {
    BN_PUSH(finder->arena, finder->links,
            (BnOffMeshLink){
                {kind, from.at, to.at, crest, 0},
                bn_navmesh_ref(finder->navmesh, from.polygon),
                bn_navmesh_ref(finder->navmesh, to.polygon),
                .length = kind == BN_LINK_TELEPORT ? 0 : bn_length3(bn_sub3(to.at, from.at))});
}

void bn_link_navmesh(BnNavmesh *navmesh, const BnEntityLink *entity_links, int n_entity_links,
                     BnArena *arena, BnArena *scratch) {
    BnLinkFinder finder = {navmesh, .arena = arena};
    navmesh->islands = bn_find_islands(navmesh, arena, scratch);
    bn_find_jumps_and_drops(&finder, scratch);
    bn_add_entity_links(&finder, entity_links, n_entity_links, scratch);
    const BnOffMeshLink *found = finder.links.at;
    BnOffMeshLink *links = BN_NEW(arena, BnOffMeshLink, finder.links.count);
    int *first = BN_NEW0(scratch, int, navmesh->counts.polygons + 1);
    for (int i = 0; i < finder.links.count; i++) first[bn_navmesh_index(navmesh, found[i].from)]++;
    for (int i = 0; i < navmesh->counts.polygons; i++) first[i + 1] += first[i];
    for (int i = finder.links.count - 1; i >= 0; i--)
        links[--first[bn_navmesh_index(navmesh, found[i].from)]] = found[i];
    for (int i = 0; i < navmesh->agent->space->n_blocks; i++) {
        BnNavBlock *block = &navmesh->blocks[navmesh->agent->slots.of_block[i]];
        int *own = BN_COPY(arena, first + block->first.polygons, block->mesh->index.count + 1);
        block->links = links + own[0];
        for (int k = block->mesh->index.count; k >= 0; k--) own[k] -= own[0];
        block->first_link = own[block->mesh->index.count] ? own : NULL;
    }
}
