/* Threads that read the brushes in later parts of a large text while the reader is in the first.
 * A scout only guesses where brushes start, so the reader takes one of its brushes only when it
 * comes to the same byte itself. Private to map/. */
#pragma once

#include "map/reader.h"

/* Makes no thread for a small text. The scouts' memory goes to `arenas`, an array of BnArena that
 * must live as long as the map. */
BnScouts *bn_scouts_send(const BnScanner *scanner, int n_threads, GArray *arenas);
void bn_scouts_recall(BnScouts *scouts);

/* Completes a brush that has just been begun, and moves past it. False if no scout has read it. */
bool bn_scouts_supply(BnReader *reader, BnBrush *brush);
