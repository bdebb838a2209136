/* Runs one BnQuery at a time in a GTask. A change while it runs marks it stale, and starts another
 * when it ends. */
#include "ui/model/background_query.h"

#include "base/cancel_gio.h"

enum { MS_UNTIL_SLOW = 400 };

struct _BnBackgroundQuery {
    GObject parent;
    BnViewState *view_state;
    const BnQueryKind *kind;
    void *owner;
    BnQuery *running, *answer;
    char *problem;
    bool is_stale;   /* something has changed since `running` was prepared */
    bool is_waiting; /* for builds to end */
    bool is_slow;
    guint timer;
};

G_DEFINE_FINAL_TYPE(BnBackgroundQuery, bn_background_query, G_TYPE_OBJECT)

/* ---- Queries ---- */

static BnBuildJob *job_for(const BnQueryKind *kind, const BnNavigation *navigation) {
    return kind->follows_drags ? navigation->measured : navigation->latest;
}

static BnQuery *query_new(const BnQueryKind *kind, const BnViewState *view_state) {
    BnQuery *query = g_malloc0(kind->size);
    query->job = bn_build_job_ref(job_for(kind, view_state->navigation));
    query->n_agents = bn_draft_count(&view_state->draft);
    query->agents = g_new(BnAgent, query->n_agents);
    for (int i = 0; i < query->n_agents; i++) {
        query->agents[i] = *bn_draft_agent(&view_state->draft, i);
        query->agents[i].name = g_strdup(query->agents[i].name);
    }
    query->agent = &query->agents[view_state->agent];
    query->cancellable = g_cancellable_new();
    query->options = bn_settings_router_options(query->job->settings);
    query->options.cancel = bn_cancel_token_of(query->cancellable);
    return query;
}

static void query_free(const BnQueryKind *kind, BnQuery *query) {
    if (!query) return;
    if (kind->clear) kind->clear(query);
    for (int i = 0; i < query->n_agents; i++) g_free(query->agents[i].name);
    g_free(query->agents);
    bn_build_job_unref(query->job);
    g_object_unref(query->cancellable);
    g_clear_error(&query->error);
    g_free(query);
}

BnRouter *bn_query_router(BnQuery *query, const BnAgent *agent) {
    return bn_router_cache_get(query->job->routers, query->job->build->ground, &agent->profile,
                               &query->options, &query->error);
}

/* ---- Running ---- */

/* Takes `query`, which may be NULL. The previous answer lives until the signal's handlers return.
 */
static void set_answer(BnBackgroundQuery *self, BnQuery *query, const GError *error) {
    BnQuery *before = self->answer;
    g_clear_handle_id(&self->timer, g_source_remove);
    g_free(self->problem);
    self->problem = error ? g_strdup(error->message) : NULL;
    self->is_slow = false;
    self->answer = query;
    g_signal_emit_by_name(self, "answered");
    query_free(self->kind, before);
}

static void on_slow(gpointer data) {
    BnBackgroundQuery *self = data;
    self->timer = 0;
    self->is_slow = true;
    g_signal_emit_by_name(self, "answered");
}

static void work(GTask *task, gpointer source, gpointer query,
                 GCancellable *cancellable G_GNUC_UNUSED) {
    BN_BACKGROUND_QUERY(source)->kind->work(query);
    g_task_return_boolean(task, TRUE);
}

static void on_finished(GObject *source, GAsyncResult *result G_GNUC_UNUSED,
                        gpointer user G_GNUC_UNUSED) {
    BnBackgroundQuery *self = BN_BACKGROUND_QUERY(source);
    BnQuery *query = g_steal_pointer(&self->running);
    bool is_wanted = !g_cancellable_is_cancelled(query->cancellable);
    self->view_state->navigation->n_unfinished--;
    if (is_wanted && !query->error) {
        set_answer(self, query, NULL);
    } else {
        if (is_wanted) set_answer(self, NULL, query->error);
        query_free(self->kind, query);
    }
    if (self->is_stale) bn_background_query_refresh(self);
}

static void start_timer(BnBackgroundQuery *self) {
    if (!self->timer && !self->is_slow)
        self->timer = g_timeout_add_once(MS_UNTIL_SLOW, on_slow, self);
}

static void start(BnBackgroundQuery *self, BnQuery *query) {
    self->running = query;
    self->view_state->navigation->n_unfinished++;
    start_timer(self);
    g_autoptr(GTask) task = g_task_new(self, NULL, on_finished, NULL);
    g_task_set_task_data(task, query, NULL);
    g_task_run_in_thread(task, work);
}

static BnQuery *prepare(const BnBackgroundQuery *self) {
    const BnNavigation *navigation = self->view_state->navigation;
    if (!job_for(self->kind, navigation) || navigation->has_stopped) return NULL;
    BnQuery *query = query_new(self->kind, self->view_state);
    if (!self->kind->prepare || self->kind->prepare(query, self->owner)) return query;
    query_free(self->kind, query);
    return NULL;
}

static bool must_wait(const BnBackgroundQuery *self) {
    return self->kind->yields_to_builds && bn_navigation_is_building(self->view_state->navigation);
}

void bn_background_query_refresh(BnBackgroundQuery *self) {
    BnQuery *query = prepare(self);
    self->is_waiting = query && must_wait(self);
    self->is_stale = query && self->running;
    if (self->running && (!query || self->kind->cancel_when_stale))
        g_cancellable_cancel(self->running->cancellable);
    if (!query)
        set_answer(self, NULL, NULL);
    else if (self->running || self->is_waiting)
        query_free(self->kind, query);
    else
        start(self, query);
    if (self->is_waiting) start_timer(self);
}

static void on_status_changed(BnBackgroundQuery *self) {
    if (must_wait(self) ? self->running && !self->is_waiting : self->is_waiting)
        bn_background_query_refresh(self);
}

void bn_background_query_stop(BnBackgroundQuery *self) {
    g_autoptr(GError) stopped =
        g_error_new_literal(BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_STOPPED, "Stopped.");
    self->is_stale = self->is_waiting = false;
    if (self->running) g_cancellable_cancel(self->running->cancellable);
    set_answer(self, NULL, stopped);
}

bool bn_background_query_is_current(const BnBackgroundQuery *self) {
    return !self->running && !self->is_waiting;
}

const void *bn_background_query_answer(const BnBackgroundQuery *self) {
    return self->answer;
}

bool bn_background_query_is_slow(const BnBackgroundQuery *self) {
    return self->is_slow;
}

const char *bn_background_query_status(const BnBackgroundQuery *self) {
    return self->is_slow ? "Working…" : self->problem;
}

/* ---- The object ---- */

BnBackgroundQuery *bn_background_query_new(BnViewState *view_state, const BnQueryKind *kind,
                                           void *owner) {
    BnBackgroundQuery *self = g_object_new(BN_TYPE_BACKGROUND_QUERY, NULL);
    self->view_state = view_state;
    self->kind = kind;
    self->owner = owner;
    bn_signal_connect(view_state->navigation, "stopping", bn_background_query_refresh, self);
    bn_signal_connect(view_state, kind->follows_drags ? "remeasured" : "renewed",
                      bn_background_query_refresh, self);
    if (!kind->covers_all_agents)
        bn_signal_connect(view_state, "agent-chosen", bn_background_query_refresh, self);
    if (kind->yields_to_builds)
        bn_signal_connect(view_state->navigation, "status-changed", on_status_changed, self);
    return self;
}

static void bn_background_query_init(BnBackgroundQuery *self G_GNUC_UNUSED) {}

static void bn_background_query_finalize(GObject *object) {
    BnBackgroundQuery *self = BN_BACKGROUND_QUERY(object);
    g_clear_handle_id(&self->timer, g_source_remove);
    query_free(self->kind, self->answer);
    g_free(self->problem);
    G_OBJECT_CLASS(bn_background_query_parent_class)->finalize(object);
}

static void bn_background_query_class_init(BnBackgroundQueryClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_background_query_finalize;
    bn_add_signal(BN_TYPE_BACKGROUND_QUERY, "answered");
}
