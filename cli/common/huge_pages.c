/* Tunes glibc's malloc so that its memory comes from Linux's transparent huge pages, which saves
 * most page faults. */
#include "cli/common/huge_pages.h"

#include <stdlib.h>

#if defined(__GLIBC__) && defined(__linux__)

#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>

/* Reserved bytes take no memory until they are touched. GROWTH_TRIGGER is more than malloc has at
 * the start, so allocating it makes malloc grow. */
enum { HUGE_PAGE = 2 << 20, RESERVED = 512 << 20, GROWTH_TRIGGER = 256 << 10 };

/* Never freed or touched. It takes up the space before the first huge page. */
static void *volatile padding;

/* Faulting in memory 4 KiB at a time costs a tenth of a build. So all threads share one malloc
 * arena, which is grown once, is never trimmed below that size, and is marked for huge pages. */
void bn_use_huge_pages(void) {
    if (mallopt(M_MMAP_MAX, 0) != 1) return; /* not glibc's malloc: a sanitizer's, say */
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_TRIM_THRESHOLD, 2 * RESERVED);
    mallopt(M_TOP_PAD, RESERVED);
    char *start = malloc(GROWTH_TRIGGER);
    mallopt(M_TOP_PAD, HUGE_PAGE);
    size_t padding_size = -(uintptr_t)start % HUGE_PAGE;
    if (start) madvise(start + padding_size, RESERVED - HUGE_PAGE, MADV_HUGEPAGE);
    free(start);
    padding = malloc(padding_size);
}

#else

void bn_use_huge_pages(void) {}

#endif
