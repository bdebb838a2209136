/* Each volume is sliced at the heights at which it would meet the body, and the slice, grown by the
 * body where it blocks, is carved out of the polygons. */
#include "route/polygons/areas.h"

/* u. A cut this near a polygon's edge is not made, since welding may have moved that so far from
 * the side of a room. */
#define ROOM_TOLERANCE BN_TOL_SEAM
#define DOOR_TOLERANCE BN_TOL_LIMIT

/* u. A room's cost holds where its air lies this far over the floor. */
#define JUST_ABOVE (2 * BN_TOL_SEAM)

typedef struct Cut {
    BnAreaCutter *cutter;
    const BnCell *cell;
    const BnFixtureVolume *volume;
    BnAreaParts parts;
    BnArena *arena, *scratch;
} Cut;

static bool heads_equal(const BnArea *a, const BnArea *b) {
    return a->fixture == b->fixture && a->effect == b->effect && a->travel_cost == b->travel_cost;
}

static int area_with(BnAreaCutter *cutter, BnArea area, BnArena *arena) {
    int index = cutter->areas.count - 1;
    while (index > area.rest && !(cutter->areas.at[index].rest == area.rest &&
                                  heads_equal(&cutter->areas.at[index], &area)))
        index--;
    if (index > area.rest) return index;
    BN_PUSH(arena, cutter->areas, area);
    return cutter->areas.count - 1;
}

static void carve(Cut *cut, const BnLine *lines, int n_lines, BnAreaEffect effect) {
    double tolerance = effect == BN_AREA_ROOM ? ROOM_TOLERANCE : DOOR_TOLERANCE;
    BnPolygons rest = {0};
    for (int i = 0, count = cut->parts.count; i < count; i++) {
        BnAreaPart part = cut->parts.at[i];
        BnArea area = {cut->volume->fixture, cut->volume->travel_cost, effect, part.area};
        if (part.area >= 0 && heads_equal(&cut->cutter->areas.at[part.area], &area)) continue;
        rest.count = 0;
        BnPolygon within =
            bn_polygon_carve(part.shape, lines, n_lines, tolerance, cut->scratch, &rest);
        if (!within.count) continue;
        cut->parts.at[i] = (BnAreaPart){within, area_with(cut->cutter, area, cut->arena)};
        for (int k = 0; k < rest.count; k++)
            BN_PUSH(cut->scratch, cut->parts, (BnAreaPart){rest.at[k], part.area});
    }
}

/* Clips an outline to where the volume has some part between two heights over a surface. */
static BnPolygon slice(const Cut *cut, BnPolygon outline, BnField surface, BnRange heights) {
    for (int i = 0; outline.count && i < cut->volume->n_planes; i++) {
        BnPlane plane = cut->volume->planes[i];
        BnField at = bn_field_plus(surface, plane.n.z > 0 ? heights.low : heights.high);
        BnLine line = bn_line_below_zero((BnField){
            bn_along2(bn_xy(plane.n), at.gradient, plane.n.z), plane.n.z * at.base - plane.d});
        outline = bn_polygon_carve(outline, &line, 1, BN_TOL_CUT, cut->scratch, NULL);
    }
    return outline;
}

/* Carves an outline, grown by `scale` times the body. */
static void carve_outline(Cut *cut, BnPolygon outline, double scale, BnAreaEffect effect) {
    BnLine lines[BN_BODY_MAX_LINES];
    while (outline.count) {
        BnPolygon part = bn_polygon_take_part(&outline, cut->scratch);
        carve(cut, lines, bn_body_minkowski_sum(cut->cutter->body, part, scale, lines), effect);
    }
}

static void cut_door(Cut *cut, BnPolygon bounds) {
    const BnAgentSpace *agent = cut->cutter->agent;
    const BnCell *cell = cut->cell;
    double lowest = agent->min_height - BN_TOL_LIMIT,
           tallest = agent->profile.height - BN_TOL_LIMIT;
    BnPolygon blocking =
        slice(cut, bounds, cell->floor, (BnRange){agent->max_climb + BN_TOL_LIMIT, lowest});
    BnVec2 at = bn_polygon_nearest(cell->shape, bn_xy(bn_box_centre(cut->volume->bounds)));
    if (bn_agent_swims_at(agent, cell, at)) {
        /* A swimmer is stopped only by a door that it can pass neither under nor over. */
        BnField sunk = bn_field_plus(cell->ceiling, -lowest);
        bool floats = bn_field_at(cell->water, at) < bn_field_at(sunk, at);
        blocking = slice(cut, blocking, floats ? cell->water : sunk, (BnRange){0, lowest});
    } else if (lowest < tallest) {
        carve_outline(cut, slice(cut, bounds, cell->floor, (BnRange){lowest, tallest}), 0,
                      BN_AREA_LOWERED);
    }
    carve_outline(cut, blocking, 1, BN_AREA_BLOCKED);
}

static void cut_volume(Cut *cut) {
    const BnCell *cell = cut->cell;
    BnVec2 corners[4];
    BnPolygon bounds = bn_polygon_of_rect(bn_box_rect(cut->volume->bounds), corners);
    if (cut->volume->role == BN_ROLE_DOOR) {
        cut_door(cut, bounds);
    } else if (cut->volume->role == BN_ROLE_ROOM) {
        carve_outline(cut, slice(cut, bounds, cell->floor, (BnRange){JUST_ABOVE, JUST_ABOVE}), 0,
                      BN_AREA_ROOM);
    } else if (cell->platform &&
               !slice(cut, bounds, cell->floor, (BnRange){JUST_ABOVE, JUST_ABOVE}).count) {
        carve_outline(cut, slice(cut, bounds, cell->floor, (BnRange){-JUST_ABOVE, 0}), 0,
                      BN_AREA_BLOCKED);
    }
}

BnAreaParts bn_cut_areas(BnAreaCutter *cutter, const BnCell *cell, BnPolygons shapes,
                         BnArena *arena, BnArena *scratch) {
    Cut cut = {cutter, cell, .arena = arena, .scratch = scratch};
    BN_RESERVE(scratch, cut.parts, shapes.count);
    for (int i = 0; i < shapes.count; i++)
        BN_PUSH(scratch, cut.parts, (BnAreaPart){shapes.at[i], -1});
    BnRect near = bn_rect_grown(cell->rect, cutter->agent->profile.width);
    BN_INDEX_EACH (i, &cutter->volumes->index, near) {
        cut.volume = &cutter->volumes->at[i];
        if (cut.volume->bounds.high.z >= cell->face_range.low - JUST_ABOVE &&
            cut.volume->bounds.low.z <= cell->face_range.high + cutter->agent->profile.height)
            cut_volume(&cut);
    }
    return cut.parts;
}

BnHash bn_hash_volumes_near(const BnAgentSpace *agent, const BnFixtureVolumes *volumes,
                            BnRect rect) {
    BnHash hash = {0};
    BN_INDEX_EACH (i, &volumes->index, bn_rect_grown(rect, agent->profile.width)) {
        const BnFixtureVolume *volume = &volumes->at[i];
        hash = bn_hash_both(
            bn_hash_both(hash, (BnHash){volume->fixture, volume->role}),
            bn_hash_both(bn_hash(&volume->travel_cost, sizeof volume->travel_cost),
                         bn_hash(volume->planes, (size_t)volume->n_planes * sizeof(BnPlane))));
    }
    return hash;
}
