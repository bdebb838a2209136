/* Checks that hold for any map. Each fails the test that calls it. */
#pragma once

#include "map/edit/history.h"

/* The map after one edit of any kind, which may have been refused. */
BnMap *randomly_edited(BnMap *map, BnGame *game, GRand *random);

/* Makes edits of every kind, then undoes and redoes them, comparing text and ids at each step, and
 * the whole document with a fresh reading of its text. */
void check_random_edits(BnMap *map, guint32 seed, int count);

/* Saves the map in the current folder, and compares that file with the one at `original`. */
void check_saves_as(const BnMap *map, const char *original);
