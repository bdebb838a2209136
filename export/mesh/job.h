/* The state of one navmesh export, which is handed to the writer of its format. For use within
 * export/. */
#pragma once

#include "export/common/writing.h"
#include "export/mesh/mesh.h"

typedef struct BnMeshJob {
    const char *path;
    BnMeshFormat format;
    const BnExportOptions *options;
    BnAgentSet agent_set;
    BnExportMesh mesh;
    BnExport *export; /* receives the files and the counts */
    GError *error;    /* set on failure */
    BnArena *arena, *scratch;
} BnMeshJob;
