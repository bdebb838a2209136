/* Morton codes, by which neighbours in a list are mostly neighbours in space. */
#pragma once

#include <stdint.h>

/* Moves bit n of the lower 16 to bit 2n. */
static inline uint32_t bn_spread_bits(uint32_t bits) {
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

/* Of two coordinates below 65,536. */
static inline uint32_t bn_morton_code(uint32_t x, uint32_t y) {
    return bn_spread_bits(x) | bn_spread_bits(y) << 1;
}
