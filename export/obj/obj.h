/* Writes the export mesh, the fill or the level's surfaces as Wavefront OBJ. */
#pragma once

#include "export/mesh/job.h"

/* Adds the OBJ of the mesh and its materials to the job's export, or sets its error. */
void bn_write_mesh_obj(BnMeshJob *job);

/* Adds an OBJ of one profile's fill and its materials to `export`. False and `error` on failure. */
bool bn_write_fill_obj(BnExport *export, const char *path, const BnGround *ground,
                       const BnProfile *profile, const BnExportOptions *options, GError **error);

/* Appends the floors, walls and ceilings around the cells that are inside the level. */
void bn_write_level_obj(GString *text, const BnAgentSpace *walker, const BnAxes *axes);
