/* Copies the portal edges of each block that has such a polygon or borders on one, without those
 * that the door cuts off. */
#include "route/switching/switched_portals.h"

typedef struct Switching {
    BnNavmesh *navmesh;
    BnCeilings ceilings;
} Switching;

static const BnRegion *region_of(const BnNavmesh *navmesh, BnBlockRef polygon) {
    return &navmesh->blocks[polygon.slot].mesh->regions[bn_navmesh_at(navmesh, polygon)->region];
}

static double ceiling_of(const Switching *switching, BnBlockRef polygon) {
    const double *ceilings = switching->ceilings[polygon.slot];
    int area = ceilings ? region_of(switching->navmesh, polygon)->area : -1;
    return area < 0 ? INFINITY : ceilings[area];
}

/* Whether the body does not fit between the door over one polygon and the floor of another. */
static bool is_cut_off(const Switching *switching, BnBlockRef under, BnBlockRef other,
                       BnSegment edge) {
    const BnNavmesh *navmesh = switching->navmesh;
    double ceiling = ceiling_of(switching, under);
    if (ceiling == INFINITY) return false;
    BnPolygon ends = {(BnVec2[]){edge.a, edge.b}, 2};
    double floor = bn_polygon_range(ends, region_of(navmesh, other)->floor).high;
    return !bn_at_most(floor, bn_polygon_range(ends, region_of(navmesh, under)->floor).high) &&
           !bn_at_least(ceiling - floor, navmesh->agent->min_height);
}

static void switch_block(const Switching *switching, int slot, BnArena *arena, BnArena *scratch) {
    BnNavmesh *navmesh = switching->navmesh;
    BnNavBlock *block = &navmesh->blocks[slot];
    int n_polygons = block->mesh->index.count, count = 0;
    BnPortalEdge *kept = BN_NEW(arena, BnPortalEdge, block->first_portal[n_polygons]);
    int *first = BN_NEW0(arena, int, n_polygons + 1);
    for (BnBlockRef from = {slot, 0}; from.index < n_polygons; first[++from.index] = count)
        for (BnPortalEdges own = bn_navmesh_portals(navmesh, from); own.at < own.end; own.at++)
            if (!is_cut_off(switching, from, own.at->to, own.at->segment) &&
                !is_cut_off(switching, own.at->to, from, own.at->segment))
                kept[count++] = *own.at;
    BnBlockPortals *portals = navmesh->portals.at[slot] = BN_NEW0(arena, BnBlockPortals, 1);
    block->portals = portals->at = kept;
    block->first_portal = portals->first = first;
    portals->count = count;
    bn_list_regions_beyond(portals, &navmesh->meshes, slot, arena, scratch);
}

static void list_neighbours(const Switching *switching, int slot, BnIntMap *slots,
                            BnArena *scratch) {
    const BnNavmesh *navmesh = switching->navmesh;
    bn_int_map_number(slots, (uint64_t)slot, scratch);
    for (BnBlockRef from = {slot, 0}; from.index < navmesh->blocks[slot].mesh->index.count;
         from.index++)
        for (BnPortalEdges own = bn_navmesh_portals(navmesh, from);
             own.at < own.end && ceiling_of(switching, from) < INFINITY; own.at++)
            bn_int_map_number(slots, (uint64_t)own.at->to.slot, scratch);
}

void bn_switch_portals(BnNavmesh *navmesh, BnCeilings ceilings, BnArena *arena, BnArena *scratch) {
    Switching switching = {navmesh, ceilings};
    BnIntMap slots = {0};
    for (int slot = 0; slot < navmesh->portals.count; slot++)
        if (ceilings[slot]) list_neighbours(&switching, slot, &slots, scratch);
    if (slots.count)
        navmesh->portals.at = BN_COPY(arena, navmesh->portals.at, navmesh->portals.count);
    for (int i = 0; i < slots.count; i++)
        switch_block(&switching, (int)slots.entries[i].key, arena, scratch);
}
