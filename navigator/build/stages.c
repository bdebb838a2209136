/* Each stage is memoized by a hash of its input. The key of a block's cells covers its volumes,
 * that of its portals covers its neighbours' cells, and that of its patches covers every block in
 * the extent of floor that measuring their width looked at. */
#include "navigator/build/stages.h"

#include "base/work.h"
#include "geom/identical.h"
#include "measure/cells/cut.h"
#include "navigator/cache/lookup.h"

typedef enum Stage { CUT, PORTALS, PATCHES, DEPENDENCY_RECTS } Stage;

static BnHash key_of(Stage stage, const BnHash *parts, int count) {
    return bn_hash_both((BnHash){stage, 0}, bn_hash(parts, (size_t)count * sizeof *parts));
}

/* The entry is stored in `slot` before it is filled, so that running out of memory leaks nothing.
 */
static BnArena *start_entry(BnEntry **slot, BnHash key) {
    *slot = bn_entry_new(key);
    return &(*slot)->arena;
}

static void finish_entry(const BnVariantBuild *build, BnEntry *entry) {
    bn_cache_put(build->options->cache, entry);
}

static const BnQuadNode *node_of(const BnVariantBuild *build, int block) {
    return build->resident->blocks->pdata[block];
}

static BnTile tile_at(const BnVariantBuild *build, int index) {
    return g_array_index(build->resident->tiles, BnTile, index);
}

/* Lists the tiles that have work to do. `reuse` takes a block's result from the earlier ground, or
 * returns false. */
static void list_pending(BnVariantBuild *build, bool (*reuse)(BnVariantBuild *, int block, void *),
                         void *context, BnWorker *worker) {
    build->pending.count = 0;
    for (int index = 0; index < (int)build->resident->tiles->len; index++) {
        BnTile tile = tile_at(build, index);
        bool done = true;
        for (int i = tile.first; i < tile.first + tile.count; i++) {
            build->ground->work[i].tile = tile.rect;
            done &= reuse(build, i, context);
        }
        if (!done) BN_PUSH(&worker->lasting, build->pending, index);
    }
}

/* ---- Cells ---- */

static BnHash node_cut_key(const BnQuadNode *node, unsigned passes_clip, bool carved) {
    return key_of(CUT, (BnHash[]){bn_block_key(node, passes_clip), {carved, 0}}, 2);
}

static BnHash cut_key(const BnVariantBuild *build, int block) {
    return node_cut_key(node_of(build, block), build->passes_clip, build->carved);
}

const BnBlockWork *bn_find_earlier_block(BnVariantBuild *build, int block, BnRect rect) {
    bn_spend_ticks(30);
    const BnGround *earlier = build->earlier;
    const BnBlockWork *previous = block ? build->before[block - 1] : NULL;
    int guess = previous ? (int)(previous - earlier->work) + 1 : block;
    int found = earlier ? bn_space_find_block(&earlier->space, rect, guess) : -1;
    return build->before[block] = found < 0 ? NULL : &earlier->work[found];
}

bool bn_has_same_cells(const BnBlockWork *before, const BnBlockWork *work) {
    return before->cut == work->cut || bn_hashes_equal(before->cut->key, work->cut->key);
}

static bool reuse_cut(BnVariantBuild *build, int block, void *context G_GNUC_UNUSED) {
    const BnBlockWork *before = bn_find_earlier_block(build, block, node_of(build, block)->rect);
    if (!before || !bn_hashes_equal(before->cut->key, cut_key(build, block))) return false;
    build->ground->work[block].cut = bn_entry_ref(before->cut);
    return true;
}

void bn_stage_schedule_cuts(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    BnVariantBuild *build = context;
    build->before = BN_NEW0(&worker->lasting, const BnBlockWork *, build->resident->blocks->len);
    list_pending(build, reuse_cut, NULL, worker);
}

void bn_cut_leaf(const BnQuadNode *node, unsigned passes_clip, bool carved, BnEntry **slot,
                 BnWorker *worker) {
    BnArena *arena = start_entry(slot, node_cut_key(node, passes_clip, carved));
    const BnVolume **volumes = BN_NEW(&worker->scratch, const BnVolume *, node->n_items);
    int count = 0;
    for (int i = 0; i < node->n_items; i++)
        if (bn_clip_stops(node->items[i]->clip, passes_clip))
            volumes[count++] = &node->items[i]->volume;
    (*slot)->block = bn_cut_block(node->rect, volumes, count, carved, arena, &worker->scratch);
    (*slot)->kind = BN_ENTRY_BLOCK;
}

void bn_stage_cut_tile(void *context, int job, BnWorker *worker) {
    BnVariantBuild *build = context;
    BnTile tile = tile_at(build, build->pending.at[job]);
    for (int i = tile.first; i < tile.first + tile.count; i++) {
        BnBlockWork *work = &build->ground->work[i];
        if (work->cut) continue;
        work->cut = bn_cache_find(build->options->cache, cut_key(build, i));
        if (work->cut) continue;
        bn_cut_leaf(node_of(build, i), build->passes_clip, build->carved, &work->cut, worker);
        finish_entry(build, work->cut);
        build->measured[build->pending.at[job]] = true;
    }
}

/* ---- Portals ---- */

static BnHash portals_key(const BnVariantBuild *build, int index, BnArena *scratch) {
    const BnSpaceBlock *block = &build->ground->space.blocks[index];
    BnHash *parts = BN_NEW(scratch, BnHash, block->n_neighbours);
    for (int i = 0; i < block->n_neighbours; i++)
        parts[i] = build->ground->work[block->neighbours[i]].cut->key;
    return key_of(PORTALS, parts, block->n_neighbours);
}

/* Quicker than comparing keys, but equal cells may be different entries. */
static bool has_same_neighbours(const BnVariantBuild *build, int index) {
    const BnGround *ground = build->ground, *earlier = build->earlier;
    const BnSpaceBlock *block = &ground->space.blocks[index];
    const BnSpaceBlock *old = &earlier->space.blocks[build->before[index] - earlier->work];
    bool is_same = block->n_neighbours == old->n_neighbours;
    for (int i = 0; is_same && i < block->n_neighbours; i++)
        is_same = ground->work[block->neighbours[i]].cut == earlier->work[old->neighbours[i]].cut;
    return is_same;
}

static bool reuse_portals(BnVariantBuild *build, int block, void *scratch) {
    const BnBlockWork *before = build->before[block];
    if (!before || !(has_same_neighbours(build, block) ||
                     bn_hashes_equal(before->portals->key, portals_key(build, block, scratch))))
        return false;
    build->ground->work[block].portals = bn_entry_ref(before->portals);
    build->ground->space.blocks[block].portals = before->portals->portals;
    return true;
}

void bn_stage_schedule_portals(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    BnVariantBuild *build = context;
    BnGround *ground = build->ground;
    BnBlock *blocks = BN_NEW(&worker->scratch, BnBlock, ground->n_work);
    for (int i = 0; i < ground->n_work; i++) blocks[i] = ground->work[i].cut->block;
    ground->space = build->earlier ? bn_space_after(&build->earlier->space, blocks, ground->n_work,
                                                    &worker->results, &worker->scratch)
                                   : bn_space_of(blocks, ground->n_work, &worker->results);
    list_pending(build, reuse_portals, &worker->scratch, worker);
}

static const BnPortals *earlier_portals(const BnVariantBuild *build, int block) {
    const BnBlockWork *before = build->before[block];
    return before && bn_has_same_cells(before, &build->ground->work[block])
               ? &before->portals->portals
               : NULL;
}

void bn_stage_connect_tile(void *context, int job, BnWorker *worker) {
    BnVariantBuild *build = context;
    BnSpace *space = &build->ground->space;
    BnTile tile = tile_at(build, build->pending.at[job]);
    for (int i = tile.first; i < tile.first + tile.count; i++) {
        BnBlockWork *work = &build->ground->work[i];
        if (work->portals) continue;
        BnHash key = portals_key(build, i, &worker->scratch);
        work->portals = bn_cache_find(build->options->cache, key);
        if (!work->portals) {
            BnArena *arena = start_entry(&work->portals, key);
            work->portals->portals =
                bn_space_find_portals(space, i, earlier_portals(build, i), arena, &worker->scratch);
            work->portals->kind = BN_ENTRY_PORTALS;
            work->portals->n_cells = space->blocks[i].block.n_cells;
            finish_entry(build, work->portals);
        }
        space->blocks[i].portals = work->portals->portals;
    }
}

/* ---- Patches ---- */

BnIndex bn_find_changed_blocks(const BnVariantBuild *build, BnSameWork *same, BnArena *scratch) {
    const BnGround *ground = build->ground, *earlier = build->earlier;
    BN_LIST(BnRect) rects = {0};
    bool *stays = BN_NEW0(scratch, bool, earlier->n_work);
    for (int i = 0; i < ground->n_work; i++) {
        if (build->before[i] && same(build->before[i], &ground->work[i]))
            stays[build->before[i] - earlier->work] = true;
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
static bool dependencies_hold(const BnVariantBuild *build, const BnBlockWork *before,
                              const BnIndex *changes) {
    BnRect near = bn_neck_search_area(before->cut->block.rect, &build->options->rules);
    return before->dependencies && !bn_index_meets(changes, near) &&
           bn_width_pool_validate(build->width_pool, before->dependencies, before->floor_serial);
}

static bool reuse_patches(BnVariantBuild *build, int block, void *changes) {
    const BnBlockWork *before = build->before[block];
    BnBlockWork *work = &build->ground->work[block];
    if (!before || !is_flooded_alike(before, work) ||
        (bn_index_meets(changes, before->patches->patches.dependency_rect) &&
         !dependencies_hold(build, before, changes)))
        return false;
    work->patches = bn_entry_ref(before->patches);
    work->dependencies = before->dependencies;
    work->floor_serial = before->floor_serial;
    return true;
}

void bn_stage_schedule_patches(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    BnVariantBuild *build = context;
    BnGround *ground = build->ground;
    for (int i = 0; i < ground->n_work; i++)
        ground->work[i].flooded = bn_ground_flooded_key(ground, i);
    BnIndex changes = build->earlier
                          ? bn_find_changed_blocks(build, is_flooded_alike, &worker->scratch)
                          : (BnIndex){0};
    list_pending(build, reuse_patches, &changes, worker);
}

static BnHash dependency_rects_key(const BnVariantBuild *build, int block) {
    const BnRules *rules = &build->options->rules;
    return key_of(DEPENDENCY_RECTS,
                  (BnHash[]){build->ground->work[block].flooded, bn_hash(rules, sizeof *rules)}, 2);
}

static BnHash patches_key(const BnVariantBuild *build, int block, BnRect extent, BnArena *scratch) {
    BN_LIST(BnHash) parts = {0};
    BN_PUSH(scratch, parts, dependency_rects_key(build, block));
    BN_PUSH(scratch, parts, bn_hash(&extent, sizeof extent));
    BN_INDEX_EACH (other, &build->ground->space.index, extent)
        BN_PUSH(scratch, parts, build->ground->work[other].flooded);
    return key_of(PATCHES, parts.at, parts.count);
}

static BnEntry *find_patches(const BnVariantBuild *build, int block, BnArena *scratch) {
    BnCache *cache = build->options->cache;
    BnRect dependency_rects[BN_MAX_DEPENDENCY_RECTS];
    BnEntry *known = bn_cache_find(cache, dependency_rects_key(build, block)), *patches = NULL;
    if (!known) return NULL;
    memcpy(dependency_rects, known->dependency_rects, sizeof dependency_rects);
    bn_entry_unref(known);
    for (int i = 0; i < BN_MAX_DEPENDENCY_RECTS && !patches; i++)
        patches = bn_cache_find(cache, patches_key(build, block, dependency_rects[i], scratch));
    return patches;
}

static void remember_dependency_rect(const BnVariantBuild *build, int block, BnRect extent) {
    BnCache *cache = build->options->cache;
    g_autoptr(BnEntry) entry = bn_entry_new(dependency_rects_key(build, block));
    g_autoptr(BnEntry) earlier = bn_cache_find(cache, entry->key);
    int count = 0;
    entry->dependency_rects[count++] = extent;
    for (int i = 0; earlier && i < BN_MAX_DEPENDENCY_RECTS && count < BN_MAX_DEPENDENCY_RECTS; i++)
        if (!bn_rects_equal(earlier->dependency_rects[i], extent))
            entry->dependency_rects[count++] = earlier->dependency_rects[i];
    entry->kind = BN_ENTRY_DEPENDENCY_RECTS;
    bn_cache_put(cache, entry);
}

/* Rounds outwards to the grid of blocks, so that the same few extents recur from edit to edit. */
static BnRect rounded_out(BnRect extent) {
    const double size = BN_BLOCK_SIZE;
    BnRect whole = {{floor(extent.low.x / size) * size, floor(extent.low.y / size) * size},
                    {ceil(extent.high.x / size) * size, ceil(extent.high.y / size) * size}};
    return bn_rect_grown(whole, -BN_TOL_EDGE);
}

bool bn_make_block_patches(const BnVariantBuild *build, int block, BnBlockWork *work,
                           BnWorker *worker) {
    work->patches = find_patches(build, block, &worker->scratch);
    if (work->patches) return false;
    BnArena *arena = start_entry(&work->patches, (BnHash){0});
    BnWidthContext *width_context = bn_width_pool_context(build->width_pool, worker);
    BnRecorderMark mark = bn_begin_dependencies(width_context);
    work->patches->patches = bn_make_patches(width_context, block, build->ground->inside, arena);
    work->dependencies = bn_end_dependencies(width_context, mark);
    work->floor_serial = bn_width_pool_serial(build->width_pool);
    if (build->options->cache) {
        BnRect extent = rounded_out(work->patches->patches.dependency_rect);
        work->patches->key = patches_key(build, block, extent, &worker->scratch);
        remember_dependency_rect(build, block, extent);
    }
    work->patches->kind = BN_ENTRY_PATCHES;
    finish_entry(build, work->patches);
    return true;
}

void bn_stage_make_tile_patches(void *context, int job, BnWorker *worker) {
    BnVariantBuild *build = context;
    BnTile tile = tile_at(build, build->pending.at[job]);
    for (int i = tile.first; i < tile.first + tile.count; i++) {
        BnBlockWork *work = &build->ground->work[i];
        if (!work->patches && bn_make_block_patches(build, i, work, worker))
            build->measured[build->pending.at[job]] = true;
    }
}
