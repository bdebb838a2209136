/* Adds and copies links. */
#include "route/links/finder.h"

BnOffMeshLink *bn_add_link(BnLinkFinder *finder, BnLinkKind kind, BnLocation from, BnLocation to,
                           double crest) {
    BN_PUSH(finder->arena, finder->links,
            (BnOffMeshLink){
                {kind, from.at, to.at, crest, .fixture = 0},
                bn_navmesh_ref(finder->navmesh, from.polygon),
                bn_navmesh_ref(finder->navmesh, to.polygon),
                .length = kind == BN_LINK_TELEPORT ? 0 : bn_length3(bn_sub3(to.at, from.at))});
    return &finder->links.at[finder->links.count - 1];
}

BnRect bn_link_starts(const BnOffMeshLink *links, int count) {
    BnRect starts = BN_RECT_EMPTY;
    for (int i = 0; i < count; i++) starts = bn_rect_with(starts, bn_xy(links[i].link.from));
    return starts;
}

BnFoundLinks bn_copy_links(const BnOffMeshLink *links, int count, BnArena *arena) {
    BnOffMeshLink *copy = count ? BN_COPY(arena, links, count) : NULL;
    for (int i = 0; i < count; i++)
        if (copy[i].range) copy[i].range = BN_COPY(arena, copy[i].range, 1);
    return (BnFoundLinks){copy, count, bn_link_starts(copy, count)};
}

void bn_sort_links(const BnOffMeshLink *const *links, int count, int n_polygons,
                   BnOffMeshLink *sorted, int *first) {
    for (int i = 0; i < count; i++) first[links[i]->from.index]++;
    for (int i = 0; i < n_polygons; i++) first[i + 1] += first[i];
    for (int i = count - 1; i >= 0; i--) sorted[--first[links[i]->from.index]] = *links[i];
}
