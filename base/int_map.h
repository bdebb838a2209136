/* Where each of some numbers is in a list, for searches that must not meet one twice. */
#pragma once

#include <stdint.h>

#include "base/arena.h"

typedef struct BnPlaceSlot {
    int number, place; /* the place is 1 too high, so that an empty slot is 0 */
} BnPlaceSlot;

/* Starts zeroed. */
typedef struct BnPlaces {
    BnPlaceSlot *slots;
    uint32_t mask;
    int count;
} BnPlaces;

static inline BnPlaceSlot *bn_places_slot(const BnPlaces *places, int number) {
    uint32_t at = (uint32_t)number * 0x9e3779b1 >> 8 & places->mask;
    while (places->slots[at].place && places->slots[at].number != number)
        at = (at + 1) & places->mask;
    return &places->slots[at];
}

static inline void bn_places_grow(BnPlaces *places, BnArena *arena) {
    BnPlaces old = *places;
    places->mask = old.slots ? 4 * old.mask + 3 : 31;
    places->slots = BN_NEW0(arena, BnPlaceSlot, places->mask + 1);
    for (uint32_t i = 0; old.slots && i <= old.mask; i++)
        if (old.slots[i].place) *bn_places_slot(places, old.slots[i].number) = old.slots[i];
}

/* How many other numbers were entered before this one first was. */
static inline int bn_places_enter(BnPlaces *places, int number, BnArena *arena) {
    if (2 * (uint32_t)places->count >= places->mask) bn_places_grow(places, arena);
    BnPlaceSlot *slot = bn_places_slot(places, number);
    if (!slot->place) *slot = (BnPlaceSlot){number, ++places->count};
    return slot->place - 1;
}
