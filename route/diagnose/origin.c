/* Floods the graph of islands, and lists each island's regions by a counting sort. */
#include "route/diagnose/origin.h"

#include "route/query/reachable.h"

static void sort_regions(BnOrigin *origin, BnArena *arena) {
    const BnNavmesh *navmesh = origin->navmesh;
    const BnBlockSlots *slots = &navmesh->agent->slots;
    BnBlockRef *open = BN_NEW(arena, BnBlockRef, navmesh->counts.regions);
    int count = 0, *first = BN_NEW0(arena, int, navmesh->islands.count + 1);
    for (int i = 0; i < slots->space->n_blocks; i++)
        for (BnBlockRef region = {slots->of_block[i], 0};
             region.index < navmesh->blocks[region.slot].mesh->n_regions; region.index++)
            if (!bn_region_is_closed(navmesh, region))
                first[bn_region_island(navmesh, open[count++] = region)]++;
    for (int i = 0; i < navmesh->islands.count; i++) first[i + 1] += first[i];
    BnBlockRef *sorted = BN_NEW(arena, BnBlockRef, count);
    for (int i = count - 1; i >= 0; i--)
        sorted[--first[bn_region_island(navmesh, open[i])]] = open[i];
    origin->regions = sorted;
    origin->first_region = first;
}

BnOrigin bn_origin_at(const BnNavmesh *navmesh, const BnBottleneckGraph *graph,
                      BnCellLocation ground, int polygon, BnArena *arena) {
    BnOrigin origin = {navmesh,
                       graph,
                       ground,
                       polygon,
                       bn_reached_islands(navmesh, polygon, arena),
                       .reversed = bn_islands_reversed(&navmesh->islands, arena)};
    sort_regions(&origin, arena);
    return origin;
}

BnIslandSize bn_island_size(const BnOrigin *origin, int island) {
    BnIslandSize size = {.largest = -1};
    for (int i = origin->first_region[island]; i < origin->first_region[island + 1]; i++) {
        const BnNavBlock *block = &origin->navmesh->blocks[origin->regions[i].slot];
        BnSlice polygons = bn_region_at(origin->navmesh, origin->regions[i])->polygons;
        for (int k = polygons.first; k < polygons.first + polygons.count; k++) {
            double area = bn_polygon_area(block->polygons[k].shape);
            size.area += area;
            if (size.largest >= 0 && area <= size.largest_area) continue;
            size.largest_area = area;
            size.largest = block->first.polygons + k;
        }
    }
    return size;
}
