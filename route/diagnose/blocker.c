/* Searches backward from the target and forward from the origin by turns, and takes the answer of
 * the first to finish. So the cost follows the smaller side of the blocker. Turns are counted in
 * steps and not in time, so an answer never depends on what was made or asked before. */
#include "route/diagnose/blocker.h"

#include <limits.h>

enum {
    STEPS_IN_TURN = 8,
    /* Where many targets share a forward search, none may spend more on a search of its own. */
    MAX_STEPS_OF_ONE_AMONG_MANY = 256,
};

typedef struct Race {
    const BnOrigin *origin;
    const BnTarget *targets;
    int count;
    BnNode *nodes;                 /* for each target */
    BnMinimax *forward, *backward; /* the second is NULL once it has given up */
    /* The result. The path's source is its target, and its ratio is INFINITY if there is none. */
    BnMinimaxPath path;
    BnEdgeDirection direction;
} Race;

static bool backward_finishes(Race *race, int steps) {
    bool goes_on = bn_minimax_run(race->backward, steps);
    const BnNodes *meetings = bn_minimax_meetings(race->backward);
    if (!meetings->count) return !goes_on;
    const BnMinimaxPath *path = bn_minimax_path(race->backward, meetings->at[0]);
    /* With no violation between two islands, the bottleneck graph has missed what separates them.
     * Only the forward search can go round that. */
    if (path->is_clear_since_island && race->origin->polygon >= 0) {
        race->backward = NULL;
        return false;
    }
    race->path = *path;
    race->direction = BN_INWARD;
    return true;
}

static bool forward_finishes(Race *race, int steps) {
    bool goes_on = bn_minimax_run(race->forward, steps);
    for (int i = 0, least = steps + 1; i < race->count; i++) {
        const BnMinimaxPath *path =
            race->nodes[i].index < 0 ? NULL : bn_minimax_path(race->forward, race->nodes[i]);
        if (!path || path->steps >= least) continue;
        least = path->steps;
        race->path = *path;
        race->path.source = i;
    }
    return race->path.ratio < INFINITY || !goes_on;
}

/* False if it would take more than `max_steps`. */
static bool run_race(Race *race, int max_backward_steps, int max_steps, BnArena *scratch) {
    const BnOrigin *origin = race->origin;
    race->path = (BnMinimaxPath){.ratio = INFINITY, .frontier.cell = -1};
    race->nodes = BN_NEW(scratch, BnNode, race->count);
    race->backward = bn_minimax_new(origin, BN_INWARD, INFINITY, scratch, scratch);
    for (int i = 0; i < race->count; i++) {
        const BnTarget *target = &race->targets[i];
        race->nodes[i] = target->polygon < 0
                             ? bn_node_under(origin, target->ground, scratch)
                             : bn_island_node(bn_navmesh_island(origin->navmesh, target->polygon));
        if (race->nodes[i].index >= 0) bn_minimax_add_source(race->backward, race->nodes[i], i);
    }
    for (int steps = STEPS_IN_TURN; steps <= max_steps; steps += STEPS_IN_TURN) {
        if (steps > max_backward_steps) race->backward = NULL;
        if ((race->backward && backward_finishes(race, steps)) || forward_finishes(race, steps))
            return true;
    }
    return false;
}

/* With no path, an end may be within a closed door. */
static BnBlocker blocker_without_path(const Race *race, BnArena *scratch) {
    const BnOrigin *origin = race->origin;
    if (origin->polygon < 0 && bn_node_under(origin, origin->ground, scratch).index < 0)
        return bn_blocker_at(BN_REASON_NO_GROUND, origin->ground.at);
    return bn_blocker_at(race->nodes->index < 0 ? BN_REASON_NO_GROUND : BN_REASON_APART,
                         race->targets->ground.at);
}

static BnBlocker blocker_of(const Race *race, BnArena *scratch) {
    const BnOrigin *origin = race->origin;
    const BnMinimaxPath *path = &race->path;
    if (path->ratio == INFINITY) return blocker_without_path(race, scratch);
    const BnCellLocation ends[] = {origin->ground, race->targets[path->source].ground};
    int first = origin->polygon < 0 ? 0 : 1;
    BnBlocker blocker = path->edge ? bn_part_edge_blocker(origin->graph, path->cell, path->edge,
                                                          race->direction, scratch)
                                   : bn_blocker_at(BN_REASON_NO_GROUND, ends[first].at);
    double worst = path->ratio;
    for (int i = first; i < 2; i++) {
        BnViolation violation =
            bn_point_violation(origin->navmesh->agent, ends[i].cell, bn_xy(ends[i].at));
        if (violation.ratio <= worst + BN_TOL_PARALLEL) continue;
        worst = violation.ratio;
        blocker = bn_blocker_of(violation, ends[i].at);
    }
    return blocker;
}

static BnPolygon part_within(BnPolygon shape, BnPolygon outline, BnArena *scratch) {
    BnLine *lines = BN_NEW(scratch, BnLine, outline.count);
    int count = 0;
    for (int i = 0; i < outline.count; i++) {
        BnSegment edge = bn_polygon_edge(outline, i);
        if (!bn_within2(edge.a, edge.b, BN_TOL_EDGE))
            lines[count++] = bn_line_left_of(edge.a, edge.b);
    }
    return bn_polygon_carve(shape, lines, count, BN_TOL_CUT, scratch, NULL);
}

/* The location in the frontier's cell that is nearest to a point. Elsewhere its region may come
 * nearer, but on the wrong side of a wall. */
static BnLocation nearest_at(const BnNavmesh *navmesh, BnFrontier frontier, BnVec2 point,
                             BnArena *scratch) {
    const BnCell *cell = bn_space_cell(navmesh->agent->space, frontier.cell);
    BnBlockRef region = {bn_cell_ref(navmesh->agent, frontier.cell).slot, frontier.region};
    const BnNavBlock *block = &navmesh->blocks[region.slot];
    BnSlice polygons = bn_region_at(navmesh, region)->polygons;
    BnLocation best = bn_nearest_in_region(navmesh, region, bn_polygon_nearest(cell->shape, point));
    double least = INFINITY;
    for (int i = polygons.first; i < polygons.first + polygons.count; i++) {
        if (!bn_rects_meet(cell->rect, block->mesh->index.levels[0][i])) continue;
        BnPolygon part = part_within(block->polygons[i].shape, cell->shape, scratch);
        if (!part.count) continue;
        BnVec2 at = bn_polygon_nearest(part, point);
        if (bn_distance2(at, point) >= least) continue;
        least = bn_distance2(at, point);
        best = bn_navmesh_location(navmesh, block->first.polygons + i, at);
    }
    return best;
}

BnMinimax *bn_forward_search_new(const BnOrigin *origin, BnArena *arena, BnArena *scratch) {
    BnMinimax *search = bn_minimax_new(origin, BN_OUTWARD, INFINITY, arena, scratch);
    bn_minimax_add_origin(search);
    return search;
}

BnExplanation bn_explain_route(const BnNavmesh *navmesh, const BnBottleneckGraph *graph,
                               const BnCellLocation ground[2], const BnLocation locations[2],
                               BnArena *scratch) {
    return bn_explain_route_within(navmesh, graph, ground, locations, INT_MAX, scratch);
}

BnExplanation bn_explain_route_within(const BnNavmesh *navmesh, const BnBottleneckGraph *graph,
                                      const BnCellLocation ground[2], const BnLocation locations[2],
                                      int max_steps, BnArena *scratch) {
    BnOrigin origin = bn_origin_at(navmesh, graph, ground[0], locations[0].polygon, scratch);
    BnTarget target = {ground[1], locations[1].polygon};
    if (target.polygon >= 0) target.ground = bn_navmesh_cell_location(navmesh, locations[1]);
    Race race = {&origin, &target, 1, .forward = bn_forward_search_new(&origin, scratch, scratch)};
    if (!run_race(&race, INT_MAX, max_steps, scratch))
        return (BnExplanation){bn_blocker_at(BN_REASON_SEARCH_LIMIT, ground[1].at),
                               .last.polygon = -1};
    BnExplanation explanation = {blocker_of(&race, scratch), .last.polygon = -1};
    if (race.path.frontier.cell >= 0)
        explanation.last =
            nearest_at(navmesh, race.path.frontier, bn_xy(explanation.blocker.at), scratch);
    return explanation;
}

BnBlocker bn_find_blocker(const BnOrigin *origin, BnMinimax *forward, const BnTarget *targets,
                          int count, int *chosen, BnArena *scratch) {
    Race race = {origin, targets, count, .forward = forward};
    run_race(&race, MAX_STEPS_OF_ONE_AMONG_MANY, INT_MAX, scratch);
    *chosen = race.path.source;
    return blocker_of(&race, scratch);
}
