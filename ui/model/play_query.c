/* Plays the latest build's map in a background query, whichever page is shown, so that the count of
 * warnings is always known. */
#include "ui/model/play_query.h"

#include "base/cancel_gio.h"
#include "plugin/config/player.h"

const BnAgent *bn_query_player(const BnQuery *query) {
    return bn_playing_agent(query->agents, query->n_agents, query->agent);
}

const char *bn_why_unplayable(const BnBuildJob *job, bool needs_start) {
    BnVec3 feet;
    if (!bn_build_is_whole(job->build)) return "The level is played once all of it is measured.";
    if (needs_start && !bn_find_start(job->map, job->game, &feet))
        return "The level is played once it has a player’s start.";
    return NULL;
}

BnPlayInput bn_job_play_input(const BnBuildJob *job, const BnAgent *agent,
                              GCancellable *cancellable) {
    return (BnPlayInput){.map = job->map,
                         .game = job->game,
                         .settings = job->settings,
                         .agent = agent,
                         .models = job->models,
                         .cancel = bn_cancel_token_of(cancellable)};
}

static void clear(void *data) {
    g_clear_pointer(&((BnPlayQuery *)data)->playtest, bn_playtest_free);
}

static void play(void *data) {
    BnPlayQuery *request = data;
    BnQuery *query = &request->query;
    request->player = bn_query_player(query);
    request->why_unplayed = bn_why_unplayable(query->job, true);
    if (request->why_unplayed) return;
    BnPlayInput input = bn_job_play_input(query->job, request->player, query->cancellable);
    request->playtest = bn_playtest_new(&input, &query->error);
    if (request->playtest) request->verdict = bn_playtest_play(request->playtest, &query->error);
    if (request->verdict)
        request->survey = bn_playtest_survey(request->playtest, NULL, &query->error);
    if (request->survey)
        request->unreached =
            bn_playtest_unreached(request->playtest, request->survey, &query->error);
    if (!request->unreached) clear(request); /* here, since a drag may be what cancelled it */
}

/* Choosing a monster need not change who plays. */
static void on_agent_chosen(BnBackgroundQuery *self, BnViewState *view_state) {
    const BnPlayQuery *answer = bn_background_query_answer(self);
    if (answer && bn_background_query_is_current(self)) {
        const BnQuery *query = &answer->query;
        if (answer->player ==
            bn_playing_agent(query->agents, query->n_agents, &query->agents[view_state->agent]))
            return;
    }
    bn_background_query_refresh(self);
}

static void on_answered(BnViewState *view_state, BnBackgroundQuery *self) {
    const BnPlayQuery *answer = bn_background_query_answer(self);
    bn_view_state_set_unreached(view_state, answer ? answer->unreached : NULL,
                                answer ? answer->player->name : NULL);
}

BnBackgroundQuery *bn_play_query_new(BnViewState *view_state) {
    static const BnQueryKind kind = {.size = sizeof(BnPlayQuery),
                                     .work = play,
                                     .clear = clear,
                                     .covers_all_agents = true,
                                     .cancel_when_stale = true,
                                     .yields_to_builds = true};
    BnBackgroundQuery *self = bn_background_query_new(view_state, &kind, NULL);
    bn_signal_connect(view_state, "agent-chosen", on_agent_chosen, self);
    bn_signal_connect(self, "answered", on_answered, view_state);
    return self;
}
