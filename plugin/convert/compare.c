/* Measures the carved map and the built one, and compares their ground. Air is inside a built map
 * only where it connects to a point entity, so ground that is missing gets one over it. */
#include "base/union_find.h"
#include "plugin/convert/convert_private.h"

/* Each round marks one more of the pockets that solids divide a set of rooms into. */
enum { MAX_ROUNDS = 64 };

#define MARKER_HEIGHT 16.0 /* u over the ground */
#define LEAST_AREA 1.0     /* u^2; rounding decides whether a smaller patch exists */

typedef struct Pocket {
    double area;
    size_t patch;
    BnVec3 over;
} Pocket;

typedef struct Comparison {
    BnConverter *converter;
    BnBuildInput input;
    BnBuild *before, *after;
    int *sets;       /* union-find of the air brushes that may connect */
    bool *is_tried;  /* for each patch of `before` */
    Pocket *pockets; /* for each set, at its root */
} Comparison;

static void connect_air(BnOwnedSolids air, int *sets) {
    for (int i = 0; i < air.count; i++) {
        sets[i] = i;
        BnBox reach = bn_box_grown(air.at[i].solid->hull.bounds, BN_TOL_SEAM);
        for (int k = 0; k < i; k++)
            if (bn_boxes_meet(reach, air.at[k].solid->hull.bounds)) sets[bn_find_root(sets, k)] = i;
    }
}

/* -1 if the point is in no air. */
static int set_at(const Comparison *comparison, BnVec3 point) {
    BnOwnedSolids air = comparison->converter->air;
    for (int i = 0; i < air.count; i++)
        if (bn_solid_contains(air.at[i].solid, point, 0)) return bn_find_root(comparison->sets, i);
    return -1;
}

/* A point in the air over the middle of a patch, on whole numbers if there is room. */
static BnVec3 point_over(const BnGround *ground, const BnPatch *patch) {
    BnVec2 centre = bn_polygon_centre(patch->shape);
    BnSample sample = bn_patch_sample(patch, centre);
    BnVec3 point = bn_with_z(centre, sample.z + bn_min(sample.headroom / 2, MARKER_HEIGHT));
    /* Compilers take an origin of exactly 0 0 0 for none. */
    if (bn_length3(bn_round3(point)) == 0) point.z = (point.z + sample.z) / 2;
    BnVec3 whole = bn_round3(point);
    bool fits = sample.headroom > 2 * MARKER_HEIGHT && bn_length3(whole) > 0;
    for (int corner = 0; fits && corner < 4; corner++) {
        BnVec3 beside = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, 0};
        fits = bn_ground_probe(ground, bn_add3(whole, beside)) == patch;
    }
    return fits ? whole : point;
}

static bool is_missing(const Comparison *comparison, BnVec3 over) {
    double z = bn_ground_height_under(comparison->before->ground, over);
    return fabs(bn_ground_height_under(comparison->after->ground, over) - z) > BN_TOL_SEAM;
}

/* For each set of air brushes, its largest patch that is missing and has had no marker. */
static void find_pockets(const Comparison *comparison, bool has_inside, Pocket *pockets) {
    const BnGround *ground = comparison->before->ground;
    memset(pockets, 0, sizeof *pockets * (size_t)comparison->converter->air.count);
    for (size_t i = 0; i < bn_ground_summary(ground)->n_patches; i++) {
        const BnPatch *patch = bn_ground_patch(ground, i);
        Pocket pocket = {bn_polygon_area(patch->shape), i, point_over(ground, patch)};
        if (comparison->is_tried[i] || pocket.area < LEAST_AREA ||
            (has_inside && !is_missing(comparison, pocket.over)))
            continue;
        int set = set_at(comparison, pocket.over);
        if (set >= 0 && pocket.area > pockets[set].area) pockets[set] = pocket;
    }
}

static bool add_markers(Comparison *comparison, GError **error) {
    BnConverter *converter = comparison->converter;
    BnConversion *result = converter->result;
    /* Without any seed, a build takes all air for inside, and that outside the walls too. */
    bool has_inside =
        result->n_markers ||
        (converter->seeds->len && !bn_ground_summary(comparison->after->ground)->seeds_buried);
    Pocket *pockets = comparison->pockets;
    find_pockets(comparison, has_inside, pockets);
    g_autoptr(BnEdit) edit = bn_edit_new(result->map);
    const char *classname = bn_game_new_template(comparison->input.game, BN_NEW_MARKER).classname;
    for (int i = 0; i < converter->air.count; i++) {
        if (pockets[i].area == 0) continue;
        if (!bn_edit_add_entity(edit, classname, &pockets[i].over, error)) return false;
        comparison->is_tried[pockets[i].patch] = true;
        result->n_markers++;
    }
    bn_map_unref(result->map);
    result->map = bn_map_ref(bn_edit_map(edit));
    return true;
}

static bool measure_until_marked(Comparison *comparison, GError **error) {
    BnConversion *result = comparison->converter->result;
    for (int round = 0;; round++) {
        g_clear_pointer(&comparison->after, bn_build_free);
        comparison->input.map = result->map;
        comparison->after = bn_build_run(&comparison->input, error);
        if (!comparison->after) return false;
        int n_markers = result->n_markers;
        if (round < MAX_ROUNDS && !add_markers(comparison, error)) return false;
        if (result->n_markers == n_markers) return true;
    }
}

static int count_of(const BnBuild *build, const char *code) {
    for (int i = 0; i < build->n_warnings; i++)
        if (g_str_equal(build->warnings[i].code, code)) return build->warnings[i].count;
    return 0;
}

static void warn(BnConversion *result, int line, const char *code, char *message) {
    BnConversionWarning warning = {line, code, message};
    g_array_append_val(result->warnings, warning);
}

static void report_differences(const Comparison *comparison) {
    BnConversion *result = comparison->converter->result;
    const BnBuild *before = comparison->before, *after = comparison->after;
    for (const BnWarning *warning = after->warnings; warning < after->warnings + after->n_warnings;
         warning++)
        if (warning->count > count_of(before, warning->code))
            warn(result, warning->n_places ? warning->places->line : 0, warning->code,
                 g_strdup(warning->message));
    result->area_before = bn_ground_summary(before->ground)->area;
    result->area_after = bn_ground_summary(after->ground)->area;
    /* A seam along the edge of the ground may be welded in one map and not in the other. */
    if (fabs(result->area_after - result->area_before) > BN_TOL_SEAM * sqrt(result->area_before))
        warn(result, 0, "ground-differs",
             g_strdup_printf("it has %.0f square units of ground, and the carved map has %.0f; "
                             "\"brushnav diff\" shows where",
                             result->area_after, result->area_before));
}

bool bn_convert_compare(BnConverter *converter, GError **error) {
    const BnBuildInput *input = converter->input;
    g_autoptr(BnCache) cache = bn_cache_new(BN_CACHE_DEFAULT_SIZE);
    Comparison comparison = {.converter = converter,
                             .input = {.map = converter->expanded,
                                       .game = input->game,
                                       .settings = input->settings,
                                       .models = input->models,
                                       .cache = cache,
                                       .cancel = input->cancel}};
    g_autoptr(BnBuild) before = comparison.before = bn_build_run(&comparison.input, error);
    if (!before) return false;
    comparison.sets = g_new(int, converter->air.count);
    comparison.is_tried = g_new0(bool, bn_ground_summary(before->ground)->n_patches);
    comparison.pockets = g_new(Pocket, converter->air.count);
    connect_air(converter->air, comparison.sets);
    bool done = measure_until_marked(&comparison, error);
    if (done) report_differences(&comparison);
    g_clear_pointer(&comparison.after, bn_build_free);
    g_free(comparison.pockets);
    g_free(comparison.sets);
    g_free(comparison.is_tried);
    return done;
}
