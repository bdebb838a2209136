/* The parts of a diff that have files of their own. */
#pragma once

#include "plugin/analysis/diff.h"

/* Fills the areas, pieces and places. */
bool bn_diff_ground(BnDiff *diff, const BnGround *before, const BnGround *after,
                    const BnProfile *profile, GError **error);

/* Fills the connections. */
bool bn_diff_connections(BnDiff *diff, BnRouter *before, BnRouter *after, GError **error);
