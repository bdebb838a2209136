/* A list of ids as a set, to test which entities and brushes an edit applies to. */
#pragma once

#include "map/edit/edit.h"

typedef struct BnIdFilter BnIdFilter;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnIdFilter, g_free)

BnIdFilter *bn_id_filter_new(BnIds ids);
bool bn_id_filter_contains(BnIdFilter *filter, BnId id);

/* Whether it holds the brush's id or that of its entity. */
bool bn_id_filter_has_brush(BnIdFilter *filter, const BnEntity *entity, const BnBrush *brush);

/* Whether it holds the entity's id or that of any of its brushes. */
bool bn_id_filter_has_any_of(BnIdFilter *filter, const BnEntity *entity);

/* Whether it holds the entity's id or those of all its brushes. */
bool bn_id_filter_has_all_of(BnIdFilter *filter, const BnEntity *entity);
