/* Gives a long-lived navigator the whole map as one thing, which it compares with the last version,
 * and waits for the ground. The navigator is replaced when the options change. */
#include "plugin/build/incremental.h"

#include "navigator/live/navigator.h"
#include "navigator/scene.h"

enum { MAP_ID = 1 };

struct BnIncrementalBuild {
    GMutex lock;
    BnNavigator *navigator; /* NULL until it is needed */
    BnNavigatorOptions options;
    bool has_focus;
    BnGatherCache *gathered;
};

BnIncrementalBuild *bn_incremental_build_new(void) {
    BnIncrementalBuild *incremental = g_atomic_rc_box_new0(BnIncrementalBuild);
    g_mutex_init(&incremental->lock);
    incremental->gathered = bn_gather_cache_new();
    return incremental;
}

BnIncrementalBuild *bn_incremental_build_ref(BnIncrementalBuild *incremental) {
    return g_atomic_rc_box_acquire(incremental);
}

static void clear_incremental(void *data) {
    BnIncrementalBuild *incremental = data;
    bn_navigator_free(incremental->navigator);
    bn_gather_cache_free(incremental->gathered);
    g_mutex_clear(&incremental->lock);
}

void bn_incremental_build_unref(BnIncrementalBuild *incremental) {
    g_atomic_rc_box_release_full(incremental, clear_incremental);
}

BnGatherCache *bn_incremental_build_gather_cache(const BnIncrementalBuild *incremental) {
    return incremental->gathered;
}

static bool same_rules(const BnRules *a, const BnRules *b) {
    return a->stair_rise == b->stair_rise && a->max_gap == b->max_gap &&
           a->max_width == b->max_width && a->min_island_area == b->min_island_area;
}

static bool same_options(const BnNavigatorOptions *a, const BnNavigatorOptions *b) {
    return a->scene_kind == b->scene_kind && a->max_tiles == b->max_tiles &&
           same_rules(&a->measure.rules, &b->measure.rules) &&
           a->measure.threads == b->measure.threads &&
           a->measure.tile_size == b->measure.tile_size && a->measure.cache == b->measure.cache &&
           a->measure.variants == b->measure.variants;
}

/* Makes a new navigator unless the last one suits. With a focus, tiles are measured in rounds
 * outwards from it, which is slower than all at once. So a focus is set only when part of the
 * ground is enough. */
static bool prepare(BnIncrementalBuild *incremental, const BnNavigatorOptions *options,
                    bool has_focus, GError **error) {
    if (incremental->navigator && incremental->has_focus == has_focus &&
        same_options(&incremental->options, options))
        return true;
    bn_navigator_free(incremental->navigator);
    incremental->navigator = bn_navigator_new(options, error);
    incremental->options = *options;
    incremental->has_focus = has_focus;
    return incremental->navigator != NULL;
}

static bool never_wait(void *user G_GNUC_UNUSED) {
    return true;
}

BnIncrementalResult bn_incremental_build_measure(BnIncrementalBuild *incremental,
                                                 const BnScene *scene,
                                                 const BnMeasureOptions *options,
                                                 BnAreaOfInterest interest, GError **error) {
    BnNavigatorOptions wanted = {.measure = *options,
                                 .scene_kind = bn_scene_contents(scene).kind,
                                 .max_tiles = interest.max_tiles};
    bool has_focus = interest.max_tiles || interest.wait_distance > 0;
    BnIncrementalResult result = {0};
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&incremental->lock);
    (void)locked;
    if (!prepare(incremental, &wanted, has_focus, error)) return result;
    BnNavigator *navigator = incremental->navigator;
    if (has_focus) bn_navigator_set_focus(navigator, interest.focus);
    bn_navigator_set_only_agent(navigator,
                                interest.is_for_one_agent ? &interest.passes_clip : NULL);
    bn_navigator_put(navigator, MAP_ID, bn_scene_ref(scene));
    bn_navigator_set_enabled(navigator, true);
    if (!bn_navigator_wait(navigator,
                           interest.wait_distance > 0 ? interest.wait_distance : INFINITY,
                           options->cancel, options->progress, error)) {
        bn_navigator_set_enabled(navigator, false); /* or it would go on measuring for nobody */
        return result;
    }
    result.is_unfinished = !bn_navigator_wait(
        navigator, INFINITY, (BnCancelToken){never_wait, NULL}, BN_NO_PROGRESS, NULL);
    result.ground = bn_navigator_unmerged_ground(navigator);
    if (!interest.max_tiles) return result;
    const BnGroundSummary *summary = bn_ground_summary(result.ground);
    result.is_capped =
        summary->tiles_built + summary->tiles_cached + summary->tiles_absent > interest.max_tiles;
    return result;
}
