/* Intersects a vertical line with every volume, and takes each walkable top that is not buried. */
#include "tests/route/floor_sample.h"

/* u. Above rounding, and below anything that is drawn. */
static const double hair = 1e-3;

typedef struct Hit {
    const Volume *volume;
    Pierce pierce;
} Hit;

static double cost_of(const BnProfile *profile, double headroom, double depth, double slope) {
    bool swum = depth > bn_profile_wade_depth(profile);
    if (headroom < bn_profile_min_height(profile) || slope > profile->max_slope ||
        (swum && !profile->swim))
        return INFINITY;
    double water = swum ? profile->swim_cost : depth > 0 ? profile->wade_cost : 1;
    return water * (headroom < profile->height ? profile->crouch_cost : 1);
}

/* The result's ceiling is below its floor if that is buried. */
static Footing footing_on(Pierce top, const Hit *hits, int n_hits, const BnProfile *profile) {
    Footing footing = {top.high, INFINITY, bn_scale2(bn_xy(top.top_normal), -1 / top.top_normal.z),
                       1};
    double depth = 0;
    for (const Hit *hit = hits; hit < hits + n_hits; hit++) {
        const BnElement *element = &hit->volume->element;
        if (hit->pierce.high < top.high + hair) continue;
        if (is_solid(hit->volume)) footing.ceiling = bn_min(footing.ceiling, hit->pierce.low);
        if (hit->pierce.low > top.high + hair) continue;
        if (element->liquid) depth = bn_max(depth, hit->pierce.high - top.high);
        if (element->travel_cost > 0) footing.cost = element->travel_cost;
    }
    double slope = bn_degrees(atan(bn_length2(footing.gradient)));
    footing.cost *= cost_of(profile, footing.ceiling - footing.floor, depth, slope);
    return footing;
}

static bool is_new(const Footing *footings, int count, double floor) {
    for (int i = 0; i < count; i++)
        if (fabs(footings[i].floor - floor) < hair) return false;
    return true;
}

int footings_at(const GArray *volumes, const BnProfile *profile, BnVec2 at,
                Footing footings[MOST_FOOTINGS]) {
    Hit *hits = g_new(Hit, volumes->len);
    int n_hits = 0, count = 0;
    for (guint i = 0; i < volumes->len; i++) {
        const Volume *volume = &g_array_index(volumes, Volume, i);
        if (!bn_rects_meet(bn_box_rect(volume->bounds), (BnRect){at, at})) continue;
        hits[n_hits] = (Hit){volume, volume_pierce(volume, at)};
        n_hits += hits[n_hits].pierce.low < hits[n_hits].pierce.high;
    }
    for (int i = 0; i < n_hits; i++) {
        if (!has_walkable_top(hits[i].volume)) continue;
        Footing footing = footing_on(hits[i].pierce, hits, n_hits, profile);
        if (footing.ceiling < footing.floor + hair || isinf(footing.ceiling) ||
            !is_new(footings, count, footing.floor))
            continue;
        g_assert(count < MOST_FOOTINGS);
        footings[count++] = footing;
    }
    g_free(hits);
    return count;
}
