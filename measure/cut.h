/* The first stage: the volumes that touch a block in, its cells out. */
#pragma once

#include "measure/cell.h"
#include "measure/volume.h"

/* `volumes` are in the scene's order. In a `carved` world only rooms hold air. The result lives in
 * `arena`, and depends on nothing but the other arguments. */
BnBlock bn_cut_block(BnRect rect, const BnVolume *const *volumes, int n_volumes, bool carved,
                     BnArena *arena, BnArena *scratch);
