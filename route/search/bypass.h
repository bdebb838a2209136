/* Where doors meet, the search cannot tell which of them a bend should slide along. */
#pragma once

#include "route/search/corridor.h"

/* Leads the corridor through other lanes wherever a bend is stuck at a door's end, and costs less a
 * little way beyond it. False if there is no such place. */
bool bn_sidestep(const BnMesh *mesh, BnVec2 start, BnCorridor *corridor, BnArena *scratch);
