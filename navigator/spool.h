/* A file that is written a little at a time, so that it is never in memory as a whole. It has a
 * temporary name until it is finished. One thread uses it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct BnSpool BnSpool;

/* Leaves room for a header of `header_size` bytes. NULL and a G_FILE_ERROR on failure. */
BnSpool *bn_spool_new(const char *path, size_t header_size, GError **error);

/* Writes `bytes` and empties it. A failure shows when the file is finished. */
void bn_spool_drain(BnSpool *spool, GString *bytes);

/* Of all that has been drained. */
uint64_t bn_spool_size(const BnSpool *spool);
uint64_t bn_spool_checksum(const BnSpool *spool);

/* Gives the file its header and its name, or removes it on failure. Frees the spool. */
bool bn_spool_finish(BnSpool *spool, const GString *header, GError **error);
