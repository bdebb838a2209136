/* The first stage of measuring: makes a block's cells from the volumes that touch it. */
#pragma once

#include "measure/cells/cell.h"
#include "measure/cells/volume.h"

/* `volumes` are in the scene's order. In a `carved` world only rooms hold air. The result lives in
 * `arena`, and depends on nothing but the other arguments. Its cells come about lowest first. */
BnBlock bn_cut_block(BnRect rect, const BnVolume *const *volumes, int n_volumes, bool carved,
                     BnArena *arena, BnArena *scratch);

/* Cuts a block's cells again when doors have closed or costs have changed. Among `volumes`, a solid
 * is a former platform that now blocks, and a platform is one to remove. If there are any rooms,
 * they must be all that touch the block. `origins` receives, in `arena`, the index of the old cell
 * that each new one is part of. */
BnBlock bn_recut_block(BnBlock block, const BnVolume *const *volumes, int n_volumes,
                       const int **origins, BnArena *arena, BnArena *scratch);
