/* A point is dropped to the cell under it, and then snapped to the nearest polygon in sight by a
 * breadth-first search over the cells. A volume is grown by the body and clipped against the
 * polygons. */
#include "route/query/locate.h"

BnCellLocation bn_ground_under(const BnAgentSpace *walker, BnVec3 point) {
    BnVec2 at = bn_xy(point);
    BnCellLocation best = {-1, bn_with_z(at, -INFINITY)};
    BnRect spot = bn_rect_grown((BnRect){at, at}, BN_TOL_FLUSH);
    BN_INDEX_EACH (index, &walker->space->index, spot) {
        const BnSpaceBlock *block = &walker->space->blocks[index];
        for (int i = 0; i < block->block.n_cells; i++) {
            const BnCell *cell = &block->block.cells[i];
            double z = bn_field_at(cell->floor, at);
            if (!walker->inside[block->first_cell + i] || !bn_at_least(z, best.at.z) ||
                !bn_at_most(z, point.z + walker->profile.step) ||
                !(bn_cell_is_ground(cell) || bn_agent_swims_at(walker, cell, at)) ||
                !bn_rects_meet(spot, cell->rect) ||
                bn_polygon_outside(cell->shape, at) > BN_TOL_FLUSH)
                continue;
            /* On the border between two cells, prefer one that the agent can use. */
            if (!bn_at_most(z, best.at.z) || walker->stands[block->first_cell + i].usable.count)
                best = (BnCellLocation){block->first_cell + i, bn_with_z(at, z)};
        }
    }
    return best;
}

typedef BN_LIST(int) Cells;

static void add_near(Cells *cells, const BnCrossing *pass, BnVec2 at, double reach,
                     BnArena *scratch) {
    if (!bn_within2(bn_segment_nearest(pass->near, at), at, reach)) return;
    for (int i = 0; i < cells->count; i++)
        if (cells->at[i] == pass->to) return;
    BN_PUSH(scratch, *cells, pass->to);
}

static void add_joined(const BnAgentSpace *walker, int cell, BnVec2 at, Cells *cells,
                       BnArena *scratch) {
    BnJoins joins = {0};
    bn_find_joins(walker->space, cell, walker->max_gap, walker->profile.step, scratch, &joins);
    for (int i = 0; i < joins.count; i++) {
        BnRange part = bn_join_within_step(&joins.at[i], walker->profile.step);
        if (bn_range_is_empty(part)) continue;
        BnCrossing pass = bn_join_crossing(bn_space_cell(walker->space, cell), &joins.at[i], part);
        add_near(cells, &pass, at, walker->profile.width, scratch);
    }
}

/* Tests a level line at three heights, since the ground in between may rise. */
static bool is_in_sight(const BnAgentSpace *walker, BnCellLocation from, BnLocation to,
                        BnArena *scratch) {
    const BnCell *cell = bn_space_cell(walker->space, from.cell);
    BnSegment line = {bn_xy(from.at), bn_xy(to.at)};
    double low = bn_max(from.at.z, to.at.z);
    double high = bn_min(low + walker->lowest, bn_field_at(cell->ceiling, line.a));
    /* The point may lie exactly on a wall. */
    line.a = bn_along2(line.a, bn_unit2(bn_sub2(line.b, line.a)),
                       bn_min(BN_TOL_CORNER, bn_segment_length(line)));
    return bn_line_is_free(walker, from.cell, line, bn_min(low + walker->knee, high), scratch) ||
           bn_line_is_free(walker, from.cell, line, bn_min(low + 1, high), scratch) ||
           bn_line_is_free(walker, from.cell, line, high, scratch);
}

BnLocation bn_snap_to_navmesh(const BnNavmesh *mesh, BnCellLocation ground, bool from_anywhere,
                              BnArena *scratch) {
    const BnAgentSpace *walker = mesh->walker;
    BnLocation best = {-1, ground.at};
    if (ground.cell < 0) return best;
    BnVec2 at = bn_xy(ground.at);
    BnPolygon usable = walker->stands[ground.cell].usable;
    if (!from_anywhere && (!usable.count || bn_polygon_outside(usable, at) > BN_TOL_LIMIT))
        return best;
    double least = walker->profile.width + BN_TOL_LIMIT;
    Cells cells = {0};
    BN_PUSH(scratch, cells, ground.cell);
    for (int next = 0; next < cells.count && least > BN_TOL_FLUSH; next++) {
        int cell = cells.at[next];
        for (int lane = mesh->quilt.first_of_cell[cell]; lane < mesh->quilt.first_of_cell[cell + 1];
             lane++) {
            BnLocation spot = bn_navmesh_location(
                mesh, lane, bn_polygon_nearest(mesh->quilt.shapes.at[lane], at));
            double distance = bn_distance2(bn_xy(spot.at), at);
            if (distance >= least ||
                (distance > BN_TOL_CORNER && !is_in_sight(walker, ground, spot, scratch)))
                continue;
            best = spot;
            least = distance;
        }
        const BnCrossings *passes = &walker->stands[cell].passes;
        for (int i = 0; i < passes->count; i++)
            add_near(&cells, &passes->at[i], at, least, scratch);
        if (from_anywhere) add_joined(walker, cell, at, &cells, scratch);
    }
    return best;
}

static BnRange heights_within_reach(const BnNavmesh *mesh, BnLocation spot, double leap) {
    const BnAgentSpace *walker = mesh->walker;
    const BnCell *cell = bn_navmesh_cell(mesh, spot.lane);
    BnVec2 at = bn_xy(spot.at);
    bool swims = bn_navmesh_polygon(mesh, spot.lane)->water == BN_SWIM;
    double top = spot.at.z + walker->profile.height + (swims ? 0 : leap);
    return (BnRange){bn_field_at(cell->floor, at), bn_min(top, bn_field_at(cell->ceiling, at))};
}

BnLocations bn_locations_touching(const BnNavmesh *mesh, BnZone zone, double share, double leap,
                                  BnArena *scratch) {
    const BnBody *body = &mesh->walker->body;
    BnLine lines[BN_BODY_MAX_LINES];
    int n_lines = bn_body_minkowski_sum(body, zone.outline, share, lines);
    /* The navmesh is eroded by exactly the body's radius, and a body that only just touches the
     * zone counts. */
    for (int i = 0; i < n_lines; i++) lines[i].d += BN_TOL_ROUND + BN_TOL_CORNER;
    BnRect near = bn_rect_grown(bn_polygon_rect(zone.outline), share * body->radius + 1);
    BnLocations spots = {0};
    BN_INDEX_EACH (lane, &mesh->index, near) {
        BnPolygon part = bn_polygon_carve(mesh->quilt.shapes.at[lane], lines, n_lines, BN_TOL_CUT,
                                          scratch, NULL);
        if (!part.count) continue;
        BnLocation spot = bn_navmesh_location(
            mesh, lane, bn_polygon_nearest(part, bn_polygon_centre(zone.outline)));
        BnRange heights = heights_within_reach(mesh, spot, leap);
        if (bn_at_most(heights.low, zone.heights.high) &&
            bn_at_least(heights.high, zone.heights.low))
            BN_PUSH(scratch, spots, spot);
    }
    return spots;
}

bool bn_body_touches(const BnAgentSpace *walker, BnVec3 feet, BnZone zone) {
    if (feet.z > zone.heights.high || feet.z + walker->profile.height < zone.heights.low)
        return false;
    BnVec2 at = bn_xy(feet), touch;
    if (!bn_rects_meet(bn_polygon_rect(zone.outline),
                       bn_rect_grown((BnRect){at, at}, walker->body.radius)))
        return false;
    for (int i = 0; i < zone.outline.count; i++)
        if (bn_body_distance(&walker->body, at, bn_polygon_edge(zone.outline, i), &touch) <=
            walker->body.radius)
            return true;
    return bn_polygon_outside(zone.outline, at) <= 0;
}

BnLocation bn_landing_location(const BnNavmesh *mesh, BnVec3 point, BnArena *scratch) {
    return bn_snap_to_navmesh(mesh, bn_ground_under(mesh->walker, point), true, scratch);
}

void bn_keep_nearest_per_island(const BnNavmesh *mesh, BnLocations *spots, BnVec2 point) {
    int kept = 0;
    for (int i = 0; i < spots->count; i++) {
        BnLocation spot = spots->at[i];
        int k = 0;
        while (k < kept && (mesh->islands[spots->at[k].lane] != mesh->islands[spot.lane] ||
                            fabs(spots->at[k].at.z - spot.at.z) > mesh->walker->lowest))
            k++;
        if (k == kept)
            spots->at[kept++] = spot;
        else if (bn_distance2(bn_xy(spot.at), point) < bn_distance2(bn_xy(spots->at[k].at), point))
            spots->at[k] = spot;
    }
    spots->count = kept;
}
