#include "navigator/build/engine.h"

#include "navigator/build/clip_variants.h"
#include "navigator/build/pipeline.h"

/* Of all work. */
#define SHAPING_SHARE 0.1
#define OTHER_VIEWS_SHARE 0.1

BnEngine *bn_engine_new(const BnMeasureOptions *options, BnWorld world) {
    BnEngine *engine = g_new(BnEngine, 1);
    *engine = (BnEngine){.things = bn_things_new(),
                         .options = *options,
                         .carved = world == BN_WORLD_CARVED,
                         .is_behind = true};
    bn_parallel_init(&engine->parallel, engine->options.threads, engine->options.cancel,
                     engine->options.progress);
    return engine;
}

void bn_engine_free(BnEngine *engine) {
    for (int i = 0; i < BN_N_CLIP_SETS; i++) bn_surveyors_free(engine->surveyors[i]);
    bn_ground_unref(engine->ground);
    bn_parallel_clear(&engine->parallel);
    bn_things_clear(&engine->things);
    g_free(engine);
}

static void gather_for(BnThings *things, const BnKept *kept) {
    for (guint i = 0; i < kept->blocks->len; i++) {
        const BnPlot *block = kept->blocks->pdata[i];
        for (int k = 0; block->has_stand_in && k < block->n_tenants; k++)
            if (block->tenants[k]->stands_in) bn_things_gather(things, block->tenants[k]->thing);
    }
}

/* What is gathered changes the tiles, which may then need other things. */
static bool choose_tiles(BnEngine *engine, BnFocus focus, BnKept *kept, GError **error) {
    BnThings *things = &engine->things;
    double share = SHAPING_SHARE;
    do {
        engine->is_behind |= !bn_things_are_settled(things);
        bn_things_settle(things, &engine->options.rules, &engine->parallel, share);
        if (!bn_check_measuring(&engine->parallel, error)) return false;
        bn_kept_clear(kept);
        *kept = bn_choose_tiles(&things->atlas, engine->options.tile_size, focus);
        gather_for(things, kept);
        share = 0;
    } while (!bn_things_are_settled(things));
    return true;
}

static unsigned clips_in(const BnKept *kept) {
    unsigned clips = 0;
    for (guint i = 0; i < kept->blocks->len; i++)
        clips |= ((const BnPlot *)kept->blocks->pdata[i])->clips;
    return clips;
}

static void measure_view(BnEngine *engine, BnTiles tiles, double share) {
    BnSurveyors **surveyors = &engine->surveyors[tiles.passes_clip];
    if (!*surveyors) *surveyors = bn_surveyors_new(engine->parallel.n_workers, engine->remembers);
    tiles.surveyors = *surveyors;
    bn_view_measure(tiles, &engine->things, &engine->parallel, share);
    if (!engine->remembers || engine->parallel.out_of_memory)
        g_clear_pointer(surveyors, bn_surveyors_free);
}

/* A view starts from what it was before, or else from the ground with all clip. */
static BnGround *measure_views(BnEngine *engine, const BnKept *kept) {
    BnGround *ground = bn_ground_new();
    const BnGround *before = engine->ground;
    int n_views =
        bn_choose_views(clips_in(kept), engine->options.views, ground->view_of, &ground->unsuited);
    double share_of_others = n_views > 1 ? OTHER_VIEWS_SHARE : 0;
    g_autofree bool *measured = g_new0(bool, kept->tiles->len);
    BnTiles tiles = {.options = &engine->options,
                     .carved = engine->carved,
                     .remembers = engine->remembers,
                     .kept = kept,
                     .earlier = before,
                     .ground = ground,
                     .measured = measured};
    measure_view(engine, tiles, 1 - SHAPING_SHARE - share_of_others);
    for (unsigned set = 1; set < BN_N_CLIP_SETS && !bn_parallel_failed(&engine->parallel); set++) {
        if (ground->view_of[set] != set) continue;
        tiles.passes_clip = set;
        tiles.earlier = before && before->views[set] ? before->views[set] : ground;
        tiles.ground = ground->views[set] = bn_ground_new();
        measure_view(engine, tiles, share_of_others / (n_views - 1));
    }
    for (guint i = 0; i < kept->tiles->len; i++) ground->summary.tiles_built += measured[i];
    ground->summary.tiles_absent = (int)kept->absent->len;
    ground->summary.tiles_cached = (int)kept->tiles->len - ground->summary.tiles_built;
    return ground;
}

static double farthest_in(BnRect rect, BnVec2 point) {
    return bn_length2((BnVec2){bn_max(point.x - rect.low.x, rect.high.x - point.x),
                               bn_max(point.y - rect.low.y, rect.high.y - point.y)});
}

/* A block is not ready while its width may depend on a tile that is still to come. */
static double ready_distance(const BnGround *ground, BnVec2 focus, double waiting) {
    double ready = waiting;
    for (const BnBlockWork *work = ground->work; work < ground->work + ground->n_work; work++)
        if (farthest_in(work->patches->patches.dependency_rect, focus) >= waiting)
            ready = bn_min(ready, bn_rect_distance(work->tile, focus));
    return ready;
}

bool bn_engine_update(BnEngine *engine, BnFocus focus, GError **error) {
    g_auto(BnKept) kept = {0};
    bn_parallel_reset(&engine->parallel);
    if (!choose_tiles(engine, focus, &kept, error)) return false;
    engine->n_new = kept.n_new;
    engine->n_before = (int)kept.tiles->len - kept.n_new;
    engine->n_waiting = kept.n_waiting;
    if (engine->is_behind || kept.differs) {
        g_autoptr(BnGround) ground = measure_views(engine, &kept);
        if (!bn_check_measuring(&engine->parallel, error)) return false;
        bn_keep_tiles(&engine->things.atlas, &kept);
        bn_ground_unref(engine->ground);
        engine->ground = g_steal_pointer(&ground);
        engine->is_behind = false;
    }
    engine->ready =
        kept.n_waiting ? ready_distance(engine->ground, focus.at, kept.waiting) : INFINITY;
    return true;
}
