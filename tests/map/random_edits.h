/* Checks that hold for any map. Each fails the test that calls it. */
#pragma once

#include "map/edit/history.h"

/* Makes edits of every kind, then undoes and redoes them, comparing text and ids at each step. */
void check_random_edits(BnMap *map, guint32 seed, int count);

/* Saves the map in the current folder, and compares that file with the one at `original`. */
void check_saves_as(const BnMap *map, const char *original);
