/* Makes the agent's cells in two parallel steps over the blocks. An update classifies only the
 * cells that a change is near. It copies the others if their block holds a change or leads to cells
 * that have new indices, and otherwise shares the block. */
#include "route/agent/agent_space.h"

#include <glib.h>

#include "geom/identical.h"
#include "route/agent/agent_cell.h"

typedef struct Block {
    BnArena arena;
    BnAgentCell *cells;
    BnRects changes; /* bound what was altered, when it was made */
} Block;

typedef struct Build {
    BnAgentSpace *agent;
    const BnAgentSpace *earlier;
    bool **is_altered; /* a flag is first set if the cell may be, and cleared if it is not */
} Build;

static Block *result_of(const BnAgentSpace *agent, int block) {
    return agent->results.at[agent->slots.of_block[block]];
}

static const BnAgentCell *earlier_cells(const Build *build, int slot) {
    return ((const Block *)build->earlier->results.at[slot])->cells;
}

/* False if it must be found anew: it has changed, or has points that the earlier block owns. */
static bool copy_usable_part(const Build *build, int block, int index) {
    const BnAgentSpace *agent = build->agent;
    int slot = agent->slots.of_block[block];
    int before = bn_earlier_index(&agent->slots.cells[slot], index);
    if (before < 0) return false;
    const BnAgentCell *old = &earlier_cells(build, slot)[before];
    if (!old->usable.count) return true;
    const BnBlock *old_block =
        &build->earlier->space->blocks[build->earlier->slots.blocks[slot]].block;
    if (old->usable.points != old_block->cells[before].shape.points) return false;
    agent->cells.of_block[block][index] =
        (BnAgentCell){agent->space->blocks[block].block.cells[index].shape, old->floors,
                      .ceilings = old->ceilings};
    return true;
}

static bool has_own_points(const BnAgentCell *cell, const BnCell *whole) {
    return cell->usable.count && cell->usable.points != whole->shape.points;
}

/* Few cells have any. In the arena of the cells they would start a block twice as large as that. */
static void pack_points(Block *result, const BnBlock *block) {
    size_t count = 0;
    for (int i = 0; i < block->n_cells; i++)
        if (has_own_points(&result->cells[i], &block->cells[i]))
            count += (size_t)result->cells[i].usable.count;
    if (!count) return;
    BnArena points = {0};
    bn_block_result_reserve(&points, count * sizeof(BnVec2));
    for (int i = 0; i < block->n_cells; i++) {
        BnPolygon *usable = &result->cells[i].usable;
        if (has_own_points(&result->cells[i], &block->cells[i]))
            usable->points = BN_COPY(&points, usable->points, usable->count);
    }
    bn_arena_adopt(&result->arena, &points);
}

static void find_usable_parts(void *context, int block, BnArena *held, BnArena *scratch) {
    const Build *build = context;
    const BnSpaceBlock *own = &build->agent->space->blocks[block];
    Block *result = result_of(build->agent, block);
    result->cells = BN_NEW0(&result->arena, BnAgentCell, own->block.n_cells);
    build->agent->cells.of_block[block] = result->cells;
    for (int i = 0; i < own->block.n_cells; i++)
        if (!copy_usable_part(build, block, i))
            bn_find_usable_part(build->agent, own->first_cell + i, held, scratch);
    pack_points(result, &own->block);
}

/* A cell's crossings and then its barriers, as one list. */
static int n_edges(const BnAgentCell *cell) {
    return cell->crossings.count + cell->barriers.count;
}

static bool crossing_is_kept(const BnBlockSlots *slots, const BnCrossing *own,
                             const BnCrossing *old) {
    return BN_SAME(own, old, near) && BN_SAME(own, old, far) && own->minor == old->minor &&
           bn_refs_equal(own->to, bn_later_cell(slots, old->to));
}

static bool edge_is_kept(const BnBlockSlots *slots, const BnAgentCell *own, int index,
                         const BnAgentCell *old, int before) {
    int barrier = index - own->crossings.count, old_barrier = before - old->crossings.count;
    if ((barrier < 0) != (old_barrier < 0)) return false;
    if (barrier < 0)
        return crossing_is_kept(slots, &own->crossings.at[index], &old->crossings.at[before]);
    const BnBarrier *a = &own->barriers.at[barrier], *b = &old->barriers.at[old_barrier];
    return BN_SAME(a, b, segment) && a->margin == b->margin && a->open == b->open &&
           a->ledge == b->ledge;
}

static void add_edge_rects(const BnAgentCell *cell, int first, int end, BnRects *rects,
                           BnArena *arena) {
    for (int i = first; i < end; i++) {
        int barrier = i - cell->crossings.count;
        BN_PUSH(arena, *rects,
                bn_segment_rect(barrier < 0 ? cell->crossings.at[i].near
                                            : cell->barriers.at[barrier].segment));
    }
}

/* Adds the bounds of the crossings and barriers that two versions of a cell do not have in common,
 * and in the same order. False if there are none. */
static bool add_differences(const BnBlockSlots *slots, const BnAgentCell *own,
                            const BnAgentCell *old, BnRects *rects, BnArena *arena) {
    int n_before = rects->count, next = 0;
    for (int i = 0; i < n_edges(own); i++) {
        int match = next;
        while (match < n_edges(old) && !edge_is_kept(slots, own, i, old, match)) match++;
        if (match == n_edges(old)) {
            add_edge_rects(own, i, i + 1, rects, arena);
            continue;
        }
        add_edge_rects(old, next, match, rects, arena);
        next = match + 1;
    }
    add_edge_rects(old, next, n_edges(old), rects, arena);
    return rects->count > n_before;
}

/* Leaves a cell pointing into `held`, or into the earlier block if it is unaltered. */
static void find_edges(const Build *build, int block, int index, BnArena *held, BnArena *scratch) {
    const BnAgentSpace *agent = build->agent;
    const BnSpaceBlock *own = &agent->space->blocks[block];
    Block *result = result_of(agent, block);
    BnAgentCell *cell = &result->cells[index];
    int slot = agent->slots.of_block[block];
    int before = bn_earlier_index(&agent->slots.cells[slot], index);
    if (bn_unaltered_cell(agent, (BnBlockRef){slot, index}) < 0)
        bn_classify_edges(agent, own->first_cell + index, held, scratch);
    if (before < 0) return;
    const BnAgentCell *old = &earlier_cells(build, slot)[before];
    bool *is_altered = build->is_altered[slot];
    if (is_altered && is_altered[index] &&
        add_differences(&agent->slots, cell, old, &result->changes, held)) {
        /* What a door does to a swimmer depends on every crossing of the cells near it. */
        if (own->block.cells[index].liquid && agent->profile.swim)
            BN_PUSH(held, result->changes, own->block.cells[index].rect);
        return;
    }
    if (is_altered) is_altered[index] = false;
    cell->crossings = old->crossings;
    cell->barriers = old->barriers;
}

static void pack_edges(const BnAgentSpace *agent, int block, size_t size) {
    Block *result = result_of(agent, block);
    BnArena edges = {0};
    bn_block_result_reserve(&edges, size + (size_t)result->changes.count * sizeof(BnRect));
    result->changes.at = BN_COPY(&edges, result->changes.at, result->changes.count);
    for (BnBlockRef ref = {agent->slots.of_block[block], 0};
         ref.index < agent->space->blocks[block].block.n_cells; ref.index++) {
        BnAgentCell *cell = &result->cells[ref.index];
        if (!n_edges(cell)) continue;
        cell->crossings.at = BN_COPY(&edges, cell->crossings.at, cell->crossings.count);
        cell->barriers.at = BN_COPY(&edges, cell->barriers.at, cell->barriers.count);
        if (bn_unaltered_cell(agent, ref) < 0) continue;
        for (int i = 0; i < cell->crossings.count; i++)
            cell->crossings.at[i].to = bn_later_cell(&agent->slots, cell->crossings.at[i].to);
    }
    bn_arena_adopt(&result->arena, &edges);
}

static void find_edges_in_block(void *context, int block, BnArena *held, BnArena *scratch) {
    const Build *build = context;
    const Block *result = result_of(build->agent, block);
    size_t size = 0;
    for (int i = 0; i < build->agent->space->blocks[block].block.n_cells; i++) {
        const BnAgentCell *cell = &result->cells[i];
        if (!cell->usable.count) continue;
        BnArenaMark mark = bn_arena_mark(scratch);
        find_edges(build, block, i, held, scratch);
        bn_arena_rewind(scratch, mark);
        size += (size_t)cell->crossings.count * sizeof(BnCrossing) +
                (size_t)cell->barriers.count * sizeof(BnBarrier);
    }
    if (size || result->changes.count) pack_edges(build->agent, block, size);
}

/* Flags the usable cells of a block that are within reach of a changed one. False if there is none.
 */
static bool flag_cells_near(Build *build, int block, BnArena *arena) {
    const BnAgentSpace *agent = build->agent;
    const BnBlock *own = &agent->space->blocks[block].block;
    int slot = agent->slots.of_block[block];
    for (int i = 0; i < own->n_cells; i++) {
        int before = bn_earlier_index(&agent->slots.cells[slot], i);
        if (before < 0 || !earlier_cells(build, slot)[before].usable.count ||
            !bn_index_meets(&agent->slots.changed_cells,
                            bn_rect_grown(own->cells[i].rect, agent->reach)))
            continue;
        if (!build->is_altered[slot]) build->is_altered[slot] = BN_NEW0(arena, bool, own->n_cells);
        build->is_altered[slot][i] = true;
    }
    return build->is_altered[slot] != NULL;
}

static bool leads_to_renumbered_cell(const Build *build, int block) {
    const BnBlockSlots *slots = &build->agent->slots;
    const BnAgentCell *cells = earlier_cells(build, slots->of_block[block]);
    for (int i = 0; i < slots->space->blocks[block].block.n_cells; i++)
        for (const BnCrossing *crossing = cells[i].crossings.at;
             crossing < cells[i].crossings.at + cells[i].crossings.count; crossing++)
            if (!bn_refs_equal(crossing->to, bn_later_cell(slots, crossing->to))) return true;
    return false;
}

static const bool *find_pending_blocks(Build *build, BnArena *arena, BnArena *scratch) {
    const BnAgentSpace *agent = build->agent;
    const BnBlockSlots *slots = &agent->slots;
    bool *pending = bn_blocks_near(agent->space, &slots->changes, agent->reach, scratch);
    if (!build->earlier) return pending;

    for (int i = 0; i < agent->space->n_blocks; i++)
        pending[i] = pending[i] && (flag_cells_near(build, i, arena) ||
                                    bn_is_renumbered(&slots->cells[slots->of_block[i]]) ||
                                    leads_to_renumbered_cell(build, i));
    return pending;
}

static BnIndex gather_changes(const BnAgentSpace *agent, const bool *pending, BnArena *arena) {
    BnRects rects = bn_index_rects(&agent->slots.changed_cells, arena);
    for (int i = 0; i < agent->space->n_blocks; i++)
        for (int k = 0; pending[i] && k < result_of(agent, i)->changes.count; k++)
            BN_PUSH(arena, rects, result_of(agent, i)->changes.at[k]);
    return bn_index_build(rects.at, rects.count, arena);
}

static void start_cells(BnAgentSpace *agent, BnArena *arena) {
    const BnSpace *space = agent->space;
    int *first_of_slot = BN_NEW0(arena, int, agent->slots.count);
    agent->cells = (BnAgentCells){space, first_of_slot, agent->slots.of_block,
                                  BN_NEW(arena, BnAgentCell *, space->n_blocks)};
    for (int block = 0; block < space->n_blocks; block++) {
        first_of_slot[agent->slots.of_block[block]] = space->blocks[block].first_cell;
        agent->cells.of_block[block] = result_of(agent, block)->cells;
    }
}

void bn_agent_space_build(BnAgentSpace *agent, const BnAgentInput *input,
                          const BnAgentSpace *earlier, BnParallel *parallel, BnArena *arena,
                          BnArena *scratch) {
    const BnProfile *profile = &input->profile;
    const BnSpace *space = input->space;
    *agent =
        (BnAgentSpace){.space = space,
                       .inside = input->inside,
                       .profile = *profile,
                       .body = earlier ? earlier->body : bn_body_of(profile),
                       .min_height = bn_profile_min_height(profile),
                       .wade_depth = bn_profile_wade_depth(profile),
                       .max_gap = bn_agent_max_gap(profile, input->max_gap),
                       .max_climb = bn_min(profile->step, bn_profile_min_height(profile)),
                       .slots = bn_block_slots_new(
                           space, input->inside, earlier ? &earlier->slots : NULL, arena, scratch)};
    agent->reach = bn_max(2 * profile->step + 3 * agent->max_gap, 2 * profile->width) + 1;
    Build build = {agent, earlier, BN_NEW0(arena, bool *, agent->slots.count)};
    agent->is_altered = build.is_altered;
    const bool *pending = find_pending_blocks(&build, arena, scratch);
    bn_block_results_start(&agent->results, &agent->slots, earlier ? &earlier->results : NULL,
                           pending, sizeof(Block), arena);
    start_cells(agent, arena);
    bn_for_pending_blocks(parallel, find_usable_parts, &build, pending, space->n_blocks, scratch);
    bn_for_pending_blocks(parallel, find_edges_in_block, &build, pending, space->n_blocks, scratch);
    agent->changes = gather_changes(agent, pending, arena);
}

void bn_agent_space_clear(BnAgentSpace *agent) {
    bn_block_results_clear(&agent->results);
}
