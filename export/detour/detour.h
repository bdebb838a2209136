/* Writes the export mesh as a tiled navmesh for Detour. */
#pragma once

#include "export/mesh/job.h"

/* Adds the tile set, an OBJ of the level and the table of areas to the job's export, or sets its
 * error. */
void bn_write_detour(BnMeshJob *job);
