/* A cache entry: what one stage made of one block, under a hash of all that it was made from.
 * Grounds hold their blocks as entries too, and so share them with the cache and with each
 * other. */
#pragma once

#include <glib.h>

#include "base/hash.h"
#include "measure/flood/pockets.h"
#include "measure/width/make_patches.h"

enum { BN_MAX_DEPENDENCY_RECTS = 4 };

/* Which member of an entry's union is filled. An entry of the kind BN_ENTRY_OTHER is never written
 * to disk. */
typedef enum BnEntryKind {
    BN_ENTRY_OTHER,
    BN_ENTRY_BLOCK,
    BN_ENTRY_PORTALS,
    BN_ENTRY_PATCHES,
    BN_ENTRY_DEPENDENCY_RECTS,
} BnEntryKind;

/* Never changes once it is in a cache. */
typedef struct BnEntry {
    BnHash key;
    BnEntryKind kind;
    int n_cells; /* for portals: the number of cells in their block */
    union {
        BnBlock block;
        BnPortals portals;
        BnPatches patches;
        BnPockets pockets;
        /* The key of patches covers an extent of floor that is known only once they are measured.
         * So the extents that a block had lately are cached too, and a lookup tries each. */
        BnRect dependency_rects[BN_MAX_DEPENDENCY_RECTS];
    };
    BnArena arena;
} BnEntry;

BnEntry *bn_entry_new(BnHash key);

static inline BnEntry *bn_entry_ref(BnEntry *entry) {
    return g_atomic_rc_box_acquire(entry);
}

void bn_entry_unref(BnEntry *entry); /* may be NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnEntry, bn_entry_unref)
