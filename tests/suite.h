/* Each test program is tests/main.c and one file that defines this. */
#pragma once

#include <check.h>

Suite *test_suite(void);

/* A suite of one case. */
Suite *suite_of(TCase *tests);
