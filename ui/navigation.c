#include "ui/navigation.h"

#include "map/paths.h"

enum { PROGRESS_MS = 100 };

G_DEFINE_FINAL_TYPE(BnNavigation, bn_navigation, G_TYPE_OBJECT)

static void set_problem(BnNavigation *self, const char *text) {
    g_free(self->problem);
    self->problem = g_strdup(text);
    g_signal_emit_by_name(self, "status-changed");
}

static void refill(BnNavigation *self) {
    bn_fill_mesh_clear(&self->fill);
    if (self->agent) self->fill = bn_fill_mesh(self->latest->build->ground, &self->agent->profile);
    g_signal_emit_by_name(self, "fill-changed");
}

void bn_navigation_choose_agent(BnNavigation *self, int index) {
    if (!self->latest || index >= self->latest->agents->count) return;
    if (self->agent == &self->latest->agents->at[index]) return;
    self->agent = &self->latest->agents->at[index];
    refill(self);
}

/* The agent that was chosen before, or else the one in the settings, or else the first. */
static const BnAgent *agent_for(const BnNavigation *self, const BnBuildJob *job, GError **error) {
    const BnAgent *agent =
        self->agent ? bn_agents_find(job->agents, self->agent->name, NULL) : NULL;
    if (!agent) agent = bn_agents_find(job->agents, job->settings->agent, error);
    return agent ? agent : &job->agents->at[0];
}

/* Takes `job`, which may be NULL. */
static void set_latest(BnNavigation *self, BnBuildJob *job, GError **error) {
    self->agent = job ? agent_for(self, job, error) : NULL;
    g_clear_pointer(&self->latest, bn_build_job_free);
    self->latest = job;
    g_signal_emit_by_name(self, "built");
    refill(self);
}

static void forget_running(BnNavigation *self) {
    if (self->running) g_cancellable_cancel(self->running->cancellable);
    self->running = NULL;
    g_clear_handle_id(&self->ticker, g_source_remove);
}

static void on_finished(BnBuildJob *job, void *user) {
    BnNavigation *self = user;
    self->n_unfinished--;
    if (job != self->running) {
        bn_build_job_free(job);
        return;
    }
    forget_running(self);
    g_autoptr(GError) error = g_steal_pointer(&job->error);
    if (job->build)
        set_latest(self, job, &error);
    else
        bn_build_job_free(job);
    set_problem(self, error ? error->message : NULL);
}

static gboolean on_tick(gpointer self) {
    g_signal_emit_by_name(self, "status-changed");
    return G_SOURCE_CONTINUE;
}

/* An option with a dot in its key, such as "lights.radius", is some other addon's. */
static BnSettings *load_settings(const BnNavigation *self, const BnSnapshot *snapshot,
                                 GError **error) {
    g_autoptr(GPtrArray) overrides = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    if (snapshot->game) g_ptr_array_add(overrides, g_strconcat("game=", snapshot->game, NULL));
    if (snapshot->game_dir)
        g_ptr_array_add(overrides, g_strconcat("game_dir=", snapshot->game_dir, NULL));
    for (const char *const *at = self->editor.map->options(self->editor.host); *at; at++)
        if (strcspn(*at, ".") >= strcspn(*at, "=")) g_ptr_array_add(overrides, g_strdup(*at));
    return bn_settings_load(snapshot->path, (const char *const *)overrides->pdata, error);
}

static void look_for_models(BnNavigation *self, const char *map_path, const char *game_dir) {
    bn_models_unref(self->models);
    self->models = bn_models_new();
    g_strfreev(self->search_path);
    self->search_path = bn_search_path_new(map_path, game_dir);
}

void bn_navigation_build(BnNavigation *self) {
    BnSnapshot *snapshot = self->editor.map->snapshot(self->editor.host);
    if (!snapshot) return;
    forget_running(self);
    if (self->latest && !g_str_equal(self->latest->snapshot->path, snapshot->path))
        set_latest(self, NULL, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(BnSettings) settings = load_settings(self, snapshot, &error);
    look_for_models(self, snapshot->path, settings ? settings->game_dir : snapshot->game_dir);
    if (settings) {
        self->running = bn_build_job_start(snapshot, settings, self->models, on_finished, self);
        self->n_unfinished++;
        self->ticker = g_timeout_add(PROGRESS_MS, on_tick, self);
    } else {
        snapshot->release(snapshot);
    }
    set_problem(self, error ? error->message : NULL);
}

void bn_navigation_cancel(BnNavigation *self) {
    forget_running(self);
    set_problem(self,
                self->latest ? "Cancelled. The fill is that of the build before." : "Cancelled.");
}

void bn_navigation_stop(BnNavigation *self) {
    forget_running(self);
    while (self->n_unfinished > 0) g_main_context_iteration(NULL, TRUE);
}

void bn_navigation_follow(BnNavigation *self, const char *signal, GCallback handler,
                          gpointer follower) {
    g_signal_connect_object(self, signal, handler, follower, G_CONNECT_SWAPPED);
}

BnNavigation *bn_navigation_new(const BnEditorLink *editor) {
    BnNavigation *self = g_object_new(BN_TYPE_NAVIGATION, NULL);
    self->editor = *editor;
    return self;
}

static void bn_navigation_init(BnNavigation *self) {
    self->models = bn_models_new();
}

static void bn_navigation_finalize(GObject *object) {
    BnNavigation *self = BN_NAVIGATION(object);
    bn_fill_mesh_clear(&self->fill);
    g_clear_pointer(&self->latest, bn_build_job_free);
    bn_models_unref(self->models);
    g_strfreev(self->search_path);
    g_free(self->problem);
    G_OBJECT_CLASS(bn_navigation_parent_class)->finalize(object);
}

static void bn_navigation_class_init(BnNavigationClass *klass) {
    static const char *const signals[] = {"status-changed", "built", "fill-changed"};
    G_OBJECT_CLASS(klass)->finalize = bn_navigation_finalize;
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_new(signals[i], BN_TYPE_NAVIGATION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     G_TYPE_NONE, 0);
}
