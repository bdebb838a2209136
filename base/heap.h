/* A queue that gives the least key first, and of equal keys the least item. */
#pragma once

#include "base/arena.h"

typedef struct BnHeapEntry {
    double key;
    int item;
} BnHeapEntry;

typedef BN_LIST(BnHeapEntry) BnHeap;

void bn_heap_push(BnHeap *heap, double key, int item, BnArena *arena);
BnHeapEntry bn_heap_pop(BnHeap *heap);
