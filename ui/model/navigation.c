/* Schedules builds: one measures at a time, and edits made meanwhile are coalesced into the next.
 * The newest is then finished, during a drag only once that pauses. Also reloads settings, watches
 * their files, and throttles builds during a drag. */
#include "ui/model/navigation.h"

#include "map/read/instances.h"

enum { TICK_MS = 100, TICKS_UNTIL_SLOW = 6, PAUSE_MS = 100 };

G_DEFINE_FINAL_TYPE(BnNavigation, bn_navigation, G_TYPE_OBJECT)

static void set_problem(BnNavigation *self, const char *text) {
    g_free(self->problem);
    self->problem = g_strdup(text ? text : bn_model_files_problem(self->models));
    g_signal_emit_by_name(self, "status-changed");
}

/* Of the game that the last build used; NULL if there are none. */
static char *const *base_folders(const BnNavigation *self) {
    return self->measured ? bn_game_base_folders(self->measured->game) : NULL;
}

static void reset_model_search(BnNavigation *self, const char *game_dir) {
    g_clear_pointer(&self->files, bn_vfs_free);
    self->files = bn_vfs_new(self->map_path, game_dir, base_folders(self));
}

/* Each of these two takes `job`, which may be NULL. */
static void set_measured(BnNavigation *self, BnBuildJob *job) {
    BnBuildJob *before = self->measured;
    self->measured = job;
    self->must_finish = job && !job->interest.is_for_one_agent;
    /* The game is known only after a map's first build, so its base folders have not been searched
     * for models yet. */
    if (job && base_folders(self) &&
        (!before || !g_str_equal(before->snapshot->path, job->snapshot->path))) {
        reset_model_search(self, job->settings->game_dir);
        self->editor.entities->reread_models(self->editor.host);
    }
    g_signal_emit_by_name(self, "measured");
    if (before) bn_build_job_unref(before);
}

static void set_latest(BnNavigation *self, BnBuildJob *job) {
    BnBuildJob *before = self->latest;
    self->latest = job;
    g_signal_emit_by_name(self, "built");
    if (before) bn_build_job_unref(before);
}

static void forget_builds(BnNavigation *self) {
    set_latest(self, NULL);
    set_measured(self, NULL);
}

/* ---- Running the stages ---- */

static gboolean on_tick(gpointer data) {
    BnNavigation *self = data;
    self->is_slow |= ++self->n_ticks >= TICKS_UNTIL_SLOW;
    g_signal_emit_by_name(self, "status-changed");
    return G_SOURCE_CONTINUE;
}

static void start_stage(BnNavigation *self, BnBuildJob *job, BnBuildJobStage *stage,
                        BnBuildJobEnded *ended) {
    bn_build_job_start(job, stage, ended, self);
    self->n_unfinished++;
    self->n_ticks = 0;
    if (!self->ticker) self->ticker = g_timeout_add(TICK_MS, on_tick, self);
}

static void stop_ticking_if_idle(BnNavigation *self) {
    if (self->running || self->finishing) return;
    self->is_slow = false;
    g_clear_handle_id(&self->ticker, g_source_remove);
}

static void cancel_measuring(BnNavigation *self) {
    if (self->running) g_cancellable_cancel(self->running->cancellable);
    self->running = NULL;
    self->is_stale = false;
    g_clear_handle_id(&self->step_timer, g_source_remove);
    stop_ticking_if_idle(self);
}

static void cancel_all(BnNavigation *self) {
    if (self->finishing) g_cancellable_cancel(self->finishing->cancellable);
    self->finishing = NULL;
    self->must_finish = false;
    g_clear_handle_id(&self->pause_timer, g_source_remove);
    cancel_measuring(self);
}

static void watch_files_of(BnNavigation *self, const BnBuildJob *job) {
    bn_model_files_watch(self->models);
    if (job->map && job->map->instances)
        bn_file_watch_take(self->config_watch, g_strdupv((char **)job->map->instances->paths));
    if (job->game)
        bn_file_watch_take(self->config_watch, bn_agents_paths(job->settings, job->game));
}

static void finish_if_due(BnNavigation *self);

static void on_finished(BnBuildJob *job, void *user) {
    BnNavigation *self = user;
    self->n_unfinished--;
    if (job != self->finishing) {
        bn_build_job_unref(job);
        return;
    }
    self->finishing = NULL;
    g_autoptr(GError) error = g_steal_pointer(&job->error);
    if (error)
        bn_build_job_unref(job);
    else
        set_latest(self, job);
    finish_if_due(self);
    stop_ticking_if_idle(self);
    if (error)
        set_problem(self, error->message);
    else
        g_signal_emit_by_name(self, "status-changed");
}

static void finish_if_due(BnNavigation *self) {
    if (!self->must_finish || self->finishing || self->pause_timer) return;
    self->must_finish = false;
    self->finishing = bn_build_job_ref(self->measured);
    start_stage(self, self->finishing, bn_build_job_finish, on_finished);
}

/* A drag has not paused while its next step is on the way, or while a query is still answering the
 * last. A build for one agent cannot be finished, so the map is then measured again for all. */
static void on_drag_paused(gpointer data) {
    BnNavigation *self = data;
    bool was_busy = self->was_busy;
    self->pause_timer = 0;
    self->was_busy = self->n_unfinished > 0 || self->step_timer;
    if (was_busy || self->was_busy) {
        self->pause_timer = g_timeout_add_once(PAUSE_MS, on_drag_paused, self);
        return;
    }
    self->has_paused = !self->must_finish;
    if (self->has_paused)
        bn_navigation_update(self);
    else
        finish_if_due(self);
}

/* Finishing takes time in proportion to the whole level, which a drag's next step would wait for.
 */
static void finish_when_due(BnNavigation *self) {
    g_clear_handle_id(&self->pause_timer, g_source_remove);
    self->was_busy = false;
    if (self->measured->is_drag_step)
        self->pause_timer = g_timeout_add_once(PAUSE_MS, on_drag_paused, self);
    finish_if_due(self);
}

static void on_measured(BnBuildJob *job, void *user) {
    BnNavigation *self = user;
    self->n_unfinished--;
    if (job != self->running) {
        bn_build_job_unref(job);
        return;
    }
    bool is_unfinished = job->build && job->build->is_unfinished;
    self->finished_radius = is_unfinished ? job->interest.wait_distance : 0;
    g_autoptr(GError) error = g_steal_pointer(&job->error);
    if (job->build) set_measured(self, bn_build_job_ref(job)); /* which may make it stale */
    self->running = NULL;
    if (job->build) finish_when_due(self);
    watch_files_of(self, job);
    bn_build_job_unref(job);
    bool is_stale = self->is_stale || is_unfinished;
    if (!is_stale) stop_ticking_if_idle(self);
    set_problem(self, error ? error->message : NULL);
    if (is_stale)
        bn_navigation_update(self);
    else if (!error)
        bn_navigation_follow_camera(self);
}

/* ---- Starting a build ---- */

/* An option with a dot in its key, such as "lights.radius", belongs to another addon and is
 * skipped. */
BnSettings *bn_navigation_load_settings(const BnNavigation *self, const BnSnapshot *snapshot,
                                        GError **error) {
    g_autoptr(GPtrArray) overrides = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    if (snapshot->game) g_ptr_array_add(overrides, g_strconcat("game=", snapshot->game, NULL));
    if (snapshot->game_dir)
        g_ptr_array_add(overrides, g_strconcat("game_dir=", snapshot->game_dir, NULL));
    for (const char *const *at = self->editor.map->options(self->editor.host); *at; at++)
        if (strcspn(*at, ".") >= strcspn(*at, "=")) g_ptr_array_add(overrides, g_strdup(*at));
    if (self->has_variant) {
        g_ptr_array_add(overrides, g_strconcat("mode=", bn_mode_names[self->mode], NULL));
        g_ptr_array_add(overrides, g_strconcat("skill=", bn_skill_names[self->skill], NULL));
    }
    return bn_settings_load(snapshot->path, (const char *const *)overrides->pdata, error);
}

/* Their files are watched, so they are kept from one build to the next. */
static bool ensure_settings(BnNavigation *self, const BnSnapshot *snapshot, GError **error) {
    const BnSnapshot *last = self->measured ? self->measured->snapshot : NULL;
    if (self->settings && last && g_strcmp0(last->game, snapshot->game) == 0 &&
        g_strcmp0(last->game_dir, snapshot->game_dir) == 0)
        return true;
    g_clear_pointer(&self->settings, bn_settings_unref);
    self->settings = bn_navigation_load_settings(self, snapshot, error);
    if (self->settings) bn_settings_configure_cache(self->settings, self->cache);
    return self->settings != NULL;
}

static void restart_incremental(BnNavigation *self) {
    bn_router_cache_unref(self->routers);
    self->routers = bn_router_cache_new();
    g_clear_pointer(&self->incremental, bn_incremental_build_unref);
    self->incremental = bn_incremental_build_new();
    self->finished_radius = 0;
}

static void switch_to_map(BnNavigation *self, const BnSnapshot *snapshot) {
    cancel_all(self);
    /* After "Save As" it is the same map, so the last build stays, and with it the route test. */
    bool is_renamed = self->measured && g_str_equal(self->measured->snapshot->text, snapshot->text);
    if (!is_renamed) forget_builds(self);
    self->chosen_start.is_set = false;
    g_clear_pointer(&self->settings, bn_settings_unref);
    restart_incremental(self);
    g_free(self->map_path);
    self->map_path = g_strdup(snapshot->path);
    bn_model_files_forget(self->models);
    reset_model_search(self, snapshot->game_dir);
    bn_file_watch_forget_all(self->config_watch);
    bn_file_watch_take(self->config_watch, bn_settings_paths(snapshot->path));
}

static bool find_focus(const BnNavigation *self, BnVec3 *focus) {
    double at[3];
    if (!self->editor.view->focus(self->editor.host, at)) return false;
    *focus = (BnVec3){at[0], at[1], at[2]};
    return true;
}

/* Sets the part of the level that the job waits for. The radius doubles after each unfinished
 * build. */
static void set_interest(const BnNavigation *self, BnBuildJob *job) {
    const BnSettings *settings = job->settings;
    job->incremental = bn_incremental_build_ref(self->incremental);
    job->has_focus = find_focus(self, &job->interest.focus);
    job->is_drag_step = job->snapshot->is_passing && !self->has_paused;
    job->interest.is_for_one_agent = job->is_drag_step && self->shows_one_agent;
    job->interest.passes_clip = self->shown_clip;
    job->interest.max_tiles = settings->max_tiles;
    job->interest.wait_distance = settings->wait_distance;
    if (self->finished_radius > 0 && settings->wait_distance > 0)
        job->interest.wait_distance = 2 * MAX(self->finished_radius, settings->tile_size);
}

static void set_earlier(const BnNavigation *self, BnBuildJob *job) {
    const BnMapTable *map = self->editor.map;
    job->earlier = bn_build_job_ref(self->measured);
    if (BN_HAS_MEMBER(BnMapTable, map, same_ends))
        map->same_ends(self->editor.host, job->earlier->snapshot, job->snapshot,
                       &job->same_ends.start, &job->same_ends.end);
}

static void switch_off(BnNavigation *self) {
    cancel_all(self);
    if (self->measured) forget_builds(self);
    restart_incremental(self);
}

/* Takes `snapshot`. */
static void start(BnNavigation *self, BnSnapshot *snapshot) {
    g_autoptr(GError) error = NULL;
    if (!ensure_settings(self, snapshot, &error)) {
        snapshot->release(snapshot);
        cancel_measuring(self);
        set_problem(self, error->message);
        return;
    }
    BnSettings *settings = self->settings;
    self->is_off = !settings->navigation && !self->is_switched_on;
    if (self->is_off) {
        snapshot->release(snapshot);
        switch_off(self);
        set_problem(self, NULL);
        return;
    }
    self->next_step = g_get_monotonic_time() + settings->move_interval * G_TIME_SPAN_MILLISECOND;
    if (!snapshot->is_passing) reset_model_search(self, settings->game_dir);
    self->running =
        bn_build_job_new(snapshot, settings, bn_model_files_models(self->models), self->cache);
    set_interest(self, self->running);
    self->running->chosen_start = self->chosen_start;
    self->has_paused = false;
    self->running->routers = bn_router_cache_ref(self->routers);
    if (self->measured) set_earlier(self, self->running);
    start_stage(self, self->running, bn_build_job_measure, on_measured);
    self->is_slow |= !self->measured;
    g_signal_emit_by_name(self, "status-changed");
}

static void on_step_due(gpointer data) {
    BnNavigation *self = data;
    self->step_timer = 0;
    bn_navigation_update(self);
}

/* Delays a build in mid-drag until move_interval has passed, and returns true if it did. Finished
 * edits are never delayed. */
static bool throttle_drag(BnNavigation *self, const BnSnapshot *snapshot) {
    gint64 left = self->next_step - g_get_monotonic_time();
    if (!snapshot->is_passing || self->has_paused || left <= 0) return false;
    stop_ticking_if_idle(self);
    self->step_timer =
        g_timeout_add_once((guint)(left / G_TIME_SPAN_MILLISECOND) + 1, on_step_due, self);
    return true;
}

void bn_navigation_update(BnNavigation *self) {
    g_clear_handle_id(&self->step_timer, g_source_remove);
    BnSnapshot *snapshot = self->editor.map->snapshot(self->editor.host);
    if (!snapshot) return;
    if (g_strcmp0(self->map_path, snapshot->path) != 0) switch_to_map(self, snapshot);
    self->is_stale = self->running != NULL;
    if (self->is_stale || throttle_drag(self, snapshot))
        snapshot->release(snapshot);
    else
        start(self, snapshot);
}

void bn_navigation_follow_camera(BnNavigation *self) {
    const BnBuildJob *last = self->measured;
    BnVec3 focus;
    if (self->running || !last || !last->build->is_capped || !find_focus(self, &focus)) return;
    double moved = bn_length2(bn_xy(bn_sub3(focus, last->interest.focus)));
    if (!last->has_focus || moved > last->settings->tile_size / 4) bn_navigation_update(self);
}

void bn_navigation_show_agent(BnNavigation *self, const unsigned *passes_clip) {
    bool is_same = passes_clip ? self->shows_one_agent && self->shown_clip == *passes_clip
                               : !self->shows_one_agent;
    self->shows_one_agent = passes_clip != NULL;
    self->shown_clip = passes_clip ? *passes_clip : 0;
    const BnBuildJob *newest = self->running ? self->running : self->measured;
    if (!is_same && newest && newest->interest.is_for_one_agent) bn_navigation_update(self);
}

void bn_navigation_switch_on(BnNavigation *self) {
    self->is_switched_on = true;
    bn_navigation_update(self);
}

void bn_navigation_choose_variant(BnNavigation *self, BnMode mode, BnSkill skill) {
    self->has_variant = true;
    self->mode = mode;
    self->skill = skill;
    cancel_measuring(self);
    g_clear_pointer(&self->settings, bn_settings_unref);
    bn_navigation_update(self);
}

void bn_navigation_choose_start(BnNavigation *self, BnVec3 feet) {
    self->chosen_start = (BnChosenStart){true, feet};
    bn_navigation_update(self);
}

void bn_navigation_select(const BnNavigation *self, const BnBuildJob *job,
                          const BnEntity *const *entities, int count) {
    g_autofree BnItem *items = g_new(BnItem, count);
    for (int i = 0; i < count; i++)
        items[i] = (BnItem){bn_entity_index_in_file(job->map, entities[i]), -1};
    self->editor.edit->select(self->editor.host, job->snapshot, items, count);
}

bool bn_navigation_is_building(const BnNavigation *self) {
    return self->running || self->is_stale || self->finishing || self->must_finish ||
           (self->measured && self->measured->snapshot->is_passing);
}

static void on_models_changed(void *user) {
    BnNavigation *self = user;
    bn_navigation_update(self);
    self->editor.entities->reread_models(self->editor.host);
}

/* A setting may move the search path, and so change which models are found. */
static void on_configuration_changed(const char *const *paths G_GNUC_UNUSED, void *user) {
    BnNavigation *self = user;
    cancel_measuring(self);
    g_clear_pointer(&self->settings, bn_settings_unref);
    on_models_changed(self);
}

void bn_navigation_reload(BnNavigation *self) {
    bn_model_files_forget(self->models);
    g_clear_pointer(&self->settings, bn_settings_unref);
    on_models_changed(self);
}

void bn_navigation_cancel(BnNavigation *self) {
    bool fill_is_old = self->running && self->measured;
    cancel_all(self);
    set_problem(self,
                fill_is_old ? "Cancelled. The fill is that of the build before." : "Cancelled.");
}

void bn_navigation_stop(BnNavigation *self) {
    self->has_stopped = true;
    g_signal_emit_by_name(self, "stopping");
    cancel_all(self);
    bn_file_watch_forget_all(self->config_watch);
    bn_model_files_forget(self->models);
    while (self->n_unfinished > 0) g_main_context_iteration(NULL, TRUE);
}

BnNavigation *bn_navigation_new(const BnHostConnection *editor) {
    BnNavigation *self = g_object_new(BN_TYPE_NAVIGATION, NULL);
    self->editor = *editor;
    return self;
}

static void bn_navigation_init(BnNavigation *self) {
    self->models = bn_model_files_new(on_models_changed, self);
    self->config_watch = bn_file_watch_new(on_configuration_changed, self);
    self->incremental = bn_incremental_build_new();
    self->routers = bn_router_cache_new();
    self->cache = bn_cache_new(BN_CACHE_DEFAULT_SIZE);
}

static void bn_navigation_finalize(GObject *object) {
    BnNavigation *self = BN_NAVIGATION(object);
    g_clear_pointer(&self->latest, bn_build_job_unref);
    g_clear_pointer(&self->measured, bn_build_job_unref);
    g_clear_pointer(&self->settings, bn_settings_unref);
    bn_router_cache_unref(self->routers);
    bn_model_files_free(self->models);
    bn_file_watch_free(self->config_watch);
    g_clear_pointer(&self->incremental, bn_incremental_build_unref);
    bn_cache_unref(self->cache);
    g_clear_pointer(&self->files, bn_vfs_free);
    g_free(self->map_path);
    g_free(self->problem);
    G_OBJECT_CLASS(bn_navigation_parent_class)->finalize(object);
}

static void bn_navigation_class_init(BnNavigationClass *klass) {
    static const char *const signals[] = {"status-changed", "measured", "built", "saved",
                                          "stopping"};
    G_OBJECT_CLASS(klass)->finalize = bn_navigation_finalize;
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        bn_add_signal(BN_TYPE_NAVIGATION, signals[i]);
}
