/* An entry is stored as its struct followed by its arrays. Reading copies the bytes once, and
 * points the entry into that copy. */
#include "navigator/cache/entry_bytes.h"

/* One traversal of an entry both writes and reads it, so that the two cannot drift apart. */
typedef struct Walk {
    GByteArray *out; /* NULL when reading */
    char *at, *end;
    bool failed;
} Walk;

/* ---- Copying into zeroed memory, so that no address, padding or unused union byte is stored ----
 */

_Static_assert(sizeof(void *) != 8 || (sizeof(BnCell) == 152 && sizeof(BnPatch) == 144),
               "a new member must be copied too");

static void copy_cell(BnCell *to, const BnCell *from) {
    to->shape.count = from->shape.count;
    to->rect = from->rect;
    to->floor = from->floor;
    to->ceiling = from->ceiling;
    to->water = from->water;
    to->face_range = from->face_range;
    to->travel_cost = from->travel_cost;
    to->platform_hash = from->platform_hash;
    to->source = from->source;
    to->liquid = from->liquid;
    to->steep = from->steep;
    to->platform = from->platform;
    to->hairline = from->hairline;
}

static void copy_patch(BnPatch *to, const BnPatch *from) {
    to->shape.count = from->shape.count;
    to->floor = from->floor;
    to->headroom = from->headroom;
    to->width.kind = from->width.kind;
    if (from->width.kind == BN_WIDTH_LINEAR)
        to->width.linear = from->width.linear;
    else
        to->width.gap = from->width.gap;
    to->water_depth = from->water_depth;
    to->travel_cost = from->travel_cost;
    to->liquid = from->liquid;
    to->source = from->source;
}

static void copy_head(BnEntry *to, const BnEntry *from) {
    to->key = from->key;
    to->kind = from->kind;
    to->n_cells = from->n_cells;
    if (from->kind == BN_ENTRY_BLOCK) {
        to->block.rect = from->block.rect;
        to->block.n_cells = from->block.n_cells;
    } else if (from->kind == BN_ENTRY_PATCHES) {
        to->patches.count = from->patches.count;
        to->patches.dependency_rect = from->patches.dependency_rect;
    } else if (from->kind == BN_ENTRY_REACHES) {
        memcpy(to->reaches, from->reaches, sizeof to->reaches);
    }
}

/* ---- The traversal ---- */

static size_t padded(size_t size) {
    return (size + 7) & ~(size_t)7;
}

/* These two return the start of the bytes that they append. */
static void *add_room(GByteArray *out, size_t size) {
    guint start = out->len;
    return g_byte_array_set_size(out, start + (guint)size)->data + start;
}

static void *add_zeroes(GByteArray *out, size_t size) {
    return memset(add_room(out, size), 0, size);
}

/* Appends an array when writing. When reading, returns where it lies in the input. */
static inline const void *walk_array(Walk *walk, const void *items, int count, size_t item_size) {
    size_t size = (size_t)count * item_size, room = padded(size);
    if (walk->out) {
        if (size) g_byte_array_append(walk->out, items, (guint)size);
        if (room > size) add_zeroes(walk->out, room - size);
        return items;
    }
    walk->failed |= count < 0 || room > (size_t)(walk->end - walk->at);
    if (walk->failed) return NULL;
    walk->at += room;
    return walk->at - room;
}

#define WALK(walk, items, count) ((items) = walk_array(walk, items, count, sizeof *(items)))

/* Cells and patches both have their polygon as their first member. */
static BnPolygon *shape_at(const void *items, int index, size_t item_size) {
    return (BnPolygon *)((const char *)items + (size_t)index * item_size);
}

/* The output grows once for all shapes, since growing it takes longer than copying one. */
static void walk_shapes(Walk *walk, const void *items, int count, size_t item_size) {
    if (!walk->out) {
        for (int i = 0; !walk->failed && i < count; i++) {
            BnPolygon *shape = shape_at(items, i, item_size);
            WALK(walk, shape->points, shape->count);
        }
        return;
    }
    size_t n_points = 0;
    for (int i = 0; i < count; i++) n_points += (size_t)shape_at(items, i, item_size)->count;
    BnVec2 *to = add_room(walk->out, n_points * sizeof *to);
    for (int i = 0; i < count; i++) {
        const BnPolygon *shape = shape_at(items, i, item_size);
        memcpy(to, shape->points, (size_t)shape->count * sizeof *to);
        to += shape->count;
    }
}

static void walk_block(Walk *walk, BnBlock *block) {
    if (walk->out) {
        BnCell *copies = add_zeroes(walk->out, padded((size_t)block->n_cells * sizeof *copies));
        for (int i = 0; i < block->n_cells; i++) copy_cell(&copies[i], &block->cells[i]);
    } else {
        WALK(walk, block->cells, block->n_cells);
    }
    walk_shapes(walk, block->cells, block->n_cells, sizeof *block->cells);
}

static void walk_patches(Walk *walk, BnPatches *patches) {
    if (walk->out) {
        BnPatch *copies = add_zeroes(walk->out, padded((size_t)patches->count * sizeof *copies));
        for (int i = 0; i < patches->count; i++) copy_patch(&copies[i], &patches->at[i]);
    } else {
        WALK(walk, patches->at, patches->count);
    }
    walk_shapes(walk, patches->at, patches->count, sizeof *patches->at);
}

static void walk_entry(Walk *walk, BnEntry *entry) {
    switch (entry->kind) {
    case BN_ENTRY_BLOCK: walk_block(walk, &entry->block); break;
    case BN_ENTRY_PORTALS:
        WALK(walk, entry->portals.first, entry->n_cells + 1);
        if (!walk->failed) WALK(walk, entry->portals.at, entry->portals.first[entry->n_cells]);
        break;
    case BN_ENTRY_PATCHES: walk_patches(walk, &entry->patches); break;
    default: break;
    }
}

/* The members of an entry that come before its arena. */
#define HEAD_SIZE offsetof(BnEntry, arena)

void bn_entry_to_bytes(const BnEntry *entry, GByteArray *bytes) {
    BnEntry copy = *entry;
    g_byte_array_set_size(bytes, 0);
    copy_head(add_zeroes(bytes, sizeof copy), entry);
    g_byte_array_set_size(bytes, HEAD_SIZE);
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
