/* Plays the level from the promise's place, with what the player must do without put out of action
 * in the first state. So it does nothing even if the level's own logic fires it. */
#include "play/questions/order.h"

#include "map/game/bounds.h"
#include "play/findings/verdict.h"
#include "play/search/position.h"
#include "plugin/analysis/spawn.h"
#include "plugin/entities/names.h"

typedef struct Trial {
    BnPlayer player;
    BnVariable *state;
    bool has_goal;
    bool is_to_finish; /* the goal is every exit, and the player does without nothing */
    const char *fault; /* why the promise cannot be checked */
} Trial;

static BnEntities entities_called(const BnLevel *level, const char *word) {
    BnPlayContext *context = level->context;
    GPtrArray *all =
        bn_keep(context, bn_entities_called(context->input.map, context->input.game, word),
                (GDestroyNotify)g_ptr_array_unref);
    BnEntities entities = {0};
    for (unsigned i = 0; i < all->len; i++)
        if (bn_level_has(level, all->pdata[i])) BN_PUSH(&context->arena, entities, all->pdata[i]);
    return entities;
}

/* False for what the player neither sets off nor uses. */
static bool put_out_of_action(const BnLevel *level, BnVariable *state, int index) {
    const BnLogicNode *node = &level->nodes.at[index];
    switch (node->behaviour) {
    case BN_BEHAVIOUR_DOOR:
        BN_EACH_LINKED(door, level, index) state[door].flags = BN_NODE_LOCKED | BN_NODE_OFF;
        return true;
    case BN_BEHAVIOUR_BUTTON:
    case BN_BEHAVIOUR_WALL: state[index].flags |= BN_NODE_LOCKED; return node->action;
    case BN_BEHAVIOUR_LIFT: state[index].flags = BN_NODE_OFF; return !node->sources.count;
    case BN_BEHAVIOUR_TRIGGER:
    case BN_BEHAVIOUR_COUNTER:
    case BN_BEHAVIOUR_DEVICE:
    case BN_BEHAVIOUR_ITEM:
    case BN_BEHAVIOUR_MONSTER:
    case BN_BEHAVIOUR_EXIT: state[index].flags = BN_NODE_GONE; return true;
    default: return false;
    }
}

/* One name is often shared, as by a door and a light, so one entity that counts is enough. */
static void do_without(Trial *trial, const char *word) {
    const BnLevel *level = trial->player.level;
    BnEntities entities = entities_called(level, word);
    bool has_any = !entities.count;
    for (int i = 0; i < entities.count; i++) {
        int node = level->node_of[bn_entity_index(level->context, entities.at[i])];
        has_any |= node >= 0 && put_out_of_action(level, trial->state, node);
    }
    trial->is_to_finish = false;
    if (!has_any)
        trial->fault = bn_say(level->context,
                              "a player cannot choose to do without %s; name an item, or the "
                              "button or trigger that sets it off",
                              bn_placed_noun_of(level->context, entities.at[0]));
}

static BnBox box_over_floor(const BnPlayer *player, BnVec3 point) {
    BnVec3 feet = bn_view_land(bn_player_view(player, NULL), point).at;
    feet.z += 1;
    return (BnBox){feet, feet};
}

static BnBox box_of(const BnPlayer *player, const BnEntity *entity) {
    BnPlayContext *context = player->context;
    int node = player->level->node_of[bn_entity_index(context, entity)];
    if (entity->n_brushes) return bn_entity_bounds(entity, context->gathering.textures);
    BnBehaviour behaviour =
        node < 0 ? BN_BEHAVIOUR_NOTHING : player->level->nodes.at[node].behaviour;
    return behaviour == BN_BEHAVIOUR_ITEM || behaviour == BN_BEHAVIOUR_MONSTER
               ? bn_pickup_box(context->input.game, entity, bn_resting_box(player, node))
               : box_over_floor(player, entity->origin);
}

/* An exit may be fired and not touched, so the search goes on to an exit as usual, and the others
 * are taken away. False if the goals hold no exit. */
static bool keep_only_exits(Trial *trial, const BnEntities *goals) {
    const BnLevel *level = trial->player.level;
    BnInts others = {0};
    bool has_exit = false;
    for (int i = 0; i < level->nodes.count; i++) {
        if (level->nodes.at[i].behaviour != BN_BEHAVIOUR_EXIT) continue;
        bool is_goal = false;
        for (int k = 0; k < goals->count; k++) is_goal |= goals->at[k] == level->nodes.at[i].entity;
        has_exit |= is_goal;
        if (!is_goal) BN_PUSH(&level->context->arena, others, i);
    }
    for (int i = 0; has_exit && i < others.count; i++)
        trial->state[others.at[i]].flags = BN_NODE_GONE;
    trial->is_to_finish = has_exit && !others.count;
    return has_exit;
}

static void set_goals(Trial *trial, const BnPromise *promise) {
    BnPlayer *player = &trial->player;
    BnArena *arena = &player->context->arena;
    if (!promise->goal) BN_PUSH(arena, player->goals, box_over_floor(player, promise->to));
    if (!promise->goal && bn_view_land(bn_player_view(player, NULL), promise->to).polygon < 0)
        trial->fault =
            bn_say(player->context, "%s has nowhere to stand at its target", promise->agent);
    BnEntities goals =
        promise->goal ? entities_called(player->level, promise->goal) : (BnEntities){0};
    trial->has_goal = goals.count || !promise->goal;
    if (keep_only_exits(trial, &goals)) return;
    for (int i = 0; i < goals.count; i++) {
        BnBox box = box_of(player, goals.at[i]);
        if (!bn_box_is_empty(box)) BN_PUSH(arena, player->goals, box);
    }
    trial->has_goal = player->goals.count;
}

/* An end with no ground is a fault, or else a "cannot" would hold for ever. */
static Trial trial_of(const BnPlayer *player, const BnPromise *promise) {
    Trial trial = {*player, .state = BN_COPY(&player->context->arena, player->first_state,
                                             bn_count_variables(player->level))};
    trial.player.start = promise->from;
    set_goals(&trial, promise);
    if (promise->without) do_without(&trial, promise->without);
    trial.player.first_state = trial.state;
    if (!bn_first_position(&trial.player).component)
        trial.fault =
            bn_say(player->context, "%s has nowhere to stand at the promise", promise->agent);
    return trial;
}

static const char *steps_text(BnPlayContext *context, const BnPlaySteps *steps) {
    const char *text = steps->count ? "the way is" : "it is there from the start";
    for (const BnPlayStep *own = steps->at; own < steps->at + steps->count; own++) {
        text = bn_say(context, "%s%s %s", text, own == steps->at ? " to" : ", then", own->text);
        if (own->entity) text = bn_say(context, "%s at line %d", text, own->entity->line);
    }
    return text;
}

static const char *outcome_text(const Trial *trial, const BnVariantVerdict *verdict,
                                const BnPlaySteps *steps, bool holds) {
    BnPlayContext *context = trial->player.context;
    if (verdict->finishable == BN_FINISHABLE_UNKNOWN)
        return bn_say(context, "it is not known, since %s", verdict->reason);
    if (verdict->finishable == BN_FINISHABLE_NO)
        return trial->is_to_finish ? verdict->reason : "no order of events leads there";
    const char *text = holds ? "there is a way" : steps_text(context, steps);
    return verdict->price ? bn_say(context, "%s, %s", bn_price_text(verdict->price), text) : text;
}

static void set_steps(BnPromise *promise, const BnPlaySteps *steps) {
    g_array_set_size(promise->steps, 0);
    for (const BnPlayStep *own = steps->at; own < steps->at + steps->count; own++) {
        BnPromiseStep step = {own->action, own->entity ? g_strdup(own->entity->classname) : NULL,
                              own->entity ? own->entity->line : 0, own->at};
        g_array_append_val(promise->steps, step);
    }
}

void bn_check_order(BnPlayers *players, BnPromise *promise) {
    BnPlayContext *context = players->context;
    BnVariants of_mode =
        players->variants & bn_variants_of(bn_variant_mode(players->chief), BN_SKILL_ANY);
    BnVariants tried = 0, broken = 0;
    int variants[BN_N_VARIANTS], count = bn_list_variants(players, of_mode, variants);
    const char *outcome = bn_say(context, "the mode \"%s\" does not have its goal",
                                 bn_mode_names[bn_variant_mode(players->chief)]);
    for (int i = 0; i < count; i++) {
        Trial trial = trial_of(bn_player_in(players, variants[i]), promise);
        if (trial.fault) {
            promise->outcome = g_strdup(trial.fault);
            return;
        }
        if (!trial.has_goal) continue;
        BnPlaySteps steps = {0};
        BnVariantVerdict verdict = bn_play_for(&trial.player, &steps);
        bool holds = verdict.finishable == (promise->can ? BN_FINISHABLE_YES : BN_FINISHABLE_NO);
        if (!tried || (!holds && !broken)) {
            outcome = outcome_text(&trial, &verdict, &steps, holds);
            set_steps(promise, &steps);
        }
        tried |= 1U << variants[i];
        if (!holds) broken |= 1U << variants[i];
    }
    g_autofree char *where = broken ? bn_variants_text(broken, tried) : NULL;
    promise->is_checked = tried;
    promise->kept = tried && !broken;
    promise->outcome = where ? g_strconcat(where, ", ", outcome, NULL) : g_strdup(outcome);
}
