#include "navigator/entry_bytes.h"

/* One walk over an entry serves both directions, so that they cannot drift apart. Structures are
 * stored with their padding, which valgrind reports and nothing reads. */
typedef struct Walk {
    GByteArray *out; /* NULL when reading */
    char *at, *end;
    bool failed;
} Walk;

/* Returns where the array is from now on. */
static const void *walk_array(Walk *walk, const void *items, int count, size_t item_size) {
    static const guint8 padding[8];
    size_t size = (size_t)count * item_size, padded = (size + 7) & ~(size_t)7;
    if (walk->out) {
        if (size) g_byte_array_append(walk->out, items, (guint)size);
        if (padded > size) g_byte_array_append(walk->out, padding, (guint)(padded - size));
        return items;
    }
    walk->failed |= count < 0 || padded > (size_t)(walk->end - walk->at);
    if (walk->failed) return NULL;
    walk->at += padded;
    return walk->at - padded;
}

#define WALK(walk, items, count) ((items) = walk_array(walk, items, count, sizeof *(items)))

static void walk_shape(Walk *walk, const BnPolygon *shape) {
    const BnVec2 *points = walk_array(walk, shape->points, shape->count, sizeof *shape->points);
    if (!walk->out) ((BnPolygon *)shape)->points = points;
}

static void walk_entry(Walk *walk, BnEntry *entry) {
    switch (entry->kind) {
    case BN_ENTRY_BLOCK:
        WALK(walk, entry->block.cells, entry->block.n_cells);
        for (int i = 0; !walk->failed && i < entry->block.n_cells; i++)
            walk_shape(walk, &entry->block.cells[i].shape);
        break;
    case BN_ENTRY_PORTALS:
        WALK(walk, entry->portals.first, entry->n_cells + 1);
        if (!walk->failed) WALK(walk, entry->portals.at, entry->portals.first[entry->n_cells]);
        break;
    case BN_ENTRY_PATCHES:
        WALK(walk, entry->patches.at, entry->patches.count);
        for (int i = 0; !walk->failed && i < entry->patches.count; i++)
            walk_shape(walk, &entry->patches.at[i].shape);
        break;
    default: break;
    }
}

/* The members of an entry that come before its arena. */
#define HEAD_SIZE offsetof(BnEntry, arena)

void bn_entry_to_bytes(const BnEntry *entry, GByteArray *bytes) {
    BnEntry copy = *entry;
    g_byte_array_set_size(bytes, 0);
    g_byte_array_append(bytes, (const guint8 *)entry, HEAD_SIZE);
    walk_entry(&(Walk){.out = bytes}, &copy);
}

BnEntry *bn_entry_from_bytes(BnHash key, const void *bytes, size_t size) {
    if (size < HEAD_SIZE) return NULL;
    g_autoptr(BnEntry) entry = bn_entry_new(key);
    memcpy(entry, bytes, HEAD_SIZE);
    size -= HEAD_SIZE;
    if (!bn_hashes_equal(entry->key, key)) return NULL;
    if (entry->kind == BN_ENTRY_REACHES) return g_steal_pointer(&entry);
    char *body = bn_arena_copy(&entry->arena, (const char *)bytes + HEAD_SIZE, size);
    if (!body) return NULL;
    Walk walk = {.at = body, .end = body + size};
    walk_entry(&walk, entry);
    return walk.failed || walk.at != walk.end ? NULL : g_steal_pointer(&entry);
}
