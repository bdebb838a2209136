/* Lists fixtures in the public header's form. */
#pragma once

#include "library/snapshot.h"

/* A list that has the fixture with this id, or is empty if there is none. */
BrushnavFixtures *bn_fixtures_with_id(const BnWorldSnapshot *snapshot, uint64_t id);
