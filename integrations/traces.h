/* A build's portal and point files. They lie in a folder of their own, brushnav/NAME beside the
 * map, where no compiler keeps a file. */
#pragma once

#include "export/export.h"
#include "plugin/build.h"

/* Free with g_free. */
char *bn_traces_folder(const char *map_path, const char *name);

/* unusable.prt, crouch.prt, and those of leak.pts, promise-N.pts and route.pts that have something
 * to show. `route` may be NULL. */
BnExport *bn_traces_export(const char *folder, const BnBuild *build, const BnProfile *profile,
                           const BnRoute *route);

/* Removes the point files that an earlier build wrote and `traces` has not: they would mislead. */
void bn_traces_remove_stale(const char *folder, const BnExport *traces);
