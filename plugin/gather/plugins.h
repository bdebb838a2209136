/* Loads the plugins that give entities their geometry (plugin/geometry.h). */
#pragma once

#include <glib.h>

#include "plugin/geometry.h"

/* The plugins' tables. The list ends with NULL, and lasts as long as the process. The first call
 * loads them, from the user's own addon folders and never from beside a map. NULL and `error` if
 * one cannot be used, since the ground would be wrong without it. Any thread. */
const BnGeometryTable *const *bn_geometry_plugins(GError **error);
