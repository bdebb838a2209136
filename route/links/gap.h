/* Measures a gap between the real edges of the ground. */
#pragma once

#include "route/mesh/navmesh.h"

/* How far from a location the edge that it jumps from may be, as a multiple of its setback. That
 * takes in the tip of a right-angled corner. */
#define BN_CORNER_REACH 1.5

/* The least distance between the open barriers round two locations, each of which lies `setbacks`
 * from the nearest. At a corner that is less than the navmesh shows. */
double bn_measure_gap(const BnNavmesh *navmesh, const BnLocation ends[2], const double setbacks[2],
                      BnArena *scratch);
