/* Which parts of a map a list of ids means. Private to map/. */
#pragma once

#include "map/edit/edit.h"

typedef GHashTable BnChoice;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnChoice, g_hash_table_unref)

BnChoice *bn_choice_new(BnIds ids);
bool bn_choice_names(BnChoice *choice, BnId id);

/* By its own id or its entity's. */
bool bn_choice_has_brush(BnChoice *choice, const BnEntity *entity, const BnBrush *brush);

/* By its own id or that of any of its brushes. */
bool bn_choice_touches(BnChoice *choice, const BnEntity *entity);

/* By its own id or those of all its brushes. */
bool bn_choice_covers(BnChoice *choice, const BnEntity *entity);
