/* Parses the snapshot, loads its game and agents, and calls bn_build_run, in a GTask. */
#include "ui/model/build_job.h"

#include "base/cancel_gio.h"
#include "map/read/instances.h"
#include "map/read/read.h"
#include "plugin/analysis/reach.h"

typedef struct Completion {
    BnBuildJobFinished *finished;
    void *user;
} Completion;

static void on_progress(double done, void *user) {
    BnBuildJob *job = user;
    g_atomic_int_set(&job->progress_permille, (int)(done * 1000));
}

void bn_build_job_run(BnBuildJob *job) {
    const BnSnapshot *snapshot = job->snapshot;
    g_autoptr(BnMap) map =
        bn_map_parse(snapshot->text, snapshot->length, snapshot->path, &job->error);
    if (map) job->map = bn_map_expand_in(map, job->settings->game_dir, &job->error);
    if (job->map) job->game = bn_settings_game(job->settings, job->map, &job->error);
    if (job->game) job->agents = bn_agents_load(job->settings, job->game, &job->error);
    if (!job->agents) return;
    g_atomic_int_set(&job->is_parsed, true);
    BnBuildInput input = {
        .map = job->map,
        .game = job->game,
        .settings = job->settings,
        .agents = job->agents,
        .for_any_agent = true,
        .models = job->models,
        .cache = job->cache,
        .incremental = job->incremental,
        .interest = job->interest,
        .cancel = bn_cancel_token_of(job->cancellable),
        .progress = {on_progress, job},
    };
    if (!job->has_focus) bn_find_start(job->map, job->game, &input.interest.focus);
    job->build = bn_build_run(&input, &job->error);
}

static void work(GTask *task, gpointer source G_GNUC_UNUSED, gpointer job,
                 GCancellable *cancellable G_GNUC_UNUSED) {
    bn_build_job_run(job);
    g_task_return_boolean(task, TRUE);
}

static void on_finished(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data) {
    g_autofree Completion *completion = data;
    completion->finished(g_task_get_task_data(G_TASK(result)), completion->user);
}

BnBuildJob *bn_build_job_new(BnSnapshot *snapshot, BnSettings *settings, BnModelCache *models,
                             BnCache *cache) {
    BnBuildJob *job = g_atomic_rc_box_new0(BnBuildJob);
    job->snapshot = snapshot;
    job->settings = bn_settings_ref(settings);
    job->models = bn_model_cache_ref(models);
    job->cache = bn_cache_ref(cache);
    job->cancellable = g_cancellable_new();
    job->routers = bn_router_cache_new();
    return job;
}

void bn_build_job_start(BnBuildJob *job, BnBuildJobFinished *finished, void *user) {
    Completion *completion = g_new(Completion, 1);
    *completion = (Completion){finished, user};
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_finished, completion);
    g_task_set_task_data(task, job, NULL);
    g_task_run_in_thread(task, work);
}

static void clear_job(gpointer data) {
    BnBuildJob *job = data;
    bn_router_cache_unref(job->routers);
    job->snapshot->release(job->snapshot);
    bn_settings_unref(job->settings);
    bn_model_cache_unref(job->models);
    bn_cache_unref(job->cache);
    g_clear_pointer(&job->incremental, bn_incremental_build_unref);
    g_object_unref(job->cancellable);
    g_clear_pointer(&job->map, bn_map_unref);
    g_clear_pointer(&job->game, bn_game_unref);
    g_clear_pointer(&job->agents, bn_agents_unref);
    g_clear_pointer(&job->build, bn_build_free);
    g_clear_error(&job->error);
}

BnBuildJob *bn_build_job_ref(BnBuildJob *job) {
    return g_atomic_rc_box_acquire(job);
}

void bn_build_job_unref(BnBuildJob *job) {
    g_atomic_rc_box_release_full(job, clear_job);
}
