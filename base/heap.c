#include "base/heap.h"

#include <stdbool.h>

static bool precedes(BnHeapEntry a, BnHeapEntry b) {
    return (a.key < b.key) | ((a.key == b.key) & (a.item < b.item));
}

void bn_heap_push(BnHeap *heap, double key, int item, BnArena *arena) {
    BnHeapEntry entry = {key, item};
    BN_PUSH(arena, *heap, entry);
    int at = heap->count - 1;
    for (; at > 0 && precedes(entry, heap->at[(at - 1) / 2]); at = (at - 1) / 2)
        heap->at[at] = heap->at[(at - 1) / 2];
    heap->at[at] = entry;
}

BnHeapEntry bn_heap_pop(BnHeap *heap) {
    BnHeapEntry first = heap->at[0], last = heap->at[--heap->count];
    int at = 0;
    for (int child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && precedes(heap->at[child + 1], heap->at[child]);
        if (!precedes(heap->at[child], last)) break;
        heap->at[at] = heap->at[child];
    }
    heap->at[at] = last;
    return first;
}
