/* Compares the old space with the new one. A cell that is identical keeps its id. Borders and wall
 * ends near a change are computed again, and only the cells for which they differ are marked as
 * changed. Results that depend on those are found invalid when next used
 * (measure/floor/dependencies.h). */
#include "measure/floor/update.h"

#include "measure/floor/wall.h"

enum { SPARE_NUMBERS = 4096 };

typedef BN_LIST(BnRect) Rects;

typedef struct Renewal {
    BnFloor *floor;
    BnFloorMemory *memory;
    BnSurveyor *surveyor;
    const BnSpace *old;
    const int *old_numbers;
    Rects blocks, cells; /* that have changed */
} Renewal;

BnFloor bn_floor_new(const BnSpace *space, BnRules rules, bool remember, BnArena *arena) {
    int room = remember ? space->n_cells + space->n_cells / 2 + SPARE_NUMBERS : space->n_cells;
    BnFloor floor = {space, rules, BN_NEW0(arena, void *_Atomic, room), NULL};
    if (!remember) return floor;
    BnFloorMemory memory = {.round = 1,
                            .n_numbers = space->n_cells,
                            .room = room,
                            .number_of = BN_NEW(arena, int, room),
                            .place_of = BN_NEW(arena, int, room),
                            .touched_in = BN_NEW0(arena, unsigned, room),
                            .patches = BN_NEW0(arena, void *_Atomic, room)};
    for (int i = 0; i < space->n_cells; i++) memory.number_of[i] = memory.place_of[i] = i;
    floor.memory = BN_COPY(arena, &memory, 1);
    return floor;
}

/* Bitwise, since only then are the results bit for bit the same. */
static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

#define SAME(a, b, member) same_bytes(&(a)->member, &(b)->member, sizeof(a)->member)

static bool cells_equal(const BnCell *a, const BnCell *b) {
    return a->shape.count == b->shape.count &&
           same_bytes(a->shape.points, b->shape.points, (size_t)a->shape.count * sizeof(BnVec2)) &&
           SAME(a, b, floor) && SAME(a, b, ceiling) && SAME(a, b, water) &&
           a->travel_cost == b->travel_cost && a->source == b->source && a->liquid == b->liquid &&
           a->steep == b->steep;
}

static void touch(Renewal *renewal, int number) {
    renewal->memory->touched_in[number] = renewal->memory->round;
}

static bool is_touched(const Renewal *renewal, int number) {
    return renewal->memory->touched_in[number] == renewal->memory->round;
}

/* The index of an unmatched old cell that is equal to this one, or -1. It searches from just after
 * the last match, since most cells keep their order. */
static int find_equal(const BnSpaceBlock *old, const bool *taken, const BnCell *cell, int start) {
    for (int i = 0, count = old->block.n_cells; i < count; i++) {
        int index = (start + i) % count;
        if (!taken[index] && cells_equal(&old->block.cells[index], cell)) return index;
    }
    return -1;
}

static void forget_cells(Renewal *renewal, const BnSpaceBlock *old, const bool *taken) {
    for (int i = 0; i < old->block.n_cells; i++)
        if (!taken || !taken[i]) touch(renewal, renewal->old_numbers[old->first_cell + i]);
}

/* Gives each cell of a changed block the id of its equal in `old`, which may be NULL, or a new id.
 * False if ids ran out. */
static bool number_cells(Renewal *renewal, const BnSpaceBlock *block, const BnSpaceBlock *old) {
    BnFloorMemory *memory = renewal->memory;
    bool *taken = old ? BN_NEW0(renewal->surveyor->scratch, bool, old->block.n_cells) : NULL;
    for (int i = 0, start = 0; i < block->block.n_cells; i++) {
        int found = old ? find_equal(old, taken, &block->block.cells[i], start) : -1;
        if (found < 0 && memory->n_numbers == memory->room) return false;
        memory->number_of[block->first_cell + i] =
            found < 0 ? memory->n_numbers++ : renewal->old_numbers[old->first_cell + found];
        if (found < 0) continue;
        taken[found] = true;
        start = found + 1;
    }
    if (old) forget_cells(renewal, old, taken);
    return true;
}

static const BnSpaceBlock *block_with(const BnSpace *space, BnRect rect) {
    BnVec2 middle = bn_mix2(rect.low, rect.high, 0.5);
    int found = bn_index_next(&space->index, (BnRect){middle, middle}, 0);
    if (found < 0) return NULL;
    return same_bytes(&space->blocks[found].block.rect, &rect, sizeof rect) ? &space->blocks[found]
                                                                            : NULL;
}

static bool number_blocks(Renewal *renewal, const BnSpace *space) {
    BnArena *scratch = renewal->surveyor->scratch;
    const BnSpace *old_space = renewal->old;
    bool *stays = BN_NEW0(scratch, bool, old_space->n_blocks);
    int next = 0; /* where the old one is, if no block has come or gone since the last */
    for (const BnSpaceBlock *block = space->blocks; block < space->blocks + space->n_blocks;
         block++) {
        bool follows =
            next < old_space->n_blocks && SAME(&old_space->blocks[next], block, block.rect);
        const BnSpaceBlock *old =
            follows ? &old_space->blocks[next] : block_with(old_space, block->block.rect);
        if (old) {
            next = (int)(old - old_space->blocks) + 1;
            stays[next - 1] = true;
        }
        if (old && old->block.cells == block->block.cells &&
            old->block.n_cells == block->block.n_cells) {
            memcpy(renewal->memory->number_of + block->first_cell,
                   renewal->old_numbers + old->first_cell,
                   (size_t)block->block.n_cells * sizeof(int));
            continue;
        }
        BN_PUSH(scratch, renewal->blocks, block->block.rect);
        if (!number_cells(renewal, block, old)) return false;
    }
    for (int i = 0; i < old_space->n_blocks; i++) {
        if (stays[i]) continue;
        BN_PUSH(scratch, renewal->blocks, old_space->blocks[i].block.rect);
        forget_cells(renewal, &old_space->blocks[i], NULL);
    }
    return true;
}

static bool borders_equal(const BnBorder *a, const BnBorder *b) {
    bool equal = a->n_walls == b->n_walls && a->n_highest == b->n_highest && a->n_ways == b->n_ways;
    for (int i = 0; equal && i < a->n_walls; i++)
        equal = SAME(a, b, walls[i].segment) && SAME(a, b, walls[i].inward) &&
                a->walls[i].is_ledge == b->walls[i].is_ledge;
    for (int i = 0; equal && i < a->n_ways; i++)
        equal = SAME(a, b, ways[i].segment) && SAME(a, b, ways[i].inward) &&
                a->ways[i].to == b->ways[i].to;
    return equal;
}

/* Computes a border again. If it is equal, the old one stays, with all that is memoised on its
 * walls. */
static void check_border(Renewal *renewal, int number, BnBorder *old) {
    BnArena *arena = renewal->surveyor->arena;
    BnArenaMark mark = bn_arena_mark(arena);
    renewal->floor->borders[number] = NULL;
    if (borders_equal(old, bn_find_border(renewal->surveyor, number))) {
        renewal->floor->borders[number] = old;
        bn_arena_rewind(arena, mark);
        return;
    }
    touch(renewal, number);
    BN_PUSH(renewal->surveyor->scratch, renewal->cells, old->rect);
}

static void check_ends(Renewal *renewal, int number, BnBorder *border) {
    for (BnWall *wall = border->walls; wall < border->walls + border->n_walls; wall++) {
        const BnWallEnds *old = atomic_exchange(&wall->ends, NULL);
        const BnWallEnds *ends = old ? bn_find_wall_ends(renewal->surveyor, wall) : NULL;
        if (old && (old->before != ends->before || old->after != ends->after ||
                    old->first_juts != ends->first_juts || old->last_juts != ends->last_juts ||
                    old->is_crack_mouth != ends->is_crack_mouth))
            touch(renewal, number);
    }
}

/* Calls `check` on each cell that is not yet marked as changed and has a border within `margin` of
 * one of `rects`. */
static void check_near(Renewal *renewal, Rects rects, double margin,
                       void (*check)(Renewal *, int number, BnBorder *)) {
    const BnSpace *space = renewal->floor->space;
    BnArena *scratch = renewal->surveyor->scratch;
    bool *is_near = BN_NEW0(scratch, bool, space->n_blocks);
    for (int i = 0; i < rects.count; i++) {
        rects.at[i] = bn_rect_grown(rects.at[i], margin);
        BN_INDEX_EACH (block, &space->index, rects.at[i]) is_near[block] = true;
    }
    BnIndex index = bn_index_build(rects.at, rects.count, scratch);
    for (int i = 0; i < space->n_blocks; i++) {
        for (int k = 0; is_near[i] && k < space->blocks[i].block.n_cells; k++) {
            int number = renewal->memory->number_of[space->blocks[i].first_cell + k];
            BnBorder *border = bn_published(&renewal->floor->borders[number]);
            if (border && !is_touched(renewal, number) && bn_index_meets(&index, border->rect))
                check(renewal, number, border);
        }
    }
}

bool bn_floor_renew(BnFloor *floor, const BnSpace *space, BnSurveyor *surveyor) {
    BnFloorMemory *memory = floor->memory;
    if (space->n_cells > memory->room) return false;
    memory->round++;
    Renewal renewal = {floor, memory, surveyor, floor->space,
                       .old_numbers =
                           BN_COPY(surveyor->scratch, memory->number_of, floor->space->n_cells)};
    if (!number_blocks(&renewal, space)) return false;
    for (int i = 0; i < space->n_cells; i++) memory->place_of[memory->number_of[i]] = i;
    floor->space = space;
    check_near(&renewal, renewal.blocks, bn_join_reach(&floor->rules), check_border);
    check_near(&renewal, renewal.cells, bn_crack_reach(&floor->rules), check_ends);
    return true;
}
