/* Bins the volumes of all sectors into the tiles of the grid. For each tile it enumerates the
 * combinations of sectors that can be loaded together, as bit sets, and decides which sector stores
 * each. */
#include "navigator/sector/layout_private.h"

#include "navigator/build/options.h"
#include "navigator/task.h"

/* ---- Relations between sectors ---- */

static bool lists(const int *indices, int count, int wanted) {
    for (int i = 0; i < count; i++)
        if (indices[i] == wanted) return true;
    return false;
}

bool bn_layout_are_exclusive(const BnSectorLayout *layout, int a, int b) {
    const BnSectorSource *first = &layout->sources[a], *second = &layout->sources[b];
    return lists(first->exclusive_with, first->n_exclusive_with, b) ||
           lists(second->exclusive_with, second->n_exclusive_with, a);
}

/* A sector that is exclusive with any other is never always there, whatever the boxes say. */
bool bn_layout_always_includes(const BnSectorLayout *layout, int owner, int other) {
    const BnSectorSource *first = &layout->sources[owner], *second = &layout->sources[other];
    return owner == other || ((first->has_box || second->has_box) && !layout->is_exclusive[other] &&
                              !lists(first->overlaps, first->n_overlaps, other) &&
                              !lists(second->overlaps, second->n_overlaps, owner));
}

const BnLayoutTile *bn_layout_tile(const BnSectorLayout *layout, BnTileCoord coord) {
    return g_hash_table_lookup(layout->tiles, &(guint){bn_tile_morton_code(coord)});
}

uint64_t bn_layout_geometry_hash(const BnLayoutTile *tile, int source) {
    for (guint i = 0; i < tile->contributions->len; i++)
        if (bn_layout_contribution(tile, i)->source == source)
            return bn_layout_contribution(tile, i)->geometry_hash;
    return 0;
}

bool bn_layout_stores(const BnSectorLayout *layout, int source, const BnLayoutTile *tile) {
    if (!layout->sources[source].has_box) return bn_layout_geometry_hash(tile, source) != 0;
    return bn_rects_overlap(layout->sources[source].box,
                            bn_tile_square(tile->coord, layout->options.tile_size));
}

int bn_sector_layout_n_unstored(const BnSectorLayout *layout, int index) {
    int n_unstored = 0;
    for (guint i = 0; i < layout->source_tiles[index]->len; i++) {
        const BnLayoutTile *tile =
            bn_layout_tile(layout, g_array_index(layout->source_tiles[index], BnTileCoord, i));
        bool is_stored = bn_layout_stores(layout, index, tile);
        for (int other = 0; other < layout->count && !is_stored; other++)
            is_stored = bn_layout_stores(layout, other, tile);
        n_unstored += !is_stored;
    }
    return n_unstored;
}

/* ---- Combinations ---- */

static uint64_t contributions_where(const BnSectorLayout *layout, const BnLayoutTile *tile,
                                    int owner,
                                    bool (*holds)(const BnSectorLayout *, int owner, int other)) {
    uint64_t bits = 0;
    for (guint i = 0; i < tile->contributions->len; i++)
        bits |= (uint64_t)holds(layout, owner, bn_layout_contribution(tile, i)->source) << i;
    return bits;
}

/* Of the sectors that could store a combination, the last one does. */
static bool later_one_stores(const BnSectorLayout *layout, int owner, const BnLayoutTile *tile,
                             BnCombination combination) {
    uint64_t loaded = combination.needed;
    for (guint i = 0; i < tile->contributions->len; i++)
        loaded |= (uint64_t)(bn_layout_contribution(tile, i)->source == owner) << i;
    for (guint i = 0; i < tile->contributions->len; i++) {
        int other = bn_layout_contribution(tile, i)->source;
        if (combination.needed >> i & 1 && other > owner && bn_layout_stores(layout, other, tile) &&
            (loaded | contributions_where(layout, tile, other, bn_layout_always_includes)) ==
                combination.cut_from)
            return true;
    }
    return false;
}

static int refuse_too_many(const BnSectorLayout *layout, const BnLayoutTile *tile, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < tile->contributions->len; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "",
                               layout->sources[bn_layout_contribution(tile, i)->source].name);
    BnRect square = bn_tile_square(tile->coord, layout->options.tile_size);
    g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_SECTORS,
                "too many sectors overlap in the tile from %.0f %.0f to %.0f %.0f (%s): the limit "
                "is %d sectors, and %d combinations with any one; merge some, make them "
                "exclusive, or give them cell boxes",
                square.low.x, square.low.y, square.high.x, square.high.y, names->str,
                BN_MAX_SECTORS_IN_TILE, BN_MAX_COMBINATIONS);
    return 0;
}

int bn_layout_combinations(const BnSectorLayout *layout, int owner, const BnLayoutTile *tile,
                           BnCombination combinations[BN_MAX_COMBINATIONS], GError **error) {
    if (tile->contributions->len > BN_MAX_SECTORS_IN_TILE)
        return refuse_too_many(layout, tile, error);
    uint64_t included = contributions_where(layout, tile, owner, bn_layout_always_includes);
    uint64_t decided = included | contributions_where(layout, tile, owner, bn_layout_are_exclusive);
    int count = 1, n_kept = 0;
    combinations[0] = (BnCombination){included, 0};
    for (guint i = 0; i < tile->contributions->len; i++) {
        uint64_t bit = (uint64_t)1 << i;
        if (decided & bit) continue;
        uint64_t exclusive_with = contributions_where(
            layout, tile, bn_layout_contribution(tile, i)->source, bn_layout_are_exclusive);
        for (int k = 0, n_without = count; k < n_without; k++) {
            if (combinations[k].needed & exclusive_with) continue;
            if (count == BN_MAX_COMBINATIONS) return refuse_too_many(layout, tile, error);
            combinations[count++] =
                (BnCombination){combinations[k].cut_from | bit, combinations[k].needed | bit};
        }
    }
    for (int i = 0; i < count; i++)
        if (!later_one_stores(layout, owner, tile, combinations[i]))
            combinations[n_kept++] = combinations[i];
    return n_kept;
}

/* ---- Binning the geometry into tiles ---- */

static void clear_contribution(void *contribution) {
    g_ptr_array_unref(((BnContribution *)contribution)->items);
}

static void free_tile(void *tile) {
    g_array_unref(((BnLayoutTile *)tile)->contributions);
    g_free(tile);
}

/* Finds or adds a source's contribution to a tile. Sources come in order, so it is the last. */
static BnContribution *contribution_at(BnSectorLayout *layout, int source, BnTileCoord coord) {
    BnLayoutTile *tile = (BnLayoutTile *)bn_layout_tile(layout, coord);
    if (!tile) {
        tile = g_new(BnLayoutTile, 1);
        *tile = (BnLayoutTile){coord, g_array_new(FALSE, FALSE, sizeof(BnContribution))};
        g_array_set_clear_func(tile->contributions, clear_contribution);
        g_hash_table_insert(layout->tiles,
                            g_memdup2(&(guint){bn_tile_morton_code(coord)}, sizeof(guint)), tile);
    }
    GArray *contributions = tile->contributions;
    if (!contributions->len ||
        bn_layout_contribution(tile, contributions->len - 1)->source != source) {
        g_array_append_vals(contributions, &(BnContribution){source, g_ptr_array_new(), 0}, 1);
        g_array_append_val(layout->source_tiles[source], coord);
    }
    return &g_array_index(contributions, BnContribution, contributions->len - 1);
}

static int index_at(double coordinate, double size) {
    return (int)bn_clamp(floor(coordinate / size), 1 - BN_MAX_TILE_INDEX, BN_MAX_TILE_INDEX - 1);
}

/* False if that would be too many tiles. */
static bool bin_item(BnSectorLayout *layout, int source, BnQuadItem *item) {
    double size = layout->options.tile_size;
    BnRect rect = bn_box_rect(item->volume.bounds), near = bn_rect_grown(rect, BN_BLOCK_MARGIN);
    BnTileCoord low = {index_at(near.low.x, size), index_at(near.low.y, size)};
    BnTileCoord high = {index_at(near.high.x, size), index_at(near.high.y, size)};
    if ((high.x - low.x + 1) * (high.y - low.y + 1) > BN_MAX_GRID_TILES) return false;
    for (BnTileCoord coord = low; coord.y <= high.y; coord.y++) {
        for (coord.x = low.x; coord.x <= high.x; coord.x++) {
            BnContribution *contribution = contribution_at(layout, source, coord);
            g_ptr_array_add(contribution->items, item);
            contribution->geometry_hash |=
                bn_rects_overlap(bn_rect_grown(rect, -BN_TOL_CUT), bn_tile_square(coord, size));
        }
    }
    return g_hash_table_size(layout->tiles) <= BN_MAX_GRID_TILES;
}

static uint64_t geometry_hash_of(const GPtrArray *items) {
    BnHash hash = {0};
    for (guint i = 0; i < items->len; i++)
        hash = bn_hash_both(hash, ((const BnQuadItem *)items->pdata[i])->hash);
    return hash.low | 1;
}

/* Hashes a source's contributions, and drops those that only touch their tile. They change none of
 * its cells, so sectors that meet on the grid need no chunks. */
static void hash_contributions(BnSectorLayout *layout, int source) {
    BnTileCoord *coords = (void *)layout->source_tiles[source]->data;
    guint count = 0;
    for (guint i = 0; i < layout->source_tiles[source]->len; i++) {
        GArray *contributions = bn_layout_tile(layout, coords[i])->contributions;
        BnContribution *contribution =
            &g_array_index(contributions, BnContribution, contributions->len - 1);
        if (contribution->geometry_hash) {
            contribution->geometry_hash = geometry_hash_of(contribution->items);
            coords[count++] = coords[i];
        } else if (contributions->len > 1) {
            g_array_set_size(contributions, contributions->len - 1);
        } else {
            g_hash_table_remove(layout->tiles, &(guint){bn_tile_morton_code(coords[i])});
        }
    }
    g_array_set_size(layout->source_tiles[source], count);
}

static bool has_rooms(const BnScene *scene) {
    BnSceneContents contents = bn_scene_contents(scene);
    for (int i = 0; i < contents.n_fixtures; i++)
        if (contents.fixtures[i].kind == BN_FIXTURE_ROOM) return true;
    return false;
}

/* One above every earlier sector that it shares a tile with. The source's index would do too, but a
 * new sector would then change the file of every later one. */
static void set_precedence(BnSectorLayout *layout, int source) {
    uint32_t highest = 0;
    for (guint i = 0; i < layout->source_tiles[source]->len; i++) {
        const BnLayoutTile *tile =
            bn_layout_tile(layout, g_array_index(layout->source_tiles[source], BnTileCoord, i));
        for (guint k = 0; k < tile->contributions->len; k++)
            highest = MAX(highest, layout->precedence[bn_layout_contribution(tile, k)->source]);
    }
    layout->precedence[source] = highest + 1;
}

static bool bin_source(BnSectorLayout *layout, int source, GError **error) {
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    bn_thing_list_items(bn_things_find(&layout->things, (uint64_t)source), items);
    for (guint i = 0; i < items->len; i++) {
        if (bin_item(layout, source, items->pdata[i])) continue;
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_SECTORS,
                    "the sector \"%s\" takes the world past the limit of %d tiles; raise tile_size",
                    layout->sources[source].name, BN_MAX_GRID_TILES);
        return false;
    }
    hash_contributions(layout, source);
    if (has_rooms(layout->sources[source].scene)) set_precedence(layout, source);
    return true;
}

/* ---- Making the layout ---- */

static void list_faults(void *context, BnArena *arena, BnArena *scratch G_GNUC_UNUSED) {
    BnSectorLayout *layout = context;
    layout->faults = BN_NEW0(arena, BnElementFaults, layout->count);
    for (int i = 0; i < layout->count; i++)
        bn_thing_list_faults(bn_things_find(&layout->things, (uint64_t)i), &layout->faults[i],
                             arena);
}

const BnElementFault *bn_sector_layout_faults(const BnSectorLayout *layout, int index, int *count) {
    *count = layout->faults[index].count;
    return layout->faults[index].at;
}

static bool check_sources(const BnSectorSource *sources, int count, double tile_size,
                          GError **error) {
    if (!bn_sector_tile_size_is_valid(tile_size)) {
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_OPTION,
                    "tile_size is %g, and must be a power of two from %g to %g", tile_size,
                    BN_MIN_SECTOR_TILE, BN_MAX_SECTOR_TILE);
        return false;
    }
    for (int i = 1; i < count; i++) {
        if (bn_scene_contents(sources[i].scene).kind == bn_scene_contents(sources[0].scene).kind)
            continue;
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_SECTORS,
                    "of the sectors \"%s\" and \"%s\", one is carved and the other built; a world "
                    "has one kind",
                    sources[0].name, sources[i].name);
        return false;
    }
    return true;
}

static void enter_source(BnSectorLayout *layout, int index) {
    const BnSectorSource *source = &layout->sources[index];
    layout->source_tiles[index] = g_array_new(FALSE, FALSE, sizeof(BnTileCoord));
    for (int i = 0; i < source->n_exclusive_with; i++)
        layout->is_exclusive[index] = layout->is_exclusive[source->exclusive_with[i]] = true;
    bn_things_put(&layout->things, (uint64_t)index, bn_scene_ref(source->scene), NULL);
    bn_things_move(&layout->things, (uint64_t)index, (BnPose){.offset = source->offset});
}

BnSectorLayout *bn_sector_layout_new(const BnSectorSource *sources, int count,
                                     const BnMeasureOptions *options, GError **error) {
    if (!bn_check_measure_options(options, error) ||
        !check_sources(sources, count, options->tile_size, error))
        return NULL;
    g_autoptr(BnSectorLayout) layout = g_new(BnSectorLayout, 1);
    *layout =
        (BnSectorLayout){.sources = sources,
                         .count = count,
                         .options = *options,
                         .things = bn_things_new(),
                         .tiles = g_hash_table_new_full(g_int_hash, g_int_equal, g_free, free_tile),
                         .source_tiles = g_new(GArray *, count),
                         .is_exclusive = g_new0(bool, count),
                         .precedence = g_new0(uint32_t, count)};
    bn_parallel_init(&layout->parallel, layout->options.threads, layout->options.cancel,
                     layout->options.progress);
    for (int i = 0; i < count; i++) enter_source(layout, i);
    bn_things_update(&layout->things, &layout->options.rules, &layout->parallel, 0);
    if (!bn_check_measuring(&layout->parallel, error)) return NULL;
    for (int i = 0; i < count; i++)
        if (!bin_source(layout, i, error)) return NULL;
    return bn_run_task(list_faults, layout, &layout->arena, error) ? g_steal_pointer(&layout)
                                                                   : NULL;
}

void bn_sector_layout_free(BnSectorLayout *layout) {
    for (int i = 0; i < layout->count; i++) g_array_unref(layout->source_tiles[i]);
    g_free(layout->source_tiles);
    g_free(layout->is_exclusive);
    g_free(layout->precedence);
    g_hash_table_unref(layout->tiles);
    bn_things_clear(&layout->things);
    bn_parallel_clear(&layout->parallel);
    bn_arena_free(&layout->arena);
    g_free(layout);
}
