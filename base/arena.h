/* Arenas: memory that is handed out in order and given back all at once. One thread uses an arena
 * at a time, so there are no locks.
 *
 * No allocation returns NULL. When memory runs out, the thread unwinds to its innermost
 * bn_arena_try, whose caller frees the arenas and returns an error. So all work whose size follows
 * the level runs inside one. Outside any, an arena is for a little scratch, such as one brush's
 * corners, and aborts as GLib's allocations do. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct BnArenaBlock BnArenaBlock;

/* Starts zeroed. */
typedef struct BnArena {
    BnArenaBlock *block, *spare;
    char *next, *end;
} BnArena;

typedef struct BnArenaMark {
    BnArenaBlock *block;
    char *next;
} BnArenaMark;

/* Calls `work`, and returns false if it unwound. Unwinding is a longjmp, which runs no cleanup: no
 * function in between may hold a lock, a g_autoptr or memory that only it knows of. */
bool bn_arena_try(void (*work)(void *context), void *context);

/* Leaves the work as if memory had run out. Whoever does so for another cause records it first. */
_Noreturn void bn_arena_unwind(void);

void *bn_arena_alloc_in_new_block(BnArena *arena, size_t size);

/* Not zeroed. Aligned for doubles and pointers. */
static inline void *bn_arena_alloc(BnArena *arena, size_t size) {
    size = (size + 7) & ~(size_t)7;
    if (size >= (size_t)(arena->end - arena->next)) return bn_arena_alloc_in_new_block(arena, size);
    void *memory = arena->next;
    arena->next += size;
    return memory;
}

void *bn_arena_zeroed(BnArena *arena, size_t size);
void *bn_arena_copy(BnArena *arena, const void *from, size_t size);

#define BN_NEW(arena, Type, count) ((Type *)bn_arena_alloc(arena, sizeof(Type) * (size_t)(count)))
#define BN_NEW0(arena, Type, count) ((Type *)bn_arena_zeroed(arena, sizeof(Type) * (size_t)(count)))
#define BN_COPY(arena, from, count) bn_arena_copy(arena, from, sizeof *(from) * (size_t)(count))

static inline BnArenaMark bn_arena_mark(const BnArena *arena) {
    return (BnArenaMark){arena->block, arena->next};
}

/* Gives back all that was allocated after `mark`, and keeps the blocks for use again. */
void bn_arena_rewind(BnArena *arena, BnArenaMark mark);
void bn_arena_reset(BnArena *arena);
void bn_arena_free(BnArena *arena);

/* Frees the blocks that rewinding has kept for reuse. */
void bn_arena_trim(BnArena *arena);

/* Takes over all that `other` has handed out, which stays where it is, and leaves it empty. Marks
 * that were made before no longer hold. */
void bn_arena_adopt(BnArena *arena, BnArena *other);

size_t bn_arena_size(const BnArena *arena);

/* A list that grows inside an arena. Starts zeroed. */
#define BN_LIST(Type)                                                                              \
    struct {                                                                                       \
        Type *at;                                                                                  \
        int count, capacity;                                                                       \
    }

void *bn_list_grow(BnArena *arena, const void *items, int *capacity, size_t item_size);

/* Gives an empty list its capacity at once, where most would otherwise grow a few times. */
#define BN_RESERVE(arena, list, items)                                                             \
    ((list).at = bn_arena_alloc(arena, sizeof *(list).at * (size_t)(items)),                       \
     (list).capacity = (items))

#define BN_PUSH(arena, list, ...)                                                                  \
    do {                                                                                           \
        if ((list).count == (list).capacity)                                                       \
            (list).at = bn_list_grow(arena, (list).at, &(list).capacity, sizeof *(list).at);       \
        (list).at[(list).count] = (__VA_ARGS__);                                                   \
        (list).count++;                                                                            \
    } while (0)
