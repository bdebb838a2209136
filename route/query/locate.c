/* A point is dropped to the cell under it, and then snapped to the nearest polygon in sight by a
 * breadth-first search over the cells. A volume is grown by the body and clipped against the
 * polygons. */
#include "route/query/locate.h"

#include "route/mesh/closed_doors.h"
#include "route/polygons/covers.h"

/* u. A point that is higher than all of the level's air this near is over the level. */
#define ROOF_REACH 128.0

static bool is_over_level(const BnAgentSpace *agent, BnVec3 point) {
    BnRect near = bn_rect_grown((BnRect){bn_xy(point), bn_xy(point)}, ROOF_REACH);
    BN_INDEX_EACH (index, &agent->space->index, near) {
        const BnSpaceBlock *block = &agent->space->blocks[index];
        for (int i = 0; i < block->block.n_cells; i++) {
            const BnCell *cell = &block->block.cells[i];
            if (agent->inside[block->first_cell + i] && bn_rects_meet(near, cell->rect) &&
                bn_polygon_range(cell->shape, cell->ceiling).high >= point.z)
                return false;
        }
    }
    return true;
}

static BnCellLocation highest_ground(const BnAgentSpace *agent, BnVec3 point) {
    BnVec2 at = bn_space_beside_crack(agent->space, agent->inside,
                                      bn_with_z(bn_xy(point), point.z + agent->profile.step));
    BnCellLocation best = {-1, bn_with_z(at, -INFINITY)};
    BnRect square = bn_rect_grown((BnRect){at, at}, BN_TOL_FLUSH);
    BN_INDEX_EACH (index, &agent->space->index, square) {
        const BnSpaceBlock *block = &agent->space->blocks[index];
        for (int i = 0; i < block->block.n_cells; i++) {
            const BnCell *cell = &block->block.cells[i];
            double z = bn_field_at(cell->floor, at);
            if (!agent->inside[block->first_cell + i] || !bn_at_least(z, best.at.z) ||
                !bn_at_most(z, point.z + agent->profile.step) ||
                !(bn_cell_is_ground(cell) || bn_agent_swims_at(agent, cell, at)) ||
                !bn_rects_meet(square, cell->rect) ||

                bn_polygon_outside(cell->shape, at) > BN_TOL_FLUSH)
                continue;
            /* On the border between two cells, prefer one that the agent can use. */
            if (!bn_at_most(z, best.at.z) || agent->cells.of_block[index][i].usable.count)
                best = (BnCellLocation){block->first_cell + i, bn_with_z(at, z)};
        }
    }
    return best;
}

BnCellLocation bn_ground_under(const BnAgentSpace *agent, BnVec3 point) {
    BnCellLocation ground = highest_ground(agent, point);
    if (ground.cell < 0) return ground;
    BnVec2 at = bn_xy(ground.at);
    double ceiling = bn_field_at(bn_space_cell(agent->space, ground.cell)->ceiling, at);
    return bn_at_least(ceiling, point.z) || is_over_level(agent, point)
               ? ground
               : (BnCellLocation){-1, bn_with_z(at, -INFINITY)};
}

typedef BN_LIST(int) Cells;

static void add_near(const BnAgentSpace *agent, Cells *cells, const BnCrossing *crossing, BnVec2 at,
                     double radius, BnArena *scratch) {
    if (!bn_within2(bn_segment_nearest(crossing->near, at), at, radius)) return;
    int to = bn_crossing_to(&agent->cells, crossing);
    for (int i = 0; i < cells->count; i++)
        if (cells->at[i] == to) return;
    BN_PUSH(scratch, *cells, to);
}

static void add_joined(const BnAgentSpace *agent, int cell, BnVec2 at, Cells *cells,
                       BnArena *scratch) {
    BnJoins joins = {0};
    bn_find_joins(
        agent->space, cell,
        (BnJoinLimits){agent->max_gap, agent->profile.step, agent->profile.step, -INFINITY},
        scratch, &joins);
    for (int i = 0; i < joins.count; i++) {
        BnRange part = bn_join_within_step(&joins.at[i], agent->profile.step);
        if (bn_range_is_empty(part)) continue;
        BnCrossing crossing =
            bn_join_crossing(agent, bn_space_cell(agent->space, cell), &joins.at[i], part);
        add_near(agent, cells, &crossing, at, agent->profile.width, scratch);
    }
}

/* Tests a level line at three heights, since the ground in between may rise. */
static bool is_in_sight(const BnAgentSpace *agent, BnCellLocation from, BnLocation to,
                        BnArena *scratch) {
    const BnCell *cell = bn_space_cell(agent->space, from.cell);
    BnSegment line = {bn_xy(from.at), bn_xy(to.at)};
    double low = bn_max(from.at.z, to.at.z);
    double high = bn_min(low + agent->min_height, bn_field_at(cell->ceiling, line.a));
    /* The point may lie exactly on a wall. */
    line.a = bn_along2(line.a, bn_unit2(bn_sub2(line.b, line.a)),
                       bn_min(BN_TOL_CORNER, bn_segment_length(line)));
    return bn_line_is_free(agent, from.cell, line, bn_min(low + agent->max_climb, high), scratch) ||
           bn_line_is_free(agent, from.cell, line, bn_min(low + 1, high), scratch) ||
           bn_line_is_free(agent, from.cell, line, high, scratch);
}

/* Tests an upright line that goes up to the higher floor, across, and down. */
static bool is_behind_door(const BnNavmesh *navmesh, BnCellLocation from, BnLocation to,
                           BnArena *scratch) {
    if (!navmesh->closed_doors.count) return false;
    double floor = bn_field_at(bn_navmesh_region(navmesh, to.polygon)->floor, bn_xy(to.at));
    BnRange heights = {navmesh->agent->max_climb, navmesh->agent->min_height};
    BnVec3 corners[4];
    bn_link_corners(from.at, bn_with_z(bn_xy(to.at), floor), bn_max(from.at.z, floor), corners);
    for (int i = 0; i < 3; i++)
        if (bn_meets_closed_door(navmesh, &(BnTrace){corners[i], corners[i + 1], NULL, heights},
                                 scratch))
            return true;
    return false;
}

/* A platform that has gone stays in the stead of a floor within a step below it, as on the navmesh.
 */
BnCellLocation bn_ground_left(const BnNavmesh *navmesh, BnCellLocation ground, BnArena *scratch) {
    const BnAgentSpace *agent = navmesh->agent;
    if (!navmesh->closed_doors.count) return ground;
    BnVec3 down = {0, 0, -agent->profile.step - BN_TOL_SEAM};
    double top = ground.at.z;
    while (ground.cell >= 0 && bn_ground_is_gone(navmesh, ground, scratch))
        ground = bn_ground_under(agent, bn_add3(ground.at, down));
    if (ground.cell < 0 ||
        bn_is_in_closed_door(navmesh, ground.at,
                             (BnRange){BN_TOL_SEAM, bn_max(agent->min_height, top - ground.at.z)},
                             scratch))
        return (BnCellLocation){-1, ground.at};
    BnBlockRef cell = bn_cell_ref(agent, ground.cell);
    if (!(bn_cover_of(navmesh->blocks[cell.slot].mesh->covers, cell.index) & BN_COVER_LOW) ||
        !bn_agent_cell(&agent->cells, ground.cell)->usable.count)
        return ground;
    BnCellLocation above = bn_ground_under(agent, ground.at);
    return above.cell >= 0 && bn_ground_is_gone(navmesh, above, scratch) ? above : ground;
}

/* Moves `best` to the nearest location in sight among the regions of one cell, if that is less than
 * `least` away. */
static void snap_in_cell(const BnNavmesh *navmesh, BnCellLocation ground, int cell,
                         BnLocation *best, double *least, BnArena *scratch) {
    BnBlockRef ref = bn_cell_ref(navmesh->agent, cell);
    const BnBlockMesh *mesh = navmesh->blocks[ref.slot].mesh;
    if (!mesh->n_regions) return;
    BnVec2 at = bn_xy(ground.at);
    for (int i = mesh->first_anchor[ref.index]; i < mesh->first_anchor[ref.index + 1]; i++) {
        if (!bn_anchor_is_first(mesh, i)) continue;
        BnSlice polygons = mesh->regions[mesh->anchors[i].region].polygons;
        for (int k = polygons.first; k < polygons.first + polygons.count; k++) {
            const BnNavPolygon *polygon = &navmesh->blocks[ref.slot].polygons[k];
            if (polygon->is_closed ||
                !bn_rects_meet(bn_rect_grown((BnRect){at, at}, *least), mesh->index.levels[0][k]))
                continue;
            BnLocation location =
                bn_navmesh_location(navmesh, navmesh->blocks[ref.slot].first.polygons + k,
                                    bn_polygon_nearest(polygon->shape, at));
            double distance = bn_distance2(bn_xy(location.at), at);
            if (distance >= *least || is_behind_door(navmesh, ground, location, scratch) ||
                (distance > BN_TOL_CORNER &&
                 !is_in_sight(navmesh->agent, ground, location, scratch)))
                continue;
            *best = location;
            *least = distance;
        }
    }
}

BnLocation bn_snap_to_navmesh(const BnNavmesh *navmesh, BnCellLocation ground, bool from_anywhere,
                              BnArena *scratch) {
    const BnAgentSpace *agent = navmesh->agent;
    ground = bn_ground_left(navmesh, ground, scratch);
    BnLocation best = {-1, ground.at};
    if (ground.cell < 0) return best;
    BnVec2 at = bn_xy(ground.at);
    BnPolygon usable = bn_agent_cell(&agent->cells, ground.cell)->usable;
    if (!from_anywhere && (!usable.count || bn_polygon_outside(usable, at) > BN_TOL_LIMIT))
        return best;
    double least = agent->profile.width + BN_TOL_LIMIT;
    Cells cells = {0};
    BN_PUSH(scratch, cells, ground.cell);
    for (int next = 0; next < cells.count && least > BN_TOL_FLUSH; next++) {
        int cell = cells.at[next];
        snap_in_cell(navmesh, ground, cell, &best, &least, scratch);
        const BnCrossings *crossings = &bn_agent_cell(&agent->cells, cell)->crossings;
        for (int i = 0; i < crossings->count; i++)
            add_near(agent, &cells, &crossings->at[i], at, least, scratch);
        if (from_anywhere) add_joined(agent, cell, at, &cells, scratch);
    }
    return best;
}

static bool contains(BnPolygon shape, BnVec2 at) {
    double least = 0;
    for (int i = 0, last = shape.count - 1; i < shape.count; last = i++)
        least = bn_min(least, bn_cross2(bn_sub2(shape.points[i], shape.points[last]),
                                        bn_sub2(at, shape.points[last])));
    return least >= 0;
}

BnLocation bn_locate_on_plain(const BnNavmesh *navmesh, BnVec3 point) {
    const BnAgentSpace *agent = navmesh->agent;
    BnVec2 at = bn_xy(point);
    int found = bn_index_next(&agent->space->index, (BnRect){at, at}, 0);
    if (found < 0) return (BnLocation){-1, point};
    const BnNavBlock *block = &navmesh->blocks[agent->slots.of_block[found]];
    BN_INDEX_EACH (i, &block->mesh->index, ((BnRect){at, at})) {
        const BnNavPolygon *polygon = &block->polygons[i];
        double z = bn_field_at(polygon->height, at), below = point.z + agent->profile.step - z;
        /* No other ground lies within the body's height over a plain region. */
        if (below >= 0 && below < agent->min_height - 2 * BN_TOL_LIMIT &&
            contains(polygon->shape, at) && !polygon->is_closed &&
            block->mesh->regions[polygon->region].is_plain)
            return (BnLocation){block->first.polygons + i, bn_with_z(at, z)};
    }
    return (BnLocation){-1, point};
}

static BnRange touchable_heights(const BnNavmesh *navmesh, BnLocation location,
                                 double jump_height) {
    const BnAgentSpace *agent = navmesh->agent;
    const BnCell *cell =
        bn_space_cell(agent->space, bn_navmesh_cell_location(navmesh, location).cell);
    BnVec2 at = bn_xy(location.at);
    bool swims = bn_navmesh_polygon(navmesh, location.polygon)->water == BN_SWIM;
    double top = location.at.z + agent->profile.height + (swims ? 0 : jump_height);
    return (BnRange){bn_field_at(cell->floor, at), bn_min(top, bn_field_at(cell->ceiling, at))};
}

BnLocations bn_locations_touching(const BnNavmesh *navmesh, BnZone zone, double scale,
                                  double jump_height, BnArena *scratch) {
    const BnBody *body = &navmesh->agent->body;
    BnLine lines[BN_BODY_MAX_LINES];
    int n_lines = bn_body_minkowski_sum(body, zone.outline, scale, lines);
    /* The navmesh is eroded by exactly the body's radius, and a body that only just touches the
     * zone counts. */
    for (int i = 0; i < n_lines; i++) lines[i].d += BN_TOL_ROUND + BN_TOL_CORNER;
    BnRect near = bn_rect_grown(bn_polygon_rect(zone.outline), scale * body->radius + 1);
    BnLocations locations = {0};
    BN_EACH_POLYGON (scan, navmesh, near) {
        int polygon = scan.polygon;
        const BnNavPolygon *own = bn_navmesh_polygon(navmesh, polygon);
        BnRange feet = bn_polygon_range(own->shape, own->height);
        if (!bn_at_least(feet.high + navmesh->agent->profile.height + jump_height,
                         zone.heights.low) ||
            (own->water != BN_SWIM && feet.low > zone.heights.high + 1))
            continue;
        BnPolygon part = bn_polygon_carve(own->shape, lines, n_lines, BN_TOL_CUT, scratch, NULL);
        if (!part.count) continue;
        BnLocation location = bn_navmesh_location(
            navmesh, polygon, bn_polygon_nearest(part, bn_polygon_centre(zone.outline)));
        BnRange heights = touchable_heights(navmesh, location, jump_height);
        if (bn_at_most(heights.low, zone.heights.high) &&
            bn_at_least(heights.high, zone.heights.low))
            BN_PUSH(scratch, locations, location);
    }
    return locations;
}

bool bn_body_touches(const BnAgentSpace *agent, BnVec3 feet, BnZone zone) {
    if (feet.z > zone.heights.high || feet.z + agent->profile.height < zone.heights.low)
        return false;
    BnVec2 at = bn_xy(feet), touch;
    if (!bn_rects_meet(bn_polygon_rect(zone.outline),
                       bn_rect_grown((BnRect){at, at}, agent->body.radius)))
        return false;
    for (int i = 0; i < zone.outline.count; i++)
        if (bn_body_distance(&agent->body, at, bn_polygon_edge(zone.outline, i), &touch) <=
            agent->body.radius)
            return true;
    return bn_polygon_outside(zone.outline, at) <= 0;
}

BnLocation bn_landing_location(const BnNavmesh *navmesh, BnVec3 point, BnArena *scratch) {
    return bn_snap_to_navmesh(navmesh, bn_ground_under(navmesh->agent, point), true, scratch);
}
