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

struct BnLooker {
    const BnTurns *turns;
    const BnTurn *from;
    BnVec2 root;
    int *latest; /* for each polygon: its latest cone, plus 1 */
    bool *seen;  /* for each node */
    BN_LIST(Light) lights;
    BN_LIST(BnSightBeam) beams;
    BN_LIST(int) lanes;
    BN_LIST(BnStride) strides;
    BN_LIST(BnTrail) trails;
    BnSight sight;
    BnArena *arena;
};

BnLooker *bn_looker_new(const BnTurns *turns, BnArena *arena) {
    BnLooker *looker = BN_NEW(arena, BnLooker, 1);
    *looker = (BnLooker){.turns = turns,
                         .latest = BN_NEW0(arena, int, turns->mesh->lanes.count),
                         .seen = BN_NEW0(arena, bool, turns->count),
                         .arena = arena};
    return looker;
}

static BnVec2 root_of(const BnMesh *mesh, const BnTurn *turn) {
    return turn->hand ? turn->exit : bn_just_inside(mesh, turn->lane, turn->exit);
}

/* Whether a point lies left of a ray from the origin, or within BN_VIS_TOLERANCE of it. */
static bool is_left_of(BnVec2 way, BnVec2 point) {
    double side = bn_cross2(way, point);
    return side >= 0 || side * side <= BN_TOUCH * BN_TOUCH * bn_dot2(way, way);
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
static bool is_lit(const BnLooker *looker, int lane, BnWedge wedge) {
    for (int i = looker->latest[lane]; i; i = looker->lights.at[i - 1].rival) {
        const Light *rival = &looker->lights.at[i - 1];
        if (rival->at_root) return true;
        if (holds(rival->wedge, wedge.right) && holds(rival->wedge, wedge.left) &&
            !bn_wedge_is_whole(wedge))
            return true;
    }
    return false;
}

static void add_light(BnLooker *looker, int lane, BnSightBeam beam, BnWedge wedge, bool at_root) {
    if (is_lit(looker, lane, wedge)) return;
    BN_PUSH(looker->arena, looker->lights, (Light){wedge, looker->latest[lane], at_root});
    BN_PUSH(looker->arena, looker->beams, beam);
    BN_PUSH(looker->arena, looker->lanes, lane);
    looker->latest[lane] = looker->lights.count;
}

static bool touches(BnSegment door, BnVec2 root) {
    return bn_within2(bn_segment_nearest(door, root), root, BN_TOUCH);
}

static void light_round_root(BnLooker *looker) {
    const BnMesh *mesh = looker->turns->mesh;
    add_light(looker, looker->from->lane, (BnSightBeam){-1, -1}, looker->from->onward, true);
    for (int beam = 0; beam < looker->lanes.count; beam++) {
        const int *first = &mesh->quilt.first_door[looker->lanes.at[beam]];
        for (int i = first[0]; i < first[1]; i++)
            if (!mesh->n_samples[i] && touches(mesh->quilt.doors.at[i].segment, looker->root))
                add_light(looker, mesh->quilt.doors.at[i].to, (BnSightBeam){i, beam},
                          looker->from->onward, true);
    }
}

static void shine_on_doors(BnLooker *looker, int beam) {
    const BnMesh *mesh = looker->turns->mesh;
    const BnWedge whole = looker->lights.at[beam].wedge;
    const BnVec2 root = looker->root;
    const int *first = &mesh->quilt.first_door[looker->lanes.at[beam]];
    for (int i = first[0], end = first[1]; i < end; i++) {
        const BnDoor *door = &mesh->quilt.doors.at[i];
        BnWedge opening = {bn_sub2(door->segment.a, root), bn_sub2(door->segment.b, root)};
        BnWedge wedge = whole;
        if (bn_cross2(opening.right, opening.left) > 0 && narrow(&wedge, opening) &&
            !mesh->n_samples[i])
            add_light(looker, door->to, (BnSightBeam){i, beam}, wedge, false);
    }
}

static bool is_tangent(const BnApproach *approach, BnVec2 way) {
    double side = bn_cross2(way, approach->tangent);
    return side <= BN_TOUCH ||
           side * side <= BN_TANGENT_SLACK * BN_TANGENT_SLACK * bn_dot2(way, way);
}

static inline void shine_on_turns(BnLooker *looker, int beam, int wanted) {
    const BnTurns *turns = looker->turns;
    const BnTurn *from = looker->from;
    const BnWedge wedge = looker->lights.at[beam].wedge;
    int lane = looker->lanes.at[beam];
    for (int i = turns->first_approach[lane]; i < turns->first_approach[lane + 1]; i++) {
        const BnApproach *approach = &turns->approaches[i];
        if (wanted != ALL_TURNS && approach->turn != wanted) continue;
        BnVec2 way = bn_sub2(approach->at, looker->root);
        if (!lights_up(wedge, way) || !is_tangent(approach, way) || looker->seen[approach->turn])
            continue;
        const BnTurn *to = &turns->all[approach->turn];
        bool turns_back = from->hand * to->hand < 0 && bn_within2(from->exit, to->entry, BN_TOUCH);
        if (to == from || turns_back) continue;
        double cost = bn_stride_cost(bn_mesh_lane(turns->mesh, lane), from->exit, to->entry);
        BN_PUSH(looker->arena, looker->strides,
                (BnStride){approach->turn, (float)(cost + to->toll)});
        BN_PUSH(looker->arena, looker->trails, (BnTrail){beam, i});
        looker->seen[approach->turn] = true;
    }
}

static void begin(BnLooker *looker, const BnTurn *from) {
    const BnMesh *mesh = looker->turns->mesh;
    looker->from = from;
    looker->root = root_of(mesh, from);
    looker->lights.count = looker->beams.count = looker->lanes.count = 0;
    looker->strides.count = looker->trails.count = 0;
    light_round_root(looker);
}

static const BnSight *finish(BnLooker *looker) {
    const BnMesh *mesh = looker->turns->mesh;
    BnRect rect = BN_RECT_EMPTY;
    for (int i = 0; i < looker->lanes.count; i++) {
        looker->latest[looker->lanes.at[i]] = 0;
        rect = bn_rect_union(rect, mesh->index.levels[0][looker->lanes.at[i]]);
    }
    for (int i = 0; i < looker->strides.count; i++)
        looker->seen[looker->strides.at[i].turn] = false;
    looker->sight = (BnSight){bn_rect_grown(rect, BN_TOUCH),
                              looker->strides.count,
                              looker->beams.count,
                              looker->strides.at,
                              looker->trails.at,
                              looker->beams.at,
                              looker->lanes.at};
    return &looker->sight;
}

const BnSight *bn_look(BnLooker *looker, const BnTurn *from) {
    begin(looker, from);
    for (int beam = 0; beam < looker->beams.count; beam++) {
        shine_on_turns(looker, beam, ALL_TURNS);
        shine_on_doors(looker, beam);
    }
    return finish(looker);
}

const BnSight *bn_look_for_turn(BnLooker *looker, const BnTurn *from, int turn) {
    begin(looker, from);
    for (int beam = 0; beam < looker->beams.count && !looker->strides.count; beam++) {
        shine_on_turns(looker, beam, turn);
        shine_on_doors(looker, beam);
    }
    return finish(looker);
}

const BnSight *bn_look_at_lanes(BnLooker *looker, const BnTurn *from) {
    begin(looker, from);
    for (int beam = 0; beam < looker->beams.count; beam++) shine_on_doors(looker, beam);
    return finish(looker);
}

BnVec2 bn_looker_root(const BnLooker *looker) {
    return looker->root;
}

BnWedge bn_looker_wedge(const BnLooker *looker, int beam) {
    return looker->lights.at[beam].wedge;
}

static bool passes_doors(const BnMesh *mesh, const BnSightBeam *beams, int beam, BnSegment way) {
    for (; beams[beam].door >= 0; beam = beams[beam].parent) {
        BnSegment door = mesh->quilt.doors.at[beams[beam].door].segment;
        BnWedge opening = {bn_sub2(door.a, way.a), bn_sub2(door.b, way.a)};
        if (!lights_up(opening, bn_sub2(way.b, way.a)) && !touches(door, way.a)) return false;
    }
    return true;
}

int bn_sight_find(const BnMesh *mesh, const BnSight *sight, const BnTurn *from, int lane,
                  BnVec2 at) {
    for (int i = 0; i < sight->n_beams; i++)
        if (sight->lanes[i] == lane &&
            passes_doors(mesh, sight->beams, i, (BnSegment){root_of(mesh, from), at}))
            return i;
    return -1;
}

size_t bn_sight_size(const BnSight *sight) {
    return sizeof *sight + (sizeof(BnStride) + sizeof(BnTrail)) * (size_t)sight->n_strides +
           (sizeof(BnSightBeam) + sizeof(int)) * (size_t)sight->n_beams;
}

static const void *append(char **next, const void *items, size_t size, int count) {
    void *copy = *next;
    if (count) memcpy(copy, items, size * (size_t)count);
    *next += size * (size_t)count;
    return copy;
}

BnSight *bn_sight_copy(const BnSight *sight) {
    BnSight *copy = malloc(bn_sight_size(sight));
    if (!copy) return NULL;
    char *next = (char *)(copy + 1);
    *copy = *sight;
    copy->strides = append(&next, sight->strides, sizeof(BnStride), sight->n_strides);
    copy->trails = append(&next, sight->trails, sizeof(BnTrail), sight->n_strides);
    copy->beams = append(&next, sight->beams, sizeof(BnSightBeam), sight->n_beams);
    copy->lanes = append(&next, sight->lanes, sizeof(int), sight->n_beams);
    return copy;
}
