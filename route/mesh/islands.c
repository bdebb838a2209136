/* Union-find over the regions of all blocks. */
#include "route/mesh/islands.h"

#include "base/int_map.h"
#include "base/union_find.h"
#include "route/mesh/closure.h"

typedef struct Arc {
    int from, to;
} Arc;

typedef struct Finder {
    const BnNavmesh *navmesh;
    int *parents;          /* for each region; at last, its island */
    BN_LIST(Arc) one_ways; /* between regions */
    BN_LIST(Arc) arcs;     /* between islands, each once */
    BnIntMap known;
    BnArena *scratch;
} Finder;

static int region_index(const BnNavmesh *navmesh, BnBlockRef region) {
    return navmesh->blocks[region.slot].first.regions + region.index;
}

static bool is_closed(const BnNavmesh *navmesh, BnBlockRef region) {
    const BnNavBlock *block = &navmesh->blocks[region.slot];
    return block->polygons != block->mesh->polygons &&
           block->polygons[block->mesh->regions[region.index].polygons.first].is_closed;
}

/* False if the two regions stay apart. */
static bool join(Finder *finder, BnBlockRef from, BnBlockRef to) {
    const BnNavmesh *navmesh = finder->navmesh;
    Arc arc = {region_index(navmesh, from), region_index(navmesh, to)};
    int a = bn_find_root(finder->parents, arc.from), b = bn_find_root(finder->parents, arc.to);
    if (a == b || is_closed(navmesh, to)) return a == b;
    if (!bn_region_borders_on(navmesh->portals.at[to.slot], to.index, from)) {
        BN_PUSH(finder->scratch, finder->one_ways, arc);
        return false;
    }
    finder->parents[a > b ? a : b] = a > b ? b : a;
    return true;
}

/* If not, a closed region may part those that stitching has joined. */
static bool is_unswitched(const BnNavBlock *block) {
    return block->polygons == block->mesh->polygons;
}

static void start_parents(const Finder *finder, int slot) {
    const BnNavBlock *block = &finder->navmesh->blocks[slot];
    const BnBlockPortals *portals = finder->navmesh->portals.at[slot];
    const int *roots = is_unswitched(block) ? portals->roots : NULL;
    int first = block->first.regions, count = block->mesh->n_regions,
        *own = finder->parents + first;
    for (int i = 0; i < count; i++) own[i] = first + (roots ? roots[i] : i);
}

/* Most arcs are between the same two parents as the one before. */
static void join_arcs(Finder *finder, int slot, const BnBlockPortals *portals) {
    const int *parents = finder->parents,
              *own = parents + finder->navmesh->blocks[slot].first.regions;
    Arc joined = {-1, -1};
    for (const BnRegionArc *arc = portals->arcs; arc < portals->arcs + portals->n_arcs; arc++) {
        Arc both = {own[arc->from], parents[region_index(finder->navmesh, arc->to)]};
        if (both.from != both.to && (both.from != joined.from || both.to != joined.to) &&
            join(finder, (BnBlockRef){slot, arc->from}, arc->to))
            joined = both;
    }
}

static void join_block(Finder *finder, int slot) {
    const BnNavBlock *block = &finder->navmesh->blocks[slot];
    const BnBlockPortals *portals = finder->navmesh->portals.at[slot];
    if (is_unswitched(block)) {
        join_arcs(finder, slot, portals);
        return;
    }
    for (BnBlockRef from = {slot, 0}; from.index < block->mesh->n_regions; from.index++)
        for (int i = portals->first_beyond[from.index];
             i < portals->first_beyond[from.index + 1] && !is_closed(finder->navmesh, from); i++)
            join(finder, from, portals->beyond[i]);
}

/* Turns each region's parent into its island. A parent never comes after its child. */
static void number_islands(const Finder *finder, BnIslands *islands, BnArena *arena) {
    const BnBlockSlots *slots = &finder->navmesh->agent->slots;
    BN_LIST(int) firsts = {0};
    int *parents = finder->parents;
    for (int i = 0, region = 0; i < slots->space->n_blocks; i++) {
        const BnNavBlock *block = &finder->navmesh->blocks[slots->of_block[i]];
        for (int end = region + block->mesh->n_regions; region < end; region++) {
            if (parents[region] != region) {
                parents[region] = parents[parents[region]];
                continue;
            }
            const BnRegion *root = &block->mesh->regions[region - block->first.regions];
            parents[region] = firsts.count;
            BN_PUSH(finder->scratch, firsts, block->first.polygons + root->polygons.first);
        }
    }
    islands->count = firsts.count;
    islands->first_polygons = BN_COPY(arena, firsts.at, firsts.count);
}

static void add_arc(Finder *finder, int from_region, int to_region) {
    Arc arc = {finder->parents[from_region], finder->parents[to_region]};
    if (arc.from != arc.to &&
        bn_int_map_number(&finder->known, (uint64_t)arc.from << 32 | (uint64_t)arc.to,
                          finder->scratch) == finder->arcs.count)
        BN_PUSH(finder->scratch, finder->arcs, arc);
}

static int region_of(const BnNavmesh *navmesh, BnBlockRef polygon) {
    return navmesh->blocks[polygon.slot].first.regions + bn_navmesh_at(navmesh, polygon)->region;
}

static void add_links(Finder *finder, int slot) {
    const BnNavmesh *navmesh = finder->navmesh;
    const BnNavBlock *block = &navmesh->blocks[slot];
    const BnLinkSummary *summary = block->link_summary;
    if (!block->first_link) return;
    if (block->links == summary->links) {
        for (const BnRegionLink *own = summary->regions;
             own < summary->regions + summary->n_regions; own++)
            if (!is_closed(navmesh, (BnBlockRef){slot, own->from}) && !is_closed(navmesh, own->to))
                add_arc(finder, block->first.regions + own->from, region_index(navmesh, own->to));
        return;
    }
    for (int i = 0; i < bn_count_block_links(block); i++)
        if (bn_link_is_open(navmesh, &block->links[i]))
            add_arc(finder, region_of(navmesh, block->links[i].from),
                    region_of(navmesh, block->links[i].to));
}

static void sort_arcs(const Finder *finder, BnIslands *islands, BnArena *arena) {
    const Arc *arcs = finder->arcs.at;
    int *first = BN_NEW0(arena, int, islands->count + 1),
        *next = BN_NEW(arena, int, finder->arcs.count);
    for (int i = 0; i < finder->arcs.count; i++) first[arcs[i].from]++;
    for (int i = 0; i < islands->count; i++) first[i + 1] += first[i];
    for (int i = 0; i < finder->arcs.count; i++) next[--first[arcs[i].from]] = arcs[i].to;
    islands->next = next;
    islands->first_next = first;
}

BnIslands bn_find_islands(const BnNavmesh *navmesh, BnArena *arena, BnArena *scratch) {
    const BnBlockSlots *slots = &navmesh->agent->slots;
    Finder finder = {navmesh, BN_NEW(arena, int, navmesh->counts.regions), .scratch = scratch};
    for (int i = 0; i < slots->space->n_blocks; i++) start_parents(&finder, slots->of_block[i]);
    for (int i = 0; i < slots->space->n_blocks; i++) join_block(&finder, slots->of_block[i]);
    BnIslands islands = {.of_region = finder.parents};
    number_islands(&finder, &islands, arena);
    for (int i = 0; i < finder.one_ways.count; i++)
        add_arc(&finder, finder.one_ways.at[i].from, finder.one_ways.at[i].to);
    for (int i = 0; i < slots->space->n_blocks; i++) add_links(&finder, slots->of_block[i]);
    sort_arcs(&finder, &islands, arena);
    islands.closure = bn_closure_new(&islands, arena, scratch);
    return islands;
}

bool bn_leads_to(const BnNavmesh *navmesh, int from, int to, BnArena *scratch) {
    return bn_island_leads_to(&navmesh->islands, bn_navmesh_island(navmesh, from),
                              bn_navmesh_island(navmesh, to), scratch);
}
