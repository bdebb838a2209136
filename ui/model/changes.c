/* Tells another editor's saves from ours, builds the earlier version, and compares the two. */
#include "ui/model/changes.h"

#include "ui/model/play_query.h"
#include "ui/model/words.h"

G_DEFINE_FINAL_TYPE(BnChanges, bn_changes, G_TYPE_OBJECT)

/* ---- The versions ---- */

/* A snapshot with a count of references, since several jobs may need the same one. */
typedef struct SharedSnapshot {
    BnSnapshot base;
    BnSnapshot *original;
} SharedSnapshot;

static void clear_shared(gpointer data) {
    BnSnapshot *original = ((SharedSnapshot *)data)->original;
    original->release(original);
}

static void release(BnSnapshot *shared) {
    g_atomic_rc_box_release_full(shared, clear_shared);
}

static BnSnapshot *saved_version(const BnChanges *self) {
    const BnHostConnection *editor = &self->view_state->navigation->editor;
    SharedSnapshot *shared = g_atomic_rc_box_new0(SharedSnapshot);
    shared->original = editor->map->saved_snapshot(editor->host);
    memcpy(&shared->base, shared->original, MIN(sizeof shared->base, shared->original->size));
    shared->base.release = release;
    return &shared->base;
}

static bool are_same(const BnSnapshot *a, const BnSnapshot *b) {
    return a->length == b->length &&
           (a->text == b->text || memcmp(a->text, b->text, a->length) == 0);
}

static void forget_versions(BnChanges *self) {
    g_clear_pointer(&self->on_disk, release);
    g_clear_pointer(&self->before_save, release);
    self->save = 0;
}

/* Saves that come before the last has been told of are told of together, or a loss could pass in
 * silence. */
static void follow_file(BnChanges *self) {
    const BnChangeQuery *told = bn_background_query_answer(self->background_query);
    BnSnapshot *saved = saved_version(self);
    if (self->on_disk && !g_str_equal(self->on_disk->path, saved->path)) forget_versions(self);
    if (self->on_disk && !are_same(self->on_disk, saved)) {
        if (told && told->save == self->n_saves) g_clear_pointer(&self->before_save, release);
        if (!self->before_save) self->before_save = g_steal_pointer(&self->on_disk);
        self->n_saves++;
    }
    g_clear_pointer(&self->on_disk, release);
    self->on_disk = saved;
}

static void on_saved_here(BnChanges *self) {
    forget_versions(self);
    self->on_disk = saved_version(self);
    bn_background_query_refresh(self->background_query);
}

static void on_measured(BnChanges *self) {
    if (!self->view_state->navigation->measured) forget_versions(self);
}

/* ---- The query ---- */

static bool prepare(void *data, void *owner) {
    BnChangeQuery *request = data;
    BnChanges *self = owner;
    const BnNavigation *navigation = self->view_state->navigation;
    BnBuildJob *now = request->query.job;
    follow_file(self);
    bool is_as_saved = are_same(now->snapshot, self->on_disk);
    bool may_edit = !bn_host_is_read_only(&navigation->editor);
    if (!is_as_saved && may_edit && !bn_navigation_is_building(navigation))
        g_clear_pointer(&self->before_save, release);
    request->save = self->save = is_as_saved && self->before_save ? self->n_saves : 0;
    if (!request->save && !(self->is_listed && (may_edit || is_as_saved))) return false;
    request->earlier =
        bn_build_job_new(g_atomic_rc_box_acquire(request->save ? self->before_save : self->on_disk),
                         now->settings, now->models, now->cache);
    request->earlier->earlier = bn_build_job_ref(now);
    request->earlier->chosen_start = now->chosen_start;
    g_set_object(&request->earlier->cancellable, request->query.cancellable);
    const BnChangeQuery *told = bn_background_query_answer(self->background_query);
    request->is_whole =
        self->is_listed && (!request->save || (told && told->save == request->save));
    request->diffs = g_new0(BnDiff *, request->query.n_agents);
    return true;
}

static void add_new_goals(GArray *goals, const GArray *more) {
    guint n_known = goals->len;
    for (guint i = 0; i < more->len; i++) {
        const BnChangedGoal *goal = &g_array_index(more, BnChangedGoal, i);
        guint at = 0;
        while (at < n_known && g_array_index(goals, BnChangedGoal, at).entity != goal->entity) at++;
        if (at == n_known) g_array_append_vals(goals, goal, 1);
    }
}

static void add_other_modes(BnDiffSide *changes, BnDiffSide *more) {
    add_new_goals(changes->goals, more->goals);
    if (changes->finish.variants) return;
    changes->finish = more->finish;
    more->finish = (BnChangedFinish){0};
}

static bool has_single_play_and_more(const BnPlayInput *input) {
    if (input->settings->mode != BN_MODE_ANY || bn_profile_is_monster(&input->agent->profile))
        return false;
    g_autoptr(BnPlaytest) playtest = bn_playtest_new(input, NULL); /* the diff tells of a fault */
    BnVariants played = playtest ? bn_playtest_variants(playtest) : 0;
    BnVariants single = bn_variants_of(BN_MODE_SINGLE, BN_SKILL_ANY);
    return played & single && played & ~single;
}

/* In any mode, a goal counts as reached if a deathmatch start leads to it, which would hide most of
 * what a single player has lost. So single play is compared by itself. The other modes take as long
 * again, and are added only for the list. */
static void compare_play(BnChangeQuery *request, BnDiff *diff, const BnAgent *agent) {
    BnQuery *query = &request->query;
    BnPlayInput before = bn_job_play_input(request->earlier, agent, query->cancellable);
    BnPlayInput after = bn_job_play_input(query->job, agent, query->cancellable);
    BnSettings settings = *after.settings;
    bool has_more = has_single_play_and_more(&after);
    if (has_more) settings.mode = BN_MODE_SINGLE;
    before.settings = after.settings = &settings;
    if (!bn_playtest_diff(diff, &before, &after, &query->error) || !has_more || !request->is_whole)
        return;
    settings.mode = BN_MODE_ANY;
    g_autoptr(BnDiff) more = bn_diff_empty_new();
    bn_playtest_diff(more, &before, &after, &query->error);
    add_other_modes(&diff->lost, &more->lost);
    add_other_modes(&diff->gained, &more->gained);
}

static BnDiff *diff_for(BnChangeQuery *request, const BnAgent *agent) {
    BnQuery *query = &request->query;
    BnDiff *diff = bn_diff_new(request->earlier->build->ground, query->job->build->ground,
                               &agent->profile, &query->options, &query->error);
    if (diff) compare_play(request, diff, agent);
    return diff;
}

static const BnWarning *leak_of(const BnBuild *build) {
    for (int i = 0; i < build->n_warnings; i++)
        if (build->warnings[i].is_trail) return &build->warnings[i];
    return NULL;
}

static void compare(void *data) {
    BnChangeQuery *request = data;
    BnQuery *query = &request->query;
    BnBuildJob *then = request->earlier, *now = query->job;
    request->player = bn_query_player(query);
    request->is_edited = !are_same(then->snapshot, now->snapshot);
    if (!request->is_edited) return;
    if (!bn_build_is_whole(now->build)) {
        g_set_error_literal(&query->error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_OPTION,
                            "Only part of the level is measured, so it cannot be compared.");
        return;
    }
    bn_build_job_measure(then);
    if (then->build) bn_build_job_finish(then);
    query->error = g_steal_pointer(&then->error);
    if (query->error || !then->build) return;
    request->has_lost_start = !bn_why_unplayable(then, true) && bn_why_unplayable(now, true);
    request->leak = leak_of(then->build) ? NULL : leak_of(now->build);
    for (int i = 0; i < query->n_agents && !query->error; i++)
        if (request->is_whole || &query->agents[i] == request->player)
            request->diffs[i] = diff_for(request, &query->agents[i]);
}

static void clear(void *data) {
    BnChangeQuery *request = data;
    for (int i = 0; request->diffs && i < request->query.n_agents; i++)
        g_clear_pointer(&request->diffs[i], bn_diff_free);
    g_free(request->diffs);
    g_clear_pointer(&request->earlier, bn_build_job_unref);
}

/* A save is first compared for the player alone, so that its notice need not wait for the rest. */
static void complete_if_listed(BnChanges *self) {
    const BnChangeQuery *answer = bn_background_query_answer(self->background_query);
    if (self->is_listed && answer && !answer->is_whole &&
        bn_background_query_is_current(self->background_query))
        bn_background_query_refresh(self->background_query);
}

void bn_changes_set_listed(BnChanges *self, bool listed) {
    self->is_listed = listed;
    if (self->save)
        complete_if_listed(self);
    else
        bn_background_query_refresh(self->background_query);
}

/* ---- Reading an answer ---- */

const BnDiff *bn_players_diff(const BnChangeQuery *answer) {
    return answer->diffs[answer->player - answer->query.agents];
}

BnGoalKind bn_changed_goal_kind(const BnChangeQuery *answer, const BnChangedGoal *goal) {
    switch (bn_game_part(answer->query.job->game, goal->entity)) {
    case BN_PART_EXIT: return BN_GOAL_EXIT;
    case BN_PART_MONSTER:
    case BN_PART_FLOATING_MONSTER: return BN_GOAL_MONSTER;
    default: return BN_GOAL_ITEM;
    }
}

static void add_count(GPtrArray *parts, int count, const char *noun) {
    if (count) g_ptr_array_add(parts, bn_count_text(count, noun));
}

char *bn_changes_summary(const BnChangeQuery *answer, const BnDiffSide *changes) {
    int counts[BN_N_GOAL_KINDS] = {0};
    for (guint i = 0; i < changes->goals->len; i++)
        counts[bn_changed_goal_kind(answer, &g_array_index(changes->goals, BnChangedGoal, i))]++;
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    add_count(parts, counts[BN_GOAL_EXIT], "exit");
    add_count(parts, counts[BN_GOAL_ITEM], "item");
    add_count(parts, counts[BN_GOAL_MONSTER], "monster");
    add_count(parts, (int)changes->connections->len, "connection");
    g_autofree char *area = bn_area_text(changes->area);
    if (changes->places->len) g_ptr_array_add(parts, g_strconcat(area, " of ground", NULL));
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < parts->len; i++) {
        if (i > 0) g_string_append(text, i + 1 < parts->len ? ", " : " and ");
        g_string_append(text, parts->pdata[i]);
    }
    return g_string_free(text, parts->len == 0);
}

/* ---- The object ---- */

BnChanges *bn_changes_new(BnViewState *view_state) {
    static const BnQueryKind kind = {
        sizeof(BnChangeQuery),    prepare, compare, clear, .covers_all_agents = true,
        .cancel_when_stale = true};
    BnChanges *self = g_object_new(BN_TYPE_CHANGES, NULL);
    self->view_state = view_state;
    self->background_query = bn_background_query_new(view_state, &kind, self);
    bn_signal_connect(self->background_query, "answered", complete_if_listed, self);
    bn_signal_connect(view_state->navigation, "saved", on_saved_here, self);
    bn_signal_connect(view_state->navigation, "measured", on_measured, self);
    return self;
}

static void bn_changes_init(BnChanges *self G_GNUC_UNUSED) {}

static void bn_changes_finalize(GObject *object) {
    forget_versions(BN_CHANGES(object));
    g_object_unref(BN_CHANGES(object)->background_query);
    G_OBJECT_CLASS(bn_changes_parent_class)->finalize(object);
}

static void bn_changes_class_init(BnChangesClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_changes_finalize;
}
