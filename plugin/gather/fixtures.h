/* The last step of gathering, which gives each fixture an id of its own. */
#pragma once

#include "plugin/gather/gather.h"

/* Call it once, when all fixtures have been added. Until then they have provisional ids. */
void bn_gather_fixture_ids(BnGathering *gathering);
