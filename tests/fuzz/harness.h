/* What every harness defines, and what they share. A harness aborts when it finds a fault. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* libFuzzer's entry point. Returns 0. */
int LLVMFuzzerTestOneInput(const uint8_t *data,
                           size_t size); /* NOLINT(readability-identifier-naming) */

/* Writes a file of this name in a folder of the process's own, which is removed at exit. Returns
 * its path. Free with g_free. */
char *fuzz_write_file(const char *name, const void *data, size_t size);

/* A reader gives a result or an error, never both, and its error is one that can be shown. */
void fuzz_check_outcome(const void *result, const GError *error);
