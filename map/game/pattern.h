/* Glob patterns for names. GLib's cannot match a literal '*', with which Quake's liquids start. */
#pragma once

#include <stdbool.h>

/* '*' is any run of bytes and '?' any one; a backslash takes the next byte as it is. */
bool bn_pattern_matches_whole(const char *pattern, const char *name);

/* The same, but quicker where hundreds are tried: most differ in their first letter. */
static inline bool bn_pattern_matches(const char *pattern, const char *name) {
    return (*pattern == *name || *pattern == '*' || *pattern == '?' || *pattern == '\\') &&
           bn_pattern_matches_whole(pattern, name);
}
