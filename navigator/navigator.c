#include "navigator/navigator.h"

#include "measure/flood.h"
#include "navigator/ground_private.h"
#include "navigator/scene_private.h"
#include "navigator/tile.h"

G_DEFINE_QUARK(bn - navigator - error, bn_navigator_error)

enum { ELEMENTS_A_JOB = 256 };

typedef struct Build {
    const BnScene *scene;
    unsigned passes_clip;
    BnGround *ground;
    BnShapes *shapes; /* for each element */
    BnTiles tiles;
    int n_blocks, n_tiles;
} Build;

BnMeasureOptions bn_measure_defaults(void) {
    return (BnMeasureOptions){
        .rules = BN_RULES_DEFAULT, .tile_size = 2 * BN_BLOCK_SIZE, .views = ~0U};
}

static const BnSceneElement *element_at(const Build *build, int index) {
    return &g_array_index(build->scene->elements, BnSceneElement, index);
}

static int n_elements(const Build *build) {
    return (int)build->scene->elements->len;
}

static void start(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Build *build = context;
    build->shapes = BN_NEW(&worker->lasting, BnShapes, n_elements(build));
}

static void shape_elements(void *context, int job, BnWorker *worker) {
    Build *build = context;
    const BnRules *rules = &build->tiles.options->rules;
    for (int i = job * ELEMENTS_A_JOB; i < MIN((job + 1) * ELEMENTS_A_JOB, n_elements(build));
         i++) {
        const BnElement *element = &element_at(build, i)->element;
        build->shapes[i] =
            bn_clip_stops(element->clip, build->passes_clip)
                ? bn_element_shapes(element, rules, &worker->lasting, &worker->scratch)
                : (BnShapes){0};
    }
}

static BnHash hash_volume(const BnElement *element, int which) {
    const double meaning[] = {which, element->kind, element->source, element->liquid,
                              element->travel_cost};
    return bn_hash_both(bn_hash(meaning, sizeof meaning),
                        bn_hash(element->planes, (size_t)element->n_planes * sizeof(BnPlane)));
}

static void list_faults(Build *build, BnArena *arena) {
    BN_LIST(BnElementFault) faults = {0};
    for (int i = 0; i < n_elements(build); i++) {
        const BnShapes *shapes = &build->shapes[i];
        if (shapes->fault || shapes->n_repeated)
            BN_PUSH(arena, faults,
                    (BnElementFault){element_at(build, i)->tag, shapes->fault, shapes->n_repeated});
    }
    build->ground->summary.faults = faults.at;
    build->ground->summary.n_faults = faults.count;
}

static void list_rides(Build *build, BnWorker *worker) {
    const GArray *devices = build->scene->devices;
    BnRide *rides = BN_NEW(&worker->results, BnRide, devices->len);
    for (guint i = 0; i < devices->len; i++)
        build->ground->n_rides +=
            bn_ride_of(&g_array_index(devices, BnDevice, i), &rides[build->ground->n_rides],
                       &worker->results, &worker->scratch);
    build->ground->rides = rides;
}

static void lay_out(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Build *build = context;
    BnTiles *tiles = &build->tiles;
    BnArena *arena = &worker->lasting;
    int count = 0;
    for (int i = 0; i < n_elements(build); i++) count += build->shapes[i].count;
    const BnVolume **volumes = BN_NEW(arena, const BnVolume *, count);
    BnRect *rects = BN_NEW(&worker->scratch, BnRect, count);
    BnHash *hashes = tiles->options->cache ? BN_NEW(arena, BnHash, count) : NULL;
    for (int i = 0, next = 0; i < n_elements(build); i++) {
        for (int k = 0; k < build->shapes[i].count; k++, next++) {
            volumes[next] = &build->shapes[i].volumes[k];
            rects[next] = bn_box_rect(volumes[next]->bounds);
            if (hashes) hashes[next] = hash_volume(&element_at(build, i)->element, k);
        }
    }
    list_faults(build, &worker->results);
    list_rides(build, worker);
    tiles->volumes = volumes;
    tiles->volume_hashes = hashes;
    tiles->layout = bn_layout(rects, count, tiles->options->tile_size, arena);
    tiles->work = BN_NEW0(arena, BnBlockWork, tiles->layout.blocks.count);
    tiles->measured = BN_NEW0(arena, bool, tiles->layout.tile_starts.count);
    build->n_blocks = tiles->layout.blocks.count;
    build->n_tiles = tiles->layout.tile_starts.count - 1;
}

static void number_cells(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Build *build = context;
    BnTiles *tiles = &build->tiles;
    BnBlock *blocks = BN_NEW(&worker->scratch, BnBlock, build->n_blocks);
    for (int i = 0; i < build->n_blocks; i++) blocks[i] = tiles->work[i].cut->block;
    *tiles->space = bn_space_of(blocks, build->n_blocks, &worker->results);
    tiles->floor = (BnFloor){tiles->space, tiles->options->rules,
                             BN_NEW0(&worker->lasting, void *_Atomic, tiles->space->n_cells)};
}

static void flood(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Build *build = context;
    const BnScene *scene = build->scene;
    BnGround *ground = build->ground;
    int n_seeds = build->tiles.carved ? 0 : (int)scene->seeds->len;
    BnFlood found = bn_flood(&ground->space, (const BnVec3 *)scene->seeds->data, n_seeds,
                             &worker->results, &worker->scratch);
    ground->inside = build->tiles.inside = found.inside;
    ground->summary.seeds_buried = n_seeds && !found.n_seeds_in_air;
    bn_tiles_note_flood(&build->tiles);
    if (found.leaking_seed < 0) return;
    BnLeak leak = {g_array_index(scene->seed_tags, uint64_t, found.leaking_seed), found.trail,
                   found.n_trail, found.hole};
    ground->summary.leak = BN_COPY(&worker->results, &leak, 1);
}

static bool is_on_border(const BnPatch *patch, BnRect block) {
    BnRect rect = bn_rect_grown(bn_polygon_rect(patch->shape), BN_TOL_FLUSH);
    return rect.low.x < block.low.x || rect.low.y < block.low.y || rect.high.x > block.high.x ||
           rect.high.y > block.high.y;
}

static void merge_blocks(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Build *build = context;
    const BnBlockWork *work = build->tiles.work;
    int count = 0, n_inner = 0, n_outer = 0;
    for (int i = 0; i < build->n_blocks; i++) count += work[i].patches->patches.count;
    BnPatch *patches = BN_NEW(&worker->results, BnPatch, count);
    BnPatch *outer = BN_NEW(&worker->scratch, BnPatch, count);
    for (int i = 0; i < build->n_blocks; i++) {
        for (int k = 0; k < work[i].patches->patches.count; k++) {
            const BnPatch *patch = &work[i].patches->patches.at[k];
            *(is_on_border(patch, work[i].cut->block.rect) ? &outer[n_outer++]
                                                           : &patches[n_inner++]) = *patch;
        }
    }
    n_outer = bn_merge_patches(outer, n_outer, &worker->scratch);
    for (int i = 0; i < n_outer; i++) {
        outer[i].shape.points =
            BN_COPY(&worker->results, outer[i].shape.points, outer[i].shape.count);
        patches[n_inner + i] = outer[i];
    }
    bn_ground_set_patches(build->ground, patches, n_inner + n_outer, &worker->results);
}

static bool check_range(const char *name, double value, double low, double high, GError **error) {
    if (value >= low && value <= high) return true;
    g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_OPTION,
                "%s is %g, and must be from %g to %g", name, value, low, high);
    return false;
}

static bool check_options(const BnMeasureOptions *options, GError **error) {
    return check_range("stair_rise", options->rules.stair_rise, 0, BN_MAX_COORDINATE, error) &&
           check_range("max_gap", options->rules.max_gap, 0, BN_MAX_COORDINATE, error) &&
           check_range("max_width", options->rules.max_width, 1, BN_MAX_COORDINATE, error) &&
           check_range("tile_size", options->tile_size, 1, BN_MAX_COORDINATE, error);
}

/* The shares are about what each stage takes on real levels. */
static void run_stages(BnCrew *crew, Build *build) {
    bn_crew_run(crew, start, build, 1, 0);
    bn_crew_run(crew, shape_elements, build, n_elements(build) / ELEMENTS_A_JOB + 1, 0.1);
    bn_crew_run(crew, lay_out, build, 1, 0);
    bn_crew_run(crew, bn_tile_cut, &build->tiles, build->n_tiles, 0.2);
    bn_crew_run(crew, number_cells, build, 1, 0);
    bn_crew_run(crew, bn_tile_connect, &build->tiles, build->n_tiles, 0.15);
    bn_crew_run(crew, flood, build, 1, 0);
    bn_crew_run(crew, bn_tile_survey, &build->tiles, build->n_tiles, 0.5);
    bn_crew_run(crew, merge_blocks, build, 1, 0.05);
}

static void hand_over(BnCrew *crew, const Build *build) {
    BnGround *ground = build->ground;
    for (int i = 0; i < crew->n_workers; i++) bn_ground_adopt(ground, &crew->workers[i].results);
    for (int i = 0; i < build->n_blocks; i++) {
        const BnBlockWork *work = &build->tiles.work[i];
        g_ptr_array_add(ground->entries, work->cut);
        g_ptr_array_add(ground->entries, work->portals);
        g_ptr_array_add(ground->entries, work->patches);
    }
    for (int i = 0; i < build->n_tiles; i++)
        ground->summary.tiles_built += build->tiles.measured[i];
    ground->summary.tiles_cached = build->n_tiles - ground->summary.tiles_built;
}

BnGround *bn_measure_view(const BnScene *scene, const BnMeasureOptions *options,
                          unsigned passes_clip, GError **error) {
    if (!check_options(options, error)) return NULL;
    BnCrew crew;
    bn_crew_init(&crew, options);
    crew.out_of_memory = scene->out_of_memory;
    g_autoptr(BnGround) ground = bn_ground_new();
    ground->summary.rules = options->rules;
    g_autofree BnSurveyor *surveyors = g_new0(BnSurveyor, crew.n_workers);
    Build build = {.scene = scene,
                   .passes_clip = passes_clip,
                   .ground = ground,
                   .tiles = {.options = options,
                             .carved = scene->world == BN_WORLD_CARVED,
                             .space = &ground->space,
                             .surveyors = surveyors}};
    run_stages(&crew, &build);
    hand_over(&crew, &build);
    bool done = bn_crew_check(&crew, error);
    bn_crew_clear(&crew);
    return done ? g_steal_pointer(&ground) : NULL;
}
