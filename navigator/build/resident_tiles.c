/* Sorts the tiles by their distance from the focus, and doubles the number of resident tiles in
 * each round, up to the limit. */
#include "navigator/build/resident_tiles.h"

/* The first round has the tile under the focus and those around it. Each later round doubles the
 * number, so that tiles at the edge are measured again only a few times in all. */
enum { FIRST_TILES = 9 };

static int nearest_first(const void *first, const void *second, void *focus) {
    double a = bn_rect_distance(((const BnTile *)first)->rect, *(BnVec2 *)focus);
    double b = bn_rect_distance(((const BnTile *)second)->rect, *(BnVec2 *)focus);
    return (a > b) - (a < b);
}

static int count_resident(const GPtrArray *blocks, const BnTile *tile) {
    int count = 0;
    for (int i = tile->first; i < tile->first + tile->count; i++)
        count += ((const BnQuadNode *)blocks->pdata[i])->is_resident;
    return count;
}

/* Removes the blocks of absent tiles, which have been set to NULL, and renumbers the tiles' ranges.
 */
static void compact_blocks(BnResidentTiles *resident) {
    int *new_indices = g_new(int, resident->blocks->len);
    int count = 0;
    for (guint i = 0; i < resident->blocks->len; i++) {
        new_indices[i] = count;
        if (resident->blocks->pdata[i])
            resident->blocks->pdata[count++] = resident->blocks->pdata[i];
    }
    g_ptr_array_set_size(resident->blocks, count);
    for (guint i = 0; i < resident->tiles->len; i++) {
        BnTile *tile = &g_array_index(resident->tiles, BnTile, i);
        tile->first = new_indices[tile->first];
    }
    g_free(new_indices);
}

BnResidentTiles bn_resident_tiles_choose(BnQuadNode *tree, double tile_size, BnFocus focus) {
    BnResidentTiles resident = {g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(BnTile)),
                                g_array_new(FALSE, FALSE, sizeof(BnRect)),
                                .waiting_distance = INFINITY};
    bn_quadtree_list(tree, tile_size, resident.blocks, resident.tiles);
    if (focus.is_set) g_array_sort_with_data(resident.tiles, nearest_first, &focus.at);
    BnTile *tiles = (void *)resident.tiles->data;
    int n_tiles = (int)resident.tiles->len, n_before = 0, count = 0;
    int n_wanted = focus.is_set && focus.max_tiles ? MIN(focus.max_tiles, n_tiles) : n_tiles;
    for (int i = 0; i < n_wanted; i++) n_before += count_resident(resident.blocks, &tiles[i]) > 0;
    int max_new = focus.is_set ? MAX(n_before, FIRST_TILES) : n_tiles;
    for (int i = 0; i < n_tiles; i++) {
        BnTile tile = tiles[i];
        int n_old = count_resident(resident.blocks, &tile);
        bool stays = i < n_wanted && (n_old || resident.n_new < max_new);
        resident.differs |= n_old != (stays ? tile.count : 0);
        if (stays) {
            resident.n_new += !n_old;
            tiles[count++] = tile;
            continue;
        }
        if (i < n_wanted && !resident.n_waiting++)
            resident.waiting_distance = bn_rect_distance(tile.rect, focus.at);
        g_array_append_val(resident.absent, tile.rect);
        for (int k = 0; k < tile.count; k++) resident.blocks->pdata[tile.first + k] = NULL;
    }
    g_array_set_size(resident.tiles, (guint)count);
    compact_blocks(&resident);
    return resident;
}

static void clear_residency(BnQuadNode *node) {
    node->is_resident = false;
    for (int i = 0; node->children && i < 4; i++) clear_residency(&node->children[i]);
}

void bn_resident_tiles_commit(BnQuadNode *tree, const BnResidentTiles *resident) {
    clear_residency(tree);
    for (guint i = 0; i < resident->blocks->len; i++)
        ((BnQuadNode *)resident->blocks->pdata[i])->is_resident = true;
}

void bn_resident_tiles_clear(BnResidentTiles *resident) {
    g_clear_pointer(&resident->blocks, g_ptr_array_unref);
    g_clear_pointer(&resident->tiles, g_array_unref);
    g_clear_pointer(&resident->absent, g_array_unref);
}
