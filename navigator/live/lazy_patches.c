/* A block's patches are a pure function of the cells, so any thread may measure them, and publishes
 * them by compare-and-swap. A block takes over those of an earlier ground if no block that they
 * depend on differs. */
#include "navigator/live/lazy_patches.h"

#include "navigator/build/stages.h"
#include "navigator/live/switched_ground.h"

struct BnLazyPatches {
    BnGround *stored; /* a file's ground if no switch bears on it, which has its patches; or NULL */
    /* Its blocks get their patches. Beside `stored` it is the earlier one, or NULL, and is kept
     * only to be reused. */
    BnGround *ground;
    BnMeasureOptions options;
    double area;
    BnBox bounds;
    GMutex lock; /* guards what probes measure with: */
    BnParallel probing;
    BnWidthPool *width_pools[BN_N_CLIP_SETS];
};

static BnEntry *patches_of(const BnGround *variant, int block) {
    return g_atomic_pointer_get(&variant->work[block].patches);
}

/* Takes `patches`. */
static void publish(BnGround *variant, int block, BnEntry *patches) {
    if (!g_atomic_pointer_compare_and_exchange(&variant->work[block].patches, NULL, patches))
        bn_entry_unref(patches);
}

/* ---- Reuse ---- */

typedef struct Comparison {
    int *equals;     /* for each block: the equal one in the other ground, or -1 */
    BnIndex changes; /* the blocks of either ground that have no equal */
} Comparison;

static Comparison compare(const BnGround *variant, const BnGround *other, BnArena *scratch) {
    int *equals = BN_NEW(scratch, int, variant->n_work);
    bool *stays = BN_NEW0(scratch, bool, other->n_work);
    BN_LIST(BnRect) changes = {0};
    for (int i = 0, found = -1; i < variant->n_work; i++) {
        BnRect rect = variant->space.blocks[i].block.rect;
        found = bn_space_find_block(&other->space, rect, found + 1);
        bool is_equal =
            found >= 0 && bn_hashes_equal(other->work[found].flooded, variant->work[i].flooded);
        equals[i] = is_equal ? found : -1;
        if (is_equal)
            stays[found] = true;
        else
            BN_PUSH(scratch, changes, rect);
    }
    for (int i = 0; i < other->n_work; i++)
        if (!stays[i]) BN_PUSH(scratch, changes, other->space.blocks[i].block.rect);
    return (Comparison){equals, bn_index_build(changes.at, changes.count, scratch)};
}

/* Returns the comparison's `equals`. */
static const int *take_over_patches(BnGround *variant, const BnGround *other, BnArena *scratch) {
    Comparison comparison = compare(variant, other, scratch);
    for (int i = 0; i < variant->n_work; i++) {
        BnEntry *known = comparison.equals[i] < 0 ? NULL : patches_of(other, comparison.equals[i]);
        if (known && !bn_index_meets(&comparison.changes, known->patches.dependency_rect))
            publish(variant, i, bn_entry_ref(known));
    }
    return comparison.equals;
}

/* Patches cover exactly the inside cells that are ground. */
static void sum_cells(BnGround *ground, int index) {
    const BnSpaceBlock *block = &ground->space.blocks[index];
    BnBlockWork *work = &ground->work[index];
    work->bounds = BN_BOX_EMPTY;
    for (int i = 0; i < block->block.n_cells; i++) {
        const BnCell *cell = &block->block.cells[i];
        if (!ground->inside[block->first_cell + i] || !bn_cell_is_ground(cell)) continue;
        BnRect rect = bn_polygon_rect(cell->shape);
        BnRange heights = bn_polygon_range(cell->shape, cell->floor);
        work->area += bn_polygon_area(cell->shape);
        work->bounds = bn_box_union(work->bounds, (BnBox){bn_with_z(rect.low, heights.low),
                                                          bn_with_z(rect.high, heights.high)});
    }
}

/* `equals` is NULL if `earlier` is. */
static void sum_blocks(BnLazyPatches *lazy, const BnGround *earlier, const int *equals) {
    lazy->bounds = BN_BOX_EMPTY;
    for (int i = 0; i < lazy->ground->n_work; i++) {
        BnBlockWork *work = &lazy->ground->work[i];
        if (equals && equals[i] >= 0) {
            work->area = earlier->work[equals[i]].area;
            work->bounds = earlier->work[equals[i]].bounds;
        } else {
            sum_cells(lazy->ground, i);
        }
        lazy->area += work->area;
        lazy->bounds = bn_box_union(lazy->bounds, work->bounds);
    }
}

typedef struct Preparation {
    BnLazyPatches *lazy;
    BnGround *earlier; /* may be NULL */
} Preparation;

static void prepare(void *context, BnArena *arena G_GNUC_UNUSED, BnArena *scratch) {
    const Preparation *preparation = context;
    BnGround *ground = preparation->lazy->ground, *earlier = preparation->earlier;
    for (int i = 0; i < BN_N_CLIP_SETS; i++) {
        if (ground->variant_of[i] != i) continue;
        BnGround *variant = bn_ground_variant(ground, i);
        for (int k = 0; k < variant->n_work; k++)
            variant->work[k].flooded = bn_ground_flooded_key(bn_ground_variant(ground->base, i), k);
        const BnGround *other = earlier ? bn_ground_variant(earlier, i) : NULL;
        const int *equals = other ? take_over_patches(variant, other, scratch) : NULL;
        if (i == 0) sum_blocks(preparation->lazy, other, equals);
    }
}

/* ---- Lifetime ---- */

static BnLazyPatches *empty_patches(BnLazyPatchesInput input) {
    BnLazyPatches *lazy = g_atomic_rc_box_new0(BnLazyPatches);
    lazy->options = (BnMeasureOptions){.rules = input.ground->summary.rules,
                                       .threads = input.threads,
                                       .cache = input.cache ? bn_cache_ref(input.cache) : NULL};
    g_mutex_init(&lazy->lock);
    bn_parallel_init(&lazy->probing, 1, BN_NEVER_CANCEL, BN_NO_PROGRESS);
    return lazy;
}

BnLazyPatches *bn_lazy_patches_new(BnLazyPatchesInput input, GError **error) {
    BnGround *earlier = input.earlier ? input.earlier->ground : NULL;
    g_autoptr(BnGround) switched = bn_ground_switched(input.ground, earlier ? earlier->base : NULL,
                                                      input.switches, input.threads, error);
    if (!switched) return NULL;
    g_autoptr(BnLazyPatches) lazy = empty_patches(input);
    if (switched->packed || switched->is_finished) {
        lazy->stored = bn_ground_ref(switched);
        lazy->ground = earlier ? bn_ground_ref(earlier) : NULL;
        lazy->area = switched->summary.area;
        lazy->bounds = switched->summary.bounds;
        return g_steal_pointer(&lazy);
    }
    lazy->ground = bn_ground_derive(switched);
    return bn_run_task(prepare, &(Preparation){lazy, earlier}, NULL, error) ? g_steal_pointer(&lazy)
                                                                            : NULL;
}

BnLazyPatches *bn_lazy_patches_ref(BnLazyPatches *lazy) {
    return g_atomic_rc_box_acquire(lazy);
}

static void free_width_pools(BnLazyPatches *lazy) {
    for (int i = 0; i < BN_N_CLIP_SETS; i++)
        g_clear_pointer(&lazy->width_pools[i], bn_width_pool_free);
}

static void clear(void *data) {
    BnLazyPatches *lazy = data;
    free_width_pools(lazy);
    bn_parallel_clear(&lazy->probing);
    g_mutex_clear(&lazy->lock);
    bn_cache_unref(lazy->options.cache);
    bn_ground_unref(lazy->ground);
    bn_ground_unref(lazy->stored);
}

void bn_lazy_patches_unref(BnLazyPatches *lazy) {
    if (lazy) g_atomic_rc_box_release_full(lazy, clear);
}

double bn_lazy_patches_area(const BnLazyPatches *lazy) {
    return lazy->area;
}

BnBox bn_lazy_patches_bounds(const BnLazyPatches *lazy) {
    return lazy->bounds;
}

/* ---- Measuring ---- */

typedef struct Measuring {
    BnVariantBuild build;
    int first;           /* the block of job 0 */
    BnBlockWork *drafts; /* for each worker: what it has not published yet */
} Measuring;

static void start_floor(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    const BnVariantBuild *build = &((Measuring *)context)->build;
    bn_width_pool_set_ground(build->width_pool, build->ground, worker);
}

static void measure_block(void *context, int job, BnWorker *worker) {
    const Measuring *measuring = context;
    int block = measuring->first + job;
    if (patches_of(measuring->build.ground, block)) return;
    BnBlockWork *draft = &measuring->drafts[worker->index];
    bn_make_block_patches(&measuring->build, block, draft, worker);
    publish(measuring->build.ground, block, g_steal_pointer(&draft->patches));
}

/* Measures those of the blocks from `first` up to `end` that have no patches. Makes a width pool if
 * it needs one and has none. */
static void measure_blocks(const BnLazyPatches *lazy, BnGround *variant, int first, int end,
                           BnWidthPool **width_pool, BnParallel *parallel) {
    while (first < end && patches_of(variant, first)) first++;
    if (first == end || bn_parallel_failed(parallel)) return;
    bool is_new = !*width_pool;
    if (is_new) *width_pool = bn_width_pool_new(parallel->n_workers, false);
    Measuring measuring = {
        {.options = &lazy->options, .ground = variant, .width_pool = *width_pool},
        first,
        g_new0(BnBlockWork, parallel->n_workers)};
    if (is_new) bn_parallel_for(parallel, start_floor, &measuring, 1, 0);
    bn_parallel_for(parallel, measure_block, &measuring, end - first, 0);
    for (int i = 0; i < parallel->n_workers; i++) bn_entry_unref(measuring.drafts[i].patches);
    g_free(measuring.drafts);
    if (bn_parallel_failed(parallel)) g_clear_pointer(width_pool, bn_width_pool_free);
}

static bool measure_for_probe(BnLazyPatches *lazy, int variant, int block, GError **error) {
    g_mutex_lock(&lazy->lock);
    bn_parallel_reset(&lazy->probing);
    measure_blocks(lazy, bn_ground_variant(lazy->ground, variant), block, block + 1,
                   &lazy->width_pools[variant], &lazy->probing);
    bool done = bn_check_measuring(&lazy->probing, error);
    g_mutex_unlock(&lazy->lock);
    return done;
}

bool bn_lazy_patches_probe(BnLazyPatches *lazy, unsigned passes_clip, BnVec3 at,
                           const BnPatch **patch, GError **error) {
    if (lazy->stored) {
        if (!bn_ground_finish(lazy->stored, error)) return false;
        *patch = bn_ground_probe(bn_ground_for(lazy->stored, passes_clip), at);
        return true;
    }
    int index = lazy->ground->variant_of[passes_clip % BN_N_CLIP_SETS];
    const BnGround *variant = bn_ground_variant(lazy->ground, index);
    BnPatchSearch search = bn_patch_search_start(variant, at);
    BnRect near = bn_rect_grown((BnRect){bn_xy(search.at), bn_xy(search.at)}, BN_TOL_SHARED);
    BN_INDEX_EACH (block, &variant->space.index, near) {
        if (!patches_of(variant, block) && !measure_for_probe(lazy, index, block, error))
            return false;
        const BnPatches *patches = &patches_of(variant, block)->patches;
        for (int i = 0; i < patches->count; i++)
            if (bn_rects_meet(bn_polygon_rect(patches->at[i].shape), near))
                bn_patch_search_offer(&search, &patches->at[i]);
    }
    *patch = search.best;
    return true;
}

typedef struct Sharing {
    BnGround *variant;
    const BnGround *first;
} Sharing;

/* A clip variant differs from the first only near its clip. */
static void share_with_variant(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    const Sharing *sharing = context;
    take_over_patches(sharing->variant, sharing->first, &worker->scratch);
}

bool bn_lazy_patches_measure(BnLazyPatches *lazy, BnCancelToken cancel, GError **error) {
    if (lazy->stored) return true;
    BnParallel parallel;
    bn_parallel_init(&parallel, lazy->options.threads, cancel, BN_NO_PROGRESS);
    for (int i = 0; i < BN_N_CLIP_SETS; i++) {
        if (lazy->ground->variant_of[i] != i) continue;
        BnGround *variant = bn_ground_variant(lazy->ground, i);
        if (i)
            bn_parallel_for(&parallel, share_with_variant, &(Sharing){variant, lazy->ground}, 1, 0);
        BnWidthPool *width_pool = NULL;
        measure_blocks(lazy, variant, 0, variant->n_work, &width_pool, &parallel);
        bn_width_pool_free(width_pool);
    }
    bool done = bn_check_measuring(&parallel, error);
    bn_parallel_clear(&parallel);
    if (!done) return false;
    g_mutex_lock(&lazy->lock);
    free_width_pools(lazy);
    g_mutex_unlock(&lazy->lock);
    return true;
}

const BnGround *bn_lazy_patches_finish(BnLazyPatches *lazy, GError **error) {
    if (lazy->stored) return bn_ground_finish(lazy->stored, error) ? lazy->stored : NULL;
    return bn_lazy_patches_measure(lazy, BN_NEVER_CANCEL, error) &&
                   bn_ground_finish(lazy->ground, error)
               ? lazy->ground
               : NULL;
}
