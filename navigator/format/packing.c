/* Lempel and Ziv's 1977 coding, with a greedy choice. Each run is a count of bytes, those bytes,
 * and then the length of a repeat and how far back it starts. Most numbers in a level come again
 * soon. */
#include "navigator/format/packing.h"

#include <stdint.h>

#include "base/work.h"

enum { HASH_BITS = 13, MIN_REPEAT = 6, DIGIT_BITS = 7, MORE = 1 << DIGIT_BITS };

static void put_number(guint8 **end, size_t number) {
    for (; number >= MORE; number >>= DIGIT_BITS) *(*end)++ = (guint8)(number % MORE + MORE);
    *(*end)++ = (guint8)number;
}

static size_t take_number(const guint8 **at) {
    size_t number = 0;
    for (int shift = 0;; shift += DIGIT_BITS) {
        size_t byte = *(*at)++;
        number |= byte % MORE << shift;
        if (byte < MORE) return number;
    }
}

static void put_bytes(guint8 **end, const guint8 *bytes, size_t count) {
    put_number(end, count);
    memcpy(*end, bytes, count);
    *end += count;
}

static size_t slot_of(const guint8 *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return (size_t)(GUINT64_FROM_LE(word) * UINT64_C(0x9e3779b97f4a7c15) >> (64 - HASH_BITS));
}

/* `latest` has the last place of each hash. */
static void put_runs(guint8 **end, const guint8 *bytes, size_t size, size_t *latest) {
    size_t done = 0;
    for (size_t at = 1; at + sizeof(uint64_t) <= size;) {
        size_t slot = slot_of(bytes + at), from = latest[slot], length = 0;
        latest[slot] = at;
        while (at + length < size && bytes[from + length] == bytes[at + length]) length++;
        if (length < MIN_REPEAT) {
            at++;
            continue;
        }
        put_bytes(end, bytes + done, at - done);
        put_number(end, length);
        put_number(end, at - from);
        done = at += length;
    }
    put_bytes(end, bytes + done, size - done);
}

BnPacked bn_pack(const guint8 *bytes, size_t size, BnArena *arena, BnArena *scratch) {
    BnArenaMark mark = bn_arena_mark(scratch);
    /* No run takes twice what it stands for, and the last has one more number. */
    guint8 *draft = BN_NEW(scratch, guint8, 2 * size + 16), *end = draft;
    put_runs(&end, bytes, size, BN_NEW0(scratch, size_t, 1 << HASH_BITS));
    BnPacked packed = {BN_COPY(arena, draft, end - draft), size};
    bn_arena_rewind(scratch, mark);
    return packed;
}

const guint8 *bn_unpack(BnPacked packed, BnArena *arena) {
    guint8 *bytes = BN_NEW(arena, guint8, packed.unpacked_size), *end = bytes;
    for (const guint8 *at = packed.bytes;;) {
        size_t count = take_number(&at);
        memcpy(end, at, count);
        at += count;
        end += count;
        if (end == bytes + packed.unpacked_size) return bytes;
        size_t length = take_number(&at);
        const guint8 *from = end - take_number(&at);
        while (length--) *end++ = *from++;
        bn_spend_ticks(3);
    }
}
