/* A navigator that has no thread, stepped by the test: what each round gives its client. */
#include "navigator/error.h"
#include "tests/navigator/scenes.h"

enum { HALL, CRATE };

typedef struct Client {
    BnNavigator *navigator;
    int n_rounds, n_idle_calls;
    int state;     /* as the last round gave it, or 0 */
    double height; /* likewise, where the crate goes */
    bool fails, interrupts_itself;
} Client;

static bool publish(BnGround *ground, const void *state, void *user, GError **error) {
    Client *client = user;
    client->n_rounds++;
    if (client->fails) {
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_MEMORY, "out of memory");
        return false;
    }
    client->state = state ? *(const int *)state : 0;
    client->height = bn_ground_height_under(ground, (BnVec3){100, 100, 150});
    return true;
}

static void work_while_idle(BnCancelToken cancel, void *user) {
    Client *client = user;
    client->n_idle_calls++;
    if (client->interrupts_itself) bn_navigator_request_round(client->navigator);
    ck_assert(bn_is_cancelled(cancel) == client->interrupts_itself);
    client->interrupts_itself = false;
}

/* It has a hall, which no round has measured yet. */
static BnNavigator *navigator_for(Client *client, bool has_idle_work) {
    BnNavigatorOptions options = bn_navigator_defaults();
    options.is_stepped = true;
    options.move_interval = 3600;
    options.client =
        (BnNavigatorClient){publish, .work_while_idle = has_idle_work ? work_while_idle : NULL};
    options.user = client;
    client->navigator = bn_navigator_new(&options, NULL);
    bn_navigator_put(client->navigator, HALL, hall_scene(256, 256));
    return client->navigator;
}

static BnStepResult step(BnNavigator *navigator) {
    return bn_navigator_step(navigator, 1, INT_MAX, NULL);
}

static void commit_state(BnNavigator *navigator, int value) {
    int *state = g_atomic_rc_box_dup(sizeof value, &value);
    bn_navigator_commit_with(navigator, state);
    g_atomic_rc_box_release(state);
}

static void set_state(BnNavigator *navigator, int value) {
    bn_navigator_begin(navigator);
    commit_state(navigator, value);
}

static void put_crate(BnNavigator *navigator) {
    bn_navigator_put(navigator, CRATE, box_scene(DETAIL, (BnBox){{80, 80, 0}, {120, 120, 40}}));
}

START_TEST(one_step_runs_one_round_of_all_that_was_committed) {
    Client client = {0};
    g_autoptr(BnNavigator) navigator = navigator_for(&client, false);
    set_state(navigator, 1);
    set_state(navigator, 2);
    put_crate(navigator);
    ck_assert_int_eq(client.n_rounds, 0);
    ck_assert_int_eq(step(navigator), BN_STEP_CURRENT);
    ck_assert(client.n_rounds == 1 && client.state == 2 && client.height == 40);
    step(navigator);
    ck_assert_int_eq(client.n_rounds, 1);
}
END_TEST

START_TEST(a_state_passes_a_throttled_move_but_not_one_of_its_own_batch) {
    Client client = {0};
    g_autoptr(BnNavigator) navigator = navigator_for(&client, false);
    put_crate(navigator);
    bn_navigator_move(navigator, CRATE, (BnPose){.offset.z = 1});
    step(navigator);
    bn_navigator_move(navigator, CRATE, (BnPose){.offset.z = 2});
    set_state(navigator, 1);
    ck_assert_int_eq(step(navigator), BN_STEP_BEHIND);
    ck_assert(client.state == 1 && client.height == 41);
    bn_navigator_begin(navigator);
    bn_navigator_move(navigator, CRATE, (BnPose){.offset.z = 3});
    commit_state(navigator, 2);
    step(navigator);
    ck_assert(client.state == 2 && client.height == 43);
}
END_TEST

START_TEST(while_it_is_off_a_state_waits_only_for_the_things_of_its_batch) {
    Client client = {0};
    g_autoptr(BnNavigator) navigator = navigator_for(&client, false);
    step(navigator);
    bn_navigator_set_enabled(navigator, false);
    set_state(navigator, 1);
    bn_navigator_begin(navigator);
    put_crate(navigator);
    commit_state(navigator, 2);
    set_state(navigator, 3);
    ck_assert_int_eq(step(navigator), BN_STEP_CURRENT);
    ck_assert(client.state == 1 && client.height == 0);
    bn_navigator_set_enabled(navigator, true);
    step(navigator);
    ck_assert(client.state == 3 && client.height == 40);
}
END_TEST

START_TEST(the_round_after_a_failure_makes_up_for_it) {
    Client client = {.fails = true};
    g_autoptr(BnNavigator) navigator = navigator_for(&client, false);
    put_crate(navigator);
    set_state(navigator, 1);
    ck_assert_int_eq(step(navigator), BN_STEP_FAILED);
    ck_assert_int_eq(step(navigator), BN_STEP_CURRENT);
    client.fails = false;
    bn_navigator_request_round(navigator);
    step(navigator);
    ck_assert(client.n_rounds == 2 && client.state == 1 && client.height == 40);
}
END_TEST

START_TEST(idle_work_gives_way_to_a_round_and_is_then_resumed) {
    Client client = {.interrupts_itself = true};
    g_autoptr(BnNavigator) navigator = navigator_for(&client, true);
    for (int i = 0; i < 10; i++) step(navigator);
    ck_assert(client.n_rounds == 2 && client.n_idle_calls == 2);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("scheduler");
    tcase_add_test(tests, one_step_runs_one_round_of_all_that_was_committed);
    tcase_add_test(tests, a_state_passes_a_throttled_move_but_not_one_of_its_own_batch);
    tcase_add_test(tests, while_it_is_off_a_state_waits_only_for_the_things_of_its_batch);
    tcase_add_test(tests, the_round_after_a_failure_makes_up_for_it);
    tcase_add_test(tests, idle_work_gives_way_to_a_round_and_is_then_resumed);
    return suite_of(tests);
}
