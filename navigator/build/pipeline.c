/* Runs the stages in order. Between portals and width comes the one step that sees the whole level:
 * it collects seeds, devices and fixtures, and flood-fills the air to find what is inside. */
#include "navigator/build/pipeline.h"

#include "measure/flood/flood.h"
#include "measure/floor/islands.h"
#include "navigator/build/incremental_flood.h"

static void count_thing(BnCensus *census, const BnThing *thing) {
    BnSceneContents scene = bn_scene_contents(thing->scene);
    BnArena *scratch = &census->worker->scratch;
    for (int i = 0; !census->tiles->carved && i < scene.n_seeds; i++) {
        BN_PUSH(scratch, census->seeds, bn_pose_point(thing->pose, scene.seeds[i]));
        BN_PUSH(scratch, census->seed_tags, scene.seed_tags[i]);
    }
    for (int i = 0; i < scene.n_devices; i++) {
        BnEntityLink ride;
        if (bn_posed_ride(thing->pose, scene.devices[i], &ride, &census->worker->results, scratch))
            BN_PUSH(scratch, census->rides, ride);
    }
    for (int i = 0; !census->tiles->passes_clip && i < scene.n_fixtures; i++)
        BN_PUSH(scratch, census->fixtures,
                bn_fixture_copy(&scene.fixtures[i], thing->pose, &census->worker->results));
    bn_thing_list_faults(thing, &census->faults, &census->worker->results);
}

static void count_things(BnCensus *census, const void *counted) {
    const BnThings *things = counted;
    for (GTreeNode *node = g_tree_node_first(things->all); node; node = g_tree_node_next(node)) {
        const BnThing *thing = g_tree_node_value(node);
        if (thing->scene) count_thing(census, thing);
    }
}

static bool *flood_afresh(BnCensus *census) {
    BnTiles *tiles = census->tiles;
    BnGround *ground = tiles->ground;
    BnWorker *worker = census->worker;
    const GArray *rects = tiles->kept->absent;
    BnIndex absent = bn_index_build((const void *)rects->data, (int)rects->len, &worker->scratch);
    BnFlood found = bn_flood(&ground->space, census->seeds.at, census->seeds.count, &absent,
                             &worker->results, &worker->scratch);
    ground->summary.seeds_buried = census->seeds.count && !found.n_seeds_in_air && !absent.count;
    if (found.leaking_seed < 0 || found.leaking_seed >= census->seed_tags.count)
        return found.inside;
    BnLeak leak = {census->seed_tags.at[found.leaking_seed], found.trail, found.n_trail,
                   found.hole};
    ground->summary.leak = BN_COPY(&worker->results, &leak, 1);
    return found.inside;
}

static void flood(BnCensus *census) {
    BnTiles *tiles = census->tiles;
    bool *inside = tiles->remembers
                       ? bn_reflood(tiles, census->seeds.at, census->seeds.count, census->worker)
                       : NULL;
    if (!inside) inside = flood_afresh(census);
    if (tiles->options->rules.min_island_area > 0)
        bn_drop_islands(bn_surveyor_of(tiles->surveyors, census->worker), inside);
    tiles->ground->inside = inside;
}

static void take_census(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    BnCensus *census = context;
    BnGround *ground = census->tiles->ground;
    census->worker = worker;
    census->count(census, census->counted);
    ground->rides = BN_COPY(&worker->results, census->rides.at, census->rides.count);
    ground->n_rides = census->rides.count;
    ground->fixtures = BN_COPY(&worker->results, census->fixtures.at, census->fixtures.count);
    ground->n_fixtures = census->fixtures.count;
    ground->summary.faults = census->faults.at;
    ground->summary.n_faults = census->faults.count;
    bn_surveyors_turn_to(census->tiles->surveyors, ground, worker);
    flood(census);
}

static void count_builds(const BnTiles *tiles) {
    static atomic_uint_fast64_t last_stamp;
    for (int i = 0; i < tiles->ground->n_work; i++) {
        BnBlockWork *work = &tiles->ground->work[i];
        const BnBlockWork *before = tiles->before[i];
        bool same = before && before->patches == work->patches;
        work->stamp = same ? before->stamp : ++last_stamp;
        work->n_builds = (before ? before->n_builds : 0) + !same;
    }
}

void bn_view_begin(BnTiles *tiles, int n_blocks) {
    BnGround *ground = tiles->ground;
    ground->summary.rules = tiles->options->rules;
    ground->n_work = n_blocks;
    ground->work = g_new0(BnBlockWork, n_blocks);
}

/* The fractions of progress are about what each stage takes on real levels. */
void bn_view_complete(BnTiles *tiles, BnCount *count, const void *counted, BnParallel *parallel,
                      double share) {
    BnGround *ground = tiles->ground;
    BnCensus census = {.tiles = tiles, .count = count, .counted = counted};
    bn_parallel_for(parallel, bn_tiles_plan_portals, tiles, 1, 0);
    bn_parallel_for(parallel, bn_tile_connect, tiles, tiles->due.count, 0.15 * share);
    bn_parallel_for(parallel, take_census, &census, 1, 0);
    ground->is_unsurveyed = tiles->options->for_routes_only;
    if (!ground->is_unsurveyed) {
        bn_parallel_for(parallel, bn_tiles_plan_patches, tiles, 1, 0);
        bn_parallel_for(parallel, bn_tile_survey, tiles, tiles->due.count, 0.6 * share);
    }
    if (!bn_parallel_failed(parallel)) count_builds(tiles);
    for (int i = 0; i < parallel->n_workers; i++) {
        bn_arena_adopt(&ground->arena, &parallel->workers[i].results);
        bn_arena_reset(&parallel->workers[i].lasting);
    }
}

void bn_view_measure(BnTiles tiles, const BnThings *things, BnParallel *parallel, double share) {
    bn_view_begin(&tiles, (int)tiles.kept->blocks->len);
    bn_parallel_for(parallel, bn_tiles_plan_cuts, &tiles, 1, 0);
    bn_parallel_for(parallel, bn_tile_cut, &tiles, tiles.due.count, 0.25 * share);
    bn_view_complete(&tiles, count_things, things, parallel, share);
}
