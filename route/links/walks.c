/* A walk is found by A* with one point on each portal edge, within an ellipse round its ends.
 * Joined locations are found by a flood over the polygons. */
#include "route/links/walks.h"

#include "base/int_map.h"
#include "base/sort.h"
#include "base/work.h"

/* Body widths by which a flood goes beyond the locations. */
#define FLOOD_MARGIN 1.5

enum { MAX_NODES = 64 };

static uint64_t hash_door(uint64_t fixture, unsigned effect) {
    uint64_t hash = (fixture + effect + 1) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 29;
}

uint64_t bn_doors_over(const BnNavmesh *navmesh, BnBlockRef polygon, uint64_t except) {
    const BnBlockMesh *mesh = navmesh->blocks[polygon.slot].mesh;
    uint64_t doors = 0;
    for (int i = mesh->n_areas ? mesh->regions[mesh->polygons[polygon.index].region].area : -1;
         i >= 0; i = mesh->areas[i].rest)
        if (mesh->areas[i].effect != BN_AREA_ROOM && mesh->areas[i].fixture != except)
            doors += hash_door(mesh->areas[i].fixture, mesh->areas[i].effect);
    return doors;
}

BnDoors bn_doors_near(const BnNavmesh *navmesh, BnRect rect, BnArena *arena) {
    BnDoors doors = {0};
    BN_INDEX_EACH (i, &navmesh->volumes.index, rect) {
        const BnFixtureVolume *part = &navmesh->volumes.at[i];
        if (part->role != BN_ROLE_DOOR) continue;
        if (!doors.count || doors.at[doors.count - 1].fixture != part->fixture)
            BN_PUSH(arena, doors, (BnDoor){part->fixture, BN_BOX_EMPTY});
        BnBox *bounds = &doors.at[doors.count - 1].bounds;
        *bounds = bn_box_union(*bounds, part->bounds);
    }
    return doors;
}

uint64_t bn_doors_within(const BnDoors *doors, BnBox box) {
    uint64_t hash = 0;
    for (int i = 0; i < doors->count; i++) {
        BnBox bounds = doors->at[i].bounds;
        if (bn_rects_meet(bn_box_rect(bounds), bn_box_rect(box)) && bounds.low.z < box.high.z &&
            bounds.high.z > box.low.z)
            hash += hash_door(doors->at[i].fixture, 0);
    }
    return hash;
}

typedef struct Node {
    BnBlockRef polygon;
    BnVec2 at;
    double cost, bound; /* `bound` is INFINITY once it has been expanded */
} Node;

typedef struct Search {
    BnLinkFinder *finder;
    const BnWalkQuery *query;
    BnBlockRef goal;
    double max_length; /* from the start, by way of any point of the walk, to the goal */
    BnRect bounds;     /* of the ellipse that this gives */
    double unit_cost;  /* the least that is expected */
    Node nodes[MAX_NODES];
    int count;
} Search;

static bool may_pass(const Search *search, BnBlockRef polygon) {
    uint64_t doors = bn_doors_over(search->finder->navmesh, polygon, 0);
    return !doors || doors == search->query->doors[0] || doors == search->query->doors[1];
}

/* Where the shortest way between two points touches a segment. */
static BnVec2 crossing_point(BnSegment segment, BnVec2 from, BnVec2 to) {
    BnVec2 along = bn_sub2(segment.b, segment.a), a = bn_sub2(from, segment.a),
           b = bn_sub2(to, segment.a);
    double near = fabs(bn_cross2(along, a)), far = fabs(bn_cross2(along, b)) + BN_TOL_ROUNDING;
    double top = bn_dot2(along, a) * far + bn_dot2(along, b) * near;
    return bn_along2(segment.a, along,
                     bn_clamp(top / ((near + far) * bn_dot2(along, along)), 0, 1));
}

/* Ground seldom rises by more than the distance that is walked, and one step. */
static double distance_to_climb(const BnNavmesh *navmesh, const BnWalkQuery *query, double z) {
    return fabs(query->to.at.z - z) - navmesh->agent->profile.step;
}

/* True if the portal edge leads to the goal in time. */
static bool follow(Search *search, const Node *node, const BnPortalEdge *portal) {
    const BnNavmesh *navmesh = search->finder->navmesh;
    Node *own = search->nodes, *end = own + search->count;
    while (own < end && !bn_refs_equal(own->polygon, portal->to)) own++;
    if (own < end ? own->bound == INFINITY : search->count == MAX_NODES) return false;
    BnVec2 goal = bn_xy(search->query->to.at), at = crossing_point(portal->segment, node->at, goal);
    double left = bn_distance2(at, goal);
    if (left + bn_distance2(at, bn_xy(search->query->from.at)) > search->max_length) return false;
    const BnNavPolygon *polygon = bn_navmesh_at(navmesh, node->polygon);
    double cost = node->cost + bn_walk_cost(polygon, node->at, at);
    left =
        bn_max(left, distance_to_climb(navmesh, search->query, bn_field_at(polygon->height, at)));
    Node next = {portal->to, at, cost, cost + left * search->unit_cost};
    if (next.bound > search->query->max_cost) return false;
    search->finder->looked = bn_rect_with(search->finder->looked, at);
    if (!may_pass(search, next.polygon)) return false;
    if (bn_refs_equal(next.polygon, search->goal))
        return cost + bn_walk_cost(bn_navmesh_at(navmesh, next.polygon), at, goal) <=
               search->query->max_cost;
    if (own == end || next.bound < own->bound) *own = next;
    search->count += own == end;
    return false;
}

static Node *next_node(Search *search) {
    Node *best = search->nodes;
    for (Node *own = best + 1; own < search->nodes + search->count; own++)
        if (own->bound < best->bound) best = own;
    return best->bound < INFINITY ? best : NULL;
}

static BnRect ellipse_bounds(BnVec2 focus, BnVec2 other, double length) {
    BnVec2 middle = bn_mix2(focus, other, 0.5), apart = bn_sub2(other, focus);
    BnVec2 half = {sqrt(bn_max(length * length - apart.y * apart.y, 0)) / 2,
                   sqrt(bn_max(length * length - apart.x * apart.x, 0)) / 2};
    return (BnRect){bn_sub2(middle, half), bn_add2(middle, half)};
}

bool bn_finds_walk(BnLinkFinder *finder, const BnWalkQuery *query) {
    bn_spend_ticks(60);
    const BnNavmesh *navmesh = finder->navmesh;
    BnVec2 from = bn_xy(query->from.at), to = bn_xy(query->to.at);
    BnBlockRef start = bn_navmesh_ref(navmesh, query->from.polygon);
    const BnNavPolygon *first = bn_navmesh_at(navmesh, start);
    Search search;
    search.finder = finder;
    search.query = query;
    search.goal = bn_navmesh_ref(navmesh, query->to.polygon);
    if (!may_pass(&search, start)) return false;
    if (query->from.polygon == query->to.polygon)
        return bn_walk_cost(first, from, to) <= query->max_cost;
    search.unit_cost = bn_min(first->cost, bn_navmesh_at(navmesh, search.goal)->cost);
    search.max_length =
        bn_min(bn_distance2(from, to) + query->max_detour, query->max_cost / search.unit_cost);
    search.bounds = ellipse_bounds(from, to, search.max_length);
    if (distance_to_climb(navmesh, query, query->from.at.z) > search.max_length) return false;
    search.nodes[0] = (Node){start, from, 0, 0};
    search.count = 1;
    for (Node *node = search.nodes; node; node = next_node(&search)) {
        node->bound = INFINITY;
        BnPortalEdges portals = bn_navmesh_portals(navmesh, node->polygon);
        for (const BnPortalEdge *portal = portals.at; portal < portals.end; portal++)
            if (bn_rects_meet(search.bounds, bn_segment_rect(portal->segment)) &&
                follow(&search, node, portal))
                return true;
    }
    return false;
}

typedef struct Flood {
    const BnNavmesh *navmesh;
    BnRect area;
    uint64_t own;
    BnIntMap polygons; /* in the order in which they were reached */
} Flood;

/* The floor under a lift or a low prop can be left but not entered. */
static bool leads_to(const BnNavmesh *navmesh, BnBlockRef from, BnBlockRef to) {
    BnPortalEdges portals = bn_navmesh_portals(navmesh, from);
    while (portals.at < portals.end && !bn_refs_equal(portals.at->to, to)) portals.at++;
    return portals.at < portals.end;
}

/* It may walk into a door's area but not out again, so that no door can part the start from a
 * polygon that is still open. */
static void flood_from(Flood *flood, int start, BnArena *scratch) {
    const BnNavmesh *navmesh = flood->navmesh;
    flood->polygons = (BnIntMap){0};
    bn_int_map_number(&flood->polygons, (uint64_t)start, scratch);
    for (int i = 0; i < flood->polygons.count; i++) {
        BnBlockRef polygon = bn_navmesh_ref(navmesh, (int)flood->polygons.entries[i].key);
        uint64_t doors = bn_doors_over(navmesh, polygon, flood->own);
        BnPortalEdges portals = bn_navmesh_portals(navmesh, polygon);
        for (const BnPortalEdge *portal = portals.at; portal < portals.end; portal++)
            if (bn_rects_meet(flood->area, bn_segment_rect(portal->segment)) &&
                leads_to(navmesh, portal->to, polygon) &&
                (!doors || doors == bn_doors_over(navmesh, portal->to, flood->own)))
                bn_int_map_number(&flood->polygons, (uint64_t)bn_navmesh_index(navmesh, portal->to),
                                  scratch);
    }
}

/* Locations whose test is put off until its answer matters. */
typedef struct Candidates {
    BnLocation *at; /* one that is ruled out has no polygon */
    bool *has_passed;
    int count;
    BnLocationTest *test;
    const void *context;
} Candidates;

static bool passes_test(Candidates *all, int index) {
    if (all->at[index].polygon < 0) return false;
    if (!all->test || all->has_passed[index]) return true;
    all->has_passed[index] = all->test(all->context, all->at[index]);
    if (!all->has_passed[index]) all->at[index].polygon = -1;
    return all->has_passed[index];
}

/* Around those that pass. From the outside in, so that few need the test. */
static BnRect bounds_of_passing(Candidates *all, BnArena *scratch) {
    BnRect bounds = BN_RECT_EMPTY;
    if (!all->test) {
        for (int i = 0; i < all->count; i++) bounds = bn_rect_with(bounds, bn_xy(all->at[i].at));
        return bounds;
    }
    double *depths = BN_NEW(scratch, double, all->count);
    BnVec2 inwards = {1, 0};
    for (int side = 0; side < 4; side++, inwards = bn_left2(inwards)) {
        for (int i = 0; i < all->count; i++) depths[i] = bn_dot2(inwards, bn_xy(all->at[i].at));
        const int *order = bn_sort_indices(depths, all->count, scratch);
        int first = 0;
        while (first < all->count && !passes_test(all, order[first])) first++;
        if (first < all->count) bounds = bn_rect_with(bounds, bn_xy(all->at[order[first]].at));
    }
    return bounds;
}

void bn_keep_nearest_that_pass(BnLinkFinder *finder, BnLocations *locations, BnVec2 point,
                               uint64_t own, BnLocationTest *test, const void *context) {
    const BnAgentSpace *agent = finder->navmesh->agent;
    BnArena *scratch = finder->scratch;
    int count = locations->count;
    if (count < 2) {
        if (count && test && !test(context, locations->at[0])) locations->count = 0;
        return;
    }
    Candidates all = {BN_COPY(scratch, locations->at, count), BN_NEW0(scratch, bool, count), count,
                      test, context};
    Flood flood = {finder->navmesh, bounds_of_passing(&all, scratch), .own = own};
    locations->count = 0;
    if (flood.area.low.x > flood.area.high.x) return;
    flood.area = bn_rect_grown(flood.area, FLOOD_MARGIN * agent->profile.width);
    bn_finder_look(finder, flood.area);
    double *distances = BN_NEW(scratch, double, count);
    for (int i = 0; i < count; i++) distances[i] = bn_distance2(bn_xy(all.at[i].at), point);
    const int *order = bn_sort_indices(distances, count, scratch);
    for (int i = 0; i < count; i++) {
        if (!passes_test(&all, order[i])) continue;
        BnLocation kept = locations->at[locations->count++] = all.at[order[i]];
        flood_from(&flood, kept.polygon, scratch);
        for (BnLocation *other = all.at; other < all.at + count; other++)
            if (fabs(other->at.z - kept.at.z) <= agent->min_height &&
                bn_int_map_find(&flood.polygons, (uint64_t)other->polygon))
                other->polygon = -1;
    }
}

void bn_keep_nearest_of_joined(BnLinkFinder *finder, BnLocations *locations, BnVec2 point,
                               uint64_t own) {
    bn_keep_nearest_that_pass(finder, locations, point, own, NULL, NULL);
}
