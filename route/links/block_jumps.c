/* Keeps each ledge's links with the rectangle that their search looked at. */
#include "route/links/block_jumps.h"

#include "route/links/jumps_and_drops.h"

struct BnLedgeLinks {
    int first_edge; /* within the block */
    BnSlice links;
    BnRect looked;
};

typedef struct Builder {
    const BnJumpInput *input;
    BnLinkFinder finder;
    BN_LIST(BnLedgeLinks) ledges;
    BnRect altered;
} Builder;

static void note_altered(Builder *builder, const BnOffMeshLink *links, BnSlice own) {
    if (own.count)
        builder->altered =
            bn_rect_union(builder->altered, bn_link_starts(links + own.first, own.count));
}

static void take_over(Builder *builder, const BnBlockJumps *earlier, BnLedgeLinks ledge) {
    BnLinkFinder *finder = &builder->finder;
    for (int i = 0; i < ledge.links.count; i++)
        BN_PUSH(finder->arena, finder->links, earlier->links.at[ledge.links.first + i]);
    ledge.links.first = finder->links.count - ledge.links.count;
    BN_PUSH(finder->arena, builder->ledges, ledge);
}

static void search_ledge(Builder *builder, BnBlockRef edge) {
    BnLinkFinder *finder = &builder->finder;
    const BnAgentSpace *agent = finder->navmesh->agent;
    BnArenaMark mark = bn_arena_mark(finder->scratch);
    BnLedge ledge = bn_trace_ledge(finder->navmesh, builder->input->edges, edge, finder->scratch);
    int first = finder->links.count;
    finder->looked = BN_RECT_EMPTY;
    bn_add_jumps_and_drops(finder, builder->input->edges, &ledge);
    bn_arena_rewind(finder->scratch, mark);
    BnLedgeLinks own = {edge.index,
                        {first, finder->links.count - first},
                        bn_rect_grown(finder->looked, agent->max_gap + 1)};
    BN_PUSH(finder->arena, builder->ledges, own);
    note_altered(builder, finder->links.at, own.links);
}

static void pack(BnBlockJumps *jumps, const Builder *builder) {
    int n_links = builder->finder.links.count, n_ledges = builder->ledges.count;
    if (n_ledges)
        bn_block_result_reserve(&jumps->arena, (size_t)n_links * sizeof(BnOffMeshLink) +
                                                   (size_t)n_ledges * sizeof(BnLedgeLinks));
    jumps->ledges = n_ledges ? BN_COPY(&jumps->arena, builder->ledges.at, n_ledges) : NULL;
    jumps->n_ledges = n_ledges;
    jumps->links = bn_copy_links(builder->finder.links.at, n_links, &jumps->arena);
    for (int i = 0; i < n_ledges; i++)
        jumps->looked = bn_rect_union(jumps->looked, jumps->ledges[i].looked);
}

/* Every ledge looked at its own block, so none is taken over if the edges' indices have changed. */
BnRect bn_find_block_jumps(BnBlockJumps *jumps, const BnBlockJumps *earlier,
                           const BnJumpInput *input, int block, BnArena *held, BnArena *scratch) {
    const BnAgentSpace *agent = input->navmesh->agent;
    int slot = agent->slots.of_block[block], n_earlier = earlier ? earlier->n_ledges : 0, next = 0;
    const BnBlockEdges *edges = input->edges->at[slot];
    Builder builder = {
        input, {input->navmesh, .arena = held, .scratch = scratch}, .altered = BN_RECT_EMPTY};
    for (int i = 0; i < edges->count; i++) {
        if (!bn_starts_ledge(input->navmesh, input->edges, (BnBlockRef){slot, i})) continue;
        for (; next < n_earlier && earlier->ledges[next].first_edge < i; next++)
            note_altered(&builder, earlier->links.at, earlier->ledges[next].links);
        if (next < n_earlier && earlier->ledges[next].first_edge == i &&
            !bn_index_meets(input->changes, earlier->ledges[next].looked))
            take_over(&builder, earlier, earlier->ledges[next++]);
        else
            search_ledge(&builder, (BnBlockRef){slot, i});
    }
    for (; next < n_earlier; next++)
        note_altered(&builder, earlier->links.at, earlier->ledges[next].links);
    jumps->looked =
        edges->count ? bn_rect_grown(agent->space->blocks[block].block.rect, bn_ledge_margin(agent))
                     : BN_RECT_EMPTY;
    pack(jumps, &builder);
    return builder.altered;
}
