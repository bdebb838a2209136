/* One agent's navmesh: convex polygons, the portal edges between them, and off-mesh links, all kept
 * by block. It never changes once it is built, so any thread may read it.
 *
 * Outside a block, a polygon is known by an index that runs across all blocks, in the order of the
 * space. Portal edges, regions and links are numbered likewise. */
#pragma once

#include "base/int_map.h"
#include "route/agent/sweep.h"
#include "route/mesh/stitch.h"

/* A point on the navmesh, and its polygon. */
typedef struct BnLocation {
    int polygon; /* -1 for none */
    BnVec3 at;
} BnLocation;

/* A very long edge has few links, and a route may slide each: both ends by the same fraction of
 * these segments. Such a move is within the agent's limits, but has not been swept. */
typedef struct BnLinkRange {
    BnSegment from, to;
} BnLinkRange;

/* An off-mesh link, with the polygons that it leads from and to. */
typedef struct BnOffMeshLink {
    BnLink link;
    BnBlockRef from, to;
    double length;
    const BnLinkRange *range; /* NULL unless it can slide */
    bool is_closed;           /* by a switch */
    float extra_cost;         /* the share that a filter adds to its cost */
} BnOffMeshLink;

/* How many there are of each, or the index of the first. */
typedef struct BnNavCounts {
    int polygons, portals, regions, links;
    double area; /* u^2 of polygons, or of those that come before */
} BnNavCounts;

typedef struct BnRegionLink {
    int from;      /* a region of the block */
    BnBlockRef to; /* a region */
} BnRegionLink;

/* What bn_navmesh_finish needs of a block's links, so that an update need not read each of them. */
typedef struct BnLinkSummary {
    const BnOffMeshLink *links;  /* that it was made from; switches may replace them */
    const BnRegionLink *regions; /* that they join, each pair once */
    int n_regions;
    bool has_teleports;
} BnLinkSummary;

typedef struct BnNavBlock {
    const BnNavPolygon *polygons; /* those of `mesh`, or a copy with switches applied */
    const BnPortalEdge *portals;
    const int *first_portal;           /* for each polygon, and one more */
    const BnOffMeshLink *links;        /* that start here */
    const int *first_link;             /* likewise; NULL if there are none */
    const BnLinkSummary *link_summary; /* NULL likewise */
    BnNavCounts first;
    const BnBlockMesh *mesh;
    double min_cost;
} BnNavBlock;

/* Islands, and which of them lead to which. See route/mesh/islands.h. */
typedef struct BnIslands {
    const int *of_region;
    const int *first_polygons; /* for each island: its lowest */
    const int *next,
        *first_next; /* island i leads to next[first_next[i]] up to first_next[i + 1] */
    const struct BnClosure *closure; /* see route/mesh/closure.h */
    int count;
} BnIslands;

typedef struct BnNavmesh {
    const BnAgentSpace *agent;
    BnNavBlock *blocks; /* by slot */
    const int *slot_of_polygon;
    BnNavCounts counts;
    BnIslands islands;
    double min_cost;  /* the least cost of any polygon, and at most 1 */
    double link_cost; /* what each off-mesh link costs on top of its length */
    BN_LIST(const BnOffMeshLink *) teleports;
    BnFixtureVolumes volumes;
    BnIntMap closed_doors;             /* its keys are their ids */
    BnFixtureVolumes closed_volumes;   /* theirs, in both positions */
    bool has_new_costs, has_new_links; /* switches have done more than take things away */
    BnBlockResults meshes, portals;    /* BnBlockMesh and BnBlockPortals */
    BnIndex changes; /* the blocks whose cells or polygons differ from the earlier navmesh's */
    BnIndex small_changes;        /* the bounds of just those cells and polygons */
    const BnRenumbering *regions; /* for each slot; a kept region has all its polygons, in order */
} BnNavmesh;

/* Makes the polygons and portal edges of a zeroed navmesh, whose `agent`, `link_cost` and `volumes`
 * are set. It lives in `arena`, and shares the blocks that no change is near with `earlier`, from
 * whose agent space its own was built. The caller clears `navmesh`, even if this unwinds. Links
 * come next, and then bn_navmesh_finish. */
void bn_navmesh_build(BnNavmesh *navmesh, const BnNavmesh *earlier, BnParallel *parallel,
                      BnArena *arena, BnArena *scratch);
void bn_navmesh_clear(BnNavmesh *navmesh);

/* Works out what depends on all blocks: the links' indices, the least cost, and the islands. */
void bn_navmesh_finish(BnNavmesh *navmesh, BnArena *arena, BnArena *scratch);

static inline int bn_navmesh_index(const BnNavmesh *navmesh, BnBlockRef polygon) {
    return navmesh->blocks[polygon.slot].first.polygons + polygon.index;
}

static inline BnBlockRef bn_navmesh_ref(const BnNavmesh *navmesh, int polygon) {
    int slot = navmesh->slot_of_polygon[polygon];
    return (BnBlockRef){slot, polygon - navmesh->blocks[slot].first.polygons};
}

static inline const BnNavPolygon *bn_navmesh_at(const BnNavmesh *navmesh, BnBlockRef polygon) {
    return &navmesh->blocks[polygon.slot].polygons[polygon.index];
}

static inline const BnNavPolygon *bn_navmesh_polygon(const BnNavmesh *navmesh, int polygon) {
    return bn_navmesh_at(navmesh, bn_navmesh_ref(navmesh, polygon));
}

static inline const BnRegion *bn_navmesh_region(const BnNavmesh *navmesh, int polygon) {
    BnBlockRef ref = bn_navmesh_ref(navmesh, polygon);
    return &navmesh->blocks[ref.slot].mesh->regions[bn_navmesh_at(navmesh, ref)->region];
}

/* From 0 up to the number of islands. */
static inline int bn_navmesh_island(const BnNavmesh *navmesh, int polygon) {
    BnBlockRef ref = bn_navmesh_ref(navmesh, polygon);
    return navmesh->islands
        .of_region[navmesh->blocks[ref.slot].first.regions + bn_navmesh_at(navmesh, ref)->region];
}

typedef struct BnPortalEdges {
    const BnPortalEdge *at, *end;
} BnPortalEdges;

/* Those that lead out of a polygon. Some may lead to closed polygons. */
static inline BnPortalEdges bn_navmesh_portals(const BnNavmesh *navmesh, BnBlockRef polygon) {
    const BnNavBlock *block = &navmesh->blocks[polygon.slot];
    const int *first = &block->first_portal[polygon.index];
    return (BnPortalEdges){block->portals + first[0], block->portals + first[1]};
}

typedef struct BnOffMeshLinks {
    const BnOffMeshLink *at, *end;
} BnOffMeshLinks;

/* Those that start on a polygon, open or not. */
static inline BnOffMeshLinks bn_navmesh_links(const BnNavmesh *navmesh, BnBlockRef polygon) {
    const BnNavBlock *block = &navmesh->blocks[polygon.slot];
    if (!block->first_link) return (BnOffMeshLinks){0};
    const int *first = &block->first_link[polygon.index];
    return (BnOffMeshLinks){block->links + first[0], block->links + first[1]};
}

static inline int bn_count_block_links(const BnNavBlock *block) {
    return block->first_link ? block->first_link[block->mesh->index.count] : 0;
}

/* By its index among all links, which takes a binary search. */
const BnOffMeshLink *bn_navmesh_link(const BnNavmesh *navmesh, int index);

static inline bool bn_link_is_open(const BnNavmesh *navmesh, const BnOffMeshLink *link) {
    return !link->is_closed && !bn_navmesh_at(navmesh, link->from)->is_closed &&
           !bn_navmesh_at(navmesh, link->to)->is_closed;
}

static inline double bn_link_cost(const BnNavmesh *navmesh, const BnOffMeshLink *link) {
    double travel_cost = bn_max(bn_navmesh_at(navmesh, link->from)->travel_cost,
                                bn_navmesh_at(navmesh, link->to)->travel_cost);
    return (navmesh->link_cost + link->length * travel_cost) * (1.0 + link->extra_cost);
}

/* Lists the open polygons whose bounds meet a rectangle, in order. */
typedef struct BnPolygonScan {
    const BnNavmesh *navmesh;
    BnRect rect;
    int block, next; /* the block of the space in hand, and where to go on in it */
    int polygon;     /* the one that was found */
} BnPolygonScan;

BnPolygonScan bn_scan_polygons(const BnNavmesh *navmesh, BnRect rect);
bool bn_scan_next(BnPolygonScan *scan);

#define BN_EACH_POLYGON(scan, navmesh, rect)                                                       \
    for (BnPolygonScan(scan) = bn_scan_polygons(navmesh, rect); bn_scan_next(&(scan));)

static inline BnLocation bn_navmesh_location(const BnNavmesh *navmesh, int polygon, BnVec2 at) {
    return (BnLocation){
        polygon, bn_with_z(at, bn_field_at(bn_navmesh_polygon(navmesh, polygon)->height, at))};
}

/* A location with the cell that holds it, which takes a search of its region's cells. */
BnCellLocation bn_navmesh_cell_location(const BnNavmesh *navmesh, BnLocation location);

/* The location in one of a block's regions that is nearest to a point. */
BnLocation bn_nearest_in_region(const BnNavmesh *navmesh, BnBlockRef region, BnVec2 point);

/* Swimming counts level distance, and walking follows the ground. */
static inline BnVec2 bn_nav_polygon_gradient(const BnNavPolygon *polygon) {
    return polygon->water == BN_SWIM ? (BnVec2){0, 0} : polygon->height.gradient;
}

static inline double bn_walk_length(const BnNavPolygon *polygon, BnVec2 from, BnVec2 to) {
    BnVec2 way = bn_sub2(to, from);
    double rise = bn_dot2(bn_nav_polygon_gradient(polygon), way);
    return sqrt(bn_dot2(way, way) + rise * rise);
}

static inline double bn_walk_cost(const BnNavPolygon *polygon, BnVec2 from, BnVec2 to) {
    return polygon->cost * bn_walk_length(polygon, from, to);
}
