/* Reading a regular file, or a part of one, whose size is not to be trusted. Any thread. */
#pragma once

#include "map/io/error.h"

/* -1 unless it is a regular file. */
gint64 bn_file_size(const char *path);

/* Reads exactly `size` bytes of a regular file. */
bool bn_file_read_part(const char *path, guint64 offset, void *bytes, size_t size);

/* Room for a file's `size` bytes, with a NUL after it; NULL if that is too much. */
char *bn_file_buffer_new(guint64 size, GError **error);
