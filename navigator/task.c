/* Turns the ways in which work can fail into the navigator's errors. */
#include "navigator/task.h"

#include "navigator/error.h"

typedef struct Call {
    BnTask *task;
    void *context;
    BnArena *arena, *scratch;
} Call;

static void call_task(void *data) {
    const Call *call = data;
    call->task(call->context, call->arena, call->scratch);
}

bool bn_run_task_in(BnTask *task, void *context, BnArena *arena, BnArena *scratch, GError **error) {
    bool done = bn_arena_try(call_task, &(Call){task, context, arena, scratch});
    if (!done) g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_MEMORY, "out of memory");
    return done;
}

bool bn_run_task(BnTask *task, void *context, BnArena *arena, GError **error) {
    BnArena scratch = {0};
    bool done = bn_run_task_in(task, context, arena, &scratch, error);
    bn_arena_free(&scratch);
    return done;
}

bool bn_check_measuring(const BnParallel *parallel, GError **error) {
    if (parallel->out_of_memory)
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_MEMORY,
                    "out of memory while measuring");
    else if (parallel->stopped)
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_STOPPED, "measuring was stopped");
    return !bn_parallel_failed(parallel);
}
