/* Entries are reference-counted, and each owns the arena that its result lies in. */
#include "navigator/cache/entry.h"

BnEntry *bn_entry_new(BnHash key) {
    BnEntry *entry = g_atomic_rc_box_new0(BnEntry);
    entry->key = key;
    return entry;
}

static void clear_entry(void *entry) {
    bn_arena_free(&((BnEntry *)entry)->arena);
}

void bn_entry_unref(BnEntry *entry) {
    if (entry) g_atomic_rc_box_release_full(entry, clear_entry);
}
