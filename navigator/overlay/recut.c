/* Walks the quadtree's squares down to the stored blocks that differences touch. Each of those is
 * divided and cut as a whole build would, from the elements near it alone. */
#include "navigator/overlay/recut.h"

#include "base/work.h"
#include "navigator/build/stages.h"
#include "navigator/overlay/unpacked.h"

/* One square, cut again. */
typedef struct Recut {
    BnHash key; /* of all that it was cut from; first, so that a recut is its own key */
    BnStoredBlock stored;
    GPtrArray *added; /* BnElement; NULL once it has been cut */
    BnQuadNode tree;
    BnChunkBlock *blocks;
    int n_blocks;
    bool is_used;
} Recut;

static void free_recut(void *data) {
    Recut *recut = data;
    g_clear_pointer(&recut->added, g_ptr_array_unref);
    bn_quadtree_clear(&recut->tree);
    for (int i = 0; i < recut->n_blocks; i++)
        for (int set = 0; set < BN_N_CLIP_SETS; set++) bn_entry_unref(recut->blocks[i].cuts[set]);
    g_free(recut->blocks);
    g_free(recut);
}

static gboolean have_same_key(const void *first, const void *second) {
    return bn_hashes_equal(*(const BnHash *)first, *(const BnHash *)second);
}

GHashTable *bn_recuts_new(void) {
    return g_hash_table_new_full(g_int64_hash, have_same_key, free_recut, NULL);
}

/* A stored block that stays, or else a square that is cut again. */
typedef struct Square {
    const BnStoredBlock *stored;
    const Recut *recut;
} Square;

typedef struct Walk {
    BnRecutInput input;
    GHashTable *recuts;
    guint next;         /* of the stored blocks */
    GArray *squares;    /* Square, in Z-order */
    GPtrArray *pending; /* Recut */
} Walk;

/* ---- Cutting one square ---- */

typedef BN_LIST(BnQuadItem *) Items;

static BnRect reach_of(BnRect square) {
    return bn_rect_grown(square, BN_BLOCK_MARGIN);
}

static void add_items(Items *items, const BnElement *element, BnRect square, const BnRules *rules,
                      BnWorker *worker) {
    BnArena *scratch = &worker->scratch;
    BnElementVolumes shapes = bn_element_volumes(element, rules, &worker->lasting, scratch);
    BnHash hash = bn_hash_both(bn_element_hash(element), bn_hash(rules, sizeof *rules));
    for (int i = 0; i < shapes.count; i++) {
        if (!bn_rects_meet(bn_box_rect(shapes.volumes[i].bounds), reach_of(square))) continue;
        BnQuadItem item = {.volume = shapes.volumes[i],
                           .hash = {hash.low + (uint64_t)i, hash.high},
                           .index = (uint32_t)items->count,
                           .clip = (uint8_t)(element->clip % BN_N_CLIP_SETS)};
        BN_PUSH(scratch, *items, BN_COPY(scratch, &item, 1));
    }
    bn_spend(3);
}

static Items items_of(const Walk *walk, const Recut *recut, BnWorker *worker) {
    const BnStoredLevel *level = walk->input.level;
    BnStoredBlock stored = recut->stored;
    Items items = {0};
    for (int i = 0; i < stored.n_geometries; i++) {
        const BnUnpacked *unpacked = g_hash_table_lookup(
            walk->input.unpacked, level->cut_from->pdata[stored.first_geometry + i]);
        const BnSceneElement *elements = bn_scene_contents(unpacked->scene).elements;
        BN_INDEX_EACH (near, &unpacked->index, bn_rect_grown(reach_of(stored.rect), BN_TOL_EDGE))
            if (!unpacked->is_gone[near])
                add_items(&items, &elements[near].element, stored.rect, &level->rules, worker);
    }
    for (guint i = 0; i < recut->added->len; i++)
        add_items(&items, recut->added->pdata[i], stored.rect, &level->rules, worker);
    return items;
}

typedef BN_LIST(const BnQuadNode *) Leaves;

static void list_leaves(const BnQuadNode *node, bool with_empty, Leaves *leaves, BnArena *arena) {
    if (!node->children && (node->n_items || with_empty)) BN_PUSH(arena, *leaves, node);
    for (int i = 0; node->children && i < 4; i++)
        list_leaves(&node->children[i], with_empty, leaves, arena);
}

/* The blocks of a sector fill their tile, and those of a whole build lie only where volumes do. */
static void cut_square(void *context, int job, BnWorker *worker) {
    const Walk *walk = context;
    const BnStoredLevel *level = walk->input.level;
    Recut *recut = walk->pending->pdata[job];
    BnArenaMark mark = bn_arena_mark(&worker->lasting);
    Items items = items_of(walk, recut, worker);
    recut->tree.rect = recut->stored.rect;
    bn_quadtree_update(&recut->tree, items.at, items.count);
    bool fills = level->selection &&
                 bn_index_meets(&level->index, bn_rect_grown(recut->stored.rect, -BN_BLOCK_MARGIN));
    Leaves leaves = {0};
    list_leaves(&recut->tree, fills, &leaves, &worker->scratch);
    recut->blocks = g_new0(BnChunkBlock, leaves.count);
    recut->n_blocks = leaves.count;
    for (int i = 0; i < leaves.count; i++)
        bn_cut_chunk_block(leaves.at[i], level->carved, &recut->blocks[i], worker);
    bn_quadtree_clear(&recut->tree);
    g_clear_pointer(&recut->added, g_ptr_array_unref);
    bn_arena_rewind(&worker->lasting, mark);
}

/* ---- Finding the squares ---- */

static BnHash key_of(const Walk *walk, BnStoredBlock stored, const GPtrArray *differences) {
    const BnStoredLevel *level = walk->input.level;
    BnHash key = bn_hash_both(bn_hash(&stored.rect, sizeof stored.rect),
                              bn_hash(&level->rules, sizeof level->rules));
    bool is_stored = bn_index_meets(&level->index, bn_rect_grown(stored.rect, -BN_BLOCK_MARGIN));
    key = bn_hash_both(key, (BnHash){level->carved, is_stored});
    for (int i = 0; i < stored.n_geometries; i++) {
        const BnGeometry *geometry = level->cut_from->pdata[stored.first_geometry + i];
        key = bn_hash_both(key, (BnHash){geometry->checksum, geometry->size});
    }
    for (guint i = 0; i < differences->len; i++)
        key = bn_hash_both(key, ((const BnDifference *)differences->pdata[i])->hash);
    return key;
}

static Recut *add_pending(Walk *walk, BnHash key, BnStoredBlock stored,
                          const GPtrArray *differences) {
    Recut *recut = g_new(Recut, 1);
    *recut = (Recut){.key = key, .stored = stored, .added = g_ptr_array_new()};
    for (guint i = 0; i < differences->len; i++) {
        const BnDifference *difference = differences->pdata[i];
        if (difference->added) g_ptr_array_add(recut->added, (void *)difference->added);
    }
    for (int i = 0; i < stored.n_geometries; i++)
        bn_unpacked_get(walk->input.unpacked,
                        walk->input.level->cut_from->pdata[stored.first_geometry + i],
                        walk->input.parallel);
    g_hash_table_add(walk->recuts, recut);
    g_ptr_array_add(walk->pending, recut);
    return recut;
}

static void add_recut(Walk *walk, BnStoredBlock stored, const GPtrArray *differences) {
    BnHash key = key_of(walk, stored, differences);
    Recut *recut = g_hash_table_lookup(walk->recuts, &key);
    if (!recut) recut = add_pending(walk, key, stored, differences);
    recut->is_used = true;
    g_array_append_vals(walk->squares, &(Square){NULL, recut}, 1);
}

static bool contains(BnRect outer, BnRect inner) {
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y &&
           outer.high.x >= inner.high.x && outer.high.y >= inner.high.y;
}

/* NULL unless the next stored block lies in the square. */
static const BnStoredBlock *next_in(const Walk *walk, BnRect square) {
    const GArray *blocks = walk->input.level->blocks;
    if (walk->next == blocks->len) return NULL;
    const BnStoredBlock *block = &g_array_index(blocks, BnStoredBlock, walk->next);
    return contains(square, block->rect) ? block : NULL;
}

/* NULL if no absent tile overlaps the square. */
static const BnRect *absent_in(const Walk *walk, BnRect square) {
    const GArray *absent = walk->input.level->absent;
    for (guint i = 0; i < absent->len; i++)
        if (bn_rects_overlap(g_array_index(absent, BnRect, i), square))
            return &g_array_index(absent, BnRect, i);
    return NULL;
}

/* `around` has at least the differences that touch the square. */
static void visit(Walk *walk, BnRect square, const GPtrArray *around) {
    g_autoptr(GPtrArray) differences = g_ptr_array_new();
    for (guint i = 0; i < around->len; i++)
        if (bn_rects_meet(((const BnDifference *)around->pdata[i])->rect, reach_of(square)))
            g_ptr_array_add(differences, around->pdata[i]);
    bn_spend_ticks(20 + around->len);
    const BnStoredBlock *block = next_in(walk, square);
    if (!differences->len) {
        for (; block; walk->next++, block = next_in(walk, square))
            g_array_append_vals(walk->squares, &(Square){block, NULL}, 1);
        return;
    }
    const BnRect *absent = block ? NULL : absent_in(walk, square);
    if (block ? contains(block->rect, square) : !absent) {
        walk->next += block != NULL;
        add_recut(walk, block ? *block : (BnStoredBlock){.rect = square}, differences);
        return;
    }
    if ((absent && contains(*absent, square)) || square.high.x - square.low.x <= BN_BLOCK_SIZE)
        return;
    for (int i = 0; i < 4; i++) visit(walk, bn_rect_quarter(square, i), differences);
}

/* The empty tiles beside a sector may lie outside the quadtree of a build. */
static BnRect root_of(const BnStoredLevel *level) {
    BnRect root = bn_quadtree_new().rect;
    const BnIndex *index = &level->index;
    bool fits = !index->count || contains(root, index->levels[index->n_levels - 1][0]);
    return fits ? root : bn_rect_grown(root, root.high.x);
}

static gboolean is_unwanted(void *key, void *value G_GNUC_UNUSED, void *user G_GNUC_UNUSED) {
    Recut *recut = key;
    bool is_wanted = recut->is_used && !recut->added;
    recut->is_used = false;
    return !is_wanted;
}

static GArray *tiles_of(const GArray *squares) {
    GArray *tiles = g_array_sized_new(FALSE, FALSE, sizeof(BnCutTile), squares->len);
    for (guint i = 0; i < squares->len; i++) {
        Square square = g_array_index(squares, Square, i);
        BnCutTile tile = square.stored ? (BnCutTile){square.stored->rect, square.stored->cuts, 1}
                                       : (BnCutTile){square.recut->stored.rect,
                                                     square.recut->blocks, square.recut->n_blocks};
        if (tile.n_blocks) g_array_append_val(tiles, tile);
    }
    return tiles;
}

GArray *bn_recut(const BnRecutInput *input, GHashTable *recuts, GError **error) {
    g_autoptr(GArray) squares = g_array_new(FALSE, FALSE, sizeof(Square));
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_autoptr(GPtrArray) differences = g_ptr_array_sized_new(input->differences->len);
    for (guint i = 0; i < input->differences->len; i++)
        g_ptr_array_add(differences, &g_array_index(input->differences, BnDifference, i));
    Walk walk = {*input, recuts, 0, squares, pending};
    visit(&walk, root_of(input->level), differences);
    bool is_sound = walk.next == input->level->blocks->len || bn_refuse_stored_blocks(error);
    if (is_sound) bn_parallel_for(input->parallel, cut_square, &walk, (int)pending->len, 0);
    g_hash_table_foreach_remove(recuts, is_unwanted, NULL);
    return is_sound && bn_check_measuring(input->parallel, error) ? tiles_of(squares) : NULL;
}
