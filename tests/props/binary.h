/* Assembles binary test files from a short text notation. */
#pragma once

#include <glib.h>

/* Words between spaces. Text is 'quoted', with ~ for a NUL. A number has a prefix:
 * b, s and i for 1, 2 and 4 bytes, f for a float, S, I and F for the big-endian ones, and z for a
 * run of zeros. "@40" pads up to that offset. */
GByteArray *assemble_bytes(const char *words);

/* Makes the folders on the way. */
void write_bytes(const char *path, const GByteArray *bytes);
void write_assembled(const char *path, const char *words);
