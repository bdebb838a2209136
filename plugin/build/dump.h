/* Writes a build's input and result to OBJ files, as the dump_* settings ask. */
#pragma once

#include "navigator/scene.h"
#include "plugin/config/settings.h"

/* Any thread. Replaces no file but an earlier dump. A map with no path needs a dump_prefix. */
bool bn_dump(const BnSettings *settings, const char *map_path, const BnScene *scene,
             const BnGround *ground, GError **error);
