#include "navigator/task.h"

#include "navigator/navigator.h"

static bool run_within_memory(BnTask *task, void *context, BnArena *arena, BnArena *scratch) {
    if (setjmp(*arena->on_failure)) return false;
    task(context, arena, scratch);
    return true;
}

bool bn_run_task(BnTask *task, void *context, BnArena *arena, GError **error) {
    jmp_buf on_failure;
    BnArena scratch = {.on_failure = &on_failure};
    arena->on_failure = &on_failure;
    bool done = run_within_memory(task, context, arena, &scratch);
    arena->on_failure = NULL;
    bn_arena_free(&scratch);
    if (!done) g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_MEMORY, "out of memory");
    return done;
}
