/* Coroutines as fibers. */
#include "base/coroutine.h"

#ifdef _WIN32

#include <glib.h>
#include <windows.h>

enum { STACK_SIZE = 8 << 20 };

struct BnCoroutine {
    void (*run)(void *context);
    void *context;
    void *fiber, *caller;
};

static void WINAPI start(void *data) {
    const BnCoroutine *coroutine = data;
    coroutine->run(coroutine->context);
}

BnCoroutine *bn_coroutine_new(void (*run)(void *context), void *context) {
    g_autofree BnCoroutine *coroutine = g_new(BnCoroutine, 1);
    *coroutine = (BnCoroutine){.run = run, .context = context};
    coroutine->fiber = CreateFiberEx(0, STACK_SIZE, FIBER_FLAG_FLOAT_SWITCH, start, coroutine);
    return coroutine->fiber ? g_steal_pointer(&coroutine) : NULL;
}

void bn_coroutine_free(BnCoroutine *coroutine) {
    if (coroutine) DeleteFiber(coroutine->fiber);
    g_free(coroutine);
}

/* Only a fiber can switch to another, and the game's thread is left as it was found. */
void bn_coroutine_resume(BnCoroutine *coroutine) {
    BOOL was_fiber = IsThreadAFiber();
    coroutine->caller =
        was_fiber ? GetCurrentFiber() : ConvertThreadToFiberEx(NULL, FIBER_FLAG_FLOAT_SWITCH);
    if (!coroutine->caller) g_error("failed to allocate memory for a fiber");
    SwitchToFiber(coroutine->fiber);
    if (!was_fiber) ConvertFiberToThread();
}

void bn_coroutine_suspend(BnCoroutine *coroutine) {
    SwitchToFiber(coroutine->caller);
}

#endif
