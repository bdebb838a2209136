/* Wraps dtNavMesh and dtNavMeshQuery for the tests, which are in C. */
#include "tests/export/detour_loader.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshQuery.h>

struct Detour {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
};

static bool add_tiles(Detour *detour, const char *bytes, size_t size) {
    struct {
        int magic, version, count;
        dtNavMeshParams params;
    } set;
    if (size < sizeof set) return false;
    memcpy(&set, bytes, sizeof set);
    if (memcmp(bytes, "TESM", 4) || set.version != 1 ||
        dtStatusFailed(detour->mesh.init(&set.params)))
        return false;
    size_t at = sizeof set;
    for (int i = 0; i < set.count; i++) {
        unsigned head[2]; /* reference and size */
        if (size - at < sizeof head) return false;
        memcpy(head, bytes + at, sizeof head);
        at += sizeof head;
        if (!head[0] || !head[1] || size - at < head[1]) return false;
        auto *data = static_cast<unsigned char *>(dtAlloc(head[1], DT_ALLOC_PERM));
        memcpy(data, bytes + at, head[1]);
        at += head[1];
        if (dtStatusFailed(
                detour->mesh.addTile(data, (int)head[1], DT_TILE_FREE_DATA, head[0], nullptr)))
            return false;
    }
    return at == size;
}

Detour *detour_load(const char *bytes, size_t size) {
    auto *detour = new Detour;
    if (add_tiles(detour, bytes, size) && dtStatusSucceed(detour->query.init(&detour->mesh, 65535)))
        return detour;
    delete detour;
    return nullptr;
}

void detour_free(Detour *detour) {
    delete detour;
}

static double area_from_above(const dtMeshTile *tile, const dtPoly &poly) {
    double twice = 0;
    for (int i = 0; i < poly.vertCount; i++) {
        const float *a = &tile->verts[3 * poly.verts[i]];
        const float *b = &tile->verts[3 * poly.verts[(i + 1) % poly.vertCount]];
        twice += (double)a[2] * b[0] - (double)a[0] * b[2];
    }
    return twice / 2;
}

DetourCounts detour_counts(const Detour *detour) {
    DetourCounts counts = {};
    for (int i = 0; i < detour->mesh.getMaxTiles(); i++) {
        const dtMeshTile *tile = detour->mesh.getTile(i);
        if (!tile->header) continue;
        counts.tiles++;
        for (int k = 0; k < tile->header->polyCount; k++) {
            const dtPoly &poly = tile->polys[k];
            if (poly.getType() == DT_POLYTYPE_GROUND) {
                counts.polygons++;
                counts.max_vertices = std::max<int>(counts.max_vertices, poly.vertCount);
                counts.clockwise += area_from_above(tile, poly) < -1;
                continue;
            }
            int ends = 0;
            for (unsigned link = poly.firstLink; link != DT_NULL_LINK;
                 link = tile->links[link].next)
                ends |= 1 << tile->links[link].edge;
            counts.connections++;
            counts.loose_connections += ends != 3;
        }
    }
    return counts;
}

void detour_set_cost(Detour *detour, int area, float cost) {
    detour->filter.setAreaCost(area, cost);
}

static dtPolyRef find(Detour *detour, const float *at, const float *half_extents, int flags,
                      float *nearest) {
    dtPolyRef polygon = 0;
    detour->filter.setIncludeFlags((unsigned short)flags);
    detour->query.findNearestPoly(at, half_extents, &detour->filter, &polygon, nearest);
    return polygon;
}

DetourPoint detour_nearest(Detour *detour, const float at[3], const float half_extents[3], int flags) {
    DetourPoint nearest = {};
    dtPolyRef found = find(detour, at, half_extents, flags, nearest.at);
    const dtMeshTile *tile;
    const dtPoly *poly;
    if (dtStatusFailed(detour->mesh.getTileAndPolyByRef(found, &tile, &poly))) return nearest;
    nearest.found = true;
    nearest.area = poly->getArea();
    nearest.flags = poly->flags;
    return nearest;
}

DetourPath detour_path(Detour *detour, const float from[3], const float to[3], float half_extents,
                       int flags) {
    DetourPath path = {};
    const float box[] = {half_extents, half_extents, half_extents};
    float start[3], end[3];
    dtPolyRef first = find(detour, from, box, flags, start),
              last = find(detour, to, box, flags, end);
    std::vector<dtPolyRef> polygons(8192);
    int count = 0;
    dtStatus status = detour->query.findPath(first, last, start, end, &detour->filter,
                                             polygons.data(), &count, (int)polygons.size());
    path.found = dtStatusSucceed(status) && !dtStatusDetail(status, DT_PARTIAL_RESULT);
    if (!path.found) return path;
    unsigned char kinds[DETOUR_MAX_CORNERS];
    detour->query.findStraightPath(start, end, polygons.data(), count, path.corners[0], kinds,
                                   nullptr, &path.n_corners, DETOUR_MAX_CORNERS);
    for (int i = 0; i < path.n_corners; i++)
        path.n_connections += (kinds[i] & DT_STRAIGHTPATH_OFFMESH_CONNECTION) != 0;
    return path;
}
