/* A region quadtree that is updated in place. A node is subdivided while too many volumes have a
 * corner in it, and its children are merged again when few do. Each leaf lists the volumes that
 * touch it, and keeps a hash of them as its cache key. */
#include "navigator/build/quadtree.h"

/* u. A power of two beyond BN_MAX_COORDINATE, so that borders fall on mappers' grids. */
#define WORLD_RADIUS 0x1p20

/* A node is subdivided only if more volumes than this have a corner in it. */
enum { FEW_CORNERS = 8 };

/* The same for the last subdivision, to the smallest blocks. Each border adds cells, walls and
 * patches, which slows a full build by more than the smaller blocks speed up an edit. */
enum { MANY_CORNERS = 160 };

BnPlot bn_atlas_new(void) {
    return (BnPlot){.rect = bn_rect_grown((BnRect){{0, 0}, {0, 0}}, WORLD_RADIUS)};
}

void bn_atlas_clear(BnPlot *atlas) {
    for (int i = 0; atlas->quarters && i < 4; i++) bn_atlas_clear(&atlas->quarters[i]);
    g_clear_pointer(&atlas->quarters, g_free);
    g_clear_pointer(&atlas->tenants, g_free);
    atlas->n_tenants = 0;
}

/* What an item adds to a node's count of corners. A placeholder alone is enough to subdivide the
 * node, so that only the tiles near it make its thing be gathered. */
static int crowding_by(const BnTenant *tenant, BnRect rect) {
    const BnBox *box = &tenant->volume.bounds;
    bool has_corner = (box->low.x >= rect.low.x || box->high.x <= rect.high.x) &&
                      (box->low.y >= rect.low.y || box->high.y <= rect.high.y);
    return has_corner * (tenant->stands_in ? FEW_CORNERS + 1 : 1) * (tenant->leaves ? -1 : 1);
}

static bool is_before(const BnTenant *a, const BnTenant *b) {
    return a->thing != b->thing ? a->thing < b->thing : a->index < b->index;
}

/* Merges a sorted list into the node's own, dropping removed items and duplicates. */
static void add_tenants(BnPlot *plot, BnTenant *const *added, int n_added) {
    BnTenant **old = plot->tenants, **all = g_new(BnTenant *, plot->n_tenants + n_added);
    int count = 0;
    for (int i = 0, k = 0; i < plot->n_tenants || k < n_added;) {
        bool takes_old = k == n_added || (i < plot->n_tenants && !is_before(added[k], old[i]));
        BnTenant *next = takes_old ? old[i++] : added[k++];
        if (!next->leaves && (!count || all[count - 1] != next)) all[count++] = next;
    }
    g_free(old);
    plot->tenants = all;
    plot->n_tenants = count;
}

static BnHash key_without(const BnPlot *block, unsigned passes_clip) {
    enum { ROOM = 64 };
    BnHash parts[ROOM] = {bn_hash(&block->rect, sizeof block->rect)};
    size_t count = 1;
    for (int i = 0; i < block->n_tenants; i++) {
        if (bn_clip_stops(block->tenants[i]->clip, passes_clip))
            parts[count++] = block->tenants[i]->hash;
        if (count < ROOM) continue;
        parts[0] = bn_hash(parts, sizeof parts);
        count = 1;
    }
    return bn_hash(parts, count * sizeof *parts);
}

BnHash bn_plot_key(const BnPlot *block, unsigned passes_clip) {
    return bn_clips_passed(block->clips, passes_clip) ? key_without(block, passes_clip)
                                                      : block->key;
}

static void sum_up(BnPlot *block) {
    block->clips = 0;
    block->has_stand_in = false;
    for (int i = 0; i < block->n_tenants; i++) {
        block->clips |= 1U << block->tenants[i]->clip;
        block->has_stand_in |= block->tenants[i]->stands_in;
    }
    block->key = key_without(block, 0);
}

static void change_quarters(BnPlot *plot, BnTenant *const *changes, int count) {
    g_autofree BnTenant **own = g_new(BnTenant *, count);
    for (BnPlot *quarter = plot->quarters; quarter < plot->quarters + 4; quarter++) {
        BnRect near = bn_rect_grown(quarter->rect, BN_ATLAS_MARGIN);
        int n_own = 0;
        for (int i = 0; i < count; i++)
            if (bn_rects_meet(bn_box_rect(changes[i]->volume.bounds), near))
                own[n_own++] = changes[i];
        if (n_own) bn_atlas_change(quarter, own, n_own);
    }
}

static void divide(BnPlot *plot) {
    plot->quarters = g_new(BnPlot, 4);
    for (int i = 0; i < 4; i++)
        plot->quarters[i] = (BnPlot){.rect = bn_rect_quarter(plot->rect, i), .kept = plot->kept};
    change_quarters(plot, plot->tenants, plot->n_tenants);
    g_clear_pointer(&plot->tenants, g_free);
    plot->n_tenants = 0;
}

/* No child has more corners than its parent, so each is a leaf by now. */
static void join(BnPlot *plot) {
    plot->kept = false;
    for (BnPlot *quarter = plot->quarters; quarter < plot->quarters + 4; quarter++) {
        add_tenants(plot, quarter->tenants, quarter->n_tenants);
        plot->kept |= quarter->kept;
        bn_atlas_clear(quarter);
    }
    g_clear_pointer(&plot->quarters, g_free);
}

static bool is_crowded(const BnPlot *plot) {
    double size = plot->rect.high.x - plot->rect.low.x;
    return size > BN_BLOCK_SIZE &&
           plot->crowding > (size > 2 * BN_BLOCK_SIZE ? FEW_CORNERS : MANY_CORNERS);
}

void bn_atlas_change(BnPlot *atlas, BnTenant *const *changes, int count) {
    for (int i = 0; i < count; i++) atlas->crowding += crowding_by(changes[i], atlas->rect);
    bool divided = is_crowded(atlas);
    if (atlas->quarters) {
        change_quarters(atlas, changes, count);
        if (!divided) join(atlas);
    } else {
        add_tenants(atlas, changes, count);
        if (divided) divide(atlas);
    }
    if (!divided) sum_up(atlas);
}

static void list_blocks(BnPlot *plot, GPtrArray *blocks) {
    if (plot->n_tenants) g_ptr_array_add(blocks, plot);
    for (int i = 0; plot->quarters && i < 4; i++) list_blocks(&plot->quarters[i], blocks);
}

void bn_atlas_list(BnPlot *atlas, double tile_size, GPtrArray *blocks, GArray *tiles) {
    if (atlas->quarters && atlas->rect.high.x - atlas->rect.low.x > tile_size) {
        for (int i = 0; i < 4; i++) bn_atlas_list(&atlas->quarters[i], tile_size, blocks, tiles);
        return;
    }
    BnTile tile = {atlas->rect, (int)blocks->len, 0};
    list_blocks(atlas, blocks);
    tile.count = (int)blocks->len - tile.first;
    if (tile.count) g_array_append_val(tiles, tile);
}
