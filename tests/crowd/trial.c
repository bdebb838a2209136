#include "tests/crowd/trial.h"

#include "tests/route/sweep.h"

Trial trial_new(Stage *stage, const BnCrowdOptions *options) {
    return (Trial){
        .stage = stage, .volumes = volumes_of(stage->scene), .crowd = bn_crowd_new(options)};
}

void trial_clear(Trial *trial) {
    bn_crowd_free(trial->crowd);
    g_array_unref(trial->volumes);
}

static void give_router(Trial *trial, int agent, const BnSwitches *switches) {
    g_autoptr(BnRouter) plain = bn_router_new(stage_ground(trial->stage), &trial->profiles[agent],
                                              &BN_ROUTER_OPTIONS_DEFAULT, NULL);
    g_autoptr(BnRouter) router =
        switches ? bn_router_switched(plain, switches, NULL) : bn_router_ref(plain);
    ck_assert_int_eq(bn_crowd_set_router(trial->crowd, (uint32_t)agent, router), BN_CROWD_OK);
}

int trial_add_agent(Trial *trial, BnProfile profile) {
    trial->profiles[trial->n_agents] = profile;
    give_router(trial, trial->n_agents, NULL);
    return trial->n_agents++;
}

static void read_state(Trial *trial, int body) {
    if (bn_crowd_state(trial->crowd, (BnBodyId)body + 1, &trial->states[body]) != BN_CROWD_OK)
        ck_abort_msg("there is no body %d", body);
    trial->statuses |= 1U << trial->states[body].status;
}

void trial_change(Trial *trial, Stage *stage, const BnSwitches *switches) {
    trial->stage = stage;
    g_array_unref(trial->volumes);
    trial->volumes = volumes_of(stage->scene);
    for (int i = 0; i < trial->n_agents; i++) give_router(trial, i, switches);
    ck_assert_int_eq(bn_crowd_step(trial->crowd, 0), BN_CROWD_OK);
    for (int i = 0; i < trial->n_bodies; i++) read_state(trial, i);
}

int trial_add(Trial *trial, int agent, BnVec3 at) {
    BnBodyId id;
    ck_assert_int_eq(
        bn_crowd_add(trial->crowd, (uint32_t)agent, stage_to_world(trial->stage, at), SPEED, &id),
        BN_CROWD_OK);
    trial->agents[trial->n_bodies] = agent;
    read_state(trial, trial->n_bodies);
    return trial->n_bodies++;
}

void trial_go(Trial *trial, int body, BnVec3 target, double radius) {
    BnVec3 at = stage_to_world(trial->stage, target);
    if (bn_crowd_go(trial->crowd, (BnBodyId)body + 1, at, radius) != BN_CROWD_OK)
        ck_abort_msg("no target at %g %g %g", target.x, target.y, target.z);
}

BnVec3 trial_at(const Trial *trial, int body) {
    return stage_from_world(trial->stage, trial->states[body].at);
}

/* A body in the air need not have ground under it. */
static bool is_fault(const BnBodyState *state, const SweepFault *fault) {
    return state->polygon >= 0 || fault->volume;
}

static void check_move(const Trial *trial, int body, BnBodyState before) {
    const BnProfile *profile = &trial->profiles[trial->agents[body]];
    const BnBodyState *now = &trial->states[body];
    double across = bn_distance2(bn_xy(now->at), bn_xy(before.at));
    double rise = fabs(now->at.z - before.at.z);
    if (across == 0 && rise == 0) return;
    BnWaypoint point = {now->at, now->crouched, now->water, -1};
    SweepFault fault;
    if (!sweep_route(trial->volumes, profile, &(BnRoute){.points = &point, .n_points = 1},
                     &fault) &&
        is_fault(now, &fault))
        ck_abort_msg("body %d at %g s: %s", body, trial->seconds, sweep_fault_text(&fault));
    if (now->polygon < 0 || before.polygon < 0) return;
    /* It may step over a crack, which is at most 4 wide. */
    bool swims = now->water == BN_SWIM || before.water == BN_SWIM;
    if (across > SPEED * FRAME + 4.01 || (!swims && rise > 2 * profile->step + across))
        ck_abort_msg("body %d leaps from %g %g %g to %g %g %g", body, before.at.x, before.at.y,
                     before.at.z, now->at.x, now->at.y, now->at.z);
}

static double overlap_of(const Trial *trial, int a, int b) {
    const BnProfile *first = &trial->profiles[trial->agents[a]];
    const BnProfile *second = &trial->profiles[trial->agents[b]];
    BnVec3 way = bn_sub3(trial->states[b].at, trial->states[a].at);
    if (way.z >= bn_profile_min_height(first) || -way.z >= bn_profile_min_height(second) ||
        trial->states[a].polygon < 0 || trial->states[b].polygon < 0)
        return 0;
    return (first->width + second->width) / 2 - bn_length2(bn_xy(way));
}

void trial_step(Trial *trial) {
    if (bn_crowd_step(trial->crowd, FRAME) != BN_CROWD_OK) ck_abort_msg("the step failed");
    trial->seconds += FRAME;
    for (int i = 0; i < trial->n_bodies; i++) {
        BnBodyState before = trial->states[i];
        read_state(trial, i);
        check_move(trial, i, before);
        for (int k = 0; k < i; k++)
            trial->overlap = bn_max(trial->overlap, overlap_of(trial, i, k));
    }
}

void trial_run(Trial *trial, double seconds) {
    for (long i = lround(seconds / FRAME); i > 0; i--) trial_step(trial);
}

int trial_count(const Trial *trial, BnBodyStatus status) {
    int count = 0;
    for (int i = 0; i < trial->n_bodies; i++) count += trial->states[i].status == status;
    return count;
}

void trial_run_until(Trial *trial, BnBodyStatus status, double seconds) {
    for (long i = lround(seconds / FRAME); i > 0; i--) {
        trial_step(trial);
        if (trial_count(trial, status) == trial->n_bodies) {
            return;
        }
    }
    GString *text = g_string_new(NULL);
    for (int i = 0; i < trial->n_bodies && text->len < 600; i++) {
        BnVec3 at = trial_at(trial, i);
        if (trial->states[i].status != status)
            g_string_append_printf(text, " body %d is %d at %.1f %.1f %.1f;", i,
                                   trial->states[i].status, at.x, at.y, at.z);
    }
    ck_abort_msg("%d of %d have status %d:%s", trial_count(trial, status), trial->n_bodies, status,
                 text->str);
}
