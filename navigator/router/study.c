/* Builds a router's hub tables, within a limit on memory, while the router goes on answering
 * queries. */
#include <stdatomic.h>

#include "navigator/error.h"
#include "navigator/router/router_private.h"

enum { POLLS_PER_CHECK = 128, POLL_PERIOD = G_TIME_SPAN_MILLISECOND };

typedef struct Study {
    BnRouter *router;
    BnStudyLimits limits;
    BnArena *arena, *scratch;
    unsigned n_polls;
    bool stopped, too_large;
} Study;

static bool must_stop(Study *study) {
    study->stopped = bn_is_cancelled(study->limits.cancel);
    return study->stopped;
}

/* This is polled at every small step, so it does its checks only now and then. */
static bool is_over(void *user) {
    Study *study = user;
    if (study->n_polls++ % POLLS_PER_CHECK) return false;
    study->too_large =
        bn_arena_size(study->arena) + bn_arena_size(study->scratch) > study->limits.max_bytes;
    return must_stop(study) || study->too_large;
}

static void make_tables(void *context, BnArena *arena, BnArena *scratch) {
    Study *study = context;
    study->arena = arena;
    study->scratch = scratch;
    study->router->tables =
        bn_tables_new(study->router->vis_cache, (BnCancelToken){is_over, study}, arena, scratch);
}

/* A limit that was too low once is refused at once, since the library asks again after every
 * change. */
static bool run(Study *study) {
    BnRouter *router = study->router;
    study->too_large = study->limits.max_bytes <= router->too_few_bytes;
    if (router->tables || study->too_large) return router->tables != NULL;
    if (bn_run_task(make_tables, study, &router->tables_arena, NULL)) return true;
    bn_arena_free(&router->tables_arena);
    if (study->too_large) router->too_few_bytes = study->limits.max_bytes;
    return false;
}

/* A polled flag and not a mutex: another thread's study can take seconds, and the wait for it must
 * be cancellable too. */
static bool run_exclusively(Study *study) {
    for (; atomic_exchange(&study->router->is_studying, true); g_usleep(POLL_PERIOD))
        if (must_stop(study)) return false;
    bool done = run(study);
    study->router->is_studying = false;
    return done;
}

static bool explain(const Study *study, GError **error) {
    if (study->stopped)
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_STOPPED,
                    "making tables was stopped");
    else if (study->too_large)
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_MEMORY,
                    "the tables would take more than the limit of %zu bytes",
                    study->limits.max_bytes);
    else
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_MEMORY, "out of memory");
    return false;
}

bool bn_router_study(BnRouter *router, BnStudyLimits limits, GError **error) {
    if (router->max_search_nodes) {
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_OPTION,
                    "tables cannot keep to a limit on search nodes");
        return false;
    }
    if (!bn_router_prepare(router, error)) return false;
    Study study = {.router = router, .limits = limits};
    return run_exclusively(&study) || explain(&study, error);
}
