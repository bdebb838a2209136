/* A bottom-up merge sort. */
#include "base/sort.h"

#include <stdbool.h>

static void merge_runs(const double *keys, const int *from, int middle, int end, int *to) {
    int left = 0, right = middle;
    while (left < middle && right < end) {
        bool takes_right = keys[from[right]] < keys[from[left]];
        *to++ = from[takes_right ? right : left];
        right += takes_right;
        left += !takes_right;
    }
    while (left < middle) *to++ = from[left++];
    while (right < end) *to++ = from[right++];
}

int *bn_sort_indices(const double *keys, int count, BnArena *arena) {
    int *order = BN_NEW(arena, int, count), *spare = BN_NEW(arena, int, count);
    for (int i = 0; i < count; i++) order[i] = i;
    for (long long run = 1; run < count; run *= 2) {
        for (long long start = 0; start < count; start += 2 * run) {
            long long left = count - start;
            merge_runs(keys, order + start, (int)(run < left ? run : left),
                       (int)(2 * run < left ? 2 * run : left), spare + start);
        }
        int *merged = spare;
        spare = order;
        order = merged;
    }
    return order;
}
