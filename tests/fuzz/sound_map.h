#pragma once

#include "map/document.h"

/* Aborts unless the map is all that map/document.h promises. */
void fuzz_check_map(const BnMap *map);
