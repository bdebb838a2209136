/* What only a few callers need of arenas: how they stand to the thread's stack and to the system's
 * memory. */
#pragma once

#include "base/arena.h"

/* Sets where this thread unwinds to, and returns where it did. Each stack has its own innermost
 * bn_arena_try. */
void *bn_arena_swap_try(void *innermost);

/* Frees it, and has the system take back its pages where it can. Otherwise malloc keeps them, as
 * gaps between the results that were made meanwhile. Using them again is then slower. */
void bn_arena_give_back(BnArena *arena);
