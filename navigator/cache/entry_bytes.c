/* An entry is stored as its struct followed by its arrays. Reading copies the bytes once, and
 * points the entry into that copy. */
#include "navigator/cache/entry_bytes.h"

/* One traversal of an entry both writes and reads it, so that the two cannot drift apart. */
typedef struct Serializer {
    GByteArray *out; /* NULL when reading */
    char *at, *end;
    bool failed;
} Serializer;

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
    } else if (from->kind == BN_ENTRY_DEPENDENCY_RECTS) {
        memcpy(to->dependency_rects, from->dependency_rects, sizeof to->dependency_rects);
    }
}

/* ---- The traversal ---- */

static size_t padded(size_t size) {
    return (size + 7) & ~(size_t)7;
}

/* These two return the start of the bytes that they append. */
static void *append_uninitialized(GByteArray *out, size_t size) {
    guint start = out->len;
    return g_byte_array_set_size(out, start + (guint)size)->data + start;
}

static void *append_zeroes(GByteArray *out, size_t size) {
    return memset(append_uninitialized(out, size), 0, size);
}

/* Appends an array when writing. When reading, returns where it lies in the input. */
static inline const void *code_array(Serializer *serializer, const void *items, int count,
                                     size_t item_size) {
    size_t size = (size_t)count * item_size, padded_size = padded(size);
    if (serializer->out) {
        if (size) g_byte_array_append(serializer->out, items, (guint)size);
        if (padded_size > size) append_zeroes(serializer->out, padded_size - size);
        return items;
    }
    serializer->failed |= count < 0 || padded_size > (size_t)(serializer->end - serializer->at);
    if (serializer->failed) return NULL;
    serializer->at += padded_size;
    return serializer->at - padded_size;
}

#define CODE_ARRAY(serializer, items, count)                                                       \
    ((items) = code_array(serializer, items, count, sizeof *(items)))

/* Cells and patches both have their polygon as their first member. */
static BnPolygon *shape_at(const void *items, int index, size_t item_size) {
    return (BnPolygon *)((const char *)items + (size_t)index * item_size);
}

/* The output grows once for all shapes, since growing it takes longer than copying one. */
static void code_shapes(Serializer *serializer, const void *items, int count, size_t item_size) {
    if (!serializer->out) {
        for (int i = 0; !serializer->failed && i < count; i++) {
            BnPolygon *shape = shape_at(items, i, item_size);
            CODE_ARRAY(serializer, shape->points, shape->count);
        }
        return;
    }
    size_t n_points = 0;
    for (int i = 0; i < count; i++) n_points += (size_t)shape_at(items, i, item_size)->count;
    BnVec2 *to = append_uninitialized(serializer->out, n_points * sizeof *to);
    for (int i = 0; i < count; i++) {
        const BnPolygon *shape = shape_at(items, i, item_size);
        memcpy(to, shape->points, (size_t)shape->count * sizeof *to);
        to += shape->count;
    }
}

static void code_block(Serializer *serializer, BnBlock *block) {
    if (serializer->out) {
        BnCell *copies =
            append_zeroes(serializer->out, padded((size_t)block->n_cells * sizeof *copies));
        for (int i = 0; i < block->n_cells; i++) copy_cell(&copies[i], &block->cells[i]);
    } else {
        CODE_ARRAY(serializer, block->cells, block->n_cells);
    }
    code_shapes(serializer, block->cells, block->n_cells, sizeof *block->cells);
}

static void code_patches(Serializer *serializer, BnPatches *patches) {
    if (serializer->out) {
        BnPatch *copies =
            append_zeroes(serializer->out, padded((size_t)patches->count * sizeof *copies));
        for (int i = 0; i < patches->count; i++) copy_patch(&copies[i], &patches->at[i]);
    } else {
        CODE_ARRAY(serializer, patches->at, patches->count);
    }
    code_shapes(serializer, patches->at, patches->count, sizeof *patches->at);
}

static void code_entry(Serializer *serializer, BnEntry *entry) {
    switch (entry->kind) {
    case BN_ENTRY_BLOCK: code_block(serializer, &entry->block); break;
    case BN_ENTRY_PORTALS:
        CODE_ARRAY(serializer, entry->portals.runs, bn_count_runs(entry->n_cells));
        CODE_ARRAY(serializer, entry->portals.first, entry->n_cells + 1);
        if (!serializer->failed)
            CODE_ARRAY(serializer, entry->portals.at, entry->portals.first[entry->n_cells]);
        break;
    case BN_ENTRY_PATCHES: code_patches(serializer, &entry->patches); break;
    default: break;
    }
}

/* The members of an entry that come before its arena. */
#define HEAD_SIZE offsetof(BnEntry, arena)

void bn_entry_to_bytes(const BnEntry *entry, GByteArray *bytes) {
    BnEntry copy = *entry;
    g_byte_array_set_size(bytes, 0);
    copy_head(append_zeroes(bytes, sizeof copy), entry);
    g_byte_array_set_size(bytes, HEAD_SIZE);
    code_entry(&(Serializer){.out = bytes}, &copy);
}

BnEntry *bn_entry_from_bytes(BnHash key, const void *bytes, size_t size) {
    if (size < HEAD_SIZE) return NULL;
    g_autoptr(BnEntry) entry = bn_entry_new(key);
    memcpy(entry, bytes, HEAD_SIZE);
    size -= HEAD_SIZE;
    if (!bn_hashes_equal(entry->key, key)) return NULL;
    if (entry->kind == BN_ENTRY_DEPENDENCY_RECTS) return g_steal_pointer(&entry);
    char *body = bn_arena_copy(&entry->arena, (const char *)bytes + HEAD_SIZE, size);
    if (!body) return NULL;
    Serializer serializer = {.at = body, .end = body + size};
    code_entry(&serializer, entry);
    return serializer.failed || serializer.at != serializer.end ? NULL : g_steal_pointer(&entry);
}
