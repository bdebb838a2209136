/* A world file (.bnworld), which says which maps and layers are the sectors of a streamed level
 * (docs/sectors.md). It never changes once read. */
#pragma once

#include "map/document.h"
#include "map/io/ini_file.h"
#include "navigator/sector/sector.h"

#define BN_WORLD_SUFFIX ".bnworld"

/* What TrenchBroom calls all that is in no other layer. */
#define BN_DEFAULT_LAYER "Default Layer"

typedef struct BnWorldSector {
    const BnIniSection *section;
    char *name; /* lower-case letters, digits, - and _ */
    BnGuid guid;
    char *map;         /* an absolute path */
    GPtrArray *layers; /* BnIniEntry; if empty, it has all the layers that no other sector names */
    BnVec3 offset;
    bool has_box;
    BnRect box;
    char **sets;     /* the exclusive sets that it is in */
    char **overlaps; /* names of sectors */
} BnWorldSector;

typedef struct BnWorldFile {
    BnIni *ini;
    const char *path;
    char *name;
    double tile_size;
    BnWorldSector *sectors;
    int count; /* at least 1 */
} BnWorldFile;

BnWorldFile *bn_world_file_read(const char *path, GError **error);
void bn_world_file_free(BnWorldFile *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnWorldFile, bn_world_file_free)

/* A sector's index. If there is none of that name, returns -1, with an error at `line` that
 * suggests the nearest name. */
int bn_world_file_find(const BnWorldFile *world, const char *name, int line, GError **error);

bool bn_world_sectors_are_exclusive(const BnWorldSector *a, const BnWorldSector *b);

/* The line of a sector's last key of this name, or 0. */
int bn_world_sector_line(const BnWorldSector *sector, const char *key);

/* The layer that an entity is in. */
const char *bn_layer_of(const BnMap *map, const BnEntity *entity);

/* The names of a map's layers, in the map's order and ending with NULL. Names that differ only in
 * letter case count as one. They are borrowed from the map. */
GPtrArray *bn_layers_of(const BnMap *map);

/* ---- For an editor ---- */

/* The path of the first world file, in a map's folder or one above, that uses the map; or else of
 * the first that cannot be read. NULL if there is neither. Free with g_free. */
char *bn_world_file_of_map(const char *map_path);

/* Writes a world file beside the map, with a sector for each of its layers, and returns its path.
 * It replaces no file. */
char *bn_world_file_create(const BnMap *map, GError **error);

/* Changes or adds one key of a sector, and leaves every other byte as it is. If the result would be
 * invalid, the file is left unchanged. */
bool bn_world_file_set(const char *path, const char *sector, const char *key, const char *value,
                       GError **error);

/* What bn_world_file_set checks with: as bn_world_file_read, of a file that is to become `path`. */
BnWorldFile *bn_world_file_read_as(const char *file, const char *path, GError **error);
