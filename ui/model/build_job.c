/* Parses the snapshot, loads its game and agents, and builds it. Each stage runs in a GTask. */
#include "ui/model/build_job.h"

#include "base/cancel_gio.h"
#include "map/edit/edit.h"
#include "map/read/instances.h"
#include "map/read/read.h"
#include "play/playtest.h"
#include "plugin/analysis/reach.h"
#include "plugin/analysis/storeys.h"

typedef struct Run {
    BnBuildJob *job;
    BnBuildJobStage *stage;
    BnBuildJobEnded *ended;
    void *user;
} Run;

static void on_progress(double done, void *user) {
    BnBuildJob *job = user;
    g_atomic_int_set(&job->progress_permille, (int)(done * 1000));
}

static BnBuildInput input_of(BnBuildJob *job) {
    return (BnBuildInput){
        .map = job->map,
        .game = job->game,
        .settings = job->settings,
        .agents = job->agents,
        .for_any_agent = true,
        .models = job->models,
        .cache = job->cache,
        .routers = job->routers,
        .check_order = bn_playtest_promises,
        .incremental = job->incremental,
        .interest = job->interest,
        .cancel = bn_cancel_token_of(job->cancellable),
        .progress = {on_progress, job},
    };
}

/* The settings are loaded anew whenever a file of the game's or the agents' should be. */
static void load_game(BnBuildJob *job, const BnBuildJob *earlier) {
    if (earlier && earlier->settings == job->settings &&
        bn_game_still_suits(earlier->game, job->settings->game, earlier->map, job->map)) {
        job->game = bn_game_ref(earlier->game);
        job->agents = bn_agents_ref(earlier->agents);
        return;
    }
    job->game = bn_settings_game(job->settings, job->map, &job->error);
    if (job->game) job->agents = bn_agents_load(job->settings, job->game, &job->error);
}

static BnEarlierMap earlier_map(const BnBuildJob *job) {
    const BnBuildJob *earlier = job->earlier;
    if (!earlier) return (BnEarlierMap){0};
    bool was_decoded = earlier->map->text.bytes != earlier->snapshot->text;
    return (BnEarlierMap){earlier->map, was_decoded ? (BnSameEnds){0} : job->same_ends};
}

BnVec3 bn_start_origin(const BnGame *game, BnVec3 feet) {
    BnEntity start = {.classname = bn_game_new_template(game, BN_NEW_START).classname,
                      .has_origin = true};
    return bn_with_z(bn_xy(feet), feet.z - bn_game_box(game, &start).low.z);
}

/* As an entity, so that the build and every query find it as they would the map's own. */
static bool add_chosen_start(BnBuildJob *job, BnMap *parsed) {
    BnVec3 feet;
    if (!job->chosen_start.is_set || bn_find_start(job->map, job->game, &feet)) return true;
    g_autoptr(BnEdit) edit = bn_edit_new(parsed);
    BnVec3 origin = bn_start_origin(job->game, job->chosen_start.feet);
    if (!bn_edit_add_entity(edit, bn_game_new_template(job->game, BN_NEW_START).classname, &origin,
                            &job->error))
        return false;
    bn_map_unref(job->map);
    job->map = bn_map_expand_in(bn_edit_map(edit), job->settings->game_dir, &job->error);
    job->uses_chosen_start = true;
    return job->map != NULL;
}

void bn_build_job_measure(BnBuildJob *job) {
    g_autoptr(BnMap) map =
        bn_map_parse_after(earlier_map(job), job->text, job->snapshot->path, &job->error);
    if (map) job->map = bn_map_expand_in(map, job->settings->game_dir, &job->error);
    if (job->map) load_game(job, job->earlier);
    g_clear_pointer(&job->earlier, bn_build_job_unref);
    if (!job->agents || !add_chosen_start(job, map)) return;
    g_atomic_int_set(&job->is_parsed, true);
    BnBuildInput input = input_of(job);
    if (!job->has_focus) bn_find_start(job->map, job->game, &input.interest.focus);
    job->build = bn_build_measure(&input, &job->error);
}

void bn_build_job_finish(BnBuildJob *job) {
    BnBuildInput input = input_of(job);
    if (bn_build_finish(job->build, &input, &job->error))
        job->storeys = bn_storeys_find(job->build->ground);
}

static void work(GTask *task, gpointer source G_GNUC_UNUSED, gpointer data,
                 GCancellable *cancellable G_GNUC_UNUSED) {
    const Run *run = data;
    run->stage(run->job);
    g_task_return_boolean(task, TRUE);
}

static void on_ended(GObject *source G_GNUC_UNUSED, GAsyncResult *result G_GNUC_UNUSED,
                     gpointer data) {
    g_autofree Run *run = data;
    run->ended(run->job, run->user);
}

static void release_snapshot(gpointer snapshot) {
    ((BnSnapshot *)snapshot)->release(snapshot);
}

BnBuildJob *bn_build_job_new(BnSnapshot *snapshot, BnSettings *settings, BnModelCache *models,
                             BnCache *cache) {
    BnBuildJob *job = g_atomic_rc_box_new0(BnBuildJob);
    job->snapshot = snapshot;
    job->text =
        g_bytes_new_with_free_func(snapshot->text, snapshot->length, release_snapshot, snapshot);
    job->settings = bn_settings_ref(settings);
    job->models = bn_model_cache_ref(models);
    job->cache = bn_cache_ref(cache);
    job->cancellable = g_cancellable_new();
    return job;
}

void bn_build_job_start(BnBuildJob *job, BnBuildJobStage *stage, BnBuildJobEnded *ended,
                        void *user) {
    Run *run = g_memdup2(&(Run){job, stage, ended, user}, sizeof *run);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_ended, run);
    g_task_set_task_data(task, run, NULL);
    g_task_run_in_thread(task, work);
}

static void clear_job(gpointer data) {
    BnBuildJob *job = data;
    bn_router_cache_unref(job->routers);
    g_bytes_unref(job->text);
    bn_settings_unref(job->settings);
    bn_model_cache_unref(job->models);
    bn_cache_unref(job->cache);
    g_clear_pointer(&job->incremental, bn_incremental_build_unref);
    g_object_unref(job->cancellable);
    g_clear_pointer(&job->map, bn_map_unref);
    g_clear_pointer(&job->game, bn_game_unref);
    g_clear_pointer(&job->agents, bn_agents_unref);
    g_clear_pointer(&job->build, bn_build_free);
    g_clear_pointer(&job->storeys, g_array_unref);
    g_clear_pointer(&job->earlier, bn_build_job_unref);
    g_clear_error(&job->error);
}

BnBuildJob *bn_build_job_ref(BnBuildJob *job) {
    return g_atomic_rc_box_acquire(job);
}

void bn_build_job_unref(BnBuildJob *job) {
    g_atomic_rc_box_release_full(job, clear_job);
}
