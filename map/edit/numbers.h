/* Replaces numbers in a map's text where they stand, and only those that change. */
#pragma once

#include "map/edit/splice.h"
#include "map/frame.h"
#include "map/read/scanner.h"

/* Those of a point or a plane, each with its place in the text. */
typedef struct BnNumbers {
    double values[4];
    BnSpan spans[4];
} BnNumbers;

/* False if fewer than `count` come next. */
bool bn_numbers_scan(BnScanner *scanner, int count, BnNumbers *numbers);

/* The first three. */
BnVec3 bn_numbers_vector(const BnNumbers *numbers);

void bn_numbers_replace(BnSplices *splices, const BnNumbers *old, const double *values, int count);

/* Takes the first three for a point, and replaces them with where `motion` puts it. */
void bn_numbers_move(BnSplices *splices, const BnNumbers *old, BnFrame motion);

/* Transforms each complete triple of the numbers in a key's value, whatever brackets they are in.
 */
void bn_write_moved_vectors(BnSplices *splices, const BnText *text, BnSpan value, BnFrame motion);
