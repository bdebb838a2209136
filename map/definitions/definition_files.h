/* Finds and reads the FGD, .ent and .def files in which a game describes its classes to editors. */
#pragma once

#include "map/definitions/entity_defs.h"
#include "map/vfs/vfs.h"

/* Adds the classes that `defs` lacks. Only loose files in the folders of `vfs` are looked at, so no
 * archive is opened. `game_dir` is guessed if NULL. */
void bn_definition_files_read(BnEntityDefs *defs, const BnMap *map, const char *game_dir,
                              BnVfs *vfs, bool with_defaults);
