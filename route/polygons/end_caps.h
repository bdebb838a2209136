/* The convex shape that erosion takes away round an exposed end of a barrier. */
#pragma once

#include "route/agent/nearby.h"

/* Writes the lines that enclose it, at most BN_BODY_MAX_LINES, and returns their number. It is a
 * square, or half a disc. But where `others` lists all else that erodes the ground near by, and
 * that leaves no passage which a coarse corner could close, it has few sides and lies round the
 * disc. `others` may be NULL. */
int bn_end_cap_lines(const BnBody *body, const BnNearbyBarrier *own, bool last,
                     const BnNearbyBarriers *others, BnLine *lines);
