/* Finds the entities that a person means by a word: a name, or else a class. */
#pragma once

#include "map/game/variants.h"

/* const BnEntity *, in the map's order: those with that name or, if none has it, of that class.
 * Letter case does not count. Free with g_ptr_array_unref. */
GPtrArray *bn_entities_called(const BnMap *map, const BnGame *game, const char *word);

/* The first of those that one of the variants has, or else the first; NULL if there is none. */
const BnEntity *bn_entity_called(const BnMap *map, const BnGame *game, BnVariants variants,
                                 const char *word);

/* Says that there is none, and offers the nearest name or class. Free with g_free. */
char *bn_unknown_entity_text(const BnMap *map, const BnGame *game, const char *word);
