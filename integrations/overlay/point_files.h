/* The portal files (.prt) and point files (.pts) by which an editor shows unusable ground, leaks
 * and routes. They go in brushnav/NAME beside the map, where they cannot replace a map compiler's
 * files. */
#pragma once

#include "export/export.h"
#include "plugin/build/build.h"

/* Free with g_free. */
char *bn_point_files_folder(const char *map_path, const char *name);

/* Those of unusable.prt, crouch.prt, leak.pts, promise-N.pts and route.pts that have something to
 * show. `route` may be NULL. */
BnExport *bn_point_files_export(const char *folder, const BnBuild *build, const BnProfile *profile,
                                const BnRoute *route);

/* Removes the portal and point files of an earlier build that are not among `point_files`, since
 * they would mislead. */
void bn_point_files_remove_stale(const char *folder, const BnExport *point_files);
