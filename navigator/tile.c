#include "navigator/tile.h"

#include "measure/cut.h"

typedef enum Stage { CUT, PORTALS, PATCHES, REACHES } Stage;

static BnHash key_of(Stage stage, const BnHash *parts, int count) {
    return bn_hash_both((BnHash){stage, 0}, bn_hash(parts, (size_t)count * sizeof *parts));
}

/* The entry is in its place before it is filled, so that running out of memory leaks nothing. */
static BnArena *start_entry(BnEntry **place, BnHash key, BnWorker *worker) {
    *place = bn_entry_new(key);
    (*place)->arena.on_failure = worker->scratch.on_failure;
    return &(*place)->arena;
}

static void finish_entry(const BnTiles *tiles, BnEntry *entry) {
    entry->arena.on_failure = NULL;
    bn_cache_put(tiles->options->cache, entry);
}

static BnHash cut_key(const BnTiles *tiles, const BnBlockPlan *plan, BnArena *scratch) {
    if (!tiles->volume_hashes) return (BnHash){0};
    BnHash *parts = BN_NEW(scratch, BnHash, plan->n_volumes + 2);
    parts[0] = bn_hash(&plan->rect, sizeof plan->rect);
    parts[1] = (BnHash){tiles->carved, 0};
    for (int i = 0; i < plan->n_volumes; i++) parts[i + 2] = tiles->volume_hashes[plan->volumes[i]];
    return key_of(CUT, parts, plan->n_volumes + 2);
}

void bn_tile_cut(void *context, int tile, BnWorker *worker) {
    BnTiles *tiles = context;
    const int *starts = tiles->layout.tile_starts.at;
    for (int i = starts[tile]; i < starts[tile + 1]; i++) {
        const BnBlockPlan *plan = &tiles->layout.blocks.at[i];
        BnBlockWork *work = &tiles->work[i];
        BnHash key = cut_key(tiles, plan, &worker->scratch);
        work->cut = bn_cache_find(tiles->options->cache, key);
        if (work->cut) continue;
        const BnVolume **volumes = BN_NEW(&worker->scratch, const BnVolume *, plan->n_volumes);
        for (int k = 0; k < plan->n_volumes; k++) volumes[k] = tiles->volumes[plan->volumes[k]];
        BnArena *arena = start_entry(&work->cut, key, worker);
        work->cut->block = bn_cut_block(plan->rect, volumes, plan->n_volumes, tiles->carved, arena,
                                        &worker->scratch);
        work->cut->kind = BN_ENTRY_BLOCK;
        finish_entry(tiles, work->cut);
        tiles->measured[tile] = true;
    }
}

void bn_tile_connect(void *context, int tile, BnWorker *worker) {
    BnTiles *tiles = context;
    const int *starts = tiles->layout.tile_starts.at;
    for (int i = starts[tile]; i < starts[tile + 1]; i++) {
        BnSpaceBlock *block = &tiles->space->blocks[i];
        BnBlockWork *work = &tiles->work[i];
        BnHash *parts = BN_NEW(&worker->scratch, BnHash, block->n_neighbours);
        for (int k = 0; k < block->n_neighbours; k++)
            parts[k] = tiles->work[block->neighbours[k]].cut->key;
        BnHash key = key_of(PORTALS, parts, block->n_neighbours);
        work->portals = bn_cache_find(tiles->options->cache, key);
        if (!work->portals) {
            BnArena *arena = start_entry(&work->portals, key, worker);
            work->portals->portals =
                bn_space_find_portals(tiles->space, i, arena, &worker->scratch);
            work->portals->kind = BN_ENTRY_PORTALS;
            work->portals->n_cells = block->block.n_cells;
            finish_entry(tiles, work->portals);
        }
        block->portals = work->portals->portals;
    }
}

void bn_tiles_note_flood(BnTiles *tiles) {
    for (int i = 0; i < tiles->space->n_blocks; i++) {
        const BnSpaceBlock *block = &tiles->space->blocks[i];
        BnHash inside = bn_hash(tiles->inside + block->first_cell, (size_t)block->block.n_cells);
        tiles->work[i].flooded = bn_hash_both(tiles->work[i].cut->key, inside);
    }
}

static BnHash reaches_key(const BnTiles *tiles, int block) {
    const BnRules *rules = &tiles->options->rules;
    return key_of(REACHES, (BnHash[]){tiles->work[block].flooded, bn_hash(rules, sizeof *rules)},
                  2);
}

static BnHash patches_key(const BnTiles *tiles, int block, BnRect reach, BnArena *scratch) {
    BN_LIST(BnHash) parts = {0};
    BN_PUSH(scratch, parts, reaches_key(tiles, block));
    BN_PUSH(scratch, parts, bn_hash(&reach, sizeof reach));
    BN_INDEX_EACH (other, &tiles->space->index, reach)
        BN_PUSH(scratch, parts, tiles->work[other].flooded);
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

static bool rects_equal(BnRect a, BnRect b) {
    return a.low.x == b.low.x && a.low.y == b.low.y && a.high.x == b.high.x && a.high.y == b.high.y;
}

static void remember_reach(const BnTiles *tiles, int block, BnRect reach) {
    BnCache *cache = tiles->options->cache;
    g_autoptr(BnEntry) entry = bn_entry_new(reaches_key(tiles, block));
    g_autoptr(BnEntry) earlier = bn_cache_find(cache, entry->key);
    int count = 0;
    entry->kind = BN_ENTRY_REACHES;
    entry->reaches[count++] = reach;
    for (int i = 0; earlier && i < BN_MOST_REACHES && count < BN_MOST_REACHES; i++)
        if (!rects_equal(earlier->reaches[i], reach)) entry->reaches[count++] = earlier->reaches[i];
    bn_cache_put(cache, entry);
}

/* Out to the grid of blocks, so that the same few reaches come back from edit to edit. */
static BnRect rounded_out(BnRect reach) {
    const double size = BN_BLOCK_SIZE;
    BnRect whole = {{floor(reach.low.x / size) * size, floor(reach.low.y / size) * size},
                    {ceil(reach.high.x / size) * size, ceil(reach.high.y / size) * size}};
    return bn_rect_grown(whole, -BN_TOL_EDGE);
}

static BnSurveyor *surveyor_of(BnTiles *tiles, BnWorker *worker) {
    BnSurveyor *surveyor = &tiles->surveyors[worker->index];
    if (!surveyor->floor)
        *surveyor =
            (BnSurveyor){.floor = &tiles->floor,
                         .arena = &worker->lasting,
                         .scratch = &worker->scratch,
                         .visits = BN_NEW0(&worker->lasting, BnVisit, tiles->space->n_cells)};
    return surveyor;
}

void bn_tile_survey(void *context, int tile, BnWorker *worker) {
    BnTiles *tiles = context;
    const int *starts = tiles->layout.tile_starts.at;
    for (int i = starts[tile]; i < starts[tile + 1]; i++) {
        BnBlockWork *work = &tiles->work[i];
        work->patches = find_patches(tiles, i, &worker->scratch);
        if (work->patches) continue;
        BnArena *arena = start_entry(&work->patches, (BnHash){0}, worker);
        work->patches->patches =
            bn_survey_block(surveyor_of(tiles, worker), i, tiles->inside, arena);
        if (tiles->options->cache) {
            BnRect reach = rounded_out(work->patches->patches.reach);
            work->patches->key = patches_key(tiles, i, reach, &worker->scratch);
            remember_reach(tiles, i, reach);
        }
        work->patches->kind = BN_ENTRY_PATCHES;
        finish_entry(tiles, work->patches);
        tiles->measured[tile] = true;
    }
}
