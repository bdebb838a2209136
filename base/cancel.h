/* How the caller of long work follows it and stops it. Both are passed by value, a zeroed one does
 * nothing, and their callbacks may be called from several threads at once. */
#pragma once

#include <stdbool.h>

#include "base/arena.h"

/* A cancellation token: the work polls it, and fails as "stopped" once it answers true. */
typedef struct BnCancelToken {
    bool (*is_cancelled)(void *user);
    void *user;
} BnCancelToken;

#define BN_NEVER_CANCEL ((BnCancelToken){0})

static inline bool bn_is_cancelled(BnCancelToken token) {
    return token.is_cancelled && token.is_cancelled(token.user);
}

/* For work that is deep inside a bn_arena_try. */
static inline void bn_unwind_if_cancelled(BnCancelToken token) {
    if (bn_is_cancelled(token)) bn_arena_unwind();
}

typedef struct BnProgress {
    void (*report)(double done, void *user); /* a fraction from 0 to 1 */
    void *user;
} BnProgress;

#define BN_NO_PROGRESS ((BnProgress){0})

static inline void bn_report_progress(BnProgress progress, double done) {
    if (progress.report) progress.report(done, progress.user);
}
