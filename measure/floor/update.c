/* Compares the old space with the new one. A cell that is identical keeps its id. Borders and wall
 * ends near a change are computed again, and only the cells for which they differ are marked as
 * changed. Results that depend on those are found invalid when next used
 * (measure/floor/dependencies.h). */
#include "measure/floor/update.h"

#include "measure/cells/identical.h"
#include "measure/floor/wall.h"

enum { SPARE_IDS = 4096 };

typedef struct Update {
    BnFloor *floor;
    BnFloorMemo *memo;
    BnWidthContext *context;
    const BnSpace *old;
    const int *old_ids;
    BnRects blocks, cells; /* that have changed */
} Update;

BnFloor bn_floor_new(const BnSpace *space, BnRules rules, bool incremental, BnArena *arena) {
    int capacity = incremental ? space->n_cells + space->n_cells / 2 + SPARE_IDS : space->n_cells;
    BnFloor floor = {space, rules, BN_NEW0(arena, void *_Atomic, capacity), NULL};
    if (!incremental) return floor;
    BnFloorMemo memo = {.round = 1,
                        .n_ids = space->n_cells,
                        .capacity = capacity,
                        .id_of_index = BN_NEW(arena, int, capacity),
                        .index_of_id = BN_NEW(arena, int, capacity),
                        .changed_in = BN_NEW0(arena, unsigned, capacity),
                        .patches = BN_NEW0(arena, void *_Atomic, capacity)};
    for (int i = 0; i < space->n_cells; i++) memo.id_of_index[i] = memo.index_of_id[i] = i;
    floor.memo = BN_COPY(arena, &memo, 1);
    return floor;
}

static void mark_changed(Update *update, int id) {
    update->memo->changed_in[id] = update->memo->round;
}

static bool is_changed(const Update *update, int id) {
    return update->memo->changed_in[id] == update->memo->round;
}

/* The index of an unmatched old cell that is equal to this one, or -1. It searches from just after
 * the last match, since most cells keep their order. */
static int find_equal(const BnSpaceBlock *old, const bool *taken, const BnCell *cell, int start) {
    for (int i = 0, count = old->block.n_cells; i < count; i++) {
        int index = (start + i) % count;
        if (!taken[index] && bn_cells_identical(&old->block.cells[index], cell)) return index;
    }
    return -1;
}

static void forget_cells(Update *update, const BnSpaceBlock *old, const bool *taken) {
    for (int i = 0; i < old->block.n_cells; i++)
        if (!taken || !taken[i]) mark_changed(update, update->old_ids[old->first_cell + i]);
}

/* Gives each cell of a changed block the id of its equal in `old`, which may be NULL, or a new id.
 * False if ids ran out. */
static bool assign_cell_ids(Update *update, const BnSpaceBlock *block, const BnSpaceBlock *old) {
    BnFloorMemo *memo = update->memo;
    bool *taken = old ? BN_NEW0(update->context->scratch, bool, old->block.n_cells) : NULL;
    for (int i = 0, start = 0; i < block->block.n_cells; i++) {
        int found = old ? find_equal(old, taken, &block->block.cells[i], start) : -1;
        if (found < 0 && memo->n_ids == memo->capacity) return false;
        memo->id_of_index[block->first_cell + i] =
            found < 0 ? memo->n_ids++ : update->old_ids[old->first_cell + found];
        if (found < 0) continue;
        taken[found] = true;
        start = found + 1;
    }
    if (old) forget_cells(update, old, taken);
    return true;
}

static const BnSpaceBlock *block_with(const BnSpace *space, BnRect rect) {
    BnVec2 middle = bn_mix2(rect.low, rect.high, 0.5);
    int found = bn_index_next(&space->index, (BnRect){middle, middle}, 0);
    if (found < 0) return NULL;
    return bn_same_bytes(&space->blocks[found].block.rect, &rect, sizeof rect)
               ? &space->blocks[found]
               : NULL;
}

static bool assign_ids(Update *update, const BnSpace *space) {
    BnArena *scratch = update->context->scratch;
    const BnSpace *old_space = update->old;
    bool *stays = BN_NEW0(scratch, bool, old_space->n_blocks);
    int next = 0; /* where the old one is, if no block has come or gone since the last */
    for (const BnSpaceBlock *block = space->blocks; block < space->blocks + space->n_blocks;
         block++) {
        bool follows =
            next < old_space->n_blocks && BN_SAME(&old_space->blocks[next], block, block.rect);
        const BnSpaceBlock *old =
            follows ? &old_space->blocks[next] : block_with(old_space, block->block.rect);
        if (old) {
            next = (int)(old - old_space->blocks) + 1;
            stays[next - 1] = true;
        }
        if (old && old->block.cells == block->block.cells &&
            old->block.n_cells == block->block.n_cells) {
            memcpy(update->memo->id_of_index + block->first_cell, update->old_ids + old->first_cell,
                   (size_t)block->block.n_cells * sizeof(int));
            continue;
        }
        BN_PUSH(scratch, update->blocks, block->block.rect);
        if (!assign_cell_ids(update, block, old)) return false;
    }
    for (int i = 0; i < old_space->n_blocks; i++) {
        if (stays[i]) continue;
        BN_PUSH(scratch, update->blocks, old_space->blocks[i].block.rect);
        forget_cells(update, &old_space->blocks[i], NULL);
    }
    return true;
}

static bool borders_equal(const BnBorder *a, const BnBorder *b) {
    bool equal =
        a->n_walls == b->n_walls && a->n_highest == b->n_highest && a->n_passages == b->n_passages;
    for (int i = 0; equal && i < a->n_walls; i++)
        equal = BN_SAME(a, b, walls[i].segment) && BN_SAME(a, b, walls[i].inward) &&
                a->walls[i].is_ledge == b->walls[i].is_ledge;
    for (int i = 0; equal && i < a->n_passages; i++)
        equal = BN_SAME(a, b, passages[i].segment) && BN_SAME(a, b, passages[i].inward) &&
                a->passages[i].to == b->passages[i].to;
    return equal;
}

/* Computes a border again. If it is equal, the old one stays, with all that is memoised on its
 * walls. */
static void check_border(Update *update, int id, BnBorder *old) {
    BnArena *arena = update->context->arena;
    BnArenaMark mark = bn_arena_mark(arena);
    update->floor->borders[id] = NULL;
    if (borders_equal(old, bn_find_border(update->context, id))) {
        update->floor->borders[id] = old;
        bn_arena_rewind(arena, mark);
        return;
    }
    mark_changed(update, id);
    BN_PUSH(update->context->scratch, update->cells, old->rect);
}

static void check_ends(Update *update, int id, BnBorder *border) {
    for (BnWall *wall = border->walls; wall < border->walls + border->n_walls; wall++) {
        const BnWallEnds *old = atomic_exchange(&wall->ends, NULL);
        const BnWallEnds *ends = old ? bn_find_wall_ends(update->context, wall) : NULL;
        if (old && (old->before != ends->before || old->after != ends->after ||
                    old->first_is_reflex != ends->first_is_reflex ||
                    old->last_is_reflex != ends->last_is_reflex ||
                    old->is_crack_mouth != ends->is_crack_mouth))
            mark_changed(update, id);
    }
}

/* Calls `check` on each cell that is not yet marked as changed and has a border within `margin` of
 * one of `rects`. */
static void check_near(Update *update, BnRects rects, double margin,
                       void (*check)(Update *, int id, BnBorder *)) {
    const BnSpace *space = update->floor->space;
    BnArena *scratch = update->context->scratch;
    bool *is_near = BN_NEW0(scratch, bool, space->n_blocks);
    for (int i = 0; i < rects.count; i++) {
        rects.at[i] = bn_rect_grown(rects.at[i], margin);
        BN_INDEX_EACH (block, &space->index, rects.at[i]) is_near[block] = true;
    }
    BnIndex index = bn_index_build(rects.at, rects.count, scratch);
    for (int i = 0; i < space->n_blocks; i++) {
        for (int k = 0; is_near[i] && k < space->blocks[i].block.n_cells; k++) {
            int id = update->memo->id_of_index[space->blocks[i].first_cell + k];
            BnBorder *border = bn_published(&update->floor->borders[id]);
            if (border && !is_changed(update, id) && bn_index_meets(&index, border->rect))
                check(update, id, border);
        }
    }
}

bool bn_floor_update(BnFloor *floor, const BnSpace *space, BnWidthContext *context) {
    BnFloorMemo *memo = floor->memo;
    if (space->n_cells > memo->capacity) return false;
    memo->round++;
    Update update = {floor, memo, context, floor->space,
                     .old_ids =
                         BN_COPY(context->scratch, memo->id_of_index, floor->space->n_cells)};
    if (!assign_ids(&update, space)) return false;
    for (int i = 0; i < space->n_cells; i++) memo->index_of_id[memo->id_of_index[i]] = i;
    floor->space = space;
    check_near(&update, update.blocks, bn_join_radius(&floor->rules), check_border);
    check_near(&update, update.cells, bn_crack_radius(&floor->rules), check_ends);
    return true;
}
