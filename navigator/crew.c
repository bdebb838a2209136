#include "navigator/crew.h"

#include "base/thread.h"

enum { MOST_WORKERS = 256 };

typedef struct Stage {
    BnCrew *crew;
    BnJob *job;
    void *context;
    int n_jobs;
    double share;
    atomic_int next, finished;
} Stage;

typedef struct Shift {
    Stage *stage;
    BnWorker *worker;
    BnThread thread;
} Shift;

void bn_crew_init(BnCrew *crew, const BnMeasureOptions *options) {
    int wanted = options->threads > 0 ? options->threads : (int)g_get_num_processors();
    *crew = (BnCrew){.n_workers = MIN(wanted, MOST_WORKERS), .options = options};
    crew->workers = g_new0(BnWorker, crew->n_workers);
    for (int i = 0; i < crew->n_workers; i++) crew->workers[i].index = i;
}

void bn_crew_clear(BnCrew *crew) {
    for (int i = 0; i < crew->n_workers; i++) {
        bn_arena_free(&crew->workers[i].results);
        bn_arena_free(&crew->workers[i].lasting);
        bn_arena_free(&crew->workers[i].scratch);
    }
    g_free(crew->workers);
}

void bn_crew_rest(BnCrew *crew) {
    crew->done = 0;
    crew->stopped = crew->out_of_memory = false;
    for (int i = 0; i < crew->n_workers; i++) {
        bn_arena_reset(&crew->workers[i].lasting);
        bn_arena_reset(&crew->workers[i].scratch);
    }
}

static void take_jobs(Stage *stage, BnWorker *worker) {
    BnCrew *crew = stage->crew;
    const BnMeasureOptions *options = crew->options;
    while (!crew->stopped && !crew->out_of_memory) {
        int job = stage->next++;
        if (job >= stage->n_jobs) return;
        stage->job(stage->context, job, worker);
        bn_arena_reset(&worker->scratch);
        double done = crew->done + stage->share * ++stage->finished / stage->n_jobs;
        if (options->progress && !options->progress(MIN(done, 1), options->user))
            crew->stopped = true;
    }
}

static void catch_failures(BnWorker *worker, jmp_buf *target) {
    worker->results.on_failure = worker->lasting.on_failure = worker->scratch.on_failure = target;
}

static void work(void *data) {
    Shift *shift = data;
    jmp_buf on_failure;
    catch_failures(shift->worker, &on_failure);
    if (setjmp(on_failure))
        shift->stage->crew->out_of_memory = true;
    else
        take_jobs(shift->stage, shift->worker);
    catch_failures(shift->worker, NULL);
}

void bn_crew_run(BnCrew *crew, BnJob *job, void *context, int n_jobs, double share) {
    Stage stage = {crew, job, context, n_jobs, share, 0, 0};
    Shift shifts[MOST_WORKERS];
    int n_shifts = CLAMP(n_jobs, 1, crew->n_workers);
    /* A thread that cannot be started only leaves more to the others. */
    for (int i = 1; i < n_shifts; i++) {
        shifts[i] = (Shift){.stage = &stage, .worker = &crew->workers[i]};
        bn_thread_start(&shifts[i].thread, work, &shifts[i]);
    }
    work(&(Shift){.stage = &stage, .worker = &crew->workers[0]});
    for (int i = 1; i < n_shifts; i++) bn_thread_join(&shifts[i].thread);
    crew->done += share;
}

bool bn_crew_check(BnCrew *crew, GError **error) {
    if (crew->out_of_memory)
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_MEMORY,
                    "out of memory while measuring");
    else if (crew->stopped)
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_STOPPED, "measuring was stopped");
    return !crew->out_of_memory && !crew->stopped;
}
