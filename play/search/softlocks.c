/* Only a lossy event or a one-way move can lose a level, and it is worst for a player who has done
 * as little as possible before. So each that the winning search passed is tried after only the
 * steps that it needs. A level with few events is then searched in full, breadth first. */
#include "play/search/softlocks.h"

#include "play/search/shorten.h"
#include "play/search/triggers.h"

enum { MAX_FOUND = 16, MAX_EVENTS_IN_FULL = 24, WORK_TO_END_PROOFS = BN_USUAL_WORK / 40 };

/* In a smaller one, a proof's worlds take little memory and often serve the next. */
enum { WORK_OF_LARGE_LEVEL = BN_USUAL_WORK / 8 };

typedef struct Finder {
    const BnPlayer *player;
    const BnPlan *plan;
    BnSolver solvers[2]; /* the player's and the judge's */
    int64_t max_work;
    BnPoints tried_sinks;
    bool *is_tried; /* for each node */
    BnSoftlocks softlocks;
    bool gave_up;
    BnArena *arena;
} Finder;

static bool is_spent(const Finder *finder) {
    return finder->player->worlds->work >= finder->max_work || bn_solver_is_spent(finder->solvers);
}

static bool is_lost(Finder *finder, const BnPosition *position) {
    if (position->is_won || position->is_daring) return false;
    int n_views = finder->player->worlds->views.count;
    BnOutcome outcome = bn_solve(&finder->solvers[0], *position);
    const BnPlayer *judge = finder->solvers[1].player;
    if (outcome == BN_OUTCOME_LOST && judge->effort > finder->player->effort) {
        BnPosition own = bn_position_in(judge, position->state, position->at.at, NULL);
        outcome = bn_solve(&finder->solvers[1], own);
    }
    if (finder->player->worlds->work > WORK_OF_LARGE_LEVEL)
        bn_release_views(finder->player->worlds, n_views);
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

static bool is_saved_by(Finder *finder, const BnPosition *lost, int trigger) {
    const BnPlayer *player = finder->player;
    const BnVariable *after = bn_try_event(player, lost->state, trigger, BN_EXACT);
    if (bn_state_is_finished(player->level, after)) return true;
    BnPosition position = bn_position_in(player, after, lost->at.at, NULL);
    return !is_lost(finder, &position);
}

/* Adds a lost position, unless every way there sets off a trigger that saves the player. */
static bool add_if_possible(Finder *finder, BnPosition lost) {
    BnInts avoided = {0};
    for (int count = -1; count < avoided.count;) {
        count = avoided.count;
        BnInts passed = bn_triggers_passed(finder->player, &lost);
        for (const int *node = passed.at; node < passed.at + passed.count; node++)
            if (!bn_ints_have(&avoided, *node) && is_saved_by(finder, &lost, *node))
                BN_PUSH(finder->arena, avoided, *node);
        if (count < avoided.count && !bn_avoid_triggers(finder->player, &avoided, &lost))
            return false;
    }
    BN_PUSH(finder->arena, finder->softlocks.found, lost);
    return true;
}

static void try_step(Finder *finder, const BnPosition *after) {
    if (after->is_won || finder->softlocks.found.count >= MAX_FOUND) return;
    BnPositions ends = bn_shorten(finder->player, after->last, false);
    if (!ends.count) BN_PUSH(finder->arena, ends, *after);
    for (const BnPosition *end = ends.at; end < ends.at + ends.count; end++) {
        if (!is_lost(finder, end) || was_lost_before(finder, end->last)) continue;
        if (add_if_possible(finder, *end)) return;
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

/* Whether the player can set a node off, walk back past nothing that has moved, and go on with the
 * plan. That takes no new world. */
static bool leaves_plan_alone(const Finder *finder, const BnPosition *position, int node) {
    const BnPlayer *player = finder->player;
    const BnVariable *after = bn_try_event(player, position->state, node, BN_EXACT);
    BnSpotQuery query = {node, position->state, position->view, position->component, true};
    BnSpots spots = after ? bn_find_spots(player, &query, finder->arena) : (BnSpots){0};
    BnLocation end = spots.count ? spots.at[spots.count - 1].touch.to : (BnLocation){.polygon = -1};
    for (int i = 0;
         bn_is_within(position->view, position->component, end) && i < finder->plan->steps.count;
         i++) {
        BnLocation start = bn_view_locate(position->view, finder->plan->steps.at[i]->before.at.at);
        if (!bn_is_ahead(position->view, position->component, start) ||
            !bn_plan_wins(player, finder->plan, (BnPlanCheck){i, after}))
            continue;
        BnInts pieces = {0};
        bn_add_pieces_on_way(position->view, end, start, &pieces);
        return bn_pieces_allow(player, after, position->view, &pieces);
    }
    return false;
}

static void try_position(Finder *finder, const BnPosition *position) {
    const BnPlayer *player = finder->player;
    BnPositions sinks = sinks_ahead(finder, position);
    for (const BnPosition *sink = sinks.at; sink < sinks.at + sinks.count; sink++) {
        if (was_tried(finder, sink) || is_spent(finder)) continue;
        BN_PUSH(finder->arena, finder->tried_sinks, sink->at.at);
        try_step(finder, sink);
    }
    const BnInts *events = &player->level->events;
    for (const int *node = events->at; node < events->at + events->count; node++) {
        if (!player->is_lossy[*node] || finder->is_tried[*node] || is_spent(finder)) continue;
        finder->is_tried[*node] = leaves_plan_alone(finder, position, *node);
        if (finder->is_tried[*node]) continue;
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
        if (is_spent(finder)) return;
        BnPosition from = queue.at[i];
        BnPositions next = all_after(finder, &from);
        for (const BnPosition *own = next.at; own < next.at + next.count; own++) {
            int n_seen = seen.count;
            if (own->is_won || own->is_daring ||
                bn_int_map_number(&seen, bn_position_key(player, own), finder->arena) < n_seen)
                continue;
            if (!is_lost(finder, own))
                BN_PUSH(finder->arena, queue, *own);
            else if (add_if_possible(finder, *own))
                return;
        }
    }
    finder->softlocks.is_exhaustive = !finder->gave_up;
}

static void try_way(Finder *finder, const BnStep *last) {
    const BnPlayer *player = finder->player;
    BnSteps steps = bn_list_steps(player, last);
    for (int i = 0; i < steps.count && !is_spent(finder); i++) {
        const BnStep *step = steps.at[i];
        /* Within a sphere, the world stays that of its first step. */
        bool is_settled = step->before.view == (i ? steps.at[i - 1]->before.view : NULL);
        bool ends_sphere = i + 1 == steps.count || !step->returns ||
                           (step->node >= 0 && player->is_lossy[step->node]);
        if (is_settled && !ends_sphere) continue;
        BnPosition before =
            bn_position_in(player, step->before.state, step->before.at.at, step->before.last);
        if (before.component) try_position(finder, &before);
    }
}

static void try_known(Finder *finder, const BnLevel *level, const BnPosition *known) {
    BnPositions ends = bn_replay(finder->player, level, known->last);
    for (int i = 0; i < ends.count; i++) {
        if (!ends.at[i].last || !is_lost(finder, &ends.at[i]) ||
            !add_if_possible(finder, ends.at[i]))
            continue;
        BN_PUSH(finder->arena, finder->tried_sinks, ends.at[i].at.at);
        if (ends.at[i].last->node >= 0) finder->is_tried[ends.at[i].last->node] = true;
        return;
    }
}

BnSoftlocks bn_find_softlocks(const BnSoftlockQuery *query) {
    const BnPlayer *player = query->player;
    BnArena *arena = &player->context->arena;
    int64_t work = MAX(query->max_work - player->worlds->work, 0) + WORK_TO_END_PROOFS;
    Finder finder = {player,
                     query->plan,
                     {bn_solver_new(player, work), bn_solver_new(query->judge, work)},
                     query->max_work,
                     .is_tried = BN_NEW0(arena, bool, player->level->nodes.count),
                     .arena = arena};
    finder.solvers[0].plan = finder.solvers[1].plan = query->plan;
    for (int i = 0; i < query->known.count; i++)
        try_known(&finder, query->level, &query->known.at[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(query->ways); i++)
        if (query->ways[i]) try_way(&finder, query->ways[i]);
    if (!finder.softlocks.found.count && player->level->events.count <= MAX_EVENTS_IN_FULL)
        search_in_full(&finder);
    return finder.softlocks;
}
