/* Bounds-checked reads of little-endian numbers from a binary file that may be damaged. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* A read past the end gives zeros and sets `overrun`, so a reader need check only once, at its end.
 */
typedef struct BnBytes {
    const guint8 *data;
    guint64 size;
    bool overrun;
} BnBytes;

static inline bool bn_bytes_has(BnBytes *bytes, guint64 offset, guint64 size) {
    if (offset > bytes->size || size > bytes->size - offset) bytes->overrun = true;
    return !bytes->overrun;
}

static inline guint32 bn_bytes_unsigned(BnBytes *bytes, guint64 offset, int size) {
    guint32 number = 0;
    if (bn_bytes_has(bytes, offset, size))
        while (size--) number = number << 8 | bytes->data[offset + size];
    return number;
}

static inline guint64 bn_bytes_u16(BnBytes *bytes, guint64 offset) {
    return bn_bytes_unsigned(bytes, offset, 2);
}

/* Wide enough that sums of a few of them, times the size of a record, do not overflow. */
static inline guint64 bn_bytes_u32(BnBytes *bytes, guint64 offset) {
    return bn_bytes_unsigned(bytes, offset, 4);
}

static inline double bn_float_of_bits(guint32 bits) {
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static inline double bn_bytes_float(BnBytes *bytes, guint64 offset) {
    return bn_float_of_bits(bn_bytes_unsigned(bytes, offset, 4));
}

static inline bool bn_bytes_match(const BnBytes *bytes, guint64 offset, const char *word) {
    size_t size = strlen(word);
    return offset <= bytes->size && size <= bytes->size - offset &&
           memcmp(bytes->data + offset, word, size) == 0;
}
