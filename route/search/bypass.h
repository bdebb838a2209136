/* Corrects a corridor at a vertex where several portal edges meet, since the search cannot tell
 * which of them a bend should slide along. */
#pragma once

#include "route/search/corridor.h"

/* Leads the corridor through other polygons wherever a bend is stuck at the end of its portal edge,
 * and would cost less a little beyond it. False if there is no such bend. */
bool bn_bypass_stuck_bends(const BnNavmesh *navmesh, BnVec2 start, BnCorridor *corridor,
                           BnArena *scratch);
