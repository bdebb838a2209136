/* Reads a model's points through Assimp. Private to props/. */
#pragma once

#include "geom/vec.h"
#include "map/error.h"

/* At least one BnVec3, in the map's axes, or else NULL and an error that gives only the cause. */
GArray *bn_import_points(const char *path, GError **error);
