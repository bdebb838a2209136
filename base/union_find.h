/* Disjoint sets, as a forest in which a root is its own parent. */
#pragma once

/* Shortens the way for the next call. */
static inline int bn_find_root(int *parents, int item) {
    while (parents[item] != item) item = parents[item] = parents[parents[item]];
    return item;
}
