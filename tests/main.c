#include <stdlib.h>

#include "tests/suite.h"

Suite *suite_of(TCase *tests) {
    Suite *suite = suite_create("brushnav");
    suite_add_tcase(suite, tests);
    return suite;
}

int main(void) {
    SRunner *runner = srunner_create(test_suite());
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
