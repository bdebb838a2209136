/* A list that is kept in pieces. A BN_LIST leaves its old room behind each time that it grows,
 * which comes to as much as three times what it holds. */
#pragma once

#include "base/arena.h"

enum { BN_PILE_PIECE = 256 };

/* Starts zeroed but for `item_size`. */
typedef struct BnPile {
    size_t item_size;
    int count;
    BN_LIST(char *) pieces;
} BnPile;

static inline void *bn_pile_at(const BnPile *pile, int index) {
    return pile->pieces.at[index / BN_PILE_PIECE] +
           (size_t)(index % BN_PILE_PIECE) * pile->item_size;
}

/* Room for one more item. */
static inline void *bn_pile_add(BnPile *pile, BnArena *arena) {
    if (pile->count % BN_PILE_PIECE == 0)
        BN_PUSH(arena, pile->pieces, BN_NEW(arena, char, BN_PILE_PIECE * pile->item_size));
    return bn_pile_at(pile, pile->count++);
}

/* All items in one array. */
static inline void *bn_pile_copy(const BnPile *pile, BnArena *arena) {
    char *all = BN_NEW(arena, char, (size_t)pile->count * pile->item_size);
    for (int first = 0; first < pile->count; first += BN_PILE_PIECE) {
        int count = pile->count - first < BN_PILE_PIECE ? pile->count - first : BN_PILE_PIECE;
        memcpy(all + (size_t)first * pile->item_size, bn_pile_at(pile, first),
               (size_t)count * pile->item_size);
    }
    return all;
}
