/* Crowds at doors, in corridors, on links and in random rooms. */
#include "tests/crowd/trial.h"
#include "tests/route/bodies.h"
#include "tests/route/door_scenes.h"

/* u. Bodies that have room never overlap by more. */
#define TOUCHING 0.5

/* u. In a jam, one may begin to squeeze past another. */
#define SQUEEZED 4.0

static BnProfile of_width(double width) {
    BnProfile profile = walker();
    profile.width = width;
    return profile;
}

/* Two rooms of 640 by 640, with a door in the wall at y = 0. */
static Stage two_rooms_new(double door, int placement) {
    Stage stage = stage_new(BN_SCENE_CARVED, placement);
    add_box(&stage, ROOM, -320, -648, 0, 320, 648, 200);
    add_box(&stage, OBSTACLE, -320, -8, 0, -door / 2, 8, 200);
    add_box(&stage, OBSTACLE, door / 2, -8, 0, 320, 8, 200);
    return stage;
}

/* In rows of 10, 56 apart, on one side of the door. */
static BnVec3 place_in_rows(int index, int side, GRand *random) {
    int column = index % 10, row = index / 10;
    return (BnVec3){-252 + 56 * column + g_rand_double_range(random, -3, 3),
                    side * (300 + 56 * row + g_rand_double_range(random, -3, 3)), 0};
}

static void assert_at_rest(Trial *trial) {
    trial_run(trial, 2);
    BnBodyState before[MAX_BODIES];
    memcpy(before, trial->states, sizeof before);
    for (int frame = 0; frame < 60; frame++) {
        trial_step(trial);
        for (int i = 0; i < trial->n_bodies; i++)
            if (bn_length3(bn_sub3(before[i].at, trial->states[i].at)) > 0)
                ck_abort_msg("body %d still moves, with status %d", i, trial->states[i].status);
    }
}

static const double door_widths[] = {64, 34, 48, 96};

START_TEST(fifty_get_through_one_door) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_auto(Stage) stage = two_rooms_new(door_widths[_i % 4], _i / 4 % N_PLACEMENTS);
    g_auto(Trial) trial = trial_new(&stage, NULL);
    int agent = trial_add_agent(&trial, walker());
    for (int i = 0; i < 50; i++)
        trial_go(&trial, trial_add(&trial, agent, place_in_rows(i, -1, random)),
                 (BnVec3){0, 450, 0}, 64);
    /* In single file and a width apart, they would take 16 s. */
    trial_run_until(&trial, BN_BODY_ARRIVED, 25);
    for (int i = 0; i < 50; i++) ck_assert_double_gt(trial_at(&trial, i).y, 24);
    ck_assert(trial.statuses & 1U << BN_BODY_QUEUEING);
    assert_at_rest(&trial);
    ck_assert_double_lt(trial.overlap, SQUEEZED);
}
END_TEST

/* Even tests have a target for each side, and odd ones one for each body. */
START_TEST(fifty_get_through_one_door_from_both_sides) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_auto(Stage) stage = two_rooms_new(door_widths[_i / 2 % 4], _i / 8 % N_PLACEMENTS);
    g_auto(Trial) trial = trial_new(&stage, NULL);
    int agent = trial_add_agent(&trial, walker());
    for (int i = 0; i < 50; i++) {
        int side = i % 2 ? 1 : -1;
        trial_add(&trial, agent, place_in_rows(i / 2, side, random));
        BnVec3 own = place_in_rows(i / 2 + 20, -side, random);
        trial_go(&trial, i, _i % 2 ? own : (BnVec3){0, -side * 450, 0}, 16);
    }
    trial_run_until(&trial, BN_BODY_ARRIVED, 60);
    for (int i = 0; i < 50; i++) ck_assert_double_gt(trial_at(&trial, i).y * (i % 2 ? -1 : 1), 100);
    assert_at_rest(&trial);
    ck_assert_double_lt(trial.overlap, SQUEEZED);
}
END_TEST

START_TEST(bodies_of_three_sizes_share_a_door) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_auto(Stage) stage = two_rooms_new(64, _i % N_PLACEMENTS);
    g_auto(Trial) trial = trial_new(&stage, NULL);
    trial_add_agent(&trial, of_width(12));
    trial_add_agent(&trial, boxed(of_width(32)));
    trial_add_agent(&trial, of_width(48));
    for (int i = 0; i < 30; i++) {
        int side = _i % 2 && i % 2 ? 1 : -1;
        trial_add(&trial, i % 3, place_in_rows(i, side, random));
        trial_go(&trial, i, (BnVec3){0, -side * 450, 0}, 32);
    }
    trial_run_until(&trial, BN_BODY_ARRIVED, 30);
    for (int i = 0; i < 30; i++)
        ck_assert_double_gt(trial_at(&trial, i).y * (_i % 2 && i % 2 ? -1 : 1), 100);
    assert_at_rest(&trial);
    ck_assert_double_lt(trial.overlap, SQUEEZED);
}
END_TEST

/* A corridor, 400 long, between two rooms. In the last, one body must back out. */
START_TEST(two_pass_in_a_corridor) {
    static const struct {
        double width, other, seconds;
    } cases[] = {{128, 32, 3.3}, {72, 32, 3.6}, {66, 32, 4}, {90, 56, 4}, {40, 32, 8}};
    double half = cases[_i % 5].width / 2;
    g_auto(Stage) stage = stage_new(BN_SCENE_CARVED, _i / 5);
    add_box(&stage, ROOM, -200, -400, 0, 200, 400, 200);
    add_box(&stage, OBSTACLE, -200, -200, 0, -half, 200, 200);
    add_box(&stage, OBSTACLE, half, -200, 0, 200, 200, 200);
    g_auto(Trial) trial = trial_new(&stage, NULL);
    trial_add(&trial, trial_add_agent(&trial, walker()), (BnVec3){0, -300, 0});
    trial_add(&trial, trial_add_agent(&trial, of_width(cases[_i % 5].other)), (BnVec3){0, 300, 0});
    trial_go(&trial, 0, (BnVec3){0, 300, 0}, 0);
    trial_go(&trial, 1, (BnVec3){0, -300, 0}, 0);
    trial_run_until(&trial, BN_BODY_ARRIVED, cases[_i % 5].seconds);
    ck_assert_double_eq_tol(trial_at(&trial, 0).y, 300, 0.3);
    ck_assert_double_eq_tol(trial_at(&trial, 1).y, -300, 0.3);
    ck_assert_double_lt(trial.overlap, TOUCHING);
}
END_TEST

START_TEST(idle_bodies_make_way) {
    g_auto(Stage) stage = two_rooms_new(40, _i);
    g_auto(Trial) trial = trial_new(&stage, NULL);
    int agent = trial_add_agent(&trial, walker());
    trial_add(&trial, agent, (BnVec3){0, -200, 0});
    for (int i = 0; i < 4; i++) trial_add(&trial, agent, (BnVec3){0, 33 * i, 0});
    trial_go(&trial, 0, (BnVec3){0, 400, 0}, 0);
    trial_run(&trial, 5);
    ck_assert_int_eq(trial.states[0].status, BN_BODY_ARRIVED);
    ck_assert_double_lt(trial.overlap, TOUCHING);
}
END_TEST

START_TEST(a_heap_of_bodies_comes_apart) {
    g_auto(Stage) stage = two_rooms_new(64, 0);
    g_auto(Trial) trial = trial_new(&stage, NULL);
    int agent = trial_add_agent(&trial, walker());
    for (int i = 0; i < 60; i++) trial_add(&trial, agent, (BnVec3){_i ? -300 : 0, -300, 0});
    trial_run(&trial, 3);
    assert_at_rest(&trial);
    trial.overlap = 0;
    trial_step(&trial);
    ck_assert_double_lt(trial.overlap, TOUCHING);
}
END_TEST

START_TEST(bodies_on_two_storeys_ignore_each_other) {
    g_auto(Stage) stage = hall_new(_i);
    add_across(&stage, DETAIL, 0, 512, 60, 64);
    g_auto(Trial) trial = trial_new(&stage, NULL);
    int agent = trial_add_agent(&trial, walker());
    trial_go(&trial, trial_add(&trial, agent, SOUTH), NORTH, 0);
    trial_go(&trial, trial_add(&trial, agent, (BnVec3){96, 448, 64}), (BnVec3){96, 64, 64}, 0);
    trial_run(&trial, 1.5);
    assert_near(trial_at(&trial, 0).x, 96);
    assert_near(trial_at(&trial, 0).y, 64 + 1.5 * SPEED);
    assert_near(trial_at(&trial, 1).y, 448 - 1.5 * SPEED);
}
END_TEST

START_TEST(crouching_and_swimming_are_slower) {
    g_auto(Stage) stage = hall_new(0);
    add_across(&stage, _i ? LIQUID(BN_LIQUID_WATER) : OBSTACLE, 0, 512, _i ? 0 : 40, 200);
    g_auto(Trial) trial = trial_new(&stage, NULL);
    trial_add(&trial, trial_add_agent(&trial, swimming(crouching(walker()))), SOUTH);
    trial_go(&trial, 0, NORTH, 0);
    trial_run(&trial, 1);
    assert_near(trial_at(&trial, 0).y, 64 + SPEED / (_i ? 4 : 3));
    ck_assert(trial.states[0].crouched == !_i);
    ck_assert_int_eq(trial.states[0].water, _i ? BN_SWIM : BN_DRY);
}
END_TEST

START_TEST(a_body_crouches_while_any_of_it_is_under_a_beam) {
    g_auto(Stage) stage = hall_new(_i);
    add_across(&stage, OBSTACLE, 240, 272, 40, 200);
    g_auto(Trial) trial = trial_new(&stage, NULL);
    trial_add(&trial, trial_add_agent(&trial, crouching(walker())), SOUTH);
    trial_go(&trial, 0, NORTH, 0);
    for (int frame = 0; frame < 180; frame++) {
        trial_step(&trial);
        double gap = fabs(trial_at(&trial, 0).y - 256) - 32;
        if (fabs(gap) > 0.5) ck_assert(trial.states[0].crouched == (gap < 0));
    }
    ck_assert_int_eq(trial.states[0].status, BN_BODY_ARRIVED);
}
END_TEST

/* Down a drop, or up a jump. */
START_TEST(bodies_take_turns_at_a_link) {
    double high = _i % 2 ? 36 : 120, sign = _i % 2 ? -1 : 1;
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_auto(Stage) stage = stage_new(BN_SCENE_CARVED, _i / 2 % N_PLACEMENTS);
    add_box(&stage, ROOM, -320, -648, 0, 320, 648, 400);
    add_box(&stage, DETAIL, -320, -648, 0, 320, 0, high);
    g_auto(Trial) trial = trial_new(&stage, NULL);
    int agent = trial_add_agent(&trial, jumping(walker()));
    for (int i = 0; i < 20; i++) {
        BnVec3 at = place_in_rows(i, (int)-sign, random);
        at.z = sign > 0 ? high : 0;
        trial_go(&trial, trial_add(&trial, agent, at), (BnVec3){0, sign * 400, high - at.z}, 32);
    }
    trial_run_until(&trial, BN_BODY_ARRIVED, 20);
    for (int i = 0; i < 20; i++) assert_near(trial_at(&trial, i).z, sign > 0 ? 0 : high);
    ck_assert(trial.statuses & 1U << BN_BODY_ON_LINK);
    ck_assert_double_lt(trial.overlap, TOUCHING);
}
END_TEST

/* A body that cut the corner at its foot would miss the ramp. */
START_TEST(bodies_turn_back_up_a_ramp) {
    g_auto(Stage) stage = hall_new(_i % N_PLACEMENTS);
    add_ramp(&stage, DETAIL, (BnRect){{0, 128}, {64, 448}}, -8, 0, 128);
    add_box(&stage, DETAIL, 0, 448, 0, 64, 512, 128);
    g_auto(Trial) trial = trial_new(&stage, NULL);
    int agent = trial_add_agent(&trial, boxed(walker())), count = _i < N_PLACEMENTS ? 1 : 4;
    for (int i = 0; i < count; i++)
        trial_go(&trial, trial_add(&trial, agent, (BnVec3){120, 480 - 50 * i, 0}),
                 (BnVec3){32, 480, 128}, 0);
    trial_run_until(&trial, BN_BODY_ARRIVED, 6);
    for (int i = 0; i < count; i++) ck_assert_double_gt(trial_at(&trial, i).z, 80);
}
END_TEST

/* A pit, 100 deep and with a ramp out of it, and a bridge over it. */
static Stage pit_new(int placement, bool has_bridge) {
    Stage stage = hall_new(placement);
    add_across(&stage, DETAIL, 0, 100, 0, 100);
    add_across(&stage, DETAIL, 440, 512, 0, 100);
    add_ramp(&stage, DETAIL, (BnRect){{0, 240}, {64, 440}}, -8, 0, 100);
    add_box(&stage, OBSTACLE, 128, 200, 60, 192, 216, 70);
    if (has_bridge) add_box(&stage, DETAIL, 80, 100, 92, 192, 440, 100);
    return stage;
}

/* The second is partly over a beam. */
START_TEST(bodies_fall_when_their_bridge_goes) {
    g_auto(Stage) before = pit_new(_i, true);
    g_auto(Stage) after = pit_new(_i, false);
    g_auto(Trial) trial = trial_new(&before, NULL);
    int agent = trial_add_agent(&trial, walker());
    static const double starts[] = {150, 222, 300, 350};
    for (int i = 0; i < 4; i++)
        trial_go(&trial, trial_add(&trial, agent, (BnVec3){150, starts[i], 100}),
                 (BnVec3){150, 480, 100}, 64);
    trial_change(&trial, &after, NULL);
    ck_assert_int_eq(trial_count(&trial, BN_BODY_FALLING), 4);
    /* A fall of 100 takes 0.5 s. */
    trial_run(&trial, 0.4);
    ck_assert_int_eq(trial_count(&trial, BN_BODY_FALLING), 4);
    trial_run(&trial, 0.25);
    for (int i = 0; i < 4; i++) assert_near(trial_at(&trial, i).z, 0);
    trial_run_until(&trial, BN_BODY_ARRIVED, 8);
    for (int i = 0; i < 4; i++) ck_assert_double_gt(trial_at(&trial, i).y, 380);
}
END_TEST

static BnVec3 random_place(GRand *random) {
    double x = g_rand_double_range(random, 20, SIDE - 20);
    return (BnVec3){x, g_rand_double_range(random, 20, SIDE - 20), 0};
}

/* Half of the bodies chase a target that moves, and the rest have their own. */
static void run_random_room(int seed, BnBodyState *states) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
    g_auto(Stage) stage = square_room_new(seed / N_THEMES % N_PLACEMENTS);
    furnish(&stage, (Theme)(seed % N_THEMES), random);
    g_auto(Trial) trial = trial_new(&stage, NULL);
    trial_add_agent(&trial, jumping(swimming(crouching(of_width(20)))));
    trial_add_agent(&trial, boxed(walker()));
    for (int i = 0; i < 16; i++) {
        BnBodyId id;
        BnVec3 at = stage_to_world(&stage, random_place(random));
        if (bn_crowd_add(trial.crowd, i % 4 == 3, at, SPEED, &id) != BN_CROWD_OK) continue;
        trial.agents[trial.n_bodies] = i % 4 == 3;
        bn_crowd_state(trial.crowd, id, &trial.states[trial.n_bodies++]);
    }
    ck_assert_int_gt(trial.n_bodies, 8);
    for (int round = 0; round < 3; round++) {
        BnVec3 from = random_place(random), way = bn_sub3(random_place(random), from);
        for (int i = 1; i < trial.n_bodies; i += 2) {
            BnVec3 target = random_place(random);
            target.z = g_rand_double_range(random, 0, 128);
            bn_crowd_go(trial.crowd, (BnBodyId)i + 1, stage_to_world(&stage, target), 8);
        }
        for (int frame = 0; frame < 120; frame++) {
            BnVec3 target = stage_to_world(&stage, bn_along3(from, way, frame / 120.0));
            for (int i = 0; i < trial.n_bodies; i += 2)
                bn_crowd_go(trial.crowd, (BnBodyId)i + 1, target, 24);
            trial_step(&trial);
        }
    }
    ck_assert(trial.statuses & 1U << BN_BODY_MOVING);
    memcpy(states, trial.states, sizeof trial.states);
}

START_TEST(no_body_enters_a_solid_or_leaps_in_a_random_room) {
    BnBodyState states[MAX_BODIES];
    run_random_room(_i, states);
}
END_TEST

START_TEST(a_replay_is_the_same_to_the_bit) {
    BnBodyState first[MAX_BODIES], second[MAX_BODIES];
    run_random_room(THEME_STAIRS, first);
    run_random_room(THEME_STAIRS, second);
    for (int i = 0; i < MAX_BODIES; i++) {
        ck_assert_mem_eq(&first[i].at, &second[i].at, sizeof(BnVec3));
        ck_assert_mem_eq(&first[i].velocity, &second[i].velocity, sizeof(BnVec3));
    }
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("crowd");
    tcase_add_loop_test(tests, fifty_get_through_one_door, 0, n_seeds(2));
    tcase_add_loop_test(tests, fifty_get_through_one_door_from_both_sides, 0, n_seeds(4));
    tcase_add_loop_test(tests, bodies_of_three_sizes_share_a_door, 0, n_seeds(2));
    tcase_add_loop_test(tests, two_pass_in_a_corridor, 0, 5 * N_PLACEMENTS);
    ADD_PLACED(tests, idle_bodies_make_way);
    tcase_add_loop_test(tests, a_heap_of_bodies_comes_apart, 0, 2);
    ADD_PLACED(tests, bodies_on_two_storeys_ignore_each_other);
    tcase_add_loop_test(tests, crouching_and_swimming_are_slower, 0, 2);
    ADD_PLACED(tests, a_body_crouches_while_any_of_it_is_under_a_beam);
    tcase_add_loop_test(tests, bodies_take_turns_at_a_link, 0, n_seeds(2));
    tcase_add_loop_test(tests, bodies_turn_back_up_a_ramp, 0, 2 * N_PLACEMENTS);
    ADD_PLACED(tests, bodies_fall_when_their_bridge_goes);
    tcase_add_loop_test(tests, no_body_enters_a_solid_or_leaps_in_a_random_room, 0,
                        n_seeds(N_THEMES));
    tcase_add_test(tests, a_replay_is_the_same_to_the_bit);
    add_call_tests(tests);
    return suite_of(tests);
}
