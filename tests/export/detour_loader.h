/* Loads a set as RecastDemo does, with Detour's own library. Points are Detour's. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Detour Detour;

/* NULL if Detour refuses the set or a tile, or bytes are left over. */
Detour *detour_load(const char *bytes, size_t size);
void detour_free(Detour *detour);

typedef struct DetourCounts {
    int tiles, polygons, max_vertices;
    int connections, loose_connections; /* the loose ones lack ground at an end */
    int clockwise;                      /* polygons, seen from above */
} DetourCounts;

DetourCounts detour_counts(const Detour *detour);
void detour_set_cost(Detour *detour, int area, float cost);

typedef struct DetourPoint {
    bool found;
    float at[3];
    int area, flags;
} DetourPoint;

/* The nearest point within `half_extents` on a polygon that has one of the flags. */
DetourPoint detour_nearest(Detour *detour, const float at[3], const float half_extents[3],
                           int flags);

enum { DETOUR_MAX_CORNERS = 256 };

typedef struct DetourPath {
    bool found; /* all the way */
    int n_corners, n_connections;
    float corners[DETOUR_MAX_CORNERS][3];
} DetourPath;

DetourPath detour_path(Detour *detour, const float from[3], const float to[3], float half_extents,
                       int flags);

#ifdef __cplusplus
}
#endif
