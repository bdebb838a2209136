/* Starts from points over the air that passes through the hatch, and pushes each away from the
 * hole's sides until the body fits. */
#include "route/links/hatches.h"

#include "route/links/jump_sweep.h"
#include "route/links/limits.h"
#include "route/links/walks.h"

/* u between the places on a large hatch, at least. It is off any mapper's grid. */
#define SPACING 61.3

enum { MAX_PUSHES = 6, MAX_IN_A_ROW = 6 };

/* The nearest point at which the body is clear of an obstacle. */
static BnVec2 pushed_out(const BnBody *body, BnPolygon obstacle, BnVec2 at) {
    BnLine lines[BN_BODY_MAX_LINES];
    int count = bn_body_minkowski_sum(body, bn_polygon_first_part(obstacle), 1, lines);
    const BnLine *nearest = lines;
    for (const BnLine *line = lines; line < lines + count; line++)
        if (bn_line_distance(*line, at) > bn_line_distance(*nearest, at)) nearest = line;
    return bn_along2(at, nearest->n, bn_max(-bn_line_distance(*nearest, at), BN_TOL_LIMIT));
}

typedef struct Search {
    BnLinkFinder *finder;
    BnZone hatch;
    BN_LIST(int) polygons; /* on its top */
    BN_LIST(BnVec3) tried; /* points, at the height of the floor under them */
    BnHatchways ways;
} Search;

static void find_top(Search *search, BnRect rect) {
    const BnNavmesh *navmesh = search->finder->navmesh;
    BnRange heights = search->hatch.heights;
    BN_EACH_POLYGON (scan, navmesh, rect) {
        const BnNavPolygon *polygon = bn_navmesh_polygon(navmesh, scan.polygon);
        BnRange feet = bn_polygon_range(polygon->shape, polygon->height);
        if (polygon->water != BN_SWIM && feet.high > heights.low + BN_TOL_FLUSH &&
            bn_at_most(feet.low, heights.high))
            BN_PUSH(search->finder->scratch, search->polygons, scan.polygon);
    }
}

/* The location on the hatch that is nearest to a point, and of those the highest. */
static BnLocation top_near(const Search *search, BnVec2 at) {
    const BnNavmesh *navmesh = search->finder->navmesh;
    BnLocation best = {.polygon = -1};
    double least = INFINITY;
    for (int i = 0; i < search->polygons.count; i++) {
        int polygon = search->polygons.at[i];
        BnLocation own = bn_navmesh_location(
            navmesh, polygon, bn_polygon_nearest(bn_navmesh_polygon(navmesh, polygon)->shape, at));
        double rank = bn_distance2(bn_xy(own.at), at) - BN_TOL_LIMIT * own.at.z;
        if (rank >= least) continue;
        least = rank;
        best = own;
    }
    return best;
}

/* False if no place near the point has room for the body to sink by more than a step. */
static bool find_hatchway(const Search *search, BnVec2 at, BnHatchway *way) {
    BnLinkFinder *finder = search->finder;
    const BnAgentSpace *agent = finder->navmesh->agent;
    for (int i = 0; i < MAX_PUSHES; i++) {
        way->top = top_near(search, at);
        if (bn_polygon_outside(search->hatch.outline, bn_xy(way->top.at)) > BN_TOL_LIMIT)
            return false;
        at = bn_xy(way->top.at);
        BnCellLocation top = {bn_space_locate(agent->space, way->top.at), way->top.at};
        if (top.cell < 0) return false;
        double below = top.at.z - agent->profile.step - agent->max_climb - BN_TOL_SEAM;
        BnJumpSweep swept = bn_sweep_jump(agent, top, bn_with_z(at, below), finder->scratch);
        if (swept.is_clear) {
            way->shaft = bn_shaft_under(finder, top);
            return way->shaft.top.cell >= 0;
        }
        at = pushed_out(&agent->body, swept.obstacle.shape, at);
    }
    return false;
}

static const BnHatchway *nearest_hatchway(const BnHatchways *ways, BnVec2 at) {
    const BnHatchway *best = ways->at;
    for (int i = 1; i < ways->count; i++)
        if (bn_distance2(bn_xy(ways->at[i].top.at), at) < bn_distance2(bn_xy(best->top.at), at))
            best = &ways->at[i];
    return best;
}

static bool has_like(const BnHatchways *ways, BnVec2 at, double floor, double step) {
    for (int i = 0; i < ways->count; i++)
        if (bn_within2(bn_xy(ways->at[i].top.at), at, SPACING / 2) &&
            ways->at[i].shaft.floor <= floor + step)
            return true;
    return false;
}

/* Notes a point, unless one nearby has been tried over the same floor. */
static bool is_new(Search *search, BnVec3 at) {
    const BnAgentSpace *agent = search->finder->navmesh->agent;
    for (const BnVec3 *own = search->tried.at; own < search->tried.at + search->tried.count; own++)
        if (bn_within2(bn_xy(*own), bn_xy(at), agent->body.radius) &&
            own->z <= at.z + agent->profile.step)
            return false;
    BN_PUSH(search->finder->scratch, search->tried, at);
    return true;
}

/* Tries a grid of points over the part of a cell that is under the hatch. */
static void add_hatchways_over(Search *search, const BnCell *cell) {
    BnHatchways *ways = &search->ways;
    double step = search->finder->navmesh->agent->profile.step;
    BnRect rect = bn_rect_common(cell->rect, bn_polygon_rect(search->hatch.outline));
    BnVec2 size = bn_sub2(rect.high, rect.low);
    int across = (int)bn_clamp(size.x / SPACING, 1, MAX_IN_A_ROW),
        along = (int)bn_clamp(size.y / SPACING, 1, MAX_IN_A_ROW);
    for (int row = 0; row < along; row++) {
        for (int column = 0; column < across; column++) {
            BnVec2 at = {rect.low.x + size.x * (column + 0.5) / across,
                         rect.low.y + size.y * (row + 0.5) / along};
            at = bn_mix2(bn_polygon_nearest(cell->shape, at), bn_polygon_centre(cell->shape), 1e-3);
            BnHatchway way;
            double floor = bn_field_at(cell->floor, at);
            if (!has_like(ways, at, floor, step) && is_new(search, bn_with_z(at, floor)) &&
                find_hatchway(search, at, &way) &&
                !has_like(ways, bn_xy(way.top.at), way.shaft.floor, step))
                BN_PUSH(search->finder->scratch, *ways, way);
        }
    }
}

BnHatchways bn_find_hatchways(BnLinkFinder *finder, BnZone hatch) {
    const BnAgentSpace *agent = finder->navmesh->agent;
    BnRect rect = bn_polygon_rect(hatch.outline);
    bn_finder_look(finder, bn_rect_grown(rect, agent->profile.width));
    rect = bn_rect_grown(rect, -BN_TOL_SEAM);
    Search search = {finder, hatch, .ways = {0}};
    find_top(&search, rect);
    if (!search.polygons.count) return search.ways;
    BN_INDEX_EACH (index, &agent->space->index, rect) {
        const BnSpaceBlock *block = &agent->space->blocks[index];
        for (int i = 0; i < block->block.n_cells; i++) {
            const BnCell *cell = &block->block.cells[i];
            if (bn_rects_meet(cell->rect, rect) && !cell->platform && !cell->hairline &&
                agent->inside[block->first_cell + i] &&
                bn_polygon_range(cell->shape, cell->floor).low <
                    hatch.heights.high - agent->profile.step &&
                bn_polygon_range(cell->shape, cell->ceiling).high > hatch.heights.high)
                add_hatchways_over(&search, cell);
        }
    }
    return search.ways;
}

static bool is_straight_below(const BnHatchway *way, BnLocation foot) {
    return bn_within2(bn_xy(way->top.at), bn_xy(foot.at), BN_TOL_CORNER);
}

static bool drops_to(BnLinkFinder *finder, const BnHatchway *way, BnLocation foot, BnVec3 *via) {
    const BnProfile *profile = &finder->navmesh->agent->profile;
    return foot.polygon >= 0 && !bn_at_most(way->top.at.z - foot.at.z, profile->step) &&
           bn_within2(bn_xy(way->top.at), bn_xy(foot.at), profile->jump_distance + BN_TOL_CORNER) &&
           bn_steers_to(finder, &way->shaft, foot, via);
}

static bool add_drop(BnLinkFinder *finder, const BnHatchway *way, BnLocation foot) {
    BnVec3 via;
    if (!drops_to(finder, way, foot, &via)) return false;
    BnLink *link = &bn_add_link(finder, BN_LINK_DROP, way->top, foot, way->top.at.z)->link;
    if (!is_straight_below(way, foot)) bn_link_by_way_of(link, via);
    return true;
}

static void add_way_up(BnLinkFinder *finder, const BnHatchway *way, BnLocation foot) {
    const BnNavmesh *navmesh = finder->navmesh;
    if (foot.polygon < 0 || !is_straight_below(way, foot)) return;
    BnMoveType type = {.from_water = bn_navmesh_polygon(navmesh, foot.polygon)->water == BN_SWIM};
    double rise = way->top.at.z - bn_level_at(navmesh, foot);
    if (!bn_at_most(way->top.at.z - foot.at.z, navmesh->agent->profile.step) &&
        bn_at_most(rise, bn_move_limits(navmesh->agent, type).rise.high))
        bn_add_link(finder, bn_move_kind(navmesh->agent, type, rise, 0), foot, way->top,
                    way->top.at.z);
}

/* To the ground beside the shafts that lies higher than `lowest`. */
static void add_steered_drops(BnLinkFinder *finder, BnZone hatch, const BnHatchways *ways,
                              double lowest) {
    const BnNavmesh *navmesh = finder->navmesh;
    BnVec2 centre = bn_polygon_centre(hatch.outline);
    BnRect area =
        bn_rect_grown(bn_polygon_rect(hatch.outline), navmesh->agent->profile.jump_distance);
    bn_finder_look(finder, area);
    BnLocations feet = {0};
    BN_EACH_POLYGON (scan, navmesh, area) {
        BnPolygon shape = bn_navmesh_polygon(navmesh, scan.polygon)->shape;
        const BnHatchway *way = nearest_hatchway(ways, bn_polygon_nearest(shape, centre));
        BnLocation foot = bn_navmesh_location(navmesh, scan.polygon,
                                              bn_polygon_nearest(shape, bn_xy(way->top.at)));
        if (foot.at.z > lowest &&
            drops_to(finder, nearest_hatchway(ways, bn_xy(foot.at)), foot, &(BnVec3){0}))
            BN_PUSH(finder->scratch, feet, foot);
    }
    bn_keep_nearest_of_joined(finder, &feet, centre, 0);
    for (int i = 0; i < feet.count; i++)
        add_drop(finder, nearest_hatchway(ways, bn_xy(feet.at[i].at)), feet.at[i]);
}

void bn_add_hatch_links(BnLinkFinder *finder, BnZone hatch) {
    const BnProfile *profile = &finder->navmesh->agent->profile;
    BnHatchways ways = bn_find_hatchways(finder, hatch);
    double lowest = INFINITY;
    for (const BnHatchway *way = ways.at; way < ways.at + ways.count; way++) {
        BnVec3 below = way->top.at;
        below.z -= 2 * profile->step + BN_TOL_SEAM;
        BnLocation foot = bn_landing_location(finder->navmesh, below, finder->scratch);
        lowest = bn_min(lowest, add_drop(finder, way, foot) ? foot.at.z + profile->step
                                                            : way->shaft.floor - profile->drop);
        add_way_up(finder, way, foot);
    }
    if (ways.count && profile->jump_distance > 0) add_steered_drops(finder, hatch, &ways, lowest);
}
