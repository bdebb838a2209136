/* What Recast's and Detour's sides of the benchmarks share. C++. */
#pragma once

#include <DetourNavMesh.h>

#include <cstdio>
#include <cstdlib>

inline void require(bool done, const char *what) {
    if (done) return;
    std::fprintf(stderr, "recast: %s failed\n", what);
    std::exit(2);
}

inline void load(dtNavMesh &navmesh, const char *path) {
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
