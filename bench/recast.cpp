// Recast and Detour's side of bench/compare.py.
//
//   recast build IN.obj OUT WIDTH HEIGHT STEP...   one navmesh for each body, in OUT.0, OUT.1, ...
//   recast route NAVMESH < PAIRS                   for each pair: microseconds, length and the
//                                                  height at its start, or "none"
//   recast ends NAVMESH < PAIRS                    the same, with the time to find its ends
#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

extern "C" {
#include "cli/common/huge_pages.h"
}

namespace {

struct Triangles {
    std::vector<float> vertices;
    std::vector<int> corners;
};

struct Body {
    float width, height, step;
};

void require(bool done, const char *what) {
    if (done) return;
    std::fprintf(stderr, "recast: %s failed\n", what);
    std::exit(1);
}

template <typename Number> void read_three(const char *line, std::vector<Number> &numbers) {
    const char *at = line + 1, *end = line + std::strlen(line);
    for (int i = 0; i < 3; i++)
        at = std::from_chars(std::min(at + 1, end), end, numbers.emplace_back()).ptr;
}

Triangles read_obj(const char *path) {
    FILE *file = std::fopen(path, "rb");
    require(file, "reading the triangles");
    Triangles mesh;
    for (char line[256]; std::fgets(line, sizeof line, file);) {
        if (line[0] == 'v') read_three(line, mesh.vertices);
        if (line[0] == 'f') read_three(line, mesh.corners);
    }
    std::fclose(file);
    require(!mesh.corners.empty(), "finding a triangle");
    for (int &corner : mesh.corners) corner--;
    return mesh;
}

// RecastDemo's defaults. Its edge length, 12 world units, is scaled as 20 agent radii.
rcConfig config_for(const Triangles &mesh, Body body) {
    rcConfig config = {};
    config.walkableRadius = 3;
    config.cs = body.width / 2 / static_cast<float>(config.walkableRadius);
    config.ch = config.cs / 2;
    config.walkableSlopeAngle = 45;
    config.walkableHeight = int(std::ceil(body.height / config.ch - 1e-4));
    config.walkableClimb = int(std::floor(body.step / config.ch + 1e-4));
    config.maxEdgeLen = 20 * config.walkableRadius;
    config.maxSimplificationError = 1.3F;
    config.minRegionArea = 8 * 8;
    config.mergeRegionArea = 20 * 20;
    config.maxVertsPerPoly = 6;
    config.detailSampleDist = 6 * config.cs;
    config.detailSampleMaxError = config.ch;
    rcCalcBounds(mesh.vertices.data(), int(mesh.vertices.size() / 3), config.bmin, config.bmax);
    rcCalcGridSize(config.bmin, config.bmax, config.cs, &config.width, &config.height);
    return config;
}

rcCompactHeightfield *voxelise(rcContext *context, const Triangles &mesh, const rcConfig &c) {
    int n_vertices = int(mesh.vertices.size() / 3), count = int(mesh.corners.size() / 3);
    rcHeightfield *solid = rcAllocHeightfield();
    require(rcCreateHeightfield(context, *solid, c.width, c.height, c.bmin, c.bmax, c.cs, c.ch),
            "the heightfield");
    std::vector<unsigned char> areas(count);
    rcMarkWalkableTriangles(context, c.walkableSlopeAngle, mesh.vertices.data(), n_vertices,
                            mesh.corners.data(), count, areas.data());
    require(rcRasterizeTriangles(context, mesh.vertices.data(), n_vertices, mesh.corners.data(),
                                 areas.data(), count, *solid, c.walkableClimb),
            "rasterising");
    rcFilterLowHangingWalkableObstacles(context, c.walkableClimb, *solid);
    rcFilterLedgeSpans(context, c.walkableHeight, c.walkableClimb, *solid);
    rcFilterWalkableLowHeightSpans(context, c.walkableHeight, *solid);
    rcCompactHeightfield *open = rcAllocCompactHeightfield();
    require(rcBuildCompactHeightfield(context, c.walkableHeight, c.walkableClimb, *solid, *open),
            "compacting");
    rcFreeHeightField(solid);
    return open;
}

rcPolyMesh *polygons_of(rcContext *context, rcCompactHeightfield &open, const rcConfig &c) {
    require(rcErodeWalkableArea(context, c.walkableRadius, open), "eroding");
    require(rcBuildDistanceField(context, open), "the distance field");
    require(rcBuildRegions(context, open, 0, c.minRegionArea, c.mergeRegionArea), "regions");
    rcContourSet *contours = rcAllocContourSet();
    require(rcBuildContours(context, open, c.maxSimplificationError, c.maxEdgeLen, *contours),
            "contours");
    rcPolyMesh *polygons = rcAllocPolyMesh();
    require(rcBuildPolyMesh(context, *contours, c.maxVertsPerPoly, *polygons), "polygons");
    rcFreeContourSet(contours);
    std::fill_n(polygons->flags, polygons->npolys, 1);
    return polygons;
}

void write_navmesh(const rcPolyMesh &polygons, const rcPolyMeshDetail &detail, Body body,
                   const std::string &path) {
    dtNavMeshCreateParams params = {};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyAreas = polygons.areas;
    params.polyFlags = polygons.flags;
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    params.walkableHeight = body.height;
    params.walkableRadius = body.width / 2;
    params.walkableClimb = body.step;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    params.cs = polygons.cs;
    params.ch = polygons.ch;
    params.buildBvTree = true;
    unsigned char *data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&params, &data, &size), "Detour's data");
    FILE *file = std::fopen(path.c_str(), "wb");
    require(file && std::fwrite(data, size, 1, file) == 1 && std::fclose(file) == 0, "writing");
    dtFree(data);
}

void build(const Triangles &mesh, Body body, const std::string &path) {
    rcContext context(false);
    rcConfig config = config_for(mesh, body);
    rcCompactHeightfield *open = voxelise(&context, mesh, config);
    rcPolyMesh *polygons = polygons_of(&context, *open, config);
    rcPolyMeshDetail *detail = rcAllocPolyMeshDetail();
    require(rcBuildPolyMeshDetail(&context, *polygons, *open, config.detailSampleDist,
                                  config.detailSampleMaxError, *detail),
            "the detail mesh");
    rcFreeCompactHeightfield(open);
    write_navmesh(*polygons, *detail, body, path);
    rcFreePolyMesh(polygons);
    rcFreePolyMeshDetail(detail);
}

void load(dtNavMesh &navmesh, const char *path) {
    FILE *file = std::fopen(path, "rb");
    require(file && std::fseek(file, 0, SEEK_END) == 0, "opening the navmesh");
    int size = int(std::ftell(file));
    auto *data = static_cast<unsigned char *>(dtAlloc(size, DT_ALLOC_PERM));
    std::rewind(file);
    require(std::fread(data, size, 1, file) == 1 &&
                dtStatusSucceed(navmesh.init(data, size, DT_TILE_FREE_DATA)),
            "reading the navmesh");
    std::fclose(file);
}

// Finding the polygons at the two ends is timed only `with_ends`.
bool print_route(const dtNavMeshQuery &query, const float *from, const float *to, bool with_ends) {
    enum { MAX_POLYGONS = 4096, REPEATS = 5 };
    static dtPolyRef path[MAX_POLYGONS];
    static float corners[3 * MAX_POLYGONS];
    const float near[] = {8, 18, 8};
    dtQueryFilter filter;
    dtPolyRef first = 0, last = 0;
    float start[3], end[3];
    auto find_ends = [&] {
        query.findNearestPoly(from, near, &filter, &first, start);
        query.findNearestPoly(to, near, &filter, &last, end);
    };
    find_ends();
    if (!first || !last) return false;
    int n_polygons = 0, n_corners = 0;
    double best = INFINITY, length = 0;
    for (int i = 0; i < REPEATS; i++) {
        auto before = std::chrono::steady_clock::now();
        if (with_ends) find_ends();
        query.findPath(first, last, start, end, &filter, path, &n_polygons, MAX_POLYGONS);
        if (!n_polygons || path[n_polygons - 1] != last) return false;
        query.findStraightPath(start, end, path, n_polygons, corners, nullptr, nullptr, &n_corners,
                               MAX_POLYGONS);
        std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - before;
        best = std::min(best, taken.count());
    }
    for (std::ptrdiff_t i = 1; i < n_corners; i++)
        length += dtVdist2D(&corners[3 * i - 3], &corners[3 * i]);
    query.getPolyHeight(first, start, &start[1]);
    std::printf("%.3f %.3f %.4f\n", best, length, start[1]);
    return true;
}

void route(const char *path, bool with_ends) {
    dtNavMesh navmesh;
    load(navmesh, path);
    dtNavMeshQuery query;
    require(dtStatusSucceed(query.init(&navmesh, 16384)), "making a query");
    for (float p[6]; std::scanf("%f %f %f %f %f %f", p, p + 1, p + 2, p + 3, p + 4, p + 5) == 6;) {
        const float from[] = {p[0], p[2], -p[1]}, to[] = {p[3], p[5], -p[4]};
        if (!print_route(query, from, to, with_ends)) std::puts("none");
    }
}

} // namespace

int main(int argc, char **argv) {
    bn_use_huge_pages(); // as our side does
    bool with_ends = argc == 3 && std::strcmp(argv[1], "ends") == 0;
    if (with_ends || (argc == 3 && std::strcmp(argv[1], "route") == 0)) {
        route(argv[2], with_ends);
        return 0;
    }
    require(argc >= 7 && argc % 3 == 1 && std::strcmp(argv[1], "build") == 0,
            "reading the arguments");
    Triangles mesh = read_obj(argv[2]);
    for (int i = 4; i < argc; i += 3)
        build(mesh, {std::stof(argv[i]), std::stof(argv[i + 1]), std::stof(argv[i + 2])},
              argv[3] + ("." + std::to_string((i - 4) / 3)));
    return 0;
}
