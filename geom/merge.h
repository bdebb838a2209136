/* Merges convex polygons that share a whole edge, wherever the result is convex too. */
#pragma once

#include <stdint.h>

#include "geom/polygon.h"

/* Whether two items may become one that has the first one's values. */
typedef bool BnMergeAlike(const void *first, const void *second);

/* `items` are `count` structs of `size` bytes that each start with a BnPolygon. Those that remain
 * are moved to the front, in order, and their number is returned. New points, and working memory,
 * come from `arena`. */
int bn_merge(void *items, int count, size_t size, BnMergeAlike *alike, BnArena *arena);

/* The same, but only items with equal `tags` may merge. That is quicker where few are alike, and
 * keeps it linear where many lie over one another. */
int bn_merge_tagged(void *items, const uint64_t *tags, int count, size_t size, BnMergeAlike *alike,
                    BnArena *arena);

/* The same for bare polygons, of which any two may merge. */
int bn_merge_shapes(BnPolygon *shapes, int count, BnArena *arena);
