/* Intersects a vertical line with every volume, and takes each walkable top that is not buried. */
#include "tests/route/floor_sample.h"

/* u. Above rounding, and below anything that is drawn. */
static const double epsilon = 1e-3;

typedef struct Hit {
    const Volume *volume;
    LineHit line_hit;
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
static FloorSample floor_sample_on(LineHit top, const Hit *hits, int n_hits,
                                   const BnProfile *profile) {
    FloorSample floor_sample = {top.high, INFINITY,
                                bn_scale2(bn_xy(top.top_normal), -1 / top.top_normal.z), 1};
    double depth = 0;
    for (const Hit *hit = hits; hit < hits + n_hits; hit++) {
        const BnElement *element = &hit->volume->element;
        if (hit->line_hit.high < top.high + epsilon) continue;
        if (is_solid(hit->volume))
            floor_sample.ceiling = bn_min(floor_sample.ceiling, hit->line_hit.low);
        if (hit->line_hit.low > top.high + epsilon) continue;
        if (element->liquid) depth = bn_max(depth, hit->line_hit.high - top.high);
        if (element->travel_cost > 0) floor_sample.cost = element->travel_cost;
    }
    double slope = bn_degrees(atan(bn_length2(floor_sample.gradient)));
    floor_sample.cost *= cost_of(profile, floor_sample.ceiling - floor_sample.floor, depth, slope);
    return floor_sample;
}

static bool is_new(const FloorSample *floor_samples, int count, double floor) {
    for (int i = 0; i < count; i++)
        if (fabs(floor_samples[i].floor - floor) < epsilon) return false;
    return true;
}

int floor_samples_at(const GArray *volumes, const BnProfile *profile, BnVec2 at,
                     FloorSample floor_samples[MAX_FLOORS]) {
    Hit *hits = g_new(Hit, volumes->len);
    int n_hits = 0, count = 0;
    for (guint i = 0; i < volumes->len; i++) {
        const Volume *volume = &g_array_index(volumes, Volume, i);
        if (!bn_rects_meet(bn_box_rect(volume->bounds), (BnRect){at, at})) continue;
        hits[n_hits] = (Hit){volume, volume_line_hit(volume, at)};
        n_hits += hits[n_hits].line_hit.low < hits[n_hits].line_hit.high;
    }
    for (int i = 0; i < n_hits; i++) {
        if (!has_walkable_top(hits[i].volume)) continue;
        FloorSample floor_sample = floor_sample_on(hits[i].line_hit, hits, n_hits, profile);
        if (floor_sample.ceiling < floor_sample.floor + epsilon || isinf(floor_sample.ceiling) ||
            !is_new(floor_samples, count, floor_sample.floor))
            continue;
        g_assert(count < MAX_FLOORS);
        floor_samples[count++] = floor_sample;
    }
    g_free(hits);
    return count;
}
