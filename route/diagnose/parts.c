/* Splits a cell by the line of each narrow gap in turn, but only the parts that the gap crosses. */
#include "route/diagnose/parts.h"

#include "route/mesh/closed_doors.h"

/* The sides in a quarter of the disc that is kept from a door. */
enum { DOOR_QUARTER_SIDES = 1 };

static void cut_along(BnPolygons *shapes, BnSegment gap, BnArena *scratch) {
    BnLine line = bn_line_left_of(gap.a, gap.b);
    for (int i = 0, count = shapes->count; i < count; i++) {
        BnRange aside = bn_polygon_range(shapes->at[i], (BnField){line.n, -line.d});
        if (aside.low >= 0 || aside.high <= 0) continue;
        /* A sliver along the wall, just past the gap's end, would be a way round it. */
        if (bn_range_is_empty(bn_polygon_crossing(shapes->at[i], gap, 0)) &&
            (bn_range_is_empty(bn_polygon_crossing(shapes->at[i], gap, BN_TOL_CORNER)) ||
             !bn_polygon_is_thinner(shapes->at[i], BN_TOL_CORNER)))
            continue;
        BnPolygon left = bn_polygon_carve(shapes->at[i], &line, 1, BN_TOL_SHARED, scratch, shapes);
        if (left.count) shapes->at[i] = left;
    }
}

/* The outline of a door where it stops a body in a cell. A swimmer is stopped only where it can
 * pass neither under nor over. */
static BnPolygon door_outline(const BnAgentSpace *agent, const BnCell *cell,
                              const BnFixtureVolume *door, BnArena *scratch) {
    double height = agent->min_height - BN_TOL_LIMIT;
    BnPolygon outline = bn_volume_slice(
        door, cell->floor, (BnRange){agent->max_climb + BN_TOL_LIMIT, height}, scratch);
    BnVec2 at = bn_polygon_nearest(cell->shape, bn_xy(bn_box_centre(door->bounds)));
    if (!bn_agent_swims_at(agent, cell, at)) return outline;
    BnField sunk = bn_field_plus(cell->ceiling, -height);
    bool floats = bn_field_at(cell->water, at) < bn_field_at(sunk, at);
    return bn_volume_clip(door, outline, floats ? cell->water : sunk, (BnRange){0, height},
                          scratch);
}

static void carve_door(BnCellParts *parts, const BnLine *lines, int n_lines, uint64_t fixture,
                       BnArena *scratch) {
    for (int i = 0, count = parts->list.count; i < count; i++) {
        BnPart part = parts->list.at[i];
        BnPolygons rest = {0};
        BnPolygon within =
            bn_polygon_carve(part.shape, lines, n_lines, BN_TOL_SEAM, scratch, &rest);
        if (!within.count) continue;
        parts->list.at[i] = (BnPart){within, parts->doors.count};
        BN_PUSH(scratch, parts->doors, (BnPartDoor){fixture, part.first_door});
        for (int k = 0; k < rest.count; k++)
            BN_PUSH(scratch, parts->list, (BnPart){rest.at[k], part.first_door});
    }
}

static void cut_round_door(const BnAgentSpace *agent, const BnCell *cell,
                           const BnFixtureVolume *door, BnCellParts *parts, BnArena *scratch) {
    bool is_away = door->role == BN_ROLE_AWAY;
    BnPolygon outline =
        is_away ? bn_volume_top(door, cell, scratch) : door_outline(agent, cell, door, scratch);
    if (!outline.count) return;
    BnBody body = bn_body_around(&agent->body, DOOR_QUARTER_SIDES);
    BnLine lines[BN_BODY_MAX_LINES];
    while (outline.count) {
        BnPolygon piece = bn_polygon_take_part(&outline, scratch);
        carve_door(parts, lines, bn_body_minkowski_sum(&body, piece, is_away ? 0 : 1, lines),
                   door->fixture, scratch);
    }
}

static const void *make_parts(const void *context, int index, BnArena *scratch) {
    const BnBottleneckGraph *graph = context;
    BnCellParts *parts = BN_NEW0(scratch, BnCellParts, 1);
    if (!bn_is_terrain(graph->agent, index)) return parts;
    const BnCell *cell = bn_space_cell(graph->agent->space, index);
    parts->gaps = bn_narrow_gaps_in(graph, index, scratch);
    BnPolygons shapes = {0};
    BN_PUSH(scratch, shapes, cell->shape);
    for (int i = 0; i < parts->gaps.count; i++) cut_along(&shapes, parts->gaps.at[i].gap, scratch);
    for (int i = 0; i < shapes.count; i++)
        BN_PUSH(scratch, parts->list, (BnPart){shapes.at[i], -1});
    BN_INDEX_EACH (i, &graph->volumes->index, bn_rect_grown(cell->rect, graph->agent->body.radius))
        if (graph->volumes->at[i].role != BN_ROLE_ROOM)
            cut_round_door(graph->agent, cell, &graph->volumes->at[i], parts, scratch);
    return parts;
}

static const void *copy_parts(const void *result, BnArena *arena) {
    BnCellParts *parts = BN_COPY(arena, (const BnCellParts *)result, 1);
    parts->list.at =
        bn_polygons_pack(parts->list.at, parts->list.count, sizeof *parts->list.at, arena);
    parts->doors.at = BN_COPY(arena, parts->doors.at, parts->doors.count);
    parts->gaps.at = BN_COPY(arena, parts->gaps.at, parts->gaps.count);
    return parts;
}

const BnCellParts *bn_cell_parts(const BnBottleneckGraph *graph, int cell, BnArena *scratch) {
    static const BnCellStage stage = {make_parts, copy_parts};
    return bn_cell_cache_get(&graph->parts, cell, &stage, graph, scratch);
}

int bn_nearest_part(const BnCellParts *parts, BnVec2 point) {
    if (parts->list.count < 2) return parts->list.count - 1;
    for (int i = 0; i < parts->list.count; i++)
        if (bn_rects_meet(bn_polygon_rect(parts->list.at[i].shape), (BnRect){point, point}) &&
            bn_polygon_outside(parts->list.at[i].shape, point) <= 0)
            return i;
    int best = 0;
    double least = INFINITY;
    for (int i = 0; i < parts->list.count; i++) {
        double distance = bn_distance2(bn_polygon_nearest(parts->list.at[i].shape, point), point);
        if (distance < least) best = i;
        least = bn_min(least, distance);
    }
    return best;
}

bool bn_part_is_closed(const BnCellParts *parts, int part, const BnNavmesh *navmesh) {
    for (int i = parts->list.at[part].first_door; i >= 0; i = parts->doors.at[i].next)
        if (bn_door_is_closed(navmesh, parts->doors.at[i].fixture)) return true;
    return false;
}
