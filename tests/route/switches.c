/* Closed doors, rooms' costs and links that are off. In random scenes, a switched router is
 * compared with one that is made anew on ground with the doors cut into it, and its routes are
 * swept against the doors as solids. */
#include "navigator/live/switched_ground.h"
#include "route/query/locate.h"
#include "tests/route/door_scenes.h"
#include "tests/route/route_checks.h"
#include "tests/route/sweep.h"

/* u. Half the spacing of links. */
#define LINK_SLACK 16.0

enum { N_PAIRS = 24 };

typedef struct Trial {
    DoorTheme theme;
    BnProfile profile;
    BnGround *cut;   /* with the switches cut into its cells */
    GArray *volumes; /* of the scene with closed doors as solids */
    Stage solid;
    BnRouter *switched, *fresh;
    BnRouter *wider; /* as `fresh`, for a body that is a little wider; made when needed */
    GRand *random;
} Trial;

static BnProfile profile_for(DoorTheme theme, int round, GRand *random) {
    BnProfile profile = round % 2 ? boxed(walker()) : walker();
    if (g_rand_boolean(random)) profile.width = g_rand_double_range(random, 16, 32);
    if (g_rand_boolean(random)) profile = crouching(profile);
    if (round / 2 % 2) profile = jumping(profile);
    if (theme == DOORS_UNDER_WATER || theme == DOORS_HATCH_UNDER_WATER) profile = swimming(profile);
    profile.ledge_margin = round % 3 / 2.0;
    return profile;
}

static BnRouter *router_of(BnGround *ground, BnProfile profile) {
    return bn_router_new(ground, &profile, &BN_ROUTER_OPTIONS_DEFAULT, NULL);
}

static Trial trial_new(int seed, bool is_cluttered) {
    Trial trial = {seed % N_DOOR_THEMES, .random = g_rand_new_with_seed((guint32)seed)};
    trial.profile = profile_for(trial.theme, seed / N_DOOR_THEMES, trial.random);
    g_autoptr(BnSwitches) switches = bn_switches_new();
    g_auto(Stage) stage =
        door_scene_new((DoorPlan){trial.theme, seed, is_cluttered, false}, switches);
    trial.solid = door_scene_new((DoorPlan){trial.theme, seed, is_cluttered, true}, switches);
    trial.volumes = volumes_of(trial.solid.scene);
    g_autoptr(BnRouter) plain = router_on(&stage, trial.profile);
    trial.switched = bn_router_switched(plain, switches, NULL);
    trial.cut = bn_ground_switched(stage_ground(&stage), NULL, switches, 1, NULL);
    trial.fresh = router_of(trial.cut, trial.profile);
    return trial;
}

static void trial_clear(Trial *trial) {
    bn_router_unref(trial->switched);
    bn_router_unref(trial->fresh);
    bn_router_unref(trial->wider);
    bn_ground_unref(trial->cut);
    g_array_unref(trial->volumes);
    stage_clear(&trial->solid);
    g_rand_free(trial->random);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

static double cost_on(BnRouter *router, BnVec3 from, BnVec3 to) {
    g_autoptr(BnRoute) route = bn_router_route_if_connected(router, from, to, NULL);
    return route->found ? route->cost : INFINITY;
}

/* A door can be told from the wall beside it, and a solid cannot, so they may be left differently.
 */
static bool is_moved_out(const BnRouter *router, BnVec3 at) {
    BnArena scratch = {0};
    BnCellLocation ground = bn_body_ground(bn_router_navmesh(router), at, &scratch);
    bn_arena_free(&scratch);
    return ground.cell >= 0 && !bn_within2(bn_xy(ground.at), bn_xy(at), BN_TOL_SEAM);
}

/* Anywhere but in a solid, and only rarely where there is nowhere to stand. */
static BnVec3 random_point(const Trial *trial) {
    for (;;) {
        BnVec3 at;
        at.x = g_rand_double_range(trial->random, 0, SIDE);
        at.y = g_rand_double_range(trial->random, 0, SIDE);
        at.z = g_rand_double_range(trial->random, trial->theme >= DOORS_HATCHES ? -256 : 0, 96);
        bool is_moved = is_moved_out(trial->fresh, at) || is_moved_out(trial->switched, at);
        if (!is_moved && cost_on(trial->fresh, at, at) == 0) return at;
        if (!g_rand_int_range(trial->random, 0, 16) && !is_moved) return at;
    }
}

/* A gap at a door's corner may need to be a little wider than the body. */
static double wider_cost(Trial *trial, BnVec3 from, BnVec3 to) {
    BnProfile profile = trial->profile;
    profile.width *= 1.02;
    if (!trial->wider) trial->wider = router_of(trial->cut, profile);
    return cost_on(trial->wider, from, to);
}

typedef struct Answers {
    BnVec3 from, to;
    BnRoute *own, *fresh;
    double cost, best; /* of those two, or INFINITY */
    double factor;     /* by which the rules let them differ */
    char name[200];
} Answers;

static void answers_clear(Answers *answers) {
    bn_route_free(answers->own);
    bn_route_free(answers->fresh);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answers, answers_clear)

static Answers random_answers(const Trial *trial) {
    const BnProfile *profile = &trial->profile;
    BnVec3 from = random_point(trial), to = random_point(trial);
    BnRoute *own = bn_router_route_if_connected(trial->switched, from, to, NULL),
            *fresh = bn_router_route_if_connected(trial->fresh, from, to, NULL);
    bool costs_vary = trial->theme == DOORS_ROOMS || profile->crouch_height > 0 || profile->swim;
    Answers answers = {from,
                       to,
                       own,
                       fresh,
                       own->found ? own->cost : INFINITY,
                       fresh->found ? fresh->cost : INFINITY,
                       .factor = own->n_links || fresh->n_links || costs_vary ? 1.05 : 1.01};
    g_snprintf(answers.name, sizeof answers.name,
               "theme %d, %s %g wide, margin %g, from %.2f %.2f %.2f to %.2f %.2f %.2f: %s at %g, "
               "and not %s at %g",
               trial->theme, profile->shape ? "box" : "disc", profile->width, profile->ledge_margin,
               from.x, from.y, from.z, to.x, to.y, to.z, moves_of(own), answers.cost,
               moves_of(fresh), answers.best);
    return answers;
}

/* A swimmer's polygon does not tell at which heights the body fits. So where it would have to pass
 * over one solid and at once under the next, the fresh route can fail the sweep as well. */
static void assert_clear_of_doors(const Trial *trial, const Answers *answers) {
    SweepFault fault, other;
    if (!sweep_route(trial->volumes, &trial->profile, answers->own, &fault) &&
        (!trial->profile.swim ||
         sweep_route(trial->volumes, &trial->profile, answers->fresh, &other)))
        ck_abort_msg("%s: %s", answers->name, sweep_fault_text(&fault));
}

START_TEST(a_switched_router_answers_as_one_that_is_made_anew) {
    g_auto(Trial) t = trial_new(_i, false);
    for (int i = 0; i < N_PAIRS; i++) {
        g_auto(Answers) a = random_answers(&t);
        assert_clear_of_doors(&t, &a);
        /* Links lie some way apart along a ledge, and at other places on the two navmeshes. */
        double slack = 1 + LINK_SLACK * a.own->n_links;
        ck_assert_msg(a.fresh->n_links || a.best <= a.factor * a.cost + slack, "%s", a.name);
        ck_assert_msg(a.cost <= a.factor * a.best + slack ||
                          a.cost <= a.factor * wider_cost(&t, a.from, a.to) + slack,
                      "%s", a.name);
    }
}
END_TEST

START_TEST(no_route_passes_through_a_clutter_of_closed_doors) {
    g_auto(Trial) t = trial_new(_i, true);
    for (int i = 0; i < N_PAIRS; i++) {
        g_auto(Answers) a = random_answers(&t);
        assert_clear_of_doors(&t, &a);
    }
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("switches");
    int count = n_seeds(12 * N_DOOR_THEMES);
    tcase_add_loop_test(tests, a_switched_router_answers_as_one_that_is_made_anew, 0, count);
    tcase_add_loop_test(tests, no_route_passes_through_a_clutter_of_closed_doors, 0, count);
    return suite_of(tests);
}
