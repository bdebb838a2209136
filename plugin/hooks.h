/* The plugins that offer a geometry table. Private to plugin/. */
#pragma once

#include <glib.h>

#include "plugin/geometry.h"

/* Ends with NULL, and lasts as long as the process. They are loaded by the first call, from the
 * user's own addon folders and never from beside a map. NULL and `error` if one cannot be used:
 * the ground would be wrong without it. Any thread. */
const BnGeometryTable *const *bn_geometry_plugins(GError **error);
