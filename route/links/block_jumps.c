/* Keeps each ledge's links with the rectangle that their search looked at. */
#include "route/links/block_jumps.h"

#include "route/links/jumps_and_drops.h"

struct BnLedgeLinks {
    int polygon, edge; /* of its first edge: within the block, and among that polygon's */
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

static int later_index(const BnJumpInput *input, int slot, int polygon) {
    return input->later[slot] ? input->later[slot][polygon] : polygon;
}

/* Its links count as altered if they touch a block whose polygons or regions have new indices. */
static void take_over(Builder *builder, const BnOffMeshLink *earlier, BnLedgeLinks ledge,
                      int polygon) {
    const BnJumpInput *input = builder->input;
    BnLinkFinder *finder = &builder->finder;
    for (int i = 0; i < ledge.links.count; i++) {
        BnOffMeshLink link = earlier[ledge.links.first + i];
        if (input->later[link.from.slot] || input->later[link.to.slot])
            builder->altered = bn_rect_with(builder->altered, bn_xy(link.link.from));
        link.from.index = later_index(input, link.from.slot, link.from.index);
        link.to.index = later_index(input, link.to.slot, link.to.index);
        BN_PUSH(finder->arena, finder->links, link);
    }
    ledge.polygon = polygon;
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
    const BnBlockEdges *edges = builder->input->edges->at[edge.slot];
    int polygon = edges->at[edge.index].polygon;
    BnLedgeLinks own = {polygon,
                        edge.index - edges->first[polygon],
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
    jumps->work = builder->finder.work;
    jumps->links = bn_copy_links(builder->finder.links.at, n_links, &jumps->arena);
    for (int i = 0; i < n_ledges; i++)
        jumps->looked = bn_rect_union(jumps->looked, jumps->ledges[i].looked);
}

/* The index that an earlier ledge's first edge has now, or -1 if the ledge has to be searched
 * again. */
static int edge_of(const BnJumpInput *input, int slot, const BnLedgeLinks *ledge) {
    if (bn_index_meets(input->changes, ledge->looked)) return -1;
    const BnBlockEdges *edges = input->edges->at[slot];
    return edges->first[later_index(input, slot, ledge->polygon)] + ledge->edge;
}

BnRect bn_find_block_jumps(BnBlockJumps *jumps, const BnBlockJumps *earlier,
                           const BnJumpInput *input, int block, BnArena *held, BnArena *scratch) {
    const BnAgentSpace *agent = input->navmesh->agent;
    int slot = agent->slots.of_block[block];
    const BnBlockEdges *edges = input->edges->at[slot];
    Builder builder = {
        input, {input->navmesh, .arena = held, .scratch = scratch}, .altered = BN_RECT_EMPTY};
    const BnLedgeLinks **kept = BN_NEW0(held, const BnLedgeLinks *, edges->count);
    for (int i = 0; earlier && i < earlier->n_ledges; i++) {
        int edge = edge_of(input, slot, &earlier->ledges[i]);
        if (edge >= 0 && bn_starts_ledge(input->navmesh, input->edges, (BnBlockRef){slot, edge}))
            kept[edge] = &earlier->ledges[i];
        else
            note_altered(&builder, earlier->links.at, earlier->ledges[i].links);
    }
    for (int i = 0; i < edges->count; i++)
        if (earlier && kept[i])
            take_over(&builder, earlier->links.at, *kept[i], edges->at[i].polygon);
        else if (bn_starts_ledge(input->navmesh, input->edges, (BnBlockRef){slot, i}))
            search_ledge(&builder, (BnBlockRef){slot, i});
    BnRect square = agent->space->blocks[block].block.rect;
    jumps->looked = edges->count ? bn_rect_grown(square, bn_ledge_margin(agent)) : BN_RECT_EMPTY;
    pack(jumps, &builder);
    return builder.altered;
}
