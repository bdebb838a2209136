/* Writes the export mesh as a navigation mesh and a scene for Godot 4. */
#pragma once

#include "export/mesh/job.h"

/* Adds the .tres and the .tscn to the job's export. It changes the job's mesh. */
void bn_write_godot(BnMeshJob *job);
