/* Selectors: a glob for an entity's class with tests of its keys, as in "prop_*[solid=0]"
 * (docs/game-ini.md). */
#pragma once

#include "map/definitions/entity_defs.h"

typedef struct BnKeyTest BnKeyTest;

/* Splits the tests off `selector`, in place, which leaves the pattern. `tests` receives them, or
 * NULL if there are none. False if they are malformed. */
bool bn_key_tests_split(char *selector, BnKeyTest **tests);

void bn_key_tests_free(BnKeyTest *tests);

/* The name of the key that the last of them is about. */
const char *bn_key_tests_key(const BnKeyTest *tests);

/* Whether the entity passes them all. Keys that it lacks come from `defs`. Both may be NULL. */
bool bn_key_tests_pass(const BnKeyTest *tests, const BnEntity *entity, const BnEntityDefs *defs);
