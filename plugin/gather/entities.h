/* The entities of a gathered map that a game can move and remove. */
#pragma once

#include "navigator/entities.h"
#include "plugin/gather/gather.h"

/* BnSceneEntity: each brush entity and prop that has a name, and each other entity that adds to the
 * scene and is not merged into the world. Their names live as long as the scene. */
GArray *bn_gathered_entities(const BnGathering *gathering);
