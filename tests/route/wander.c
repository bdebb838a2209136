/* A body keeps its heading for some moves, so that it spends most of them against walls. */
#include "tests/route/wander.h"

#include "route/query/queries.h"

enum { N_DIRECTIONS = 16, MAX_WALLS = 512 };

typedef struct Move {
    const BnNavmesh *navmesh;
    BnLocation from;
    BnVec2 to;
    BnArena *scratch;
} Move;

static BnVec2 heading_of(double turns) {
    return (BnVec2){cos(2 * BN_PI * turns), sin(2 * BN_PI * turns)};
}

/* In turns. Most are so little off that a ray grazes a wall for a long way. */
static double along_grid(GRand *random) {
    double turns = g_rand_int_range(random, 0, 8) / 8.0;
    return turns + 2e-5 * g_rand_int_range(random, -3, 4);
}

BnLocation any_location(const BnNavmesh *navmesh, GRand *random) {
    for (;;) {
        int polygon = g_rand_int_range(random, 0, navmesh->counts.polygons);
        const BnNavPolygon *own = bn_navmesh_polygon(navmesh, polygon);
        if (own->is_closed) continue;
        BnVec2 corner = own->shape.points[g_rand_int_range(random, 0, own->shape.count)];
        double inward = g_rand_boolean(random) ? g_rand_double(random) : 0;
        return bn_navmesh_location(navmesh, polygon,
                                   bn_mix2(corner, bn_polygon_centre(own->shape), inward));
    }
}

char *fault_of_standing(const BnNavmesh *navmesh, const GArray *volumes, BnLocation location) {
    if (!bn_location_holds(navmesh, location)) return g_strdup("it is off the navmesh");
    BnWaypoint point = {.at = location.at,
                        .water = bn_navmesh_polygon(navmesh, location.polygon)->water,
                        .link = -1};
    SweepFault fault = {0};
    return sweep_route(volumes, &navmesh->agent->profile,
                       &(BnRoute){.points = &point, .n_points = 1}, &fault)
               ? NULL
               : sweep_fault_text(&fault);
}

static bool swims(const Move *move, BnLocation location) {
    return bn_navmesh_polygon(move->navmesh, location.polygon)->water == BN_SWIM;
}

static const char *fault_of_slide(const Move *move, BnLocation end) {
    const BnAgentSpace *agent = move->navmesh->agent;
    double asked = bn_distance2(bn_xy(move->from.at), move->to),
           left = bn_distance2(bn_xy(end.at), move->to);
    if (left > bn_max(asked, agent->max_gap) + BN_TOL_LIMIT) return "it slid away from its goal";
    if (!swims(move, move->from) && !swims(move, end) &&
        fabs(end.at.z - move->from.at.z) > 2 * agent->profile.step + 2 * asked)
        return "it slid to another storey";
    for (int i = 0; i < N_DIRECTIONS && left > agent->max_gap; i++) {
        BnVec2 probe = bn_along2(bn_xy(end.at), heading_of((double)i / N_DIRECTIONS), 0.5);
        BnVec3 stop =
            bn_walk_straight(move->navmesh, end, bn_with_z(probe, end.at.z), move->scratch).stop;
        if (bn_distance2(bn_xy(stop), move->to) < left - 0.2) return "it stuck, and could go on";
    }
    return NULL;
}

static const char *fault_of_raycast(const Move *move) {
    BnVec2 start = bn_xy(move->from.at), way = bn_sub2(move->to, start),
           far = bn_along2(start, way, 16);
    BnWallHit hit = bn_raycast(move->navmesh, move->from, far);
    if (!bn_location_holds(move->navmesh, hit.stop)) return "a ray left the navmesh";
    if (!hit.is_hit) return NULL;
    if (bn_dot2(hit.normal, way) >= 0) return "a normal faces away from its ray";
    if (bn_nearest_wall(move->navmesh, hit.stop, 1, move->scratch).distance > BN_TOL_CORNER)
        return "a ray stopped at no wall";
    /* A ray that grazes a wall may stop anywhere along it. */
    BnVec3 stop =
        bn_walk_straight(move->navmesh, move->from, bn_with_z(far, 0), move->scratch).stop;
    if (fabs(bn_dot2(bn_sub2(bn_xy(stop), bn_xy(hit.stop.at)), hit.normal)) > 0.5 &&
        bn_distance2(start, bn_xy(stop)) > hit.distance)
        return "a ray stopped before the straight walk did";
    return NULL;
}

static const char *fault_of_walls(const Move *move) {
    double radius = 2 * move->navmesh->agent->profile.width;
    BnNearWall walls[MAX_WALLS];
    int count = bn_find_walls(move->navmesh, move->from, radius, walls, MAX_WALLS, move->scratch);
    BnWallHit nearest = bn_nearest_wall(move->navmesh, move->from, radius, move->scratch);
    if (fabs(nearest.distance - (count ? walls[0].distance : radius)) > BN_TOL_LIMIT)
        return "the first wall is not the nearest";
    for (int i = 0; i < N_DIRECTIONS; i++) {
        BnVec2 to =
            bn_along2(bn_xy(move->from.at), heading_of((i + 0.3) / N_DIRECTIONS), radius - 8);
        BnWallHit hit = bn_raycast(move->navmesh, move->from, to);
        bool is_listed = !hit.is_hit || fabs(hit.stop.at.z - move->from.at.z) >=
                                            move->navmesh->agent->min_height - 1;
        for (int k = 0; k < count && !is_listed; k++)
            is_listed = bn_within2(bn_segment_nearest(walls[k].segment, bn_xy(hit.stop.at)),
                                   bn_xy(hit.stop.at), BN_TOL_CORNER);
        if (!is_listed) return "a ray hit a wall that is not listed";
    }
    return NULL;
}

char *wander(const BnNavmesh *navmesh, const GArray *volumes, BnLocation start, int n_moves,
             GRand *random) {
    BnArena scratch = {0};
    Move move = {navmesh, start, .scratch = &scratch};
    BnVec2 heading = {0};
    char *fault = NULL;
    for (int i = 0; i < n_moves && !fault; i++) {
        /* Half of the headings run along the grid or its diagonals. */
        if (i % 8 == 0)
            heading =
                heading_of(g_rand_boolean(random) ? along_grid(random) : g_rand_double(random));
        move.to = bn_along2(bn_xy(move.from.at), heading, g_rand_double_range(random, 0.1, 12));
        BnLocation end = bn_slide(navmesh, move.from, move.to);
        g_autofree char *standing = fault_of_standing(navmesh, volumes, end);
        const char *what = standing ? standing : fault_of_slide(&move, end);
        if (!what) what = fault_of_raycast(&move);
        if (!what) what = fault_of_walls(&move);
        if (what)
            fault = g_strdup_printf("%s: in polygon %d from %.17g %.17g %g to %.17g %.17g", what,
                                    move.from.polygon, move.from.at.x, move.from.at.y,
                                    move.from.at.z, move.to.x, move.to.y);
        move.from = end;
        bn_arena_reset(&scratch);
    }
    bn_arena_free(&scratch);
    return fault;
}
