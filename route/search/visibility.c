/* Computes visibility as triangular expansion does, but over convex polygons: a view cone spreads
 * from polygon to polygon, and narrows at each portal edge. It stops at portal edges with samples,
 * where a route may bend. */
#include "route/search/visibility.h"

#include <stdlib.h>

enum { ALL_TURNS = -1 };

typedef struct Light {
    BnWedge wedge;
    int rival;    /* the previous cone in the same polygon, plus 1 */
    bool at_root; /* its polygon touches the viewpoint */
} Light;

struct BnVisScanner {
    const BnVisNodes *turns;
    const BnVisNode *from;
    BnVec2 root;
    int *latest; /* for each polygon: its latest cone, plus 1 */
    bool *seen;  /* for each node */
    BN_LIST(Light) lights;
    BN_LIST(BnViewCone) beams;
    BN_LIST(int) lanes;
    BN_LIST(BnVisEdge) strides;
    BN_LIST(BnVisEdgePath) trails;
    BnNeighbours sight;
    BnArena *arena;
};

BnVisScanner *bn_scanner_new(const BnVisNodes *turns, BnArena *arena) {
    BnVisScanner *looker = BN_NEW(arena, BnVisScanner, 1);
    *looker = (BnVisScanner){.turns = turns,
                             .latest = BN_NEW0(arena, int, turns->mesh->lanes.count),
                             .seen = BN_NEW0(arena, bool, turns->count),
                             .arena = arena};
    return looker;
}

static BnVec2 root_of(const BnNavmesh *mesh, const BnVisNode *turn) {
    return turn->hand ? turn->exit : bn_just_inside(mesh, turn->lane, turn->exit);
}

/* Whether a point lies left of a ray from the origin, or within BN_VIS_TOLERANCE of it. */
static bool is_left_of(BnVec2 way, BnVec2 point) {
    double side = bn_cross2(way, point);
    return side >= 0 || side * side <= BN_VIS_TOLERANCE * BN_VIS_TOLERANCE * bn_dot2(way, way);
}

static bool lights_up(BnWedge wedge, BnVec2 point) {
    return is_left_of(wedge.right, point) && is_left_of(bn_scale2(wedge.left, -1), point);
}

static bool holds(BnWedge wedge, BnVec2 way) {
    return (int)(bn_cross2(wedge.right, way) >= 0) & (int)(bn_cross2(way, wedge.left) >= 0);
}

/* Intersects a wedge with an opening. False if nothing is left. */
static bool narrow(BnWedge *wedge, BnWedge opening) {
    if (bn_wedge_is_whole(*wedge)) {
        *wedge = opening;
        return true;
    }
    if (holds(*wedge, opening.right))
        wedge->right = opening.right;
    else if (!holds(opening, wedge->right))
        return false;
    if (bn_cross2(opening.left, wedge->left) > 0) wedge->left = opening.left;
    return bn_cross2(wedge->right, wedge->left) >
           BN_TOL_ROUNDING * bn_dot2(wedge->right, wedge->left);
}

/* Whether an earlier cone in this polygon contains the wedge. A swimmer's views over and under a
 * slab meet again, and would double the cones at each slab. */
static bool is_lit(const BnVisScanner *looker, int lane, BnWedge wedge) {
    for (int i = looker->latest[lane]; i; i = looker->lights.at[i - 1].rival) {
        const Light *rival = &looker->lights.at[i - 1];
        if (rival->at_root) return true;
        if (holds(rival->wedge, wedge.right) && holds(rival->wedge, wedge.left) &&
            !bn_wedge_is_whole(wedge))
            return true;
    }
    return false;
}

static void add_light(BnVisScanner *looker, int lane, BnViewCone beam, BnWedge wedge,
                      bool at_root) {
    if (is_lit(looker, lane, wedge)) return;
    BN_PUSH(looker->arena, looker->lights, (Light){wedge, looker->latest[lane], at_root});
    BN_PUSH(looker->arena, looker->beams, beam);
    BN_PUSH(looker->arena, looker->lanes, lane);
    looker->latest[lane] = looker->lights.count;
}

static bool touches(BnSegment door, BnVec2 root) {
    return bn_within2(bn_segment_nearest(door, root), root, BN_VIS_TOLERANCE);
}

static void light_round_root(BnVisScanner *looker) {
    const BnNavmesh *mesh = looker->turns->mesh;
    add_light(looker, looker->from->lane, (BnViewCone){-1, -1}, looker->from->onward, true);
    for (int beam = 0; beam < looker->lanes.count; beam++) {
        const int *first = &mesh->quilt.first_door[looker->lanes.at[beam]];
        for (int i = first[0]; i < first[1]; i++)
            if (!mesh->n_samples[i] && touches(mesh->quilt.doors.at[i].segment, looker->root))
                add_light(looker, mesh->quilt.doors.at[i].to, (BnViewCone){i, beam},
                          looker->from->onward, true);
    }
}

static void shine_on_doors(BnVisScanner *looker, int beam) {
    const BnNavmesh *mesh = looker->turns->mesh;
    const BnWedge whole = looker->lights.at[beam].wedge;
    const BnVec2 root = looker->root;
    const int *first = &mesh->quilt.first_door[looker->lanes.at[beam]];
    for (int i = first[0], end = first[1]; i < end; i++) {
        const BnPortalEdge *door = &mesh->quilt.doors.at[i];
        BnWedge opening = {bn_sub2(door->segment.a, root), bn_sub2(door->segment.b, root)};
        BnWedge wedge = whole;
        if (bn_cross2(opening.right, opening.left) > 0 && narrow(&wedge, opening) &&
            !mesh->n_samples[i])
            add_light(looker, door->to, (BnViewCone){i, beam}, wedge, false);
    }
}

static bool is_tangent(const BnApproach *approach, BnVec2 way) {
    double side = bn_cross2(way, approach->tangent);
    return side <= BN_VIS_TOLERANCE ||
           side * side <= BN_TANGENT_SLACK * BN_TANGENT_SLACK * bn_dot2(way, way);
}

static inline void shine_on_turns(BnVisScanner *looker, int beam, int wanted) {
    const BnVisNodes *turns = looker->turns;
    const BnVisNode *from = looker->from;
    const BnWedge wedge = looker->lights.at[beam].wedge;
    int lane = looker->lanes.at[beam];
    for (int i = turns->first_approach[lane]; i < turns->first_approach[lane + 1]; i++) {
        const BnApproach *approach = &turns->approaches[i];
        if (wanted != ALL_TURNS && approach->turn != wanted) continue;
        BnVec2 way = bn_sub2(approach->at, looker->root);
        if (!lights_up(wedge, way) || !is_tangent(approach, way) || looker->seen[approach->turn])
            continue;
        const BnVisNode *to = &turns->all[approach->turn];
        bool turns_back =
            from->hand * to->hand < 0 && bn_within2(from->exit, to->entry, BN_VIS_TOLERANCE);
        if (to == from || turns_back) continue;
        double cost = bn_search_cost(bn_navmesh_polygon(turns->mesh, lane), from->exit, to->entry);
        BN_PUSH(looker->arena, looker->strides,
                (BnVisEdge){approach->turn, (float)(cost + to->toll)});
        BN_PUSH(looker->arena, looker->trails, (BnVisEdgePath){beam, i});
        looker->seen[approach->turn] = true;
    }
}

static void begin(BnVisScanner *looker, const BnVisNode *from) {
    const BnNavmesh *mesh = looker->turns->mesh;
    looker->from = from;
    looker->root = root_of(mesh, from);
    looker->lights.count = looker->beams.count = looker->lanes.count = 0;
    looker->strides.count = looker->trails.count = 0;
    light_round_root(looker);
}

static const BnNeighbours *finish(BnVisScanner *looker) {
    const BnNavmesh *mesh = looker->turns->mesh;
    BnRect rect = BN_RECT_EMPTY;
    for (int i = 0; i < looker->lanes.count; i++) {
        looker->latest[looker->lanes.at[i]] = 0;
        rect = bn_rect_union(rect, mesh->index.levels[0][looker->lanes.at[i]]);
    }
    for (int i = 0; i < looker->strides.count; i++)
        looker->seen[looker->strides.at[i].turn] = false;
    looker->sight = (BnNeighbours){bn_rect_grown(rect, BN_VIS_TOLERANCE),
                                   looker->strides.count,
                                   looker->beams.count,
                                   looker->strides.at,
                                   looker->trails.at,
                                   looker->beams.at,
                                   looker->lanes.at};
    return &looker->sight;
}

const BnNeighbours *bn_scan(BnVisScanner *looker, const BnVisNode *from) {
    begin(looker, from);
    for (int beam = 0; beam < looker->beams.count; beam++) {
        shine_on_turns(looker, beam, ALL_TURNS);
        shine_on_doors(looker, beam);
    }
    return finish(looker);
}

const BnNeighbours *bn_scan_for_node(BnVisScanner *looker, const BnVisNode *from, int turn) {
    begin(looker, from);
    for (int beam = 0; beam < looker->beams.count && !looker->strides.count; beam++) {
        shine_on_turns(looker, beam, turn);
        shine_on_doors(looker, beam);
    }
    return finish(looker);
}

const BnNeighbours *bn_scan_polygons(BnVisScanner *looker, const BnVisNode *from) {
    begin(looker, from);
    for (int beam = 0; beam < looker->beams.count; beam++) shine_on_doors(looker, beam);
    return finish(looker);
}

BnVec2 bn_scanner_root(const BnVisScanner *looker) {
    return looker->root;
}

BnWedge bn_scanner_wedge(const BnVisScanner *looker, int beam) {
    return looker->lights.at[beam].wedge;
}

static bool passes_doors(const BnNavmesh *mesh, const BnViewCone *beams, int beam, BnSegment way) {
    for (; beams[beam].door >= 0; beam = beams[beam].parent) {
        BnSegment door = mesh->quilt.doors.at[beams[beam].door].segment;
        BnWedge opening = {bn_sub2(door.a, way.a), bn_sub2(door.b, way.a)};
        if (!lights_up(opening, bn_sub2(way.b, way.a)) && !touches(door, way.a)) return false;
    }
    return true;
}

int bn_neighbours_find_cone(const BnNavmesh *mesh, const BnNeighbours *sight, const BnVisNode *from,
                            int lane, BnVec2 at) {
    for (int i = 0; i < sight->n_beams; i++)
        if (sight->lanes[i] == lane &&
            passes_doors(mesh, sight->beams, i, (BnSegment){root_of(mesh, from), at}))
            return i;
    return -1;
}

size_t bn_neighbours_size(const BnNeighbours *sight) {
    return sizeof *sight + (sizeof(BnVisEdge) + sizeof(BnVisEdgePath)) * (size_t)sight->n_strides +
           (sizeof(BnViewCone) + sizeof(int)) * (size_t)sight->n_beams;
}

static const void *append(char **next, const void *items, size_t size, int count) {
    void *copy = *next;
    if (count) memcpy(copy, items, size * (size_t)count);
    *next += size * (size_t)count;
    return copy;
}

BnNeighbours *bn_neighbours_copy(const BnNeighbours *sight) {
    BnNeighbours *copy = malloc(bn_neighbours_size(sight));
    if (!copy) return NULL;
    char *next = (char *)(copy + 1);
    *copy = *sight;
    copy->strides = append(&next, sight->strides, sizeof(BnVisEdge), sight->n_strides);
    copy->trails = append(&next, sight->trails, sizeof(BnVisEdgePath), sight->n_strides);
    copy->beams = append(&next, sight->beams, sizeof(BnViewCone), sight->n_beams);
    copy->lanes = append(&next, sight->lanes, sizeof(int), sight->n_beams);
    return copy;
}
