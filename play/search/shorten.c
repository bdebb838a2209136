/* First a backward slice, as in program slicing: a step is needed if it changed a variable that a
 * needed step read, or a mover that its route passed. Then each remaining step is left out in turn,
 * and the rest are played again. */
#include "play/search/shorten.h"

BnSteps bn_list_steps(const BnPlayer *player, const BnStep *last) {
    BnSteps steps = {0};
    for (const BnStep *step = last; step; step = step->before.last) steps.count++;
    BN_RESERVE(&player->context->arena, steps, steps.count);
    int next = steps.count;
    for (const BnStep *step = last; step; step = step->before.last) steps.at[--next] = step;
    return steps;
}

bool bn_leg_meets(const BnRoute *route, int point, const BnProfile *profile, BnBox box) {
    const BnWaypoint *from = &route->points[point], *to = from + (point + 1 < route->n_points);
    const BnLink *link = from->link < 0 ? NULL : &route->links[from->link];
    BnVec3 end = link && link->kind == BN_LINK_TELEPORT ? from->at : to->at;
    double top = bn_max(bn_max(from->at.z, end.z),
                        link && link->kind != BN_LINK_TELEPORT ? link->crest : -INFINITY);
    if (box.low.z > top + profile->height || box.high.z < bn_min(from->at.z, end.z) - profile->step)
        return false;
    BnRect rect = bn_rect_grown(bn_box_rect(box), profile->width / 2 + 1);
    BnVec2 a = bn_xy(from->at), b = bn_xy(end);
    BnRange part = bn_range_below_zero((BnRange){0, 1}, rect.low.x - a.x, rect.low.x - b.x);
    part = bn_range_below_zero(part, a.x - rect.high.x, b.x - rect.high.x);
    part = bn_range_below_zero(part, rect.low.y - a.y, rect.low.y - b.y);
    return !bn_range_is_empty(bn_range_below_zero(part, a.y - rect.high.y, b.y - rect.high.y));
}

static void read_route(const BnPlayer *player, const BnView *view, BnVec3 from, BnVec3 to,
                       bool *read) {
    const BnLevel *level = player->level;
    const BnRoute *route = bn_view_route(view, from, to);
    for (int i = 0; i < level->nodes.count; i++)
        for (int k = 0; !read[i] && bn_node_has_shape(&level->nodes.at[i]) && k < route->n_points;
             k++)
            read[i] = bn_leg_meets(route, k, &view->profile, level->nodes.at[i].swept);
}

/* A monster that has moved, and one that rests on a mover, depend on what is round it. */
static void read_surroundings(const BnPlayer *player, const BnStep *step, bool *read) {
    const BnLevel *level = player->level;
    const BnLogicNode *own = &level->nodes.at[step->node];
    enum { CLOSET = 256 };
    BnBox near =
        bn_box_grown(own->entity->n_brushes ? own->box : bn_resting_box(player, step->node),
                     step->spot.has_monster_moved ? CLOSET : 1);
    for (int i = 0; i < level->nodes.count; i++)
        read[i] |=
            bn_node_has_shape(&level->nodes.at[i]) && bn_boxes_meet(near, level->nodes.at[i].swept);
}

static void read_step(const BnPlayer *player, const BnStep *step, bool is_last, bool *read) {
    const BnLevel *level = player->level;
    const BnPosition *before = &step->before;
    read_route(player, before->view, before->at.at, step->spot.touch.from.at, read);
    if (step->returns && !is_last)
        read_route(player, before->view, step->spot.touch.to.at, before->at.at, read);
    const BnVantage *vantage = step->spot.vantage;
    for (int i = 0; vantage && i < vantage->pieces.count; i++)
        read[bn_node_of(level, player->worlds->pieces.at[vantage->pieces.at[i]].entity) -
             level->nodes.at] = true;
    if (step->node < 0) return;
    read_surroundings(player, step, read);
    bn_state_after(level, before->state, step->node, BN_EXACT, read);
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
    for (int i = steps->count - 1; i >= 0; i--) {
        const BnStep *step = steps->at[i];
        bool is_last = i == steps->count - 1;
        /* Later routes set out from where such a step ends, so the way to it counts in any case. */
        bool moves_on = !step->returns || (step->node >= 0 && player->is_lossy[step->node]);
        is_needed[i] = is_last || changes_any(level, step, read);
        if (is_needed[i])
            read_step(player, step, is_last, read);
        else if (moves_on)
            read_route(player, step->before.view, step->before.at.at, step->spot.touch.to.at, read);
    }
    BnInts events = {0};
    for (int i = 0; i < steps->count - 1; i++)
        if (is_needed[i] && steps->at[i]->node >= 0) BN_PUSH(arena, events, steps->at[i]->node);
    return events;
}

static BnPositions play_event(const BnPlayer *player, const BnPositions *from, int node) {
    BnPositions next = {0};
    for (int i = 0; i < from->count; i++)
        if (!from->at[i].is_won) bn_add_positions_after(player, &from->at[i], node, &next);
    return next;
}

static BnPositions play_last(const BnPlayer *player, const BnPositions *from, const BnStep *last) {
    bool wins = bn_state_is_finished(player->level, last->after);
    BnPositions next = last->node < 0 ? (BnPositions){0} : play_event(player, from, last->node);
    for (int i = 0; last->node < 0 && i < from->count; i++) {
        const BnPosition *own = &from->at[i];
        BnLocation to = own->is_won ? (BnLocation){.polygon = -1}
                                    : bn_view_locate(own->view, last->spot.touch.to.at);
        if (to.polygon >= 0 && bn_is_ahead(own->view, own->component, to))
            BN_PUSH(&player->context->arena, next, bn_position_at(player, own, to));
    }
    return next.count && next.at[0].is_won == wins ? next : (BnPositions){0};
}

/* Plays the events from `first` on. `before` is NULL, or gets the positions before each. */
static BnPositions play_on(const BnPlayer *player, const BnInts *events, int first,
                           BnPositions positions, const BnStep *last, BnPositions *before) {
    for (int i = first; i < events->count && positions.count; i++) {
        if (before) before[i] = positions;
        positions = play_event(player, &positions, events->at[i]);
    }
    return play_last(player, &positions, last);
}

BnPositions bn_shorten(const BnPlayer *player, const BnStep *last, bool is_thorough) {
    BnArena *arena = &player->context->arena;
    BnSteps steps = bn_list_steps(player, last);
    BnPositions start = {0}, *before = BN_NEW(arena, BnPositions, steps.count);
    BN_PUSH(arena, start, bn_first_position(player));
    BnInts events = slice(player, &steps);
    BnPositions ends = play_on(player, &events, 0, start, last, before);
    if (!ends.count) {
        events.count = 0;
        for (int i = 0; i < steps.count - 1; i++)
            if (steps.at[i]->node >= 0) BN_PUSH(arena, events, steps.at[i]->node);
        ends = is_thorough ? play_on(player, &events, 0, start, last, before) : ends;
    }
    for (int i = events.count - 1; is_thorough && ends.count && i >= 0; i--) {
        BnPositions shorter = play_on(player, &events, i + 1, before[i], last, NULL);
        if (!shorter.count) continue;
        ends = shorter;
        events.count--;
        memmove(events.at + i, events.at + i + 1, sizeof *events.at * (size_t)(events.count - i));
    }
    return ends;
}
