/* Tries the moves of a ledge's strips, and keeps each that is needed and has room. First come those
 * at evenly spaced samples, shortest first, and then those at corners. Next, the parts of strips
 * that no sample served are searched from obstacle to obstacle, which finds even one place that the
 * body just fits through. Slanting and steered moves come last. Samples and order follow the ledge,
 * and so turn and move with the map. */
#include "route/links/jumps_and_drops.h"

#include "base/sort.h"
#include "route/links/moves.h"
#include "route/links/slants.h"
#include "route/links/steering.h"

/* u between the samples along a ledge, at most. It is off any mapper's grid, so that rounding does
 * not decide their number. */
#define SPACING 41.3

/* Moves are tried in the order of their lengths, and many have the same. These weights, in u of
 * length, settle that: for a jump over a gap against a drop, for each sample from the ledge's
 * middle, for each u from a sample, and for each u along the ledge. */
#define GAP_WEIGHT 4.1
#define SAMPLE_WEIGHT 0.31
#define ASIDE_WEIGHT 0.137
#define ALONG_WEIGHT 0.0071

/* A strip is sampled evenly this far from each of its ends. Further in, the samples grow apart by
 * one for each SPARSE_GROWTH, and their links can slide. */
enum { EVEN_SAMPLES = 16, SPARSE_GROWTH = 4 };

/* What the samples have shown of a strip. */
typedef struct Progress {
    bool has_sample[BN_N_WAYS];
    BnRange unsettled; /* the fractions round the samples that had no room or passed a door */
    bool is_sparse;
    bool is_served; /* some move of it has a link, or needs none */
} Progress;

typedef struct Sample {
    int strip;
    double fraction, spacing; /* both as fractions of the strip */
} Sample;

typedef struct Chooser {
    BnLinkFinder *finder;
    const BnNavmesh *navmesh;
    const BnBlockResults *edges;
    const BnLedge *ledge;
    BnStrips strips;
    Progress *progress; /* for each strip */
    int n_samples;      /* along the ledge */
    double spacing;
    BN_LIST(Sample) samples;
    BN_LIST(double) keys; /* for each of those */
    BnMoveTester tester;
} Chooser;

static double key_of(const Chooser *chooser, const BnStrip *strip, double fraction, int sample) {
    double middle = (chooser->n_samples - 1) / 2.0 - 0.25; /* so that no two are equally far */
    return bn_strip_move(strip, fraction).length + GAP_WEIGHT * bn_strip_is_over_gap(strip) +
           SAMPLE_WEIGHT * fabs(sample - middle);
}

static void add_sample(Chooser *chooser, int index, int sample, int stride) {
    const BnStrip *strip = &chooser->strips.at[index];
    double length = bn_range_size(strip->along);
    double fraction =
        bn_clamp(((sample + 0.5) * chooser->spacing - strip->along.low) / length, 0, 1);
    bool is_used = false;
    for (BnWay way = 0; way < BN_N_WAYS; way++)
        if (bn_strip_has_way(strip, way, fraction))
            is_used = chooser->progress[index].has_sample[way] = true;
    if (!is_used) return;
    BnArena *scratch = chooser->finder->scratch;
    BN_PUSH(scratch, chooser->samples,
            (Sample){index, fraction, stride * chooser->spacing / length});
    BN_PUSH(scratch, chooser->keys, key_of(chooser, strip, fraction, sample));
}

/* A link that slides is not checked against closed doors again. */
static bool may_slide(const Chooser *chooser, const BnStrip *strip) {
    BnRect rect = bn_rect_union(bn_segment_rect(strip->top), bn_segment_rect(strip->foot));
    rect = bn_rect_grown(rect, chooser->navmesh->agent->body.radius);
    return !bn_doors_within(
        &chooser->tester.thinner.doors,
        (BnBox){bn_with_z(rect.low, -INFINITY), bn_with_z(rect.high, INFINITY)});
}

/* Those from `first` to `last` along the ledge. */
static void add_samples(Chooser *chooser, int index, int first, int last) {
    bool is_sparse = last - first >= 2 * (EVEN_SAMPLES + SPARSE_GROWTH) &&
                     may_slide(chooser, &chooser->strips.at[index]);
    chooser->progress[index].is_sparse |= is_sparse;
    for (int in = 0, stride = 1; first + in <= last - in; in += stride) {
        if (is_sparse && in > EVEN_SAMPLES) stride = 1 + (in - EVEN_SAMPLES) / SPARSE_GROWTH;
        add_sample(chooser, index, first + in, stride);
        if (first + in < last - in) add_sample(chooser, index, last - in, stride);
    }
}

static void sample_part(Chooser *chooser, int index, BnRange part) {
    BnRange along = chooser->strips.at[index].along;
    if (bn_range_is_empty(along) || bn_range_is_empty(part)) return;
    double low = bn_mix(along.low, along.high, part.low) - BN_TOL_EDGE,
           high = bn_mix(along.low, along.high, part.high) + BN_TOL_EDGE;
    add_samples(chooser, index, (int)ceil(low / chooser->spacing - 0.5),
                (int)bn_min(floor(high / chooser->spacing - 0.5), chooser->n_samples - 1));
}

static int n_distinct_ways(const BnStrip *strip) {
    return 1 +
           (strip->ways[0].low != strip->ways[1].low || strip->ways[0].high != strip->ways[1].high);
}

static void try_samples(Chooser *chooser) {
    for (int i = 0; i < chooser->strips.count; i++) {
        const BnStrip *strip = &chooser->strips.at[i];
        chooser->progress[i] = (Progress){.unsettled = BN_RANGE_EMPTY};
        for (int way = 0; way < n_distinct_ways(strip); way++)
            sample_part(chooser, i, strip->ways[way]);
    }
    const int *order =
        bn_sort_indices(chooser->keys.at, chooser->keys.count, chooser->finder->scratch);
    for (int i = 0; i < chooser->samples.count; i++) {
        const Sample *own = &chooser->samples.at[order[i]];
        Progress *progress = &chooser->progress[own->strip];
        BnMoveOutcome outcome = bn_try_move(
            &chooser->tester, (BnMoveTrial){&chooser->strips.at[own->strip], own->fraction,
                                            BN_NEED_SAMPLE, progress->is_sparse});
        BnRange round = bn_range_grown((BnRange){own->fraction, own->fraction}, own->spacing);
        progress->is_served |= outcome.is_served;
        if (outcome.shift > 0) progress->unsettled = bn_range_hull(progress->unsettled, round);
    }
}

static BnMoveOutcome try_between_samples(Chooser *chooser, const BnStrip *strip, double fraction) {
    static const BnNeed needs[] = {
        [BN_STRIP_BELOW] = BN_NEED_SEARCH,  [BN_STRIP_ACROSS] = BN_NEED_SEARCH,
        [BN_STRIP_CORNER] = BN_NEED_SAMPLE, [BN_STRIP_ASIDE] = BN_NEED_SEARCH,
        [BN_STRIP_SLANT] = BN_NEED_SLANT,   [BN_STRIP_FAN] = BN_NEED_SEARCH};
    return bn_try_move(&chooser->tester, (BnMoveTrial){strip, fraction, needs[strip->kind], false});
}

/* True if any move was served. On a slope an obstacle can end sooner than it seems to, so the end
 * is tried in any case. */
static bool search_part(Chooser *chooser, const BnStrip *strip, BnRange part) {
    double length = bn_strip_length(strip);
    if (bn_range_is_empty(part) || length <= BN_TOL_SHARED) return false;
    bool slopes = fabs(strip->falls[0] - strip->falls[1]) > BN_LEVEL_TOLERANCE, is_served = false;
    for (double at = part.low; at <= part.high;) {
        BnMoveOutcome outcome = try_between_samples(chooser, strip, at);
        is_served |= outcome.is_served;
        if (is_served && (strip->kind == BN_STRIP_FAN || strip->kind == BN_STRIP_SLANT)) break;
        double next = at + (outcome.shift == 0 ? SPACING / length
                                               : bn_max(outcome.shift, BN_TOL_LIMIT / length));
        at = slopes && !outcome.is_served && at < part.high ? bn_min(next, part.high) : next;
    }
    return is_served;
}

static double distance_to_sample(const Chooser *chooser, double along) {
    double sample = bn_clamp(floor(along / chooser->spacing), 0, chooser->n_samples - 1);
    return fabs(along - (sample + 0.5) * chooser->spacing);
}

static double rank_of(const Chooser *chooser, const BnStrip *strip, double fraction) {
    BnMove move = bn_strip_move(strip, fraction);
    return move.length + ASIDE_WEIGHT * distance_to_sample(chooser, move.along) +
           ALONG_WEIGHT * move.along;
}

/* The better end of a part with no sample. Its middle would depend on where polygons are cut. */
static double first_fraction(const Chooser *chooser, const BnStrip *strip, BnRange part) {
    return bn_range_size(strip->along) > 0 &&
                   rank_of(chooser, strip, part.high) < rank_of(chooser, strip, part.low)
               ? part.high
               : part.low;
}

static void search_strip(Chooser *chooser, int index) {
    const BnStrip *strip = &chooser->strips.at[index];
    Progress *progress = &chooser->progress[index];
    for (int way = 0; way < n_distinct_ways(strip); way++) {
        BnRange part = strip->ways[way];
        if (bn_range_is_empty(part)) continue;
        if (progress->has_sample[way]) {
            part = bn_range_common(part, progress->unsettled);
        } else {
            BnMoveOutcome outcome =
                try_between_samples(chooser, strip, first_fraction(chooser, strip, part));
            progress->is_served |= outcome.is_served;
            if (outcome.shift == 0) continue;
        }
        progress->is_served |= search_part(chooser, strip, part);
    }
}

static bool search_whole(Chooser *chooser, const BnStrip *strip) {
    bool is_served = false;
    for (int way = 0; way < n_distinct_ways(strip); way++)
        is_served |= search_part(chooser, strip, strip->ways[way]);
    return is_served;
}

static bool search_fan(Chooser *chooser, BnFan fan) {
    while (bn_advance_fan(&fan, chooser->finder, chooser->edges))
        if (search_whole(chooser, &fan.last)) return true;
    return false;
}

static bool search_angles(Chooser *chooser, const BnStrip *strip) {
    static const double tangents[] = {0.31, -0.31, 0.67, -0.67, 1.23, -1.23, 2.47, -2.47};
    BnStrip slanted;
    for (size_t i = 0; i < sizeof tangents / sizeof *tangents; i++)
        if (bn_slant_strip(&slanted, strip, tangents[i], chooser->finder, chooser->edges) &&
            search_whole(chooser, &slanted))
            return true;
    return false;
}

/* Where no move of a strip has room, a slanting one may pass the obstacle. Fans start from each end
 * of the strip, and swing back over it. Failing those, both ends move, at a few angles. */
static void search_slants(Chooser *chooser, const BnStrip *strip) {
    bool is_served = false;
    for (int moves_top = 0; moves_top < 2; moves_top++)
        for (int end = 0; end < 2; end++)
            is_served |= search_fan(chooser, bn_start_fan(strip, end != moves_top, moves_top, end));
    for (int turns = 0; turns < 4 && !is_served; turns++) {
        BnStrip own = *strip;
        is_served =
            (!(turns & 1) || bn_turn_corner(&own, false, chooser->navmesh, chooser->edges)) &&
            (!(turns & 2) || bn_turn_corner(&own, true, chooser->navmesh, chooser->edges)) &&
            search_angles(chooser, &own);
    }
}

static bool needs_search(const BnStrip *strip, const Progress *progress) {
    for (BnWay way = 0; way < BN_N_WAYS; way++)
        if (!progress->has_sample[way] && !bn_range_is_empty(strip->ways[way])) return true;
    return !bn_range_is_empty(progress->unsettled);
}

/* Corners come first, and slants last. */
static double search_key(const Chooser *chooser, const BnStrip *strip) {
    BnRange part = strip->ways[bn_range_is_empty(strip->ways[BN_WAY_OUT])];
    double rank = rank_of(chooser, strip, part.low);
    if (bn_range_size(strip->along) > 0) rank = bn_min(rank, rank_of(chooser, strip, part.high));
    return rank +
           BN_VOID_HEIGHT * ((strip->kind == BN_STRIP_SLANT) - (strip->kind == BN_STRIP_CORNER));
}

static void search_strips(Chooser *chooser) {
    BnArena *scratch = chooser->finder->scratch;
    int *indices = BN_NEW(scratch, int, chooser->strips.count), count = 0;
    double *keys = BN_NEW(scratch, double, chooser->strips.count);
    for (int i = 0; i < chooser->strips.count; i++) {
        if (!needs_search(&chooser->strips.at[i], &chooser->progress[i])) continue;
        indices[count] = i;
        keys[count++] = search_key(chooser, &chooser->strips.at[i]);
    }
    const int *order = bn_sort_indices(keys, count, scratch);
    for (int i = 0; i < count; i++) search_strip(chooser, indices[order[i]]);
    for (int i = 0; i < count; i++) {
        const BnStrip *strip = &chooser->strips.at[indices[order[i]]];
        if (bn_strip_is_over_gap(strip) && !chooser->progress[indices[order[i]]].is_served)
            search_slants(chooser, strip);
    }
}

void bn_add_jumps_and_drops(BnLinkFinder *finder, const BnBlockResults *edges,
                            const BnLedge *ledge) {
    const BnNavmesh *navmesh = finder->navmesh;
    Chooser chooser = {finder, navmesh, edges, ledge,
                       .strips = bn_find_strips(finder, edges, ledge)};
    const BnProfile *profile = &navmesh->agent->profile;
    bool steers = profile->jump_distance > 0 && profile->drop > profile->step;
    if (!chooser.strips.count && !steers) return;
    /* A rounded corner needs no samples of its own, but a long curve does. */
    bool is_curve = ledge->length - ledge->straight_length > profile->width;
    double sampled = is_curve ? ledge->length : ledge->straight_length;
    chooser.n_samples = (int)ceil(sampled / SPACING);
    chooser.spacing = sampled / chooser.n_samples;
    chooser.progress = BN_NEW(finder->scratch, Progress, chooser.strips.count);
    BnDoors doors = bn_doors_near(navmesh, finder->looked, finder->scratch);
    chooser.tester =
        (BnMoveTester){finder, bn_thinner_new(finder, ledge->length, doors), .last_top.cell = -1};
    try_samples(&chooser);
    search_strips(&chooser);
    if (steers) bn_add_steered_drops(&chooser.tester.thinner, edges, ledge);
}
