// Recast and Detour's side of bench/compare.py.
//
//   recast build IN.obj OUT WIDTH HEIGHT STEP...   one navmesh for each body, in OUT.0, OUT.1, ...
//   recast polygons NAVMESH                        the number of its polygons
//   recast answer NAVMESH < PAIRS                  for each pair: its length from above and the
//                                                  height at its start, or "none"
//   recast time NAVMESH < PAIRS                    times a first and a second pass over all pairs
#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#include "bench/detour.h"

extern "C" {
#include "bench/stopwatch.h"
#include "cli/common/huge_pages.h"
}

namespace {

struct Triangles {
    std::vector<float> vertices;
    std::vector<int> corners;
};

struct Pair {
    float from[3], to[3]; // Y is up
};

struct Body {
    float width, height, step;
};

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

std::vector<Pair> read_pairs() {
    std::vector<Pair> pairs;
    for (float p[6]; std::scanf("%f %f %f %f %f %f", p, p + 1, p + 2, p + 3, p + 4, p + 5) == 6;)
        pairs.push_back({{p[0], p[2], -p[1]}, {p[3], p[5], -p[4]}});
    return pairs;
}

// Its buffers serve every route, as a game's would.
struct Route {
    enum { MAX_POLYGONS = 4096 };
    dtPolyRef path[MAX_POLYGONS];
    float corners[3 * MAX_POLYGONS];
    int n_corners;
};

bool find_route(const dtNavMeshQuery &query, const Pair &pair, Route &route) {
    static const dtQueryFilter filter;
    const float near[] = {8, 18, 8};
    dtPolyRef first = 0, last = 0;
    float start[3], end[3];
    query.findNearestPoly(pair.from, near, &filter, &first, start);
    query.findNearestPoly(pair.to, near, &filter, &last, end);
    if (!first || !last) return false;
    int count = 0;
    query.findPath(first, last, start, end, &filter, route.path, &count, Route::MAX_POLYGONS);
    if (!count || route.path[count - 1] != last) return false;
    query.findStraightPath(start, end, route.path, count, route.corners, nullptr, nullptr,
                           &route.n_corners, Route::MAX_POLYGONS);
    return true;
}

void print_answer(const dtNavMeshQuery &query, const Route &route) {
    double length = 0;
    for (std::ptrdiff_t i = 1; i < route.n_corners; i++)
        length += dtVdist2D(&route.corners[3 * i - 3], &route.corners[3 * i]);
    float height = route.corners[1];
    query.getPolyHeight(route.path[0], route.corners, &height);
    std::printf("%.4f %.4f\n", length, height);
}

void print_answers(const dtNavMeshQuery &query, const std::vector<Pair> &pairs) {
    Route route = {};
    for (const Pair &pair : pairs)
        if (find_route(query, pair, route))
            print_answer(query, route);
        else
            std::puts("none");
}

void time_routes(const dtNavMeshQuery &query, const std::vector<Pair> &pairs) {
    Route route = {};
    for (const char *pass : {"first", "second"}) {
        Stopwatch start = stopwatch_start();
        for (const Pair &pair : pairs) require(find_route(query, pair, route), "finding a route");
        stopwatch_print(start, pass);
    }
}

// The allocator is left alone here, as it is in bench/game.c.
void ask(const std::string &mode, const char *path) {
    dtNavMesh navmesh;
    load(navmesh, path);
    dtNavMeshQuery query;
    require(dtStatusSucceed(query.init(&navmesh, 16384)), "making a query");
    if (mode == "polygons")
        std::printf("%d\n", navmesh.getTileAt(0, 0, 0)->header->polyCount);
    else if (mode == "answer")
        print_answers(query, read_pairs());
    else if (mode == "time")
        time_routes(query, read_pairs());
    else
        require(false, "reading the arguments");
}

} // namespace

int main(int argc, char **argv) {
    if (argc == 3) {
        ask(argv[1], argv[2]);
        return 0;
    }
    bn_use_huge_pages(); // as our command line does
    require(argc >= 7 && argc % 3 == 1 && std::strcmp(argv[1], "build") == 0,
            "reading the arguments");
    Triangles mesh = read_obj(argv[2]);
    for (int i = 4; i < argc; i += 3)
        build(mesh, {std::stof(argv[i]), std::stof(argv[i + 1]), std::stof(argv[i + 2])},
              argv[3] + ("." + std::to_string((i - 4) / 3)));
    return 0;
}
