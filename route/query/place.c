/* Puts a body on the navmesh without taking it through a solid. The polygons in a box are tried
 * from the nearest on, each by a line of sight through the cells and past the closed doors. A body
 * that is in a solid may leave that one, and enter no other. */
#include "base/sort.h"
#include "route/mesh/closed_doors.h"
#include "route/query/locate.h"
#include "route/query/outline.h"

/* u. A body is moved out of a solid by this much, or by twice its width if that is more, and then
 * clear of it. A point that is deeper in is taken to be in the rock. */
#define MAX_DEPTH 64.0

/* u. The way out of a solid is sampled so often. */
#define STRIDE 2.0

/* u. Lines of sight run this far over a floor. */
#define CLEARANCE 1.0

typedef struct Body {
    const BnNavmesh *navmesh;
    BnCellLocation feet; /* its cell is -1 in a solid */
    bool stays_in_walls; /* it leaves a solid only by a side that can be seen from its top */
    BnArena *scratch;
} Body;

static BnVec3 raised(BnVec3 point, double rise) {
    return (BnVec3){point.x, point.y, point.z + rise};
}

static const BnCell *cell_of(const BnNavmesh *navmesh, BnCellLocation location) {
    return bn_space_cell(navmesh->agent->space, location.cell);
}

static double ceiling_over(const BnNavmesh *navmesh, BnCellLocation location) {
    return bn_field_at(cell_of(navmesh, location)->ceiling, bn_xy(location.at));
}

/* Feet that are at most a step deep in a floor stand on it. */
static Body body_at(const BnNavmesh *navmesh, BnVec3 point, BnArena *scratch) {
    const BnAgentSpace *agent = navmesh->agent;
    Body body = {navmesh,
                 {bn_space_locate(agent->space, raised(point, BN_TOL_SEAM)), point},
                 .scratch = scratch};
    if (body.feet.cell >= 0) return body;
    body.feet.cell =
        bn_space_locate(agent->space, raised(point, agent->profile.step + BN_TOL_LIMIT));
    if (body.feet.cell >= 0)
        body.feet.at.z = bn_field_at(cell_of(navmesh, body.feet)->floor, bn_xy(point));
    return body;
}

static BnRange body_heights(const BnNavmesh *navmesh) {
    return (BnRange){BN_TOL_SEAM, navmesh->agent->min_height};
}

static bool door_meets(const Body *body, const BnFixtureVolume *door, const BnTrace *trace) {
    return door->role == BN_ROLE_DOOR &&
           !bn_range_is_empty(bn_volume_trace(door, trace, body->scratch));
}

static bool is_in_door(const Body *body, uint64_t fixture) {
    const BnFixtureVolumes *doors = &body->navmesh->closed_volumes;
    BnTrace upright = {body->feet.at, body->feet.at, NULL, body_heights(body->navmesh)};
    BN_INDEX_EACH (i, &doors->index, bn_box_rect(bn_trace_bounds(&upright)))
        if (doors->at[i].fixture == fixture && door_meets(body, &doors->at[i], &upright))
            return true;
    return false;
}

/* Tests an upright line that goes up to the higher end, across, and down. */
static bool passes_other_door(const Body *body, BnVec3 to) {
    const BnNavmesh *navmesh = body->navmesh;
    if (!navmesh->closed_doors.count) return false;
    const BnFixtureVolumes *doors = &navmesh->closed_volumes;
    BnVec3 corners[4];
    bn_link_corners(body->feet.at, to, bn_max(body->feet.at.z, to.z), corners);
    for (int k = 0; k < 3; k++) {
        BnTrace trace = {corners[k],
                         corners[k + 1],
                         NULL,
                         {navmesh->agent->max_climb, navmesh->agent->min_height}};
        BN_INDEX_EACH (i, &doors->index, bn_box_rect(bn_trace_bounds(&trace)))
            if (door_meets(body, &doors->at[i], &trace) && !is_in_door(body, doors->at[i].fixture))
                return true;
    }
    return false;
}

/* Whether a level line joins the air over two points. */
static bool sees(const Body *body, BnCellLocation from, BnCellLocation to) {
    const BnNavmesh *navmesh = body->navmesh;
    double low = bn_max(from.at.z, to.at.z),
           ceiling = bn_min(ceiling_over(navmesh, from), ceiling_over(navmesh, to));
    if (!bn_at_least(ceiling, low)) return false;
    BnSegment line = {bn_xy(from.at), bn_xy(to.at)};
    if (bn_within2(line.a, line.b, BN_TOL_CORNER)) return true;
    /* The point may lie exactly on a wall. */
    line.a = bn_along2(line.a, bn_unit2(bn_sub2(line.b, line.a)), BN_TOL_CORNER);
    const double rises[] = {CLEARANCE, navmesh->agent->max_climb + CLEARANCE};
    for (int i = 0; i < 2; i++)
        if (bn_line_is_free(navmesh->agent, from.cell, line, bn_min(low + rises[i], ceiling),
                            body->scratch))
            return true;
    return false;
}

/* Whether the first air on the way from within a solid sees a location. */
static bool comes_out_at(const Body *body, BnCellLocation to) {
    BnSegment way = {bn_xy(body->feet.at), bn_xy(to.at)};
    double z = bn_max(body->feet.at.z, to.at.z) + CLEARANCE;
    if (ceiling_over(body->navmesh, to) < z) return false;
    int n_strides = (int)(bn_segment_length(way) / STRIDE) + 1;
    for (int i = 1; i <= n_strides; i++) {
        BnVec3 at = bn_with_z(bn_segment_at(way, (double)i / n_strides), z);
        int cell = bn_space_locate(body->navmesh->agent->space, at);
        if (cell >= 0) return sees(body, (BnCellLocation){cell, raised(at, -CLEARANCE)}, to);
    }
    return false;
}

/* The top of the solid that a point is in. Its cell is -1 if it has none. */
static BnCellLocation top_over(const BnSpace *space, BnVec3 point) {
    BnVec2 at = bn_xy(point);
    BnCellLocation top = {-1, bn_with_z(at, INFINITY)};
    BN_INDEX_EACH (index, &space->index, ((BnRect){at, at})) {
        const BnSpaceBlock *block = &space->blocks[index];
        for (int i = 0; i < block->block.n_cells; i++) {
            const BnCell *cell = &block->block.cells[i];
            if (cell->platform || !bn_rects_meet(cell->rect, (BnRect){at, at})) continue;
            double z = bn_field_at(cell->floor, at);
            if (z > point.z && z < top.at.z && bn_polygon_outside(cell->shape, at) <= BN_TOL_FLUSH)
                top = (BnCellLocation){block->first_cell + i, bn_with_z(at, z)};
        }
    }
    return top;
}

/* The nearest location of each polygon that has some within a box, the nearest first. */
static BnLocations candidates_in(const Body *body, BnBox box) {
    const BnNavmesh *navmesh = body->navmesh;
    BnArena *scratch = body->scratch;
    box = bn_box_grown(box, BN_TOL_LIMIT);
    BnLine lines[6] = {
        {{1, 0}, box.high.x}, {{-1, 0}, -box.low.x}, {{0, 1}, box.high.y}, {{0, -1}, -box.low.y}};
    BnLocations found = {0};
    BN_LIST(double) distances = {0};
    BN_EACH_POLYGON (scan, navmesh, bn_box_rect(box)) {
        const BnNavPolygon *polygon = bn_navmesh_polygon(navmesh, scan.polygon);
        BnRange heights = bn_polygon_range(polygon->shape, polygon->height);
        if (heights.low > box.high.z || heights.high < box.low.z) continue;
        lines[4] = bn_line_below_zero(bn_field_plus(polygon->height, -box.high.z));
        lines[5] = bn_line_below_zero(bn_field_sub(bn_field_constant(box.low.z), polygon->height));
        BnPolygon part = bn_polygon_carve(polygon->shape, lines, 6, BN_TOL_CUT, scratch, NULL);
        if (!part.count) continue;
        BnLocation location = bn_navmesh_location(navmesh, scan.polygon,
                                                  bn_polygon_nearest(part, bn_xy(body->feet.at)));
        BN_PUSH(scratch, found, location);
        BN_PUSH(scratch, distances, bn_length3(bn_sub3(location.at, body->feet.at)));
    }
    if (found.count < 2) return found;
    const int *order = bn_sort_indices(distances.at, found.count, scratch);
    BnLocations sorted = {BN_NEW(scratch, BnLocation, found.count), found.count, found.count};
    for (int i = 0; i < found.count; i++) sorted.at[i] = found.at[order[i]];
    return sorted;
}

static BnLocation nearest_in_sight(const Body *body, BnBox box) {
    const BnNavmesh *navmesh = body->navmesh;
    BnLocations candidates = candidates_in(body, box);
    bool is_in_solid = body->feet.cell < 0;
    /* A crate and the wall that it stands against are one solid, but differ at the crate's top. So
     * a side that can be seen from there comes first. */
    BnCellLocation top = {.cell = -1};
    if (is_in_solid && candidates.count) top = top_over(navmesh->agent->space, body->feet.at);
    BnLocation best = {-1, body->feet.at};
    for (int i = 0; i < candidates.count; i++) {
        BnCellLocation to = bn_navmesh_cell_location(navmesh, candidates.at[i]);
        bool is_best = !is_in_solid || (top.cell >= 0 && sees(body, top, to));
        if ((!is_best && (best.polygon >= 0 || body->stays_in_walls)) ||
            !(is_in_solid ? comes_out_at(body, to) : sees(body, body->feet, to)) ||
            passes_other_door(body, to.at))
            continue;
        best = candidates.at[i];
        if (is_best || top.cell < 0) break;
    }
    return best;
}

/* Where a body may be moved to get it out of something: not on to that, nor to another storey. */
static BnBox room_to_move(const Body *body) {
    const BnProfile *profile = &body->navmesh->agent->profile;
    double reach = bn_max(MAX_DEPTH, 2 * profile->width) + profile->width / 2;
    return (BnBox){bn_sub3(body->feet.at, (BnVec3){reach, reach, profile->height}),
                   bn_add3(body->feet.at, (BnVec3){reach, reach, profile->step})};
}

/* Where there are no blocks, nothing is known, as in a sector that is not loaded. */
static bool is_stuck(const Body *body) {
    const BnNavmesh *navmesh = body->navmesh;
    BnVec2 at = bn_xy(body->feet.at);
    return body->feet.cell < 0
               ? bn_index_meets(&navmesh->agent->space->index, (BnRect){at, at})
               : bn_is_in_closed_door(navmesh, body->feet.at, body_heights(navmesh), body->scratch);
}

/* A ledge just above the point does not count if a door has closed on it. */
static BnCellLocation ground_under(const BnNavmesh *navmesh, BnVec3 point, BnArena *scratch) {
    const BnAgentSpace *agent = navmesh->agent;
    BnCellLocation under = bn_ground_under(agent, point);
    if (under.cell < 0 || under.at.z <= point.z ||
        bn_ground_left(navmesh, under, scratch).cell >= 0)
        return under;
    BnCellLocation lower = bn_ground_under(agent, raised(point, -agent->profile.step));
    return lower.cell >= 0 && bn_at_least(ceiling_over(navmesh, lower), point.z) ? lower : under;
}

BnCellLocation bn_body_ground(const BnNavmesh *navmesh, BnVec3 point, BnArena *scratch) {
    BnCellLocation under = ground_under(navmesh, point, scratch),
                   left = bn_ground_left(navmesh, under, scratch);
    BnRange fall = {BN_TOL_SEAM, point.z - left.at.z};
    if (left.cell >= 0 &&
        (bn_range_is_empty(fall) || !bn_is_in_closed_door(navmesh, left.at, fall, scratch)))
        return under;
    Body body = body_at(navmesh, point, scratch);
    body.stays_in_walls = true;
    /* A point over a closed door that is no ground is not in it, but the body under it may be. */
    if (!is_stuck(&body) && under.cell >= 0 &&
        point.z - under.at.z < navmesh->agent->profile.height)
        body.feet = under;
    BnLocation out = {.polygon = -1};
    if (is_stuck(&body)) out = nearest_in_sight(&body, room_to_move(&body));
    if (out.polygon < 0) return left.cell < 0 ? under : (BnCellLocation){-1, point};
    BnCellLocation ground = bn_navmesh_cell_location(navmesh, out);
    ground.at.z = bn_field_at(cell_of(navmesh, ground)->floor, bn_xy(out.at));
    return ground;
}

static bool holds(const BnNavPolygon *polygon, BnVec3 point) {
    BnVec2 at = bn_xy(point);
    return !polygon->is_closed &&
           fabs(bn_field_at(polygon->height, at) - point.z) <= BN_TOL_LIMIT &&
           (bn_is_well_inside(polygon->shape, at) ||
            bn_within2(bn_polygon_nearest(polygon->shape, at), at, BN_TOL_SHARED));
}

/* Whether there is ground within a step of its feet, or water that it swims in. */
static bool is_borne(const Body *body) {
    const BnAgentSpace *agent = body->navmesh->agent;
    BnCellLocation ground =
        bn_ground_left(body->navmesh, bn_ground_under(agent, body->feet.at), body->scratch);
    if (ground.cell < 0) return false;
    const BnCell *cell = cell_of(body->navmesh, ground);
    BnVec2 at = bn_xy(ground.at);
    double top = bn_agent_swims_at(agent, cell, at) ? bn_field_at(cell->water, at) : ground.at.z;
    return bn_at_most(body->feet.at.z - top, agent->profile.step);
}

bool bn_location_holds(const BnNavmesh *navmesh, BnLocation location) {
    return location.polygon >= 0 && location.polygon < navmesh->counts.polygons &&
           holds(bn_navmesh_polygon(navmesh, location.polygon), location.at);
}

BnLocation bn_relocate(const BnNavmesh *navmesh, BnLocation earlier, BnArena *scratch) {
    if (bn_location_holds(navmesh, earlier)) return earlier;
    BnVec2 at = bn_xy(earlier.at);
    BN_EACH_POLYGON (scan, navmesh, bn_rect_grown((BnRect){at, at}, BN_TOL_SHARED))
        if (holds(bn_navmesh_polygon(navmesh, scan.polygon), earlier.at))
            return (BnLocation){scan.polygon, earlier.at};
    BnArenaMark mark = bn_arena_mark(scratch);
    Body body = body_at(navmesh, earlier.at, scratch);
    BnLocation found = {.polygon = -1};
    if (is_stuck(&body) || is_borne(&body)) found = nearest_in_sight(&body, room_to_move(&body));
    bn_arena_rewind(scratch, mark);
    return found.polygon >= 0 ? found : (BnLocation){-1, earlier.at};
}

BnLocation bn_locate_in_box(const BnNavmesh *navmesh, BnVec3 point, BnVec3 extent,
                            BnArena *scratch) {
    BnLocation found = bn_locate_on_plain(navmesh, point);
    double apart = found.polygon < 0 ? INFINITY : fabs(found.at.z - point.z);
    if (apart <= bn_min(extent.z, navmesh->agent->profile.step)) return found;
    /* Nothing further away can be nearer than the floor that is right under it. */
    if (apart <= extent.z && !navmesh->closed_doors.count)
        extent = (BnVec3){bn_min(extent.x, apart), bn_min(extent.y, apart), apart};
    BnArenaMark mark = bn_arena_mark(scratch);
    Body body = body_at(navmesh, point, scratch);
    BnBox box = {bn_sub3(point, extent), bn_add3(point, extent)};
    if (body.feet.cell >= 0) {
        found = nearest_in_sight(&body, box);
    } else {
        BnBox beside = box;
        beside.high.z = bn_min(box.high.z, room_to_move(&body).high.z);
        beside.low.z = bn_max(box.low.z, room_to_move(&body).low.z);
        found = nearest_in_sight(&body, beside);
        /* A point that is sunk in a floor has no side to come out at. */
        if (found.polygon < 0) body.feet = top_over(navmesh->agent->space, point);
        if (body.feet.cell >= 0 && body.feet.at.z <= box.high.z)
            found = nearest_in_sight(&body, box);
    }
    bn_arena_rewind(scratch, mark);
    return found.polygon >= 0 ? found : (BnLocation){-1, point};
}
