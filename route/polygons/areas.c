/* Carves the rooms, and then the zones of the doors, out of a cell's polygons. An area lists only
 * what can make a difference, so that as many pieces as possible have the same one and merge. */
#include "route/polygons/areas.h"

typedef struct Cut {
    BnAreaCutter *cutter;
    int index;
    const BnCell *cell;
    BnAreaParts parts;
    BnNearbyCells nearby;
    BnArena *arena, *scratch;
} Cut;

static bool heads_equal(const BnArea *a, const BnArea *b) {
    return a->fixture == b->fixture && a->effect == b->effect && a->travel_cost == b->travel_cost;
}

/* Whether a list is the same with one more entry. A door that blocks has no other effect. */
static bool is_needless(const BnAreaCutter *cutter, const BnArea *added) {
    for (int i = added->rest; i >= 0; i = cutter->areas.at[i].rest) {
        const BnArea *area = &cutter->areas.at[i];
        if (heads_equal(area, added) ||
            (area->fixture == added->fixture && area->effect == BN_AREA_BLOCKED))
            return true;
        if (added->effect == BN_AREA_ROOM) break;
    }
    return false;
}

static int area_with(BnAreaCutter *cutter, BnArea area, BnArena *arena) {
    /* A room that sets a cost hides all earlier ones, whatever their switches. */
    if (area.effect == BN_AREA_ROOM && area.travel_cost != 0) area.rest = -1;
    if (!area.fixture) return area.rest;
    int index = cutter->areas.count - 1;
    while (index > area.rest && !(cutter->areas.at[index].rest == area.rest &&
                                  heads_equal(&cutter->areas.at[index], &area)))
        index--;
    if (index > area.rest) return index;
    BN_PUSH(arena, cutter->areas, area);
    return cutter->areas.count - 1;
}

static void carve_part(Cut *cut, int index, BnArea area, const BnDoorZone *zone) {
    BnAreaPart part = cut->parts.at[index];
    area.rest = part.area;
    if ((!area.fixture && part.area < 0) || is_needless(cut->cutter, &area)) return;
    BnPolygons rest = {0};
    BnPolygon within = bn_polygon_carve(part.shape, zone->lines, zone->n_lines, zone->tolerance,
                                        cut->scratch, &rest);
    if (!within.count) return;
    cut->parts.at[index] = (BnAreaPart){within, area_with(cut->cutter, area, cut->arena)};
    for (int i = 0; i < rest.count; i++)
        BN_PUSH(cut->scratch, cut->parts, (BnAreaPart){rest.at[i], part.area});
}

/* A room's cost holds where its air lies just above the floor. Most cells lie wholly inside or
 * outside it, and then nothing is cut. */
static void cut_room(Cut *cut, const BnFixtureVolume *room) {
    BnLine *lines = BN_NEW(cut->scratch, BnLine, room->n_planes);
    BnField above = bn_field_plus(cut->cell->floor, BN_JUST_ABOVE);
    BnDoorZone zone = {.lines = lines, .tolerance = BN_TOL_SEAM};
    for (int i = 0; i < room->n_planes; i++) {
        BnField distance = bn_plane_distance_on(room->planes[i], above);
        BnRange over = bn_polygon_range(cut->cell->shape, distance);
        if (over.low > 0) return;
        if (over.high > BN_TOL_CUT) lines[zone.n_lines++] = bn_line_below_zero(distance);
    }
    BnArea area = {room->fixture, .travel_cost = room->travel_cost, BN_AREA_ROOM};
    for (int i = 0, count = cut->parts.count; i < count; i++) carve_part(cut, i, area, &zone);
}

static bool is_swum(const Cut *cut, int part) {
    return cut->cell->liquid && bn_agent_swims_at(cut->cutter->agent, cut->cell,
                                                  bn_polygon_centre(cut->parts.at[part].shape));
}

static void cut_zone(Cut *cut, const BnDoorZone *zone, bool swims) {
    BnArea area = {zone->volume->fixture, .effect = zone->effect};
    if (zone->effect == BN_AREA_OVERHEAD) area.ceiling = zone->volume->bounds.low.z;
    for (int i = 0, count = cut->parts.count; i < count; i++)
        if (is_swum(cut, i) == swims) carve_part(cut, i, area, zone);
}

static void cut_doors(Cut *cut, bool swims) {
    BnRect bounds = BN_RECT_EMPTY;
    for (int i = 0; i < cut->parts.count; i++)
        if (is_swum(cut, i) == swims)
            bounds = bn_rect_union(bounds, bn_polygon_rect(cut->parts.at[i].shape));
    if (bounds.low.x > bounds.high.x) return;
    const BnAreaCutter *cutter = cut->cutter;
    BnDoorZones zones =
        bn_find_door_zones(&(BnDoorInput){cutter->agent, cutter->body, &cutter->near, cut->nearby},
                           cut->index, bounds, swims, cut->scratch);
    for (BnAreaEffect effect = BN_AREA_BLOCKED; effect <= BN_AREA_OVERHEAD; effect++)
        for (int i = 0; i < zones.count; i++)
            if (zones.at[i].effect == effect) cut_zone(cut, &zones.at[i], swims);
}

/* The level's volumes are in the scene's order, for which their index can be slow. */
static void find_volumes_near(BnAreaCutter *cutter, int cell, BnArena *arena) {
    const BnSpace *space = cutter->agent->space;
    BnRect rect = bn_rect_grown(space->blocks[space->block_of_cell[cell]].block.rect,
                                cutter->agent->profile.width);
    BN_LIST(BnFixtureVolume) volumes = {0};
    BN_INDEX_EACH (i, &cutter->volumes->index, rect)
        BN_PUSH(arena, volumes, cutter->volumes->at[i]);
    cutter->near = bn_index_volumes(volumes.at, volumes.count, arena);
    cutter->has_near = true;
}

BnAreaParts bn_cut_areas(BnAreaCutter *cutter, int cell, BnPolygons shapes, BnNearbyCells nearby,
                         BnArena *arena, BnArena *scratch) {
    const BnAgentSpace *agent = cutter->agent;
    Cut cut = {cutter,           cell,           bn_space_cell(agent->space, cell),
               .nearby = nearby, .arena = arena, .scratch = scratch};
    BN_RESERVE(scratch, cut.parts, shapes.count);
    for (int i = 0; i < shapes.count; i++)
        BN_PUSH(scratch, cut.parts, (BnAreaPart){shapes.at[i], -1});
    if (!cutter->has_near) find_volumes_near(cutter, cell, arena);
    BnRange floors = bn_agent_cell(&agent->cells, cell)->floors;
    bool has_door = false;
    BN_INDEX_EACH (i, &cutter->near.index,
                   bn_rect_grown(cut.cell->rect, agent->body.radius + BN_TOL_SEAM)) {
        const BnFixtureVolume *volume = &cutter->near.at[i];
        has_door |= volume->role != BN_ROLE_ROOM;
        if (volume->role == BN_ROLE_ROOM && volume->bounds.high.z >= floors.low &&
            volume->bounds.low.z <= floors.high + BN_JUST_ABOVE &&
            bn_rects_overlap(bn_box_rect(volume->bounds), cut.cell->rect))
            cut_room(&cut, volume);
    }
    for (int swims = 0; has_door && swims < 2; swims++) cut_doors(&cut, swims);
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
