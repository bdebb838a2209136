/* The export mesh laid out in Detour's tiles, as the files of this folder share it. */
#pragma once

#include "export/mesh/job.h"

typedef struct BnDetourTile {
    int x, y; /* in Detour's tile grid, whose y runs along its z axis */
    BnInts polygons, links;
    int n_vertices; /* an upper bound */
    int n_arrivals; /* two-way links that end in this tile */
} BnDetourTile;

typedef struct BnDetourSet {
    BnMeshJob *job;
    const int *areas; /* for each kind of face */
    BnExportMesh mesh;
    BnPolyMesh poly_mesh;
    BnVec3 origin; /* in Detour's space */
    double size;   /* likewise, of a tile */
    BN_LIST(BnDetourTile) tiles;
    int *tile_of_face;
    int *index_in_tile; /* for each polygon of poly_mesh */
    BnInts long_links;  /* left out, since they end beyond the next tile */
} BnDetourSet;

/* ---- areas.c ---- */

enum { BN_DETOUR_LINK_AREA = 5 };

/* Fills in the export's areas, and returns the area id of each kind of face. On failure, sets the
 * job's error and returns NULL. */
const int *bn_detour_choose_areas(BnMeshJob *job);
void bn_detour_write_areas(const BnMeshJob *job, GString *text);

/* ---- tile.c ---- */

/* Append little-endian values; the last two as 32-bit floats. */
void bn_put_u32(GString *bytes, uint32_t value);
void bn_put_float(GString *bytes, double value);
void bn_put_point(GString *bytes, BnVec3 point);

/* Appends the tile's header and arrays, as dtNavMesh::addTile takes them. */
void bn_detour_write_tile(const BnDetourSet *set, const BnDetourTile *tile, GString *bytes);
