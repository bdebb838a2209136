/* A navmesh with doors closed, links off and rooms' costs changed. Those are flags and weights on
 * the same polygons, so nothing is cut again. */
#pragma once

#include "route/switching/switched_links.h"

/* The result lives in `arena`, borrows from `plain`, and must not be cleared. It is `plain` itself
 * if no switch bears on that. */
const BnNavmesh *bn_navmesh_switched(const BnNavmesh *plain, const BnPlainLinks *links,
                                     const BnSwitches *switches, BnArena *arena, BnArena *scratch);
