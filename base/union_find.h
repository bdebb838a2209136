/* Union-find (disjoint sets) over an array of parents, in which a root is its own parent. */
#pragma once

/* With path halving, which makes the next call quicker. */
static inline int bn_find_root(int *parents, int item) {
    while (parents[item] != item) item = parents[item] = parents[parents[item]];
    return item;
}
