/* One update applies the changed things to the quadtree, chooses the resident tiles, and runs the
 * pipeline once for each clip variant. */
#include "navigator/build/engine.h"

#include "navigator/build/clip_variants.h"
#include "navigator/build/pipeline.h"

/* Fractions of an update's progress: turning elements into volumes, and all clip variants but the
 * first. */
#define SHAPING_FRACTION 0.1
#define OTHER_VARIANTS_FRACTION 0.1

BnEngine *bn_engine_new(const BnMeasureOptions *options, BnSceneKind kind) {
    BnEngine *engine = g_new(BnEngine, 1);
    *engine = (BnEngine){.things = bn_things_new(),
                         .options = *options,
                         .carved = kind == BN_SCENE_CARVED,
                         .is_stale = true};
    bn_parallel_init(&engine->parallel, engine->options.threads, engine->options.cancel,
                     engine->options.progress);
    return engine;
}

void bn_engine_free(BnEngine *engine) {
    for (int i = 0; i < BN_N_CLIP_SETS; i++) {
        bn_width_pool_free(engine->width_pool[i]);
        bn_ground_unref(engine->last[i]);
    }
    bn_ground_unref(engine->ground);
    bn_parallel_clear(&engine->parallel);
    bn_things_clear(&engine->things);
    g_free(engine);
}

static void gather_for(BnThings *things, const BnResidentTiles *resident) {
    for (guint i = 0; i < resident->blocks->len; i++) {
        const BnQuadNode *block = resident->blocks->pdata[i];
        for (int k = 0; block->has_placeholder && k < block->n_items; k++)
            if (block->items[k]->is_placeholder) bn_things_gather(things, block->items[k]->thing);
    }
}

/* Repeats until nothing changes: gathering a lazy thing alters the tiles, which may then touch
 * other lazy things. */
static bool choose_tiles(BnEngine *engine, BnFocus focus, BnResidentTiles *resident,
                         GError **error) {
    BnThings *things = &engine->things;
    double fraction = SHAPING_FRACTION;
    do {
        engine->is_stale |= !bn_things_are_up_to_date(things);
        bn_things_update(things, &engine->options.rules, &engine->parallel, fraction);
        if (!bn_check_measuring(&engine->parallel, error)) return false;
        bn_resident_tiles_clear(resident);
        *resident = bn_resident_tiles_choose(&things->tree, engine->options.tile_size, focus);
        gather_for(things, resident);
        fraction = 0;
    } while (!bn_things_are_up_to_date(things));
    return true;
}

static unsigned clips_in(const BnResidentTiles *resident) {
    unsigned clips = 0;
    for (guint i = 0; i < resident->blocks->len; i++)
        clips |= ((const BnQuadNode *)resident->blocks->pdata[i])->clips;
    return clips;
}

/* An engine that is updated again keeps a width pool for each clip variant. Any other takes one
 * pool through all `n_variants`, as through so many edits. */
static void measure_variant(BnEngine *engine, BnVariantBuild build, int n_variants,
                            double fraction) {
    BnWidthPool **width_pool = &engine->width_pool[engine->is_incremental ? build.passes_clip : 0];
    if (!*width_pool)
        *width_pool =
            bn_width_pool_new(engine->parallel.n_workers, engine->is_incremental || n_variants > 1);
    build.width_pool = *width_pool;
    if (!engine->is_incremental && n_variants == 1) build.spent = &engine->things;
    bn_pipeline_run(build, &engine->things, &engine->parallel, fraction);
    if (engine->parallel.out_of_memory) g_clear_pointer(width_pool, bn_width_pool_free);
}

/* Each clip variant reuses blocks from its earlier self, or else from the variant in which all clip
 * is solid. */
static void measure_all_variants(BnEngine *engine, BnVariantBuild build, int n_variants) {
    BnGround *ground = build.ground;
    double fraction_of_others = n_variants > 1 ? OTHER_VARIANTS_FRACTION : 0;
    measure_variant(engine, build, n_variants, 1 - SHAPING_FRACTION - fraction_of_others);
    for (unsigned set = 1; set < BN_N_CLIP_SETS && !bn_parallel_failed(&engine->parallel); set++) {
        if (ground->variant_of[set] != set) continue;
        build.passes_clip = set;
        build.earlier = engine->last[set] ? engine->last[set] : ground;
        build.ground = ground->variants[set] = bn_ground_new();
        measure_variant(engine, build, n_variants, fraction_of_others / (n_variants - 1));
    }
}

/* The ground becomes that variant itself, and suits no agent that needs another. */
static void measure_one_variant(BnEngine *engine, BnVariantBuild build, unsigned variant) {
    BnGround *ground = build.ground;
    for (unsigned set = 0; set < BN_N_CLIP_SETS; set++) {
        if (ground->variant_of[set] != variant) ground->unsuited |= 1U << set;
        ground->variant_of[set] = 0;
    }
    build.passes_clip = variant;
    build.is_alone = true;
    if (engine->last[variant]) build.earlier = engine->last[variant];
    measure_variant(engine, build, 1, 1 - SHAPING_FRACTION);
}

static void set_last(BnEngine *engine, unsigned variant, BnGround *ground) {
    bn_ground_unref(engine->last[variant]);
    engine->last[variant] = ground ? bn_ground_ref(ground) : NULL;
}

static BnGround *measure_variants(BnEngine *engine, const BnResidentTiles *resident,
                                  BnFocus focus) {
    BnGround *ground = bn_ground_new();
    int n_variants = bn_choose_clip_variants(clips_in(resident), engine->options.variants,
                                             ground->variant_of, &ground->unsuited);
    bool is_alone = focus.is_for_one_agent && n_variants > 1;
    unsigned own = is_alone ? ground->variant_of[focus.passes_clip % BN_N_CLIP_SETS] : 0;
    g_autofree bool *measured = g_new0(bool, resident->tiles->len);
    BnVariantBuild build = {.options = &engine->options,
                            .carved = engine->carved,
                            .is_incremental = engine->is_incremental,
                            .resident = resident,
                            .earlier = engine->last[0],
                            .ground = ground,
                            .measured = measured};
    if (is_alone)
        measure_one_variant(engine, build, own);
    else
        measure_all_variants(engine, build, n_variants);
    if (!engine->is_incremental) g_clear_pointer(&engine->width_pool[0], bn_width_pool_free);
    for (guint i = 0; i < resident->tiles->len; i++) ground->summary.tiles_built += measured[i];
    ground->summary.tiles_absent = (int)resident->absent->len;
    ground->summary.tiles_cached = (int)resident->tiles->len - ground->summary.tiles_built;
    if (bn_parallel_failed(&engine->parallel)) return ground;
    set_last(engine, own, ground);
    for (unsigned set = 1; !is_alone && set < BN_N_CLIP_SETS; set++)
        set_last(engine, set, ground->variants[set]);
    return ground;
}

static double farthest_in(BnRect rect, BnVec2 point) {
    return bn_length2((BnVec2){bn_max(point.x - rect.low.x, rect.high.x - point.x),
                               bn_max(point.y - rect.low.y, rect.high.y - point.y)});
}

/* The area that a block's width depends on. Where that is not measured yet, it is as far as a disc
 * can reach: one that no neck holds grows by at least a third of the distance that it rolls. */
static BnRect dependency_rect_of(const BnGround *ground, const BnBlockWork *work) {
    const BnRules *rules = &ground->summary.rules;
    return work->patches
               ? work->patches->patches.dependency_rect
               : bn_rect_grown(work->cut->block.rect, 2 * rules->max_width + rules->max_gap);
}

/* A block is not ready while its width may depend on a tile that is still to come. */
static double ready_distance(const BnGround *ground, BnVec2 focus, double waiting_distance) {
    double ready = waiting_distance;
    for (const BnBlockWork *work = ground->work; work < ground->work + ground->n_work; work++)
        if (farthest_in(dependency_rect_of(ground, work), focus) >= waiting_distance)
            ready = bn_min(ready, bn_rect_distance(work->tile, focus));
    return ready;
}

bool bn_engine_update(BnEngine *engine, BnFocus focus, GError **error) {
    g_auto(BnResidentTiles) resident = {0};
    bn_parallel_reset(&engine->parallel);
    if (!choose_tiles(engine, focus, &resident, error)) return false;
    engine->n_new = resident.n_new;
    engine->n_before = (int)resident.tiles->len - resident.n_new;
    engine->n_waiting = resident.n_waiting;
    if (engine->is_stale || resident.differs) {
        g_autoptr(BnGround) ground = measure_variants(engine, &resident, focus);
        if (!bn_check_measuring(&engine->parallel, error)) return false;
        bn_resident_tiles_commit(&engine->things.tree, &resident);
        bn_ground_unref(engine->ground);
        engine->ground = g_steal_pointer(&ground);
        engine->is_stale = focus.is_for_one_agent;
    }
    engine->ready = resident.n_waiting
                        ? ready_distance(engine->ground, focus.at, resident.waiting_distance)
                        : INFINITY;
    return true;
}
