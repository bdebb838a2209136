/* Runs the stages in order. Between portals and width comes the one step that sees the whole level:
 * it collects seeds, devices and fixtures, and flood-fills the air to find what is inside. */
#include "navigator/build/pipeline.h"

#include "measure/flood/flood.h"
#include "measure/floor/islands.h"
#include "navigator/build/incremental_flood.h"

void bn_collect_scene(BnGlobalInput *input, const BnSceneContents *scene, BnPose pose) {
    BnArena *scratch = &input->worker->scratch;
    for (int i = 0; !input->build->carved && i < scene->n_seeds; i++) {
        BN_PUSH(scratch, input->seeds, bn_pose_point(pose, scene->seeds[i]));
        BN_PUSH(scratch, input->seed_tags, scene->seed_tags[i]);
    }
    for (int i = 0; i < scene->n_devices; i++) {
        BnEntityLink link;
        if (bn_posed_entity_link(pose, scene->devices[i], &link, &input->worker->results, scratch))
            BN_PUSH(scratch, input->entity_links, link);
    }
    bool has_fixtures = !input->build->passes_clip || input->build->is_alone;
    for (int i = 0; has_fixtures && i < scene->n_fixtures; i++)
        BN_PUSH(scratch, input->fixtures,
                bn_fixture_copy(&scene->fixtures[i], pose, &input->worker->results));
    if (scene->jump_scale.height > 0) input->build->ground->summary.jump_scale = scene->jump_scale;
}

static void collect_thing(BnGlobalInput *input, const BnThing *thing) {
    bn_collect_scene(input, (BnSceneContents[]){bn_scene_contents(thing->scene)}, thing->pose);
    bn_thing_list_faults(thing, &input->faults, &input->worker->results);
}

static void collect_things(BnGlobalInput *input, const void *source) {
    const BnThings *things = source;
    for (GTreeNode *node = g_tree_node_first(things->all); node; node = g_tree_node_next(node)) {
        const BnThing *thing = g_tree_node_value(node);
        if (thing->scene) collect_thing(input, thing);
    }
}

static void note_leak(BnGlobalInput *input, BnFlood found) {
    if (found.leaking_seed < 0 || found.leaking_seed >= input->seed_tags.count) return;
    BnLeak leak = {input->seed_tags.at[found.leaking_seed], found.trail, found.n_trail, found.hole};
    input->build->ground->summary.leak = BN_COPY(&input->worker->results, &leak, 1);
}

static bool *flood_from_scratch(BnGlobalInput *input, const BnIndex *absent) {
    BnGround *ground = input->build->ground;
    BnFlood found = bn_flood(&ground->space, input->seeds.at, input->seeds.count, absent,
                             &input->worker->results, &input->worker->scratch);
    ground->summary.seeds_buried = input->seeds.count && !found.n_seeds_in_air && !absent->count;
    note_leak(input, found);
    return found.inside;
}

/* NULL if it takes a flood from scratch. */
static bool *flood_incrementally(BnGlobalInput *input, const BnIndex *absent) {
    BnWorker *worker = input->worker;
    BnIncrementalFlood found =
        bn_flood_incrementally(input->build, input->seeds.at, input->seeds.count, absent, worker);
    if (found.inside && found.leaks && input->seed_tags.count)
        note_leak(input,
                  bn_find_leak(&input->build->ground->space, input->seeds.at, input->seeds.count,
                               absent, &worker->results, &worker->scratch));
    return found.inside;
}

static void flood(BnGlobalInput *input) {
    BnVariantBuild *build = input->build;
    const GArray *rects = build->resident->absent;
    BnIndex absent =
        bn_index_build((const void *)rects->data, (int)rects->len, &input->worker->scratch);
    bool *inside = build->is_incremental ? flood_incrementally(input, &absent) : NULL;
    if (!inside) inside = flood_from_scratch(input, &absent);
    if (build->options->rules.min_island_area > 0)
        bn_drop_islands(bn_width_pool_context(build->width_pool, input->worker), inside);
    build->ground->inside = inside;
}

static void collect_and_flood(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    BnGlobalInput *input = context;
    BnGround *ground = input->build->ground;
    input->worker = worker;
    input->collect(input, input->source);
    ground->entity_links =
        BN_COPY(&worker->results, input->entity_links.at, input->entity_links.count);
    ground->n_entity_links = input->entity_links.count;
    ground->fixtures = BN_COPY(&worker->results, input->fixtures.at, input->fixtures.count);
    ground->n_fixtures = input->fixtures.count;
    ground->summary.faults = input->faults.at;
    ground->summary.n_faults = input->faults.count;
    const BnMeasureOptions *options = input->build->options;
    if (!options->for_routes_only || options->rules.min_island_area > 0)
        bn_width_pool_set_ground(input->build->width_pool, ground, worker);
    flood(input);
}

static void count_builds(const BnVariantBuild *build) {
    static atomic_uint_fast64_t last_stamp;
    for (int i = 0; i < build->ground->n_work; i++) {
        BnBlockWork *work = &build->ground->work[i];
        const BnBlockWork *before = build->before[i];
        bool same = before && before->patches == work->patches;
        work->stamp = same ? before->stamp : ++last_stamp;
        work->n_builds = (before ? before->n_builds : 0) + !same;
    }
}

void bn_pipeline_begin(BnVariantBuild *build, int n_blocks) {
    BnGround *ground = build->ground;
    ground->summary.rules = build->options->rules;
    ground->n_work = n_blocks;
    ground->work = g_new0(BnBlockWork, n_blocks);
}

/* The fractions of progress are about what each stage takes on real levels. */
void bn_pipeline_complete(BnVariantBuild *build, BnCollectInput *collect, const void *source,
                          BnParallel *parallel, double fraction) {
    BnGround *ground = build->ground;
    BnGlobalInput input = {.build = build, .collect = collect, .source = source};
    bn_parallel_for(parallel, bn_stage_schedule_portals, build, 1, 0);
    bn_parallel_for(parallel, bn_stage_connect_tile, build, build->pending.count, 0.15 * fraction);
    bn_parallel_for(parallel, collect_and_flood, &input, 1, 0);
    if (build->spent) bn_things_free_volumes(build->spent);
    ground->lacks_patches = build->options->for_routes_only;
    if (!ground->lacks_patches) {
        bn_parallel_for(parallel, bn_stage_schedule_patches, build, 1, 0);
        bn_parallel_for(parallel, bn_stage_make_tile_patches, build, build->pending.count,
                        0.6 * fraction);
    }
    if (!bn_parallel_failed(parallel)) count_builds(build);
    for (int i = 0; i < parallel->n_workers; i++) {
        bn_arena_adopt(&ground->arena, &parallel->workers[i].results);
        bn_arena_reset(&parallel->workers[i].lasting);
    }
}

void bn_pipeline_run(BnVariantBuild build, const BnThings *things, BnParallel *parallel,
                     double fraction) {
    bn_pipeline_begin(&build, (int)build.resident->blocks->len);
    bn_parallel_for(parallel, bn_stage_schedule_cuts, &build, 1, 0);
    bn_parallel_for(parallel, bn_stage_cut_tile, &build, build.pending.count, 0.25 * fraction);
    bn_pipeline_complete(&build, collect_things, things, parallel, fraction);
}
