/* Sorting by a number, without the calls and the branches of qsort. */
#pragma once

#include "base/arena.h"

/* The indices of `keys`, from the least key up. Equal keys keep their order. */
int *bn_sort_indices(const double *keys, int count, BnArena *arena);
