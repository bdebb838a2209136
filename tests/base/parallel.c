/* Parallel loops, on 1 to 4 threads. */
#include "base/parallel.h"
#include "tests/suite.h"

enum { COUNT = 1000, FAILING_JOB = 10 };

static atomic_int visits[COUNT], n_visits;

static void visit(void *context G_GNUC_UNUSED, int item, BnArena *results G_GNUC_UNUSED,
                  BnArena *scratch G_GNUC_UNUSED) {
    visits[item]++;
    n_visits++;
}

static void visit_job(void *fails, int job, BnWorker *worker G_GNUC_UNUSED) {
    if (fails && job == FAILING_JOB) bn_arena_unwind();
    visit(NULL, job, NULL, NULL);
}

static bool has_visited_ten(void *user G_GNUC_UNUSED) {
    return n_visits >= 10;
}

START_TEST(each_item_is_visited_once) {
    BnParallel parallel;
    bn_parallel_init(&parallel, _i, BN_NEVER_CANCEL, BN_NO_PROGRESS);
    bn_parallel_for_items(&parallel, visit, NULL, COUNT);
    for (int i = 0; i < COUNT; i++) ck_assert_int_eq(visits[i], 1);
    ck_assert(!bn_parallel_failed(&parallel));
    bn_parallel_clear(&parallel);
}
END_TEST

START_TEST(each_thread_stops_after_the_job_in_hand) {
    BnParallel parallel;
    bn_parallel_init(&parallel, _i, (BnCancelToken){has_visited_ten, NULL}, BN_NO_PROGRESS);
    bn_parallel_for(&parallel, visit_job, NULL, COUNT, 1);
    ck_assert(parallel.stopped && !parallel.out_of_memory);
    ck_assert_int_ge(n_visits, 10);
    ck_assert_int_lt(n_visits, 10 + _i);
    bn_parallel_clear(&parallel);
}
END_TEST

START_TEST(a_failure_holds_until_the_reset) {
    BnParallel parallel;
    bn_parallel_init(&parallel, _i, BN_NEVER_CANCEL, BN_NO_PROGRESS);
    bn_parallel_for(&parallel, visit_job, "fails", COUNT, 0.5);
    ck_assert(parallel.out_of_memory);
    n_visits = 0;
    bn_parallel_for(&parallel, visit_job, NULL, COUNT, 0.5);
    ck_assert_int_eq(n_visits, 0);
    bn_parallel_reset(&parallel);
    bn_parallel_for(&parallel, visit_job, NULL, COUNT, 1);
    ck_assert_int_eq(n_visits, COUNT);
    bn_parallel_clear(&parallel);
}
END_TEST

static void note_progress(double done, void *last) {
    *(double *)last = done;
}

START_TEST(loops_add_up_their_progress) {
    double last = 0;
    BnParallel parallel;
    bn_parallel_init(&parallel, 1, BN_NEVER_CANCEL, (BnProgress){note_progress, &last});
    bn_parallel_for(&parallel, visit_job, NULL, 4, 0.25);
    ck_assert_double_eq(last, 0.25);
    bn_parallel_for(&parallel, visit_job, NULL, 4, 0.5);
    ck_assert_double_eq(last, 0.75);
    bn_parallel_clear(&parallel);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("parallel");
    tcase_add_loop_test(tests, each_item_is_visited_once, 1, 5);
    tcase_add_loop_test(tests, each_thread_stops_after_the_job_in_hand, 1, 5);
    tcase_add_loop_test(tests, a_failure_holds_until_the_reset, 1, 5);
    tcase_add_test(tests, loops_add_up_their_progress);
    return suite_of(tests);
}
