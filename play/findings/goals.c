/* Tries the cheapest means first, since each of the dearer ones needs a navmesh of its own. */
#include "play/findings/goals.h"

#include "play/world/rocket_jumps.h"
#include "plugin/analysis/obstacle.h"

const char *bn_price_text(unsigned price) {
    if (price & BN_PRICE_LAVA) return "through lava, with protection";
    if (!(price & BN_PRICE_ROCKET_JUMP)) return "through slime";
    return price & BN_PRICE_SLIME ? "through slime and by a rocket jump" : "by a rocket jump";
}

const char *bn_means_name(BnMeans means) {
    static const char *const names[] = {NULL, "price", "given", "arrives", "shot", "touched"};
    return names[means];
}

BnJudge bn_judge_new(const BnPlayer *player, const BnProfile *body, BnPoints origins) {
    BnJudge judge = {*player, .origins = origins};
    judge.player.body = body;
    judge.player.start = origins.at[0];
    judge.view = bn_player_view(&judge.player, NULL);
    return judge;
}

/* NULL if that start has no ground, or an earlier one leads to it. */
static const BnComponent *origin_in(const BnJudge *judge, BnView *view, int index) {
    BnLocation origin = bn_view_land(view, judge->origins.at[index]);
    if (origin.polygon < 0) return NULL;
    const BnComponent *first = index ? origin_in(judge, view, 0) : NULL;
    return first && bn_is_ahead(view, first, origin) ? NULL : bn_component_at(view, origin);
}

static bool can_touch(const BnJudge *judge, BnView *view, BnBox box) {
    BnTouches touches = bn_view_touches(view, box);
    for (int i = 0; i < judge->origins.count; i++) {
        const BnComponent *from = origin_in(judge, view, i);
        for (int k = 0; from && k < touches.count; k++)
            if (bn_is_ahead(view, from, touches.at[k].from) && touches.at[k].to.polygon >= 0)
                return true;
    }
    return false;
}

static BnMeans means_by(const BnJudge *judge, const BnPlayer *player, int node) {
    BnView *view = bn_player_view(player, NULL);
    bool must_land = player->level->nodes.at[node].behaviour != BN_BEHAVIOUR_EXIT;
    for (int i = 0; i < judge->origins.count; i++) {
        const BnComponent *from = origin_in(judge, view, i);
        BnSpots spots = from ? bn_find_spots(player, &(BnSpotQuery){node, NULL, view, from, true},
                                             &player->context->arena)
                             : (BnSpots){0};
        for (const BnSpot *spot = spots.at; spot < spots.at + spots.count; spot++) {
            if (spot->has_monster_moved) return BN_MEANS_ARRIVES;
            if (spot->vantage) return BN_MEANS_SHOT;
            if (!must_land || spot->touch.to.polygon >= 0) return BN_MEANS_TOUCHED;
        }
    }
    return BN_MEANS_NONE;
}

/* Whether something that leads to it fires by itself, or can be set off. */
static bool is_fired(const BnJudge *judge, int node) {
    const BnLevel *level = judge->player.level;
    BnInts upstream = {0};
    BN_PUSH(&level->context->arena, upstream, node);
    for (int i = 0; i < upstream.count; i++) {
        const BnLogicNode *own = &level->nodes.at[upstream.at[i]];
        if (i &&
            (!own->action ? !own->sources.count : means_by(judge, &judge->player, upstream.at[i])))
            return true;
        for (int k = 0; k < own->sources.count; k++)
            bn_ints_add_once(&upstream, own->sources.at[k], &level->context->arena);
    }
    return false;
}

/* The agent with all the level's pickups, and paying these prices. False if it cannot pay them. */
static bool body_at_price(const BnJudge *judge, unsigned price, BnProfile *body) {
    const BnPlayer *player = &judge->player;
    *body = *player->body;
    for (int i = 0; i < player->level->nodes.count; i++)
        bn_apply_body(player->context, &player->level->nodes.at[i], body);
    unsigned allowed = body->prices & ~(unsigned)BN_PRICE_LAVA;
    if (body->survives >= BN_LIQUID_SLIME) allowed |= BN_PRICE_SLIME;
    if (body->survives == BN_LIQUID_LAVA) allowed |= body->prices & BN_PRICE_LAVA;
    if (!player->worlds->has_slime) allowed &= ~(unsigned)BN_PRICE_SLIME;
    if (player->worlds->worst_liquid < BN_LIQUID_LAVA) allowed &= ~(unsigned)BN_PRICE_LAVA;
    body->survives = price & BN_PRICE_SLIME ? BN_LIQUID_SLIME : BN_LIQUID_NONE;
    if (price & BN_PRICE_LAVA) body->survives = BN_LIQUID_LAVA;
    return !(price & ~allowed);
}

static bool rocket_jumps_reach(const BnJudge *judge, const BnPlayer *player, BnBox box) {
    BnView *view = bn_player_view(player, NULL);
    const BnComponent *from = origin_in(judge, view, 0);
    return from && bn_rocket_jumps_reach(view, from, box);
}

static BnJudgement judge_at_price(const BnJudge *judge, const BnGoal *goal, int node) {
    static const unsigned prices[] = {0, BN_PRICE_SLIME, BN_PRICE_LAVA, BN_PRICE_ROCKET_JUMP,
                                      BN_PRICE_SLIME | BN_PRICE_ROCKET_JUMP};
    for (size_t i = 0; i < G_N_ELEMENTS(prices); i++) {
        BnProfile body;
        BnPlayer player = judge->player;
        player.body = &body;
        if (!body_at_price(judge, prices[i], &body)) continue;
        if (prices[i] & BN_PRICE_ROCKET_JUMP ? rocket_jumps_reach(judge, &player, goal->box)
                                             : means_by(judge, &player, node))
            return (BnJudgement){prices[i] ? BN_MEANS_PRICE : BN_MEANS_TOUCHED, prices[i],
                                 BN_SPAWN_SOUND};
    }
    return (BnJudgement){0};
}

static bool leads_to_any(BnView *view, const BnComponent *from, const BnBoxes *boxes) {
    for (const BnBox *box = boxes->at; box < boxes->at + boxes->count; box++) {
        BnTouches touches = bn_view_touches(view, *box);
        for (int i = 0; i < touches.count; i++)
            if (bn_is_ahead(view, from, touches.at[i].from)) return true;
    }
    return false;
}

unsigned bn_price_of_way_out(const BnJudge *judge, const BnTrap *trap, const BnBoxes *ways_out) {
    BnProfile body;
    BnPlayer player = judge->player;
    player.body = &body;
    if (body_at_price(judge, BN_PRICE_SLIME, &body)) {
        BnView *view = bn_player_view(&player, NULL);
        BnLocation at = bn_view_land(view, trap->at);
        if (at.polygon >= 0 && leads_to_any(view, bn_component_at(view, at), ways_out))
            return BN_PRICE_SLIME;
    }
    /* Where the level has an end, the player may not have the weapon yet. */
    if (bn_variant_has_end(player.level->variant) ||
        !body_at_price(judge, BN_PRICE_ROCKET_JUMP, &body))
        return 0;
    BnView *view = judge->view;
    BnBox ledge = bn_box_grown((BnBox){trap->way_in.from, trap->way_in.from}, 1);
    return bn_rocket_jumps_reach(view, bn_component_at(view, bn_view_land(view, trap->at)), ledge)
               ? BN_PRICE_ROCKET_JUMP
               : 0;
}

BnJudgement bn_judge_goal(const BnJudge *judge, const BnGoal *goal) {
    const BnLevel *level = judge->player.level;
    int node = level->node_of[bn_entity_index(level->context, goal->entity)];
    bool is_touched =
        node < 0 || level->nodes.at[node].action || !level->nodes.at[node].sources.count;
    if (is_touched && can_touch(judge, judge->view, goal->box))
        return (BnJudgement){.means = BN_MEANS_TOUCHED};
    if (node < 0) return (BnJudgement){0};
    if (is_fired(judge, node)) return (BnJudgement){.means = BN_MEANS_GIVEN};
    BnPlayer aided = judge->player;
    aided.effort = BN_EFFORT_AIDED;
    BnMeans means = is_touched ? means_by(judge, &aided, node) : BN_MEANS_NONE;
    return means || !is_touched ? (BnJudgement){.means = means} : judge_at_price(judge, goal, node);
}

static const char *stuck_text(const BnPlayer *player, BnBox hull) {
    BnPlayContext *context = player->context;
    BnProfile body = BN_PROFILE_DEFAULT;
    body.shape = BN_SHAPE_BOX;
    body.width = bn_max(hull.high.x - hull.low.x, 1);
    body.height = bn_max(hull.high.z - hull.low.z, 1);
    body.passes_clip = BN_CLIP_REMOVABLE;
    BnGatherInput input = context->gather_input;
    input.is_left_out = NULL;
    BnObstacle obstacle = bn_find_obstacle(&input, &body, bn_box_feet(hull));
    if (obstacle.kind != BN_OBSTACLE_OVERLAPS) return "is stuck in a solid";
    return bn_say(context, "is stuck in a solid: %s",
                  bn_keep_text(context, bn_obstacle_text(&obstacle)));
}

BnSpawnFault bn_check_spawn(const BnJudge *judge, const BnEntity *entity,
                            BnPlayFindings *findings) {
    BnPlayContext *context = judge->player.context;
    const BnGame *game = context->input.game;
    const BnLogicNode *node = bn_node_of(judge->player.level, entity);
    if (entity->n_brushes ||
        (node && (node->behaviour == BN_BEHAVIOUR_EXIT || node->sources.count)) ||
        bn_locomotion_of(context, entity) == BN_STAYS_PUT)
        return BN_SPAWN_SOUND;
    BnSpawn spawn = bn_find_spawn(game, entity, judge->view->router, &context->scratch);
    if (spawn.fault == BN_SPAWN_STUCK) {
        /* Clip that stops only some, a wall that goes away and what kills hold nothing fast. */
        BnProfile body = judge->view->profile;
        body.passes_clip = BN_N_CLIP_SETS - 1;
        spawn = bn_find_spawn(
            game, entity,
            bn_view_of(judge->player.worlds, judge->player.level, NULL, &body)->router,
            &context->scratch);
    }
    if (!spawn.fault) return BN_SPAWN_SOUND;
    BnPlayFinding finding = {BN_CODE_IN_SOLID, true, .variants = 1U << judge->player.level->variant,
                             .at = entity->origin};
    finding.message = bn_say(context, "%s %s", bn_noun_of(context, entity),
                             spawn.fault == BN_SPAWN_STUCK
                                 ? stuck_text(&judge->player, spawn.hull)
                                 : "finds no floor to land on, and falls out of the level");
    bn_add_finding(context, findings, finding, bn_entity_cause(context, entity), entity);
    return spawn.fault;
}

void bn_check_start(const BnJudge *judge, const BnEntity *start, BnPlayFindings *findings) {
    BnPlayContext *context = judge->player.context;
    BnVec3 feet = bn_start_feet(context, start);
    if (bn_check_spawn(judge, start, findings) || bn_view_land(judge->view, feet).polygon >= 0)
        return;
    BnGatherInput input = context->gather_input;
    input.is_left_out = NULL;
    BnObstacle obstacle = bn_find_obstacle(&input, &judge->view->profile, feet);
    BnPlayFinding finding = {BN_CODE_IN_SOLID, true, .variants = 1U << judge->player.level->variant,
                             .at = start->origin};
    finding.message =
        bn_say(context, "%s has nowhere to stand at %s: %s", context->input.agent->name,
               bn_noun_of(context, start), bn_keep_text(context, bn_obstacle_text(&obstacle)));
    bn_add_finding(context, findings, finding, bn_entity_cause(context, start), start);
}

bool bn_check_confinement(const BnJudge *judge, const BnGoal *goal, BnPlayFindings *findings) {
    const BnPlayer *player = &judge->player;
    BnPlayContext *context = player->context;
    const BnComponent *from = origin_in(judge, judge->view, 0);
    if (!from || bn_locomotion_of(context, goal->entity) != BN_WALKS) return false;
    const BnRoaming *roaming = bn_monster_roaming(
        player->monsters, &(BnMonster){goal->entity, goal->box, player->level, NULL});
    for (int i = 0; i < roaming->places.count; i++)
        if (bn_is_ahead(judge->view, from, bn_view_land(judge->view, roaming->places.at[i])))
            return false;
    for (int i = 0; i < roaming->arrivals.count; i++)
        if (bn_is_ahead(judge->view, from, bn_view_land(judge->view, roaming->arrivals.at[i])))
            return false;
    BnPlayFinding finding = {BN_CODE_CONFINED, false, .variants = 1U << player->level->variant,
                             .at = goal->at};
    finding.message = bn_say(context, "%s cannot walk to any ground that %s reaches",
                             bn_noun_of(context, goal->entity), context->input.agent->name);
    bn_add_finding(context, findings, finding,
                   roaming->places.count ? bn_point_cause(context, roaming->places.at[0])
                                         : bn_entity_cause(context, goal->entity),
                   goal->entity);
    return true;
}
