/* The ground in other programs' formats (docs/exports.md). An export is made in memory, on any
 * thread, and then written. Lengths are in u unless they say otherwise. */
#pragma once

#include "export/common/types.h"

/* Each of the next five returns NULL and `error` on failure. */

/* The drawn-back ground of the agents, as one mesh. For OBJ their ground must have patches. */
BnExport *bn_export_navmesh(const char *path, BnMeshFormat format, const BnExportAgent *agents,
                            int n_agents, const BnExportOptions *options, GError **error);

/* An OBJ of the fill itself, which reaches the walls. It is exact at any tolerance. */
BnExport *bn_export_fill(const char *path, const BnGround *ground, const BnProfile *profile,
                         const BnExportOptions *options, GError **error);

/* A portal file of the ground that has this verdict, reason or water, such as "unusable", "low"
 * or "swim". It is in the map's own axes. */
BnExport *bn_export_portals(const char *path, const BnGround *ground, const BnProfile *profile,
                            const char *shown, GError **error);

/* A point file: one line through the points, in the map's own axes. */
BnExport *bn_export_points(const char *path, const BnVec3 *points, int count, GError **error);

/* One of the trail from an entity to the hole. */
BnExport *bn_export_leak(const char *path, const BnLeak *leak, GError **error);

/* The BnVec3 of a point file. Free each with g_array_unref. */
GArray *bn_trail_of_route(const BnRoute *route);
GArray *bn_trail_of_leak(const BnLeak *leak); /* as far as the hole */

/* Which files may be replaced although no export wrote them. */
typedef enum BnReplace { BN_REPLACE_NONE, BN_REPLACE_FIRST, BN_REPLACE_ALL } BnReplace;

/* Writes all of the files or, on failure, leaves every one as it was. */
bool bn_export_write(const BnExport *export, BnReplace replace, GError **error);
