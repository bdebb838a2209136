/* A scene is measured once more for each different set of clip that an agent passes through. The
 * views share every block that no such clip is near. */
#include "navigator/ground_private.h"
#include "navigator/scene_private.h"

/* Here a `set` is a value of BnClip bits, and `sets` has a bit for each of several. */
static unsigned sets_in(const BnScene *scene) {
    unsigned sets = 0;
    for (guint i = 0; i < scene->elements->len; i++)
        sets |=
            1U << g_array_index(scene->elements, BnSceneElement, i).element.clip % BN_N_CLIP_SETS;
    return sets;
}

static unsigned sets_passed(unsigned passes_clip, unsigned sets) {
    for (unsigned clip = 0; clip < BN_N_CLIP_SETS; clip++)
        if (bn_clip_stops(clip, passes_clip)) sets &= ~(1U << clip);
    return sets;
}

/* Gives each set of passes the least one that passes the same, if that view is wanted, and
 * otherwise the last view that passes nothing more. Returns how many views there are. */
static int choose_views(unsigned present, unsigned wanted, uint8_t view_of[BN_N_CLIP_SETS]) {
    unsigned passed[BN_N_CLIP_SETS];
    for (unsigned set = 0; set < BN_N_CLIP_SETS; set++) passed[set] = sets_passed(set, present);
    unsigned views = 1;
    for (unsigned set = 0; set < BN_N_CLIP_SETS; set++) {
        unsigned least = 0;
        while (passed[least] != passed[set]) least++;
        if (wanted & 1U << set) views |= 1U << least;
    }
    int count = 0;
    for (unsigned set = 0; set < BN_N_CLIP_SETS; set++) {
        view_of[set] = 0;
        for (unsigned view = 0; view <= set; view++)
            if (views & 1U << view && !(passed[view] & ~passed[set]) &&
                passed[view] & ~passed[view_of[set]])
                view_of[set] = (uint8_t)view;
        count += view_of[set] == set;
    }
    return count;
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
    uint8_t view_of[BN_N_CLIP_SETS];
    Pace pace = {options, 0, choose_views(sets_in(scene), options->views, view_of)};
    g_autoptr(BnCache) own_cache =
        pace.n_views > 1 && !options->cache ? bn_cache_new(SIZE_MAX) : NULL;
    BnMeasureOptions each = *options;
    if (own_cache) each.cache = own_cache;
    if (options->progress) each.progress = report;
    each.user = &pace;

    g_autoptr(BnGround) ground = bn_measure_view(scene, &each, 0, error);
    for (unsigned set = 1; ground && set < BN_N_CLIP_SETS; set++) {
        ground->view_of[set] = view_of[set];
        if (view_of[set] != set) continue;
        pace.n_done++;
        ground->views[set] = bn_measure_view(scene, &each, set, error);
        if (!ground->views[set]) return NULL;
    }
    return g_steal_pointer(&ground);
}
