/* Gives what erosion would take away if a door were solid: its slice at the body's height, grown by
 * the body, and the ground on its open position, grown by the ledge margin. As in erosion, other
 * floors count only if the body can overlap them by way of crossings. */
#include "route/polygons/door_zones.h"

/* u. A grown zone ends this far short of the body's radius. A link that starts or lands at that
 * radius from a door's top then has an open polygon. It is too little to be cut off as a strip. */
#define SHORTFALL (1.5 * BN_TOL_SHARED)

/* u. Cuts are as fine as erosion's, so that a lane which the body exactly fits stays open. But a
 * zone that is not grown follows the edges of cells, which welding may have moved by a seam. */
#define GROWN_TOLERANCE (2 * BN_TOL_SHARED)
#define OUTLINE_TOLERANCE BN_TOL_SEAM

typedef struct Finder {
    BnDoorInput input; /* its `nearby` is found when first needed */
    const BnAgentSpace *agent;
    int index;
    const BnCell *cell;
    const BnAgentCell *own;
    BnRect bounds;
    uint64_t covering; /* the last door that blocks all of those, or 0 */
    const BnFixtureVolume *volume;
    BnDoorZones zones;
    BnArena *scratch;
} Finder;

static const BnNearbyCells *nearby_cells(Finder *finder) {
    if (!finder->input.nearby.count)
        finder->input.nearby =
            bn_find_nearby_cells(&finder->agent->body, 1, finder->index, finder->own->usable,
                                 &finder->agent->cells, finder->scratch);
    return &finder->input.nearby;
}

#define EACH_NEARBY(near, finder)                                                                  \
    for (const BnNearbyCell *(near) = nearby_cells(finder)->at;                                    \
         (near) < (finder)->input.nearby.at + (finder)->input.nearby.count; (near)++)

#define EACH_CROSSING(own, near)                                                                   \
    for (const BnCrossing *(own) = (near)->agent_cell->crossings.at;                               \
         (own) < (near)->agent_cell->crossings.at + (near)->agent_cell->crossings.count; (own)++)

static const BnCell *cell_of(const Finder *finder, const BnNearbyCell *near) {
    return bn_space_cell(finder->agent->space, near->cell);
}

static const BnCell *cell_beyond(const Finder *finder, const BnCrossing *crossing) {
    return bn_space_cell(finder->agent->space, bn_crossing_to(&finder->agent->cells, crossing));
}

static BnPolygon slice(const Finder *finder, BnField surface, double low, double high) {
    return bn_volume_slice(finder->volume, surface, (BnRange){low, high}, finder->scratch);
}

static BnPolygon outline_of(const Finder *finder) {
    return slice(finder, bn_field_constant(0), -BN_VOID_HEIGHT, BN_VOID_HEIGHT);
}

static BnPolygon clip(const Finder *finder, BnPolygon outline, BnField surface, double low,
                      double high) {
    return bn_volume_clip(finder->volume, outline, surface, (BnRange){low, high}, finder->scratch);
}

static double head_height(const Finder *finder) {
    return finder->agent->min_height - BN_TOL_LIMIT;
}

static double knee_height(const Finder *finder) {
    return finder->agent->max_climb + BN_TOL_LIMIT;
}

/* A zone holds the centres from which `scale` times the body overlaps an outline. */
typedef struct Reach {
    double scale;
    const BnNearbyCell *near; /* if not NULL, the body must also be able to get to this cell */
    BnPolygon also;           /* if not empty, it must also overlap this */
} Reach;

static Reach overlapping(const BnNearbyCell *near) {
    return (Reach){1, near, near->agent_cell->usable};
}

static int grown_lines(const Finder *finder, BnPolygon outline, double scale, BnLine *lines) {
    const BnBody *body = finder->input.body;
    scale -= SHORTFALL / body->radius;
    return scale > 0 ? bn_body_minkowski_sum(body, outline, scale, lines)
                     : bn_outline_lines(outline, lines);
}

static bool hold_all(const BnLine *lines, int count, BnRect rect) {
    BnVec2 corners[4];
    BnPolygon shape = bn_polygon_of_rect(rect, corners);
    for (int i = 0; i < count; i++)
        if (bn_polygon_range(shape, (BnField){lines[i].n, 0}).high > lines[i].d) return false;
    return true;
}

static void add_zone(Finder *finder, BnAreaEffect effect, BnPolygon outline, Reach reach) {
    BnLine lines[2 * BN_BODY_MAX_LINES + BN_OCTAGON_LINES];
    BnRect rect = bn_rect_grown(finder->bounds, reach.scale * finder->agent->body.radius);
    if (!bn_rects_overlap(rect, bn_polygon_rect(outline))) return;
    while (outline.count) {
        BnPolygon part = bn_polygon_take_part(&outline, finder->scratch);
        int count = grown_lines(finder, part, reach.scale, lines);
        if (reach.near)
            count += bn_octagon_lines(&reach.near->centres, &finder->input.nearby.at->centres,
                                      lines + count);
        if (reach.also.count)
            count += grown_lines(finder, bn_polygon_first_part(reach.also), 1, lines + count);
        if (effect == BN_AREA_BLOCKED && hold_all(lines, count, finder->bounds))
            finder->covering = finder->volume->fixture;
        BN_PUSH(finder->scratch, finder->zones,
                (BnDoorZone){finder->volume, effect, BN_COPY(finder->scratch, lines, count), count,
                             reach.scale > 0 ? GROWN_TOLERANCE : OUTLINE_TOLERANCE});
    }
}

static void block(Finder *finder, BnPolygon outline, Reach reach) {
    add_zone(finder, BN_AREA_BLOCKED, outline, reach);
}

static void block_segment(Finder *finder, BnSegment segment, Reach reach) {
    block(finder, (BnPolygon){(BnVec2[]){segment.a, segment.b}, 2}, reach);
}

/* Keeps the body from a part of a nearby cell, unless only welding has put that under the door. */
static void block_part(Finder *finder, const BnNearbyCell *near, BnPolygon part) {
    if (part.count && !bn_polygon_is_thinner(part, BN_TOL_SEAM))
        block(finder, part, (Reach){1, .near = near});
}

/* Whether the volume has all of its outline at one height over the cell's floor. */
static bool is_whole_at(const Finder *finder, double height) {
    BnPolygon level = slice(finder, finder->cell->floor, height, height);
    return level.count &&
           bn_polygon_area(level) >= bn_polygon_area(outline_of(finder)) - BN_TOL_LIMIT;
}

/* ---- A walker and a closed door ---- */

static bool covers(BnPolygon outline, BnPolygon shape) {
    for (int i = 0; i < shape.count; i++)
        if (bn_polygon_outside(outline, shape.points[i]) > BN_TOL_LIMIT) return false;
    return true;
}

/* Whether steps lead the body on to the door's top. */
static bool has_way_up(Finder *finder) {
    BnBox bounds = finder->volume->bounds;
    EACH_NEARBY (near, finder) {
        const BnCell *cell = cell_of(finder, near);
        if (cell->platform && bn_rects_overlap(cell->rect, bn_box_rect(bounds)) &&
            (bn_at_least(near->agent_cell->floors.low, bounds.high.z) ||
             bn_volume_top(finder->volume, cell, finder->scratch).count))
            return true;
    }
    return false;
}

/* The fractions of an edge at which the door is in a body's way, `inward` from it. */
static BnRange where_in_door(const Finder *finder, const BnCell *cell, BnSegment edge,
                             double inward, double low) {
    BnPolygon outline = slice(finder, cell->floor, low, head_height(finder));
    if (!outline.count) return BN_RANGE_EMPTY;
    BnVec2 shift = bn_scale2(bn_segment_inward(edge), inward);
    return bn_polygon_crossing(outline, (BnSegment){bn_add2(edge.a, shift), bn_add2(edge.b, shift)},
                               0);
}

/* A crossing leads under the door only where none leads on to it, so the door is a wall there
 * however low it is. That is not so where a slope runs into the door's top, and both are crossed
 * to. */
static void block_crossing(Finder *finder, const BnNearbyCell *near, const BnCrossing *crossing) {
    const BnCell *beyond = cell_beyond(finder, crossing);
    if (!bn_rects_overlap(beyond->rect, bn_box_rect(finder->volume->bounds))) return;
    BnPolygon under =
        clip(finder, beyond->shape, beyond->floor, BN_JUST_ABOVE, head_height(finder));
    if (!under.count ||
        (under.points != beyond->shape.points && bn_polygon_is_thinner(under, BN_TOL_SEAM)))
        return;
    BnRange part = where_in_door(finder, beyond, crossing->far, -BN_JUST_ABOVE, 2 * BN_JUST_ABOVE);
    if (bn_range_size(part) * bn_segment_length(crossing->far) <= BN_TOL_SEAM ||
        !bn_range_is_empty(where_in_door(finder, cell_of(finder, near),
                                         bn_segment_part(crossing->near, part), BN_JUST_ABOVE,
                                         BN_TOL_LIMIT)))
        return;
    block_segment(finder, bn_segment_part(crossing->far, part), (Reach){1, .near = near});
}

static void block_crossings(Finder *finder) {
    BnRect rect = bn_rect_common(bn_box_rect(finder->volume->bounds),
                                 bn_rect_grown(finder->bounds, finder->agent->body.radius));
    rect = bn_rect_grown(rect, finder->agent->max_gap + BN_TOL_SEAM);
    EACH_NEARBY (near, finder) {
        if (!bn_rects_meet(bn_rect_grown(rect, BN_TOL_EDGE), cell_of(finder, near)->rect)) continue;
        EACH_CROSSING (own, near)
            if (bn_rects_meet(rect, bn_segment_rect(own->near))) block_crossing(finder, near, own);
    }
}

/* What is in the way of a body that rests on a cell. It may lie beyond a ledge, or in a crack. */
static BnPolygon slice_over(const Finder *finder, const BnCell *cell, BnRange floors) {
    double low = knee_height(finder), high = head_height(finder);
    double slope = 2 * bn_body_extent(&finder->agent->body, cell->floor.gradient);
    return clip(finder, slice(finder, cell->floor, low, high + slope), bn_field_constant(0),
                floors.low + low, floors.high + high);
}

/* A higher floor under some of the body lifts its head. */
static void block_low_clearance(Finder *finder) {
    BnPolygon own = slice_over(finder, finder->cell, finder->own->floors);
    block(finder, own, (Reach){.scale = 1});
    EACH_NEARBY (near, finder) {
        BnRange floors = near->agent_cell->floors;
        if (near->cell == finder->index || bn_at_most(floors.high, finder->own->floors.low))
            continue;
        BnPolygon higher = slice_over(finder, cell_of(finder, near), floors);
        if (higher.count && (!own.count || bn_polygon_area(higher) > bn_polygon_area(own)))
            block(finder, higher, overlapping(near));
    }
}

/* Whether the door lies wholly above or below a body that rests on any nearby floor. */
static bool is_out_of_reach(Finder *finder) {
    BnBox bounds = finder->volume->bounds;
    EACH_NEARBY (near, finder)
        if (bounds.high.z > near->agent_cell->floors.low + BN_JUST_ABOVE &&
            bounds.low.z < near->agent_cell->floors.high + head_height(finder))
            return false;
    return true;
}

static void block_walker(Finder *finder) {
    BnField floor = finder->cell->floor;
    double head = head_height(finder), knee = knee_height(finder);
    BnPolygon within = slice(finder, floor, BN_JUST_ABOVE, head);
    if (within.count && (is_whole_at(finder, head) || covers(within, finder->own->usable))) {
        block(finder, within, (Reach){.scale = 1});
        return;
    }
    if (bn_volume_top(finder->volume, finder->cell, finder->scratch).count ||
        is_out_of_reach(finder))
        return;
    bool can_mount = has_way_up(finder);
    if (!can_mount) block_low_clearance(finder);
    if (finder->covering == finder->volume->fixture || (!can_mount && is_whole_at(finder, knee)))
        return;
    block(finder, within, (Reach){0});
    block_crossings(finder);
}

/* ---- A swimmer and a closed door ---- */

/* The parts of an outline at which a swimmer can pass neither between a floor and the door, nor
 * over it in a cell: one where the door reaches the surface, and one where it comes near the
 * ceiling. */
static void find_impassable(const Finder *finder, const BnCell *cell, BnField floor,
                            BnPolygon outline, BnPolygon parts[2]) {
    outline = clip(finder, outline, floor, BN_JUST_ABOVE, head_height(finder));
    parts[0] = clip(finder, outline, cell->water, -2 * BN_TOL_LIMIT, BN_VOID_HEIGHT);
    parts[1] = clip(finder, outline, cell->ceiling, -head_height(finder), BN_VOID_HEIGHT);
}

/* Whether one opening lies over another near by, so that a door may close just one of them. */
static bool has_stacked_openings(Finder *finder) {
    EACH_NEARBY (near, finder) {
        EACH_CROSSING (own, near)
            if (own->minor && !cell_beyond(finder, own)->platform) return true;
    }
    return false;
}

/* The door may fill a nearby cell, or leave too little room between one cell's floor and another's
 * ceiling. */
static void block_openings(Finder *finder) {
    const BnCell *own = finder->cell;
    BnPolygon parts[2], whole = outline_of(finder);
    EACH_NEARBY (near, finder) {
        const BnCell *cell = cell_of(finder, near);
        if (near->cell == finder->index) continue;
        find_impassable(finder, cell, cell->floor, near->agent_cell->usable, parts);
        for (int i = 0; i < 2; i++) block_part(finder, near, parts[i]);
        find_impassable(finder, cell, own->floor, whole, parts);
        block(finder, parts[1], overlapping(near));
        if (cell->platform) continue;
        find_impassable(finder, own, cell->floor, whole, parts);
        for (int i = 0; i < 2; i++) block(finder, parts[i], overlapping(near));
    }
}

/* A swimmer has to pass over any other door that stands near the floor. A zone has only one door,
 * so that other one is taken to be closed. */
static void block_over_doors(Finder *finder) {
    const BnFixtureVolumes *volumes = finder->input.volumes;
    const BnCell *cell = finder->cell;
    BnRect rect = bn_rect_grown(bn_box_rect(finder->volume->bounds), finder->agent->profile.width);
    rect = bn_rect_common(rect, bn_rect_grown(cell->rect, finder->agent->body.radius));
    BN_INDEX_EACH (i, &volumes->index, rect) {
        const BnFixtureVolume *other = &volumes->at[i];
        if (other->role != BN_ROLE_DOOR || other == finder->volume) continue;
        BnPolygon parts[2],
            low = bn_volume_slice(other, cell->floor, (BnRange){BN_JUST_ABOVE, head_height(finder)},
                                  finder->scratch);
        find_impassable(finder, cell, bn_field_constant(other->bounds.high.z), outline_of(finder),
                        parts);
        for (int k = 0; low.count && k < 2; k++) block(finder, parts[k], (Reach){1, .also = low});
    }
}

/* Whether a swimmer that stays under the door can get into another cell at a point. */
static bool has_low_opening(const Finder *finder, const BnNearbyCell *near, BnVec2 at) {
    const BnAgentSpace *agent = finder->agent;
    double highest = bn_max(finder->volume->bounds.low.z - agent->min_height,
                            bn_field_at(cell_of(finder, near)->floor, at));
    EACH_CROSSING (own, near)
        if (bn_within2(bn_segment_nearest(own->near, at), at, BN_TOL_EDGE) &&
            bn_at_most(bn_field_at(cell_beyond(finder, own)->floor, at), highest))
            return true;
    return false;
}

/* Under the door there is a wall wherever the only openings are higher. */
static void block_high_openings(Finder *finder, BnPolygon overhead) {
    EACH_NEARBY (near, finder) {
        if (bn_polygon_outside(overhead, bn_polygon_centre(near->agent_cell->usable)) > 0) continue;
        EACH_CROSSING (own, near)
            if (!has_low_opening(finder, near, bn_segment_at(own->near, 0.5)))
                block_segment(finder, own->near, (Reach){1, .near = near});
    }
}

static void keep_swimmer_under(Finder *finder) {
    const BnCell *cell = finder->cell;
    double head = head_height(finder);
    BnPolygon overhead = slice(finder, cell->floor, head, BN_VOID_HEIGHT);
    overhead = clip(finder, overhead, cell->water, -BN_VOID_HEIGHT, head);
    overhead = clip(finder, overhead, cell->ceiling, -BN_VOID_HEIGHT, -BN_JUST_ABOVE);
    add_zone(finder, BN_AREA_OVERHEAD, overhead, (Reach){0});
    if (overhead.count && bn_polygon_outside(overhead, bn_polygon_centre(finder->own->usable)) < 0)
        block_high_openings(finder, overhead);
}

/* The way over a door is by the cells of its top, so a cell under it stands for the way beneath. */
static void block_swimmer(Finder *finder) {
    const BnCell *cell = finder->cell;
    BnPolygon parts[2], low = slice(finder, cell->floor, BN_JUST_ABOVE, head_height(finder));
    block(finder, low, (Reach){0});
    find_impassable(finder, cell, cell->floor, low, parts);
    for (int i = 0; i < 2; i++) block(finder, parts[i], (Reach){.scale = 1});
    keep_swimmer_under(finder);
    if (parts[0].count || parts[1].count) return;
    block_over_doors(finder);
    if (!has_stacked_openings(finder)) block_openings(finder);
}

/* ---- The ground on a door's open position ---- */

static void subtract(const Finder *finder, BnPolygons *parts, BnPolygon outline) {
    BnLine lines[BN_BODY_MAX_LINES];
    int n_lines = grown_lines(finder, bn_polygon_first_part(outline), 0, lines);
    BnPolygons rest = {0};
    for (const BnPolygon *part = parts->at; part < parts->at + parts->count; part++)
        if (!bn_polygon_carve(*part, lines, n_lines, OUTLINE_TOLERANCE, finder->scratch, &rest)
                 .count)
            BN_PUSH(finder->scratch, rest, *part);
    *parts = rest;
}

/* The top of a door's closed position is ground in either state. */
static void subtract_door_tops(const Finder *finder, const BnCell *platform, BnPolygons *parts) {
    const BnFixtureVolumes *volumes = finder->input.volumes;
    BN_INDEX_EACH (i, &volumes->index,
                   bn_rect_common(platform->rect, bn_rect_grown(finder->cell->rect,
                                                                finder->agent->profile.width))) {
        if (volumes->at[i].role != BN_ROLE_DOOR) continue;
        BnPolygon top = bn_volume_top(&volumes->at[i], platform, finder->scratch);
        if (top.count) subtract(finder, parts, top);
    }
}

/* Keeps the body from the risers that it could climb from a platform, but not from the floor under
 * that. */
static void block_risers(Finder *finder, const BnNearbyCell *platform, const BnCell *under) {
    const BnAgentSpace *agent = finder->agent;
    bool is_above = !bn_at_most(finder->own->floors.low, platform->agent_cell->floors.high);
    EACH_CROSSING (own, platform) {
        const BnCell *beyond = cell_beyond(finder, own);
        BnRange part = bn_polygon_crossing(under->shape, own->near, BN_TOL_SHARED);
        if (bn_range_size(part) * bn_segment_length(own->near) <= BN_TOL_SEAM) continue;
        BnSegment riser = bn_segment_part(own->near, part);
        double rise =
            bn_field_at(bn_field_sub(beyond->floor, under->floor), bn_segment_at(riser, 0.5));
        if (!bn_at_most(rise, agent->profile.step))
            block_segment(finder, riser,
                          (Reach){is_above ? agent->profile.ledge_margin : 1, .near = platform});
    }
}

/* A floor within a step under a platform is never entered, so the platform stays in its stead. */
static void subtract_floors_under(Finder *finder, const BnNearbyCell *near, BnPolygons *parts) {
    const BnAgentSpace *agent = finder->agent;
    const BnCell *platform = cell_of(finder, near);
    int index = agent->space->block_of_cell[near->cell];
    const BnBlock *cells = &agent->space->blocks[index].block;
    for (int i = 0; i < cells->n_cells && parts->count; i++) {
        const BnCell *under = &cells->cells[i];
        BnPolygon usable = agent->cells.of_block[index][i].usable;
        if (!usable.count || !bn_rects_overlap(under->rect, platform->rect)) continue;
        BnRange fall = bn_polygon_range(usable, bn_field_sub(platform->floor, under->floor));
        if (fall.high <= BN_TOL_SEAM || !bn_at_most(fall.high, agent->profile.step) ||
            (under->platform && bn_volume_top(finder->volume, under, finder->scratch).count))
            continue;
        subtract(finder, parts, usable);
        block_risers(finder, near, under);
    }
}

static void block_platform(Finder *finder, const BnNearbyCell *near, double margin) {
    BnPolygon top = bn_volume_top(finder->volume, cell_of(finder, near), finder->scratch);
    if (!top.count) return;
    BnLine lines[BN_BODY_MAX_LINES];
    int n_lines = grown_lines(finder, bn_polygon_first_part(top), 0, lines);
    BnPolygon on_top = bn_polygon_carve(near->agent_cell->usable, lines, n_lines, OUTLINE_TOLERANCE,
                                        finder->scratch, NULL);
    BnPolygons gone = {&on_top, on_top.count > 0, 1};
    subtract_door_tops(finder, cell_of(finder, near), &gone);
    subtract_floors_under(finder, near, &gone);
    for (int i = 0; i < gone.count; i++)
        if (margin > 0 || near->cell == finder->index)
            block(finder, gone.at[i], (Reach){margin, .near = near});
}

static void block_open_position(Finder *finder) {
    const BnProfile *profile = &finder->agent->profile;
    if (is_whole_at(finder, profile->step + BN_JUST_ABOVE)) return;
    /* A body that is in the water already swims on where the ground ends. */
    double margin =
        profile->swim && finder->cell->liquid ? 0 : bn_clamp(profile->ledge_margin, 0, 1);
    EACH_NEARBY (near, finder)
        if (bn_at_most(near->agent_cell->floors.low - finder->own->floors.high, profile->step))
            block_platform(finder, near, margin);
}

/* The heights between which a volume can bear on the cell. Stairs and slopes put some of the body
 * on other floors, by less than its width. */
static BnRange heights_in_reach(const Finder *finder, bool swims) {
    const BnProfile *profile = &finder->agent->profile;
    BnRange heights = finder->own->floors;
    if (swims) heights.high = bn_polygon_range(finder->own->usable, finder->cell->water).high;
    heights.high += profile->height;
    return bn_range_grown(heights, profile->width + profile->step);
}

BnDoorZones bn_find_door_zones(const BnDoorInput *input, int cell, BnRect bounds, bool swims,
                               BnArena *scratch) {
    const BnAgentSpace *agent = input->agent;
    Finder finder = {*input,
                     agent,
                     cell,
                     bn_space_cell(agent->space, cell),
                     bn_agent_cell(&agent->cells, cell),
                     bounds,
                     .scratch = scratch};
    BnRange heights = heights_in_reach(&finder, swims);
    double head = head_height(&finder), tallest = agent->profile.height - BN_TOL_LIMIT;
    BN_INDEX_EACH (i, &input->volumes->index,
                   bn_rect_grown(bounds, agent->body.radius + BN_TOL_SEAM)) {
        const BnFixtureVolume *volume = finder.volume = &input->volumes->at[i];
        if (volume->fixture == finder.covering || volume->bounds.high.z < heights.low ||
            volume->bounds.low.z > heights.high)
            continue;
        if (volume->role == BN_ROLE_AWAY) block_open_position(&finder);
        if (volume->role != BN_ROLE_DOOR) continue;
        (swims ? block_swimmer : block_walker)(&finder);
        if (head < tallest)
            add_zone(&finder, BN_AREA_LOWERED, slice(&finder, finder.cell->floor, head, tallest),
                     (Reach){0});
    }
    return finder.zones;
}
