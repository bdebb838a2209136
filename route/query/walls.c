/* Finds walls by a breadth-first search through the portal edges that come within a circle and
 * lead away from its centre. A polygon's walls are what its open portal edges leave of its outline.
 */
#include "route/query/outline.h"

/* u. A shorter part of an edge is only the rounding between two portal edges. */
#define MIN_WALL (2 * BN_PORTAL_TOLERANCE)

static inline bool is_near(BnSegment segment, BnVec2 centre, double radius) {
    BnVec2 along = bn_sub2(segment.b, segment.a), apart = bn_sub2(centre, segment.a);
    double projected = bn_dot2(apart, along), whole = bn_dot2(along, along);
    if (projected <= 0 || projected >= whole)
        return bn_within2(projected <= 0 ? segment.a : segment.b, centre, radius);
    double side = bn_cross2(along, apart);
    return side * side <= radius * radius * whole;
}

/* Whether a line from the centre, no longer than `radius`, can meet a segment from its left. */
static inline bool is_in_view(BnSegment segment, BnVec2 centre, double radius) {
    BnVec2 along = bn_sub2(segment.b, segment.a);
    double side = bn_cross2(along, bn_sub2(centre, segment.a)),
           limit = side < 0 ? BN_TOL_CORNER : radius;
    return side * side <= limit * limit * bn_dot2(along, along) && is_near(segment, centre, radius);
}

/* Of the openings in an edge that end after `done`, the one that starts first. */
static BnRange next_opening(const BnWallScan *scan, BnVec2 start, BnVec2 direction, double length) {
    BnRange first = {length, length};
    for (const BnPortalEdge *portal = scan->portals.at; portal < scan->portals.end; portal++) {
        BnVec2 a = bn_sub2(portal->segment.a, start), b = bn_sub2(portal->segment.b, start);
        if (bn_max(fabs(bn_cross2(direction, a)), fabs(bn_cross2(direction, b))) > MIN_WALL)
            continue;
        BnRange opening = {bn_dot2(direction, a), bn_dot2(direction, b)};
        /* The portal edges on the far side of a sliver are as near, but run the other way. */
        if (opening.high > bn_max(scan->done, opening.low) && opening.low < first.low &&
            !bn_navmesh_at(scan->navmesh, portal->to)->is_closed)
            first = opening;
    }
    return first;
}

bool bn_next_wall(BnWallScan *scan, BnSegment *wall) {
    for (; scan->edge < scan->shape.count; scan->edge++, scan->done = 0) {
        BnSegment edge = bn_polygon_edge(scan->shape, scan->edge);
        if (!is_in_view(edge, scan->centre, scan->radius)) continue;
        double length = bn_segment_length(edge);
        while (length - scan->done > MIN_WALL) {
            BnVec2 direction = bn_scale2(bn_sub2(edge.b, edge.a), 1 / length);
            BnRange opening = next_opening(scan, edge.a, direction, length);
            BnRange part = {scan->done, opening.low};
            scan->done = opening.high;
            if (bn_range_size(part) <= MIN_WALL) continue;
            *wall = (BnSegment){bn_along2(edge.a, direction, part.low),
                                bn_along2(edge.a, direction, part.high)};
            if (is_near(*wall, scan->centre, scan->radius)) return true;
        }
    }
    return false;
}

enum { FEW_POLYGONS = 24, FEW_WALLS = 16 };

/* The polygons that were reached, in order. Most searches reach too few for a hash table to pay. */
typedef struct Flood {
    const BnNavmesh *navmesh;
    BnVec2 centre;
    BN_LIST(BnBlockRef) polygons;
    BnIntMap later; /* its keys are those after the first few */
    BnArena *scratch;
} Flood;

static void reach(Flood *flood, BnBlockRef polygon) {
    int count = flood->polygons.count;
    for (int i = 0; i < count && i < FEW_POLYGONS; i++)
        if (bn_refs_equal(flood->polygons.at[i], polygon)) return;
    if (count < FEW_POLYGONS ||
        bn_int_map_number(&flood->later, (uint64_t)bn_navmesh_index(flood->navmesh, polygon),
                          flood->scratch) == count - FEW_POLYGONS)
        BN_PUSH(flood->scratch, flood->polygons, polygon);
}

static Flood start_flood(const BnNavmesh *navmesh, BnLocation from, BnBlockRef few[FEW_POLYGONS],
                         BnArena *scratch) {
    few[0] = bn_navmesh_ref(navmesh, from.polygon);
    return (Flood){navmesh, bn_xy(from.at), {few, 1, FEW_POLYGONS}, .scratch = scratch};
}

static void spread(Flood *flood, BnBlockRef polygon, double radius) {
    for (BnPortalEdges own = bn_navmesh_portals(flood->navmesh, polygon); own.at < own.end;
         own.at++)
        if (is_in_view(own.at->segment, flood->centre, radius) &&
            !bn_navmesh_at(flood->navmesh, own.at->to)->is_closed)
            reach(flood, own.at->to);
}

/* The ground within a circle may wind over or under itself. So a point that is a body higher or
 * lower counts only if a straight line leads to it. */
static bool is_on_same_floor(const BnNavmesh *navmesh, BnLocation from, BnVec3 point) {
    double height = navmesh->agent->min_height;
    if (fabs(point.z - from.at.z) < height) return true;
    BnVec3 stop = bn_raycast(navmesh, from, bn_xy(point)).stop.at;
    return bn_within2(bn_xy(stop), bn_xy(point), BN_TOL_CORNER) && fabs(stop.z - point.z) < height;
}

BnWallHit bn_nearest_wall(const BnNavmesh *navmesh, BnLocation from, double radius,
                          BnArena *scratch) {
    BnArenaMark mark = bn_arena_mark(scratch);
    BnBlockRef few[FEW_POLYGONS];
    Flood flood = start_flood(navmesh, from, few, scratch);
    BnWallHit hit = {.distance = radius, .stop = from};
    for (int i = 0; i < flood.polygons.count; i++) {
        BnBlockRef polygon = flood.polygons.at[i];
        BnWallScan scan = bn_scan_walls(navmesh, polygon, flood.centre, hit.distance);
        for (BnSegment wall; bn_next_wall(&scan, &wall); scan.radius = hit.distance) {
            BnVec2 at = bn_segment_nearest(wall, flood.centre), away = bn_sub2(flood.centre, at);
            BnLocation stop = bn_navmesh_location(navmesh, bn_navmesh_index(navmesh, polygon), at);
            if (!is_on_same_floor(navmesh, from, stop.at)) continue;
            double distance = bn_length2(away);
            hit = (BnWallHit){true, distance,
                              distance > BN_TOL_LIMIT ? bn_scale2(away, 1 / distance)
                                                      : bn_segment_inward(wall),
                              stop};
        }
        spread(&flood, polygon, hit.distance);
    }
    bn_arena_rewind(scratch, mark);
    return hit;
}

typedef BN_LIST(BnNearWall) Walls;

static bool continues(const BnNearWall *first, const BnNearWall *second, double step) {
    return bn_within2(first->segment.b, second->segment.a, 2 * MIN_WALL) &&
           bn_at_most(fabs(first->heights[1] - second->heights[0]), step) &&
           bn_dot2(bn_sub2(first->segment.b, first->segment.a),
                   bn_sub2(second->segment.b, second->segment.a)) > 0 &&
           is_near((BnSegment){first->segment.a, second->segment.b}, first->segment.b,
                   BN_TOL_SHARED);
}

static void add_wall(Walls *walls, BnNearWall wall, double step, BnArena *scratch) {
    for (int i = walls->count - 1; i >= 0; i--) {
        const BnNearWall *other = &walls->at[i];
        bool is_after = continues(other, &wall, step);
        if (!is_after && !continues(&wall, other, step)) continue;
        const BnNearWall *first = is_after ? other : &wall, *second = is_after ? &wall : other;
        wall = (BnNearWall){{first->segment.a, second->segment.b},
                            {first->heights[0], second->heights[1]},
                            bn_min(first->distance, second->distance)};
        walls->at[i] = walls->at[--walls->count];
    }
    BN_PUSH(scratch, *walls, wall);
}

/* An insertion sort that keeps only the first `room`. */
static int take_nearest(const Walls *found, BnNearWall *walls, int room) {
    int count = 0;
    for (int i = 0; i < found->count; i++) {
        int place = count;
        count += count < room;
        for (; place > 0 && walls[place - 1].distance > found->at[i].distance; place--)
            if (place < room) walls[place] = walls[place - 1];
        if (place < room) walls[place] = found->at[i];
    }
    return count;
}

int bn_find_walls(const BnNavmesh *navmesh, BnLocation from, double radius, BnNearWall *walls,
                  int room, BnArena *scratch) {
    BnArenaMark mark = bn_arena_mark(scratch);
    BnBlockRef few[FEW_POLYGONS];
    BnNearWall few_walls[FEW_WALLS];
    Flood flood = start_flood(navmesh, from, few, scratch);
    Walls found = {few_walls, 0, FEW_WALLS};
    for (int i = 0; i < flood.polygons.count; i++) {
        BnBlockRef polygon = flood.polygons.at[i];
        BnField height = bn_navmesh_at(navmesh, polygon)->height;
        BnWallScan scan = bn_scan_walls(navmesh, polygon, flood.centre, radius);
        for (BnSegment wall; bn_next_wall(&scan, &wall);) {
            BnVec2 at = bn_segment_nearest(wall, flood.centre);
            if (is_on_same_floor(navmesh, from, bn_with_z(at, bn_field_at(height, at))))
                add_wall(&found,
                         (BnNearWall){wall,
                                      {bn_field_at(height, wall.a), bn_field_at(height, wall.b)},
                                      bn_distance2(at, flood.centre)},
                         navmesh->agent->profile.step, scratch);
        }
        spread(&flood, polygon, radius);
    }
    int count = take_nearest(&found, walls, room);
    bn_arena_rewind(scratch, mark);
    return count;
}
