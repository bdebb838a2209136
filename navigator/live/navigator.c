/* The calls on a navigator. They queue changes and wait for them, and scheduler.c runs the rounds
 * that apply them. */
#include "navigator/live/navigator_private.h"

enum { PROGRESS_PERIOD = 20 * G_TIME_SPAN_MILLISECOND };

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
                          .next_round = BN_NEVER,
                          .next_idle_work = BN_NEVER,
                          .in_round = g_hash_table_new(g_int64_hash, g_int64_equal),
                          .ready = INFINITY};
    g_mutex_init(&self->lock);
    g_cond_init(&self->wake);
    g_cond_init(&self->round_ended);
    BnMeasureOptions *measure = &self->options.measure;
    if (measure->cache) bn_cache_ref(measure->cache);
    measure->cancel = (BnCancelToken){round_is_cancelled, self};
    measure->progress = (BnProgress){note_progress, self};
    if (options->is_stepped) measure->threads = 1;
    self->engine = bn_engine_new(measure, options->scene_kind);
    self->engine->is_incremental = true;
    if (!bn_engine_update(self->engine, self->focus, error)) return NULL;
    self->ground = bn_ground_ref(self->engine->ground);
    if (options->is_stepped) return bn_stepper_init(self, error) ? g_steal_pointer(&self) : NULL;
    self->worker = g_thread_try_new("brushnav", bn_navigator_work, self, error);
    return self->worker ? g_steal_pointer(&self) : NULL;
}

void bn_navigator_free(BnNavigator *navigator) {
    if (!navigator) return;
    g_mutex_lock(&navigator->lock);
    navigator->is_closing = true;
    navigator->is_cancelled = true;
    navigator->next_round = 0;
    g_cond_signal(&navigator->wake);
    g_mutex_unlock(&navigator->lock);
    if (navigator->worker) g_thread_join(navigator->worker);
    bn_stepper_clear(navigator);
    bn_engine_free(navigator->engine);
    bn_change_queue_clear(&navigator->queue);
    g_hash_table_unref(navigator->in_round);
    bn_ground_unref(navigator->ground);
    bn_navigator_replace_state(navigator, &navigator->state, NULL);
    bn_navigator_replace_state(navigator, &navigator->held_state, NULL);
    bn_cache_unref(navigator->options.measure.cache);
    g_clear_error(&navigator->failure);
    g_cond_clear(&navigator->round_ended);
    g_cond_clear(&navigator->wake);
    g_mutex_clear(&navigator->lock);
    g_free(navigator);
}

void bn_navigator_set_enabled(BnNavigator *navigator, bool enabled) {
    g_mutex_lock(&navigator->lock);
    navigator->is_enabled = enabled;
    if (!enabled) navigator->is_cancelled = true;
    bn_navigator_reschedule(navigator);
    g_cond_broadcast(&navigator->round_ended);
    g_mutex_unlock(&navigator->lock);
}

void bn_navigator_submit(BnNavigator *navigator, BnThingChange change) {
    g_mutex_lock(&navigator->lock);
    if (bn_change_queue_add(&navigator->queue, change)) {
        bool is_held = change.kind == BN_CHANGE_MOVE && !bn_navigator_moves_are_due(navigator);
        if (!is_held && g_hash_table_contains(navigator->in_round, &change.id))
            navigator->is_cancelled = true;
        bn_navigator_reschedule(navigator);
    }
    g_mutex_unlock(&navigator->lock);
}

const BnThings *bn_navigator_things(const BnNavigator *navigator) {
    return &navigator->engine->things;
}

void bn_navigator_put(BnNavigator *navigator, uint64_t id, BnScene *scene) {
    BnThingChange change = {id, BN_CHANGE_PUT, .scene = scene};
    bn_change_drop_if_empty(&change);
    bn_navigator_submit(navigator, change);
}

void bn_navigator_put_lazy(BnNavigator *navigator, uint64_t id, const BnLazyScene *lazy) {
    bn_navigator_submit(navigator, (BnThingChange){id, BN_CHANGE_PUT, .lazy = *lazy});
}

void bn_navigator_move(BnNavigator *navigator, uint64_t id, BnPose pose) {
    if (isfinite(pose.degrees + bn_length3(pose.offset)))
        bn_navigator_submit(navigator, (BnThingChange){id, BN_CHANGE_MOVE, .pose = pose});
}

void bn_navigator_remove(BnNavigator *navigator, uint64_t id) {
    bn_navigator_submit(navigator, (BnThingChange){.id = id, .kind = BN_CHANGE_REMOVE});
}

void bn_navigator_begin(BnNavigator *navigator) {
    g_mutex_lock(&navigator->lock);
    bn_change_queue_begin(&navigator->queue);
    g_mutex_unlock(&navigator->lock);
}

void bn_navigator_commit(BnNavigator *navigator) {
    g_mutex_lock(&navigator->lock);
    bn_change_queue_commit(&navigator->queue);
    bn_navigator_reschedule(navigator);
    g_mutex_unlock(&navigator->lock);
}

static void request_round(BnNavigator *self) {
    self->last_request++;
    self->has_request = true;
    bn_navigator_reschedule(self);
}

void bn_navigator_request_round(BnNavigator *navigator) {
    g_mutex_lock(&navigator->lock);
    request_round(navigator);
    g_mutex_unlock(&navigator->lock);
}

void bn_navigator_request_collection(BnNavigator *navigator) {
    g_mutex_lock(&navigator->lock);
    navigator->has_garbage = true;
    g_mutex_unlock(&navigator->lock);
    g_cond_signal(&navigator->wake);
}

void bn_navigator_request_idle_work(BnNavigator *navigator) {
    g_mutex_lock(&navigator->lock);
    bn_navigator_schedule_idle_work(navigator);
    g_mutex_unlock(&navigator->lock);
    g_cond_signal(&navigator->wake);
}

/* A state includes those before it, so it is also held if one of them is. */
void bn_navigator_commit_with(BnNavigator *navigator, void *state) {
    g_mutex_lock(&navigator->lock);
    bool changes_things = navigator->queue.open->len > 0;
    bn_change_queue_commit(&navigator->queue);
    if (changes_things) {
        navigator->next_move = 0;
        navigator->held_commit = navigator->queue.last_commit;
    }
    bool is_held = changes_things || navigator->held_state;
    bn_navigator_replace_state(navigator, is_held ? &navigator->held_state : &navigator->state,
                               g_atomic_rc_box_acquire(state));
    request_round(navigator);
    g_mutex_unlock(&navigator->lock);
}

void bn_navigator_set_only_agent(BnNavigator *navigator, const unsigned *passes_clip) {
    g_mutex_lock(&navigator->lock);
    navigator->focus.is_for_one_agent = passes_clip != NULL;
    navigator->focus.passes_clip = passes_clip ? *passes_clip : 0;
    g_mutex_unlock(&navigator->lock);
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
        bn_navigator_reschedule(navigator);
    }
    g_mutex_unlock(&navigator->lock);
}

/* What a caller waits for. */
typedef struct Wait {
    uint64_t commit, request;
    double distance; /* negative if it waits for no tile */
    BnCancelToken cancel;
    BnProgress progress;
    int thousandths_done; /* the most so far, so that progress never goes back */
} Wait;

static bool is_measured(const BnNavigator *self, const Wait *wait) {
    return self->shown_commit >= wait->commit &&
           (wait->distance < 0 || self->ready > wait->distance || isinf(self->ready));
}

static bool is_over(const BnNavigator *self, const Wait *wait) {
    return is_measured(self, wait) && self->served_request >= wait->request;
}

static bool fail_to_wait(BnNavigatorError code, const char *cause, GError **error) {
    g_set_error_literal(error, BN_NAVIGATOR_ERROR, (int)code, cause);
    return false;
}

static bool can_go_on(const BnNavigator *self, const Wait *wait, GError **error) {
    if (!self->is_enabled && !is_measured(self, wait))
        return fail_to_wait(BN_NAVIGATOR_ERROR_STOPPED, "navigation is off", error);
    if (!self->failure || self->next_round != BN_NEVER) return true;
    g_propagate_error(error, g_error_copy(self->failure));
    return false;
}

/* Releases the lock while it calls back. */
static bool report_and_poll(BnNavigator *self, Wait *wait, GError **error) {
    if (!wait->cancel.is_cancelled && !wait->progress.report) return true;
    g_mutex_unlock(&self->lock);
    bn_report_progress(wait->progress, wait->thousandths_done / 1000.0);
    bool is_cancelled = bn_is_cancelled(wait->cancel);
    g_mutex_lock(&self->lock);
    return !is_cancelled ||
           fail_to_wait(BN_NAVIGATOR_ERROR_STOPPED, "measuring was stopped", error);
}

/* With the lock held. */
static bool wait_for(BnNavigator *self, Wait *wait, GError **error) {
    if (g_thread_self() == self->stepping)
        return fail_to_wait(BN_NAVIGATOR_ERROR_OPTION,
                            "a world cannot be waited for from its own callback", error);
    if (self->failure && !is_over(self, wait)) request_round(self);
    while (!is_over(self, wait)) {
        if (!can_go_on(self, wait, error) || !report_and_poll(self, wait, error)) return false;
        if (is_over(self, wait)) break;
        if (self->options.is_stepped && !self->stepping)
            bn_stepper_work_for_wait(self);
        else
            g_cond_wait_until(&self->round_ended, &self->lock,
                              g_get_monotonic_time() + PROGRESS_PERIOD);
        int done = self->thousandths_done;
        wait->thousandths_done = MAX(wait->thousandths_done, done);
    }
    return true;
}

bool bn_navigator_wait(BnNavigator *navigator, double distance, BnCancelToken cancel,
                       BnProgress progress, GError **error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&navigator->lock);
    Wait wait = {
        navigator->queue.last_commit, navigator->last_request, distance, cancel, progress, 0};
    return wait_for(navigator, &wait, error);
}

bool bn_navigator_await_round(BnNavigator *navigator, GError **error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&navigator->lock);
    request_round(navigator);
    return wait_for(navigator, &(Wait){.request = navigator->last_request, .distance = -1}, error);
}

BnGround *bn_navigator_unmerged_ground(BnNavigator *navigator) {
    g_mutex_lock(&navigator->lock);
    BnGround *ground = bn_ground_ref(navigator->ground);
    g_mutex_unlock(&navigator->lock);
    return ground;
}

BnGround *bn_navigator_ground(BnNavigator *navigator, GError **error) {
    g_autoptr(BnGround) ground = bn_navigator_unmerged_ground(navigator);
    return bn_ground_finish(ground, error) ? g_steal_pointer(&ground) : NULL;
}

BnTileParts *bn_navigator_parts(BnNavigator *navigator, unsigned passes_clip) {
    g_autoptr(BnGround) ground = bn_navigator_unmerged_ground(navigator);
    return bn_ground_parts(ground, passes_clip);
}
