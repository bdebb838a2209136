/* First a backward slice, as in program slicing: a step is needed if it changed a variable that a
 * needed step read, or a piece that its route passed. Then each remaining step is left out in turn,
 * and the rest are played again. */
#include "play/search/shorten.h"

typedef struct Slicer {
    const BnPlayer *player;
    const BnSteps *steps;
    bool *read; /* for each variable */
    BnArena *arena;
} Slicer;

static int node_of_piece(const BnPlayer *player, int piece) {
    return player->level
        ->node_of[bn_entity_index(player->context, player->worlds->pieces.at[piece].entity)];
}

static void read_pieces(const Slicer *slicer, const BnInts *pieces) {
    for (int i = 0; i < pieces->count; i++)
        if (node_of_piece(slicer->player, pieces->at[i]) >= 0)
            slicer->read[node_of_piece(slicer->player, pieces->at[i])] = true;
}

static double length_of(const BnLeg *legs, int count) {
    double length = 0;
    for (int i = 0; i < count; i++) length += bn_length3(bn_sub3(legs[i].to, legs[i].from));
    return length;
}

/* Whether the part of a way that comes near a piece could be gone, or nearly so, in the last world
 * before the step `index` in which that piece had not moved. */
static bool was_passable(const Slicer *slicer, int index, const BnLegs *way, int piece) {
    enum { DETOUR = 128 };
    const BnView *now = slicer->steps->at[index]->before.view, *then = now;
    const BnView *first = slicer->steps->at[0]->before.view;
    while (then->stances[piece] != first->stances[piece])
        then = slicer->steps->at[--index]->before.view;
    const BnLeg *in = way->at, *out = way->at + way->count - 1;
    while (!bn_leg_meets(now, in, piece)) in++;
    while (!bn_leg_meets(now, out, piece)) out--;
    BnLegs other = bn_find_rough_way(then, bn_view_locate(then, in->from),
                                     bn_view_locate(then, out->to), NULL, slicer->arena);
    return other.count &&
           length_of(other.at, other.count) <= 2 * length_of(in, (int)(out - in) + 1) + DETOUR;
}

/* Those that have moved and are not needed so far. A way past one would make another step needed.
 */
static BnInts pieces_to_avoid(const BnPlayer *player, const BnView *view, const bool *read) {
    const BnView *first = bn_player_view(player, player->first_state);
    BnInts pieces = {0};
    for (int i = 0; i < player->worlds->pieces.count; i++) {
        int node = node_of_piece(player, i);
        if (view->stances[i] != first->stances[i] && node >= 0 && !read[node])
            BN_PUSH(&player->context->arena, pieces, i);
    }
    return pieces;
}

static void read_way(const Slicer *slicer, int index, BnLocation from, BnLocation to) {
    const BnView *view = slicer->steps->at[index]->before.view;
    BnInts moved = pieces_to_avoid(slicer->player, view, slicer->read);
    BnArenaMark mark = bn_arena_mark(slicer->arena);
    BnLegs way =
        moved.count ? bn_find_rough_way(view, from, to, &moved, slicer->arena) : (BnLegs){0};
    for (const int *piece = moved.at; piece < moved.at + moved.count; piece++) {
        bool meets = false;
        for (int i = 0; i < way.count && !meets; i++)
            meets = bn_leg_meets(view, &way.at[i], *piece);
        if (meets && !was_passable(slicer, index, &way, *piece))
            slicer->read[node_of_piece(slicer->player, *piece)] = true;
    }
    bn_arena_rewind(slicer->arena, mark);
}

static void read_step(const Slicer *slicer, int index) {
    const BnStep *step = slicer->steps->at[index];
    BnTouch touch = step->spot.touch;
    BnInts pieces = bn_pieces_at_spot(slicer->player, step);
    read_pieces(slicer, &pieces);
    if (step->node >= 0)
        bn_state_after(slicer->player->level, step->before.state, step->node, BN_EXACT,
                       slicer->read);
    read_way(slicer, index, step->before.at, touch.from);
    if (step->returns && index + 1 < slicer->steps->count)
        read_way(slicer, index, touch.to, step->before.at);
}

static bool changes_any(const BnLevel *level, const BnStep *step, const bool *read) {
    for (int i = 0; i < bn_count_variables(level); i++)
        if (read[i] && memcmp(&step->before.state[i], &step->after[i], sizeof *step->after) != 0)
            return true;
    return false;
}

/* The events of the needed steps but the last. */
static BnInts slice(const BnPlayer *player, const BnSteps *steps) {
    const BnLevel *level = player->level;
    BnArena *arena = &player->context->arena;
    bool *read = BN_NEW0(arena, bool, bn_count_variables(level)),
         *is_needed = BN_NEW0(arena, bool, steps->count);
    for (int i = 0; player->effort >= BN_EFFORT_AIDED && i < level->nodes.count; i++)
        read[i] = level->nodes.at[i].body.count;
    Slicer slicer = {player, steps, read, &player->context->scratch};
    for (int i = steps->count - 1; i >= 0; i--) {
        const BnStep *step = steps->at[i];
        bool is_last = i == steps->count - 1;
        is_needed[i] = is_last || changes_any(level, step, read);
        if (is_needed[i]) read_step(&slicer, i);
        if (is_needed[i] || (step->returns && step->node >= 0 && !player->is_lossy[step->node]))
            continue;
        /* Later routes set out from where this step ends, so the way there counts in any case. */
        read_way(&slicer, i, step->before.at, step->spot.touch.to);
    }
    BnInts events = {0};
    for (int i = 0; i < steps->count - 1; i++)
        if (is_needed[i] && steps->at[i]->node >= 0) BN_PUSH(arena, events, steps->at[i]->node);
    return events;
}

static BnPositions only(const BnPlayer *player, BnPosition position) {
    return (BnPositions){BN_COPY(&player->context->arena, &position, 1), position.component != NULL,
                         1};
}

/* `node` stands for the step's own, which may be another level's. */
static BnPositions play_step(const BnPlayer *player, const BnPositions *from, int node,
                             const BnStep *step) {
    BnPositions next = {0};
    for (const BnPosition *own = from->at; own < from->at + from->count; own++) {
        if (own->is_won) continue;
        if (node >= 0) {
            bn_add_positions_after(player, own, node, &next);
            continue;
        }
        BnLocation to = bn_view_locate(own->view, step->spot.touch.to.at);
        if (bn_is_ahead(own->view, own->component, to))
            BN_PUSH(&player->context->arena, next, bn_position_at(player, own, to));
    }
    return next;
}

static BnPositions play(const BnPlayer *player, BnPositions positions, const int *events, int count,
                        const BnStep *last) {
    for (int i = 0; i < count && positions.count; i++)
        positions = play_step(player, &positions, events[i], NULL);
    positions = play_step(player, &positions, last->node, last);
    bool wins = bn_state_is_finished(player->level, last->after);
    return positions.count && positions.at->is_won == wins ? positions : (BnPositions){0};
}

static BnInts events_of(const BnPlayer *player, const BnSteps *steps, int first) {
    BnInts events = {0};
    for (int i = first; i < steps->count - 1; i++)
        if (steps->at[i]->node >= 0) BN_PUSH(&player->context->arena, events, steps->at[i]->node);
    return events;
}

/* Tries only the first later step that could mind, since that takes one world and mostly fails. */
static bool may_be_needless(const BnPlayer *player, const BnPlan *plan, int index) {
    BnPlanCheck check = bn_follow_plan(
        player, plan, (BnPlanCheck){index, plan->steps.at[index]->before.state}, index);
    if (check.step == plan->steps.count) return true;
    const BnStep *step = plan->steps.at[check.step];
    if (step->node >= 0 && !bn_try_event(player, check.state, step->node, BN_EXACT)) return false;
    const BnStep *from = check.step == index + 1 ? plan->steps.at[index] : step;
    BnPosition position = bn_position_in(player, check.state, from->before.at.at, NULL);
    if (!position.component) return false;
    if (step->node < 0)
        return bn_is_ahead(position.view, position.component,
                           bn_view_locate(position.view, step->spot.touch.to.at));
    return bn_find_spots(
               player,
               &(BnSpotQuery){step->node, check.state, position.view, position.component, true},
               &player->context->arena)
        .count;
}

static BnPositions play_without(const BnPlayer *player, const BnSteps *steps, int first, int count,
                                const BnStep *last) {
    BnInts rest = events_of(player, steps, first + count);
    return play(player, only(player, steps->at[first]->before), rest.at, rest.count, last);
}

static void pin_views(const BnPositions *ends, bool is_pinned) {
    for (const BnPosition *end = ends->at; end < ends->at + ends->count; end++) {
        if (end->view) end->view->is_pinned = is_pinned;
        for (const BnStep *step = end->last; step; step = step->before.last)
            step->before.view->is_pinned = is_pinned;
    }
}

static void keep_only_views_of(const BnPlayer *player, const BnPositions *ends, int first) {
    pin_views(ends, true);
    bn_release_views(player->worlds, first);
    pin_views(ends, false);
}

/* The views from the index `first_view` on are its own. */
static BnPositions drop_needless(const BnPlayer *player, BnPositions ends, const BnStep *last,
                                 int first_view) {
    BnPlan plan = bn_plan_of(player, ends.at->last);
    for (int i = plan.steps.count - 2; i >= 0; i--) {
        /* What toggles is undone by a second go, so two can be needless where one is not. */
        bool is_pair =
            i + 2 < plan.steps.count && plan.steps.at[i]->node == plan.steps.at[i + 1]->node;
        BnPositions shorter =
            is_pair ? play_without(player, &plan.steps, i, 2, last) : (BnPositions){0};
        if (!shorter.count && may_be_needless(player, &plan, i))
            shorter = play_without(player, &plan.steps, i, 1, last);
        if (shorter.count) ends = shorter;
        keep_only_views_of(player, &ends, first_view);
        if (!shorter.count) continue;
        int node = plan.steps.at[i]->node;
        plan = bn_plan_of(player, ends.at->last);
        /* A later step may only have made up for what this one lost. */
        if (node >= 0 && player->is_lossy[node]) i = plan.steps.count - 1;
    }
    return ends;
}

BnPositions bn_shorten(const BnPlayer *player, const BnStep *last, bool is_thorough) {
    BnSteps steps = bn_list_steps(player, last);
    BnPositions start = only(player, bn_first_position(player));
    int first_view = player->worlds->views.count;
    BnInts events = slice(player, &steps);
    BnPositions ends = play(player, start, events.at, events.count, last);
    if (!is_thorough) return ends;
    if (!ends.count) {
        events = events_of(player, &steps, 0);
        ends = play(player, start, events.at, events.count, last);
    }
    return ends.count ? drop_needless(player, ends, last, first_view) : ends;
}

BnPositions bn_replay(const BnPlayer *player, const BnLevel *level, const BnStep *last) {
    BnSteps steps = bn_list_steps(player, last);
    BnPositions positions = only(player, bn_first_position(player));
    for (int i = 0; i < steps.count && positions.count; i++) {
        const BnStep *step = steps.at[i];
        int node = step->node < 0 ? -1
                                  : player->level->node_of[bn_entity_index(
                                        player->context, level->nodes.at[step->node].entity)];
        if (node >= 0 || step->node < 0) positions = play_step(player, &positions, node, step);
    }
    return positions;
}
