/* A BnWork is a coroutine that runs one function after another, and the ticks that it has left. */
#include "base/work.h"

#include <glib.h>

#include "base/arena_system.h"
#include "base/coroutine.h"

typedef struct Call {
    void (*function)(void *context); /* NULL for none */
    void *context;
} Call;

struct BnWork {
    BnCoroutine *coroutine;
    Call run, outside;
    int64_t ticks_left;
    void *innermost_try; /* while it is suspended */
};

atomic_int bn_n_running_works;

/* A suspended function may go on in another thread, so none touches this after suspending. */
static _Thread_local BnWork *counted;

static void run_each(void *context) {
    BnWork *work = context;
    for (;;) {
        if (work->run.function) work->run.function(work->run.context);
        work->run = (Call){0};
        bn_coroutine_suspend(work->coroutine);
    }
}

BnWork *bn_work_new(void) {
    g_autofree BnWork *work = g_new0(BnWork, 1);
    work->coroutine = bn_coroutine_new(run_each, work);
    return work->coroutine ? g_steal_pointer(&work) : NULL;
}

void bn_work_free(BnWork *work) {
    if (work) bn_coroutine_free(work->coroutine);
    g_free(work);
}

void bn_work_begin(BnWork *work, void (*run)(void *context), void *context) {
    work->run = (Call){run, context};
}

bool bn_work_is_under_way(const BnWork *work) {
    return work->run.function != NULL;
}

static void run_until_suspended(BnWork *work) {
    BnWork *outer = counted;
    void *outer_try = bn_arena_swap_try(work->innermost_try);
    counted = work;
    bn_n_running_works++;
    bn_coroutine_resume(work->coroutine);
    bn_n_running_works--;
    counted = outer;
    work->innermost_try = bn_arena_swap_try(outer_try);
}

int64_t bn_work_resume(BnWork *work, int64_t budget) {
    work->ticks_left = MIN(budget, INT64_MAX / BN_TICKS_PER_UNIT) * BN_TICKS_PER_UNIT;
    for (run_until_suspended(work); work->outside.function; run_until_suspended(work)) {
        work->outside.function(work->outside.context);
        work->outside = (Call){0};
    }
    return work->ticks_left / BN_TICKS_PER_UNIT;
}

void bn_spend_in_work(int64_t ticks) {
    BnWork *work = counted;
    if (!work) return;
    work->ticks_left -= ticks;
    if (work->ticks_left <= 0) bn_coroutine_suspend(work->coroutine);
}

BnWork *bn_stop_counting(void) {
    return g_steal_pointer(&counted);
}

void bn_resume_counting(BnWork *work) {
    counted = work;
}

void bn_call_outside_work(void (*call)(void *context), void *context) {
    BnWork *work = counted;
    if (!work) {
        call(context);
        return;
    }
    work->outside = (Call){call, context};
    bn_coroutine_suspend(work->coroutine);
}
