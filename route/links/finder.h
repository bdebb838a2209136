/* What a search for links writes: the links, and where it looked. */
#pragma once

#include "route/mesh/navmesh.h"

typedef struct BnLinkFinder {
    const BnNavmesh *navmesh;
    BN_LIST(BnOffMeshLink) links;
    BnRect looked; /* the links stay the same for as long as nothing changes in here */
    BnArena *arena, *scratch;
    BN_LIST(BnBox) visited; /* for a push: these bound the feet on all of its ways */
    int64_t work;           /* the moves that it has tried, each weighted by its length */
} BnLinkFinder;

static inline void bn_finder_look(BnLinkFinder *finder, BnRect rect) {
    finder->looked = bn_rect_union(finder->looked, rect);
}

static inline void bn_finder_visit(BnLinkFinder *finder, BnVec3 from, BnVec3 to) {
    BN_PUSH(finder->arena, finder->visited, bn_box_with((BnBox){from, from}, to));
}

/* The result is valid until the next link is added. */
BnOffMeshLink *bn_add_link(BnLinkFinder *finder, BnLinkKind kind, BnLocation from, BnLocation to,
                           double crest);

/* Links as a counted result holds them. They may start in any block. */
typedef struct BnFoundLinks {
    const BnOffMeshLink *at;
    int count;
    BnRect starts; /* bounds the points that they start from */
} BnFoundLinks;

BnRect bn_link_starts(const BnOffMeshLink *links, int count);

/* Copies links, with all that they point to. */
BnFoundLinks bn_copy_links(const BnOffMeshLink *links, int count, BnArena *arena);

/* A stable counting sort of one block's links by the polygon that they start on. `first` must be
 * zeroed, and becomes as in BnNavBlock. */
void bn_sort_links(const BnOffMeshLink *const *links, int count, int n_polygons,
                   BnOffMeshLink *sorted, int *first);
