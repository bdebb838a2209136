/* The invariants that every map must keep, for the harnesses that read one. */
#pragma once

#include "map/document.h"

/* Aborts unless the map is all that map/document.h promises. */
void fuzz_check_map(const BnMap *map);
