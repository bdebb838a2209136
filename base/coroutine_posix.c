/* Coroutines on ucontext. The sanitizers are told of each change of stack. */
#include "base/coroutine.h"

#ifndef _WIN32

#include <glib.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <ucontext.h>

#ifndef __has_feature
#define __has_feature(feature) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#define HAS_ASAN
#include <sanitizer/asan_interface.h>
#elif defined(__SANITIZE_THREAD__) || __has_feature(thread_sanitizer)
#define HAS_TSAN
#include <sanitizer/tsan_interface.h>
#endif

/* As large as a thread's. Only the pages that are used take memory. */
enum { STACK_SIZE = 8 << 20, GUARD_SIZE = 64 << 10 };

/* One side of a switch. All but `registers` is for the sanitizers. */
typedef struct Side {
    ucontext_t registers;
    const void *stack;
    size_t stack_size;
    void *fake_stack, *fiber;
} Side;

struct BnCoroutine {
    void (*run)(void *context);
    void *context;
    char *memory; /* the guard, and then the stack */
    Side own, caller;
};

/* makecontext passes no pointer. */
static _Thread_local BnCoroutine *resumed;

static void note_leaving(Side *from G_GNUC_UNUSED, const Side *to G_GNUC_UNUSED) {
#if defined(HAS_ASAN)
    __sanitizer_start_switch_fiber(&from->fake_stack, to->stack, to->stack_size);
#elif defined(HAS_TSAN)
    from->fiber = __tsan_get_current_fiber();
#endif
}

static void note_arrival(const Side *at G_GNUC_UNUSED, Side *from G_GNUC_UNUSED) {
#ifdef HAS_ASAN
    __sanitizer_finish_switch_fiber(at->fake_stack, &from->stack, &from->stack_size);
#endif
}

/* Not by swapcontext, at which ASan prints a warning and forgets what it knows of the stack. */
static void switch_sides(Side *from, Side *to) {
    volatile bool is_back = false;
    getcontext(&from->registers);
    if (is_back) {
        note_arrival(from, to);
        return;
    }
    is_back = true; /* NOLINT(clang-analyzer-deadcode.DeadStores): getcontext returns twice */
    note_leaving(from, to);
#ifdef HAS_TSAN
    __tsan_switch_to_fiber(to->fiber, 0);
#endif
    setcontext(&to->registers);
}

static void start(void) {
    BnCoroutine *coroutine = resumed;
    note_arrival(&coroutine->own, &coroutine->caller);
    coroutine->run(coroutine->context);
}

static bool prepare_start(ucontext_t *registers, void *stack) {
    if (getcontext(registers)) return false;
    registers->uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_SIZE};
    makecontext(registers, start, 0);
    return true;
}

BnCoroutine *bn_coroutine_new(void (*run)(void *context), void *context) {
    char *memory = mmap(NULL, GUARD_SIZE + STACK_SIZE, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) return NULL;
    BnCoroutine *coroutine = g_new(BnCoroutine, 1);
    *coroutine = (BnCoroutine){run, context, memory,
                               .own = {.stack = memory + GUARD_SIZE, .stack_size = STACK_SIZE}};
#ifdef HAS_TSAN
    coroutine->own.fiber = __tsan_create_fiber(0);
#endif
#ifdef MADV_NOHUGEPAGE
    madvise(memory, GUARD_SIZE + STACK_SIZE, MADV_NOHUGEPAGE);
#endif
    if (!mprotect(memory, GUARD_SIZE, PROT_NONE) &&
        prepare_start(&coroutine->own.registers, memory + GUARD_SIZE))
        return coroutine;
    bn_coroutine_free(coroutine);
    return NULL;
}

void bn_coroutine_free(BnCoroutine *coroutine) {
    if (!coroutine) return;
#if defined(HAS_ASAN)
    __asan_unpoison_memory_region(coroutine->memory + GUARD_SIZE, STACK_SIZE);
#elif defined(HAS_TSAN)
    __tsan_destroy_fiber(coroutine->own.fiber);
#endif
    munmap(coroutine->memory, GUARD_SIZE + STACK_SIZE);
    g_free(coroutine);
}

/* setcontext also sets the signal mask, which must stay that of the thread. */
void bn_coroutine_resume(BnCoroutine *coroutine) {
    resumed = coroutine;
    pthread_sigmask(SIG_SETMASK, NULL, &coroutine->own.registers.uc_sigmask);
    switch_sides(&coroutine->caller, &coroutine->own);
}

void bn_coroutine_suspend(BnCoroutine *coroutine) {
    switch_sides(&coroutine->own, &coroutine->caller);
}

#endif
