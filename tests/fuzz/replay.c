/* Runs a harness without libFuzzer, over each of its seeds, whole and cut short. */
#include "tests/fuzz/harness.h"
#include "tests/suite.h"

enum { N_CUTS = 64 };

/* On a copy of just that size, so that the sanitizers see a read past its end. */
static void replay(const char *bytes, size_t size) {
    g_autofree uint8_t *copy = memcpy(g_malloc(MAX(size, 1)), bytes, size);
    ck_assert_int_eq(LLVMFuzzerTestOneInput(copy, size), 0);
}

START_TEST(no_seed_trips_the_harness) {
    g_autoptr(GDir) seeds = g_dir_open(SEEDS, 0, NULL);
    ck_assert_ptr_nonnull(seeds);
    int count = 0;
    for (const char *name = NULL; (name = g_dir_read_name(seeds)); count++) {
        g_autofree char *path = g_build_filename(SEEDS, name, NULL), *bytes = NULL;
        gsize size = 0;
        ck_assert(g_file_get_contents(path, &bytes, &size, NULL));
        for (size_t cut = 0; cut <= N_CUTS; cut++) replay(bytes, size * cut / N_CUTS);
    }
    ck_assert_int_gt(count, 0);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("fuzz seeds");
    TCase *tests = tcase_create("replay");
    tcase_add_test(tests, no_seed_trips_the_harness);
    suite_add_tcase(suite, tests);
    return suite;
}
