/* Things over a level that was loaded from a .bnav or from sectors. Only the blocks that they touch
 * are cut again, and the rest keep their stored cells. One thread at a time. */
#pragma once

#include "navigator/live/change_queue.h"
#include "navigator/overlay/ground_input.h"
#include "navigator/sector/selection.h"

typedef struct BnOverlay BnOverlay;

/* `stored` is a .bnav's ground, whose input has its geometry if the file had any; or NULL for
 * sectors. It takes a reference. The overlay must outlive the grounds that it makes. */
BnOverlay *bn_overlay_new(BnGround *stored, int threads);
void bn_overlay_free(BnOverlay *overlay); /* may be NULL */

/* Notes a change, and takes over its scene. A thing takes the place of the stored entity with its
 * id, whenever that is loaded. One that is put with no scene at all is that entity itself. */
void bn_overlay_apply(BnOverlay *overlay, const BnThingChange *change);

/* A new reference to the ground, for routes only and with its input. `chunks` is NULL until there
 * are any. `earlier` is the last result that was used, or the first ground. NULL and `error` on
 * failure. */
BnGround *bn_overlay_update(BnOverlay *overlay, BnChunkSelection *chunks, BnGround *earlier,
                            GError **error);
