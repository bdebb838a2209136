/* Keeps a part of a file small in memory until it is needed. */
#pragma once

#include <glib.h>

#include "base/arena.h"

typedef struct BnPacked {
    const guint8 *bytes;
    size_t unpacked_size;
} BnPacked;

BnPacked bn_pack(const guint8 *bytes, size_t size, BnArena *arena, BnArena *scratch);
const guint8 *bn_unpack(BnPacked packed, BnArena *arena);
