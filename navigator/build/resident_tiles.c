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

static int count_kept(const GPtrArray *blocks, const BnTile *tile) {
    int count = 0;
    for (int i = tile->first; i < tile->first + tile->count; i++)
        count += ((const BnPlot *)blocks->pdata[i])->kept;
    return count;
}

/* Removes the blocks of absent tiles, which have been set to NULL, and renumbers the tiles' ranges.
 */
static void close_gaps(BnKept *kept) {
    int *places = g_new(int, kept->blocks->len);
    int count = 0;
    for (guint i = 0; i < kept->blocks->len; i++) {
        places[i] = count;
        if (kept->blocks->pdata[i]) kept->blocks->pdata[count++] = kept->blocks->pdata[i];
    }
    g_ptr_array_set_size(kept->blocks, count);
    for (guint i = 0; i < kept->tiles->len; i++) {
        BnTile *tile = &g_array_index(kept->tiles, BnTile, i);
        tile->first = places[tile->first];
    }
    g_free(places);
}

BnKept bn_choose_tiles(BnPlot *atlas, double tile_size, BnFocus focus) {
    BnKept kept = {g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(BnTile)),
                   g_array_new(FALSE, FALSE, sizeof(BnRect)), .waiting = INFINITY};
    bn_atlas_list(atlas, tile_size, kept.blocks, kept.tiles);
    if (focus.is_set) g_array_sort_with_data(kept.tiles, nearest_first, &focus.at);
    BnTile *tiles = (void *)kept.tiles->data;
    int n_tiles = (int)kept.tiles->len, n_before = 0, count = 0;
    int n_wanted = focus.is_set && focus.max_tiles ? MIN(focus.max_tiles, n_tiles) : n_tiles;
    for (int i = 0; i < n_wanted; i++) n_before += count_kept(kept.blocks, &tiles[i]) > 0;
    int most_new = focus.is_set ? MAX(n_before, FIRST_TILES) : n_tiles;
    for (int i = 0; i < n_tiles; i++) {
        BnTile tile = tiles[i];
        int n_old = count_kept(kept.blocks, &tile);
        bool stays = i < n_wanted && (n_old || kept.n_new < most_new);
        kept.differs |= n_old != (stays ? tile.count : 0);
        if (stays) {
            kept.n_new += !n_old;
            tiles[count++] = tile;
            continue;
        }
        if (i < n_wanted && !kept.n_waiting++) kept.waiting = bn_rect_distance(tile.rect, focus.at);
        g_array_append_val(kept.absent, tile.rect);
        for (int k = 0; k < tile.count; k++) kept.blocks->pdata[tile.first + k] = NULL;
    }
    g_array_set_size(kept.tiles, (guint)count);
    close_gaps(&kept);
    return kept;
}

static void keep_none(BnPlot *plot) {
    plot->kept = false;
    for (int i = 0; plot->quarters && i < 4; i++) keep_none(&plot->quarters[i]);
}

void bn_keep_tiles(BnPlot *atlas, const BnKept *kept) {
    keep_none(atlas);
    for (guint i = 0; i < kept->blocks->len; i++) ((BnPlot *)kept->blocks->pdata[i])->kept = true;
}

void bn_kept_clear(BnKept *kept) {
    g_clear_pointer(&kept->blocks, g_ptr_array_unref);
    g_clear_pointer(&kept->tiles, g_array_unref);
    g_clear_pointer(&kept->absent, g_array_unref);
}
