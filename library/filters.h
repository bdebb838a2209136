/* Filters: agents that share another's plain router, and switch it by rules of their own. */
#pragma once

#include "library/snapshot.h"

/* The filters of a world, which all of its snapshots share. Any thread. */
BnFilters *bn_filters_new(void);
BnFilters *bn_filters_ref(BnFilters *filters);
void bn_filters_unref(BnFilters *filters);

/* Removes the filter that has this id, or those that were made from the agent that has it. */
void bn_filters_remove(BnFilters *filters, BrushnavAgent id);

/* Whether a snapshot has a filter that was removed. */
bool bn_snapshot_has_removed_filter(const BnWorldSnapshot *snapshot);

/* Gives a new snapshot all filters, and reuses what it can of `earlier`, which may be NULL. */
bool bn_snapshot_add_filters(BnWorldSnapshot *snapshot, const BnWorldSnapshot *earlier,
                             GError **error);
void bn_snapshot_clear_filters(BnWorldSnapshot *snapshot);

/* One that is newer than the snapshot is made for it now. NULL if there is none, and `error` too if
 * memory ran out. */
const BnReadyAgent *bn_snapshot_filter(const BnWorldSnapshot *snapshot, BrushnavAgent id,
                                       GError **error);
