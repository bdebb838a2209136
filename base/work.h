/* Work that is counted, so that it can be spread over several budgets with no clock. Long loops say
 * what they spend. That does nothing, unless they run as a BnWork, which is suspended there once
 * its budget is spent. So such a loop must hold no lock that the thread could want meanwhile.
 *
 * What is spent must follow from the input alone. A unit is about a microsecond. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct BnWork BnWork;

BnWork *bn_work_new(void);       /* NULL if memory ran out */
void bn_work_free(BnWork *work); /* which is not under way; may be NULL */

/* Gives it a function to run, which starts at the next bn_work_resume. */
void bn_work_begin(BnWork *work, void (*run)(void *context), void *context);
bool bn_work_is_under_way(const BnWork *work);

/* Runs it until it ends or has spent `budget` units, and returns what is left. That is negative if
 * it has spent more. */
int64_t bn_work_resume(BnWork *work, int64_t budget);

/* ---- For the code that does the work ---- */

enum { BN_TICKS_PER_UNIT = 100 };

/* On all threads. While it is 0, spending costs one load. */
extern atomic_int bn_n_running_works;

void bn_spend_in_work(int64_t ticks);

/* For steps that are much smaller than a unit. */
static inline void bn_spend_ticks(int64_t ticks) {
    if (atomic_load_explicit(&bn_n_running_works, memory_order_relaxed)) bn_spend_in_work(ticks);
}

static inline void bn_spend(int64_t units) {
    bn_spend_ticks(units * BN_TICKS_PER_UNIT);
}

/* Between these two nothing is counted, and so the work is not suspended. They nest. */
BnWork *bn_stop_counting(void);
void bn_resume_counting(BnWork *work);

/* Calls a function on the thread's own stack, and does not count it. It is for a game's callbacks,
 * whose runtime may know no other stack. */
void bn_call_outside_work(void (*call)(void *context), void *context);
