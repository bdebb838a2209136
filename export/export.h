/* Makes exports: the navmesh or the ground in other programs' formats (docs/exports.md). An export
 * is made in memory, on any thread, and then written with bn_export_write. */
#pragma once

#include "export/common/types.h"

/* The profile to make an agent's router for. It has the same polygons, but where links are left out
 * it has no ability that needs one, so that none is looked for. */
BnProfile bn_export_profile(BnProfile profile, const BnExportOptions *options);

/* Each of the next five returns NULL and `error` on failure. */

/* The agents' navmeshes, combined into one mesh. For OBJ, their ground must have patches. */
BnExport *bn_export_navmesh(const char *path, BnMeshFormat format, const BnExportAgent *agents,
                            int n_agents, const BnExportOptions *options, GError **error);

/* An OBJ of the fill, which unlike a navmesh reaches the walls. The tolerance does not apply. */
BnExport *bn_export_fill(const char *path, const BnGround *ground, const BnProfile *profile,
                         const BnExportOptions *options, GError **error);

/* A portal file of the ground that has this verdict, reason or water, such as "unusable", "low"
 * or "swim". It is in the map's own axes. */
BnExport *bn_export_portals(const char *path, const BnGround *ground, const BnProfile *profile,
                            const char *shown, GError **error);

/* A point file: one line through the points, in the map's own axes. */
BnExport *bn_export_points(const char *path, const BnVec3 *points, int count, GError **error);

/* A point file of a leak's trail, from an entity to the hole. */
BnExport *bn_export_leak(const char *path, const BnLeak *leak, GError **error);

/* The points (BnVec3) for a point file. Free each array with g_array_unref. */
GArray *bn_trail_of_route(const BnRoute *route);
GArray *bn_trail_of_leak(const BnLeak *leak); /* as far as the hole */

/* Which files may be replaced although no export wrote them. */
typedef enum BnReplace { BN_REPLACE_NONE, BN_REPLACE_FIRST, BN_REPLACE_ALL } BnReplace;

/* Writes all of the files or, on failure, leaves every one as it was. */
bool bn_export_write(const BnExport *export, BnReplace replace, GError **error);
