/* Glob patterns for names. GLib's cannot match a literal '*', with which Quake's liquids start. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* '*' is any run of bytes and '?' any one; a backslash takes the next byte as it is. */
bool bn_pattern_matches_whole(const char *pattern, const char *name);

/* The same, but quicker where hundreds are tried: most differ in their first letter. */
static inline bool bn_pattern_matches(const char *pattern, const char *name) {
    return (*pattern == *name || *pattern == '*' || *pattern == '?' || *pattern == '\\') &&
           bn_pattern_matches_whole(pattern, name);
}

/* The first 8 bytes of a pattern, as far as they are literal, to rule it out in one comparison.
 * Zeroed, it rules out nothing. */
typedef struct BnPatternStart {
    uint64_t bytes, mask;
} BnPatternStart;

BnPatternStart bn_pattern_start(const char *pattern);

/* The first 8 bytes of a name, padded with zeros. */
uint64_t bn_name_start(const char *name);

static inline bool bn_pattern_may_match(BnPatternStart pattern, uint64_t name_start) {
    return (name_start & pattern.mask) == pattern.bytes;
}
