/* Glob patterns for names. GLib's cannot match a literal '*', with which Quake's liquids start. */
#pragma once

#include <stdbool.h>

/* '*' is any run of bytes and '?' any one; a backslash takes the next byte as it is. */
bool bn_pattern_matches(const char *pattern, const char *name);
