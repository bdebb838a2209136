/* The two steps that fill in one BnAgentCell, which starts zeroed. What it points to lives in
 * `arena`. */
#pragma once

#include "route/agent/agent_space.h"

void bn_find_usable_part(const BnAgentSpace *agent, int index, BnArena *arena, BnArena *scratch);

/* Finds its crossings and barriers, once all cells have their usable parts. */
void bn_classify_edges(const BnAgentSpace *agent, int index, BnArena *arena, BnArena *scratch);
