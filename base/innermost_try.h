/* For code that changes stacks: each stack has its own innermost bn_arena_try. */
#pragma once

/* Sets where this thread unwinds to, and returns where it did. */
void *bn_arena_swap_try(void *innermost);
