/* A scene is measured once more for each different set of clip that an agent might pass through.
 * The views share every block that no such clip is near. */
#include "navigator/ground_private.h"
#include "navigator/scene_private.h"

/* A bit for each value of `clip` in the scene. */
static unsigned kinds_of_clip(const BnScene *scene) {
    unsigned kinds = 0;
    for (guint i = 0; i < scene->elements->len; i++)
        kinds |=
            1U << (g_array_index(scene->elements, BnSceneElement, i).element.clip & BN_CLIP_ALL);
    return kinds;
}

/* The least mask that lets an agent through the same elements. */
static unsigned view_for(unsigned passes_clip, unsigned kinds) {
    unsigned view = 0;
    for (unsigned clip = 1; clip <= BN_CLIP_ALL; clip++)
        if (kinds & 1U << clip && !bn_clip_stops(clip, passes_clip)) view |= clip;
    return view;
}

typedef struct Pace {
    const BnMeasureOptions *options;
    int n_done, n_views;
} Pace;

static bool report(double done, void *user) {
    const Pace *pace = user;
    return pace->options->progress((pace->n_done + done) / pace->n_views, pace->options->user);
}

BnGround *bn_measure(const BnScene *scene, const BnMeasureOptions *options, GError **error) {
    unsigned kinds = kinds_of_clip(scene);
    Pace pace = {options, 0, 0};
    for (unsigned mask = 0; mask <= BN_CLIP_ALL; mask++)
        pace.n_views += view_for(mask, kinds) == mask;
    g_autoptr(BnCache) own_cache =
        pace.n_views > 1 && !options->cache ? bn_cache_new(SIZE_MAX) : NULL;
    BnMeasureOptions each = *options;
    if (own_cache) each.cache = own_cache;
    if (options->progress) each.progress = report;
    each.user = &pace;

    g_autoptr(BnGround) ground = bn_measure_view(scene, &each, 0, error);
    for (unsigned mask = 1; ground && mask <= BN_CLIP_ALL; mask++) {
        unsigned view = ground->view_of[mask] = (uint8_t)view_for(mask, kinds);
        if (view != mask) continue;
        pace.n_done++;
        ground->views[view] = bn_measure_view(scene, &each, view, error);
        if (!ground->views[view]) return NULL;
    }
    return g_steal_pointer(&ground);
}
