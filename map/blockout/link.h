/* Makes one entity fire another, in the way of its game. */
#pragma once

#include "map/edit/edit.h"
#include "map/game/catalogue.h"

/* A brush stands for its entity. `to` keeps its name if it has one. If not, it takes the name that
 * `from` already fires, so that both are fired, or else a fresh one. Where a game has one target
 * key, a link to a named entity replaces the earlier target. */
bool bn_edit_link(BnEdit *edit, const BnCatalogue *catalogue, BnId from, BnId to, GError **error);
