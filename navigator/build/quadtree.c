/* A region quadtree that is updated in place. A node is subdivided while too many volumes have a
 * corner in it, and its children are merged again when few do. Each leaf lists the volumes that
 * touch it, and keeps a hash of them as its cache key. */
#include "navigator/build/quadtree.h"

#include "base/work.h"

/* u. A power of two beyond BN_MAX_COORDINATE, so that borders fall on mappers' grids. */
#define ROOT_RADIUS 0x1p20

/* A node is subdivided only if more volumes than this have a corner in it. */
enum { FEW_CORNERS = 8 };

/* The same for the last subdivision, to the smallest blocks. Each border adds cells, walls and
 * patches, which slows a full build by more than the smaller blocks speed up an edit. */
enum { MANY_CORNERS = 160 };

BnQuadNode bn_quadtree_new(void) {
    return (BnQuadNode){.rect = bn_rect_grown((BnRect){{0, 0}, {0, 0}}, ROOT_RADIUS)};
}

void bn_quadtree_clear(BnQuadNode *tree) {
    for (int i = 0; tree->children && i < 4; i++) bn_quadtree_clear(&tree->children[i]);
    g_clear_pointer(&tree->children, g_free);
    g_clear_pointer(&tree->items, g_free);
    tree->n_items = 0;
}

/* An item on its way down the tree. Its bounds are copied, since every level reads them. */
typedef struct Change {
    BnRect rect;
    BnQuadItem *item;
    /* What it adds to the count of a node that it has a corner in. A placeholder alone is enough to
     * subdivide the node, so that only the tiles near it make its thing be gathered. */
    int weight;
} Change;

static int corners_of(const Change *change, BnRect rect) {
    BnRect own = change->rect;
    return change->weight * (((own.low.x >= rect.low.x) | (own.high.x <= rect.high.x)) &
                             ((own.low.y >= rect.low.y) | (own.high.y <= rect.high.y)));
}

static Change *changes_of(BnQuadItem *const *items, int count) {
    Change *changes = g_new(Change, count);
    for (int i = 0; i < count; i++) {
        int weight =
            (items[i]->is_placeholder ? FEW_CORNERS + 1 : 1) * (items[i]->is_removed ? -1 : 1);
        changes[i] = (Change){bn_box_rect(items[i]->volume.bounds), items[i], weight};
    }
    return changes;
}

static bool is_before(const BnQuadItem *a, const BnQuadItem *b) {
    return a->thing != b->thing ? a->thing < b->thing : a->index < b->index;
}

/* Merges a sorted list into the node's own, dropping removed items and duplicates. */
static void add_items(BnQuadNode *node, BnQuadItem *const *added, int n_added) {
    BnQuadItem **old = node->items, **all = g_new(BnQuadItem *, node->n_items + n_added);
    int count = 0;
    for (int i = 0, k = 0; i < node->n_items || k < n_added;) {
        bool takes_old = k >= n_added || (i < node->n_items && !is_before(added[k], old[i]));
        BnQuadItem *next = takes_old ? old[i++] : added[k++];
        if (!next->is_removed && (!count || all[count - 1] != next)) all[count++] = next;
    }
    g_free(old);
    node->items = all;
    node->n_items = count;
}

static BnHash key_without(const BnQuadNode *block, unsigned passes_clip) {
    bn_spend_ticks((int64_t)block->n_items * 2);
    enum { CAPACITY = 64 };
    BnHash parts[CAPACITY] = {bn_hash(&block->rect, sizeof block->rect)};
    size_t count = 1;
    for (int i = 0; i < block->n_items; i++) {
        if (bn_clip_stops(block->items[i]->clip, passes_clip))
            parts[count++] = block->items[i]->hash;
        if (count < CAPACITY) continue;
        parts[0] = bn_hash(parts, sizeof parts);
        count = 1;
    }
    return bn_hash(parts, count * sizeof *parts);
}

BnHash bn_block_key(const BnQuadNode *block, unsigned passes_clip) {
    return bn_clips_passed(block->clips, passes_clip) ? key_without(block, passes_clip)
                                                      : block->key;
}

static void summarize_leaf(BnQuadNode *block) {
    block->clips = 0;
    block->has_placeholder = false;
    for (int i = 0; i < block->n_items; i++) {
        block->clips |= 1U << block->items[i]->clip;
        block->has_placeholder |= block->items[i]->is_placeholder;
    }
    block->key = key_without(block, 0);
}

/* Some of an array of changes, in order. */
typedef struct Selection {
    const Change *changes;
    int *indices;
    int count;
} Selection;

static Selection select_all(const Change *changes, int count) {
    Selection all = {changes, g_new(int, count), count};
    for (int i = 0; i < count; i++) all.indices[i] = i;
    return all;
}

static void update_node(BnQuadNode *node, Selection selection);

/* Shares out changes that touch the node among its children, in one pass without branches. */
static void update_children(BnQuadNode *node, Selection selection) {
    size_t count = (size_t)selection.count;
    g_autofree int *indices = g_new(int, 4 * count);
    int *ends[4] = {indices, indices + count, indices + 2 * count, indices + 3 * count};
    BnVec2 middle = bn_mix2(node->rect.low, node->rect.high, 0.5);
    BnRect near = bn_rect_grown((BnRect){middle, middle}, BN_BLOCK_MARGIN);
    for (size_t i = 0; i < count; i++) {
        int index = selection.indices[i];
        BnRect own = selection.changes[index].rect;
        const bool columns[] = {own.low.x <= near.high.x, own.high.x >= near.low.x};
        const bool rows[] = {own.low.y <= near.high.y, own.high.y >= near.low.y};
        for (int child = 0; child < 4; child++) {
            *ends[child] = index;
            ends[child] += columns[child & 1] & rows[child >> 1];
        }
    }
    for (size_t child = 0; child < 4; child++) {
        int *first = indices + child * count;
        if (ends[child] > first)
            update_node(&node->children[child],
                        (Selection){selection.changes, first, (int)(ends[child] - first)});
    }
}

static void make_children(BnQuadNode *node) {
    node->children = g_new(BnQuadNode, 4);
    for (int i = 0; i < 4; i++)
        node->children[i] =
            (BnQuadNode){.rect = bn_rect_quarter(node->rect, i), .is_resident = node->is_resident};
}

static void subdivide(BnQuadNode *node) {
    make_children(node);
    Change *changes = changes_of(node->items, node->n_items);
    Selection all = select_all(changes, node->n_items);
    update_children(node, all);
    g_free(all.indices);
    g_free(changes);
    g_clear_pointer(&node->items, g_free);
    node->n_items = 0;
}

/* No child has more corners than its parent, so each is a leaf by now. */
static void merge_children(BnQuadNode *node) {
    node->is_resident = false;
    for (BnQuadNode *child = node->children; child < node->children + 4; child++) {
        add_items(node, child->items, child->n_items);
        node->is_resident |= child->is_resident;
        bn_quadtree_clear(child);
    }
    g_clear_pointer(&node->children, g_free);
}

static bool is_crowded(const BnQuadNode *node) {
    double size = node->rect.high.x - node->rect.low.x;
    return size > BN_BLOCK_SIZE &&
           node->n_corners > (size > 2 * BN_BLOCK_SIZE ? FEW_CORNERS : MANY_CORNERS);
}

static void add_selection(BnQuadNode *node, Selection selection) {
    BnQuadItem **items = g_new(BnQuadItem *, selection.count);
    for (int i = 0; i < selection.count; i++)
        items[i] = selection.changes[selection.indices[i]].item;
    add_items(node, items, selection.count);
    g_free(items);
}

static void update_node(BnQuadNode *node, Selection selection) {
    bn_spend_ticks((int64_t)selection.count * 3);
    int n_corners = node->n_corners;
    for (int i = 0; i < selection.count; i++)
        n_corners += corners_of(&selection.changes[selection.indices[i]], node->rect);
    node->n_corners = n_corners;
    bool divided = is_crowded(node);
    if (divided && !node->children && !node->n_items) make_children(node);
    if (node->children) {
        update_children(node, selection);
        if (!divided) merge_children(node);
    } else {
        add_selection(node, selection);
        if (divided) subdivide(node);
    }
    if (!divided) summarize_leaf(node);
}

void bn_quadtree_update(BnQuadNode *tree, BnQuadItem *const *items, int count) {
    Change *changes = changes_of(items, count);
    Selection all = select_all(changes, count);
    update_node(tree, all);
    g_free(all.indices);
    g_free(changes);
}

static void list_blocks(BnQuadNode *node, GPtrArray *blocks) {
    if (node->n_items) g_ptr_array_add(blocks, node);
    for (int i = 0; node->children && i < 4; i++) list_blocks(&node->children[i], blocks);
}

void bn_quadtree_list(BnQuadNode *tree, double tile_size, GPtrArray *blocks, GArray *tiles) {
    if (tree->children && tree->rect.high.x - tree->rect.low.x > tile_size) {
        for (int i = 0; i < 4; i++) bn_quadtree_list(&tree->children[i], tile_size, blocks, tiles);
        return;
    }
    BnTile tile = {tree->rect, (int)blocks->len, 0};
    list_blocks(tree, blocks);
    tile.count = (int)blocks->len - tile.first;
    if (tile.count) g_array_append_val(tiles, tile);
}
