/* Keeps what is overhead in step with the editor's level and overlays, in the background. */
#pragma once

#include "host/model/editor.h"
#include "host/render/overhead.h"

typedef struct BnOverheadTracker BnOverheadTracker;

/* Borrows `editor`. `found` is called when a search has changed the answer. */
BnOverheadTracker *bn_overhead_tracker_new(BnEditor *editor, void (*found)(void *user), void *user);
void bn_overhead_tracker_free(BnOverheadTracker *tracker);

/* The answer for the editor's level as it is now, which lasts until the main loop next runs; NULL
 * if there is none. Starts a search if the answer is out of date. */
const BnOverhead *bn_overhead_tracker_update(BnOverheadTracker *tracker);
