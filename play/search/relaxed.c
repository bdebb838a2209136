/* Each round takes all the events that the origin leads to, as Archipelago's playthrough takes a
 * sphere. */
#include "play/search/relaxed.h"

static bool can_get_to(const BnPlayer *player, const BnSpotQuery *query, bool must_land) {
    BnArena *scratch = &player->context->scratch;
    BnArenaMark mark = bn_arena_mark(scratch);
    BnSpots spots = bn_find_spots(player, query, scratch);
    bool can = false;
    for (int i = 0; i < spots.count; i++) can |= !must_land || spots.at[i].touch.to.polygon >= 0;
    bn_arena_rewind(scratch, mark);
    return can;
}

/* Returns the events that it took. An exit is not taken, so that the run can go on. */
static BnInts take_round(const BnPlayer *player, BnRelaxedRun *run, const BnStage *stage) {
    const BnLevel *level = player->level;
    const BnVariable *first = run->state;
    BnInts taken = {0};
    for (const int *node = level->events.at; node < level->events.at + level->events.count;
         node++) {
        BnEffect effect = bn_effect_of(player, run->state, *node, BN_RELAXED);
        bool wins = effect == BN_EFFECT_WINS;
        if (!effect ||
            !can_get_to(player, &(BnSpotQuery){*node, first, stage->view, stage->from, true},
                        !wins))
            continue;
        run->is_won |= wins;
        if (wins) continue;
        run->state = bn_try_event(player, run->state, *node, BN_RELAXED);
        BN_PUSH(&player->context->arena, taken, *node);
    }
    return taken;
}

BnRelaxedRun bn_run_relaxed(const BnPlayer *player, const BnVariable *state, BnVec3 from,
                            bool goes_on) {
    BnRelaxedRun run = {.state = state, .is_won = bn_state_is_finished(player->level, state)};
    BnInts taken = {0};
    do {
        bn_unwind_if_cancelled(player->context->input.cancel);
        BnStage stage = {bn_player_view(player, run.state), NULL, taken};
        BnLocation origin = bn_view_land(stage.view, from);
        if (origin.polygon < 0) break;
        stage.from = bn_component_at(stage.view, origin);
        BN_PUSH(&player->context->arena, run.stages, stage);
        run.is_won |= bn_reaches_goal(player, stage.view, stage.from);
        taken = take_round(player, &run, &stage);
    } while (taken.count && (goes_on || !run.is_won));
    return run;
}
