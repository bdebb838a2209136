/* Which parts of a map a list of ids means. Private to map/. */
#pragma once

#include "map/edit/edit.h"

typedef GHashTable BnIdFilter;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnIdFilter, g_hash_table_unref)

BnIdFilter *bn_id_filter_new(BnIds ids);
bool bn_id_filter_contains(BnIdFilter *filter, BnId id);

/* By its own id or its entity's. */
bool bn_id_filter_has_brush(BnIdFilter *filter, const BnEntity *entity, const BnBrush *brush);

/* By its own id or that of any of its brushes. */
bool bn_id_filter_has_any_of(BnIdFilter *filter, const BnEntity *entity);

/* By its own id or those of all its brushes. */
bool bn_id_filter_has_all_of(BnIdFilter *filter, const BnEntity *entity);
