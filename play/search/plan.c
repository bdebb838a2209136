/* A route stays good for as long as nothing that it comes near has moved. */
#include "play/search/plan.h"

/* u round a monster that comes to the player, within which its closet is taken to lie. */
#define CLOSET 256.0

BnSteps bn_list_steps(const BnPlayer *player, const BnStep *last) {
    BnSteps steps = {0};
    for (const BnStep *step = last; step; step = step->before.last) steps.count++;
    BN_RESERVE(&player->context->arena, steps, steps.count);
    int next = steps.count;
    for (const BnStep *step = last; step; step = step->before.last) steps.at[--next] = step;
    return steps;
}

BnInts bn_pieces_at_spot(const BnPlayer *player, const BnStep *step) {
    BnArena *arena = &player->context->arena;
    const BnWorlds *worlds = player->worlds;
    BnInts pieces = {0};
    BnTouch touch = step->spot.touch;
    if (touch.to.polygon >= 0 && touch.to.polygon != touch.from.polygon)
        bn_add_pieces_on_way(step->before.view, touch.from, touch.to, &pieces);
    const BnVantage *vantage = step->spot.vantage;
    for (int i = 0; vantage && i < vantage->pieces.count; i++)
        bn_ints_add_once(&pieces, vantage->pieces.at[i], arena);
    if (step->node < 0) return pieces;
    const BnLogicNode *own = &player->level->nodes.at[step->node];
    BnBox near =
        bn_box_grown(own->entity->n_brushes ? own->box : bn_resting_box(player, step->node),
                     step->spot.has_monster_moved ? CLOSET : 1);
    for (int i = 0; own->behaviour != BN_BEHAVIOUR_TRIGGER && own->behaviour != BN_BEHAVIOUR_EXIT &&
                    i < worlds->pieces.count;
         i++)
        if (bn_boxes_meet(near, worlds->pieces.at[i].swept)) bn_ints_add_once(&pieces, i, arena);
    return pieces;
}

BnPlan bn_plan_of(const BnPlayer *player, const BnStep *last) {
    BnPlan plan = {player->level, bn_list_steps(player, last), NULL};
    plan.pieces = BN_NEW(&player->context->arena, BnInts, plan.steps.count);
    for (int i = 0; i < plan.steps.count; i++) {
        const BnStep *step = plan.steps.at[i];
        plan.pieces[i] = bn_pieces_at_spot(player, step);
        bn_add_pieces_on_way(step->before.view, step->before.at, step->spot.touch.from,
                             &plan.pieces[i]);
    }
    return plan;
}

static bool is_less_in_the_way(const BnPlayer *player, const BnPiece *piece, BnStance now,
                               BnStance then) {
    const BnLogicNode *node = bn_node_of(player->level, piece->entity);
    if (!node) return false;
    if (node->behaviour == BN_BEHAVIOUR_DEVICE) return then == BN_STANCE_ABSENT;
    if (piece->is_mover && now == BN_STANCE_USUAL) return then != BN_STANCE_ABSENT;
    bool has_gone =
        now == BN_STANCE_ABSENT || (now == BN_STANCE_SECOND_STOP && then == BN_STANCE_FIRST_STOP);
    return has_gone && player->moves_harmlessly[node - player->level->nodes.at];
}

bool bn_pieces_allow(const BnPlayer *player, const BnVariable *state, const BnView *view,
                     const BnInts *pieces) {
    for (const int *index = pieces->at; index < pieces->at + pieces->count; index++) {
        const BnPiece *piece = &player->worlds->pieces.at[*index];
        BnStance now = bn_stance_of(piece, player->level, state),
                 then = piece->is_for_monsters ? BN_STANCE_USUAL : view->stances[*index];
        if (now != then && !is_less_in_the_way(player, piece, now, then)) return false;
    }
    return true;
}

/* One that is done already is passed over: the steps after it tell whether that is enough. */
BnPlanCheck bn_follow_plan(const BnPlayer *player, const BnPlan *plan, BnPlanCheck first,
                           int skipped) {
    BnPlanCheck check = first;
    for (; check.step < plan->steps.count; check.step++) {
        const BnStep *step = plan->steps.at[check.step];
        BnProfile body = bn_player_body(player, check.state);
        body.survives = MIN(body.survives, step->before.view->profile.survives);
        if (!bn_profiles_equal(&body, &step->before.view->profile) ||
            !bn_pieces_allow(player, check.state, step->before.view, &plan->pieces[check.step]))
            break;
        if (step->node < 0 || check.step == skipped) continue;
        int node = player->level->node_of[bn_entity_index(
            player->context, plan->level->nodes.at[step->node].entity)];
        const BnVariable *after =
            node < 0 ? NULL : bn_try_event(player, check.state, node, BN_EXACT);
        /* A mover that has gone already carries nobody. */
        bool is_ride = check.step + 1 < plan->steps.count &&
                       bn_length3(bn_sub3(plan->steps.at[check.step + 1]->before.at.at,
                                          step->spot.touch.to.at)) > body.step;
        if (!after && (is_ride || check.step + 1 == plan->steps.count)) break;
        if (after) check.state = after;
    }
    return check;
}

bool bn_plan_wins(const BnPlayer *player, const BnPlan *plan, BnPlanCheck first) {
    BnArena *arena = &player->context->arena;
    BnArenaMark mark = bn_arena_mark(arena);
    BnPlanCheck end = bn_follow_plan(player, plan, first, -1);
    bool wins = end.step == plan->steps.count && bn_state_is_finished(player->level, end.state);
    bn_arena_rewind(arena, mark);
    return wins;
}

bool bn_rejoins_plan(const BnPlayer *player, const BnPlan *plan, const BnPosition *position) {
    for (int i = 0; i < plan->steps.count; i++) {
        BnLocation start = bn_view_locate(position->view, plan->steps.at[i]->before.at.at);
        if (bn_is_ahead(position->view, position->component, start) &&
            bn_plan_wins(player, plan, (BnPlanCheck){i, position->state}))
            return true;
    }
    return false;
}
