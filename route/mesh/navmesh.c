/* Builds a navmesh in two parallel stages, each only for the blocks that a change is near: their
 * polygons, and then their portal edges. */
#include "route/mesh/navmesh.h"

#include <glib.h>

#include "base/work.h"
#include "geom/identical.h"
#include "route/mesh/islands.h"

/* The sides in a quarter of the disc that is kept from a closed door. */
enum { DOOR_QUARTER_SIDES = 4 };

typedef struct Build {
    BnNavmesh *navmesh;
    const BnNavmesh *earlier;
    BnBody door_body;
    BnHash *volumes; /* for each pending block */
    BnStitchInput stitching;
} Build;

/* NULL if the block is new. */
static const BnBlockMesh *earlier_mesh(const Build *build, int block) {
    const BnBlockSlots *slots = &build->navmesh->agent->slots;
    int slot = slots->of_block[block];
    return slots->cells[slot].is_new ? NULL : build->earlier->meshes.at[slot];
}

static void make_mesh(void *context, int block, BnArena *held, BnArena *scratch) {
    const Build *build = context;
    const BnNavmesh *navmesh = build->navmesh;
    BnBlockMesh *mesh = navmesh->meshes.at[navmesh->agent->slots.of_block[block]];
    const BnBlockMesh *earlier = earlier_mesh(build, block);
    mesh->volumes = build->volumes[block];
    BnAreaCutter cutter = {navmesh->agent, &build->door_body, .volumes = &navmesh->volumes};
    bn_make_block_mesh(mesh, block, cutter,
                       earlier && bn_hashes_equal(earlier->volumes, mesh->volumes) ? earlier : NULL,
                       held, scratch);
}

static void stitch(void *context, int block, BnArena *held G_GNUC_UNUSED, BnArena *scratch) {
    const Build *build = context;
    int slot = build->navmesh->agent->slots.of_block[block];
    bn_stitch_block(build->navmesh->portals.at[slot], &build->stitching, slot, scratch);
}

static bool volumes_identical(const BnFixtureVolume *a, const BnFixtureVolume *b) {
    return a->fixture == b->fixture && a->role == b->role && a->travel_cost == b->travel_cost &&
           a->n_planes == b->n_planes &&
           (a->planes == b->planes ||
            bn_same_bytes(a->planes, b->planes, (size_t)a->n_planes * sizeof(BnPlane)));
}

/* Bounds the volumes of both lists, but for those with which the two start or end alike. */
static BnIndex suspect_volumes(const BnFixtureVolumes *own, const BnFixtureVolumes *old,
                               BnArena *arena) {
    int first = 0, end = own->index.count, old_end = old->index.count;
    while (first < MIN(end, old_end) && volumes_identical(&own->at[first], &old->at[first]))
        first++;
    for (; first < MIN(end, old_end) && volumes_identical(&own->at[end - 1], &old->at[old_end - 1]);
         end--)
        old_end--;
    BnRects rects = {0};
    for (int i = first; i < end; i++) BN_PUSH(arena, rects, own->index.levels[0][i]);
    for (int i = first; i < old_end; i++) BN_PUSH(arena, rects, old->index.levels[0][i]);
    return bn_index_build(rects.at, rects.count, arena);
}

/* A mesh refers to cells as its block's crossings do, so it is made again whenever those are. */
static bool *blocks_to_erode(Build *build, BnArena *scratch) {
    const BnNavmesh *navmesh = build->navmesh, *earlier = build->earlier;
    const BnAgentSpace *agent = navmesh->agent;
    bool *pending = bn_blocks_near(agent->space, &agent->changes, bn_erosion_reach(agent), scratch);
    BnIndex suspects =
        earlier ? suspect_volumes(&navmesh->volumes, &earlier->volumes, scratch) : (BnIndex){0};
    const bool *is_suspect = bn_blocks_near(agent->space, &suspects, agent->reach, scratch);
    build->volumes = BN_NEW(scratch, BnHash, agent->space->n_blocks);
    for (int i = 0; i < agent->space->n_blocks; i++) {
        int slot = agent->slots.of_block[i];
        pending[i] =
            pending[i] || !earlier || agent->results.at[slot] != earlier->agent->results.at[slot];
        if (!pending[i] && !is_suspect[i]) continue;
        build->volumes[i] =
            bn_hash_volumes_near(agent, &navmesh->volumes, agent->space->blocks[i].block.rect);
        pending[i] =
            pending[i] || !bn_hashes_equal(build->volumes[i], earlier_mesh(build, i)->volumes);
    }
    return pending;
}

static const BnRenumbering *renumber_regions(const BnNavmesh *navmesh, const bool *eroded,
                                             BnArena *arena) {
    const BnBlockSlots *slots = &navmesh->agent->slots;
    BnRenumbering *regions = BN_NEW(arena, BnRenumbering, slots->count);
    for (int slot = 0; slot < slots->count; slot++) {
        const BnBlockMesh *mesh = navmesh->meshes.at[slot];
        regions[slot] = mesh && eroded[slots->blocks[slot]] ? mesh->renumbering
                                                            : (BnRenumbering){.is_new = !mesh};
    }
    return regions;
}

/* Adds the bounds of the polygons that only one of two meshes has. */
static void add_changed_polygons(const BnBlockMesh *own, const BnBlockMesh *old, BnRects *rects,
                                 BnArena *arena, BnArena *scratch) {
    BnIntMap gone = {0};
    for (int i = 0; i < old->index.count; i++)
        if (bn_later_index(&own->renumbering, old->polygons[i].region) < 0)
            bn_int_map_add(&gone, bn_hash_polygon(old, i).low, i, scratch);
    for (int i = 0; i < own->index.count; i++) {
        if (bn_earlier_index(&own->renumbering, own->polygons[i].region) >= 0) continue;
        BnIntMapEntry *same = bn_int_map_find(&gone, bn_hash_polygon(own, i).low);
        if (same && same->value >= 0)
            same->value = -1;
        else
            BN_PUSH(arena, *rects, own->index.levels[0][i]);
    }
    for (int i = 0; i < gone.count; i++)
        if (gone.entries[i].value >= 0)
            BN_PUSH(arena, *rects, old->index.levels[0][gone.entries[i].value]);
}

static void find_changes(const Build *build, const bool *eroded, BnArena *arena, BnArena *scratch) {
    BnNavmesh *navmesh = build->navmesh;
    const BnBlockSlots *slots = &navmesh->agent->slots;
    BnRects blocks = bn_index_rects(&slots->changes, arena),
            parts = bn_index_rects(&slots->changed_cells, arena);
    for (int i = 0; i < slots->space->n_blocks; i++) {
        const BnBlockMesh *mesh = navmesh->meshes.at[slots->of_block[i]];
        const BnBlockMesh *before = eroded[i] ? earlier_mesh(build, i) : NULL;
        if (!before || bn_hashes_equal(before->content, mesh->content)) continue;
        BN_PUSH(arena, blocks, slots->space->blocks[i].block.rect);
        add_changed_polygons(mesh, before, &parts, arena, scratch);
    }
    navmesh->changes = bn_index_build(blocks.at, blocks.count, arena);
    navmesh->small_changes = bn_index_build(parts.at, parts.count, arena);
}

static bool borders_on_renumbered(const BnNavmesh *navmesh, const BnBlockMesh *mesh) {
    for (const BnRegion *own = mesh->regions; own < mesh->regions + mesh->n_regions; own++)
        for (int i = own->seams.first; i < own->seams.first + own->seams.count; i++)
            if (bn_is_renumbered(&navmesh->regions[mesh->seams[i].to.slot])) return true;
    return false;
}

static const bool *blocks_to_stitch(const BnNavmesh *navmesh, BnArena *scratch) {
    const BnBlockSlots *slots = &navmesh->agent->slots;
    BnRects rects = {0};
    for (int i = 0; i < slots->space->n_blocks; i++)
        if (bn_is_renumbered(&navmesh->regions[slots->of_block[i]]))
            BN_PUSH(scratch, rects, slots->space->blocks[i].block.rect);
    BnIndex renumbered = bn_index_build(rects.at, rects.count, scratch);
    bool *pending = bn_blocks_near(slots->space, &renumbered, navmesh->agent->reach, scratch);
    for (int i = 0; i < slots->space->n_blocks; i++) {
        int slot = slots->of_block[i];
        pending[i] = pending[i] && (bn_is_renumbered(&navmesh->regions[slot]) ||
                                    borders_on_renumbered(navmesh, navmesh->meshes.at[slot]));
    }
    return pending;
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
        for (int slot = slots->of_block[i], k = navmesh->blocks[slot].mesh->index.count; k > 0; k--)
            *next++ = slot;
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
    navmesh->regions = renumber_regions(navmesh, eroded, arena);
    find_changes(&build, eroded, arena, scratch);
    build.stitching =
        (BnStitchInput){&navmesh->meshes, navmesh->regions, earlier ? &earlier->meshes : NULL,
                        earlier ? &earlier->portals : NULL};
    const bool *pending = blocks_to_stitch(navmesh, scratch);
    bn_block_results_start(&navmesh->portals, &agent->slots, earlier ? &earlier->portals : NULL,
                           pending, sizeof(BnBlockPortals), arena);
    bn_for_pending_blocks(parallel, stitch, &build, pending, n_blocks, scratch);
    number_blocks(navmesh, arena);
}

void bn_navmesh_clear(BnNavmesh *navmesh) {
    bn_block_results_clear(&navmesh->meshes);
    bn_block_results_clear(&navmesh->portals);
}

void bn_navmesh_finish(BnNavmesh *navmesh, BnArena *arena, BnArena *scratch) {
    bn_spend_ticks((int64_t)navmesh->counts.regions * 10);
    const BnBlockSlots *slots = &navmesh->agent->slots;
    navmesh->counts.links = navmesh->teleports.count = navmesh->teleports.capacity = 0;
    navmesh->min_cost = 1;
    for (int i = 0; i < slots->space->n_blocks; i++) {
        BnNavBlock *block = &navmesh->blocks[slots->of_block[i]];
        block->first.links = navmesh->counts.links;
        navmesh->counts.links += bn_count_block_links(block);
        navmesh->min_cost = bn_min(navmesh->min_cost, block->min_cost);
        if (!block->first_link || !block->link_summary->has_teleports) continue;
        for (int k = bn_count_block_links(block) - 1; k >= 0; k--)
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
    for (int i = 0; span.count > 1 && i < span.count && least > -BN_TOL_SHARED; i++) {
        const BnCell *cell = &block->block.cells[cells[i]];
        double outside =
            bn_rects_meet(near, cell->rect) ? bn_polygon_outside(cell->shape, at) : INFINITY;
        /* On a border the answer must not depend on the order of the list. */
        if (outside > least || (outside == least && cells[i] > best)) continue;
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
