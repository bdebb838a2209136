/* Finds the triggers that the steps come near, and plays the steps again with those made solid. */
#include "play/search/triggers.h"

#include "play/search/shorten.h"

static bool is_trigger(const BnLogicNode *node) {
    return node->action == BN_ACTION_TOUCH && node->entity->n_brushes && !bn_node_has_shape(node);
}

/* The walks and links of every step, or only the rides. */
static BnLegs legs_to(const BnPlayer *player, const BnPosition *end, bool only_rides) {
    BnArena *arena = &player->context->arena, *scratch = &player->context->scratch;
    BnLegs legs = {0};
    for (const BnStep *step = end->last; step; step = step->before.last) {
        BnArenaMark mark = bn_arena_mark(scratch);
        BnLegs way = bn_find_rough_way(step->before.view, step->before.at, step->spot.touch.from,
                                       NULL, scratch);
        for (const BnLeg *leg = way.at; leg < way.at + way.count; leg++)
            if (!only_rides || (leg->device && leg->crest > -INFINITY)) BN_PUSH(arena, legs, *leg);
        bn_arena_rewind(scratch, mark);
    }
    return legs;
}

static bool meets_any(const BnView *view, const BnLegs *legs, BnBox box) {
    for (int i = 0; i < legs->count; i++)
        if (bn_leg_meets_box(view, &legs->at[i], box)) return true;
    return false;
}

BnInts bn_triggers_passed(const BnPlayer *player, const BnPosition *end) {
    const BnLevel *level = player->level;
    BnLegs legs = legs_to(player, end, false);
    BnInts triggers = {0};
    for (const int *node = level->events.at; node < level->events.at + level->events.count; node++)
        if (is_trigger(&level->nodes.at[*node]) &&
            meets_any(end->view, &legs, level->nodes.at[*node].box) &&
            bn_try_event(player, end->state, *node, BN_EXACT))
            BN_PUSH(&player->context->arena, triggers, *node);
    return triggers;
}

bool bn_avoid_triggers(const BnPlayer *player, const BnInts *triggers, BnPosition *end) {
    const BnLevel *level = player->level;
    BnVariable *state =
        BN_COPY(&player->context->arena, player->first_state, bn_count_variables(level));
    for (int i = 0; i < triggers->count; i++) state[triggers->at[i]].flags |= BN_NODE_AVOIDED;
    BnPlayer avoiding = *player;
    avoiding.first_state = state;
    BnPositions ends = bn_replay(&avoiding, level, end->last);
    for (const BnPosition *own = ends.at; own < ends.at + ends.count; own++) {
        if (own->is_won ||
            !bn_is_within(end->view, end->component, bn_view_locate(end->view, own->at.at)))
            continue;
        /* Nothing solid stops a lift, so its way is looked at. */
        BnLegs rides = legs_to(player, own, true);
        bool is_clear = true;
        for (int i = 0; i < triggers->count; i++)
            is_clear &= !meets_any(own->view, &rides, level->nodes.at[triggers->at[i]].box);
        if (!is_clear) continue;
        end->last = own->last;
        return true;
    }
    return false;
}
