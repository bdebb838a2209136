/* Runs the incremental build on a worker thread. The worker takes the queued changes in rounds, and
 * each round ends by publishing a complete new ground. A round is cancelled if a thing that it is
 * measuring changes again. */
#include "navigator/live/navigator.h"

#include "navigator/build/engine.h"
#include "navigator/live/change_queue.h"

enum { PROGRESS_PERIOD = 20 * G_TIME_SPAN_MILLISECOND };

struct BnNavigator {
    BnNavigatorOptions options;
    BnEngine *engine; /* the worker's alone */
    GThread *worker;
    atomic_bool is_cancelled;
    atomic_int thousandths_done;

    GMutex lock; /* guards all below */
    GCond wake, published;
    BnChangeQueue queue;
    BnFocus focus;
    bool is_enabled, is_closing;
    bool has_work;        /* besides what is in the queue */
    gint64 next_move;     /* the earliest time for moves */
    GHashTable *in_round; /* the ids in the running round: another change to one cancels it */
    BnGround *ground;
    uint64_t shown_commit;
    double ready;
    GError *failure; /* of the last round */
};

BnNavigatorOptions bn_navigator_defaults(void) {
    return (BnNavigatorOptions){.measure = bn_measure_defaults(), .move_interval = 0.25};
}

static bool round_is_cancelled(void *user) {
    return ((BnNavigator *)user)->is_cancelled;
}

static void note_progress(double done, void *user) {
    BnNavigator *self = user;
    const BnEngine *engine = self->engine;
    if (engine->n_new)
        done = (engine->n_before + done * engine->n_new) /
               (engine->n_before + engine->n_new + engine->n_waiting);
    self->thousandths_done = (int)(1000 * done);
}

/* ---- The worker. These are called with the lock held. ---- */

static bool moves_are_due(const BnNavigator *self) {
    return bn_change_queue_has_moves(&self->queue) && g_get_monotonic_time() >= self->next_move;
}

/* False if it is time to close. */
static bool wait_for_work(BnNavigator *self) {
    while (!self->is_closing) {
        if (self->is_enabled && (self->has_work || self->queue.urgent->len || moves_are_due(self)))
            return true;
        if (self->is_enabled && bn_change_queue_has_moves(&self->queue))
            g_cond_wait_until(&self->wake, &self->lock, self->next_move);
        else
            g_cond_wait(&self->wake, &self->lock);
    }
    return false;
}

/* The round after a cancelled one cannot be cancelled, or a thing that keeps moving would never
 * show. */
static GArray *start_round(BnNavigator *self, uint64_t *commit) {
    bool with_moves = moves_are_due(self);
    if (with_moves)
        self->next_move =
            g_get_monotonic_time() + (gint64)(self->options.move_interval * G_TIME_SPAN_SECOND);
    GArray *changes = bn_change_queue_take(&self->queue, with_moves, commit);
    for (guint i = 0; !self->is_cancelled && i < changes->len; i++)
        g_hash_table_add(self->in_round, &g_array_index(changes, BnThingChange, i).id);
    self->is_cancelled = self->has_work = false;
    self->thousandths_done = 0;
    g_clear_error(&self->failure);
    return changes;
}

/* Takes `error`. Returns the ground that was replaced, if any. */
static BnGround *end_round(BnNavigator *self, uint64_t commit, GError *error) {
    const BnEngine *engine = self->engine;
    BnGround *replaced = NULL;
    g_hash_table_remove_all(self->in_round);
    if (g_error_matches(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_STOPPED)) {
        g_error_free(error);
        self->has_work = true;
        return NULL;
    }
    self->is_cancelled = false;
    self->failure = error;
    if (!error) {
        self->shown_commit = commit;
        self->ready = engine->ready;
        self->has_work |= engine->n_waiting > 0;
    }
    if (!error && engine->ground != self->ground) {
        replaced = self->ground;
        self->ground = bn_ground_ref(engine->ground);
    }
    g_cond_broadcast(&self->published);
    return replaced;
}

static void *work(void *data) {
    BnNavigator *self = data;
    g_mutex_lock(&self->lock);
    while (wait_for_work(self)) {
        uint64_t commit = 0;
        g_autoptr(GArray) changes = start_round(self, &commit);
        BnFocus focus = self->focus;
        g_mutex_unlock(&self->lock);

        GError *error = NULL;
        for (guint i = 0; i < changes->len; i++)
            bn_change_apply(&g_array_index(changes, BnThingChange, i), &self->engine->things);
        bn_engine_update(self->engine, focus, &error);

        g_mutex_lock(&self->lock);
        BnGround *replaced = end_round(self, commit, error);
        g_mutex_unlock(&self->lock);

        if (replaced && self->options.changed) self->options.changed(self->options.user);
        bn_ground_unref(replaced);
        g_mutex_lock(&self->lock);
    }
    g_mutex_unlock(&self->lock);
    return NULL;
}

/* ---- Callers ---- */

static bool check_options(const BnNavigatorOptions *options, GError **error) {
    if (!bn_check_measure_options(&options->measure, error)) return false;
    if (options->move_interval >= 0 && options->move_interval <= 3600 && options->max_tiles >= 0)
        return true;
    g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_OPTION,
                "move_interval must be from 0 to an hour, and max_tiles must not be negative");
    return false;
}

BnNavigator *bn_navigator_new(const BnNavigatorOptions *options, GError **error) {
    if (!check_options(options, error)) return NULL;
    g_autoptr(BnNavigator) self = g_new(BnNavigator, 1);
    *self = (BnNavigator){.options = *options,
                          .queue = bn_change_queue_new(),
                          .focus.max_tiles = options->max_tiles,
                          .is_enabled = true,
                          .in_round = g_hash_table_new(g_int64_hash, g_int64_equal),
                          .ready = INFINITY};
    g_mutex_init(&self->lock);
    g_cond_init(&self->wake);
    g_cond_init(&self->published);
    BnMeasureOptions *measure = &self->options.measure;
    if (measure->cache) bn_cache_ref(measure->cache);
    measure->cancel = (BnCancelToken){round_is_cancelled, self};
    measure->progress = (BnProgress){note_progress, self};
    self->engine = bn_engine_new(measure, options->scene_kind);
    self->engine->is_incremental = true;
    if (!bn_engine_update(self->engine, self->focus, error)) return NULL;
    self->ground = bn_ground_ref(self->engine->ground);
    self->worker = g_thread_try_new("brushnav", work, self, error);
    return self->worker ? g_steal_pointer(&self) : NULL;
}

void bn_navigator_free(BnNavigator *navigator) {
    if (!navigator) return;
    g_mutex_lock(&navigator->lock);
    navigator->is_closing = true;
    navigator->is_cancelled = true;
    g_cond_signal(&navigator->wake);
    g_mutex_unlock(&navigator->lock);
    if (navigator->worker) g_thread_join(navigator->worker);
    bn_engine_free(navigator->engine);
    bn_change_queue_clear(&navigator->queue);
    g_hash_table_unref(navigator->in_round);
    bn_ground_unref(navigator->ground);
    bn_cache_unref(navigator->options.measure.cache);
    g_clear_error(&navigator->failure);
    g_cond_clear(&navigator->published);
    g_cond_clear(&navigator->wake);
    g_mutex_clear(&navigator->lock);
    g_free(navigator);
}

void bn_navigator_set_enabled(BnNavigator *navigator, bool enabled) {
    g_mutex_lock(&navigator->lock);
    navigator->is_enabled = enabled;
    if (!enabled) navigator->is_cancelled = true;
    g_cond_signal(&navigator->wake);
    g_cond_broadcast(&navigator->published);
    g_mutex_unlock(&navigator->lock);
}

static void submit(BnNavigator *self, BnThingChange change) {
    g_mutex_lock(&self->lock);
    if (bn_change_queue_add(&self->queue, change)) {
        bool is_held = change.kind == BN_CHANGE_MOVE && !moves_are_due(self);
        if (!is_held && g_hash_table_contains(self->in_round, &change.id))
            self->is_cancelled = true;
        g_cond_signal(&self->wake);
    }
    g_mutex_unlock(&self->lock);
}

void bn_navigator_put(BnNavigator *navigator, uint64_t id, BnScene *scene) {
    BnSceneContents contents = bn_scene_contents(scene);
    bool has_content = contents.n_elements || contents.n_seeds || contents.n_devices;
    if (!has_content) g_clear_pointer(&scene, bn_scene_free);
    submit(navigator,
           (BnThingChange){id, has_content ? BN_CHANGE_PUT : BN_CHANGE_REMOVE, .scene = scene});
}

void bn_navigator_put_lazy(BnNavigator *navigator, uint64_t id, const BnLazyScene *lazy) {
    submit(navigator, (BnThingChange){id, BN_CHANGE_PUT, .lazy = *lazy});
}

void bn_navigator_move(BnNavigator *navigator, uint64_t id, BnPose pose) {
    if (isfinite(pose.degrees + bn_length3(pose.offset)))
        submit(navigator, (BnThingChange){id, BN_CHANGE_MOVE, .pose = pose});
}

void bn_navigator_remove(BnNavigator *navigator, uint64_t id) {
    submit(navigator, (BnThingChange){.id = id, .kind = BN_CHANGE_REMOVE});
}

void bn_navigator_begin(BnNavigator *navigator) {
    g_mutex_lock(&navigator->lock);
    bn_change_queue_begin(&navigator->queue);
    g_mutex_unlock(&navigator->lock);
}

void bn_navigator_commit(BnNavigator *navigator) {
    g_mutex_lock(&navigator->lock);
    bn_change_queue_commit(&navigator->queue);
    g_cond_signal(&navigator->wake);
    g_mutex_unlock(&navigator->lock);
}

uint64_t bn_navigator_commit_now(BnNavigator *navigator) {
    g_mutex_lock(&navigator->lock);
    bn_change_queue_commit(&navigator->queue);
    navigator->next_move = 0;
    uint64_t commit = navigator->queue.last_commit;
    g_cond_signal(&navigator->wake);
    g_mutex_unlock(&navigator->lock);
    return commit;
}

void bn_navigator_set_focus(BnNavigator *navigator, BnVec3 focus) {
    if (isnan(focus.x) || isnan(focus.y)) return;
    /* From much further, all tiles would be equally far, or infinitely so. */
    BnVec2 at = {bn_clamp(focus.x, -BN_MAX_COORDINATE, BN_MAX_COORDINATE),
                 bn_clamp(focus.y, -BN_MAX_COORDINATE, BN_MAX_COORDINATE)};
    g_mutex_lock(&navigator->lock);
    navigator->focus.is_set = true;
    navigator->focus.at = at;
    bool is_idle =
        navigator->shown_commit == navigator->queue.last_commit && isinf(navigator->ready);
    if (navigator->focus.max_tiles || !is_idle) {
        navigator->queue.last_commit++;
        navigator->has_work = true;
        g_cond_signal(&navigator->wake);
    }
    g_mutex_unlock(&navigator->lock);
}

static bool fail_to_wait(const char *cause, GError **error) {
    g_set_error_literal(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_STOPPED, cause);
    return false;
}

static bool has_failed(const BnNavigator *self) {
    return self->failure && !self->has_work && !self->queue.urgent->len &&
           !bn_change_queue_has_moves(&self->queue);
}

bool bn_navigator_wait(BnNavigator *navigator, double distance, BnCancelToken cancel,
                       BnProgress progress, GError **error) {
    if (g_thread_self() == navigator->worker) {
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_OPTION,
                    "a world cannot be waited for from its own callback");
        return false;
    }
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&navigator->lock);
    uint64_t commit = navigator->queue.last_commit;
    int max_done = 0;
    while (navigator->shown_commit < commit ||
           !(navigator->ready > distance || isinf(navigator->ready))) {
        if (!navigator->is_enabled) return fail_to_wait("navigation is off", error);
        if (has_failed(navigator)) {
            g_propagate_error(error, g_error_copy(navigator->failure));
            return false;
        }
        if (cancel.is_cancelled || progress.report) {
            uint64_t shown = navigator->shown_commit;
            g_clear_pointer(&locked, g_mutex_locker_free);
            bn_report_progress(progress, max_done / 1000.0);
            bool is_cancelled = bn_is_cancelled(cancel);
            locked = g_mutex_locker_new(&navigator->lock);
            if (is_cancelled) return fail_to_wait("measuring was stopped", error);
            if (shown != navigator->shown_commit) continue;
        }
        g_cond_wait_until(&navigator->published, &navigator->lock,
                          g_get_monotonic_time() + PROGRESS_PERIOD);
        int done = navigator->thousandths_done;
        max_done = MAX(max_done, done);
    }
    return true;
}

static BnGround *latest_ground(BnNavigator *self, uint64_t *commit) {
    g_mutex_lock(&self->lock);
    BnGround *ground = bn_ground_ref(self->ground);
    if (commit) *commit = self->shown_commit;
    g_mutex_unlock(&self->lock);
    return ground;
}

BnGround *bn_navigator_ground_at(BnNavigator *navigator, uint64_t *commit, GError **error) {
    g_autoptr(BnGround) ground = latest_ground(navigator, commit);
    return bn_ground_finish(ground, error) ? g_steal_pointer(&ground) : NULL;
}

BnGround *bn_navigator_ground(BnNavigator *navigator, GError **error) {
    return bn_navigator_ground_at(navigator, NULL, error);
}

BnTileParts *bn_navigator_parts(BnNavigator *navigator, unsigned passes_clip) {
    g_autoptr(BnGround) ground = latest_ground(navigator, NULL);
    return bn_ground_parts(ground, passes_clip);
}
