/* Matches a glob without recursion, by backtracking to the last '*'. */
#include "map/game/pattern.h"

#include <string.h>

uint64_t bn_name_start(const char *name) {
    uint64_t bytes = 0;
    for (int i = 0; i < 8 && name[i]; i++) bytes |= (uint64_t)(unsigned char)name[i] << 8 * i;
    return bytes;
}

/* A pattern that is all literal must match the name's end too. */
BnPatternStart bn_pattern_start(const char *pattern) {
    size_t length = strcspn(pattern, "*?\\");
    uint64_t mask = length >= 8 || !pattern[length] ? UINT64_MAX : (UINT64_C(1) << 8 * length) - 1;
    return (BnPatternStart){bn_name_start(pattern) & mask, mask};
}

bool bn_pattern_matches_whole(const char *pattern, const char *name) {
    const char *after_star = NULL, *retry = NULL;
    while (*name) {
        bool escaped = pattern[0] == '\\' && pattern[1];
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (*pattern == '?' || pattern[escaped] == *name) {
            pattern += 1 + escaped;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    while (*pattern == '*') pattern++;
    return !*pattern;
}
