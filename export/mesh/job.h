/* The writers of meshes. Private to export/. */
#pragma once

#include "export/common/writing.h"
#include "export/mesh/mesh.h"

typedef struct BnMeshJob {
    const char *path;
    BnMeshFormat format;
    const BnExportOptions *options;
    BnAgentSet agent_set;
    BnExportMesh mesh;
    BnExport *export; /* takes the files and the figures */
    GError *error;    /* set on failure */
    BnArena *arena;
} BnMeshJob;
