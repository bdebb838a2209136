/* Only a lossy event or a one-way move can lose a level, and it is worst for a player who has done
 * as little as possible before. So each that the winning search passed is tried after only the
 * steps that it needs. A level with few events is then searched in full, breadth first. */
#include "play/search/softlocks.h"

#include "play/search/shorten.h"

/* Of the usual limit of a search. */
#define SHARE 0.25

enum { MAX_FOUND = 16 };

typedef struct Finder {
    const BnPlayer *player;
    BnSolver solvers[2]; /* the player's and the judge's */
    BnPoints tried_sinks;
    bool *is_tried; /* for each node */
    BnSoftlocks softlocks;
    bool gave_up;
    BnArena *arena;
} Finder;

static bool is_lost(Finder *finder, const BnPosition *position) {
    if (position->is_won || position->is_daring) return false;
    BnOutcome outcome = bn_solve(&finder->solvers[0], *position);
    const BnPlayer *judge = finder->solvers[1].player;
    if (outcome == BN_OUTCOME_LOST && judge->effort > finder->player->effort) {
        BnPosition own = bn_position_in(judge, position->state, position->at.at, NULL);
        outcome = bn_solve(&finder->solvers[1], own);
    }
    finder->gave_up |= outcome == BN_OUTCOME_GAVE_UP;
    return outcome == BN_OUTCOME_LOST;
}

/* If so, it is an earlier step or the way to this one that loses, and another finding tells of it.
 */
static bool was_lost_before(Finder *finder, const BnStep *step) {
    BnPosition before = step->node < 0
                            ? step->before
                            : bn_position_at(finder->player, &step->before, step->spot.touch.from);
    return is_lost(finder, &before);
}

static void try_step(Finder *finder, const BnPosition *after) {
    if (after->is_won || finder->softlocks.found.count >= MAX_FOUND) return;
    BnPositions ends = bn_shorten(finder->player, after->last, false);
    if (!ends.count) BN_PUSH(finder->arena, ends, *after);
    for (const BnPosition *end = ends.at; end < ends.at + ends.count; end++) {
        if (!is_lost(finder, end) || was_lost_before(finder, end->last)) continue;
        BN_PUSH(finder->arena, finder->softlocks.found, *end);
        return;
    }
}

/* The middle of the largest polygon of each sink that the position leads to. Whatever loses on the
 * way down to a sink loses there too. */
static BnPositions sinks_ahead(const Finder *finder, const BnPosition *position) {
    BnView *view = position->view;
    const BnNavmesh *navmesh = view->navmesh;
    BN_LIST(BnLocation) largest = {0};
    for (int i = 0; !position->component->is_sink && i < navmesh->counts.polygons; i++) {
        BnLocation location = {i, {0, 0, 0}};
        if (!bn_is_ahead(view, position->component, location) ||
            !bn_component_at(view, location)->is_sink)
            continue;
        int k = 0;
        while (k < largest.count &&
               !bn_is_within(view, bn_component_at(view, largest.at[k]), location))
            k++;
        BnPolygon shape = bn_navmesh_polygon(navmesh, i)->shape;
        location = bn_navmesh_location(navmesh, i, bn_polygon_centre(shape));
        if (k == largest.count)
            BN_PUSH(finder->arena, largest, location);
        else if (bn_polygon_area(shape) >
                 bn_polygon_area(bn_navmesh_polygon(navmesh, largest.at[k].polygon)->shape))
            largest.at[k] = location;
    }
    BnPositions sinks = {0};
    for (int i = 0; i < largest.count; i++)
        BN_PUSH(finder->arena, sinks, bn_position_at(finder->player, position, largest.at[i]));
    return sinks;
}

static bool was_tried(const Finder *finder, const BnPosition *sink) {
    for (int i = 0; i < finder->tried_sinks.count; i++)
        if (bn_is_within(sink->view, sink->component,
                         bn_view_locate(sink->view, finder->tried_sinks.at[i])))
            return true;
    return false;
}

static void try_position(Finder *finder, const BnPosition *position) {
    const BnPlayer *player = finder->player;
    BnPositions sinks = sinks_ahead(finder, position);
    for (const BnPosition *sink = sinks.at; sink < sinks.at + sinks.count; sink++) {
        if (was_tried(finder, sink) || bn_solver_is_spent(finder->solvers)) continue;
        BN_PUSH(finder->arena, finder->tried_sinks, sink->at.at);
        try_step(finder, sink);
    }
    const BnInts *events = &player->level->events;
    for (const int *node = events->at; node < events->at + events->count; node++) {
        if (!player->is_lossy[*node] || finder->is_tried[*node] ||
            bn_solver_is_spent(finder->solvers))
            continue;
        BnPositions next = {0};
        bn_add_positions_after(player, position, *node, &next);
        finder->is_tried[*node] = next.count;
        if (next.count) try_step(finder, next.at);
    }
}

static BnPositions all_after(const Finder *finder, const BnPosition *position) {
    const BnInts *events = &finder->player->level->events;
    BnPositions next = sinks_ahead(finder, position);
    for (int i = 0; i < events->count; i++)
        bn_add_positions_after(finder->player, position, events->at[i], &next);
    return next;
}

static void search_in_full(Finder *finder) {
    const BnPlayer *player = finder->player;
    BnPositions queue = {0};
    BnIntMap seen = {0};
    BN_PUSH(finder->arena, queue, bn_first_position(player));
    for (int i = 0; i < queue.count && !finder->gave_up; i++) {
        BnPosition from = queue.at[i];
        BnPositions next = all_after(finder, &from);
        for (const BnPosition *own = next.at; own < next.at + next.count; own++) {
            int n_seen = seen.count;
            if (own->is_won || own->is_daring ||
                bn_int_map_number(&seen, bn_position_key(player, own), finder->arena) < n_seen)
                continue;
            if (is_lost(finder, own)) {
                BN_PUSH(finder->arena, finder->softlocks.found, *own);
                return;
            }
            BN_PUSH(finder->arena, queue, *own);
        }
    }
    finder->softlocks.is_exhaustive = !finder->gave_up;
}

BnSoftlocks bn_find_softlocks(const BnPlayer *player, const BnPlayer *judge,
                              const BnPosition *won) {
    BnArena *arena = &player->context->arena;
    Finder finder = {player,
                     {bn_solver_new(player, SHARE), bn_solver_new(player, SHARE)},
                     .is_tried = BN_NEW0(arena, bool, player->level->nodes.count),
                     .arena = arena};
    finder.solvers[1].player = judge;
    BnSteps steps = bn_list_steps(player, won->last);
    for (int i = 0; i < steps.count; i++) {
        const BnStep *step = steps.at[i];
        /* Within a sphere, the world stays that of its first step. */
        bool ends_sphere = i + 1 == steps.count || !step->returns ||
                           (step->node >= 0 && player->is_lossy[step->node]);
        if (i && step->before.component == steps.at[i - 1]->before.component && !ends_sphere)
            continue;
        BnPosition before =
            bn_position_in(player, step->before.state, step->before.at.at, step->before.last);
        if (before.component) try_position(&finder, &before);
    }
    int views_left = finder.solvers[0].max_views - player->worlds->views.count,
        n_events = player->level->events.count;
    if (!finder.softlocks.found.count && n_events < 30 && 1 << n_events <= 4 * views_left)
        search_in_full(&finder);
    return finder.softlocks;
}
