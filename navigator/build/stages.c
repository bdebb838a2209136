/* Each stage is memoized by a hash of its input. The key of a block's cells covers its volumes,
 * that of its portals covers its neighbours' cells, and that of its patches covers every block in
 * the extent of floor that measuring their width looked at. */
#include "navigator/build/stages.h"

#include "measure/cells/cut.h"
#include "navigator/cache/lookup.h"

typedef enum Stage { CUT, PORTALS, PATCHES, REACHES } Stage;

static BnHash key_of(Stage stage, const BnHash *parts, int count) {
    return bn_hash_both((BnHash){stage, 0}, bn_hash(parts, (size_t)count * sizeof *parts));
}

/* The entry is stored in `place` before it is filled, so that running out of memory leaks nothing.
 */
static BnArena *start_entry(BnEntry **place, BnHash key) {
    *place = bn_entry_new(key);
    return &(*place)->arena;
}

static void finish_entry(const BnTiles *tiles, BnEntry *entry) {
    bn_cache_put(tiles->options->cache, entry);
}

static const BnPlot *plot_of(const BnTiles *tiles, int block) {
    return tiles->kept->blocks->pdata[block];
}

static BnTile tile_at(const BnTiles *tiles, int index) {
    return g_array_index(tiles->kept->tiles, BnTile, index);
}

/* Lists the tiles that have work to do. `reuse` takes a block's result from the earlier ground, or
 * returns false. */
static void list_due(BnTiles *tiles, bool (*plan)(BnTiles *, int block, void *), void *context,
                     BnWorker *worker) {
    tiles->due.count = 0;
    for (int index = 0; index < (int)tiles->kept->tiles->len; index++) {
        BnTile tile = tile_at(tiles, index);
        bool done = true;
        for (int i = tile.first; i < tile.first + tile.count; i++) {
            tiles->ground->work[i].tile = tile.rect;
            done &= plan(tiles, i, context);
        }
        if (!done) BN_PUSH(&worker->lasting, tiles->due, index);
    }
}

/* ---- Cells ---- */

static BnHash plot_cut_key(const BnPlot *plot, unsigned passes_clip, bool carved) {
    return key_of(CUT, (BnHash[]){bn_plot_key(plot, passes_clip), {carved, 0}}, 2);
}

static BnHash cut_key(const BnTiles *tiles, int block) {
    return plot_cut_key(plot_of(tiles, block), tiles->passes_clip, tiles->carved);
}

const BnBlockWork *bn_tiles_find_before(BnTiles *tiles, int block, BnRect rect) {
    const BnGround *earlier = tiles->earlier;
    BnVec2 middle = bn_mix2(rect.low, rect.high, 0.5);
    int found = -1;
    if (earlier && block < earlier->n_work &&
        bn_rects_equal(earlier->space.blocks[block].block.rect, rect))
        found = block;
    else if (earlier)
        found = bn_index_next(&earlier->space.index, (BnRect){middle, middle}, 0);
    return tiles->before[block] = found < 0 ? NULL : &earlier->work[found];
}

static bool plan_cut(BnTiles *tiles, int block, void *context G_GNUC_UNUSED) {
    const BnBlockWork *before = bn_tiles_find_before(tiles, block, plot_of(tiles, block)->rect);
    if (!before || !bn_hashes_equal(before->cut->key, cut_key(tiles, block))) return false;
    tiles->ground->work[block].cut = bn_entry_ref(before->cut);
    return true;
}

void bn_tiles_plan_cuts(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    BnTiles *tiles = context;
    tiles->before = BN_NEW(&worker->lasting, const BnBlockWork *, tiles->kept->blocks->len);
    list_due(tiles, plan_cut, NULL, worker);
}

void bn_cut_plot(const BnPlot *plot, unsigned passes_clip, bool carved, BnEntry **place,
                 BnWorker *worker) {
    BnArena *arena = start_entry(place, plot_cut_key(plot, passes_clip, carved));
    const BnVolume **volumes = BN_NEW(&worker->scratch, const BnVolume *, plot->n_tenants);
    int count = 0;
    for (int i = 0; i < plot->n_tenants; i++)
        if (bn_clip_stops(plot->tenants[i]->clip, passes_clip))
            volumes[count++] = &plot->tenants[i]->volume;
    (*place)->block = bn_cut_block(plot->rect, volumes, count, carved, arena, &worker->scratch);
    (*place)->kind = BN_ENTRY_BLOCK;
}

void bn_tile_cut(void *context, int job, BnWorker *worker) {
    BnTiles *tiles = context;
    BnTile tile = tile_at(tiles, tiles->due.at[job]);
    for (int i = tile.first; i < tile.first + tile.count; i++) {
        BnBlockWork *work = &tiles->ground->work[i];
        if (work->cut) continue;
        work->cut = bn_cache_find(tiles->options->cache, cut_key(tiles, i));
        if (work->cut) continue;
        bn_cut_plot(plot_of(tiles, i), tiles->passes_clip, tiles->carved, &work->cut, worker);
        finish_entry(tiles, work->cut);
        tiles->measured[tiles->due.at[job]] = true;
    }
}

/* ---- Portals ---- */

static BnHash portals_key(const BnTiles *tiles, int index, BnArena *scratch) {
    const BnSpaceBlock *block = &tiles->ground->space.blocks[index];
    BnHash *parts = BN_NEW(scratch, BnHash, block->n_neighbours);
    for (int i = 0; i < block->n_neighbours; i++)
        parts[i] = tiles->ground->work[block->neighbours[i]].cut->key;
    return key_of(PORTALS, parts, block->n_neighbours);
}

static bool plan_portals(BnTiles *tiles, int block, void *scratch) {
    const BnBlockWork *before = tiles->before[block];
    if (!before || !bn_hashes_equal(before->portals->key, portals_key(tiles, block, scratch)))
        return false;
    tiles->ground->work[block].portals = bn_entry_ref(before->portals);
    tiles->ground->space.blocks[block].portals = before->portals->portals;
    return true;
}

void bn_tiles_plan_portals(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    BnTiles *tiles = context;
    BnGround *ground = tiles->ground;
    BnBlock *blocks = BN_NEW(&worker->scratch, BnBlock, ground->n_work);
    for (int i = 0; i < ground->n_work; i++) blocks[i] = ground->work[i].cut->block;
    ground->space = bn_space_of(blocks, ground->n_work, &worker->results);
    list_due(tiles, plan_portals, &worker->scratch, worker);
}

void bn_tile_connect(void *context, int job, BnWorker *worker) {
    BnTiles *tiles = context;
    BnSpace *space = &tiles->ground->space;
    BnTile tile = tile_at(tiles, tiles->due.at[job]);
    for (int i = tile.first; i < tile.first + tile.count; i++) {
        BnBlockWork *work = &tiles->ground->work[i];
        if (work->portals) continue;
        BnHash key = portals_key(tiles, i, &worker->scratch);
        work->portals = bn_cache_find(tiles->options->cache, key);
        if (!work->portals) {
            BnArena *arena = start_entry(&work->portals, key);
            work->portals->portals = bn_space_find_portals(space, i, arena, &worker->scratch);
            work->portals->kind = BN_ENTRY_PORTALS;
            work->portals->n_cells = space->blocks[i].block.n_cells;
            finish_entry(tiles, work->portals);
        }
        space->blocks[i].portals = work->portals->portals;
    }
}

/* ---- Patches ---- */

BnIndex bn_tiles_find_changes(const BnTiles *tiles, BnSameWork *same, BnArena *scratch) {
    const BnGround *ground = tiles->ground, *earlier = tiles->earlier;
    BN_LIST(BnRect) rects = {0};
    bool *stays = BN_NEW0(scratch, bool, earlier->n_work);
    for (int i = 0; i < ground->n_work; i++) {
        if (tiles->before[i] && same(tiles->before[i], &ground->work[i]))
            stays[tiles->before[i] - earlier->work] = true;
        else
            BN_PUSH(scratch, rects, ground->work[i].cut->block.rect);
    }
    for (int i = 0; i < earlier->n_work; i++)
        if (!stays[i]) BN_PUSH(scratch, rects, earlier->work[i].cut->block.rect);
    return bn_index_build(rects.at, rects.count, scratch);
}

static bool is_flooded_alike(const BnBlockWork *before, const BnBlockWork *work) {
    return bn_hashes_equal(before->flooded, work->flooded);
}

/* Recorded dependencies cannot name cells that are new. Measuring a block looks at all cells near
 * it, so any change there counts too. */
static bool trace_holds(const BnTiles *tiles, const BnBlockWork *before, const BnIndex *changes) {
    BnRect near = bn_neck_search_area(before->cut->block.rect, &tiles->options->rules);
    return before->trace && !bn_index_meets(changes, near) &&
           bn_surveyors_vouch_for(tiles->surveyors, before->trace, before->floor_serial);
}

static bool plan_patches(BnTiles *tiles, int block, void *changes) {
    const BnBlockWork *before = tiles->before[block];
    BnBlockWork *work = &tiles->ground->work[block];
    if (!before || !is_flooded_alike(before, work) ||
        (bn_index_meets(changes, before->patches->patches.dependency_rect) &&
         !trace_holds(tiles, before, changes)))
        return false;
    work->patches = bn_entry_ref(before->patches);
    work->trace = before->trace;
    work->floor_serial = before->floor_serial;
    return true;
}

void bn_tiles_plan_patches(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    BnTiles *tiles = context;
    BnGround *ground = tiles->ground;
    for (int i = 0; i < ground->n_work; i++) {
        const BnSpaceBlock *block = &ground->space.blocks[i];
        BnHash inside = bn_hash(ground->inside + block->first_cell, (size_t)block->block.n_cells);
        ground->work[i].flooded = bn_hash_both(ground->work[i].cut->key, inside);
    }
    BnIndex changes = tiles->earlier
                          ? bn_tiles_find_changes(tiles, is_flooded_alike, &worker->scratch)
                          : (BnIndex){0};
    list_due(tiles, plan_patches, &changes, worker);
}

static BnHash reaches_key(const BnTiles *tiles, int block) {
    const BnRules *rules = &tiles->options->rules;
    return key_of(REACHES,
                  (BnHash[]){tiles->ground->work[block].flooded, bn_hash(rules, sizeof *rules)}, 2);
}

static BnHash patches_key(const BnTiles *tiles, int block, BnRect reach, BnArena *scratch) {
    BN_LIST(BnHash) parts = {0};
    BN_PUSH(scratch, parts, reaches_key(tiles, block));
    BN_PUSH(scratch, parts, bn_hash(&reach, sizeof reach));
    BN_INDEX_EACH (other, &tiles->ground->space.index, reach)
        BN_PUSH(scratch, parts, tiles->ground->work[other].flooded);
    return key_of(PATCHES, parts.at, parts.count);
}

static BnEntry *find_patches(const BnTiles *tiles, int block, BnArena *scratch) {
    BnCache *cache = tiles->options->cache;
    BnRect reaches[BN_MOST_REACHES];
    BnEntry *known = bn_cache_find(cache, reaches_key(tiles, block)), *patches = NULL;
    if (!known) return NULL;
    memcpy(reaches, known->reaches, sizeof reaches);
    bn_entry_unref(known);
    for (int i = 0; i < BN_MOST_REACHES && !patches; i++)
        patches = bn_cache_find(cache, patches_key(tiles, block, reaches[i], scratch));
    return patches;
}

static void remember_reach(const BnTiles *tiles, int block, BnRect reach) {
    BnCache *cache = tiles->options->cache;
    g_autoptr(BnEntry) entry = bn_entry_new(reaches_key(tiles, block));
    g_autoptr(BnEntry) earlier = bn_cache_find(cache, entry->key);
    int count = 0;
    entry->reaches[count++] = reach;
    for (int i = 0; earlier && i < BN_MOST_REACHES && count < BN_MOST_REACHES; i++)
        if (!bn_rects_equal(earlier->reaches[i], reach))
            entry->reaches[count++] = earlier->reaches[i];
    entry->kind = BN_ENTRY_REACHES;
    bn_cache_put(cache, entry);
}

/* Rounds outwards to the grid of blocks, so that the same few extents recur from edit to edit. */
static BnRect rounded_out(BnRect reach) {
    const double size = BN_BLOCK_SIZE;
    BnRect whole = {{floor(reach.low.x / size) * size, floor(reach.low.y / size) * size},
                    {ceil(reach.high.x / size) * size, ceil(reach.high.y / size) * size}};
    return bn_rect_grown(whole, -BN_TOL_EDGE);
}

void bn_tile_survey(void *context, int job, BnWorker *worker) {
    BnTiles *tiles = context;
    BnTile tile = tile_at(tiles, tiles->due.at[job]);
    for (int i = tile.first; i < tile.first + tile.count; i++) {
        BnBlockWork *work = &tiles->ground->work[i];
        if (!work->patches) work->patches = find_patches(tiles, i, &worker->scratch);
        if (work->patches) continue;
        BnArena *arena = start_entry(&work->patches, (BnHash){0});
        BnWidthContext *surveyor = bn_surveyor_of(tiles->surveyors, worker);
        BnRecorderMark notes = bn_begin_dependencies(surveyor);
        work->patches->patches = bn_make_patches(surveyor, i, tiles->ground->inside, arena);
        work->trace = bn_end_dependencies(surveyor, notes);
        work->floor_serial = bn_surveyors_serial(tiles->surveyors);
        if (tiles->options->cache) {
            BnRect reach = rounded_out(work->patches->patches.dependency_rect);
            work->patches->key = patches_key(tiles, i, reach, &worker->scratch);
            remember_reach(tiles, i, reach);
        }
        work->patches->kind = BN_ENTRY_PATCHES;
        finish_entry(tiles, work->patches);
        tiles->measured[tiles->due.at[job]] = true;
    }
}
