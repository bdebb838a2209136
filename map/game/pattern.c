/* Matches a glob without recursion, by backtracking to the last '*'. */
#include "map/game/pattern.h"

#include <stddef.h>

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
