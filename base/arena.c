/* An arena is a chain of blocks from malloc, each twice the size of the last, up to a limit. */
#include "base/arena.h"

#include <glib.h>
#include <limits.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

#include "base/arena_system.h"

enum { FIRST_BLOCK = 256, LARGEST_BLOCK = 256 * 1024, FIRST_LIST_CAPACITY = 8 };

struct BnArenaBlock {
    BnArenaBlock *before;
    size_t size, total; /* of its bytes, and of those of the chain up to it */
    char bytes[];
};

static _Thread_local jmp_buf *innermost_try;

/* Not inlined: work that was suspended may go on in another thread, where the variable has another
 * address. */
G_GNUC_NO_INLINE void *bn_arena_swap_try(void *innermost) {
    jmp_buf *before = innermost_try;
    innermost_try = innermost;
    return before;
}

bool bn_arena_try(void (*work)(void *context), void *context) {
    jmp_buf here, *outer = bn_arena_swap_try(&here);
    if (setjmp(here)) {
        bn_arena_swap_try(outer);
        return false;
    }
    work(context);
    bn_arena_swap_try(outer);
    return true;
}

void bn_arena_unwind(void) {
    if (!innermost_try) g_error("failed to allocate memory for an arena");
    longjmp(*innermost_try, 1);
}

static BnArenaBlock *take_spare(BnArena *arena, size_t size) {
    for (BnArenaBlock **link = &arena->spare; *link; link = &(*link)->before) {
        BnArenaBlock *block = *link;
        if (block->size < size) continue;
        *link = block->before;
        return block;
    }
    return NULL;
}

void *bn_arena_alloc_in_new_block(BnArena *arena, size_t size) {
    BnArenaBlock *block = take_spare(arena, size);
    if (!block) {
        size_t capacity = arena->block ? arena->block->size * 2 : FIRST_BLOCK;
        if (capacity > LARGEST_BLOCK) capacity = LARGEST_BLOCK;
        if (capacity < size) capacity = size;
        block = malloc(sizeof *block + capacity);
        if (!block) bn_arena_unwind();
        block->size = capacity;
    }
    block->before = arena->block;
    block->total = bn_arena_size(arena) + block->size;
    arena->block = block;
    arena->next = block->bytes + size;
    arena->end = block->bytes + block->size;
    return block->bytes;
}

void *bn_arena_zeroed(BnArena *arena, size_t size) {
    return memset(bn_arena_alloc(arena, size), 0, size);
}

void *bn_arena_copy(BnArena *arena, const void *from, size_t size) {
    void *memory = bn_arena_alloc(arena, size);
    return size ? memcpy(memory, from, size) : memory;
}

void bn_arena_rewind(BnArena *arena, BnArenaMark mark) {
    while (arena->block != mark.block) {
        BnArenaBlock *block = arena->block;
        arena->block = block->before;
        block->before = arena->spare;
        arena->spare = block;
    }
    arena->next = mark.next;
    arena->end = mark.block ? mark.block->bytes + mark.block->size : NULL;
}

void bn_arena_reset(BnArena *arena) {
    bn_arena_rewind(arena, (BnArenaMark){0});
}

void bn_arena_trim(BnArena *arena) {
    while (arena->spare) {
        BnArenaBlock *block = arena->spare;
        arena->spare = block->before;
        free(block);
    }
}

void bn_arena_free(BnArena *arena) {
    bn_arena_reset(arena);
    bn_arena_trim(arena);
}

void bn_arena_give_back(BnArena *arena) {
    bn_arena_reset(arena);
#ifdef __linux__
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    for (BnArenaBlock *block = arena->spare; block; block = block->before) {
        size_t lead = -(uintptr_t)block->bytes % page;
        if (block->size >= lead + page)
            madvise(block->bytes + lead, (block->size - lead) / page * page, MADV_DONTNEED);
    }
#endif
    bn_arena_trim(arena);
}

void bn_arena_adopt(BnArena *arena, BnArena *other) {
    if (other->block) {
        BnArenaBlock *oldest = NULL;
        for (BnArenaBlock *block = other->block; block; block = block->before) {
            block->total += bn_arena_size(arena);
            oldest = block;
        }
        oldest->before = arena->block;
        arena->block = other->block;
        arena->next = other->next;
        arena->end = other->end;
        other->block = NULL;
    }
    bn_arena_free(other);
}

size_t bn_arena_size(const BnArena *arena) {
    return arena->block ? arena->block->total : 0;
}

void *bn_list_grow(BnArena *arena, const void *items, int *capacity, size_t item_size) {
    if (*capacity > INT_MAX / 2) bn_arena_unwind();
    size_t used = (size_t)*capacity * item_size;
    int doubled = *capacity ? *capacity * 2 : FIRST_LIST_CAPACITY;
    void *grown = bn_arena_alloc(arena, (size_t)doubled * item_size);
    *capacity = doubled; /* only now, so that a list outlives a failure */
    return used ? memcpy(grown, items, used) : grown;
}
