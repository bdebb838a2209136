/* Derives an export's options from the settings and the game, and sums up an export in words. */
#pragma once

#include "export/export.h"
#include "plugin/config/settings.h"

/* The settings' axes and scale win over the game's. `game` may be NULL. */
bool bn_settings_export_options(const BnSettings *settings, const BnGame *game,
                                BnExportOptions *options, GError **error);

/* "412 polygons, 9 links, 4 tiles; worst error 0". Free with g_free. */
char *bn_mesh_export_text(const BnExport *export);
