/* A breadth-first search from the cells of all that is reached. It takes no account of width. */
#include "route/diagnose/candidates.h"

#include "base/int_map.h"
#include "route/diagnose/relaxed_cells.h"

static void add_cells_of(const BnOrigin *origin, int island, BnIntMap *cells, BnArena *scratch) {
    for (int i = origin->first_region[island]; i < origin->first_region[island + 1]; i++)
        for (int k = 0; k < bn_region_at(origin->navmesh, origin->regions[i])->cells.count; k++)
            bn_int_map_number(cells, bn_region_cell(origin->navmesh, origin->regions[i], k),
                              scratch);
}

static void mark_islands_in(const BnNavmesh *navmesh, int cell, bool *islands) {
    BnBlockRef ref = bn_cell_ref(navmesh->agent, cell);
    const BnBlockMesh *mesh = navmesh->blocks[ref.slot].mesh;
    if (!mesh->n_regions) return;
    for (int i = mesh->first_anchor[ref.index]; i < mesh->first_anchor[ref.index + 1]; i++)
        islands[bn_region_island(navmesh, (BnBlockRef){ref.slot, mesh->anchors[i].region})] = true;
}

bool *bn_find_candidate_islands(const BnOrigin *origin, double max_ratio, int max_cells,
                                BnArena *scratch) {
    const BnNavmesh *navmesh = origin->navmesh;
    BnIntMap cells = {0};
    for (int i = 0; i < navmesh->islands.count; i++)
        if (origin->reached[i]) add_cells_of(origin, i, &cells, scratch);
    bool *islands = BN_NEW0(scratch, bool, navmesh->islands.count);
    for (int i = 0; i < cells.count; i++) {
        if (i == max_cells) return NULL;
        int cell = (int)cells.entries[i].key;
        mark_islands_in(navmesh, cell, islands);
        const BnCrossings *crossings = &bn_relaxed_cell(origin->graph, cell, scratch)->crossings;
        for (const BnCrossing *own = crossings->at; own < crossings->at + crossings->count; own++)
            if (bn_crossing_may_be_within(navmesh->agent, cell, own, max_ratio))
                bn_int_map_number(&cells, bn_crossing_to(&navmesh->agent->cells, own), scratch);
    }
    return islands;
}
