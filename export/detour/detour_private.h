/* A net laid out in Detour's tiles. Private to export/. */
#pragma once

#include "export/mesh/job.h"

typedef struct BnDetourTile {
    int x, y; /* Detour's: y runs along its z */
    BnInts polygons, links;
    int n_vertices; /* at most */
    int n_arrivals; /* of two-way links */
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
    int *index_in_tile; /* for each polygon */
    BnInts long_links;  /* left out, since they end beyond the next tile */
} BnDetourSet;

/* ---- areas.c ---- */

enum { BN_DETOUR_LINK_AREA = 5 };

/* Fills in the export's areas, and returns the area of each kind of face; or NULL, on failure. */
const int *bn_detour_choose_areas(BnMeshJob *job);
void bn_detour_write_areas(const BnMeshJob *job, GString *text);

/* ---- tile.c ---- */

/* Append little-endian values; the last two as 32-bit floats. */
void bn_put_u32(GString *bytes, uint32_t value);
void bn_put_float(GString *bytes, double value);
void bn_put_point(GString *bytes, BnVec3 point);

/* Appends the tile's nine arrays. */
void bn_detour_write_tile(const BnDetourSet *set, const BnDetourTile *tile, GString *bytes);
