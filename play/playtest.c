/* Runs each question inside a task, and turns its unwinding into an error. */
#include "play/playtest.h"

#include "navigator/error.h"
#include "navigator/task.h"
#include "play/questions/changes.h"
#include "play/questions/order.h"
#include "play/questions/stages.h"
#include "play/questions/time_bands.h"

struct BnPlaytest {
    BnPlayContext context;
    BnPlayers *players;
    /* From the level's own starts, or NULL: where removable walls stop the agent, and where not. */
    const BnSurvey *surveys[2];
};

typedef const void *Question(BnPlaytest *playtest, const void *argument);

typedef struct Asking {
    BnPlaytest *playtest;
    Question *question;
    const void *argument, *answer;
} Asking;

static void run_question(void *data, BnArena *arena G_GNUC_UNUSED, BnArena *scratch G_GNUC_UNUSED) {
    Asking *asking = data;
    asking->answer = asking->question(asking->playtest, asking->argument);
}

static const void *ask(BnPlaytest *playtest, Question *question, const void *argument,
                       GError **error) {
    BnPlayContext *context = &playtest->context;
    Asking asking = {playtest, question, argument, NULL};
    g_autoptr(GError) failure = NULL;
    if (bn_run_task_in(run_question, &asking, &context->arena, &context->scratch, &failure))
        return asking.answer;
    if (bn_is_cancelled(context->input.cancel))
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_STOPPED,
                    "playing the level was stopped");
    else
        g_propagate_error(error, context->error ? g_steal_pointer(&context->error)
                                                : g_steal_pointer(&failure));
    return NULL;
}

static const void *start(BnPlaytest *playtest, const void *unused G_GNUC_UNUSED) {
    return playtest->players = bn_players_new(&playtest->context);
}

BnPlaytest *bn_playtest_new(const BnPlayInput *input, GError **error) {
    g_autoptr(BnPlaytest) playtest = g_new0(BnPlaytest, 1);
    bool has_started =
        bn_play_context_init(&playtest->context, input, error) && ask(playtest, start, NULL, error);
    return has_started ? g_steal_pointer(&playtest) : NULL;
}

void bn_playtest_free(BnPlaytest *playtest) {
    if (playtest) bn_play_context_clear(&playtest->context);
    g_free(playtest);
}

BnVariants bn_playtest_variants(const BnPlaytest *playtest) {
    return playtest->players->variants;
}

static const BnSurvey *survey_with(BnPlaytest *playtest, const BnProfile *body) {
    bool removes = body->passes_clip & BN_CLIP_REMOVABLE;
    if (!playtest->surveys[removes])
        playtest->surveys[removes] = bn_survey(playtest->players, body, NULL);
    return playtest->surveys[removes];
}

static const void *survey(BnPlaytest *playtest, const void *from) {
    const BnProfile *body = &playtest->context.input.agent->profile;
    return from ? bn_survey(playtest->players, body, from) : survey_with(playtest, body);
}

const BnSurvey *bn_playtest_survey(BnPlaytest *playtest, const BnVec3 *from, GError **error) {
    return ask(playtest, survey, from, error);
}

static const void *unreached(BnPlaytest *playtest G_GNUC_UNUSED, const void *of_survey) {
    return bn_find_unreached(of_survey);
}

const BnUnreached *bn_playtest_unreached(BnPlaytest *playtest, const BnSurvey *of_survey,
                                         GError **error) {
    return ask(playtest, unreached, of_survey, error);
}

static const void *play(BnPlaytest *playtest, const void *unused G_GNUC_UNUSED) {
    BnProfile body = playtest->context.input.agent->profile;
    body.passes_clip |= BN_CLIP_REMOVABLE; /* in play, events decide that */
    return bn_play(playtest->players, survey_with(playtest, &body));
}

const BnPlayVerdict *bn_playtest_play(BnPlaytest *playtest, GError **error) {
    return ask(playtest, play, NULL, error);
}

static const void *finish(BnPlaytest *playtest, const void *unused G_GNUC_UNUSED) {
    return bn_play(playtest->players, NULL);
}

const BnPlayVerdict *bn_playtest_finish(BnPlaytest *playtest, GError **error) {
    return ask(playtest, finish, NULL, error);
}

static const BnPlayer *chief_player(BnPlaytest *playtest) {
    return bn_player_in(playtest->players, playtest->players->chief);
}

static const void *stages(BnPlaytest *playtest, const void *unused G_GNUC_UNUSED) {
    return bn_stage_bands(chief_player(playtest));
}

const BnBands *bn_playtest_stages(BnPlaytest *playtest, GError **error) {
    return ask(playtest, stages, NULL, error);
}

static const void *time_bands(BnPlaytest *playtest, const void *from) {
    const BnPlayer *player = chief_player(playtest);
    return bn_time_bands(player, from ? *(const BnVec3 *)from : player->start);
}

const BnBands *bn_playtest_time_bands(BnPlaytest *playtest, const BnVec3 *from, GError **error) {
    return ask(playtest, time_bands, from, error);
}

static const void *times(BnPlaytest *playtest, const void *unused G_GNUC_UNUSED) {
    return bn_find_times(playtest->players);
}

const BnTimes *bn_playtest_times(BnPlaytest *playtest, GError **error) {
    return ask(playtest, times, NULL, error);
}

static const void *landmarks(BnPlaytest *playtest, const void *unused G_GNUC_UNUSED) {
    return bn_find_landmarks(playtest->players);
}

const BnLandmarks *bn_playtest_landmarks(BnPlaytest *playtest, GError **error) {
    return ask(playtest, landmarks, NULL, error);
}

static const void *check_order(BnPlaytest *playtest, const void *promise) {
    bn_check_order(playtest->players, (BnPromise *)promise);
    return promise;
}

bool bn_playtest_promises(const BnPromiseInput *input, const BnAgent *agent,
                          const GPtrArray *promises, GError **error) {
    g_autoptr(BnPlaytest) playtest =
        bn_playtest_new(&(BnPlayInput){input->map, input->game, input->settings, agent,
                                       input->models, .cancel = input->cancel},
                        error);
    for (unsigned i = 0; playtest && i < promises->len; i++)
        if (!ask(playtest, check_order, promises->pdata[i], error)) return false;
    return playtest != NULL;
}

/* One version of a level, with what a diff asks of it. */
typedef struct Version {
    BnPlaytest *playtest;
    const BnSurvey *survey;
    const BnPlayVerdict *verdict;
} Version;

static bool play_version(Version *version, const BnPlayInput *input, GError **error) {
    version->playtest = bn_playtest_new(input, error);
    if (version->playtest) version->survey = bn_playtest_survey(version->playtest, NULL, error);
    if (version->survey) version->verdict = bn_playtest_finish(version->playtest, error);
    return version->verdict != NULL;
}

bool bn_playtest_diff(BnDiff *diff, const BnPlayInput *before, const BnPlayInput *after,
                      GError **error) {
    BnVec3 feet;
    if (bn_profile_is_monster(&after->agent->profile) ||
        !bn_find_start(before->map, before->game, &feet) ||
        !bn_find_start(after->map, after->game, &feet))
        return true;
    Version then = {0}, now = {0};
    bool is_played = play_version(&then, before, error) && play_version(&now, after, error);
    if (is_played) {
        bn_compare_surveys(diff, then.survey, now.survey);
        bn_compare_verdicts(diff, then.verdict, now.verdict);
    }
    bn_playtest_free(then.playtest);
    bn_playtest_free(now.playtest);
    return is_played;
}
