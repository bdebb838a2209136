/* Cuts a patch exactly where its band of colour changes. It reuses the clipping that makes the
 * fill: each edge between two bands becomes a made-up profile whose one limit is at that edge. */
#include "plugin/report/colouring.h"

enum { N_EDGES = BN_N_SHADES - 1 };

typedef struct Scale {
    size_t offset;            /* of its measurement in a BnSample */
    bool includes_upper_edge; /* whether a value exactly on an edge is in the band below */
    double edges[N_EDGES];
    const char *labels[BN_N_SHADES];
} Scale;

static const Scale SCALES[BN_N_COLOURINGS] = {
    [BN_COLOUR_BY_HEADROOM] = {offsetof(BnSample, headroom),
                               false,
                               {32, 48, 64, 96, 128, 256},
                               {"Under 32", "From 32", "From 48", "From 64", "From 96", "From 128",
                                "From 256"}},
    [BN_COLOUR_BY_WIDTH] = {offsetof(BnSample, width),
                            false,
                            {16, 32, 48, 64, 128, 256},
                            {"Under 16", "From 16", "From 32", "From 48", "From 64", "From 128",
                             "From 256"}},
    [BN_COLOUR_BY_SLOPE] = {offsetof(BnSample, slope),
                            true,
                            {0, 10, 20, 30, 40, 45},
                            {"Level", "Up to 10°", "Up to 20°", "Up to 30°", "Up to 40°",
                             "Up to 45°", "Over 45°"}},
    [BN_COLOUR_BY_WATER_DEPTH] = {offsetof(BnSample, water_depth),
                                  true,
                                  {0, 8, 16, 32, 64, 128},
                                  {"Dry", "Up to 8", "Up to 16", "Up to 32", "Up to 64",
                                   "Up to 128", "Over 128"}},
    [BN_COLOUR_BY_TRAVEL_COST] = {offsetof(BnSample, travel_cost),
                                  true,
                                  {0.25, 0.5, 1 - 1.5 * BN_TOL_LIMIT, 1, 2, 4},
                                  {"Up to 0.25", "Up to 0.5", "Under 1", "1", "Up to 2", "Up to 4",
                                   "Over 4"}},
};

/* Okabe and Ito's hues, with greys for what is of no interest. */
static const BnSwatch KINDS[BN_N_COLOURINGS][BN_MAX_BANDS] = {
    [BN_COLOUR_BY_COMPARISON] = {[BN_USABLE_BY_BOTH] = {"Both", 0xb4, 0xbc, 0xc4},
                                 [BN_USABLE_BY_FIRST] = {"Only the first", 0xe6, 0x9f, 0x00},
                                 [BN_USABLE_BY_SECOND] = {"Only the second", 0x00, 0x72, 0xb2},
                                 [BN_USABLE_BY_NEITHER] = {"Neither", 0x4a, 0x4e, 0x58}},
    [BN_COLOUR_BY_LIQUID] = {[BN_LIQUID_NONE] = {"None", 0xb4, 0xbc, 0xc4},
                             [BN_LIQUID_WATER] = {"Water", 0x00, 0x72, 0xb2},
                             [BN_LIQUID_SLIME] = {"Slime", 0xf0, 0xe4, 0x42},
                             [BN_LIQUID_LAVA] = {"Lava", 0xd5, 0x5e, 0x00}},
    [BN_COLOUR_BY_SOURCE] = {{"Room", 0xb4, 0xbc, 0xc4},
                             {"Detail", 0xe6, 0x9f, 0x00},
                             {"Prop", 0x00, 0x72, 0xb2}},
};

/* All are warm, so that they read as unusable at a glance. They differ in lightness too. */
static const BnSwatch REASONS[] = {[BN_REASON_HAZARD] = {"Harmful", 185, 19, 4},
                                   [BN_REASON_LOW] = {"Too low", 250, 189, 134},
                                   [BN_REASON_NARROW] = {"Too narrow", 0xd5, 0x5e, 0x00},
                                   [BN_REASON_STEEP] = {"Too steep", 122, 3, 12},
                                   [BN_REASON_DEEP] = {"Too deep", 250, 7, 96}};

const char *bn_colouring_name(BnColourBy by) {
    static const char *const names[BN_N_COLOURINGS] = {
        [BN_COLOUR_BY_VERDICT] = "Verdict",
        [BN_COLOUR_BY_COMPARISON] = "Two agents",
        [BN_COLOUR_BY_HEADROOM] = "Headroom",
        [BN_COLOUR_BY_WIDTH] = "Width",
        [BN_COLOUR_BY_SLOPE] = "Slope",
        [BN_COLOUR_BY_WATER_DEPTH] = "Water depth",
        [BN_COLOUR_BY_TRAVEL_COST] = "Travel cost",
        [BN_COLOUR_BY_LIQUID] = "Liquid",
        [BN_COLOUR_BY_SOURCE] = "Kind of ground",
    };
    return names[by];
}

BnSwatch bn_band_swatch(BnColourBy by, int band) {
    if (by == BN_COLOUR_BY_VERDICT)
        return band < BN_FILL_UNUSABLE ? bn_fill_swatch((BnFill)band)
                                       : REASONS[bn_reason_of_band(band)];
    const char *label = band < BN_N_SHADES ? SCALES[by].labels[band] : NULL;
    return label ? bn_scale_swatch(band, label) : KINDS[by][band];
}

bool bn_band_is_unusable(BnColourBy by, int band) {
    return (by == BN_COLOUR_BY_VERDICT && band >= BN_FILL_UNUSABLE) ||
           (by == BN_COLOUR_BY_COMPARISON && band == BN_USABLE_BY_NEITHER);
}

static int shade_of(const Scale *scale, const BnSample *sample) {
    double value = *(const double *)(const void *)((const char *)sample + scale->offset);
    int shade = 0;
    for (const double *edge = scale->edges; edge < scale->edges + N_EDGES; edge++)
        shade += scale->includes_upper_edge ? !bn_at_most(value, *edge) : bn_at_least(value, *edge);
    return shade;
}

static BnUsableBy usable_by(const BnColouring *colouring, const BnSample *sample) {
    bool agent = bn_verdict(&colouring->agent, sample).use != BN_UNUSABLE;
    bool second = bn_verdict(&colouring->second, sample).use != BN_UNUSABLE;
    if (agent == second) return agent ? BN_USABLE_BY_BOTH : BN_USABLE_BY_NEITHER;
    return agent ? BN_USABLE_BY_FIRST : BN_USABLE_BY_SECOND;
}

static int verdict_band(const BnProfile *agent, const BnSample *sample) {
    BnVerdict verdict = bn_verdict(agent, sample);
    return verdict.use == BN_UNUSABLE ? bn_band_of_reason(verdict.reason)
                                      : (int)bn_fill_of(&verdict);
}

static int band_of(const BnColouring *colouring, const BnSample *sample) {
    switch (colouring->by) {
    case BN_COLOUR_BY_VERDICT: return verdict_band(&colouring->agent, sample);
    case BN_COLOUR_BY_COMPARISON: return (int)usable_by(colouring, sample);
    case BN_COLOUR_BY_LIQUID: return (int)sample->liquid;
    case BN_COLOUR_BY_SOURCE: return (int)sample->source - BN_SOURCE_ROOM;
    default: return shade_of(&SCALES[colouring->by], sample);
    }
}

/* Gives the profile by which a patch is cut in pass `index`, or false after the last pass. For a
 * scale of measurements it is a made-up profile, with one limit at the edge of a band. */
static bool find_cutter(const BnColouring *colouring, int index, BnProfile *cutter) {
    double edge = index < N_EDGES ? SCALES[colouring->by].edges[index] : 0;
    switch (colouring->by) {
    case BN_COLOUR_BY_VERDICT: *cutter = colouring->agent; return index < 1;
    case BN_COLOUR_BY_COMPARISON:
        *cutter = index ? colouring->second : colouring->agent;
        return index < 2;
    case BN_COLOUR_BY_HEADROOM: *cutter = (BnProfile){.height = edge}; break;
    case BN_COLOUR_BY_WIDTH: *cutter = (BnProfile){.width = edge}; break;
    case BN_COLOUR_BY_WATER_DEPTH: *cutter = (BnProfile){.height = 1, .wade_share = edge}; break;
    default: return false; /* the others do not vary over a patch */
    }
    return index < N_EDGES;
}

typedef struct Cutting {
    const BnColouring *colouring;
    int n_made;
    BnBandVisit *visit;
    void *user;
} Cutting;

static void cut_further(const BnPatch *part, const BnVerdict *verdict, void *user) {
    (void)verdict;
    Cutting next = *(const Cutting *)user;
    BnProfile cutter;
    if (find_cutter(next.colouring, next.n_made++, &cutter)) {
        bn_fill_patch(part, &cutter, cut_further, &next);
        return;
    }
    BnSample sample = bn_patch_sample(part, bn_polygon_centre(part->shape));
    next.visit(part, band_of(next.colouring, &sample), next.user);
}

void bn_colour_patch(const BnPatch *patch, const BnColouring *colouring, BnBandVisit *visit,
                     void *user) {
    cut_further(patch, NULL, &(Cutting){colouring, 0, visit, user});
}
