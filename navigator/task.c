#include "navigator/task.h"

#include "navigator/navigator.h"

static bool run_within_memory(BnTask *task, void *context, BnArena *arena, BnArena *scratch) {
    if (setjmp(*arena->on_failure)) return false;
    task(context, arena, scratch);
    return true;
}

bool bn_run_task_in(BnTask *task, void *context, BnArena *arena, BnArena *scratch, GError **error) {
    jmp_buf on_failure;
    arena->on_failure = scratch->on_failure = &on_failure;
    bool done = run_within_memory(task, context, arena, scratch);
    arena->on_failure = scratch->on_failure = NULL;
    if (!done) g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_MEMORY, "out of memory");
    return done;
}

bool bn_run_task(BnTask *task, void *context, BnArena *arena, GError **error) {
    BnArena scratch = {0};
    bool done = bn_run_task_in(task, context, arena, &scratch, error);
    bn_arena_free(&scratch);
    return done;
}
