#include "navigator/navigator.h"

#include "measure/cut.h"
#include "measure/flood.h"
#include "measure/survey.h"
#include "navigator/crew.h"
#include "navigator/ground_private.h"
#include "navigator/layout.h"
#include "navigator/scene_private.h"

G_DEFINE_QUARK(bn - navigator - error, bn_navigator_error)

enum { ELEMENTS_A_JOB = 256 };

typedef struct Build {
    const BnScene *scene;
    const BnMeasureOptions *options;
    BnGround *ground;
    BnShapes *shapes; /* for each element */
    BnLayout layout;
    BnBlock *blocks;
    BnFloor floor;
    BnSurveyor *surveyors; /* for each worker */
    BnPatches *patches;    /* for each block */
} Build;

BnMeasureOptions bn_measure_defaults(void) {
    return (BnMeasureOptions){.rules = BN_RULES_DEFAULT, .tile_size = 2 * BN_BLOCK_SIZE};
}

static const BnSceneElement *element_at(const Build *build, int index) {
    return &g_array_index(build->scene->elements, BnSceneElement, index);
}

static int n_elements(const Build *build) {
    return (int)build->scene->elements->len;
}

static bool is_carved(const Build *build) {
    return build->scene->world == BN_WORLD_CARVED;
}

static void start(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Build *build = context;
    build->shapes = BN_NEW(&worker->lasting, BnShapes, n_elements(build));
}

static void shape_elements(void *context, int job, BnWorker *worker) {
    Build *build = context;
    for (int i = job * ELEMENTS_A_JOB; i < MIN((job + 1) * ELEMENTS_A_JOB, n_elements(build)); i++)
        build->shapes[i] = bn_element_shapes(&element_at(build, i)->element, &build->options->rules,
                                             &worker->lasting, &worker->scratch);
}

static void lay_out(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Build *build = context;
    BN_LIST(const BnVolume *) volumes = {0};
    BN_LIST(BnElementFault) faults = {0};
    for (int i = 0; i < n_elements(build); i++) {
        const BnShapes *shapes = &build->shapes[i];
        for (int k = 0; k < shapes->count; k++)
            BN_PUSH(&worker->lasting, volumes, &shapes->volumes[k]);
        if (shapes->fault || shapes->n_repeated)
            BN_PUSH(&worker->results, faults,
                    (BnElementFault){element_at(build, i)->tag, shapes->fault, shapes->n_repeated});
    }
    build->ground->summary.faults = faults.at;
    build->ground->summary.n_faults = faults.count;
    build->layout =
        bn_layout(volumes.at, volumes.count, build->options->tile_size, &worker->lasting);
    build->blocks = BN_NEW(&worker->lasting, BnBlock, build->layout.blocks.count);
    build->patches = BN_NEW(&worker->lasting, BnPatches, build->layout.blocks.count);
    build->ground->summary.tiles_built = build->layout.tile_starts.count - 1;
}

static void cut_tile(void *context, int tile, BnWorker *worker) {
    Build *build = context;
    const int *starts = build->layout.tile_starts.at;
    for (int i = starts[tile]; i < starts[tile + 1]; i++) {
        const BnBlockPlan *plan = &build->layout.blocks.at[i];
        build->blocks[i] = bn_cut_block(plan->rect, plan->volumes, plan->n_volumes,
                                        is_carved(build), &worker->results, &worker->scratch);
    }
}

static void number_cells(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Build *build = context;
    BnSpace *space = &build->ground->space;
    *space = bn_space_of(build->blocks, build->layout.blocks.count, &worker->results);
    build->floor = (BnFloor){space, build->options->rules,
                             BN_NEW0(&worker->lasting, void *_Atomic, space->n_cells)};
}

static void connect_tile(void *context, int tile, BnWorker *worker) {
    Build *build = context;
    const int *starts = build->layout.tile_starts.at;
    for (int i = starts[tile]; i < starts[tile + 1]; i++)
        bn_space_connect(&build->ground->space, i, &worker->results, &worker->scratch);
}

static void flood(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Build *build = context;
    const BnScene *scene = build->scene;
    BnGround *ground = build->ground;
    int n_seeds = is_carved(build) ? 0 : (int)scene->seeds->len;
    BnFlood found = bn_flood(&ground->space, (const BnVec3 *)scene->seeds->data, n_seeds,
                             &worker->results, &worker->scratch);
    ground->inside = found.inside;
    ground->summary.seeds_buried = n_seeds && !found.n_seeds_in_air;
    if (found.leaking_seed < 0) return;
    BnLeak leak = {g_array_index(scene->seed_tags, uint64_t, found.leaking_seed), found.trail,
                   found.n_trail, found.hole};
    ground->summary.leak = BN_COPY(&worker->results, &leak, 1);
}

static void survey_tile(void *context, int tile, BnWorker *worker) {
    Build *build = context;
    BnSurveyor *surveyor = &build->surveyors[worker->index];
    if (!surveyor->floor)
        *surveyor =
            (BnSurveyor){&build->floor, &worker->lasting, &worker->scratch,
                         BN_NEW0(&worker->lasting, BnVisit, build->floor.space->n_cells), 0};
    const int *starts = build->layout.tile_starts.at;
    for (int i = starts[tile]; i < starts[tile + 1]; i++)
        build->patches[i] = bn_survey_block(surveyor, i, build->ground->inside, &worker->results);
}

static void merge_blocks(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Build *build = context;
    int count = 0;
    for (int i = 0; i < build->layout.blocks.count; i++) count += build->patches[i].count;
    BnPatch *patches = BN_NEW(&worker->results, BnPatch, count), *next = patches;
    for (int i = 0; i < build->layout.blocks.count; i++)
        for (int k = 0; k < build->patches[i].count; k++) *next++ = build->patches[i].at[k];
    count = bn_merge_patches(patches, count, &worker->scratch);
    for (int i = 0; i < count; i++)
        patches[i].shape.points =
            BN_COPY(&worker->results, patches[i].shape.points, patches[i].shape.count);
    bn_ground_set_patches(build->ground, patches, count, &worker->results);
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
    int n_tiles = build->ground->summary.tiles_built;
    bn_crew_run(crew, cut_tile, build, n_tiles, 0.2);
    bn_crew_run(crew, number_cells, build, 1, 0);
    bn_crew_run(crew, connect_tile, build, n_tiles, 0.15);
    bn_crew_run(crew, flood, build, 1, 0);
    bn_crew_run(crew, survey_tile, build, n_tiles, 0.5);
    bn_crew_run(crew, merge_blocks, build, 1, 0.05);
}

BnGround *bn_measure(const BnScene *scene, const BnMeasureOptions *options, GError **error) {
    if (!check_options(options, error)) return NULL;
    BnCrew crew;
    bn_crew_init(&crew, options);
    crew.out_of_memory = scene->out_of_memory;
    g_autoptr(BnGround) ground = bn_ground_new();
    ground->summary.rules = options->rules;
    g_autofree BnSurveyor *surveyors = g_new0(BnSurveyor, crew.n_workers);
    Build build = {.scene = scene, .options = options, .ground = ground, .surveyors = surveyors};
    run_stages(&crew, &build);
    for (int i = 0; i < crew.n_workers; i++) bn_ground_adopt(ground, &crew.workers[i].results);
    bool done = bn_crew_check(&crew, error);
    bn_crew_clear(&crew);
    return done ? g_steal_pointer(&ground) : NULL;
}
