/* Builds a navmesh in two parallel stages, each only for the blocks that a change is near: their
 * polygons, and then their portal edges. */
#include "route/mesh/navmesh.h"

#include <glib.h>

#include "route/mesh/islands.h"

/* The sides in a quarter of the disc that is kept from a closed door. */
enum { DOOR_QUARTER_SIDES = 4 };

typedef struct Build {
    BnNavmesh *navmesh;
    const BnNavmesh *earlier;
    BnBody door_body;
    BnHash *volumes; /* for each block */
} Build;

static void make_mesh(void *context, int block, BnArena *held, BnArena *scratch) {
    const Build *build = context;
    const BnNavmesh *navmesh = build->navmesh;
    BnBlockMesh *mesh = navmesh->meshes.at[navmesh->agent->slots.of_block[block]];
    mesh->volumes = build->volumes[block];
    BnAreaCutter cutter = {navmesh->agent, &build->door_body, .volumes = &navmesh->volumes};
    bn_make_block_mesh(mesh, block, cutter, held, scratch);
}

static void stitch(void *context, int block, BnArena *held G_GNUC_UNUSED, BnArena *scratch) {
    const BnNavmesh *navmesh = ((const Build *)context)->navmesh;
    int slot = navmesh->agent->slots.of_block[block];
    bn_stitch_block(navmesh->portals.at[slot], &navmesh->meshes, slot, scratch);
}

/* NULL if the slot is new. */
static const BnBlockMesh *earlier_mesh(const Build *build, int block) {
    int slot = build->navmesh->agent->slots.of_block[block];
    return build->earlier && slot < build->earlier->meshes.count ? build->earlier->meshes.at[slot]
                                                                 : NULL;
}

static bool *blocks_to_erode(Build *build, BnArena *scratch) {
    const BnAgentSpace *agent = build->navmesh->agent;
    const BnSpace *space = agent->space;
    bool *pending =
        bn_blocks_near(space, &agent->slots.changes, agent->reach + agent->profile.width, scratch);
    build->volumes = BN_NEW(scratch, BnHash, space->n_blocks);
    for (int i = 0; i < space->n_blocks; i++) {
        build->volumes[i] =
            bn_hash_volumes_near(agent, &build->navmesh->volumes, space->blocks[i].block.rect);
        pending[i] =
            pending[i] || !bn_hashes_equal(build->volumes[i], earlier_mesh(build, i)->volumes);
    }
    return pending;
}

/* Most blocks that are eroded again come out as they were, and those change nothing further. */
static BnIndex find_changes(const Build *build, const bool *eroded, BnArena *arena) {
    const BnNavmesh *navmesh = build->navmesh;
    const BnBlockSlots *slots = &navmesh->agent->slots;
    BN_LIST(BnRect) rects = {0};
    for (int i = 0; i < slots->changes.count; i++)
        BN_PUSH(arena, rects, slots->changes.levels[0][i]);
    for (int i = 0; i < slots->space->n_blocks; i++) {
        const BnBlockMesh *mesh = navmesh->meshes.at[slots->of_block[i]];
        const BnBlockMesh *before = eroded[i] ? earlier_mesh(build, i) : NULL;
        if (before && !bn_hashes_equal(before->content, mesh->content))
            BN_PUSH(arena, rects, slots->space->blocks[i].block.rect);
    }
    return bn_index_build(rects.at, rects.count, arena);
}

static void number_blocks(BnNavmesh *navmesh, BnArena *arena) {
    const BnBlockSlots *slots = &navmesh->agent->slots;
    BnNavCounts *counts = &navmesh->counts;
    navmesh->blocks = BN_NEW0(arena, BnNavBlock, slots->count);
    for (int i = 0; i < slots->space->n_blocks; i++) {
        int slot = slots->of_block[i];
        const BnBlockMesh *mesh = navmesh->meshes.at[slot];
        const BnBlockPortals *portals = navmesh->portals.at[slot];
        navmesh->blocks[slot] = (BnNavBlock){mesh->polygons,   portals->at,  portals->first,
                                             .first = *counts, .mesh = mesh, mesh->min_cost};
        counts->polygons += mesh->index.count;
        counts->portals += portals->count;
        counts->regions += mesh->n_regions;
        counts->area += mesh->area;
    }
    int *next = BN_NEW(arena, int, counts->polygons);
    navmesh->slot_of_polygon = next;
    for (int i = 0; i < slots->space->n_blocks; i++)
        for (int k = navmesh->blocks[slots->of_block[i]].mesh->index.count; k > 0; k--)
            *next++ = slots->of_block[i];
}

void bn_navmesh_build(BnNavmesh *navmesh, const BnNavmesh *earlier, BnParallel *parallel,
                      BnArena *arena, BnArena *scratch) {
    const BnAgentSpace *agent = navmesh->agent;
    int n_blocks = agent->space->n_blocks;
    Build build = {navmesh, earlier, .door_body = bn_body_around(&agent->body, DOOR_QUARTER_SIDES)};
    const bool *eroded = blocks_to_erode(&build, scratch);
    bn_block_results_start(&navmesh->meshes, &agent->slots, earlier ? &earlier->meshes : NULL,
                           eroded, sizeof(BnBlockMesh), arena);
    bn_for_pending_blocks(parallel, make_mesh, &build, eroded, n_blocks, scratch);
    navmesh->changes = find_changes(&build, eroded, arena);
    bool *pending = bn_blocks_near(agent->space, &navmesh->changes, agent->reach, scratch);
    for (int i = 0; i < n_blocks; i++) pending[i] |= eroded[i];
    bn_block_results_start(&navmesh->portals, &agent->slots, earlier ? &earlier->portals : NULL,
                           pending, sizeof(BnBlockPortals), arena);
    bn_for_pending_blocks(parallel, stitch, &build, pending, n_blocks, scratch);
    number_blocks(navmesh, arena);
}

void bn_navmesh_clear(BnNavmesh *navmesh) {
    bn_block_results_clear(&navmesh->meshes);
    bn_block_results_clear(&navmesh->portals);
}

static int n_links_in(const BnNavBlock *block) {
    return block->first_link ? block->first_link[block->mesh->index.count] : 0;
}

void bn_navmesh_finish(BnNavmesh *navmesh, BnArena *arena, BnArena *scratch) {
    const BnBlockSlots *slots = &navmesh->agent->slots;
    navmesh->counts.links = navmesh->teleports.count = navmesh->teleports.capacity = 0;
    navmesh->min_cost = 1;
    for (int i = 0; i < slots->space->n_blocks; i++) {
        BnNavBlock *block = &navmesh->blocks[slots->of_block[i]];
        block->first.links = navmesh->counts.links;
        navmesh->counts.links += n_links_in(block);
        navmesh->min_cost = bn_min(navmesh->min_cost, block->min_cost);
        for (int k = n_links_in(block) - 1; k >= 0; k--)
            if (block->links[k].link.kind == BN_LINK_TELEPORT &&
                bn_link_is_open(navmesh, &block->links[k]))
                BN_PUSH(arena, navmesh->teleports, &block->links[k]);
    }
    navmesh->islands = bn_find_islands(navmesh, arena, scratch);
}

const BnOffMeshLink *bn_navmesh_link(const BnNavmesh *navmesh, int index) {
    const BnBlockSlots *slots = &navmesh->agent->slots;
    int low = 0, high = slots->space->n_blocks - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (navmesh->blocks[slots->of_block[middle]].first.links <= index)
            low = middle;
        else
            high = middle - 1;
    }
    const BnNavBlock *block = &navmesh->blocks[slots->of_block[low]];
    return &block->links[index - block->first.links];
}

BnPolygonScan bn_scan_polygons(const BnNavmesh *navmesh, BnRect rect) {
    return (BnPolygonScan){navmesh, rect, bn_index_next(&navmesh->agent->space->index, rect, 0), 0,
                           -1};
}

bool bn_scan_next(BnPolygonScan *scan) {
    const BnAgentSpace *agent = scan->navmesh->agent;
    while (scan->block >= 0) {
        const BnNavBlock *block = &scan->navmesh->blocks[agent->slots.of_block[scan->block]];
        int found = bn_index_next(&block->mesh->index, scan->rect, scan->next);
        scan->next = found + 1;
        scan->polygon = block->first.polygons + found;
        if (found < 0)
            scan->block = bn_index_next(&agent->space->index, scan->rect, scan->block + 1);
        else if (!block->polygons[found].is_closed)
            return true;
    }
    return false;
}

BnCellLocation bn_navmesh_cell_location(const BnNavmesh *navmesh, BnLocation location) {
    int slot = navmesh->slot_of_polygon[location.polygon];
    const BnSpaceBlock *block = &navmesh->agent->space->blocks[navmesh->agent->slots.blocks[slot]];
    BnSlice span = bn_navmesh_region(navmesh, location.polygon)->cells;
    const int *cells = navmesh->blocks[slot].mesh->cells + span.first;
    BnVec2 at = bn_xy(location.at);
    BnRect near = bn_rect_grown((BnRect){at, at}, navmesh->agent->max_gap + BN_TOL_CORNER);
    int best = cells[0];
    double least = INFINITY;
    for (int i = 0; span.count > 1 && i < span.count && least > 0; i++) {
        const BnCell *cell = &block->block.cells[cells[i]];
        double outside =
            bn_rects_meet(near, cell->rect) ? bn_polygon_outside(cell->shape, at) : INFINITY;
        if (outside >= least) continue;
        least = outside;
        best = cells[i];
    }
    return (BnCellLocation){block->first_cell + best, location.at};
}

BnLocation bn_nearest_in_region(const BnNavmesh *navmesh, BnBlockRef region, BnVec2 point) {
    const BnNavBlock *block = &navmesh->blocks[region.slot];
    BnSlice polygons = block->mesh->regions[region.index].polygons;
    BnVec2 nearest = point;
    int best = polygons.first;
    double least = INFINITY;
    for (int i = polygons.first; i < polygons.first + polygons.count && least > 0; i++) {
        if (!bn_rects_meet(bn_rect_grown((BnRect){point, point}, least),
                           block->mesh->index.levels[0][i]))
            continue;
        BnVec2 at = bn_polygon_nearest(block->polygons[i].shape, point);
        if (bn_distance2(at, point) >= least) continue;
        least = bn_distance2(at, point);
        nearest = at;
        best = i;
    }
    return bn_navmesh_location(navmesh, block->first.polygons + best, nearest);
}
