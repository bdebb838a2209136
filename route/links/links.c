/* Runs the parallel stages, each only for what a change is near: the blocks' open edges, their
 * ledges' links, the entities' links, and sorting all links into the blocks that they start in. */
#include "route/links/links.h"

#include <glib.h>

#include "base/int_map.h"
#include "route/links/block_jumps.h"
#include "route/links/entity_results.h"
#include "route/links/limits.h"
#include "route/links/polygon_changes.h"

typedef struct SortedLinks {
    BnArena arena;
    BnLinkSummary summary;
    const int *first; /* as in BnNavBlock */
} SortedLinks;

typedef struct Update {
    BnLinkResults *results;
    const BnLinkResults *earlier; /* NULL if there is nothing to share */
    BnNavmesh *navmesh;
    const BnBlockSlots *slots;
    int n_blocks;
    bool *is_changed; /* for each block */
    BnIndex changes;  /* those blocks, and the ones that went */
    BnRects altered;
    BnRect *altered_by_block;
    BnJumpInput jump_input;
    const BnFoundLinks **sources;
    BnIndex source_index;
    BnParallel *parallel;
    BnArena *arena, *scratch;
} Update;

static BnRect square_of(const Update *update, int block) {
    return update->slots->space->blocks[block].block.rect;
}

/* Which polygons the portal edges lead to is left out, since that changes with any neighbour. */
static BnHash hash_block(const Update *update, int block) {
    int slot = update->slots->of_block[block];
    const BnBlockMesh *mesh = update->navmesh->meshes.at[slot];
    const BnBlockPortals *portals = update->navmesh->portals.at[slot];
    BnArenaMark mark = bn_arena_mark(update->scratch);
    BnSegment *segments = BN_NEW(update->scratch, BnSegment, portals->count + 1);
    for (int i = 0; i < portals->count; i++) segments[i] = portals->at[i].segment;
    BnRect square = square_of(update, block);
    segments[portals->count] = (BnSegment){square.low, square.high};
    const BnHash parts[] = {mesh->content, mesh->volumes,
                            bn_hash(segments, (size_t)(portals->count + 1) * sizeof *segments)};
    bn_arena_rewind(update->scratch, mark);
    return bn_hash(parts, sizeof parts);
}

static bool is_shared(const Update *update, int slot) {
    const BnNavmesh *own = update->navmesh, *earlier = update->earlier->navmesh;
    return own->meshes.at[slot] == earlier->meshes.at[slot] &&
           own->portals.at[slot] == earlier->portals.at[slot];
}

static void find_changes(Update *update) {
    const BnIndex *known = &update->navmesh->changes;
    BnHash *hashes = BN_NEW0(update->arena, BnHash, update->slots->count);
    BnRects rects = bn_index_rects(known, update->scratch);
    update->is_changed = bn_blocks_near(update->slots->space, known, -BN_TOL_ON, update->scratch);
    for (int block = 0; block < update->n_blocks; block++) {
        int slot = update->slots->of_block[block];
        const BnHash *before = update->earlier && slot < update->earlier->navmesh->meshes.count
                                   ? &update->earlier->hashes[slot]
                                   : NULL;
        hashes[slot] = before && is_shared(update, slot) ? *before : hash_block(update, block);
        if (before && bn_hashes_equal(*before, hashes[slot])) continue;
        update->is_changed[block] = true;
        BN_PUSH(update->scratch, rects, square_of(update, block));
    }
    update->results->hashes = hashes;
    update->changes = bn_index_build(rects.at, rects.count, update->scratch);
}

static void find_edges(void *context, int block, BnArena *held G_GNUC_UNUSED, BnArena *scratch) {
    const Update *update = context;
    bn_find_block_edges(update->results->edges.at[update->slots->of_block[block]], update->navmesh,
                        block, scratch);
}

static const BnBlockJumps *earlier_jumps(const Update *update, int slot) {
    const BnLinkResults *earlier = update->earlier;
    return earlier && slot < earlier->jumps.count ? earlier->jumps.at[slot] : NULL;
}

static void find_jumps(void *context, int block, BnArena *held, BnArena *scratch) {
    const Update *update = context;
    int slot = update->slots->of_block[block];

    update->altered_by_block[block] =
        bn_find_block_jumps(update->results->jumps.at[slot], earlier_jumps(update, slot),
                            &update->jump_input, block, held, scratch);
}

static void run_stage(Update *update, BnBlockResults *results, const BnBlockResults *earlier,
                      size_t size, BnBlockJob *job, const bool *pending) {
    bn_block_results_start(results, update->slots, earlier, pending, size, update->arena);
    bn_for_pending_blocks(update->parallel, job, update, pending, update->n_blocks,
                          update->scratch);
}

/* A ledge depends on less than whole blocks: on cells, polygons and doors. */
static BnJumpInput find_small_changes(const Update *update) {
    const BnBlockSlots *slots = update->slots;
    const int **later = BN_NEW0(update->scratch, const int *, slots->count);
    BnRects rects = bn_index_rects(&slots->changed_cells, update->scratch);
    for (int block = 0; update->earlier && block < update->n_blocks; block++) {
        int slot = slots->of_block[block];
        if (!update->is_changed[block] || slots->cells[slot].is_new) continue;
        const BnNavmesh *earlier = update->earlier->navmesh;
        if (!bn_hashes_equal(update->navmesh->blocks[slot].mesh->volumes,
                             earlier->blocks[slot].mesh->volumes))
            BN_PUSH(update->scratch, rects, square_of(update, block));
        later[slot] = bn_match_polygons(&(BnEdgedMesh){update->navmesh, &update->results->edges},
                                        &(BnEdgedMesh){earlier, &update->earlier->edges}, slot,
                                        &rects, update->scratch);
    }
    BnIndex changes = bn_index_build(rects.at, rects.count, update->scratch);
    return (BnJumpInput){update->navmesh, &update->results->edges,
                         BN_COPY(update->scratch, &changes, 1), later};
}

static void find_all_jumps(Update *update) {
    const BnLinkResults *earlier = update->earlier;
    run_stage(update, &update->results->edges, earlier ? &earlier->edges : NULL,
              sizeof(BnBlockEdges), find_edges, update->is_changed);
    bool *pending = BN_NEW(update->scratch, bool, update->n_blocks);
    for (int i = 0; i < update->n_blocks; i++)
        pending[i] = update->is_changed[i] ||
                     bn_index_meets(&update->changes,
                                    earlier_jumps(update, update->slots->of_block[i])->looked);
    update->jump_input = find_small_changes(update);
    update->altered_by_block = BN_NEW(update->scratch, BnRect, update->n_blocks);
    run_stage(update, &update->results->jumps, earlier ? &earlier->jumps : NULL,
              sizeof(BnBlockJumps), find_jumps, pending);
    for (int i = 0; i < update->n_blocks; i++) {
        if (!pending[i]) continue;
        BN_PUSH(update->scratch, update->altered, update->altered_by_block[i]);
        update->results->work +=
            ((const BnBlockJumps *)update->results->jumps.at[update->slots->of_block[i]])->work;
    }
    for (int slot = 0; slot < update->slots->count; slot++)
        if (update->slots->blocks[slot] < 0 && earlier_jumps(update, slot))
            BN_PUSH(update->scratch, update->altered, earlier_jumps(update, slot)->links.starts);
}

/* Those of the blocks in the order of the space, and then those of the entities. */
static void list_sources(Update *update) {
    const BnLinkResults *results = update->results;
    int n_blocks = results->jumps.count ? update->n_blocks : 0;
    int count = n_blocks + results->entities.count;
    update->sources = BN_NEW(update->scratch, const BnFoundLinks *, count);
    for (int i = 0; i < n_blocks; i++)
        update->sources[i] =
            &((BnBlockJumps *)results->jumps.at[update->slots->of_block[i]])->links;
    for (int i = n_blocks; i < count; i++)
        update->sources[i] = &((BnEntityResult *)results->entities.at[i - n_blocks])->links;
    BnRect *rects = BN_NEW(update->scratch, BnRect, count);
    for (int i = 0; i < count; i++) rects[i] = update->sources[i]->starts;
    update->source_index = bn_index_build(rects, count, update->scratch);
}

/* Copies the links into `arena`. */
static BnLinkSummary summarize(const BnNavmesh *navmesh, const BnOffMeshLink *links, int count,
                               BnArena *arena, BnArena *scratch) {
    BnRegionLink *regions = BN_NEW(arena, BnRegionLink, count);
    BnLinkSummary summary = {bn_copy_links(links, count, arena).at, .regions = regions};
    BnIntMap known = {0};
    bn_int_map_reserve(&known, count, scratch);
    for (const BnOffMeshLink *own = links; own < links + count; own++) {
        BnRegionLink pair = {bn_navmesh_at(navmesh, own->from)->region,
                             {own->to.slot, bn_navmesh_at(navmesh, own->to)->region}};
        uint64_t to =
            (uint64_t)navmesh->blocks[pair.to.slot].first.regions + (uint64_t)pair.to.index;
        if (bn_int_map_number(&known, to << 32 | (uint64_t)pair.from, scratch) == summary.n_regions)
            regions[summary.n_regions++] = pair;
        summary.has_teleports |= own->link.kind == BN_LINK_TELEPORT;
    }
    return summary;
}

static void sort_links(void *context, int block, BnArena *held G_GNUC_UNUSED, BnArena *scratch) {
    const Update *update = context;
    int slot = update->slots->of_block[block];
    BN_LIST(const BnOffMeshLink *) own = {0};
    BN_INDEX_EACH (i, &update->source_index, bn_rect_grown(square_of(update, block), 1))
        for (int k = 0; k < update->sources[i]->count; k++)
            if (update->sources[i]->at[k].from.slot == slot)
                BN_PUSH(scratch, own, &update->sources[i]->at[k]);
    if (!own.count) return;
    SortedLinks *sorted = update->results->sorted.at[slot];
    int n_polygons = update->navmesh->blocks[slot].mesh->index.count;
    bn_block_result_reserve(&sorted->arena,
                            (size_t)own.count * (sizeof(BnOffMeshLink) + sizeof(BnRegionLink)) +
                                (size_t)n_polygons * sizeof(int));
    int *first = BN_NEW0(&sorted->arena, int, n_polygons + 1);
    BnOffMeshLink *links = BN_NEW(scratch, BnOffMeshLink, own.count);
    bn_sort_links(own.at, own.count, n_polygons, links, first);
    sorted->summary = summarize(update->navmesh, links, own.count, &sorted->arena, scratch);
    sorted->first = first;
}

static void sort_all_links(Update *update) {
    list_sources(update);
    BnIndex altered = bn_index_build(update->altered.at, update->altered.count, update->scratch);
    bool *pending = bn_blocks_near(update->slots->space, &altered, 1, update->scratch);
    for (int i = 0; i < update->n_blocks; i++) pending[i] |= update->is_changed[i];
    run_stage(update, &update->results->sorted, update->earlier ? &update->earlier->sorted : NULL,
              sizeof(SortedLinks), sort_links, pending);
    for (int i = 0; i < update->n_blocks; i++) {
        int slot = update->slots->of_block[i];
        const SortedLinks *sorted = update->results->sorted.at[slot];
        update->navmesh->blocks[slot].links = sorted->summary.links;
        update->navmesh->blocks[slot].link_summary = sorted->first ? &sorted->summary : NULL;
        update->navmesh->blocks[slot].first_link = sorted->first;
    }
}

static bool uses_entities(const BnLinkInput *input) {
    for (int i = 0; i < input->n_entity_links; i++)
        if (bn_entity_link_takes(&input->entity_links[i], &input->navmesh->agent->profile))
            return true;
    return false;
}

void bn_link_navmesh(BnLinkResults *results, const BnLinkInput *input, BnParallel *parallel,
                     BnArena *arena, BnArena *scratch) {
    const BnAgentSpace *agent = input->navmesh->agent;
    bool leaves_ground = bn_profile_leaves_ground(&agent->profile);
    if (!leaves_ground && !uses_entities(input)) return;
    const BnLinkResults *earlier = input->earlier && input->earlier->hashes ? input->earlier : NULL;
    Update update = {results,
                     earlier,
                     input->navmesh,
                     &agent->slots,
                     agent->space->n_blocks,
                     .parallel = parallel,
                     arena,
                     scratch};
    results->navmesh = input->navmesh;
    find_changes(&update);
    if (leaves_ground) find_all_jumps(&update);
    BnEntityInput entities = {input->navmesh, input->entity_links, input->n_entity_links,
                              &update.changes};
    bn_find_entity_results(&results->entities, earlier ? &earlier->entities : NULL, &entities,
                           &update.altered, parallel, arena, scratch);
    sort_all_links(&update);
}

void bn_link_results_clear(BnLinkResults *results) {
    bn_block_results_clear(&results->edges);
    bn_block_results_clear(&results->jumps);
    bn_block_results_clear(&results->entities);
    bn_block_results_clear(&results->sorted);
}
