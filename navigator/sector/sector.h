/* A sector is a part of a streamed level that is loaded by itself. It holds its cells on a fixed
 * grid of tiles, and a chunk for each combination of sectors that can share a tile
 * (docs/sectors.md). It never changes, so any thread may read it. */
#pragma once

#include "navigator/build/measure.h"
#include "navigator/format/geometry.h"
#include "navigator/sector/guid.h"

#define BN_SECTOR_SUFFIX ".bnsector"

/* u. The side of a tile is a power of two in this range. */
#define BN_MIN_SECTOR_TILE 256.0
#define BN_MAX_SECTOR_TILE 65536.0

bool bn_sector_tile_size_is_valid(double size);

typedef struct BnSector BnSector;

typedef struct BnSectorInfo {
    BnGuid guid;
    const char *name; /* valid UTF-8 */
    const char *note; /* for the builder's own use, such as the game's name */
    bool has_box;
    BnRect box;
    BnBox bounds; /* of its own geometry; may be empty */
    int n_tiles;  /* in which it has cells */
    int n_chunks; /* alternatives to those, for when other sectors are loaded */
} BnSectorInfo;

BnSector *bn_sector_ref(const BnSector *sector);
void bn_sector_unref(BnSector *sector); /* may be NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnSector, bn_sector_unref)

const BnSectorInfo *bn_sector_info(const BnSector *sector);

/* NULL for a file of version 1, for which the second gives an error. */
const BnGeometry *bn_sector_geometry(const BnSector *sector);
bool bn_sector_check_geometry(const BnSector *sector, GError **error);

/* Appends the square (BnRect) of each tile in which it has chunks. */
void bn_sector_list_overlaps(const BnSector *sector, GArray *squares);

/* Keeps none of the bytes. `name` is what errors call them. */
BnSector *bn_sector_parse(const void *bytes, size_t size, const char *name, GError **error);
BnSector *bn_sector_read(const char *path, GError **error);

/* The contents of its file. The same geometry and rules always give the same bytes. */
GBytes *bn_sector_bytes(const BnSector *sector);

/* The ground of these sectors together, which does not depend on their order. bn_ground_finish has
 * not been called on it. `earlier` may be NULL, or an earlier result of this function: only what
 * differs from it is then computed. The rules are the sectors' own, not those of the options. NULL
 * and a BN_NAVIGATOR_ERROR_SECTORS if two of them cannot be loaded together. */
BnGround *bn_sectors_join(BnSector *const *sectors, int count, const BnGround *earlier,
                          const BnMeasureOptions *options, GError **error);
