/* The turns that wait in a search, least cost first. Much of a search is spent here, so an entry is
 * one integer, where base/heap.h compares two fields. */
#pragma once

#include <stdint.h>

#include "base/arena.h"

typedef BN_LIST(uint64_t) BnQueue;

/* The bits of floats that are not negative are in the order of their values. */
static inline uint64_t bn_queue_entry(float cost, int turn) {
    uint32_t bits;
    memcpy(&bits, &cost, sizeof bits);
    return (uint64_t)bits << 32 | (uint32_t)turn;
}

static inline void bn_queue_lift(BnQueue *queue, int at, uint64_t entry) {
    uint64_t *entries = queue->at;
    for (; at > 0 && entry < entries[(at - 1) / 2]; at = (at - 1) / 2)
        entries[at] = entries[(at - 1) / 2];
    entries[at] = entry;
}

static inline void bn_queue_push(BnQueue *queue, uint64_t entry, BnArena *arena) {
    BN_PUSH(arena, *queue, entry);
    bn_queue_lift(queue, queue->count - 1, entry);
}

/* The gap sinks all the way, which takes no branch that is hard to foresee. */
static inline int bn_queue_pop(BnQueue *queue) {
    uint64_t *entries = queue->at, first = entries[0];
    int count = --queue->count, at = 0;
    for (int child = 1; child + 1 < count; at = child, child = 2 * at + 1) {
        child += entries[child + 1] < entries[child];
        entries[at] = entries[child];
    }
    if (2 * at + 1 < count) {
        entries[at] = entries[2 * at + 1];
        at = 2 * at + 1;
    }
    bn_queue_lift(queue, at, entries[count]);
    return (int)(uint32_t)first;
}
