/* A priority queue, as a binary heap. It gives the least key first, and of equal keys the least
 * item. Inline, since much of a route's search is spent here. */
#pragma once

#include <stdbool.h>

#include "base/arena.h"

typedef struct BnHeapEntry {
    double key;
    int item;
} BnHeapEntry;

/* Starts zeroed. `at[0]` is the entry that comes next. */
typedef BN_LIST(BnHeapEntry) BnHeap;

/* Without branches, which the processor could not predict. */
static inline bool bn_heap_precedes(BnHeapEntry a, BnHeapEntry b) {
    return (a.key < b.key) | ((a.key <= b.key) & (a.item < b.item));
}

static inline void bn_heap_sift_up(BnHeapEntry *entries, int at, BnHeapEntry entry) {
    for (; at > 0 && bn_heap_precedes(entry, entries[(at - 1) / 2]); at = (at - 1) / 2)
        entries[at] = entries[(at - 1) / 2];
    entries[at] = entry;
}

static inline void bn_heap_push(BnHeap *heap, double key, int item, BnArena *arena) {
    BnHeapEntry entry = {key, item};
    BN_PUSH(arena, *heap, entry);
    bn_heap_sift_up(heap->at, heap->count - 1, entry);
}

/* As in bottom-up heapsort: the gap sinks to a leaf, and the last entry rises from there. */
static inline BnHeapEntry bn_heap_pop(BnHeap *heap) {
    BnHeapEntry *entries = heap->at, first = entries[0];
    int count = --heap->count, at = 0;
    for (int child = 1; child < count; at = child, child = 2 * at + 1) {
        child += (child + 1 < count) & bn_heap_precedes(entries[child + 1], entries[child]);
        entries[at] = entries[child];
    }
    bn_heap_sift_up(entries, at, entries[count]);
    return first;
}
