/* Asks a playtest of its own, which it passes from one run to the next, so that a click on another
 * point does not measure the level again. */
#include "ui/model/band_query.h"

#include "ui/model/play_query.h"

/* A playtest keeps each answer, so it is not used for ever. */
enum { MAX_ANSWERS = 16 };

/* Only one run at a time uses it. */
typedef struct KeptPlaytest {
    BnBuildJob *job;
    BnAgent agent;
    GCancellable *cancellable;
    BnPlaytest *playtest; /* NULL until a run has made it */
    int n_answers;
} KeptPlaytest;

typedef struct BandQuery {
    BnQuery query;
    BnBandsBy by;
    bool has_origin;
    BnVec3 origin;
    KeptPlaytest *kept;
    const BnBands *bands; /* NULL if there is a `problem` */
    const char *problem;
} BandQuery;

typedef struct Owner {
    BnViewState *view_state;
    BnBackgroundQuery *background_query;
} Owner;

static void clear_kept(gpointer data) {
    KeptPlaytest *kept = data;
    bn_playtest_free(kept->playtest);
    g_object_unref(kept->cancellable);
    g_free(kept->agent.name);
    bn_build_job_unref(kept->job);
}

static KeptPlaytest *playtest_for(const BandQuery *last, BnBuildJob *job, const BnAgent *agent) {
    KeptPlaytest *kept = last ? last->kept : NULL;
    if (kept && kept->job == job && bn_profiles_equal(&kept->agent.profile, &agent->profile) &&
        !g_cancellable_is_cancelled(kept->cancellable) && kept->n_answers++ < MAX_ANSWERS)
        return g_rc_box_acquire(kept);
    KeptPlaytest fresh = {.job = bn_build_job_ref(job),
                          .agent = {g_strdup(agent->name), agent->line, agent->profile},
                          .cancellable = g_cancellable_new()};
    return g_rc_box_dup(sizeof fresh, &fresh);
}

static bool prepare(void *data, void *user) {
    BandQuery *request = data;
    BnQuery *query = &request->query;
    const Owner *owner = user;
    request->by = owner->view_state->bands_by;
    if (request->by == BN_BANDS_NONE) return false;
    request->has_origin = request->by == BN_BANDS_BY_TIME && owner->view_state->has_time_origin;
    request->origin = owner->view_state->time_origin;
    request->kept =
        playtest_for(bn_background_query_answer(owner->background_query), query->job,
                     request->by == BN_BANDS_BY_STAGE ? bn_query_player(query) : query->agent);
    g_set_object(&query->cancellable, request->kept->cancellable);
    return true;
}

static void find_bands(void *data) {
    BandQuery *request = data;
    KeptPlaytest *kept = request->kept;
    GError **error = &request->query.error;
    request->problem = bn_why_unplayable(kept->job, !request->has_origin);
    if (request->problem) return;
    BnPlayInput input = bn_job_play_input(kept->job, &kept->agent, kept->cancellable);
    if (!kept->playtest) kept->playtest = bn_playtest_new(&input, error);
    if (!kept->playtest) return;
    const BnVec3 *from = request->has_origin ? &request->origin : NULL;
    request->bands = request->by == BN_BANDS_BY_STAGE
                         ? bn_playtest_stages(kept->playtest, error)
                         : bn_playtest_time_bands(kept->playtest, from, error);
    if (request->bands && bn_unreached_band(request->bands) == 0) {
        request->bands = NULL;
        request->problem = from ? "The agent has nowhere to stand at that point."
                                : "The agent has nowhere to stand at the start.";
    }
}

static void clear(void *data) {
    BandQuery *request = data;
    if (request->kept) g_rc_box_release_full(request->kept, clear_kept);
}

static void on_answered(BnViewState *view_state, BnBackgroundQuery *self) {
    const BandQuery *answer = bn_background_query_answer(self);
    const char *status = bn_background_query_status(self);
    if (answer && answer->by != view_state->bands_by) answer = NULL;
    bn_view_state_show_bands(view_state, answer ? answer->bands : NULL,
                             status || !answer ? status : answer->problem);
}

BnBackgroundQuery *bn_band_query_new(BnViewState *view_state) {
    static const BnQueryKind kind = {.size = sizeof(BandQuery),
                                     .prepare = prepare,
                                     .work = find_bands,
                                     .clear = clear,
                                     .cancel_when_stale = true,
                                     .yields_to_builds = true};
    Owner *owner = g_new(Owner, 1);
    BnBackgroundQuery *self = bn_background_query_new(view_state, &kind, owner);
    *owner = (Owner){view_state, self};
    g_object_set_data_full(G_OBJECT(self), "owner", owner, g_free);
    bn_signal_connect(view_state, "bands-chosen", bn_background_query_refresh, self);
    bn_signal_connect(self, "answered", on_answered, view_state);
    return self;
}
