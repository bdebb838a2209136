/* Reading a regular file, or a part of one, whose size is not to be trusted. Any thread. */
#pragma once

#include "map/io/error.h"

/* -1 unless it is a regular file. */
gint64 bn_file_size(const char *path);

/* Reads exactly `size` bytes of a regular file. */
bool bn_file_read_part(const char *path, guint64 offset, void *bytes, size_t size);

/* A buffer for `size` bytes of a file, followed by a NUL. NULL and an error if `size` is over 256
 * MB or memory runs out. */
char *bn_file_buffer_new(guint64 size, GError **error);
